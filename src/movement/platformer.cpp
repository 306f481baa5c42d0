// The `platformer` and `grounded` modes: makes the move that PlatformerVelocity asks for, or climbs.
#include "movement/air.hpp"
#include "movement/controller.hpp"
#include "movement/depenetrate.hpp"
#include "movement/nudge.hpp"
#include "movement/platformer_velocity.hpp"
#include "movement/slide.hpp"

#include <utility>

namespace solid2d::detail {
namespace {

/// How far a stick must be pushed to take hold of a ladder, so that running past one does not.
constexpr double ladder_input = 0.3;
/// A face within about 12 degrees of upright can be slid down slowly and jumped off.
constexpr double wall_lean = 0.2;

struct WallProbe {
    const GroundMover& mover;
    const MovePlan& plan;

    bool operator()(double sign) const {
        const SweepResult contact = mover.sweeper.touch(plan.position, mover.axes.side * sign);
        return contact.hit && std::abs(dot(contact.normal, mover.axes.up)) <= wall_lean;
    }
};

class Platformer {
public:
    Platformer(Sweeper& sweeper, const Runner& runner, const RunnerInput& input, double dt, Character& character,
               MovePlan& plan)
        : sweeper_(sweeper), mover_(sweeper, character.state.walk_limits), axes_(mover_.axes), runner_(runner),
          input_(input), dt_(dt), state_(character.state), plan_(plan),
          velocity_rules_(runner, input, dt, state_, axes_.offset(input.velocity.value_or(character.velocity)),
                          {mover_, plan}),
          speed_(velocity_rules_.speed) {}

    /// Returns the new velocity.
    Vec2 run() {
        find_ground();
        if (state_.uses_ladders && !input_.velocity && hold_ladder(velocity_rules_.pressed())) {
            climb();
        } else {
            state_.climbing = false;
            const Offset wanted = velocity_rules_.next_move(axes_);
            plan_.flags.on_ground = velocity_rules_.grounded;
            move(wanted);
        }
        return axes_.vector(speed_.side, speed_.up);
    }

private:
    [[nodiscard]] bool grounded() const { return plan_.flags.on_ground; }

    void find_ground() {
        if (speed_.up <= 0) {
            plan_.stand_on(mover_.ground_at(plan_.position));
        }
        began_on_ground_ = grounded();
        if (grounded()) {
            velocity_rules_.stand();
        } else if (state_.supported) {
            velocity_rules_.leave_ground(axes_);
        }
    }

    void move(Offset rest) {
        const double way = rest.side;
        double spent = 0;
        bool landed = false;
        // On the ground and in the air by turns: off a ledge, onto a slope, off its end.
        for (int turns = 0; turns < 4; ++turns) {
            if (grounded()) {
                const WalkEnd end = walk(mover_, plan_, rest.side, runner_.ground_snap_tolerance, spent);
                plan_.flags.on_ground = end.grounded;
                if (end.left == 0) {
                    break;
                }
                spent = 1 - (1 - spent) * (end.left / rest.side);
                rest = {end.left, 0};
            }
            const double correction = runner_.mode == RunnerMode::platformer ? runner_.corner_correction : 0;
            const FlightEnd end = fly(mover_, plan_, rest, correction, spent);
            if (!end.landed) {
                break;
            }
            landed = true;
            spent = end.spent;
            rest = {end.left, 0};
        }
        finish(landed, way);
    }

    void finish(bool landed, double way) {
        plan_.correct(sweeper_.flush(plan_.position, plan_.position - plan_.start));
        // A platform's momentum may hold the body to a wall that its own speed is leaving.
        const bool into_wall = plan_.flags.hit_wall_x && speed_.side * way >= 0;
        speed_.side = into_wall ? 0 : speed_.side;
        speed_.up = landed ? 0 : plan_.flags.hit_ceiling ? smaller(speed_.up, 0.0) : speed_.up;
        if (!grounded() && speed_.up <= 0) {
            // A fall that ends exactly on the ground, or in a wedge, has landed too.
            const SweepResult ground = mover_.ground_at(plan_.position);
            plan_.stand_on(ground);
            if (ground.hit && !began_on_ground_ && !landed) {
                plan_.flags.hit_wall_y = true;
                plan_.record(ground, 1, {});
            }
        }
        if (grounded()) {
            velocity_rules_.stand();
        }
        // One that has just walked off an edge takes it along in its next frame.
        if (grounded() || !state_.supported) {
            state_.ground_velocity = {};
        }
    }

    /// Whether a ladder goes on below the feet, even on the far side of a platform as thick as the body is tall.
    [[nodiscard]] bool ladder_below(Vec2 at) const {
        const Aabb own = sweeper_.local_bounds.moved(at);
        const Aabb below = own.moved(-axes_.up * std::abs(dot(own.size(), axes_.up))).swept(-axes_.up);
        return sweeper_.overlaps({Convex::of(below), {}}, ColliderKind::ladder);
    }

    /// One who is already climbing keeps hold through a one-way platform at the ladder's top.
    [[nodiscard]] bool on_ladder() const {
        const Placed body{sweeper_.shape, plan_.position};
        return sweeper_.overlaps(body, ColliderKind::ladder) ||
               (state_.climbing && sweeper_.overlaps(body, ColliderKind::one_way) && ladder_below(plan_.position));
    }

    /// Where a nudge would let a climber that has hit a corner go on along the ladder.
    [[nodiscard]] std::optional<Vec2> way_into_shaft(const SweepResult& blocked, Vec2 forward) const {
        const std::optional<Vec2> place =
            blocked.hit && runner_.corner_correction > 0 && opposes(blocked.normal, forward)
                ? nudged(sweeper_, blocked, forward, runner_.corner_correction)
                : std::nullopt;
        const bool leads_on =
            place && (forward == axes_.up ? sweeper_.overlaps({sweeper_.shape, *place}, ColliderKind::ladder)
                                          : ladder_below(*place));
        return leads_on ? place : std::nullopt;
    }

    /// Not by what the body stands on: with a floor and a ladder's top both underfoot, that is either.
    bool can_climb_down() {
        if (!ladder_below(plan_.position)) {
            return false;
        }
        sweeper_.one_ways = OneWays::open;
        const SweepResult floor = sweeper_.touch(plan_.position, -axes_.up);
        const bool open = !floor.hit || way_into_shaft(floor, -axes_.up);
        sweeper_.one_ways = OneWays::one_way;
        return open;
    }

    bool hold_ladder(bool pressed) {
        if (state_.climbing && pressed) {
            // Jumping off is a jump from the ground, but one that refills nothing.
            state_.climbing = false;
            state_.coyote_left = larger(runner_.coyote_time, dt_);
            return false;
        }
        const bool down = input_.input_y > ladder_input;
        if (grounded() && !(input_.input_y < -ladder_input)) {
            return state_.climbing = down && can_climb_down();
        }
        const bool reaches = std::abs(input_.input_y) > ladder_input && !pressed && (!state_.can_cut || speed_.up <= 0);
        return state_.climbing = (state_.climbing || reaches) && on_ladder();
    }

    void climb() {
        state_.supported = state_.can_cut = false;
        state_.coyote_left = state_.buffer_left = state_.wall_jump_left = state_.momentum = 0;
        speed_ = {input_.input_x * runner_.climb_speed, -input_.input_y * runner_.climb_speed};
        sweeper_.one_ways = speed_.up < 0 && ladder_below(plan_.position) ? OneWays::open : OneWays::one_way;
        const Vec2 delta = axes_.vector(speed_.side, speed_.up) * dt_;
        const SweepResult blocked = sweeper_.sweep(plan_.position, axes_.up * (speed_.up * dt_));
        if (const std::optional<Vec2> place = way_into_shaft(blocked, speed_.up > 0 ? axes_.up : -axes_.up)) {
            plan_.go(blocked.end, blocked.time);
            plan_.go(*place, blocked.time);
            respond(sweeper_, plan_, along(delta, axes_.side) * (1 - blocked.time), Response::slide, blocked.time);
        } else {
            respond(sweeper_, plan_, delta, Response::slide);
        }
        sweeper_.one_ways = OneWays::one_way;
        plan_.flags.on_ground = false;
        if (!on_ladder()) {
            // Off the top, the body stands on it, and does not hop.
            const double overshoot = larger(speed_.up, 0.0) * dt_ + probe_length;
            if (const SweepResult top = sweeper_.sweep(plan_.position, -axes_.up * overshoot); top.hit) {
                plan_.go(top.end, 1);
            }
            state_.climbing = false;
            speed_.up = smaller(speed_.up, 0.0);
        }
        finish(false, speed_.side);
    }

    Sweeper& sweeper_;
    const GroundMover mover_;
    const Axes& axes_;
    const Runner& runner_;
    const RunnerInput& input_;
    double dt_;
    RunnerState& state_;
    MovePlan& plan_;
    PlatformerVelocity<WallProbe> velocity_rules_;
    Offset& speed_;
    bool began_on_ground_ = false;
};

/// Where the frame will most likely go. Whatever goes farther is still traced rightly, only more slowly.
Aabb likely_reach(const Runner& runner, const RunnerInput& input, double dt, const Character& character, Vec2 position,
                  const Axes& axes) {
    const Vec2 velocity = input.velocity.value_or(character.velocity);
    const double across =
        larger(std::abs(dot(velocity, axes.side)), std::abs(input.input_x) * runner.horizontal_speed) +
        std::abs(character.state.momentum);
    const double upward = input.jump && !character.state.jump_was_down ? -runner.jump_strength : dot(velocity, axes.up);
    // On the ground it may follow a slope, and looks for one twice as far down as it goes across.
    const double slope = character.state.supported ? across * dt : 0;
    const Vec2 spare = axes.side * (across * dt);
    return character.shape.bounds()
        .moved(position)
        .swept(axes.up * (upward * dt))
        .swept(axes.up * slope)
        .swept(-axes.up * (runner.gravity * dt * dt + runner.ground_snap_tolerance + 2 * slope))
        .grown(spare + Vec2{0.01, 0.01});
}

} // namespace

void run_platformer(const Space& space, const Runner& runner, const RunnerInput& input, double dt, Character& character,
                    MovePlan& plan) {
    Sweeper sweeper(space, character.shape, character.filter,
                    likely_reach(runner, input, dt, character, plan.position, Axes(space.up)));
    character.velocity =
        depenetrate(sweeper, plan) ? Platformer(sweeper, runner, input, dt, character, plan).run() : Vec2{};
}

} // namespace solid2d::detail
