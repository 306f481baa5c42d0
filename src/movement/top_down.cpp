// The `slide` and `rpg` modes.
#include "movement/controller.hpp"
#include "movement/depenetrate.hpp"
#include "movement/slide.hpp"

namespace solid2d::detail {
namespace {

Vec2 walking_velocity(const Runner& runner, const RunnerInput& input, Vec2 current, double dt) {
    Vec2 stick{input.input_x, input.input_y};
    // No faster on a diagonal than along the stronger axis.
    if (const double most = larger(extent(stick), 1.0); length(stick) > most) {
        stick = stick * (most / length(stick));
    }
    const Vec2 wanted = stick * runner.horizontal_speed;
    const double gap = length(wanted - current);
    const double gain = runner.acceleration * dt;
    return runner.acceleration == 0 || gap <= gain ? wanted : current + (wanted - current) * (gain / gap);
}

/// Nudges a body that walks nearly straight into a door's jamb. Returns the share of the move that this took.
double enter_doorway(const Sweeper& sweeper, MovePlan& plan, Vec2 delta, double most) {
    const Vec2 main = std::abs(delta.x) > std::abs(delta.y) ? Vec2{delta.x, 0} : Vec2{0, delta.y};
    const SweepResult blocked = sweeper.sweep(plan.position, delta);
    const bool head_on = blocked.hit && extent(delta - main) <= extent(main) / 2 && opposes(blocked.normal, main);
    return head_on && nudge_round_corner(sweeper, plan, blocked, main / extent(main), most, blocked.time) ? blocked.time
                                                                                                          : 0;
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
    Vec2 velocity;
    if (input.displacement) {
        velocity = extent(*input.displacement) < max_speed * dt ? *input.displacement / dt : Vec2{};
    } else {
        velocity = input.velocity ? *input.velocity : walking_velocity(runner, input, character.velocity, dt);
    }
    const Vec2 delta = input.displacement.value_or(velocity * dt);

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
        const double spent =
            runner.corner_correction > 0 ? enter_doorway(sweeper, plan, delta, runner.corner_correction) : 0;
        respond(sweeper, plan, delta * (1 - spent), runner.slope_slide ? Response::slide : Response::per_axis, spent);
        character.velocity = deflect(velocity, plan.hits, Response::slide);
    }
    plan.correct(sweeper.flush(plan.position, plan.position - plan.start));
    plan.stand_on(GroundMover(sweeper, character.state.walk_limits).ground_at(plan.position));
}

} // namespace solid2d::detail
