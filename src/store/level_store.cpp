#include "store/level_store.hpp"

#include "base/errors.hpp"
#include "base/hasher.hpp"
#include "store/level_digest.hpp"

namespace solid2d::detail {
namespace {

/// The lowest slot whose generation is even.
template <class Slot> std::uint32_t take_slot(std::vector<Slot>& slots) {
    const auto free = std::ranges::find_if(slots, [](const Slot& slot) { return slot.generation % 2 == 0; });
    const auto index = static_cast<std::uint32_t>(free - slots.begin());
    slots.resize(std::max<std::size_t>(slots.size(), index + 1));
    return index;
}

} // namespace

bool fits_in_range(const Level& level, Vec2 offset) {
    const auto in_range = [&](Vec2 point) { return within(point + offset, max_coordinate); };
    const Aabb bounds = Aabb::of(level.bounds());
    return offset == Vec2{} || (in_range(bounds.min) && in_range(bounds.max) &&
                                std::ranges::all_of(level.objects(), in_range, &LevelObject::position));
}

LevelSlot LevelSlot::from(const Level& level, const LevelRecord& record) {
    LevelSlot slot{.level = level, .record = record, .placement = {record.offset, record.layer, record.mask}};
    slot.record.name = level.name();
    for (const auto& [name, bits] : record.layer_by_name) {
        slot.placement.layer_by_name.emplace(name, bits);
    }
    slot.bodies = ids_in(record.bodies);
    Hasher place;
    place.add(record.offset);
    slot.stamp.birth = birth_of(record.content, place.value());
    return slot;
}

BodyDef LevelSlot::def_of(std::uint32_t object) const {
    const ObjectCollider& collider = colliders_of(*level).objects[object];
    const LevelObject& source = level->objects()[collider.object];
    BodyDef def = collider.settings ? *collider.settings : BodyDef{};
    def.type = collider.type.value_or(collider.kind == ColliderKind::trigger ? BodyType::trigger : BodyType::static_);
    def.position = source.position + placement.offset;
    def.shape = collider.shape;
    def.name = body_name_of(source);
    def.layer = layer_bits(placement, source.layer);
    def.mask = placement.mask;
    def.one_way = collider.kind == ColliderKind::one_way;
    def.one_way_direction = collider.one_way_direction;
    def.ladder = collider.kind == ColliderKind::ladder;
    def.angular_velocity = collider.angular_velocity;
    def.path = collider.path;
    if (def.path) {
        std::ranges::for_each(def.path->points, [&](Vec2& point) { point = in_range(point + placement.offset); });
    }
    return def;
}

std::uint32_t LevelSlot::birth_of_body(std::uint32_t object) const {
    return birth_of(stamp.birth, object);
}

std::uint32_t birth_of_layer(const LevelSlot& level, std::size_t layer) {
    return birth_of(level.stamp.birth, ~std::uint64_t{layer});
}

TileLayer* LevelPlan::layer_in(const Space& space, std::uint32_t slot) const {
    if (slot >= layers.size()) {
        return nullptr;
    }
    return layers[slot].taken_from == no_index ? layers[slot].made.get()
                                               : space.tile_layers[layers[slot].taken_from].tiles.get();
}

AddedLevel LevelStore::summary_of(std::uint32_t level) const {
    const LevelSlot& slot = slots_[level];
    AddedLevel added{{level, slot.generation, slot.stamp.value},
                     std::vector<BodyId>(slot.level->objects().size()),
                     {},
                     *slot.level,
                     slot.placement};
    const std::vector<ObjectCollider>& colliders = colliders_of(*slot.level).objects;
    for (std::size_t i = colliders.size(); i-- > 0;) {
        added.bodies[colliders[i].object] = slot.bodies[i];
    }
    for (const LayerRecord& layer : slot.record.layers) {
        added.tile_layers.push_back(layer.id);
    }
    return added;
}

std::uint32_t LevelStore::add(const Level& level, const LevelPlacement& placement) {
    const std::uint32_t index = take_slot(slots_);
    LevelRecord record{index, digest_of(level), {}, placement.offset, placement.layer, placement.mask};
    for (const auto& [name, bits] : placement.layer_by_name) {
        record.layer_by_name.push_back({name, bits});
    }
    record.object_ids = digest_of_object_ids(level);
    record.first_creation_order = bodies_.next_creation_order();
    const std::uint32_t generation = slots_[index].generation + 1;
    LevelSlot& slot = slots_[index] = LevelSlot::from(level, record);
    slot.generation = generation;
    slot.stamp = space_.stamps.make(slot.stamp.birth);

    const LevelColliders& colliders = colliders_of(level);
    for (const TileLayerColliders& layer : colliders.tile_layers) {
        const std::uint32_t birth = birth_of_layer(slot, slot.record.layers.size());
        slot.record.layers.push_back({add_layer(std::make_unique<TileLayer>(layer, placement), birth), layer.name});
    }
    bodies_.begin_level(index, colliders.objects.size());
    for (std::uint32_t object = 0; object < colliders.objects.size(); ++object) {
        const BodyId body = space_.id_of(bodies_.add(slot.def_of(object), slot.birth_of_body(object)));
        bodies_.mark_as_level_body(body.index, index, object, colliders.objects[object]);
        slot.bodies.push_back(body);
        extend(slot.record.bodies, body.index, body.generation);
    }
    return index;
}

void LevelStore::free_slot(std::uint32_t level) {
    slots_[level] = {slots_[level].generation + 1};
}

TileLayerId LevelStore::add_array(const TileLayerColliders& source, const LevelPlacement& placement) {
    auto tiles = std::make_unique<TileLayer>(source, placement);
    const std::uint64_t content = digest_of(*tiles, source);
    const TileLayerId id = add_layer(std::move(tiles), birth_of(content, 0));
    arrays_.insert(std::ranges::lower_bound(arrays_, id, {}, &LayerRecord::id), {id, source.name, content});
    return id;
}

TileLayerId LevelStore::add_layer(std::shared_ptr<TileLayer> tiles, std::uint32_t birth) {
    const std::uint32_t index = take_slot(space_.tile_layers);
    TileLayerSlot& slot = space_.tile_layers[index];
    slot = {std::move(tiles), slot.generation + 1, space_.stamps.make(birth)};
    space_.note_layer(index);
    bodies_.set_overlap_dirty(slot.tiles->bounds());
    return space_.id_of_layer(index);
}

void LevelStore::remove_layer(std::uint32_t layer) {
    TileLayerSlot& slot = space_.tile_layers[layer];
    slot.tiles.reset();
    ++slot.generation;
    space_.note_layer(layer);
    std::erase_if(arrays_, [layer](const LayerRecord& record) { return record.id.index == layer; });
}

void LevelStore::set_tile(std::uint32_t layer, Cell cell, std::uint16_t palette_index) {
    TileLayer& tiles = *space_.tile_layers[layer].tiles;
    bodies_.set_overlap_dirty(tiles.bounds_at(cell));
    tiles.set(cell, palette_index);
    space_.note_layer(layer);
    bodies_.set_overlap_dirty(tiles.bounds_at(cell));
}

void LevelStore::restore(const SavedLevels& saved, LevelPlan& plan) {
    slots_.resize(larger(slots_.size(), plan.brought.size()));
    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
        LevelSlot& slot = slots_[index];
        const bool is_saved = index < plan.brought.size();
        const std::uint32_t generation = is_saved ? saved.level_generations[index] : 0;
        if (generation % 2 != 0 && !plan.brought[index].level) {
            continue;
        }
        for (const BodyId body : slot.bodies) {
            if (space_.contains(body)) {
                bodies_.free_slot(body.index, body.generation + 1);
            }
        }
        slot = is_saved ? std::exchange(plan.brought[index], {}) : LevelSlot{};
        slot.generation = generation;
        slot.stamp = space_.stamps.revive(slot.stamp.birth);
        for (std::uint32_t object = 0; object < slot.bodies.size(); ++object) {
            slot.bodies[object].stamp = space_.stamps.revive(slot.birth_of_body(object)).value;
        }
        for (std::size_t layer = 0; layer < slot.record.layers.size(); ++layer) {
            slot.record.layers[layer].id.stamp = space_.stamps.revive(birth_of_layer(slot, layer)).value;
        }
        bodies_.begin_level(index, slot.bodies.size());
    }
    slots_.resize(plan.brought.size());
    restore_layers(saved, plan);
}

void LevelStore::restore_layers(const SavedLevels& saved, LevelPlan& plan) {
    for (LevelPlan::Layer& layer : plan.layers) {
        if (layer.taken_from != no_index) {
            layer.made = std::move(space_.tile_layers[layer.taken_from].tiles);
            layer.made->mark_edits();
        }
    }
    const std::size_t slots = larger(space_.tile_layers.size(), plan.layers.size());
    space_.tile_layers.resize(plan.layers.size());
    for (std::size_t index = 0; index < plan.layers.size(); ++index) {
        space_.tile_layers[index] = {std::move(plan.layers[index].made), saved.layer_generations[index],
                                     space_.stamps.revive(plan.layers[index].birth)};
    }
    for (const CellEdit& edit : saved.edits) {
        TileLayer& tiles = *space_.tile_layers[edit.layer].tiles;
        tiles.set(edit.cell, tiles.palette_index(edit.key).value());
    }
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
        if (slot < space_.tile_layers.size() && space_.tile_layers[slot].tiles) {
            space_.tile_layers[slot].tiles->undo_marked_edits();
        }
        space_.note_layer(slot);
    }
    arrays_ = saved.arrays;
}

void LevelStore::revive_bodies(const LevelPlan& plan) {
    for (const auto& [slot, generation, level, object] : plan.revivals) {
        const LevelSlot& source = slots_[level];
        if (!space_.contains(source.bodies[object]) || bodies_.snapshot_dirty().contains(slot)) {
            bodies_.recreate(source.bodies[object], source.birth_of_body(object),
                             source.record.first_creation_order + object, source.def_of(object));
            bodies_.mark_as_level_body(slot, level, object, colliders_of(*source.level).objects[object]);
        }
    }
}

} // namespace solid2d::detail
