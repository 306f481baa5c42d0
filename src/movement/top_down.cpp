// The `slide` and `rpg` modes.
#include "movement/abilities/dash.hpp"
#include "movement/abilities/knocks.hpp"
#include "movement/depenetrate.hpp"
#include "movement/nudge.hpp"
#include "movement/slide.hpp"
#include "movement/steering.hpp"

namespace solid2d::detail {
namespace {

Vec2 wanted_velocity(const Runner& runner, const RunnerInput& input, double drag) {
    Vec2 stick{input.input_x, input.input_y};
    // No faster on a diagonal than along the stronger axis.
    if (const double most = larger(extent(stick), 1.0); length(stick) > most) {
        stick = stick * (most / length(stick));
    }
    return stick * top_speed(runner, drag);
}

/// What the body itself does in a frame.
struct Stride {
    Vec2 delta;
    Vec2 velocity; ///< At its end.
    Vec2 heading;  ///< The way that it is trying to go, which a wall may have taken from its velocity.
    bool dashing = false;
};

Stride next_stride(const Runner& runner, const RunnerInput& input, double drag, double dt, Character& character) {
    RunnerState& state = character.state;
    if (input.displacement || input.velocity) {
        state.interrupt();
        const Vec2 delta = input.displacement ? *input.displacement : *input.velocity * dt;
        return {delta, input.velocity.value_or(extent(delta) < max_speed * dt ? delta / dt : Vec2{}), delta};
    }
    const Vec2 wanted = wanted_velocity(runner, input, drag);
    if (asks_to_dash(runner, input, state)) {
        start_dash(runner, state, {input.input_x, input.input_y});
    }
    if (state.dash_left > 0) {
        const DashStep step = continue_dash(runner, state, dt);
        return {step.velocity * step.seconds + wanted * step.rest, state.dash_left > 0 ? step.velocity : wanted,
                state.heading, true};
    }
    Vec2 velocity = character.velocity;
    const Vec2 delta = steer(velocity, wanted, ground_rates(runner, 1), dt);
    return {delta, velocity, wanted};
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

void walk_and_slide(const Sweeper& sweeper, const Runner& runner, MovePlan& plan, Vec2 delta, Vec2 heading) {
    double spent = 0;
    if (const SweepResult blocked = sweeper.sweep(plan.position, delta); !blocked.hit) {
        if (runner.slope_slide) {
            plan.go(blocked.end, 1);
            return;
        }
    } else if (nudge_into_doorway(sweeper, plan, blocked, delta,
                                  plan.flags.dashing ? dash_correction(runner) : runner.corner_correction)) {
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
    RunnerState& state = character.state;
    const Aabb bounds = character.shape.bounds().moved(plan.position);
    const Zone zone = space.has_zones ? zone_at(space, bounds, character.filter) : Zone{};
    const auto [delta, velocity, heading, dashing] = next_stride(runner, input, zone.drag, dt, character);
    state.heading = extent(heading) > eps ? heading : state.heading;
    plan.flags.dashing = dashing;
    Vec2 forced = zone.current * dt;
    if (state.impulse != Vec2{} || input.acceleration != Vec2{}) {
        forced += drift(state.impulse, input.acceleration, runner.impulse_drag + zone.drag, dt);
    }

    Sweeper sweeper(space, character.shape, character.filter, bounds.grown(extent(delta) + extent(forced) + 1));
    sweeper.one_ways = OneWays::solid;
    if (!depenetrate(sweeper, plan)) {
        plan.remainder = delta;
        character.velocity = {};
        return;
    }
    if (runner.mode == RunnerMode::rpg) {
        all_or_nothing(sweeper, plan, delta);
        character.velocity = plan.remainder == Vec2{} ? velocity : Vec2{};
        if (forced != Vec2{}) {
            // Only the body's own step is all or nothing.
            const Vec2 refused = plan.remainder;
            respond(sweeper, plan, forced, Response::slide, 1);
            plan.remainder = refused;
        }
    } else {
        walk_and_slide(sweeper, runner, plan, delta + forced, heading);
        character.velocity = deflect(velocity, plan.hits, Response::slide);
    }
    if (!plan.hits.empty()) {
        state.impulse = deflect(state.impulse, plan.hits, Response::slide);
        bounce_off_spring(space, plan, state);
    }
    plan.correct(sweeper.flush(plan.position, plan.position - plan.start));
    plan.stand_on(GroundMover(sweeper, state.walk_limits).ground_at(plan.position));
}

} // namespace solid2d::detail
