// Reads a version 1 snapshot into a SavedWorld. It has one fingerprint in place of a list of levels, so the levels are
// taken to be the world's.
#include "snapshot/version_1.hpp"

#include "snapshot/stages.hpp"
#include "snapshot/stored_fields.hpp"
#include "store/level_digest.hpp"

namespace solid2d::detail {
namespace {

namespace v1 = version_1;

RunnerState from_version_1(const v1::Runner& saved) {
    const auto has = [&saved](std::uint32_t flag) { return (saved.flags & flag) != 0; };
    RunnerState state;
    state.walk_limits.walk_cosine = saved.walk_cosine;
    state.walk_limits.step_height = saved.step_height;
    state.walk_angle = saved.walk_angle;
    state.uses_ladders = has(v1::Runner::uses_ladders);
    state.has_gravity = has(v1::Runner::has_gravity);
    state.top_down = has(v1::Runner::top_down);
    state.jump_was_down = has(v1::Runner::jump_was_down);
    state.can_cut = has(v1::Runner::can_cut);
    state.climbing = has(v1::Runner::climbing);
    state.supported = has(v1::Runner::supported);
    state.air_jumps_used = saved.air_jumps_used;
    state.coyote_left = saved.coyote_left;
    state.buffer_left = saved.buffer_left;
    state.wall_jump_left = saved.wall_jump_left;
    state.momentum = saved.momentum;
    state.ground_velocity = saved.ground_velocity;
    return state;
}

BodyExtras from_version_1(const v1::Extras& saved) {
    BodyExtras extras;
    extras.surface_velocity = saved.surface_velocity;
    extras.anchor = saved.anchor;
    extras.gravity_scale = saved.gravity_scale;
    extras.max_fall_speed = saved.max_fall_speed;
    extras.sort_offset = saved.sort_offset;
    extras.parent = saved.parent;
    extras.level = saved.level;
    extras.level_object = saved.level_object;
    extras.one_way = saved.one_way != 0;
    extras.ladder = saved.ladder != 0;
    extras.has_target = saved.has_target != 0;
    if (saved.one_way_direction != v1::Extras::no_direction) {
        extras.one_way_direction = static_cast<Direction>(saved.one_way_direction);
    }
    return extras;
}

Collider from_version_1(const v1::Collider& saved) {
    return {.body = {saved.body.index, saved.body.generation},
            .tile_layer = {saved.tile_layer.index, saved.tile_layer.generation},
            .cell = {saved.column, saved.row},
            .tile = saved.tile,
            .kind = static_cast<ColliderKind>(saved.kind),
            .user_data = saved.user_data};
}

class Version1Reader {
public:
    Version1Reader(std::span<const std::uint8_t> bytes, SavedWorld& saved) : in_(bytes), saved_(saved = {}) {}

    /// Returns the fingerprint.
    std::optional<std::uint64_t> run() {
        const auto world = in_.read_raw<v1::World>();
        saved_.settings = checked(SavedSettings{world.gravity, static_cast<Direction>(world.up),
                                                world.has_bounds != 0 ? std::optional(world.bounds) : std::nullopt});
        saved_.bodies.counts = checked(SlotCounts{world.slots, world.next_creation_order});
        SavedLevels& levels = saved_.levels;
        repeat(world.layer_slots, [&] { in_.read(levels.layer_generations.emplace_back()); });
        repeat(world.level_slots, [&] { in_.read(levels.level_generations.emplace_back()); });
        repeat(world.tile_edits, [&] { levels.edits.push_back(in_.read_raw<CellEdit>()); });
        repeat(world.bodies, [&] { read_slot(); });
        repeat(world.overlap_dirty, [&] { extend(saved_.bodies.overlap_dirty, in_.read_raw<std::uint32_t>(), 0); });
        repeat(world.overlaps, [&] {
            const auto o = in_.read_raw<v1::Overlap>();
            const OverlapKey key{o.a, static_cast<OverlapKey::Sort>(o.sort), o.owner, o.row, o.column};
            saved_.overlaps.push_back(checked(TriggerPairs::Pair{key, from_version_1(o.entered)}));
        });
        repeat(world.events, [&] {
            const auto e = in_.read_raw<v1::Event>();
            Event event{.kind = static_cast<EventKind>(e.kind), .a = from_version_1(e.a), .b = from_version_1(e.b)};
            in_.read(event.a_name);
            in_.read(event.b_name);
            saved_.pending.events.push_back(checked(event));
        });
        repeat(world.collisions, [&] {
            const auto c = in_.read_raw<v1::Collision>();
            saved_.pending.collisions.push_back(
                checked(Collision{.a = from_version_1(c.a), .b = from_version_1(c.b), .normal = c.normal}));
        });
        return in_.failed() || in_.left() != 0 ? std::nullopt : std::optional(world.fingerprint);
    }

private:
    void repeat(std::uint32_t count, auto&& read_one) {
        for (; count > 0 && !in_.failed(); --count) {
            read_one();
        }
    }

    template <class T> T checked(T record) {
        in_.require(!in_.failed() && is_in_range(record));
        return record;
    }

    void read_slot() {
        const auto [slot, generation] = in_.read_raw<v1::Slot>();
        if (generation % 2 == 0) {
            extend(saved_.bodies.free, slot, generation, BodyStore::longest_free_run);
            return;
        }
        const auto b = in_.read_raw<v1::Body>();
        saved_.bodies.listed.push_back({slot, generation, b.position, b.velocity, b.a, b.b, b.radius, b.user_data,
                                        b.creation_order, b.layer, b.mask, b.report_mask, static_cast<BodyType>(b.type),
                                        static_cast<Response>(b.response), b.slanted, b.flags});
        if ((b.flags & v1::Body::has_extras) != 0) {
            BodyExtras extras = from_version_1(in_.read_raw<v1::Extras>());
            in_.read(extras.name);
            if ((b.flags & v1::Body::has_pieces) != 0) {
                in_.read(extras.outline);
            }
            saved_.bodies.extras.push_back({slot, checked(std::move(extras))});
        }
        if ((b.flags & v1::Body::has_runner) != 0) {
            saved_.bodies.runners.push_back({slot, checked(from_version_1(in_.read_raw<v1::Runner>()))});
        }
    }

    RecordReader in_;
    SavedWorld& saved_;
};

std::uint64_t fingerprint_of(const LevelSlot& level) {
    Hasher hasher;
    hasher.add(level.record.first_creation_order);
    for (std::uint32_t object = 0; object < level.bodies.size(); ++object) {
        const BodyDef def = level.def_of(object);
        const Aabb bounds = ShapeAccess::view(def.shape).bounds().moved(def.position);
        hasher.add(std::uint64_t{level.bodies[object].index} << 32 | level.bodies[object].generation);
        hasher.add(static_cast<std::uint64_t>(colliders_of(*level.level).objects[object].kind));
        hasher.add(std::uint64_t{def.layer} << 32 | def.mask);
        hasher.add(bounds.min);
        hasher.add(bounds.max);
    }
    return hasher.value();
}

std::uint64_t fingerprint_of(const StateOwners& world) {
    Hasher hasher;
    const auto add = [&](std::size_t index, std::uint32_t generation, std::uint64_t fingerprint) {
        hasher.add(std::uint64_t{index} << 32 | generation);
        hasher.add(fingerprint);
    };
    for (std::size_t index = 0; index < world.space.tile_layers.size(); ++index) {
        if (const TileLayerSlot& slot = world.space.tile_layers[index]; slot.tiles) {
            add(index, slot.generation, slot.tiles->fingerprint());
        }
    }
    for (const LevelSlot& slot : world.levels.slots()) {
        if (slot.level) {
            add(slot.record.slot, slot.generation, fingerprint_of(slot));
        }
    }
    return hasher.value();
}

/// Version 1 has none. A body is taken for the one that has its id now, if their names and ages agree.
void make_up_births(const StateOwners& world, SavedBodies& saved) {
    InSlotOrder extras(saved.extras);
    for (SavedBody& body : saved.listed) {
        const BodyExtras* own = extras.take(body.slot);
        const std::string_view name = own != nullptr ? own->name.view() : "";
        if (own != nullptr && own->level < world.levels.slots().size()) {
            body.birth = world.levels.slots()[own->level].birth_of_body(own->level_object);
        } else if (world.space.contains(BodyId{body.slot, body.generation}) &&
                   world.space.identities[body.slot].creation_order == body.creation_order &&
                   world.bodies.extras_of(body.slot).name == name) {
            body.birth = world.space.identities[body.slot].stamp.birth;
        } else {
            Hasher hasher;
            hasher.add(std::as_bytes(std::span(name)));
            body.birth = birth_of(hasher.value(), body.creation_order);
        }
    }
}

} // namespace

Result<> read_version_1(const StateOwners& world, std::span<const std::uint8_t> bytes, SavedWorld& saved) {
    const std::optional<std::uint64_t> fingerprint = Version1Reader(bytes, saved).run();
    if (!fingerprint) {
        return impossible_world();
    }
    if (*fingerprint != fingerprint_of(world)) {
        return bad_data("snapshot is from another level: for one of version 1, a world must have the same levels and "
                        "tile layers, added in the same way, as the one that saved it");
    }
    for (const LevelSlot& slot : world.levels.slots()) {
        if (slot.level) {
            saved.levels.levels.push_back(slot.record);
        }
    }
    saved.levels.arrays = world.levels.arrays();
    make_up_births(world, saved.bodies);
    return {};
}

} // namespace solid2d::detail
