// Reads a version 1 snapshot into a SavedWorld.
#include "snapshot/version_1.hpp"

#include "snapshot/stages.hpp"
#include "snapshot/stored_fields.hpp"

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

} // namespace

Result<> read_version_1(const StateOwners& world, std::span<const std::uint8_t> bytes, bool allow_edited,
                        SavedWorld& saved) {
    const std::optional<std::uint64_t> fingerprint = Version1Reader(bytes, saved).run();
    return fingerprint ? infer_levels(world, *fingerprint, allow_edited, saved) : impossible_world();
}

} // namespace solid2d::detail
