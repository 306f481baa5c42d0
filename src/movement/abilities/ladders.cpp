#include "movement/abilities/ladders.hpp"

#include "movement/nudge.hpp"
#include "movement/slide.hpp"

namespace solid2d::detail {
namespace {

/// Whether a ladder goes on below the feet, even on the far side of a platform as thick as the body is tall.
bool ladder_below(const PlatformerFrame& frame, Vec2 at) {
    const Vec2 up = frame.axes.up;
    const Aabb own = frame.bounds_at(at);
    const Aabb below = own.moved(-up * std::abs(dot(own.size(), up))).swept(-up);
    return frame.sweeper.overlaps({Convex::of(below), {}}, ColliderKind::ladder);
}

/// One who is already climbing keeps hold through a one-way platform at the ladder's top.
bool on_ladder(const PlatformerFrame& frame, Vec2 at) {
    const Placed body{frame.sweeper.shape, at};
    return frame.sweeper.overlaps(body, ColliderKind::ladder) ||
           (frame.state.climbing && frame.sweeper.overlaps(body, ColliderKind::one_way) && ladder_below(frame, at));
}

/// Where a nudge would let a climber that has hit a corner go on along the ladder.
std::optional<Vec2> way_into_shaft(const PlatformerFrame& frame, const SweepResult& blocked, Vec2 forward) {
    if (!blocked.hit || frame.runner.corner_correction == 0) {
        return std::nullopt;
    }
    const std::optional<Vec2> place = nudged(frame.sweeper, blocked, forward, frame.runner.corner_correction);
    const bool leads_on = place && (forward == frame.axes.up ? on_ladder(frame, *place) : ladder_below(frame, *place));
    return leads_on ? place : std::nullopt;
}

/// Not by what the body stands on: with a floor and a ladder's top both underfoot, that is either.
bool can_climb_down(PlatformerFrame& frame) {
    if (!ladder_below(frame, frame.plan.position)) {
        return false;
    }
    frame.sweeper.one_ways = OneWays::open;
    const SweepResult floor = frame.sweeper.touch(frame.plan.position, -frame.axes.up);
    const bool open = !floor.hit || way_into_shaft(frame, floor, -frame.axes.up);
    frame.sweeper.one_ways = OneWays::one_way;
    return open;
}

} // namespace

bool hold_ladder(PlatformerFrame& frame) {
    RunnerState& state = frame.state;
    const bool knocked = extent(state.impulse) > frame.runner.climb_speed || (state.launched && frame.speed.up > 0);
    if (!state.uses_ladders || knocked) {
        return state.climbing = false;
    }
    if (frame.grounded() && !frame.presses_up()) {
        return state.climbing = frame.presses_down() && can_climb_down(frame);
    }
    const bool reaches = (frame.presses_down() || (frame.presses_up() && state.ladder_lead == 0)) && !frame.pressed &&
                         (!state.can_cut || frame.speed.up <= 0);
    return state.climbing = (state.climbing || reaches) && on_ladder(frame, frame.plan.position);
}

void climb_ladder(PlatformerFrame& frame) {
    Sweeper& sweeper = frame.sweeper;
    MovePlan& plan = frame.plan;
    const Axes& axes = frame.axes;
    Offset& speed = frame.speed;
    frame.hold_on();
    speed = {frame.input.input_x * frame.runner.climb_speed, -frame.input.input_y * frame.runner.climb_speed};

    sweeper.one_ways = speed.up < 0 && ladder_below(frame, plan.position) ? OneWays::open : OneWays::one_way;
    const Vec2 climb = axes.up * (speed.up * frame.dt);
    const SweepResult blocked = sweeper.sweep(plan.position, climb);
    if (const std::optional<Vec2> place = way_into_shaft(frame, blocked, speed.up > 0 ? axes.up : -axes.up)) {
        plan.go(blocked.end, blocked.time);
        plan.go(*place, blocked.time);
        respond(sweeper, plan, climb * (1 - blocked.time), Response::slide, blocked.time);
    } else {
        respond(sweeper, plan, axes.vector(speed.side, speed.up) * frame.dt, Response::slide);
    }
    sweeper.one_ways = OneWays::one_way;

    if (!on_ladder(frame, plan.position)) {
        // Off the top, the body stands on it, and does not hop.
        const double overshoot = larger(speed.up, 0.0) * frame.dt + probe_length;
        if (const SweepResult top = sweeper.sweep(plan.position, -axes.up * overshoot); top.hit) {
            plan.go(top.end, 1);
        }
        frame.state.climbing = false;
        speed.up = smaller(speed.up, 0.0);
    }
}

void track_ladder_lead(PlatformerFrame& frame) {
    double& lead = frame.state.ladder_lead;
    const MovePlan& plan = frame.plan;
    if (lead > 0 || plan.jump == JumpKind::ladder) {
        lead += dot(plan.position - plan.start, frame.axes.up) - frame.runner.climb_speed * frame.dt;
        lead = lead > 0 && !frame.grounded() && on_ladder(frame, plan.position) ? lead : 0;
    }
}

} // namespace solid2d::detail
