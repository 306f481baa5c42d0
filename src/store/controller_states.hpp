// What the character controller remembers of each body between frames.
#pragma once

#include "movement/controller.hpp"

namespace solid2d::detail {

class ControllerStates {
public:
    explicit ControllerStates(Space& space) : space_(space) {}

    [[nodiscard]] const RunnerState& of(const Body& body) const {
        static constexpr RunnerState never_run{};
        return body.runner == no_index ? never_run : states_[body.runner];
    }

    /// Gives the body a state if it has none yet.
    SOLID2D_HOT RunnerState& edit(std::uint32_t slot) {
        Body& body = space_.bodies[slot];
        if (body.runner == no_index) [[unlikely]] {
            body.runner = states_.acquire();
        }
        return states_[body.runner];
    }

    /// Null for a body that no runner had moved.
    SOLID2D_HOT void restore(std::uint32_t slot, const RunnerState* saved) {
        saved != nullptr ? void(edit(slot) = *saved) : forget(slot);
    }
    void forget(std::uint32_t slot) { states_.release(space_.bodies[slot].runner); }

    // What the game does to a body behind its controller's back.
    void on_teleport(const Body& body);
    void on_impulse(std::uint32_t slot, Vec2 velocity);
    void on_set_velocity(const Body& body, Vec2 velocity);

    void begin_step() { carried_.clear(); }
    /// The step has carried the body at this velocity. Several carriers in one step add up.
    void on_carried(std::uint32_t slot, Vec2 velocity);

private:
    Space& space_;
    Pool<RunnerState> states_;
    IndexSet carried_; ///< In this step.
};

} // namespace solid2d::detail
