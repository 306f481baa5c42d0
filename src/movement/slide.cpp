#include "movement/slide.hpp"

#include "movement/depenetrate.hpp"

namespace solid2d::detail {
namespace {

bool same_plane(Vec2 a, Vec2 b) {
    return dot(a, b) > 1 - 1e-10;
}

/// Traces `rest` from the plan's position and goes as far as it can. `spent` becomes the share of the move now used.
SweepResult advance(const Sweeper& sweeper, MovePlan& plan, Vec2 rest, double& spent, double until = 1) {
    const SweepResult sweep = sweeper.sweep(plan.position, rest);
    spent = sweep.hit ? spent + (until - spent) * sweep.time : until;
    plan.go(sweep.end, spent);
    return sweep;
}

void note_hit(const Sweeper& sweeper, MovePlan& plan, const SweepResult& sweep, double time, Vec2 rest) {
    plan.record(sweep, time, rest);
    flag_hit(plan, Axes(sweeper.space.up), sweep.normal);
}

// Each leg is the original move, less its part into the last surface, so a slide never gains speed or turns back.
// A leg that the other surface blocks at once shows that two planes oppose the move. Trying it, rather than
// comparing normals, means that a plane counts only where it really is.
void slide(const Sweeper& sweeper, MovePlan& plan, Vec2 delta, double spent) {
    const Vec2 target = plan.position + delta;
    SmallList<Vec2, 4> touching;
    Vec2 heading = delta;
    double left = 1;
    for (int legs = 0; legs < 16 && !plan.full(); ++legs) {
        const Vec2 from = plan.position;
        const SweepResult sweep = advance(sweeper, plan, heading * left, spent);
        if (!sweep.hit) {
            // An axis that was never blocked ends exactly where it would have.
            const auto exact = [](double got, double wanted, bool free) {
                return free && std::abs(got - wanted) <= ray_growth ? wanted : got;
            };
            plan.correct({exact(plan.position.x, target.x, heading.x == delta.x),
                          exact(plan.position.y, target.y, heading.y == delta.y)});
            return;
        }
        left *= 1 - sweep.time;
        if (extent(sweep.end - from) > inside_depth) {
            touching.clear();
        }
        const auto is_this_plane = [&](Vec2 normal) { return same_plane(normal, sweep.normal); };
        if (touching.room() == 0 || std::ranges::any_of(touching, is_this_plane)) {
            plan.slide_vector.reset();
            break;
        }
        touching.push_back(sweep.normal);
        if (std::ranges::none_of(plan.hits, is_this_plane, &Contact::normal)) {
            note_hit(sweeper, plan, sweep, spent, heading * left);
        }
        heading = without_inward(delta, sweep.normal);
        if (extent(heading) <= parallel * extent(delta)) {
            plan.slide_vector = Vec2{};
            break;
        }
        plan.slide_vector = heading;
    }
    plan.remainder = delta * left;
}

void bounce(const Sweeper& sweeper, MovePlan& plan, Vec2 rest, double spent) {
    while (plan.hits.room() > 0) {
        const SweepResult sweep = advance(sweeper, plan, rest, spent);
        if (!sweep.hit) {
            return;
        }
        rest = rest * (1 - sweep.time);
        note_hit(sweeper, plan, sweep, spent, rest);
        rest = mirrored(rest, sweep.normal);
    }
    plan.remainder = rest;
}

/// Whether it was stopped.
bool stop(const Sweeper& sweeper, MovePlan& plan, Vec2 delta, double spent, double until) {
    const SweepResult sweep = advance(sweeper, plan, delta, spent, until);
    if (sweep.hit) {
        plan.remainder += delta * (1 - sweep.time);
        plan.record(sweep, spent, delta * (1 - sweep.time));
        (plan.hits.end() - 1)->closing = -dot(delta, sweep.normal);
    }
    return sweep.hit;
}

void per_axis(const Sweeper& sweeper, MovePlan& plan, Vec2 delta, double spent) {
    const Axes axes(sweeper.space.up);
    const double total = std::abs(delta.x) + std::abs(delta.y);
    const double turn = total == 0 ? spent : spent + (1 - spent) * (std::abs(delta.x) / total);
    const bool x_stopped = delta.x != 0 && stop(sweeper, plan, {delta.x, 0}, spent, turn);
    const bool y_stopped = delta.y != 0 && stop(sweeper, plan, {0, delta.y}, turn, 1);
    if (x_stopped) {
        flag_hit(plan, axes, {delta.x > 0 ? -1.0 : 1.0, 0});
    }
    if (y_stopped) {
        flag_hit(plan, axes, {0, delta.y > 0 ? -1.0 : 1.0});
    }
    if (x_stopped != y_stopped) {
        plan.slide_vector = x_stopped ? Vec2{0, delta.y} : Vec2{delta.x, 0};
    }
}

} // namespace

void flag_hit(MovePlan& plan, const Axes& axes, Vec2 normal) {
    // At 45 degrees both axes are blocked.
    const double upward = dot(normal, axes.up);
    const double lean = std::abs(upward) - std::abs(dot(normal, axes.side));
    plan.flags.hit_wall_x |= lean < 1e-9;
    plan.flags.hit_wall_y |= lean > -1e-9;
    plan.flags.hit_ceiling |= lean > -1e-9 && upward < 0;
}

void respond(const Sweeper& sweeper, MovePlan& plan, Vec2 delta, Response response, double spent) {
    switch (response) {
    case Response::slide:
        return slide(sweeper, plan, delta, spent);
    case Response::per_axis:
        return per_axis(sweeper, plan, delta, spent);
    case Response::bounce:
        return bounce(sweeper, plan, delta, spent);
    case Response::stop:
        if (stop(sweeper, plan, delta, spent, 1)) {
            flag_hit(plan, Axes(sweeper.space.up), plan.hits.back().normal);
        }
    }
}

void plan_move(const Sweeper& sweeper, MovePlan& plan, Vec2 delta, Response response) {
    if (sweeper.surely_clear(plan.position, delta)) {
        plan.go(plan.position + delta, 1);
    } else if (depenetrate(sweeper, plan)) {
        respond(sweeper, plan, delta, response);
        plan.correct(sweeper.flush(plan.position, plan.position - plan.start));
    } else {
        plan.remainder = delta;
    }
}

} // namespace solid2d::detail
