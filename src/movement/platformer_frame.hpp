// What a platformer's abilities share while one frame is planned.
#pragma once

#include "movement/controller.hpp"

namespace solid2d::detail {

/// How far a stick must be pushed to take hold of something or let go of it, so that running past does neither.
inline constexpr double firm_input = 0.3;

struct PlatformerFrame {
    Sweeper& sweeper;
    const GroundMover mover;
    const Axes axes;
    const Runner& runner;
    const RunnerInput& input;
    const double dt;
    RunnerState& state;
    MovePlan& plan;
    Offset speed; ///< px/s, without a platform's momentum or a knock.
    bool pressed; ///< The jump button went down, and the press has not been used.

    [[nodiscard]] bool grounded() const { return plan.flags.on_ground; }
    [[nodiscard]] bool presses_up() const { return input.input_y < -firm_input; }
    [[nodiscard]] bool presses_down() const { return input.input_y > firm_input; }
    /// A body that holds another cannot take hold of a wall or a ledge.
    [[nodiscard]] bool has_hands_full() const { return sweeper.carries_a_load(); }
    [[nodiscard]] Aabb bounds_at(Vec2 position) const { return sweeper.local_bounds.moved(position); }

    /// On a ladder, a wall or a ledge, nothing of a jump, a fall or a knock goes on.
    void hold_on() {
        state.supported = state.can_cut = state.launched = plan.flags.on_ground = false;
        state.coyote_left = state.buffer_left = state.wall_jump_left = state.momentum = state.ladder_lead = 0;
        state.impulse = {};
        speed = {};
    }
};

} // namespace solid2d::detail
