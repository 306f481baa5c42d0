#include "wire.hpp"

#include "level/limits.hpp"

#include <solid2d/solid2d.hpp>

namespace solid2d::web {

double* In::reserve(std::size_t count) {
    buffer.resize(count);
    return buffer.data();
}

Out::Out(const Error& error) {
    fields(1 + static_cast<int>(error.kind), error.message);
}

void Out::grow(std::size_t count) const {
    buffer.resize(size_ + count + size_ / 2);
}

void read(In& in, std::string_view& text) {
    const std::span<const char> bytes = in.packed<char>();
    text = {bytes.data(), bytes.size()};
}

void read(In& in, std::string& text) {
    text = in.take<std::string_view>();
}

void write(Out& out, std::string_view text) {
    out.packed(std::span(text));
}

Reply refuse(const detail::Outcome& failure) {
    const Out out(failure.error());
    return Out::reply();
}

EXPORT(reserve)(std::size_t count) {
    return In::reserve(count);
}

EXPORT(release)(const Held* held) {
    delete held;
    return answer();
}

EXPORT(about)() {
    return answer(version(), max_coordinate, max_speed, detail::max_file_bytes);
}

} // namespace solid2d::web
