// LDtk's IntGrid, Tiles and AutoLayer layers.
#include "formats/ldtk/layers.hpp"

#include "base/errors.hpp"
#include "level/tiles.hpp"

#include <algorithm>
#include <cmath>

namespace solid2d::detail {
namespace {

/// Tagged tiles past this many in one cell are art only.
constexpr std::size_t most_tagged_tiles_in_a_cell = 8;

std::shared_ptr<const TileRouting> routing_to(const std::shared_ptr<const Tileset>& tileset, std::uint32_t first_id) {
    auto routing = std::make_shared<TileRouting>();
    if (tileset) {
        routing->push_back({first_id, tileset});
    }
    return routing;
}

void read_int_grid(LoadContext& context, Node node, Layer&& layer) {
    const std::int64_t columns = node["__cWid"].integer(0, INT32_MAX);
    const std::int64_t rows = node["__cHei"].integer(0, INT32_MAX);
    CellWriter writer{context.builder, layer};
    const auto set = [&](std::int64_t index, std::int64_t value) {
        writer.set({static_cast<std::int32_t>(index % columns), static_cast<std::int32_t>(index / columns)},
                   static_cast<std::uint32_t>(value));
    };
    const Node csv = node["intGridCsv"];
    if (!writer.reserve(columns, rows)) {
        node.check(writer.finish());
    } else if (!csv && node["intGrid"] && columns * rows > 0) {
        // Before LDtk 0.8 cells were listed one by one, with values from 0.
        for (const Node cell : node["intGrid"]) {
            set(cell["coordId"].integer(0, columns * rows - 1), cell["v"].integer(-1, tile_id_mask - 1) + 1);
        }
    } else if (csv.array().size() != static_cast<std::size_t>(columns * rows)) {
        writer.wrong_count(columns, rows, format_text("{}", csv.size()));
        csv.check(writer.finish());
    } else {
        std::int64_t index = 0;
        for (const Node value : csv) {
            set(index++, value.integer(0, tile_id_mask));
        }
    }
    node.check(writer.finish());
    node.check(context.builder.add_layer(std::move(layer)));
}

struct LooseTile {
    std::uint32_t key = 0;
    Cell cell{};   ///< The nearest.
    Vec2 offset{}; ///< From that cell.
    bool is_tagged = false;
    std::size_t depth = 0; ///< How many tiles lie in that cell before it. Tagged ones come first.
};

/// Old files give only the tile's place in its image.
std::int64_t id_of_tile(Node node, const Tileset& tileset) {
    if (node["t"] || !node["src"]) {
        return node["t"].integer(0, tile_id_mask - 1);
    }
    const auto step = [&](Node coordinate) {
        return std::floor((pixels(coordinate) - tileset.margin) / (tileset.tile_size.x + tileset.spacing));
    };
    const double id = step(node["src"].at(0)) + step(node["src"].at(1)) * tileset.columns;
    return static_cast<std::int64_t>(std::clamp(id, 0.0, tile_id_mask - 1.0));
}

/// Adds the tiles to the layer's art, and returns them.
std::vector<LooseTile> read_stamps(Node tiles, Layer& layer) {
    std::vector<LooseTile> loose;
    const double side = layer.grid.cell_size.x;
    for (const Node node : tiles) {
        const std::int64_t flips = node["f"].integer_or(0, 0, 3);
        const auto id = static_cast<std::uint32_t>(id_of_tile(node, *layer.routing->front().tileset) + 1);
        const std::uint32_t key = id | ((flips & 1) != 0 ? flip_x_bit : 0) | ((flips & 2) != 0 ? flip_y_bit : 0);
        const Vec2 at = pixel_pair(node["px"]);
        const Cell cell{static_cast<std::int32_t>(std::floor(at.x / side + 0.5)),
                        static_cast<std::int32_t>(std::floor(at.y / side + 0.5))};
        const PlacedTile tile = place_in_cell(layer, key);
        ArtStamp stamp{sprite_of(tile, layer.grid.layout.origin + at, layer), tile.tileset, tile.local_id};
        stamp.sprite.opacity *= opacity_of(node["a"]);
        stamp.sprite.cell = cell;
        layer.stamps.push_back(stamp);
        // Rules scatter tiles at random offsets, too many to tell apart, so untagged ones keep to their cells.
        const bool keeps_offset = tile.tile != nullptr || !layer.generated;
        const Vec2 offset = keeps_offset ? at - Vec2{cell.column * side, cell.row * side} : Vec2{};
        loose.push_back({key, cell, offset, tile.tile != nullptr});
    }
    return loose;
}

void add_with_cells(LoadContext& context, Node node, Layer&& layer, const std::vector<LooseTile>& tiles,
                    std::size_t depth) {
    CellWriter writer{context.builder, layer};
    for (const LooseTile& loose : tiles) {
        if (loose.depth != depth || (depth > 0 && !loose.is_tagged)) {
            continue;
        }
        if (loose.offset == Vec2{}) {
            writer.set(loose.cell, loose.key);
        } else {
            PlacedTile tile = place_in_cell(layer, loose.key);
            tile.place.origin += loose.offset;
            writer.set(loose.cell, tile, format_text("{}{}", loose.key, loose.offset));
        }
    }
    node.check(writer.finish());
    node.check(context.builder.add_layer(std::move(layer)));
}

/// A cell holds one tile, so tagged tiles that are stacked go on further layers of the same name, which have no art.
void read_loose_tiles(LoadContext& context, Node tiles, const Layer& blank) {
    Layer with_art = blank;
    std::vector<LooseTile> loose = read_stamps(tiles, with_art);
    std::map<std::pair<std::int32_t, std::int32_t>, std::size_t> depths;
    std::size_t deepest = 0;
    for (const bool tagged : {true, false}) {
        for (LooseTile& tile : loose) {
            if (tile.is_tagged == tagged) {
                tile.depth = depths[{tile.cell.row, tile.cell.column}]++;
                deepest = tagged ? std::max(deepest, tile.depth) : deepest;
            }
        }
    }
    add_with_cells(context, tiles, std::move(with_art), loose, 0);
    for (std::size_t depth = 1; depth <= deepest && depth < most_tagged_tiles_in_a_cell; ++depth) {
        add_with_cells(context, tiles, Layer(blank), loose, depth);
    }
}

} // namespace

void read_ldtk_tiles(LoadContext& context, const LdtkDefinitions& definitions, Node node, const Layer& common) {
    const LdtkLayerDefinition& definition = definitions[uid_of(node["layerDefUid"])].layer;
    const std::string_view type = node["__type"].string();
    const Node tiles = node[type == "Tiles" ? "gridTiles" : "autoLayerTiles"];
    const std::int64_t tileset_uid = node["__tilesetDefUid"] ? uid_of(node["__tilesetDefUid"]) : definition.tileset;
    const std::shared_ptr<const Tileset>& tileset = definitions[tileset_uid].tileset;
    const bool has_tiles = tiles.size() > 0;
    Layer art = common;
    if (type == "IntGrid") {
        Layer values = common;
        values.about.kind = LayerKind::values;
        values.cells_are_art = !has_tiles;
        values.routing = routing_to(definition.values, 0);
        art.decorates = context.builder.level.layers.size();
        read_int_grid(context, node, std::move(values));
    }
    if (has_tiles && !tileset) {
        node["__tilesetDefUid"].fail("layer {q}: the project defines no such tileset", common.about.name);
    }
    if (node.failed() || (type == "IntGrid" && !has_tiles)) {
        return;
    }
    art.cells_are_art = false;
    art.generated = type != "Tiles";
    art.routing = routing_to(tileset, 1);
    art.grid.flips_about_pivot = true;
    art.grid.pivot = definition.tile_pivot;
    art.grid.anchor = definition.tile_pivot * art.grid.cell_size.x;
    read_loose_tiles(context, tiles, art);
}

} // namespace solid2d::detail
