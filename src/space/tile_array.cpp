// Tile layers made from a plain array of ids.
#include "level/setting_rules.hpp"
#include "space/row_table.hpp"
#include "space/tile_layer.hpp"

namespace solid2d::detail {
namespace {

/// A cell must be much wider than the tolerances, and the range of coordinates not too many cells.
constexpr double min_tile_size = 1.0 / 16;

std::optional<TileType> plain_solid(std::uint32_t id) {
    return TileType{id, id, {TilePart{}}, {}};
}

Result<> check_grid(const TileLayerDef& def) {
    for (const double size : {def.tile_size.x, def.tile_size.y}) {
        if (!between(size, min_tile_size, max_coordinate)) {
            return out_of_range("tile_size", size, min_tile_size, max_coordinate);
        }
    }
    if (!within(def.origin, max_coordinate)) {
        return out_of_range("origin", def.origin, max_coordinate);
    }
    if (def.cells.size() > static_cast<std::size_t>(max_layer_cells)) {
        return bad_argument("cells: {} is past the limit of {} in a layer", def.cells.size(), max_layer_cells);
    }
    if (def.cells.empty() && def.columns >= 0) {
        return {};
    }
    if (def.columns <= 0 || def.cells.size() % static_cast<std::size_t>(def.columns) != 0) {
        return bad_argument("columns is {}, which does not divide the {} cells into whole rows", def.columns,
                            def.cells.size());
    }
    const std::size_t rows = def.cells.size() / static_cast<std::size_t>(def.columns);
    const Vec2 end = def.origin + Vec2{def.tile_size.x * def.columns, def.tile_size.y * static_cast<double>(rows)};
    return within(end, max_coordinate) ? Result<>{} : out_of_range("the layer's far corner", end, max_coordinate);
}

Result<TileType> type_of(const TileDef& tile) {
    const std::string place = format_text("tile {}", tile.id);
    if (tile.id == 0) {
        return bad_argument("{} is the empty cell, and cannot be defined", place);
    }
    if (!within_limits<setting_rules>(tile)) {
        return at(place, first_beyond_limits<setting_rules>(tile));
    }
    if (tile.shape && !ShapeAccess::valid(*tile.shape)) {
        return at(place, tile.shape->validate().error());
    }
    TileType type{tile.id, tile.id, {}, tile.properties, {tile.grip, tile.spring, tile.surface_velocity}, tile.zone};
    if (type.surface != Surface{} && tile.kind != ColliderKind::solid && tile.kind != ColliderKind::one_way) {
        return bad_argument("{}: grip, spring and surface_velocity are for tiles of kind solid or one_way", place);
    }
    if (type.zone && tile.kind != ColliderKind::trigger) {
        return bad_argument("{}: zone is for tiles of kind trigger", place);
    }
    if (tile.kind != ColliderKind::none) {
        type.parts.push_back({tile.kind, tile.shape, tile.one_way_direction, {}, tile.trigger_per_cell});
    }
    return type;
}

/// Finds ids in a palette, and adds those that it lacks as solid cells.
class PaletteIndex {
public:
    explicit PaletteIndex(std::vector<TileType>& palette) : palette_(palette) { small_[0] = 0; }

    [[nodiscard]] bool overflowed() const { return palette_.size() > max_palette_size; }

    /// False if the palette has the id already.
    bool add(TileType type) {
        const auto index = static_cast<std::uint32_t>(palette_.size());
        if (overflowed() || !all_.emplace(type.key, index).second) {
            return false;
        }
        if (type.key < small_.size()) {
            small_[type.key] = index;
        }
        palette_.push_back(std::move(type));
        return true;
    }

    std::uint16_t of(std::uint32_t id) {
        if (id < small_.size() && small_[id] != unknown) [[likely]] {
            return static_cast<std::uint16_t>(small_[id]);
        }
        if (!all_.contains(id) && !add(*plain_solid(id))) {
            return 0;
        }
        return static_cast<std::uint16_t>(all_.find(id)->second);
    }

private:
    static constexpr std::uint32_t unknown = 0xFFFFFFFF;

    std::vector<TileType>& palette_;
    std::vector<std::uint32_t> small_ = std::vector<std::uint32_t>(4096, unknown);
    std::map<std::uint32_t, std::uint32_t> all_;
};

void cut_into_chunks(const TileLayerDef& def, PaletteIndex& index, TileLayerColliders& layer) {
    constexpr std::size_t side = CellChunk::side;
    const auto columns = static_cast<std::size_t>(def.columns);
    const std::size_t rows = def.cells.empty() ? 0 : def.cells.size() / columns;
    const auto look_up = [&index](std::uint32_t id) { return index.of(id); };
    RowTable<std::uint32_t, std::uint16_t, decltype(look_up)> table(look_up);
    std::shared_ptr<CellChunk> chunk;
    for (std::size_t top = 0; top < rows; top += side) {
        for (std::size_t left = 0; left < columns; left += side) {
            chunk = chunk ? chunk : std::make_shared<CellChunk>();
            bool any = false;
            for (std::size_t y = 0; y < smaller(side, rows - top); ++y) {
                const auto ids = def.cells.subspan((top + y) * columns + left, smaller(side, columns - left));
                any |= table.translate(ids, &chunk->palette_index[y * side]);
            }
            if (any) {
                chunk->corner = {static_cast<std::int32_t>(left), static_cast<std::int32_t>(top)};
                layer.chunks.push_back(std::exchange(chunk, nullptr));
            }
        }
    }
}

} // namespace

Result<TileLayerColliders> colliders_from_array(const TileLayerDef& def) {
    if (const Result<> checked = check_grid(def); !checked) {
        return checked.error();
    }
    TileLayerColliders layer{.name = def.name,
                             .grid = {def.origin, {def.tile_size.x, 0}, {0, def.tile_size.y}},
                             .describe_tile = plain_solid};
    PaletteIndex index(layer.palette);
    for (const TileDef& tile : def.tiles) {
        Result<TileType> type = type_of(tile);
        if (!type) {
            return type.error();
        }
        if (!index.add(std::move(type).value()) && !index.overflowed()) {
            return bad_argument("tile {} is defined twice", tile.id);
        }
    }
    cut_into_chunks(def, index, layer);
    if (index.overflowed()) {
        return bad_argument("cells: past the limit of {} tile ids in a layer", max_palette_size - 1);
    }
    return layer;
}

} // namespace solid2d::detail
