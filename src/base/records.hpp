// Structs as bytes. A record is a 64-bit mask and then the fields that differ from their defaults, so a field can be
// added to a stored struct, and costs no bytes where it is not used.
#pragma once

#include "base/errors.hpp"
#include "base/hasher.hpp"

#include <solid2d/contact.hpp>

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace solid2d::detail {

/// What every number in a field must lie within.
struct Range {
    double low = -infinity;
    double high = infinity;
};

inline constexpr Range any_number{};

constexpr Range plus_or_minus(double limit) {
    return {-limit, limit};
}

template <class T> constexpr Range up_to(T last) {
    return {0, static_cast<double>(last)};
}

/// Specialised for each stored struct, with `static void fields(auto& field)`, which calls `field(&T::member, range)`
/// for each. It may also have `static bool is_sound(const T&)`, for a rule about several fields.
template <class T> struct Stored {};

/// How values of a type are written and read: `is_default`, `write` and `read`.
template <class T> struct Codec;

/// Writes into a vector, or digests what it would have written.
class RecordWriter {
public:
    /// The vector keeps its size while it is filled, so that no byte is cleared and then written.
    explicit RecordWriter(std::vector<std::uint8_t>& out) : heap_(out) { use(out); }
    RecordWriter() : heap_(overflow_) { use(buffer_); }
    RecordWriter(const RecordWriter&) = delete;

    [[nodiscard]] bool is_hashing() const { return &heap_ == &overflow_; }
    [[nodiscard]] std::size_t position() const { return static_cast<std::size_t>(next_ - begin_); }
    /// With the bytes that have been digested.
    [[nodiscard]] std::size_t total() const { return digested_ + position(); }

    template <class T> SOLID2D_HOT void write(const T& value) { Codec<T>::write(*this, value); }
    /// As they lie in memory, one after another.
    template <class... T> SOLID2D_HOT void write_raw(T... values) {
        std::uint8_t* next = room_for((sizeof(T) + ...));
        (std::memcpy(std::exchange(next, next + sizeof(T)), &values, sizeof(T)), ...);
    }
    void write_bytes(std::span<const std::byte> bytes) {
        if (!bytes.empty()) {
            std::memcpy(room_for(bytes.size()), bytes.data(), bytes.size());
        }
    }
    /// Returns false if every field is as in `defaults`.
    template <class T> bool write_record(const T& value, const T& defaults);

    template <class T> SOLID2D_HOT void overwrite(std::size_t at, T value) {
        std::memcpy(begin_ + at, &value, sizeof value);
    }
    void rewind(std::size_t to) { next_ = begin_ + to; }
    /// Says that nothing written so far will be rewound, nor overwritten in a digest.
    SOLID2D_HOT void end_item() {
        if (is_hashing() && position() >= buffer_.size() / 2) [[unlikely]] {
            digest();
        }
    }
    [[nodiscard]] std::uint64_t finish_hash() {
        digest();
        return hasher_.value();
    }

private:
    SOLID2D_HOT std::uint8_t* room_for(std::size_t size) {
        if (size > static_cast<std::size_t>(end_ - next_)) [[unlikely]] {
            grow(size);
        }
        return std::exchange(next_, next_ + size);
    }
    void use(std::span<std::uint8_t> bytes) {
        begin_ = next_ = bytes.data();
        end_ = begin_ + bytes.size();
    }
    void grow(std::size_t size);
    void digest();

    std::uint8_t* begin_ = nullptr;
    std::uint8_t* next_ = nullptr;
    std::uint8_t* end_ = nullptr;
    std::vector<std::uint8_t> overflow_; ///< For an item too large for `buffer_`.
    std::vector<std::uint8_t>& heap_;
    std::size_t digested_ = 0;
    Hasher hasher_;
    std::array<std::uint8_t, 4096> buffer_; // NOLINT(*-member-init): most writers never use it.
};

/// After a failure it gives zeros, so a caller need look only at the end.
class RecordReader {
public:
    RecordReader() = default;
    explicit RecordReader(std::span<const std::uint8_t> bytes) : next_(bytes.data()), end_(next_ + bytes.size()) {}

    [[nodiscard]] bool failed() const { return failed_; }
    /// It failed on a field that this version does not have.
    [[nodiscard]] bool met_newer() const { return met_newer_; }
    [[nodiscard]] std::size_t left() const { return static_cast<std::size_t>(end_ - next_); }

    SOLID2D_HOT void require(bool condition) {
        if (!condition) [[unlikely]] {
            failed_ = true;
            next_ = end_;
        }
    }
    void require_known(bool condition) {
        met_newer_ = met_newer_ || (!condition && !failed_);
        require(condition);
    }

    /// Keeps the memory that `value` has, so that reading the same again allocates nothing.
    template <class T> SOLID2D_HOT void read(T& value, Range range = any_number) {
        Codec<T>::read(*this, value, range);
    }
    template <class T> SOLID2D_HOT T read_raw() {
        static_assert(std::is_trivially_copyable_v<T>);
        T value{};
        require(sizeof(T) <= left());
        if (sizeof(T) <= left()) [[likely]] {
            std::memcpy(static_cast<void*>(&value), std::exchange(next_, next_ + sizeof(T)), sizeof(T));
        }
        return value;
    }
    std::span<const std::uint8_t> read_bytes(std::size_t size) {
        require(size <= left());
        size = smaller(size, left());
        return {std::exchange(next_, next_ + size), size};
    }
    /// Of items that take a byte or more each.
    std::uint32_t read_count() {
        const auto count = read_raw<std::uint32_t>();
        require(count <= left());
        return failed_ ? 0 : count;
    }
    template <class T> void read_record(T& value, const T& defaults);

private:
    const std::uint8_t* next_ = nullptr;
    const std::uint8_t* end_ = nullptr;
    bool failed_ = false;
    bool met_newer_ = false;
};

template <class T> class FieldWriter;

template <class T>
concept IsRecord = requires(FieldWriter<T>& field) { Stored<T>::fields(field); };

template <class T>
concept IsNumber =
    (std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Vec2>) && !std::is_same_v<T, bool>;

template <class T> inline constexpr bool has_numbers = IsNumber<T>;
template <class T> inline constexpr bool has_numbers<std::optional<T>> = IsNumber<T>;
template <class T> inline constexpr bool has_numbers<std::vector<T>> = IsNumber<T>;

/// One that the compiler can see through, where the type allows.
template <class T> SOLID2D_HOT const T& defaults_of() {
    static const T defaults{};
    return defaults;
}

template <class T> class FieldWriter {
public:
    FieldWriter(RecordWriter& out, const T& value, const T& defaults) : out_(out), value_(value), defaults_(defaults) {}

    template <class M, class Base> SOLID2D_HOT void operator()(M Base::* member, Range /*range*/) {
        if (write(value_.*member, defaults_.*member)) {
            mask |= std::uint64_t{1} << count_;
        }
        ++count_;
    }
    template <class M, class Base> SOLID2D_HOT void operator()(M Base::* member) {
        static_assert(!has_numbers<M>, "give the field a Range");
        (*this)(member, any_number);
    }
    /// For what does not bear on the future.
    template <class M> void unhashed(M T::* member) { out_.is_hashing() ? void(++count_) : (*this)(member); }

    std::uint64_t mask = 0;

private:
    template <class M> SOLID2D_HOT bool write(const M& value, const M& usual) {
        if constexpr (std::is_same_v<M, bool>) {
            return value != usual;
        } else if constexpr (IsRecord<M>) {
            const std::size_t start = out_.position();
            return out_.write_record(value, usual) || (out_.rewind(start), false);
        } else {
            return !Codec<M>::is_default(out_, value, usual) && (out_.write(value), true);
        }
    }

    RecordWriter& out_;
    const T& value_;
    const T& defaults_;
    int count_ = 0;
};

template <class T> class FieldReader {
public:
    FieldReader(RecordReader& in, T& value, const T& defaults)
        : mask(in.read_raw<std::uint64_t>()), in_(in), value_(value), defaults_(defaults) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            value = defaults;
        }
    }

    template <class M, class Base> SOLID2D_HOT void operator()(M Base::* member, Range range = any_number) {
        const bool present = (mask >> count++ & 1) != 0;
        if constexpr (std::is_same_v<M, bool>) {
            value_.*member = defaults_.*member != present;
        } else if (!present) {
            if constexpr (!std::is_trivially_copyable_v<T>) {
                value_.*member = defaults_.*member;
            }
        } else if constexpr (IsRecord<M>) {
            in_.read_record(value_.*member, defaults_.*member);
        } else {
            in_.read(value_.*member, range);
        }
    }
    template <class M> void unhashed(M T::* member) { (*this)(member); }

    const std::uint64_t mask;
    int count = 0; ///< At most 63: a larger struct has structs within it.

private:
    RecordReader& in_;
    T& value_;
    const T& defaults_;
};

template <class T> SOLID2D_HOT bool RecordWriter::write_record(const T& value, const T& defaults) {
    const std::size_t start = position();
    room_for(sizeof(std::uint64_t));
    FieldWriter<T> field(*this, value, defaults);
    Stored<T>::fields(field);
    overwrite(start, field.mask);
    return field.mask != 0;
}

template <class T> SOLID2D_HOT void RecordReader::read_record(T& value, const T& defaults) {
    FieldReader<T> field(*this, value, defaults);
    Stored<T>::fields(field);
    if (field.mask >> field.count != 0) [[unlikely]] {
        require_known(false);
    }
    if constexpr (requires { Stored<T>::is_sound(value); }) {
        require(!failed_ && Stored<T>::is_sound(value));
    }
}

template <IsRecord T> struct Codec<T> {
    SOLID2D_HOT static void write(RecordWriter& out, const T& value) { out.write_record(value, defaults_of<T>()); }
    SOLID2D_HOT static void read(RecordReader& in, T& value, Range /*range*/) {
        in.read_record(value, defaults_of<T>());
    }
};

/// For a type with no padding, of which any bytes are a value.
template <class T> struct RawCodec {
    SOLID2D_HOT static bool is_default(const RecordWriter& /*out*/, const T& value, const T& usual) {
        return std::memcmp(&value, &usual, sizeof(T)) == 0; // NOLINT(*-memory-comparison,cert-*): -0 is not 0 here.
    }
    SOLID2D_HOT static void write(RecordWriter& out, const T& value) { out.write_raw(value); }
    SOLID2D_HOT static void read(RecordReader& in, T& value, Range /*range*/) { value = in.read_raw<T>(); }
};

template <IsNumber T> struct Codec<T> : RawCodec<T> {
    SOLID2D_HOT static void read(RecordReader& in, T& value, Range range) {
        const T number = value = in.read_raw<T>();
        if constexpr (std::is_same_v<T, Vec2>) {
            in.require(between(number.x, range.low, range.high) && between(number.y, range.low, range.high));
        } else {
            in.require(between(static_cast<double>(number), range.low, range.high));
        }
    }
};

template <> struct Codec<bool> : RawCodec<bool> {
    static void read(RecordReader& in, bool& value, Range /*range*/) { value = in.read_raw<std::uint8_t>() != 0; }
};

template <> struct Codec<Cell> : RawCodec<Cell> {};

template <> struct Codec<Rect> : RawCodec<Rect> {
    static void read(RecordReader& in, Rect& value, Range /*range*/) {
        in.require(valid_rect(value = in.read_raw<Rect>()));
    }
};

template <class Tag> struct Codec<Id<Tag>> {
    static bool is_default(const RecordWriter& /*out*/, Id<Tag> id, Id<Tag> usual) { return id == usual; }
    static void write(RecordWriter& out, Id<Tag> id) { out.write_raw(id.index, id.generation); }
    static void read(RecordReader& in, Id<Tag>& id, Range /*range*/) {
        id = {in.read_raw<std::uint32_t>(), in.read_raw<std::uint32_t>()};
    }
};

template <class T> struct Codec<std::optional<T>> {
    SOLID2D_HOT static bool is_default(const RecordWriter& /*out*/, const std::optional<T>& value,
                                       const std::optional<T>& usual) {
        return !value && !usual;
    }
    static void write(RecordWriter& out, const std::optional<T>& value) {
        out.write(value.has_value());
        if (value) {
            out.write(*value);
        }
    }
    static void read(RecordReader& in, std::optional<T>& value, Range range) {
        if (in.read_raw<std::uint8_t>() != 0) {
            in.read(value ? *value : value.emplace(), range);
        } else {
            value.reset();
        }
    }
};

template <class T> struct Codec<std::vector<T>> {
    SOLID2D_HOT static bool is_default(const RecordWriter& /*out*/, const std::vector<T>& items,
                                       const std::vector<T>& usual) {
        return items.empty() && usual.empty();
    }
    static void write(RecordWriter& out, const std::vector<T>& items) {
        out.write(static_cast<std::uint32_t>(items.size()));
        for (const T& item : items) {
            out.write(item);
        }
    }
    static void read(RecordReader& in, std::vector<T>& items, Range range) {
        items.resize(in.read_count());
        for (T& item : items) {
            in.read(item, range);
        }
    }
};

template <class T>
    requires std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view> || std::is_same_v<T, Name>
struct Codec<T> {
    static std::string_view view(const T& text) {
        if constexpr (std::is_same_v<T, Name>) {
            return text.view();
        } else {
            return text;
        }
    }
    static bool is_default(const RecordWriter& /*out*/, const T& text, const T& usual) { return text == view(usual); }
    static void write(RecordWriter& out, const T& text) {
        out.write(static_cast<std::uint32_t>(view(text).size()));
        out.write_bytes(std::as_bytes(std::span(view(text))));
    }
    static void read(RecordReader& in, T& text, Range /*range*/) {
        const auto bytes = in.read_bytes(in.read_count());
        if (const std::string_view found(reinterpret_cast<const char*>(bytes.data()), bytes.size()); text != found) {
            text = T(found);
        }
    }
};

/// Whether a value that was not read by a RecordReader would pass its checks.
template <class T> [[nodiscard]] bool is_in_range(const T& value) {
    std::vector<std::uint8_t> bytes;
    RecordWriter out(bytes);
    out.write(value);
    RecordReader in(bytes);
    T copy{};
    in.read(copy);
    return !in.failed();
}

} // namespace solid2d::detail
