#include "store/controller_states.hpp"

#include "movement/contact_response.hpp"

namespace solid2d::detail {

// It did not walk off the ground that it was on, so it keeps no coyote time, momentum or knock.
void ControllerStates::on_teleport(const Body& body) {
    if (body.runner != no_index) {
        RunnerState& state = states_[body.runner];
        state.interrupt();
        state.supported = state.dropping = false;
        state.coyote_left = state.wall_coyote_left = state.momentum = state.ladder_lead = 0;
        state.impulse = {};
    }
}

void ControllerStates::on_impulse(std::uint32_t slot, Vec2 velocity) {
    RunnerState& state = edit(slot);
    state.interrupt();
    state.impulse = limited_speed(state.impulse + velocity);
    state.busy = true;
}

// A spring or a blow is not a jump, so the button must neither replace it nor cut it short.
void ControllerStates::on_set_velocity(const Body& body, Vec2 velocity) {
    RunnerState& state = states_[body.runner];
    const Vec2 up = vector_of(space_.up);
    if (dot(velocity, up) > 0 && dot(velocity, up) != dot(body.velocity, up)) {
        state.can_cut = false;
        state.coyote_left = 0;
    }
    if (velocity != body.velocity && !(velocity == Vec2{} && state.holds_on())) {
        state.interrupt();
    }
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
