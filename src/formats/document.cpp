#include "formats/document.hpp"

#include "level/limits.hpp"

#include <utility>

namespace solid2d::detail {

Document::Document(std::string_view file_name) : file_name_(file_name) {
    entries_.push_back({this});
}

Document::~Document() = default;

Node Document::root() const {
    return Node(&entries_[entries_.size() > 1 && !discarded_ ? 1 : 0]);
}

void Document::fail(const Error& error) const {
    keep_first(outcome_, at(file_name_, error));
}

Document::Slice Document::keep(std::string_view characters) {
    const Slice slice{static_cast<std::uint32_t>(characters_.size()), static_cast<std::uint32_t>(characters.size())};
    characters_ += characters;
    return slice;
}

DocumentEntry& Document::add(Node::Type type) {
    DocumentEntry& parent = entries_[open_];
    if (parent.type == Node::Type::whole_numbers) {
        parent.type = Node::Type::array;
        for (const std::uint32_t value : std::span{whole_numbers_}.subspan(parent.content.start)) {
            add_number(value);
        }
        whole_numbers_.resize(parent.content.start);
    }
    const auto index = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({this, index, open_, index + 1, type, std::exchange(next_key_, {})});
    return entries_.back();
}

void Document::add_key(std::string_view key) {
    next_key_ = keep(key);
}

void Document::add_null() {
    add(Node::Type::null);
}

void Document::add_boolean(bool value) {
    add(Node::Type::boolean).content.size = value ? 1 : 0;
}

void Document::add_number(double value) {
    add(Node::Type::number).content = std::bit_cast<Slice>(value);
}

void Document::add_whole_number(std::uint32_t value) {
    if (DocumentEntry& parent = entries_[open_]; parent.type == Node::Type::whole_numbers) {
        whole_numbers_.push_back(value);
        ++parent.content.size;
    } else {
        add_number(value);
    }
}

void Document::add_string(std::string_view value) {
    add(Node::Type::string).content = keep(value);
}

bool Document::open(Node::Type type, std::uint32_t line) {
    if (++depth_ > max_nesting) {
        const Error error = bad_data("nesting is deeper than the limit of {} levels", max_nesting);
        fail(line > 0 ? at(format_text("line {}", line), error) : error);
        return false;
    }
    const bool is_array = type == Node::Type::array;
    DocumentEntry& entry = add(is_array ? Node::Type::whole_numbers : type);
    entry.content.start = is_array ? static_cast<std::uint32_t>(whole_numbers_.size()) : line;
    open_ = entry.index;
    return true;
}

void Document::close() {
    DocumentEntry& entry = entries_[open_];
    entry.end = static_cast<std::uint32_t>(entries_.size());
    open_ = entry.parent;
    --depth_;
}

} // namespace solid2d::detail
