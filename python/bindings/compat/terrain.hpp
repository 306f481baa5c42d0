// A game's tile map with its shapes, for the length of one call. It reads only the cells that it is asked about.
#pragma once

#include "objects.hpp"

#include <functional>

namespace solid2d::python::compat {

struct TilePolygon {
    std::vector<Vec2> points; ///< Flipped and scaled, from the cell's corner.
    Aabb bounds;
    bool one_way = false;
    nb::object tile_id;
};

class Terrain {
public:
    Terrain(nb::handle tile_map, nb::handle tileset, nb::handle tile_size, nb::handle render_scale);
    /// That of the world or, if that is None, the arguments' with the runner's geometry.
    static Terrain of(nb::handle runner, nb::handle tileset, nb::handle tile_map, nb::handle world);

    /// Returns true to stop.
    using Visit = std::function<bool(const TilePolygon& polygon, Cell cell, Vec2 corner)>;
    /// The polygons of the cells under the area or within `margin` of those, row by row. Says whether it was stopped.
    bool visit(const Aabb& area, std::int32_t margin, const Visit& visit);

    /// The cells by which a polygon may reach beyond its own.
    static constexpr std::int32_t overhang = 1;

private:
    const std::vector<TilePolygon>& polygons_in(const nb::object& contents);
    void add_stack(nb::handle stack, nb::handle placements, std::vector<TilePolygon>& out) const;
    void add_tile(nb::handle tile, nb::handle id, std::uint32_t flips, std::vector<TilePolygon>& out) const;
    [[nodiscard]] nb::object resolve(nb::handle id) const;

    nb::object tile_map_;
    nb::object tileset_;
    nb::handle world_;
    Vec2 tile_size_;
    double scale_;
    Vec2 cell_size_;

    /// What the last few different cells held: neighbours are often alike.
    std::array<std::pair<nb::object, std::vector<TilePolygon>>, 4> recent_;
    std::size_t next_recent_ = 0;
};

} // namespace solid2d::python::compat
