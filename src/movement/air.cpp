#include "movement/air.hpp"

#include "movement/nudge.hpp"

#include <utility>

namespace solid2d::detail {
namespace {

/// An overhang flatter than 60 degrees is a ceiling, and a steeper one a wall.
constexpr double ceiling_cosine = 0.5;

Offset projected(Offset move, Offset normal) {
    const double into = smaller(move.side * normal.side + move.up * normal.up, 0.0);
    return {move.side - normal.side * into, move.up - normal.up * into};
}

Offset past_ceiling(Offset move, Offset normal, MoveFlags& flags) {
    flags.hit_ceiling |= move.up > 0;
    return projected({move.side, smaller(move.up, 0.0)}, normal);
}

Offset past_wall(Offset move, Offset normal, MoveFlags& flags) {
    if (move.side * normal.side >= 0) {
        return projected(move, normal);
    }
    flags.hit_wall_x = true;
    if (move.up * normal.up < 0) {
        return projected({0, move.up}, normal);
    }
    // The face leans away, and the body keeps to it.
    return {-move.up * normal.up / normal.side, move.up};
}

} // namespace

FlightEnd fly(const GroundMover& mover, MovePlan& plan, Offset move, double corner_correction, double spent) {
    const Axes& axes = mover.axes;
    double wanted_side = move.side;
    Offset last_normal;
    for (int legs = 0; legs < 6 && !plan.full(); ++legs) {
        const SweepResult sweep = mover.sweeper.sweep(plan.position, axes.vector(move.side, move.up));
        const bool stalled = extent(sweep.end - plan.position) <= inside_depth;
        spent += (1 - spent) * sweep.time;
        plan.go(sweep.end, spent);
        if (!sweep.hit) {
            return {};
        }
        move = {move.side * (1 - sweep.time), move.up * (1 - sweep.time)};
        wanted_side *= 1 - sweep.time;
        const Offset normal = axes.offset(sweep.normal);
        if (corner_correction > 0 && move.up > 0 && normal.up < -1e-9 &&
            nudge_round_corner(mover.sweeper, plan, sweep, axes.up, std::exchange(corner_correction, 0), spent)) {
            continue;
        }
        if (plan.hits.empty() || plan.hits.back().normal != sweep.normal) {
            plan.record(sweep, spent, axes.vector(move.side, move.up));
        }
        if (mover.walkable(sweep.normal) || (move.up < 0 && mover.bears(sweep))) {
            plan.flags.hit_wall_y = true;
            plan.stand_on(sweep);
            plan.ground_normal = mover.walkable(sweep.normal) ? sweep.normal : axes.up;
            return {true, spent, plan.flags.hit_wall_x ? 0 : wanted_side};
        }
        // Two walls that close in above are a ceiling, however steep each is.
        if (stalled && move.up > 0 && normal.side * last_normal.side < 0) {
            plan.flags.hit_ceiling = true;
            break;
        }
        last_normal = normal;
        move =
            normal.up <= -ceiling_cosine ? past_ceiling(move, normal, plan.flags) : past_wall(move, normal, plan.flags);
    }
    plan.remainder = axes.vector(move.side, move.up);
    return {};
}

} // namespace solid2d::detail
