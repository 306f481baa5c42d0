// What a platformer that holds on to nothing wants to do in a frame: run, jump and fall. It knows of the world only
// the conditions, whether it stands on something, and whether it touches a wall.
#pragma once

#include "base/decay.hpp"
#include "movement/controller.hpp"
#include "movement/falling.hpp"
#include "movement/steering.hpp"

#include <utility>

namespace solid2d::detail {

SOLID2D_HOT void stand(const Runner& runner, RunnerState& state, Offset& speed) {
    state.supported = true;
    state.can_cut = false;
    state.refill();
    state.coyote_left = runner.coyote_time;
    speed.up = state.momentum = state.wall_jump_left = 0;
}

SOLID2D_HOT void leave_ground(const Runner& runner, const Axes& axes, RunnerState& state, Offset& speed) {
    state.supported = false;
    if (runner.platform_momentum) {
        state.momentum = dot(state.ground_velocity, axes.side);
        // A sinking lift must take nothing from a jump.
        speed.up += larger(dot(state.ground_velocity, axes.up), 0.0);
    }
    state.ground_velocity = {};
}

/// The move of a frame, or of a part of one, whose speed a dash or the game has set. The timers run on.
SOLID2D_HOT Offset take_velocity(RunnerState& state, Offset speed, bool grounded, double dt) {
    state.can_cut = false;
    state.momentum = 0;
    state.buffer_left = count_down(state.buffer_left, dt);
    state.coyote_left = grounded ? state.coyote_left : count_down(state.coyote_left, dt);
    state.face(speed.side);
    return {speed.side * dt, speed.up * dt};
}

/// `walls.touches(side)` says whether there is a wall on that side, and `walls.just_left()` the side of one that may
/// still be jumped off, or 0.
template <class Walls> class PlatformerVelocity {
public:
    SOLID2D_HOT PlatformerVelocity(const Runner& runner, const RunnerInput& input, double dt, RunnerState& state,
                                   Offset& speed, const Conditions& conditions, Walls walls)
        : runner_(runner), input_(input), dt_(dt), state_(state), speed_(speed), conditions_(conditions),
          walls_(walls) {}

    bool grounded = false;
    bool pressed = false;               ///< The jump button went down.
    JumpKind foothold = JumpKind::none; ///< What it has just let go of in order to jump.

    JumpKind jumped = JumpKind::none;
    bool wall_sliding = false;

    /// Updates the speed and the timers, and returns the frame's move.
    SOLID2D_HOT Offset next_move(const Axes& axes) {
        const bool began_in_air = !grounded;
        Offset move;
        if (runner_.mode == RunnerMode::grounded) {
            move = {coast(), descend()};
        } else {
            move.side = run();
            const double running = speed_.side;
            move.up = jump(axes) ? take_off() : descend();
            move.side = speed_.side == running ? move.side : speed_.side * dt_;
        }
        if (state_.coyote_left > 0 && began_in_air) {
            state_.coyote_left = count_down(state_.coyote_left, dt_);
        }
        return {move.side + state_.momentum * dt_, move.up};
    }

private:
    SOLID2D_HOT double coast() {
        const Decay faded = conditions_.drag == 0 ? Decay{1, dt_} : decay(conditions_.drag, dt_);
        return std::exchange(speed_.side, speed_.side * faded.left) * faded.travel;
    }

    SOLID2D_HOT double run() {
        const double wanted = input_.input_x * top_speed(runner_, conditions_.drag);
        state_.face(wanted);
        if (state_.wall_jump_left > 0) [[unlikely]] {
            // The lock may end within the frame.
            const double locked = smaller(state_.wall_jump_left, dt_);
            state_.wall_jump_left = count_down(state_.wall_jump_left, dt_);
            if (wanted * speed_.side <= speed_.side * speed_.side) {
                state_.face(speed_.side);
                const double away = speed_.side * locked;
                return dt_ - locked > 1e-9
                           ? away + ramp(speed_.side, wanted, rate_of(runner_.air_acceleration), dt_ - locked)
                           : away;
            }
        }
        return grounded ? steer(speed_.side, wanted, ground_rates(runner_, conditions_.grip), dt_)
                        : ramp(speed_.side, wanted, rate_of(runner_.air_acceleration), dt_);
    }

    /// The ground comes first, then a wall, so that an air jump is spent only when nothing else will do.
    SOLID2D_HOT bool jump(const Axes& axes) {
        if (!input_.jump && !pressed && state_.buffer_left == 0) {
            return false;
        }
        state_.buffer_left = pressed ? runner_.jump_buffer : count_down(state_.buffer_left, dt_);
        const bool asked = pressed || state_.buffer_left > 0;
        if (grounded ? asked || (input_.jump && runner_.auto_jump) : asked && state_.coyote_left > 0) {
            leap(JumpKind::ground);
        } else if (foothold != JumpKind::none) {
            leap(foothold);
        } else if (!asked || !(jump_off_wall() || jump_in_air())) {
            return false;
        }
        if (grounded || foothold != JumpKind::none) {
            grounded = false;
            leave_ground(runner_, axes, state_, speed_);
        }
        state_.coyote_left = state_.buffer_left = 0;
        state_.can_cut = true;
        return true;
    }

    SOLID2D_HOT void leap(JumpKind kind) {
        speed_.up = -runner_.jump_strength;
        jumped = kind;
    }

    SOLID2D_HOT bool jump_off_wall() {
        if (!jumps_off_walls(runner_)) {
            return false;
        }
        const double ahead = input_.input_x == 0 ? state_.facing() : std::copysign(1.0, input_.input_x);
        const double wall = walls_.touches(ahead) ? ahead : walls_.touches(-ahead) ? -ahead : walls_.just_left();
        if (wall != 0) {
            speed_ = {-wall * runner_.wall_jump.away, runner_.wall_jump.up};
            state_.wall_jump_left = runner_.wall_jump.away > 0 ? runner_.wall_jump_lock : 0;
            state_.momentum = 0;
            jumped = JumpKind::wall;
        }
        return wall != 0;
    }

    SOLID2D_HOT bool jump_in_air() {
        // It would only slow a body that a spring has sent up.
        if (conditions_.launched && speed_.up > -runner_.jump_strength) {
            return false;
        }
        if (conditions_.swim) {
            leap(JumpKind::swim);
        } else if (pressed && state_.air_jumps_used < runner_.air_jumps) {
            ++state_.air_jumps_used;
            leap(JumpKind::air);
        }
        return jumped != JumpKind::none;
    }

    /// The rise of a jump's first frame, which has no gravity unless the arc is to be exact.
    SOLID2D_HOT double take_off() {
        return runner_.exact_arcs || conditions_.alter_the_arc()
                   ? fall(speed_.up, runner_, conditions_, runner_.max_fall_speed, dt_)
                   : speed_.up * dt_;
    }

    SOLID2D_HOT double descend() {
        if (grounded) {
            return 0;
        }
        if (state_.can_cut && (!input_.jump || speed_.up <= 0)) {
            state_.can_cut = false;
            speed_.up -= larger(speed_.up, 0.0) * runner_.jump_cut;
        }
        const bool slides = runner_.wall_slide_speed > 0 && runner_.mode == RunnerMode::platformer &&
                            input_.input_x != 0 && walls_.touches(std::copysign(1.0, input_.input_x));
        const double cap = slides ? smaller(runner_.wall_slide_speed, runner_.max_fall_speed) : runner_.max_fall_speed;
        const double rise = fall(speed_.up, runner_, conditions_, cap, dt_);
        wall_sliding = slides && speed_.up < 0;
        return rise;
    }

    const Runner& runner_;
    const RunnerInput& input_;
    double dt_;
    RunnerState& state_;
    Offset& speed_;
    Conditions conditions_;
    Walls walls_;
};

} // namespace solid2d::detail
