// Everything that a World holds. The files of this folder each do one job on it.
#pragma once

#include "base/errors.hpp"
#include "movement/controller.hpp"
#include "world/carrying.hpp"
#include "world/crossings.hpp"
#include "world/crowd.hpp"
#include "world/pushing.hpp"
#include "world/sensing.hpp"
#include "world/snapshot_reader.hpp"

#include <solid2d/level.hpp>
#include <solid2d/world.hpp>

namespace solid2d::detail {

struct LevelSlot {
    std::uint32_t generation = 0; ///< Odd while the slot holds a level.
    std::optional<Level> level;
    LevelPlacement placement;
    std::vector<TileLayerId> tile_layers;
    std::vector<BodyId> bodies; ///< One for each of LevelColliders::objects, in rising order.
    std::uint64_t first_creation_order = 0;
    std::uint64_t fingerprint = 0;
};

/// A contact between two dynamic bodies. A crowd has thousands, so they become Collisions only if somebody asks.
struct BodyContact {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Vec2 normal;
};

/// What has happened, as it is gathered and then as it is published.
struct News {
    std::vector<Event> events;
    std::vector<Collision> collisions; ///< In no order, with repeats, and either way round.

    void clear() {
        events.clear();
        collisions.clear();
    }
};

struct WorldState {
    Space space;
    Pool<RunnerState> runners;
    std::vector<LevelSlot> levels;
    Vec2 gravity;
    std::optional<Rect> bounds;
    std::uint64_t next_creation_order = 0;
    Overlaps overlaps;
    /// Bodies added, teleported or changed since they last moved, whose overlaps are still to be judged.
    IndexSet unjudged;
    /// Slots that a snapshot must describe: all but those of level bodies that are as their level made them.
    IndexSet tracked;
    News pending;
    News published;
    std::vector<BodyContact> contacts;                    ///< Of the last step...
    std::vector<std::pair<BodyId, MoveFlags>> step_flags; ///< ...as are these, by id, for the bodies that met a solid.

    std::uint64_t births_by_step = 0; ///< A body born since has taken the slot of one that `contacts` means.

    // What follows from the above.
    IndexSet free_slots;
    IndexSet dynamics;
    IndexSet characters;
    IndexSet kinematics;
    IndexSet conveyors;
    IndexSet parents;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> children; ///< Parent and child, sorted.
    bool has_trigger_tiles = false;

    std::function<void(const Collision&)> callback;
    bool in_callback = false;

    // Working memory, kept so that a steady frame allocates nothing.
    Journal journal;
    SensingScratch sensing;
    PushingScratch pushing;
    CarryingScratch carrying;
    CrossingScratch crossing;
    Crowd crowd;
    std::vector<Collision> calls;
    std::vector<std::uint32_t> slots;
    CheckedSnapshot restoring;

    [[nodiscard]] const RunnerState& runner_of(const Body& body) const {
        static constexpr RunnerState never_run{};
        return body.runner == no_index ? never_run : runners[body.runner];
    }

    [[nodiscard]] auto children_of(std::uint32_t parent) const {
        return std::ranges::equal_range(children, parent, {}, &std::pair<std::uint32_t, std::uint32_t>::first);
    }

    /// What blocks a character or a dynamic body.
    [[nodiscard]] CollisionFilter blockers_of(std::uint32_t slot) const {
        const Body& body = space.bodies[slot];
        CollisionFilter filter = CollisionFilter::blockers_of(body, slot);
        filter.kinds.set(ColliderKind::ladder, runner_of(body).uses_ladders);
        return filter;
    }

    // These two give a body what it does not have yet.
    RunnerState& edit_runner(Body& body) {
        if (body.runner == no_index) [[unlikely]] {
            body.runner = runners.acquire();
        }
        return runners[body.runner];
    }
    BodyExtras& edit_extras(Body& body) {
        if (body.extras == no_index) {
            body.extras = space.extras.acquire();
        }
        return space.extras[body.extras];
    }
};

/// False if the body's path could raise no event, but for those of a body that hears of it.
[[nodiscard]] SOLID2D_HOT bool may_sense(const WorldState& world, const Body& body) {
    const FilterBits triggers = world.space.bits(Group::triggers);
    return world.has_trigger_tiles || ((triggers.layer & body.mask) != 0 && (triggers.mask & body.layer) != 0) ||
           body.type == BodyType::trigger || body.report_mask != 0 || body.first_as_a != no_index;
}

/// False if no path of this body could raise an event or move a child, so that it need not be in the journal.
[[nodiscard]] SOLID2D_HOT bool is_watched(const WorldState& world, std::uint32_t slot) {
    const Body& body = world.space.bodies[slot];
    return may_sense(world, body) || (body.layer & world.space.heard_layers()) != 0 || body.first_as_b != no_index ||
           (!world.parents.empty() && world.parents.contains(slot));
}

[[nodiscard]] inline bool is_being_filled(const WorldState& world) {
    return world.unjudged.size() > world.space.bodies.size() / 2;
}

struct WorldAccess {
    [[nodiscard]] static WorldState& state(World& world) { return *world.state_; }
    [[nodiscard]] static const WorldState& state(const World& world) { return *world.state_; }
};

template <class Tag> [[nodiscard]] Error stale(std::string_view argument, Id<Tag> id) {
    return {ErrorKind::stale_id,
            format_text(id ? "{} is stale: what it named (index {}) was removed, or is in another world"
                           : "{} is an empty id, which names nothing",
                        argument, id.index)};
}

/// "body 'hero'", or "body 3" for one with no name.
[[nodiscard]] std::string body_in_words(const WorldState& world, std::uint32_t slot);
[[nodiscard]] Error wrong_length(std::string_view argument, std::size_t size, std::size_t wanted);

// The life of a body. Callers have checked their arguments.

/// Fills a slot, which is not enrolled, from a definition.
void define_body(WorldState& world, std::uint32_t slot, const BodyDef& def);
/// Takes the lowest free slot, so that which id comes next follows from the state alone.
std::uint32_t add_body(WorldState& world, const BodyDef& def);
void remove_body(WorldState& world, std::uint32_t slot);
/// Enters a body in the broad phase and the sets above. Withdraw it before changing what those depend on.
void enrol(WorldState& world, std::uint32_t slot);
void withdraw(WorldState& world, std::uint32_t slot);
/// Makes a slot, which is not enrolled, hold nothing, under this generation.
void vacate(WorldState& world, std::uint32_t slot, std::uint32_t generation);
void give_shape(WorldState& world, Body& body, const Shape& shape);
/// Makes a slot, which is not enrolled, hold the body that a level gave it.
void define_level_body(WorldState& world, std::uint32_t level, std::uint32_t object);

/// A hit if the body is on the ground and not leaving it.
[[nodiscard]] SweepResult ground_under(const WorldState& world, std::uint32_t slot);
/// The one body that carries this one, or no_index: what is under its middle, or else whatever else it stands on.
[[nodiscard]] std::uint32_t support_of(const WorldState& world, std::uint32_t slot);
void note_collision(WorldState& world, std::uint32_t slot, const ColliderRef& other, Vec2 normal);
void note_event(WorldState& world, EventKind kind, std::uint32_t slot, const Collider& other);
void list_collisions(const WorldState& world, std::vector<Collision>& out);
/// Calls the callback for each of the last step's collisions.
void make_calls(WorldState& world);
[[nodiscard]] const Name& name_of(const Space& space, const Collider& collider);

} // namespace solid2d::detail
