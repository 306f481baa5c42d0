#include "movement/abilities/walls.hpp"

namespace solid2d::detail {
namespace {

/// A face within about 12 degrees of upright is a wall.
constexpr double wall_lean = 0.2;

std::uint32_t layer_of(const Space& space, const ColliderRef& ref) {
    return ref.is_tile ? space.tiles(ref.owner).layer() : space.bodies[ref.owner].layer;
}

bool uses_walls(const Runner& runner) {
    return runner.mode == RunnerMode::platformer &&
           (runner.wall_slide_speed > 0 || jumps_off_walls(runner) || runner.wall_climb_speed > 0 || runner.ledge_grab);
}

} // namespace

SweepResult find_wall(const PlatformerFrame& frame, Vec2 at, double side, double reach) {
    const Vec2 way = frame.axes.side * side;
    const auto look = [&](const Sweeper& sweeper) {
        return reach == 0 ? sweeper.touch(at, way) : sweeper.sweep(at, way * (reach + probe_length));
    };
    const Space& space = frame.sweeper.space;
    SweepResult wall = look(frame.sweeper);
    if (wall.hit && (layer_of(space, wall.ref) & frame.runner.wall_mask) == 0) [[unlikely]] {
        // A true wall may be just as near.
        CollisionFilter filter = frame.sweeper.filter();
        filter.mask &= frame.runner.wall_mask;
        const double first = wall.time;
        wall = look(Sweeper(space, frame.sweeper.shape, filter, Aabb::none()));
        wall.hit = wall.hit && (wall.time - first) * reach <= inside_depth;
    }
    wall.hit = wall.hit && std::abs(dot(wall.normal, frame.axes.up)) <= wall_lean;
    return wall;
}

double receding_speed(const PlatformerFrame& frame, const ColliderRef& wall, double side) {
    return wall.is_tile ? 0 : dot(frame.sweeper.space.bodies[wall.owner].velocity, frame.axes.side) * side;
}

bool Walls::touches(double side) const {
    const Vec2 at = frame.plan.position;
    if (find_wall(frame, at, side).hit) {
        return true;
    }
    if (frame.state.wall != side) {
        return false;
    }
    // Twice the time, since the last step may have been longer than this frame.
    const double seconds = 2 * frame.dt;
    const SweepResult wall = find_wall(frame, at, side, frame.runner.horizontal_speed * seconds);
    return wall.hit && extent(wall.end - at) <= receding_speed(frame, wall.ref, side) * seconds;
}

double Walls::just_left() const {
    const RunnerState& state = frame.state;
    // One who has gone over its top must not be thrown back.
    if (state.wall_coyote_left == 0 || frame.input.input_x * state.wall > 0) {
        return 0;
    }
    const double farthest =
        larger(frame.runner.horizontal_speed, std::abs(frame.speed.side)) * frame.runner.wall_coyote_time;
    return frame.speed.up <= 0 || find_wall(frame, frame.plan.position, state.wall, farthest + 1).hit ? state.wall : 0;
}

void note_wall(PlatformerFrame& frame) {
    RunnerState& state = frame.state;
    MovePlan& plan = frame.plan;
    const double first = state.hold == WallHold::none ? state.facing() : state.wall;
    const auto touches = [&](double side) {
        return frame.sweeper.may_touch_wall(plan.position, frame.axes.side * side, wall_lean) &&
               find_wall(frame, plan.position, side).hit;
    };
    plan.wall = static_cast<std::int32_t>(touches(first) ? first : touches(-first) ? -first : 0);

    const bool airborne = uses_walls(frame.runner) && !frame.grounded();
    if (airborne && plan.wall != 0) {
        state.wall = static_cast<std::int8_t>(plan.wall);
        state.wall_coyote_left = frame.runner.wall_coyote_time;
    } else if (state.wall != 0) {
        state.hold = WallHold::none;
        state.wall_coyote_left = airborne && !plan.flags.jumped ? count_down(state.wall_coyote_left, frame.dt) : 0;
        // A slide goes on while the body catches up with a wall that is moving away.
        if (state.wall_coyote_left == 0 && !(airborne && plan.flags.wall_sliding)) {
            state.wall = 0;
        }
    }
    plan.flags.wall_sliding = plan.flags.wall_sliding && state.wall != 0 && state.hold == WallHold::none;
}

} // namespace solid2d::detail
