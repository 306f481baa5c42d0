#include "store/controller_states.hpp"

namespace solid2d::detail {

// It did not walk off the ground that it was on, so it keeps neither coyote time nor momentum.
void ControllerStates::on_teleport(const Body& body) {
    if (body.runner != no_index) {
        RunnerState& state = states_[body.runner];
        state.supported = state.climbing = false;
        state.coyote_left = state.momentum = 0;
    }
}

void ControllerStates::on_drop(const Body& body) {
    if (body.runner != no_index) {
        RunnerState& state = states_[body.runner];
        state.coyote_left = state.buffer_left = 0;
        state.ground_velocity = along(state.ground_velocity, vector_of(space_.up));
    }
}

// A spring or a blow is not a jump, so the button must neither replace it nor cut it short.
void ControllerStates::on_set_velocity(const Body& body, Vec2 velocity) {
    RunnerState& state = states_[body.runner];
    const Vec2 up = vector_of(space_.up);
    if (dot(velocity, up) > larger(dot(body.velocity, up), 0.0)) {
        state.can_cut = false;
        state.coyote_left = 0;
    }
    state.climbing = state.climbing && (velocity == body.velocity || velocity == Vec2{});
}

} // namespace solid2d::detail
