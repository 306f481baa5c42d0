// One frame of a runner, as a pure function of the space, the settings and an explicit state.
#pragma once

#include "geometry/trig.hpp"
#include "movement/ground.hpp"
#include "movement/tunables.hpp"

#include <solid2d/runner.hpp>

namespace solid2d::detail {

/// All that a runner remembers of a body between frames.
struct RunnerState {
    // The last runner's idea of ground, so that World::ground() agrees with it.
    WalkLimits walk_limits;
    double walk_angle = 60;
    bool uses_ladders = false;
    bool has_gravity = false;
    bool top_down = false;

    bool jump_was_down = false;
    bool can_cut = false; ///< In the rise of a jump whose button has not been released.
    bool climbing = false;
    bool supported = false; ///< Stood on something in the last frame, and has not been told that it left it.
    std::int32_t air_jumps_used = 0;
    double coyote_left = 0; ///< Seconds, as are the next two.
    double buffer_left = 0;
    double wall_jump_left = 0;
    double momentum = 0;  ///< px/s across `up`, kept from a platform.
    Vec2 ground_velocity; ///< At which the last step carried it. Zeroed once a frame has used it or has no use for it.

    friend bool operator==(const RunnerState&, const RunnerState&) = default;
};

/// A character, in a space or not.
struct Character {
    const Convex& shape;
    CollisionFilter filter; ///< What blocks it: see CollisionFilter::blockers_of().
    Vec2 velocity{};
    RunnerState state{};
};

/// Plans from plan.position, and updates the actor's velocity and state. The runner and input must be valid.
void plan_run(const Space& space, const Runner& runner, const RunnerInput& input, double dt, Character& character,
              MovePlan& plan);

// The two routines behind plan_run().
void run_top_down(const Space& space, const Runner& runner, const RunnerInput& input, double dt, Character& character,
                  MovePlan& plan);
void run_platformer(const Space& space, const Runner& runner, const RunnerInput& input, double dt, Character& character,
                    MovePlan& plan);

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
