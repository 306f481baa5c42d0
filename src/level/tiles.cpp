#include "level/tiles.hpp"

#include <algorithm>
#include <iterator>

namespace solid2d::detail {
namespace {

constexpr std::uint32_t color_of_missing_art = 0x808080;

Rect atlas_source(const Tileset& set, std::uint32_t local_id) {
    const std::uint32_t columns = std::max(set.columns, 1U);
    const std::uint32_t row = local_id / columns;
    return {set.margin + (local_id % columns) * (set.tile_size.x + set.spacing),
            set.margin + row * (set.tile_size.y + set.spacing), set.tile_size.x, set.tile_size.y};
}

bool swaps_axes(std::uint32_t key, bool hexagonal) {
    return !hexagonal && (key & flip_diagonal_bit) != 0;
}

/// About (0, 0).
Affine flips_of(std::uint32_t key, bool hexagonal) {
    const Affine mirror = Affine::scale({(key & flip_x_bit) != 0 ? -1.0 : 1.0, (key & flip_y_bit) != 0 ? -1.0 : 1.0});
    if (hexagonal) {
        const int degrees = ((key & flip_diagonal_bit) != 0 ? 60 : 0) + ((key & turn_120_bit) != 0 ? 120 : 0);
        return mirror.then(Affine::turn(degrees));
    }
    return swaps_axes(key, hexagonal) ? Affine{.x_axis = {0, 1}, .y_axis = {1, 0}}.then(mirror) : mirror;
}

Vec2 flipped_size(Vec2 size, std::uint32_t key, bool hexagonal) {
    return swaps_axes(key, hexagonal) ? Vec2{size.y, size.x} : size;
}

} // namespace

PlacedTile find_tile(const TileRouting& routing, std::uint32_t key, Vec2 unknown_size) {
    PlacedTile found{.key = key, .source = {0, 0, unknown_size.x, unknown_size.y}};
    const auto after = std::ranges::upper_bound(routing, found.id(), {}, &TilesetUse::first_id);
    if (after == routing.begin()) {
        return found;
    }
    const Tileset& set = *std::prev(after)->tileset;
    found.tileset = &set;
    found.local_id = found.id() - std::prev(after)->first_id;
    found.image = set.columns > 0 ? set.image : -1;
    found.source = atlas_source(set, found.local_id);
    if (const auto listed = set.tiles.find(found.local_id); listed != set.tiles.end()) {
        found.tile = &listed->second;
        if (found.tile->image >= 0) {
            found.image = found.tile->image;
            found.source = found.tile->source;
        }
    }
    return found;
}

Affine fit_tile(const PlacedTile& tile, Vec2 box, bool hexagonal) {
    Vec2 scale{box.x / tile.source.width, box.y / tile.source.height};
    Vec2 offset;
    if (tile.tileset != nullptr) {
        if (tile.tileset->keep_aspect) {
            scale.x = scale.y = std::min(scale.x, scale.y);
        }
        offset = {tile.tileset->offset.x * scale.x, tile.tileset->offset.y * scale.y};
    }
    return Affine::shift(-tile.size() / 2)
        .then(Affine::scale(scale))
        .then(flips_of(tile.key, hexagonal))
        .then(Affine::shift(flipped_size(box, tile.key, hexagonal) / 2 + offset));
}

PlacedTile place_in_cell(const Layer& layer, std::uint32_t key) {
    const Grid& grid = layer.grid;
    const bool hexagonal = grid.orientation == Orientation::hexagonal;
    PlacedTile tile = find_tile(*layer.routing, key, grid.cell_size / grid.scale);
    const Vec2 box = tile.tileset != nullptr && tile.tileset->fit_to_grid ? grid.cell_size : tile.size() * grid.scale;
    const Vec2 covered = flipped_size(box, key, hexagonal);
    Vec2 corner = grid.anchor - Vec2{grid.pivot.x * covered.x, grid.pivot.y * covered.y};
    if (grid.flips_about_pivot && covered != grid.cell_size) {
        const Vec2 mirrored = 2 * grid.anchor + grid.cell_size - covered - corner;
        corner = {(key & flip_x_bit) != 0 ? mirrored.x : corner.x, (key & flip_y_bit) != 0 ? mirrored.y : corner.y};
    }
    tile.place = fit_tile(tile, box, hexagonal).then(Affine::shift(corner));
    return tile;
}

Sprite sprite_of(const PlacedTile& tile, Vec2 offset, const Layer& layer) {
    Sprite sprite{.image = tile.image,
                  .source = tile.source,
                  .origin = tile.place.origin + offset,
                  .x_edge = tile.place.x_axis * tile.source.width,
                  .y_edge = tile.place.y_axis * tile.source.height,
                  .opacity = layer.about.opacity,
                  .color = layer.tint,
                  .tile = tile.id()};
    if (tile.image < 0) {
        sprite.color = tile.tile != nullptr ? tile.tile->color.value_or(color_of_missing_art) : color_of_missing_art;
    }
    const Rect bounds = bounds_of(sprite);
    sprite.baseline = bounds.y + bounds.height;
    return sprite;
}

Rect bounds_of(const Sprite& sprite) {
    return box_around(Affine{sprite.x_edge, sprite.y_edge, sprite.origin}.corners({1, 1}));
}

Rect bounds_of_cells(const GridLayout& layout, Cell first, Cell last, Rect extent) {
    // The second row and column stand for all that are staggered.
    std::array<Vec2, 16> origins;
    std::size_t count = 0;
    for (const int row : {first.row, std::min(first.row + 1, last.row), std::max(last.row - 1, first.row), last.row}) {
        for (const int column : {first.column, std::min(first.column + 1, last.column),
                                 std::max(last.column - 1, first.column), last.column}) {
            origins[count++] = layout.origin_of({column, row});
        }
    }
    const Rect box = box_around(origins);
    return {box.x + extent.x, box.y + extent.y, box.width + extent.width, box.height + extent.height};
}

Grid orthogonal_grid(Vec2 cell_size, Vec2 origin) {
    return {.layout = {.origin = origin, .column_step = {cell_size.x, 0}, .row_step = {0, cell_size.y}},
            .cell_size = cell_size,
            .anchor = {0, cell_size.y}};
}

} // namespace solid2d::detail
