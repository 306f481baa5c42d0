#include "movement/abilities/ledges.hpp"

#include "movement/abilities/walls.hpp"
#include "movement/air.hpp"

namespace solid2d::detail {
namespace {

/// Hand-drawn walls may be this far out of line.
constexpr double ledge_slack = 1;

/// Whether there is room for a hand on top of a corner, as there is not at a seam between two tiles.
bool is_open_above(const PlatformerFrame& frame, Vec2 corner, double side) {
    const Vec2 above = corner + frame.axes.up * (3 * ledge_slack);
    const Convex hand = line_piece(above, above + frame.axes.side * (1.5 * ledge_slack * side), min_size);
    return !frame.sweeper.overlaps({hand, {}}, ColliderKind::solid);
}

/// Calls `visit(px below the body's top, px/s at which it rises)` for each ledge up to `reach` px to that side, and
/// from `above` px over the top to `below` px under it.
void for_each_ledge(const PlatformerFrame& frame, double side, double reach, double above, double below, auto&& visit) {
    const Axes& axes = frame.axes;
    const Aabb own = frame.bounds_at(frame.plan.position);
    const Vec2 way = axes.side * side;
    const Vec2 shoulder = way * own.reach(way) + axes.up * own.reach(axes.up);
    const Aabb area = Aabb{shoulder, shoulder}.swept(way * reach).swept(axes.up * above).swept(-axes.up * below);
    // A wall that leans away has its top farther off than where the body touches it.
    const Aabb near =
        area.grown(axes.side * (ledge_slack + std::abs(dot(own.size(), axes.up)) / 5)).grown(inside_depth);
    CollisionFilter filter = frame.sweeper.filter();
    filter.mask &= frame.runner.wall_mask;
    filter.kinds = {ColliderKind::solid};
    const Space& space = frame.sweeper.space;
    space.for_each_obstacle({near}, filter, [&](const Obstacle& obstacle) {
        const double rising = obstacle.ref.is_tile ? 0 : dot(space.bodies[obstacle.ref.owner].velocity, axes.up);
        const Ring ring(obstacle.shape);
        for (const Vec2 point : ring.points) {
            const Vec2 corner = obstacle.position + point;
            // The corner must face the body.
            if (near.meets({corner, corner}) && is_open_above(frame, corner, side) &&
                !piece_contains(obstacle.placed(), corner - axes.vector(side, 1) * (ledge_slack / 2))) {
                visit(dot(shoulder - corner, axes.up), rising);
            }
        }
    });
}

/// Whether the wall that the body would touch there ends level with its top.
bool can_hang_at(const PlatformerFrame& frame, Vec2 at, double side) {
    const SweepResult wall = find_wall(frame, at, side);
    const Vec2 up = frame.axes.up;
    if (!wall.hit || frame.mover.ground_at(at).hit) {
        return false;
    }
    const Vec2 level = wall.point + up * (frame.bounds_at(at).reach(up) - dot(wall.point, up));
    return is_open_above(frame, level + frame.axes.side * (side * dot(level - wall.point, up) * dot(wall.normal, up)),
                         side);
}

} // namespace

bool grab_ledge(PlatformerFrame& frame, Offset move) {
    if (!frame.runner.ledge_grab || frame.has_hands_full() || frame.grounded() || move.up >= 0 ||
        frame.presses_down() || std::abs(frame.input.input_x) <= firm_input) {
        return false;
    }
    const double side = std::copysign(1.0, frame.input.input_x);
    const auto fly_down = [&](MovePlan& plan, double drop) {
        const Vec2 goal = plan.position - frame.axes.up * drop;
        fly(frame.mover, plan, {move.side, -drop}, 0, 0);
        return std::abs(dot(plan.position - goal, frame.axes.up)) <= inside_depth;
    };
    double nearest = infinity;
    // A wall that rises may have passed the body's top in the last step.
    const double highest = frame.runner.max_fall_speed * frame.dt;
    for_each_ledge(frame, side, larger(move.side * side, 0.0), highest, -move.up, [&](double drop, double rising) {
        MovePlan trial(frame.plan.position);
        if (drop < nearest && drop >= -larger(rising, 0.0) * frame.dt - inside_depth && fly_down(trial, drop) &&
            can_hang_at(frame, trial.position, side)) {
            nearest = drop;
        }
    });
    if (nearest == infinity) {
        return false;
    }
    fly_down(frame.plan, nearest);
    frame.hold_on();
    frame.state.hold = WallHold::ledge;
    frame.state.wall = static_cast<std::int8_t>(side);
    return true;
}

bool hold_ledge(PlatformerFrame& frame) {
    RunnerState& state = frame.state;
    if (state.hold != WallHold::ledge) {
        return false;
    }
    bool level = false;
    for_each_ledge(frame, state.wall, 0, ledge_slack, ledge_slack, [&](double, double) { level = true; });
    const bool hangs = level && frame.runner.ledge_grab && !frame.has_hands_full() && !frame.presses_down() &&
                       can_hang_at(frame, frame.plan.position, state.wall);
    state.hold = hangs ? WallHold::ledge : WallHold::none;
    return hangs;
}

} // namespace solid2d::detail
