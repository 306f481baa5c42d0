// The core's values on the wire. A described struct crosses field by field, as web/src/generated has it. For the rest,
// readers.ts and definitions.ts, in web/src/internal, keep the same order as values.cpp.
#pragma once

#include "wire.hpp"

#include "base/description.hpp"

#include <solid2d/solid2d.hpp>

namespace solid2d::web {

using detail::for_each_field;
using WorldRef = Holder<World>*;
using Points = std::span<const Vec2>;

template <class Tag> void read(In& in, Id<Tag>& id) {
    in.fields(id.index, id.generation);
}

template <class T> void read(In& in, std::map<std::string, T, std::less<>>& record) {
    for (auto count = in.take<std::size_t>(); count > 0; --count) {
        read(in, record[in.take<std::string>()]);
    }
}

inline void read(In& in, Vec2& point) {
    in.fields(point.x, point.y);
}

template <detail::OptionStruct T> void read(In& in, T& options) {
    for_each_field<T>([&](auto field) { read_if_given(in, field(options)); });
}

void read(In& in, Rect& rect);
void read(In& in, Cell& cell);
void read(In& in, TileFlips& flips);
void read(In& in, Shape& shape);
void read(In& in, Property& property);
void read(In& in, Filter& filter);
void read(In& in, Collider& collider);
void read(In& in, WallJump& jump);
void read(In& in, TileLayerDef& def);
void read(In& in, LevelPlacement& placement);
void read(In& in, Level& level);
void read(In& in, Ghost& ghost);

template <class Tag> void write(Out& out, Id<Tag> id) {
    out.numbers(id.index, id.generation);
}

template <detail::Described T> void write(Out& out, const T& value) {
    for_each_field<T>([&](auto field) { write(out, field(value)); });
}

void write(Out& out, const Rect& rect);
void write(Out& out, Cell cell);
void write(Out& out, const Shape& shape);
void write(Out& out, const Name& name);
/// A template only so that text and numbers do not convert to it.
template <std::same_as<Property> T> void write(Out& out, const T& property) {
    out.numbers(property.index());
    std::visit([&](const auto& value) { write(out, value); }, property);
}
void write(Out& out, const Collider& collider);
void write(Out& out, const MoveFlags& flags);
void write(Out& out, const MoveResult& moved);
void write(Out& out, const AddedLevel& added);

/// Memory that calls share, so that a steady frame allocates nothing. It lasts until the next call.
template <class T> std::vector<T>& scratch() {
    static std::vector<T> items;
    return items;
}

template <class T> std::span<T> scratch(std::size_t count) {
    scratch<T>().resize(count);
    return scratch<T>();
}

/// The reply of a batch of moves: the bits of the flags for each.
Reply answer_flags(const Result<>& result, std::span<const MoveFlags> flags);

} // namespace solid2d::web
