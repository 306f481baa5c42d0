// The `slide` and `rpg` modes.
#include "movement/controller.hpp"
#include "movement/depenetrate.hpp"
#include "movement/nudge.hpp"
#include "movement/slide.hpp"

namespace solid2d::detail {
namespace {

Vec2 wanted_velocity(const Runner& runner, const RunnerInput& input) {
    Vec2 stick{input.input_x, input.input_y};
    // No faster on a diagonal than along the stronger axis.
    if (const double most = larger(extent(stick), 1.0); length(stick) > most) {
        stick = stick * (most / length(stick));
    }
    return stick * runner.horizontal_speed;
}

/// Changes the velocity toward `wanted` at `rate`, and returns the frame's move.
Vec2 approach(Vec2& velocity, Vec2 wanted, double rate, double dt) {
    const Vec2 before = velocity;
    const double gap = length(wanted - before);
    const double gain = rate * dt;
    velocity = rate == 0 || gap <= gain ? wanted : before + (wanted - before) * (gain / gap);
    return rate == 0 ? wanted * dt : velocity * dt - (velocity - before) * (smaller(gap / rate, dt) / 2);
}

/// Nudges a body that walks nearly straight into a door's jamb.
bool nudge_into_doorway(const Sweeper& sweeper, MovePlan& plan, const SweepResult& blocked, Vec2 delta, double most) {
    const Vec2 main = std::abs(delta.x) > std::abs(delta.y) ? Vec2{delta.x, 0} : Vec2{0, delta.y};
    return most > 0 && extent(delta - main) <= extent(main) / 2 && opposes(blocked.normal, main) &&
           nudge_round_corner(sweeper, plan, blocked, main / extent(main), most, blocked.time);
}

/// A body that slides along a wall and presses well into it turns into the first opening that it fits, wherever in the
/// frame that comes. Takes what this uses from `rest`, and returns the share of the frame then spent.
double turn_into_doorway(const Sweeper& sweeper, MovePlan& plan, const SweepResult& blocked, Vec2 heading, Vec2& rest) {
    const Vec2 forward = -blocked.normal;
    const Vec2 sliding = along(rest, forward);
    const double slide = extent(sliding);
    if (forward.x * forward.y != 0 || slide == 0 || dot(heading, forward) < extent(along(heading, forward)) / 2) {
        return 0;
    }
    // An exact fit is blocked by the far jamb's corner alone.
    const std::optional<double> shift =
        sweeper.touch(blocked.end, forward).hit
            ? shift_to_clear(sweeper, blocked, forward, sliding / slide, slide * (1 - blocked.time))
            : 0;
    if (!shift) {
        return 0;
    }
    const double spent = smaller(blocked.time + *shift / slide, 1.0);
    plan.go(blocked.end, blocked.time);
    if (*shift > 0) {
        plan.record(blocked, blocked.time, rest * (1 - blocked.time));
        flag_hit(plan, Axes(sweeper.space.up), blocked.normal);
        plan.go(blocked.end + sliding / slide * *shift, spent);
    }
    rest = rest * (1 - spent);
    // Once it is in by a hair, the far jamb is a wall to slide along and no longer a corner.
    const Vec2 hair = forward * smaller(dot(rest, forward), probe_length);
    plan.go(sweeper.sweep(plan.position, hair).end, spent);
    rest -= hair;
    return spent;
}

/// `heading` is the way that the body is trying to go, which a wall may have taken from its velocity.
void walk_and_slide(const Sweeper& sweeper, const Runner& runner, MovePlan& plan, Vec2 delta, Vec2 heading) {
    double spent = 0;
    if (const SweepResult blocked = sweeper.sweep(plan.position, delta); !blocked.hit) {
        if (runner.slope_slide) {
            plan.go(blocked.end, 1);
            return;
        }
    } else if (nudge_into_doorway(sweeper, plan, blocked, delta, runner.corner_correction)) {
        spent = blocked.time;
        delta = delta * (1 - spent);
    } else {
        spent = turn_into_doorway(sweeper, plan, blocked, heading, delta);
    }
    respond(sweeper, plan, delta, runner.slope_slide ? Response::slide : Response::per_axis, spent);
}

void all_or_nothing(const Sweeper& sweeper, MovePlan& plan, Vec2 delta) {
    const SweepResult sweep = sweeper.sweep(plan.position, delta);
    if (!sweep.hit) {
        plan.go(sweep.end, 1);
        return;
    }
    plan.remainder = delta;
    plan.record(sweep, sweep.time, delta * (1 - sweep.time));
    const bool x_blocked = sweeper.sweep(plan.position, {delta.x, 0}).hit;
    const bool y_blocked = sweeper.sweep(plan.position, {0, delta.y}).hit;
    // If neither axis is blocked alone, it is the two together.
    const Axes axes(sweeper.space.up);
    if (delta.x != 0 && (x_blocked || !y_blocked)) {
        flag_hit(plan, axes, {delta.x > 0 ? -1.0 : 1.0, 0});
    }
    if (delta.y != 0 && (y_blocked || !x_blocked)) {
        flag_hit(plan, axes, {0, delta.y > 0 ? -1.0 : 1.0});
    }
}

} // namespace

void run_top_down(const Space& space, const Runner& runner, const RunnerInput& input, double dt, Character& character,
                  MovePlan& plan) {
    Vec2 velocity = character.velocity;
    Vec2 heading;
    Vec2 delta;
    if (input.displacement) {
        heading = delta = *input.displacement;
        velocity = extent(delta) < max_speed * dt ? delta / dt : Vec2{};
    } else {
        heading = input.velocity.value_or(wanted_velocity(runner, input));
        delta = approach(velocity, heading, input.velocity ? 0 : runner.acceleration, dt);
    }

    Sweeper sweeper(space, character.shape, character.filter,
                    character.shape.bounds().moved(plan.position).grown(extent(delta) + 1));
    sweeper.one_ways = OneWays::solid;
    if (!depenetrate(sweeper, plan)) {
        plan.remainder = delta;
        character.velocity = {};
        return;
    }
    if (runner.mode == RunnerMode::rpg) {
        all_or_nothing(sweeper, plan, delta);
        character.velocity = plan.remainder == Vec2{} ? velocity : Vec2{};
    } else {
        walk_and_slide(sweeper, runner, plan, delta, heading);
        character.velocity = deflect(velocity, plan.hits, Response::slide);
    }
    plan.correct(sweeper.flush(plan.position, plan.position - plan.start));
    plan.stand_on(GroundMover(sweeper, character.state.walk_limits).ground_at(plan.position));
}

} // namespace solid2d::detail
