#include "store/controller_states.hpp"

#include "movement/contact_response.hpp"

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
        // It leaves at once, and without a rising lift's speed, which would bring it out on top again.
        state.supported = false;
        state.momentum = dot(state.ground_velocity, Axes(space_.up).side);
    }
}

// A spring or a blow is not a jump, so the button must neither replace it nor cut it short.
void ControllerStates::on_set_velocity(const Body& body, Vec2 velocity) {
    RunnerState& state = states_[body.runner];
    const Vec2 up = vector_of(space_.up);
    if (dot(velocity, up) > 0 && dot(velocity, up) != dot(body.velocity, up)) {
        state.can_cut = false;
        state.coyote_left = 0;
    }
    state.climbing = state.climbing && (velocity == body.velocity || velocity == Vec2{});
}

// Steps do not add up: a game need not run a body in every frame.
void ControllerStates::on_carried(std::uint32_t slot, Vec2 velocity) {
    if (const Body& body = space_.bodies[slot]; body.runner != no_index) {
        Vec2& carried = states_[body.runner].ground_velocity;
        carried = limited_speed(carried_.contains(slot) ? carried + velocity : velocity);
        carried_.set(slot);
    }
}

} // namespace solid2d::detail
