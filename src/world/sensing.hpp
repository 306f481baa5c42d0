// Triggers and report masks: turns the paths that bodies took into `enter` and `exit` events.
#pragma once

#include "movement/plan.hpp"
#include "world/overlaps.hpp"

#include <utility>

namespace solid2d::detail {

struct WorldState;

/// A straight stretch of a body's path, which ends after the share `time` of the move or step.
struct Leg {
    Vec2 from;
    Vec2 to;
    double time = 1;
    std::uint32_t slot = 0;
    std::uint32_t serial = 0;
};

/// Moves that count as made at the same time. They can be undone until sense() has seen them.
class Journal {
public:
    std::vector<Leg> legs;

    SOLID2D_HOT void add(std::uint32_t slot, Vec2 from, Vec2 to, double time) {
        const auto serial = static_cast<std::uint32_t>(legs.size());
        append_gently(legs) = {from, to, time, slot, serial};
    }

    /// A plan of the part of a step that lies between the shares `since` and `until`. One that stays put is a leg too.
    void add(std::uint32_t slot, const MovePlan& plan, double since = 0, double until = 1) {
        Vec2 from = plan.start;
        for (const Waypoint& waypoint : plan.path) {
            add(slot, std::exchange(from, waypoint.position), waypoint.position,
                since + (until - since) * waypoint.time);
        }
        if (plan.path.empty() || plan.path.back().time < 1) {
            add(slot, from, from, until);
        }
    }

    void undo(Space& space, std::size_t size) {
        for (; legs.size() > size; legs.pop_back()) {
            space.place(legs.back().slot, legs.back().from);
        }
    }
};

struct SensingScratch {
    /// A stretch of a path, counted in legs, over which a pair overlaps.
    struct Stay {
        OverlapKey key;
        double enter = 0;
        double exit = 0;
        ColliderRef other;
    };
    struct Change {
        double time = 0;
        std::uint32_t serial = 0;
        EventKind kind = EventKind::enter;
        std::uint32_t a = 0;
        Collider b;
    };

    std::vector<Stay> stays;
    std::vector<OverlapKey> held;
    std::vector<Change> changes;
    std::vector<std::uint32_t> sensing_paths; ///< The first leg of each body that may raise events of its own.
    /// For each slot, counting all the legs that there ever were, so that nothing has to be cleared.
    std::vector<std::uint64_t> first_leg;
    std::uint64_t legs_before = 1; ///< The journal's first.
};

/// Moves the children of the bodies in the journal, raises the events of all, and empties it.
void sense(WorldState& world);
/// Gives each of a body's or a tile layer's overlaps its `exit`, before it is removed.
void end_overlaps(WorldState& world, std::uint32_t slot);
void end_tile_overlaps(WorldState& world, std::uint32_t layer);

} // namespace solid2d::detail
