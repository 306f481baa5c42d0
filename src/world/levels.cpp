// Levels and tile layers in a world.
#include "base/hasher.hpp"
#include "world/state.hpp"

namespace solid2d {
namespace detail {
namespace {

/// The lowest slot whose generation is even, made odd.
template <class Slot> std::uint32_t take_slot(std::vector<Slot>& slots) {
    const auto free = std::ranges::find_if(slots, [](const Slot& slot) { return slot.generation % 2 == 0; });
    const auto index = static_cast<std::uint32_t>(free - slots.begin());
    slots.resize(std::max<std::size_t>(slots.size(), index + 1));
    ++slots[index].generation;
    return index;
}

void rejudge(WorldState& world, const Aabb& area) {
    if (area.min.x > area.max.x) {
        return;
    }
    world.space.for_each_body({area}, {.groups = {Group::characters, Group::dynamics, Group::triggers}},
                              [&](std::uint32_t slot) { world.unjudged.set(slot); });
    world.space.for_each_listener({area}, all_layers, [&](std::uint32_t slot) { world.unjudged.set(slot); });
}

TileLayerId add_layer(WorldState& world, const TileLayerColliders& source, const LevelPlacement& placement) {
    const std::uint32_t index = take_slot(world.space.tile_layers);
    TileLayerSlot& slot = world.space.tile_layers[index];
    slot.tiles = std::make_unique<TileLayer>(source, placement);
    world.has_trigger_tiles = world.has_trigger_tiles || slot.tiles->has_triggers();
    rejudge(world, slot.tiles->bounds());
    return {index, slot.generation};
}

void remove_layer(WorldState& world, std::uint32_t index) {
    end_tile_overlaps(world, index);
    TileLayerSlot& slot = world.space.tile_layers[index];
    slot.tiles.reset();
    ++slot.generation;
}

BodyDef def_of(const LevelSlot& slot, std::uint32_t object) {
    const ObjectCollider& collider = colliders_of(*slot.level).objects[object];
    const LevelObject& source = slot.level->objects()[collider.object];
    return {.type = collider.kind == ColliderKind::trigger ? BodyType::trigger : BodyType::static_,
            .position = source.position + slot.placement.offset,
            .shape = collider.shape,
            .name = source.name.empty() ? source.class_name : source.name,
            .layer = layer_bits(slot.placement, source.layer),
            .mask = slot.placement.mask,
            .one_way = collider.kind == ColliderKind::one_way,
            .one_way_direction = collider.one_way_direction,
            .ladder = collider.kind == ColliderKind::ladder};
}

void mark_as_level_body(WorldState& world, std::uint32_t slot, std::uint32_t level, std::uint32_t object) {
    BodyExtras& extras = world.edit_extras(world.space.bodies[slot]);
    extras.level = level;
    extras.level_object = object;
    world.tracked.set(slot, false);
}

std::uint64_t fingerprint_of(const WorldState& world, const LevelSlot& slot) {
    Hasher hasher;
    hasher.add(slot.first_creation_order);
    for (const BodyId id : slot.bodies) {
        const Body& body = world.space.bodies[id.index];
        hasher.add(std::uint64_t{id.index} << 32 | id.generation);
        hasher.add(static_cast<std::uint64_t>(body.kind));
        hasher.add(std::uint64_t{body.layer} << 32 | body.mask);
        hasher.add(body.bounds().min);
        hasher.add(body.bounds().max);
    }
    return hasher.value();
}

AddedLevel summary_of(const LevelSlot& slot, std::uint32_t index) {
    AddedLevel added{{index, slot.generation}, std::vector<BodyId>(slot.level->objects().size()), slot.tile_layers};
    const std::vector<ObjectCollider>& colliders = colliders_of(*slot.level).objects;
    for (std::size_t i = colliders.size(); i-- > 0;) {
        added.bodies[colliders[i].object] = slot.bodies[i];
    }
    return added;
}

bool fits_in_range(const Level& level, Vec2 offset) {
    const auto in_range = [&](Vec2 point) { return within(point + offset, max_coordinate); };
    const Aabb bounds = Aabb::of(level.bounds());
    return offset == Vec2{} || (in_range(bounds.min) && in_range(bounds.max) &&
                                std::ranges::all_of(level.objects(), in_range, &LevelObject::position));
}

bool has_colliders_on(const Level& level, std::string_view layer) {
    const LevelColliders& colliders = colliders_of(level);
    return std::ranges::any_of(colliders.tile_layers,
                               [&](const TileLayerColliders& tiles) { return tiles.name == layer; }) ||
           std::ranges::any_of(colliders.objects,
                               [&](const ObjectCollider& c) { return level.objects()[c.object].layer == layer; });
}

} // namespace

void define_level_body(WorldState& world, std::uint32_t level, std::uint32_t object) {
    const LevelSlot& source = world.levels[level];
    const BodyId id = source.bodies[object];
    vacate(world, id.index, id.generation);
    world.space.identities[id.index].creation_order = source.first_creation_order + object;
    define_body(world, id.index, def_of(source, object));
    mark_as_level_body(world, id.index, level, object);
}

} // namespace detail

using namespace detail;

Result<AddedLevel> World::add_level(const Level& level, const LevelPlacement& placement) {
    if (!fits_in_range(level, placement.offset)) {
        return bad_argument("offset {} must be finite and keep the level within +/-{}", placement.offset,
                            max_coordinate);
    }
    for (const auto& [name, bits] : placement.layer_by_name) {
        if (!has_colliders_on(level, name)) {
            return bad_argument("layer_by_name: the level has no layer '{}' with colliders on it", name);
        }
    }
    WorldState& world = *state_;
    const std::uint32_t index = take_slot(world.levels);
    LevelSlot& slot = world.levels[index];
    slot.level = level;
    slot.placement = placement;
    slot.first_creation_order = world.next_creation_order;
    const LevelColliders& colliders = colliders_of(level);
    for (const TileLayerColliders& layer : colliders.tile_layers) {
        slot.tile_layers.push_back(add_layer(world, layer, placement));
    }
    for (std::uint32_t object = 0; object < colliders.objects.size(); ++object) {
        const std::uint32_t body = add_body(world, def_of(slot, object));
        mark_as_level_body(world, body, index, object);
        slot.bodies.push_back(world.space.id_of(body));
    }
    slot.fingerprint = fingerprint_of(world, slot);
    return summary_of(slot, index);
}

Result<> World::remove_level(LevelId level) {
    WorldState& world = *state_;
    if (level.index >= world.levels.size() || world.levels[level.index].generation != level.generation ||
        level.generation % 2 == 0) {
        return stale("level", level);
    }
    LevelSlot& slot = world.levels[level.index];
    for (const BodyId body : slot.bodies) {
        if (contains(body)) {
            remove_body(world, body.index);
        }
    }
    for (const TileLayerId layer : slot.tile_layers) {
        if (world.space.contains(layer)) {
            remove_layer(world, layer.index);
        }
    }
    slot = {};
    slot.generation = level.generation + 1;
    return {};
}

std::vector<AddedLevel> World::levels() const {
    std::vector<AddedLevel> added;
    for (std::uint32_t index = 0; index < state_->levels.size(); ++index) {
        if (state_->levels[index].level) {
            added.push_back(summary_of(state_->levels[index], index));
        }
    }
    return added;
}

Result<TileLayerId> World::add_tile_layer(const TileLayerDef& def) {
    const Result<TileLayerColliders> source = colliders_from_array(def);
    if (!source) {
        return def.name.empty() ? source.error() : at(format_text("tile layer '{}'", def.name), source.error());
    }
    return add_layer(*state_, source.value(), {{}, def.layer, def.mask});
}

Result<> World::remove_tile_layer(TileLayerId layer) {
    if (!state_->space.contains(layer)) {
        return stale("layer", layer);
    }
    remove_layer(*state_, layer.index);
    return {};
}

Result<TileLayerId> World::find_tile_layer(std::string_view name) const {
    std::string known;
    const std::vector<TileLayerSlot>& slots = state_->space.tile_layers;
    for (std::uint32_t index = 0; index < slots.size(); ++index) {
        if (const TileLayer* layer = slots[index].tiles.get()) {
            if (layer->name() == name) {
                return TileLayerId{index, slots[index].generation};
            }
            known += format_text(known.empty() ? "; there is '{}'" : ", '{}'", layer->name().view());
        }
    }
    return bad_argument("name: no tile layer with colliders is called '{}'{}", name, known);
}

Result<> World::set_tile(TileLayerId layer, Cell cell, std::uint32_t tile) {
    if (!state_->space.contains(layer)) {
        return stale("layer", layer);
    }
    TileLayer& tiles = *state_->space.tile_layers[layer.index].tiles;
    if (!tiles.in_range(cell)) {
        return bad_argument("cell ({}, {}) lies outside +/-{} px", cell.column, cell.row, max_coordinate);
    }
    const Result<std::uint16_t> index = tiles.palette_index(tile);
    if (!index) {
        return index.error();
    }
    rejudge(*state_, tiles.bounds_at(cell));
    tiles.set(cell, index.value());
    state_->has_trigger_tiles = state_->has_trigger_tiles || tiles.has_triggers();
    rejudge(*state_, tiles.bounds_at(cell));
    return {};
}

Result<std::uint32_t> World::tile(TileLayerId layer, Cell cell) const {
    if (!state_->space.contains(layer)) {
        return stale("layer", layer);
    }
    return state_->space.tiles(layer.index).at(cell).type.id;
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
