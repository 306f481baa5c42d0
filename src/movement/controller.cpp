#include "movement/controller.hpp"

namespace solid2d::detail {
namespace {

RunnerInput weakened(RunnerInput input) {
    input.input_x *= input.control;
    input.input_y *= input.control;
    if (input.control == 0) {
        input.jump = input.dash = input.grab = input.drop = false;
    }
    return input;
}

} // namespace

void plan_run(const Space& space, const Runner& runner, const RunnerInput& input, double dt, Character& character,
              MovePlan& plan) {
    RunnerState& state = character.state;
    const bool had_gravity = state.has_gravity;
    adopt_settings(runner, state);
    character.filter.kinds.set(ColliderKind::ladder, state.uses_ladders);
    const auto run = state.has_gravity ? run_platformer : run_top_down;
    if (input.control == 1) [[likely]] {
        run(space, runner, input, dt, character, plan);
    } else {
        run(space, runner, weakened(input), dt, character, plan);
    }
    // Starting on the ground is no landing.
    plan.flags.landed = plan.flags.landed && (had_gravity || plan.flags.hit_wall_y);
    state.jump_was_down = input.jump;
    state.dash_was_down = input.dash;
    state.busy = state.is_busy();
}

} // namespace solid2d::detail
