#include "movement/abilities/wall_climbing.hpp"

#include "movement/abilities/walls.hpp"
#include "movement/slide.hpp"

namespace solid2d::detail {
namespace {

/// Goes up and half a body's width across, if that ends on the ground.
bool pull_up(PlatformerFrame& frame) {
    const Vec2 size = frame.sweeper.local_bounds.size();
    const double half_width = dot(size, frame.axes.side) / 2;
    const double across = half_width * frame.state.wall;
    // A round or pointed body loses the wall while its feet are still below the top.
    const double climb = frame.speed.up * frame.dt;
    for (const double height : {half_width, std::abs(dot(size, frame.axes.up))}) {
        const GroundMover mover(frame.sweeper, {frame.mover.walk_limits.walk_cosine, height + climb});
        const SweepResult top = mover.step_over(frame.plan.position, across);
        if (top.hit && mover.walkable(top.normal)) {
            frame.plan.go(mover.step_over(frame.plan.position, across, &frame.plan, 1).end, 1);
            return true;
        }
    }
    return false;
}

} // namespace

bool hold_wall(PlatformerFrame& frame) {
    RunnerState& state = frame.state;
    const bool held = state.hold == WallHold::climbing;
    state.hold = held ? WallHold::none : state.hold;
    if (!frame.input.grab || frame.runner.wall_climb_speed == 0 || frame.has_hands_full() ||
        (frame.grounded() && !frame.presses_up()) || (!held && frame.speed.up > frame.runner.wall_climb_speed)) {
        return false;
    }
    const double ahead = held                       ? state.wall
                         : frame.input.input_x == 0 ? state.facing()
                                                    : std::copysign(1.0, frame.input.input_x);
    for (const double side : {ahead, -ahead}) {
        const bool leaving = (state.wall_jump_left > 0 && frame.speed.side * side < 0) ||
                             dot(state.impulse, frame.axes.side) * side < 0 ||
                             (frame.grounded() && frame.input.input_x * side < -firm_input);
        if (!leaving && Walls{frame}.touches(side)) {
            state.hold = WallHold::climbing;
            state.wall = static_cast<std::int8_t>(side);
            state.faces_back = side < 0;
            return true;
        }
    }
    return false;
}

void climb_wall(PlatformerFrame& frame) {
    MovePlan& plan = frame.plan;
    const double side = frame.state.wall;
    frame.hold_on();
    frame.speed.up = -frame.input.input_y * frame.runner.wall_climb_speed;
    const SweepResult wall = find_wall(frame, plan.position, side, 2 * frame.runner.horizontal_speed * frame.dt);
    if (wall.hit) {
        plan.go(wall.end, 0);
    }

    // Along the wall as it leans, and then back against it where it bends.
    const Vec2 delta = along(frame.axes.up * (frame.speed.up * frame.dt), wall.normal);
    const double slack = extent(delta) / 2 + 1;
    const SweepResult ahead = frame.sweeper.sweep(plan.position, delta);
    if (frame.speed.up > 0 && !find_wall(frame, ahead.end, side, slack).hit) {
        frame.state.hold = pull_up(frame) ? WallHold::none : WallHold::climbing;
        frame.speed.up = 0;
        return;
    }
    respond(frame.sweeper, plan, delta, Response::slide);
    if (const SweepResult next = find_wall(frame, plan.position, side, slack); next.hit) {
        plan.go(next.end, 1);
    }
}

} // namespace solid2d::detail
