#include "terrain.hpp"

namespace solid2d::python::compat {
namespace {

enum Flip : std::uint8_t { horizontal = 1, vertical = 2, diagonal = 4 };

/// Null if it is missing or None.
nb::object look_up(nb::handle mapping, nb::handle key) {
    nb::object found = PyDict_CheckExact(mapping.ptr()) ? nb::borrow(PyDict_GetItemWithError(mapping.ptr(), key.ptr()))
                                                        : attribute<"get">(mapping)(key);
    if (!found && PyErr_Occurred() != nullptr) {
        throw nb::python_error();
    }
    return found.is_none() ? nb::object() : found;
}

/// Making a tuple costs as much as looking it up, so the last one is used again if nothing else holds it.
void set_key(nb::object& key, Cell cell) {
    if (!key || Py_REFCNT(key.ptr()) > 1 || PY_VERSION_HEX >= 0x030E0000) { // From 3.14, a tuple keeps its hash.
        key = owned(PyTuple_New(2));
    }
    PyObject** const items = reinterpret_cast<PyTupleObject*>(key.ptr())->ob_item;
    Py_XSETREF(items[0], owned(PyLong_FromLong(cell.column)).release().ptr());
    Py_XSETREF(items[1], owned(PyLong_FromLong(cell.row)).release().ptr());
}

double positive(double value, const char* name) {
    if (!(value > 0 && value < detail::infinity)) {
        raise(detail::bad_argument("{} must be finite and above 0, not {}", name, value));
    }
    return value;
}

Cell cell_at(Vec2 point, Vec2 cell_size, std::int32_t shift) {
    const auto along = [shift](double place, double size) {
        return static_cast<std::int32_t>(std::floor(std::clamp(place, -max_coordinate, max_coordinate) / size)) + shift;
    };
    return {along(point.x, cell_size.x), along(point.y, cell_size.y)};
}

/// For an area of more cells than the map has.
std::vector<Cell> keys_between(nb::handle tile_map, Cell first, Cell last) {
    std::vector<Cell> cells;
    for (const nb::handle key : nb::tuple(tile_map)) {
        const auto cell = read<Cell>(key, "each key of tile_map");
        if (cell.column >= first.column && cell.column <= last.column && cell.row >= first.row &&
            cell.row <= last.row) {
            cells.push_back(cell);
        }
    }
    std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.row, cell.column); });
    return cells;
}

bool rect_vs_tilemap(double left, double top, double right, double bottom, const Any& tile_map, const Any& tileset,
                     const Numbers& tile_size, const Number& render_scale) {
    const PlacedLazyShape box{LazyShape::box({{left, top}, {right, bottom}})};
    const auto is_hit = [&box](const TilePolygon& polygon, Cell /*cell*/, Vec2 corner) {
        return polygon.bounds.moved(corner).meets(box.bounds()) &&
               overlaps(box, {LazyShape::polygon(polygon.points), corner});
    };
    return Terrain(tile_map, tileset, tile_size, render_scale).visit(box.bounds(), Terrain::overhang, is_hit);
}

Typed<"list[Any]"> tile_polygons(const Any& runner, const Any& tileset, const Any& tile_map, const Any& world,
                                 const Numbers& bounds, const Typed<"int">& margin, const Any& polygon_type) {
    const auto cells = static_cast<std::int32_t>(read_integer(margin, "margin", -(1 << 24), 1 << 24));
    nb::list polygons;
    const auto keep = [&](const TilePolygon& polygon, Cell /*cell*/, Vec2 corner) {
        const auto placed = [corner](Vec2 point) { return nb::make_tuple(corner.x + point.x, corner.y + point.y); };
        polygons.append(polygon_type(list_of(polygon.points, placed), polygon.one_way));
        return false;
    };
    Terrain::of(runner, tileset, tile_map, world).visit(read_bounds(bounds), cells, keep);
    return polygons;
}

} // namespace

Terrain::Terrain(nb::handle tile_map, nb::handle tileset, nb::handle tile_size, nb::handle render_scale)
    : tile_map_(nb::borrow(tile_map)), tileset_(nb::borrow(tileset)), tile_size_(read_point(tile_size, "tile_size")),
      scale_(positive(read<double>(render_scale, "render_scale"), "render_scale")),
      cell_size_{std::max(1.0, std::floor(positive(tile_size_.x, "tile_size") * scale_)),
                 std::max(1.0, std::floor(positive(tile_size_.y, "tile_size") * scale_))} {
    if (tileset.is_none() && read<bool>(tile_map, "tile_map")) {
        raise(PyExc_ValueError, "tileset_collision is None, so none of tile_map would be solid. Was its file found?");
    }
}

Terrain Terrain::of(nb::handle runner, nb::handle tileset, nb::handle tile_map, nb::handle world) {
    if (world.is_none()) {
        return {tile_map, tileset, attribute<"tile_size">(runner), attribute<"render_scale">(runner)};
    }
    Terrain terrain(attribute<"tile_map">(world), attribute<"tileset_collision">(world), attribute<"tile_size">(world),
                    attribute<"render_scale">(world));
    terrain.world_ = world;
    return terrain;
}

bool Terrain::visit(const Aabb& area, std::int32_t margin, const Visit& visit) {
    if (std::isnan(area.min.x) || std::isnan(area.min.y) || std::isnan(area.max.x) || std::isnan(area.max.y)) {
        raise(PyExc_ValueError, "positions, sizes and speeds must be numbers, and one is NaN");
    }
    if (tile_map_.is_none() || tileset_.is_none()) {
        return false;
    }
    nb::object key;
    const auto stops_at = [&](Cell cell) {
        set_key(key, cell);
        const nb::object contents = look_up(tile_map_, key);
        const Vec2 corner{cell.column * cell_size_.x, cell.row * cell_size_.y};
        return contents && std::ranges::any_of(polygons_in(contents), [&](const TilePolygon& polygon) {
                   return visit(polygon, cell, corner);
               });
    };
    const Cell first = cell_at(area.min, cell_size_, -margin);
    const Cell last = cell_at(area.max, cell_size_, margin);
    const double count = (last.column - first.column + 1.0) * (last.row - first.row + 1.0);
    if (count > 256 && count > static_cast<double>(nb::len(tile_map_))) {
        return std::ranges::any_of(keys_between(tile_map_, first, last), stops_at);
    }
    for (std::int32_t row = first.row; row <= last.row; ++row) {
        for (std::int32_t column = first.column; column <= last.column; ++column) {
            if (stops_at({column, row})) {
                return true;
            }
        }
    }
    return false;
}

const std::vector<TilePolygon>& Terrain::polygons_in(const nb::object& contents) {
    for (const auto& [known, polygons] : recent_) {
        if (known.is(contents)) {
            return polygons;
        }
    }
    auto& [known, polygons] = recent_[next_recent_++ % recent_.size()];
    known = contents;
    polygons.clear();
    if (PyTuple_Check(contents.ptr()) || PyList_Check(contents.ptr())) {
        // From version 6 of the original, a cell lists the id, or the id and the flips, of each layer's tile.
        for (const nb::handle entry : nb::tuple(contents)) {
            const bool has_flips = PySequence_Check(entry.ptr()) != 0;
            const nb::object id = has_flips ? nb::object(entry[0]) : nb::borrow(entry);
            add_tile(resolve(id), id, has_flips ? read<std::uint32_t>(entry[1], "a tile's flips") : 0, polygons);
        }
    } else if (const nb::object placements = optional_attribute<"placements">(contents)) {
        add_stack(contents, placements, polygons);
    } else {
        add_tile(resolve(contents), contents, 0, polygons);
    }
    return polygons;
}

nb::object Terrain::resolve(nb::handle id) const {
    const nb::object routing = world_ ? optional_attribute<"resolve_collision">(world_) : nb::object();
    return routing ? routing(id) : look_up(attribute<"tiles">(tileset_), id);
}

/// For a TileStack. Only its tiles from the collision file's own tileset count, if the map has one of that name.
void Terrain::add_stack(nb::handle stack, nb::handle placements, std::vector<TilePolygon>& out) const {
    nb::object owner = world_ ? optional_attribute<"_owner">(world_) : nb::object();
    owner = owner ? owner : attribute<"tileset_name">(tileset_);
    const bool is_in_map = PySequence_Contains(attribute<"tilesets">(stack).ptr(), owner.ptr()) == 1;
    const nb::object tiles = attribute<"tiles">(tileset_);
    for (const nb::handle placed : nb::tuple(placements)) {
        const nb::object id = attribute<"id">(placed);
        if (!is_in_map || attribute<"tileset">(placed).equal(owner)) {
            add_tile(look_up(tiles, is_in_map ? attribute<"variant">(placed) : id), id,
                     read_attribute<std::uint32_t, "flips">(placed), out);
        }
    }
}

void Terrain::add_tile(nb::handle tile, nb::handle id, std::uint32_t flips, std::vector<TilePolygon>& out) const {
    if (!tile || tile.is_none()) {
        return;
    }
    const auto turned = [flips](Vec2 point) { return (flips & diagonal) != 0 ? Vec2{point.y, point.x} : point; };
    const Vec2 size = turned(tile_size_);
    for (const nb::handle polygon : nb::tuple(attribute<"shapes">(tile))) {
        std::vector<Vec2> points = read_vertices(attribute<"vertices">(polygon));
        for (Vec2& point : points) {
            const auto [x, y] = turned(point);
            point = Vec2{(flips & horizontal) != 0 ? size.x - x : x, (flips & vertical) != 0 ? size.y - y : y} * scale_;
        }
        if (points.size() >= 3) {
            const Aabb bounds = Aabb::around(points);
            const nb::object one_way = optional_attribute<"one_way">(polygon);
            out.push_back({std::move(points), bounds, one_way && read<bool>(one_way, "one_way"), nb::borrow(id)});
        }
    }
}

void bind_terrain(nb::module_& module) {
    module.def("rect_vs_tilemap", rect_vs_tilemap, "left"_a, "top"_a, "right"_a, "bottom"_a, "tile_map"_a,
               "tileset_collision"_a.none(), "tile_size"_a, "render_scale"_a = 1.0,
               "Whether the rectangle overlaps any tile's polygon, one-way or not.");
    module.def("tile_polygons", tile_polygons, "runner"_a, "tileset"_a.none(), "tile_map"_a.none(), "world"_a.none(),
               "bounds"_a, "margin"_a, "polygon_type"_a);
}

} // namespace solid2d::python::compat
