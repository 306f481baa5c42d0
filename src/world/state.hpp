// The parts of a world. Each owns some of its state, and is given the others that it needs.
#pragma once

#include "base/errors.hpp"
#include "simulation/dynamic/dynamic_solver.hpp"
#include "simulation/kinematic/kinematic_solver.hpp"
#include "snapshot/snapshot.hpp"

#include <solid2d/world.hpp>

namespace solid2d::detail {

struct WorldState {
    WorldState() = default;
    WorldState(const WorldState&) = delete;
    WorldState& operator=(const WorldState&) = delete;

    Space space;
    BodyStore bodies{space};
    LevelStore levels{space, bodies};
    std::optional<Rect> bounds;

    MoveLog log;
    EventQueue events{space};
    TriggerTracker triggers{space, bodies, log, events};

    Pusher pusher{bodies, log, events};
    KinematicSolver kinematics{bodies, log, events, pusher};
    DynamicSolver dynamics{bodies, log, triggers, events};
    SavedWorld restoring;

    [[nodiscard]] StateOwners owners() const { return {space, bodies, levels, triggers, events, bounds}; }
    /// Hands each part of `restoring` to its owner.
    void restore();
    /// With the triggers that follow it, but not the bodies that it holds. Each overlap gets its `exit`.
    void remove_body(std::uint32_t slot);
    void remove_layer(std::uint32_t layer);
};

struct WorldAccess {
    [[nodiscard]] static WorldState& state(World& world) { return *world.state_; }
    [[nodiscard]] static const WorldState& state(const World& world) { return *world.state_; }
};

} // namespace solid2d::detail
