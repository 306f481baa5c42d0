// Levels and tile layers in a world.
#include "world/state.hpp"

namespace solid2d {

using namespace detail;

Result<AddedLevel> World::add_level(const Level& level, const LevelPlacement& placement) {
    if (!fits_in_range(level, placement.offset)) {
        return bad_argument("offset {} must be finite and keep the level within +/-{}", placement.offset,
                            max_coordinate);
    }
    for (const auto& [name, bits] : placement.layer_by_name) {
        // It may have no colliders here, since a game gives all its rooms one placement.
        if (std::ranges::find(level.layers(), name, &LevelLayer::name) == level.layers().end()) {
            return bad_argument("layer_by_name: the level has no layer '{}'", name);
        }
    }
    state_->bodies.begin_call();
    return state_->levels.summary_of(state_->levels.add(level, placement_of(level, placement)));
}

Result<> World::remove_level(LevelId level) {
    WorldState& world = *state_;
    if (!world.levels.contains(level)) {
        return stale("level", level);
    }
    world.bodies.begin_call();
    const LevelSlot& slot = world.levels.slots()[level.index];
    for (const BodyId body : slot.bodies) {
        if (!contains(body)) {
            continue;
        }
        const std::uint32_t parent = world.bodies.extras_of(body.index).parent;
        if (parent != no_index && world.bodies.extras_of(parent).level != level.index) {
            world.bodies.take_from_level(body.index);
        } else {
            world.remove_body(body.index);
        }
    }
    for (const LayerRecord& layer : slot.record.layers) {
        if (world.space.contains(layer.id)) {
            world.remove_layer(layer.id.index);
        }
    }
    world.levels.free_slot(level.index);
    return {};
}

std::vector<AddedLevel> World::levels() const {
    std::vector<AddedLevel> added;
    for (std::uint32_t index = 0; index < state_->levels.slots().size(); ++index) {
        if (state_->levels.slots()[index].level) {
            added.push_back(state_->levels.summary_of(index));
        }
    }
    return added;
}

Result<TileLayerId> World::add_tile_layer(const TileLayerDef& def) {
    const Result<TileLayerColliders> source = colliders_from_array(def);
    if (!source) {
        return def.name.empty() ? source.error() : at(format_text("tile layer '{}'", def.name), source.error());
    }
    return state_->levels.add_array(source.value(), {{}, def.layer, def.mask});
}

Result<> World::remove_tile_layer(TileLayerId layer) {
    if (!state_->space.contains(layer)) {
        return stale("layer", layer);
    }
    state_->remove_layer(layer.index);
    return {};
}

Result<TileLayerId> World::find_tile_layer(std::string_view name) const {
    std::string known;
    const std::vector<TileLayerSlot>& slots = state_->space.tile_layers;
    for (std::uint32_t index = 0; index < slots.size(); ++index) {
        if (const TileLayer* layer = slots[index].tiles.get()) {
            if (layer->name() == name) {
                return state_->space.id_of_layer(index);
            }
            known += format_text(known.empty() ? "; there is '{}'" : ", '{}'", layer->name().view());
        }
    }
    return bad_argument("name: no tile layer with colliders is called '{}'{}", name, known);
}

Result<> World::set_tile(TileLayerId layer, Cell cell, std::uint32_t tile, std::optional<TileFlips> flips) {
    if (!state_->space.contains(layer)) {
        return stale("layer", layer);
    }
    TileLayer& tiles = *state_->space.tile_layers[layer.index].tiles;
    if (!tiles.in_range(cell)) {
        return bad_argument("cell ({}, {}) lies outside +/-{} px", cell.column, cell.row, max_coordinate);
    }
    const Result<std::uint16_t> index = tiles.palette_index_for(cell, tile, flips);
    if (!index) {
        return index.error();
    }
    state_->levels.set_tile(layer.index, cell, index.value());
    return {};
}

Result<std::uint32_t> World::tile(TileLayerId layer, Cell cell) const {
    if (!state_->space.contains(layer)) {
        return stale("layer", layer);
    }
    return state_->space.tiles(layer.index).at(cell).type.id;
}

Result<TileFlips> World::tile_flips(TileLayerId layer, Cell cell) const {
    if (!state_->space.contains(layer)) {
        return stale("layer", layer);
    }
    return state_->space.tiles(layer.index).at(cell).type.flips();
}

Result<Cell> World::cell_at(TileLayerId layer, Vec2 point) const {
    if (!state_->space.contains(layer)) {
        return stale("layer", layer);
    }
    if (!within(point, max_coordinate)) {
        return out_of_range("point", point, max_coordinate);
    }
    return state_->space.tiles(layer.index).cell_at(point);
}

} // namespace solid2d
