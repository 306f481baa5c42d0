#include "movement/controller.hpp"

namespace solid2d::detail {

void plan_run(const Space& space, const Runner& runner, const RunnerInput& input, double dt, Character& character,
              MovePlan& plan) {
    RunnerState& state = character.state;
    adopt_settings(runner, state);
    character.filter.kinds.set(ColliderKind::ladder, state.uses_ladders);
    if (state.has_gravity) {
        run_platformer(space, runner, input, dt, character, plan);
    } else {
        run_top_down(space, runner, input, dt, character, plan);
    }
}

} // namespace solid2d::detail
