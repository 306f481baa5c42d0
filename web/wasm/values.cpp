#include "values.hpp"

#include "geometry/convex.hpp"

namespace solid2d::web {

void read(In& in, Rect& rect) {
    in.fields(rect.x, rect.y, rect.width, rect.height);
}

void read(In& in, Cell& cell) {
    in.fields(cell.column, cell.row);
}

void read(In& in, TileFlips& flips) {
    read_given(in, flips.horizontal, flips.vertical, flips.diagonal);
}

// Only a shape with an outline is kept on this side. Boxes and circles, which games make by the million, cross whole.
void read(In& in, Shape& shape) {
    std::uintptr_t address = 0;
    detail::Convex piece;
    in.fields(address, piece.a, piece.b, piece.radius, piece.form);
    shape = address != 0 ? held<Shape>(address) : detail::ShapeAccess::simple(piece);
}

void write(Out& out, const Shape& shape) {
    const detail::Convex piece = detail::ShapeAccess::view(shape);
    out.fields(piece.outline != nullptr ? hold(shape) : 0, piece.a, piece.b, piece.radius, piece.form);
}

void read(In& in, Property& property) {
    const auto index = in.take<std::size_t>();
    property = index == 0   ? Property(in.take<bool>())
               : index == 1 ? Property(in.number())
                            : Property(in.take<std::string>());
}

void read(In& in, Filter& filter) {
    if (in.take<bool>()) {
        read<Filter>(in, filter);
    }
}

void read(In& in, WallJump& jump) {
    in.fields(jump.away, jump.up);
}

void read(In& in, Collider& collider) {
    in.fields(collider.body, collider.tile_layer, collider.cell, collider.tile, collider.kind);
}

void read(In& in, TileLayerDef& def) {
    in.fields(def.columns, def.cells);
    read_given(in, def.name, def.tile_size, def.origin, def.tiles, def.layer, def.mask);
}

void read(In& in, LevelPlacement& placement) {
    read_given(in, placement.offset, placement.layer, placement.mask, placement.layer_by_name);
}

void read(In& in, Level& level) {
    level = held<Level>(in.take<std::uintptr_t>());
}

void read(In& in, Ghost& ghost) {
    in.fields(ghost.index, ghost.picture, ghost.reason);
}

void write(Out& out, const Rect& rect) {
    out.numbers(rect.x, rect.y, rect.width, rect.height);
}

void write(Out& out, Cell cell) {
    out.numbers(cell.column, cell.row);
}

void write(Out& out, const Name& name) {
    write(out, name.view());
}

void write(Out& out, const AddedLevel& added) {
    out.fields(added.id, added.bodies, added.tile_layers, added.placement.offset, added.placement.layer,
               added.placement.mask, added.placement.layer_by_name);
}

} // namespace solid2d::web
