// A parsed JSON or XML file, read through typed getters that remember the first thing that was wrong.
#pragma once

#include "base/errors.hpp"

#include <bit>
#include <cstdint>
#include <deque>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace solid2d::detail {

class Document;
struct DocumentEntry;

/// A value in a Document, or the absence of one. A getter that meets the wrong thing records an error with the
/// value's place in the document and returns something harmless, so a reader checks Document::failed() only where
/// it matters. Getters with a fallback return it for an absent or null value; the others require one.
class Node {
public:
    /// `whole_numbers` is an array of nothing but 32-bit unsigned integers, kept at four bytes each.
    enum class Type : std::uint8_t { absent, null, boolean, number, string, array, whole_numbers, object };
    class Iterator;

    /// The same value in the same document.
    bool operator==(const Node& other) const { return bits_ == other.bits_; }
    /// Neither absent nor null.
    explicit operator bool() const { return type() > Type::null; }
    [[nodiscard]] Type type() const;
    [[nodiscard]] bool is_object() const { return type() == Type::object; }
    [[nodiscard]] bool is_array() const { return type() == Type::array || type() == Type::whole_numbers; }
    [[nodiscard]] bool is_string() const { return type() == Type::string; }
    [[nodiscard]] bool is_number() const { return type() == Type::number; }
    [[nodiscard]] bool is_boolean() const { return type() == Type::boolean; }
    [[nodiscard]] bool is_xml() const;

    /// An object's first member of this name, which must outlive the result. Anything else has no members.
    [[nodiscard]] Node operator[](const char* name) const;
    /// An array's element, found by walking from the first.
    [[nodiscard]] Node at(std::size_t index) const;
    [[nodiscard]] std::size_t size() const;
    /// Its name in its object.
    [[nodiscard]] std::string_view key() const;
    /// The elements of an array or the members of an object; none if absent or null, and an error otherwise.
    /// A loop ends as soon as the document has an error.
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }

    /// These return the node itself, after recording an error if it is of another type or absent.
    [[nodiscard]] Node object() const;
    [[nodiscard]] Node array() const;

    [[nodiscard]] double number() const;
    [[nodiscard]] double number_or(double fallback) const { return *this ? number() : fallback; }
    [[nodiscard]] double number(double lowest, double highest) const;
    [[nodiscard]] std::int64_t integer(std::int64_t lowest, std::int64_t highest) const;
    [[nodiscard]] std::int64_t integer_or(std::int64_t fallback, std::int64_t lowest, std::int64_t highest) const {
        return *this ? integer(lowest, highest) : fallback;
    }
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] bool boolean_or(bool fallback) const { return *this ? boolean() : fallback; }
    [[nodiscard]] std::string_view string() const;
    [[nodiscard]] std::string_view string_or(const char* fallback) const { return *this ? string() : fallback; }
    /// Copies of string(), and of string_or("").
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string text_or_empty() const;
    /// Whether it is this text. One that is absent says "".
    [[nodiscard]] bool says(const char* word) const;
    /// An array of exactly `count` numbers. The result has that size even after an error.
    [[nodiscard]] std::vector<double> numbers(std::size_t count) const;
    /// `[x, y]`
    [[nodiscard]] Vec2 point() const;

    /// Records "file: place: message", unless there is an error already.
    void fail(const Error& error) const { record(*this, error); }
    template <class... Part> SOLID2D_COLD void fail(const char* pattern, const Part&... parts) const {
        fail(bad_data(pattern, parts...));
    }
    /// Records a result's error as this node's. True if there was none.
    bool check(const Outcome& result) const;
    /// Whether its document has an error.
    [[nodiscard]] bool failed() const;
    /// A JSON path such as "layers[2].data", or an XML line and element.
    [[nodiscard]] std::string place() const;

private:
    friend class Document;

    struct Address {
        const DocumentEntry* entry = nullptr; ///< If it is absent, that of the nearest value around it.
        /// Null for the entry itself; else one of the entry's whole numbers, or the key that it lacks.
        const void* part = nullptr;

        bool operator==(const Address&) const = default;
    };
    /// WebAssembly passes a number in a register and a struct through memory, at several times the code.
    using Bits = std::conditional_t<sizeof(Address) == sizeof(std::uint64_t), std::uint64_t, Address>;

    explicit Node(const DocumentEntry* entry, const void* part = nullptr)
        : bits_(std::bit_cast<Bits>(Address{entry, part})) {}
    [[nodiscard]] Address address() const { return std::bit_cast<Address>(bits_); }
    [[nodiscard]] const DocumentEntry& entry() const { return *address().entry; }
    [[nodiscard]] const Document& document() const;
    [[nodiscard]] Node missing(const char* name) const;
    /// These give a node of no entry past the last.
    [[nodiscard]] Node first_child() const;
    [[nodiscard]] Node next_sibling() const;
    [[nodiscard]] bool exists() const { return address().entry != nullptr; }

    static void record(Node node, const Error& error);
    static void expected(Node node, const char* what);

    Bits bits_;
};

class Node::Iterator {
public:
    explicit Iterator(Node node) : node_(node) {}
    Node operator*() const { return node_; }
    void operator++() { node_ = node_.next_sibling(); }
    bool operator==(std::default_sentinel_t /*end*/) const { return !node_.exists() || node_.failed(); }

private:
    Node node_;
};

/// A value as a Document keeps it. What is inside a value follows it.
struct DocumentEntry {
    struct Slice {
        std::uint32_t start = 0;
        std::uint32_t size = 0;
    };

    const Document* document = nullptr;
    std::uint32_t index = 0;
    std::uint32_t parent = 0;
    std::uint32_t end = 0; ///< The first entry that is not inside this one.
    Node::Type type = Node::Type::absent;
    Slice key{};
    /// In the document's characters or whole numbers; the bits of a number or boolean; or an object's line.
    Slice content{};
};

/// Nodes point at it, so it stays where it was made. parse_json() or parse_xml() fills it.
class Document {
public:
    enum class Syntax : std::uint8_t {
        json,
        loose_json, ///< Numbers and booleans may be written as strings, and booleans as 0 and 1.
        xml,        ///< As loose. An element is an object of its attributes, its children and its "#text".
    };

    explicit Document(std::string_view file_name);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document();

    [[nodiscard]] Node root() const;
    [[nodiscard]] const std::string& file_name() const { return file_name_; }
    [[nodiscard]] bool failed() const { return !outcome_.ok(); }
    /// The first error, of a document that failed().
    [[nodiscard]] Error error() const { return outcome_.error(); }
    [[nodiscard]] const Outcome& outcome() const { return outcome_; }
    /// Records "file: message", unless there is an error already.
    void fail(const Error& error) const;
    template <class... Part> SOLID2D_COLD void fail(const char* pattern, const Part&... parts) const {
        fail(bad_data(pattern, parts...));
    }

    // For parsers, which add values in the order of the file.

    void set_syntax(Syntax syntax) { syntax_ = syntax; }
    /// Names the next value.
    void add_key(std::string_view key);
    void add_null();
    void add_boolean(bool value);
    void add_number(double value);
    void add_whole_number(std::uint32_t value);
    void add_string(std::string_view value);
    /// Starts an array or an object. Returns false, with an error, past the limit on nesting.
    [[nodiscard]] bool open(Node::Type type, std::uint32_t line = 0);
    void close();
    /// Forgets all values, after a parser has failed half way.
    void discard() { discarded_ = true; }

private:
    friend class Node;
    using Slice = DocumentEntry::Slice;

    DocumentEntry& add(Node::Type type);
    Slice keep(std::string_view characters);
    [[nodiscard]] std::string_view characters(Slice slice) const { return {&characters_[slice.start], slice.size}; }

    std::string file_name_;
    Syntax syntax_ = Syntax::json;
    /// The first is absent, and holds the root. A deque grows without holding two copies.
    std::deque<DocumentEntry> entries_;
    std::string characters_;
    std::vector<std::uint32_t> whole_numbers_;
    std::uint32_t open_ = 0;
    int depth_ = 0;
    bool discarded_ = false;
    Slice next_key_;
    mutable Outcome outcome_;
};

} // namespace solid2d::detail
