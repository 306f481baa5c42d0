#include "store/level_store.hpp"

#include "base/hasher.hpp"

namespace solid2d::detail {
namespace {

/// The lowest slot whose generation is even, made odd.
template <class Slot> std::uint32_t take_slot(std::vector<Slot>& slots) {
    const auto free = std::ranges::find_if(slots, [](const Slot& slot) { return slot.generation % 2 == 0; });
    const auto index = static_cast<std::uint32_t>(free - slots.begin());
    slots.resize(std::max<std::size_t>(slots.size(), index + 1));
    ++slots[index].generation;
    return index;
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

std::uint64_t fingerprint_of(const Space& space, const LevelSlot& slot) {
    Hasher hasher;
    hasher.add(slot.first_creation_order);
    for (const BodyId id : slot.bodies) {
        const Body& body = space.bodies[id.index];
        hasher.add(std::uint64_t{id.index} << 32 | id.generation);
        hasher.add(static_cast<std::uint64_t>(body.kind));
        hasher.add(std::uint64_t{body.layer} << 32 | body.mask);
        hasher.add(body.bounds().min);
        hasher.add(body.bounds().max);
    }
    return hasher.value();
}

} // namespace

AddedLevel LevelStore::summary_of(std::uint32_t level) const {
    const LevelSlot& slot = slots_[level];
    AddedLevel added{{level, slot.generation}, std::vector<BodyId>(slot.level->objects().size()), slot.tile_layers};
    const std::vector<ObjectCollider>& colliders = colliders_of(*slot.level).objects;
    for (std::size_t i = colliders.size(); i-- > 0;) {
        added.bodies[colliders[i].object] = slot.bodies[i];
    }
    return added;
}

std::uint64_t LevelStore::fingerprint() const {
    Hasher hasher;
    const auto add = [&](std::size_t index, std::uint32_t generation, std::uint64_t fingerprint) {
        hasher.add(std::uint64_t{index} << 32 | generation);
        hasher.add(fingerprint);
    };
    for (std::size_t index = 0; index < space_.tile_layers.size(); ++index) {
        if (const TileLayerSlot& slot = space_.tile_layers[index]; slot.tiles) {
            add(index, slot.generation, slot.tiles->fingerprint());
        }
    }
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        if (const LevelSlot& slot = slots_[index]; slot.level) {
            add(index, slot.generation, slot.fingerprint);
        }
    }
    return hasher.value();
}

std::uint32_t LevelStore::add(const Level& level, const LevelPlacement& placement) {
    const std::uint32_t index = take_slot(slots_);
    LevelSlot& slot = slots_[index];
    slot.level = level;
    slot.placement = placement;
    slot.first_creation_order = bodies_.next_creation_order();
    const LevelColliders& colliders = colliders_of(level);
    for (const TileLayerColliders& layer : colliders.tile_layers) {
        slot.tile_layers.push_back(add_layer(layer, placement));
    }
    for (std::uint32_t object = 0; object < colliders.objects.size(); ++object) {
        const std::uint32_t body = bodies_.add(def_of(slot, object));
        bodies_.mark_as_level_body(body, index, object);
        slot.bodies.push_back(space_.id_of(body));
    }
    slot.fingerprint = fingerprint_of(space_, slot);
    return index;
}

void LevelStore::free_slot(std::uint32_t level) {
    const std::uint32_t generation = slots_[level].generation;
    slots_[level] = {};
    slots_[level].generation = generation + 1;
}

void LevelStore::recreate_body(std::uint32_t level, std::uint32_t object) {
    const LevelSlot& source = slots_[level];
    bodies_.recreate(source.bodies[object], source.first_creation_order + object, def_of(source, object));
    bodies_.mark_as_level_body(source.bodies[object].index, level, object);
}

TileLayerId LevelStore::add_layer(const TileLayerColliders& source, const LevelPlacement& placement) {
    const std::uint32_t index = take_slot(space_.tile_layers);
    TileLayerSlot& slot = space_.tile_layers[index];
    slot.tiles = std::make_unique<TileLayer>(source, placement);
    space_.has_trigger_tiles = space_.has_trigger_tiles || slot.tiles->has_triggers();
    bodies_.set_overlap_dirty(slot.tiles->bounds());
    return {index, slot.generation};
}

void LevelStore::remove_layer(std::uint32_t layer) {
    TileLayerSlot& slot = space_.tile_layers[layer];
    slot.tiles.reset();
    ++slot.generation;
}

void LevelStore::set_tile(std::uint32_t layer, Cell cell, std::uint16_t palette_index) {
    TileLayer& tiles = *space_.tile_layers[layer].tiles;
    bodies_.set_overlap_dirty(tiles.bounds_at(cell));
    tiles.set(cell, palette_index);
    space_.has_trigger_tiles = space_.has_trigger_tiles || tiles.has_triggers();
    bodies_.set_overlap_dirty(tiles.bounds_at(cell));
}

} // namespace solid2d::detail
