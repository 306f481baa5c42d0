// One frame of a runner, as a pure function of the space, the settings and an explicit state.
#pragma once

#include "geometry/trig.hpp"
#include "movement/runner_state.hpp"
#include "movement/tunables.hpp"

#include <solid2d/runner.hpp>

namespace solid2d::detail {

/// A character, in a space or not.
struct Character {
    const Convex& shape;
    CollisionFilter filter; ///< What blocks it: see CollisionFilter::blockers_of().
    Vec2 velocity{};
    RunnerState state{};
};

/// Plans from plan.position, and updates the character's velocity and state. The runner and input must be valid.
void plan_run(const Space& space, const Runner& runner, const RunnerInput& input, double dt, Character& character,
              MovePlan& plan);

// The two routines behind plan_run().
void run_top_down(const Space& space, const Runner& runner, const RunnerInput& input, double dt, Character& character,
                  MovePlan& plan);
void run_platformer(const Space& space, const Runner& runner, const RunnerInput& input, double dt, Character& character,
                    MovePlan& plan);

inline bool jumps_off_walls(const Runner& runner) {
    return runner.wall_jump.away > 0 || runner.wall_jump.up > 0;
}

SOLID2D_HOT void adopt_settings(const Runner& runner, RunnerState& state) {
    if (state.walk_angle != runner.max_walk_angle) [[unlikely]] {
        state.walk_angle = runner.max_walk_angle;
        // An upright wall is never ground, even at 90 degrees.
        state.walk_limits.walk_cosine = larger(unit_vector(runner.max_walk_angle).x, 0.01);
    }
    const bool platformer = runner.mode == RunnerMode::platformer;
    state.walk_limits.step_height = platformer ? runner.step_height : 0;
    state.uses_ladders = platformer && runner.climb_speed > 0;
    state.top_down = is_top_down(runner.mode);
    state.has_gravity = !state.top_down;
    state.momentum = runner.platform_momentum ? state.momentum : 0;
}

} // namespace solid2d::detail
