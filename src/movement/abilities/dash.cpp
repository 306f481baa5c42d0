#include "movement/abilities/dash.hpp"

#include "movement/nudge.hpp"

namespace solid2d::detail {

void start_dash(PlatformerFrame& frame) {
    RunnerState& state = frame.state;
    const bool in_air = !frame.grounded() && !state.climbing;
    if (!asks_to_dash(frame.runner, frame.input, state) ||
        (in_air && state.air_dashes_used >= frame.runner.air_dashes)) {
        return;
    }
    state.air_dashes_used += in_air ? 1 : 0;
    // A stick that is nearly level means a level dash, and the ground is not dashed into.
    const bool steep = frame.presses_up() || (frame.presses_down() && !frame.grounded());
    const double up = steep ? -frame.input.input_y : 0;
    const double side = frame.input.input_x;
    start_dash(frame.runner, state, frame.axes.vector(steep || std::abs(side) > eps ? side : state.facing(), up));
    state.can_cut = state.launched = false;
    state.wall_jump_left = 0;
}

void start_dash(const Runner& runner, RunnerState& state, Vec2 way) {
    state.interrupt();
    state.dash_left = runner.dash_time;
    state.heading = extent(way) > eps ? way : state.heading;
    state.impulse = {};
}

DashStep continue_dash(const Runner& runner, RunnerState& state, double dt) {
    const double rest = count_down(dt, state.dash_left);
    state.dash_left = count_down(state.dash_left, dt);
    return {state.heading / larger(length(state.heading), eps) * runner.dash_speed, dt - rest, rest};
}

double nudge_dash(PlatformerFrame& frame, Offset move) {
    if (dot(frame.state.heading, frame.axes.up) != 0 || move.side == 0) {
        return 0;
    }
    MovePlan& plan = frame.plan;
    const Vec2 way = frame.axes.side * std::copysign(1.0, move.side);
    const SweepResult blocked = frame.sweeper.sweep(plan.position, frame.axes.side * move.side);
    // What a walk would step up is left to the walk.
    if (!blocked.hit || frame.mover.walkable(blocked.normal) ||
        (frame.grounded() && frame.mover.has_ledge(blocked.end, dot(way, frame.axes.side))) ||
        !nudge_round_corner(frame.sweeper, plan, blocked, way, dash_correction(frame.runner), blocked.time)) {
        return 0;
    }
    plan.flags.on_ground = false;
    return blocked.time;
}

} // namespace solid2d::detail
