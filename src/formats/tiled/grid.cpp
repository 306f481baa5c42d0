#include "formats/tiled/grid.hpp"

#include "formats/load_context.hpp"
#include "level/tiles.hpp"
#include "level/words.hpp"

#include <cmath>

namespace solid2d::detail {
namespace {

Vec2 transposed(Vec2 v) {
    return {v.y, v.x};
}

void make_isometric(Node map, TiledGrid& result) {
    Grid& grid = result.grid;
    const Vec2 half = grid.cell_size / 2;
    const double left = static_cast<double>(map["height"].integer_or(0, 0, max_cell_index)) * half.x;
    grid.orientation = Orientation::isometric;
    grid.layout = {.origin = {left - half.x, 0}, .column_step = half, .row_step = {-half.x, half.y}, .center = half};
    grid.outline = {{half.x, 0}, {2 * half.x, half.y}, {half.x, 2 * half.y}, {0, half.y}};
    result.projection = isometric_projection(grid.cell_size).then(Affine::shift({left, 0}));
}

/// Worked out for staggered rows, and transposed for staggered columns. A staggered map has hexagons with no sides.
void make_staggered(Node map, bool hexagonal, Grid& grid) {
    const bool columns = map["staggeraxis"].says("x");
    const auto oriented = [&](Vec2 v) { return columns ? transposed(v) : v; };
    const Vec2 size = oriented(grid.cell_size);
    const double side = hexagonal ? static_cast<double>(map["hexsidelength"].integer_or(0, 0, max_tile_side)) : 0;
    // Tiled halves whole numbers, so a cell of an odd size is a pixel smaller than its tile.
    const double half_width = std::floor(size.x / 2);
    const double tip = std::floor((size.y - side) / 2);
    if (half_width < 1 || tip < 0 || tip + side < 1) {
        map.fail("the tile size is too small for this orientation and hexsidelength");
    }
    const Vec2 shift = oriented({half_width, 0});
    const bool even = map["staggerindex"].says("even");
    grid.orientation = hexagonal ? Orientation::hexagonal : Orientation::staggered;
    grid.cell_size = oriented({2 * half_width, 2 * tip + side});
    grid.anchor = {0, grid.cell_size.y};
    const Vec2 step = oriented({2 * half_width, tip + side});
    grid.layout = {.origin = even ? shift : Vec2{},
                   .column_step = {step.x, 0},
                   .row_step = {0, step.y},
                   .center = grid.cell_size / 2};
    (columns ? grid.layout.odd_column_shift : grid.layout.odd_row_shift) = even ? -shift : shift;
    for (const Vec2 point : {Vec2{half_width, 0}, Vec2{2 * half_width, tip}, Vec2{2 * half_width, tip + side},
                             Vec2{half_width, 2 * tip + side}, Vec2{0, tip + side}, Vec2{0, tip}}) {
        grid.outline.push_back(oriented(point));
    }
}

void make_oblique(Node map, TiledGrid& result) {
    Grid& grid = result.grid;
    const Vec2 across{grid.cell_size.x, pixels(map["skewy"])};
    const Vec2 down{pixels(map["skewx"]), grid.cell_size.y};
    if (std::abs(across.x * down.y - across.y * down.x) < 1) {
        map.fail("skewx and skewy flatten the cells to lines");
    }
    grid.orientation = Orientation::oblique;
    grid.layout = {.column_step = across, .row_step = down, .center = (across + down) / 2};
    grid.anchor = down;
    grid.outline = {{}, across, across + down, down};
    result.projection = {across / grid.cell_size.x, down / grid.cell_size.y};
}

} // namespace

Affine isometric_projection(Vec2 cell_size) {
    const double slant = cell_size.x / (2 * cell_size.y);
    return {.x_axis = {slant, 0.5}, .y_axis = {-slant, 0.5}};
}

TiledGrid read_grid(Node map) {
    TiledGrid result{orthogonal_grid({tile_side(map["tilewidth"]), tile_side(map["tileheight"])})};
    const std::string orientation = folded(map["orientation"].string_or("orthogonal"));
    if (orientation == "isometric") {
        make_isometric(map, result);
    } else if (orientation == "staggered" || orientation == "hexagonal") {
        make_staggered(map, orientation == "hexagonal", result.grid);
    } else if (orientation == "oblique") {
        make_oblique(map, result);
    } else if (orientation != "orthogonal") {
        map["orientation"].fail("{q} is not orthogonal, isometric, staggered, hexagonal or oblique",
                                map["orientation"].string());
    }
    if (orientation == "orthogonal" || orientation == "oblique") {
        const std::string_view order = map["renderorder"].string_or("");
        result.grid.draw_step = {order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1};
    }
    return result;
}

} // namespace solid2d::detail
