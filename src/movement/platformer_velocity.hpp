// What a platformer wants to do in a frame, one piece of game feel at a time. It knows of the world only whether it
// stands on something and whether it touches a wall.
#pragma once

#include "movement/controller.hpp"

namespace solid2d::detail {

/// `touches_wall(sign)` says whether there is a wall on that side.
template <class TouchesWall> class PlatformerVelocity {
public:
    SOLID2D_HOT PlatformerVelocity(const Runner& runner, const RunnerInput& input, double dt, RunnerState& state,
                                   Offset velocity, TouchesWall touches_wall)
        : speed(velocity), runner_(runner), input_(input), dt_(dt), state_(state), touches_wall_(touches_wall),
          pressed_(input.jump && !state.jump_was_down) {
        state.jump_was_down = input.jump;
    }

    Offset speed; ///< px/s, without a platform's momentum.
    bool grounded = false;

    [[nodiscard]] bool pressed() const { return pressed_; }

    SOLID2D_HOT void stand() {
        grounded = state_.supported = true;
        state_.can_cut = false;
        state_.air_jumps_used = 0;
        state_.coyote_left = runner_.coyote_time;
        speed.up = state_.momentum = state_.wall_jump_left = 0;
    }

    SOLID2D_HOT void leave_ground(const Axes& axes) {
        grounded = state_.supported = false;
        if (runner_.platform_momentum && !input_.velocity) {
            state_.momentum = dot(state_.ground_velocity, axes.side);
            // A sinking lift must take nothing from a jump.
            speed.up += larger(dot(state_.ground_velocity, axes.up), 0.0);
        }
        state_.ground_velocity = {};
    }

    /// Updates the speed and the timers, and returns the frame's move.
    SOLID2D_HOT Offset next_move(const Axes& axes) {
        const bool began_in_air = !grounded;
        double rise = speed.up * dt_;
        double run = speed.side;
        if (input_.velocity) {
            state_.buffer_left = pressed_ ? runner_.jump_buffer : count_down(state_.buffer_left);
            state_.can_cut = false;
            state_.momentum = 0;
        } else if (runner_.mode == RunnerMode::grounded) {
            rise = fall();
        } else {
            run = steer();
            const double steered = speed.side;
            rise = jump(axes) ? take_off() : fall();
            run = speed.side == steered ? run : speed.side;
        }
        if (state_.coyote_left > 0 && began_in_air) {
            state_.coyote_left = count_down(state_.coyote_left);
        }
        return {(run + state_.momentum) * dt_, rise};
    }

private:
    /// Seconds after a wall jump in which input cannot cancel the speed away from the wall.
    static constexpr double wall_jump_time = 0.15;

    /// Rounding must not give a timer an extra frame.
    [[nodiscard]] SOLID2D_HOT double count_down(double seconds) const {
        return seconds - dt_ > 1e-9 ? seconds - dt_ : 0;
    }

    /// Returns the frame's mean speed.
    SOLID2D_HOT double steer() {
        const double wanted = input_.input_x * runner_.horizontal_speed;
        if (state_.wall_jump_left > 0) {
            state_.wall_jump_left = count_down(state_.wall_jump_left);
            if (wanted * speed.side <= speed.side * speed.side) {
                return speed.side;
            }
        }
        const double rate = grounded ? runner_.acceleration : runner_.air_acceleration;
        if (rate == 0 || wanted == speed.side) {
            return speed.side = wanted;
        }
        const double before = speed.side;
        speed.side = smaller(larger(wanted, before - rate * dt_), before + rate * dt_);
        const double gain = speed.side - before;
        return gain == 0 ? before : speed.side - gain * std::abs(gain) / (2 * rate * dt_);
    }

    /// The ground comes first, then a wall, so that an air jump is spent only when nothing else will do.
    SOLID2D_HOT bool jump(const Axes& axes) {
        if (!input_.jump && state_.buffer_left == 0) {
            return false;
        }
        state_.buffer_left = pressed_ ? runner_.jump_buffer : count_down(state_.buffer_left);
        const bool asked = pressed_ || state_.buffer_left > 0;
        if (grounded ? asked || (input_.jump && runner_.auto_jump) : asked && state_.coyote_left > 0) {
            speed.up = -runner_.jump_strength;
            if (grounded) {
                leave_ground(axes);
            }
        } else if (!asked || !(jump_off_wall() || (pressed_ && jump_in_air()))) {
            return false;
        }
        state_.coyote_left = state_.buffer_left = 0;
        state_.can_cut = true;
        return true;
    }

    SOLID2D_HOT bool jump_off_wall() {
        if (runner_.wall_jump.away == 0 && runner_.wall_jump.up == 0) {
            return false;
        }
        const double ahead = input_.input_x < 0 ? -1 : 1;
        const double wall = touches_wall_(ahead) ? ahead : touches_wall_(-ahead) ? -ahead : 0;
        if (wall != 0) {
            speed = {-wall * runner_.wall_jump.away, runner_.wall_jump.up};
            state_.wall_jump_left = runner_.wall_jump.away > 0 ? wall_jump_time : 0;
            state_.momentum = 0;
        }
        return wall != 0;
    }

    SOLID2D_HOT bool jump_in_air() {
        if (state_.air_jumps_used >= runner_.air_jumps) {
            return false;
        }
        ++state_.air_jumps_used;
        speed.up = -runner_.jump_strength;
        return true;
    }

    /// The rise of a jump's first frame, which has no gravity unless the arc is to be exact.
    SOLID2D_HOT double take_off() { return runner_.exact_arcs ? accelerate(runner_.max_fall_speed) : speed.up * dt_; }

    SOLID2D_HOT double fall() {
        if (grounded) {
            return 0;
        }
        if (state_.can_cut && (!input_.jump || speed.up <= 0)) {
            state_.can_cut = false;
            speed.up -= larger(speed.up, 0.0) * runner_.jump_cut;
        }
        return accelerate(slides_on_wall() ? smaller(runner_.wall_slide_speed, runner_.max_fall_speed)
                                           : runner_.max_fall_speed);
    }

    [[nodiscard]] SOLID2D_HOT bool slides_on_wall() const {
        return runner_.wall_slide_speed > 0 && runner_.mode == RunnerMode::platformer && input_.input_x != 0 &&
               touches_wall_(input_.input_x < 0 ? -1 : 1);
    }

    /// Applies gravity, and returns the frame's rise.
    SOLID2D_HOT double accelerate(double fall_cap) {
        const double before = larger(speed.up, -fall_cap);
        speed.up = larger(before - runner_.gravity * dt_, -fall_cap);
        if (!runner_.exact_arcs || before == speed.up) {
            return speed.up * dt_;
        }
        const double until_cap = smaller((before + fall_cap) / runner_.gravity, dt_);
        return (before + speed.up) / 2 * until_cap + speed.up * (dt_ - until_cap);
    }

    const Runner& runner_;
    const RunnerInput& input_;
    double dt_;
    RunnerState& state_;
    TouchesWall touches_wall_;
    bool pressed_;
};

} // namespace solid2d::detail
