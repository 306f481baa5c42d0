// The `platformer` and `grounded` modes: chooses what moves the body in this frame, and makes that move.
#include "movement/abilities/dash.hpp"
#include "movement/abilities/drop.hpp"
#include "movement/abilities/knocks.hpp"
#include "movement/abilities/ladders.hpp"
#include "movement/abilities/ledges.hpp"
#include "movement/abilities/wall_climbing.hpp"
#include "movement/abilities/walls.hpp"
#include "movement/air.hpp"
#include "movement/depenetrate.hpp"
#include "movement/platformer_velocity.hpp"

namespace solid2d::detail {
namespace {

class Platformer : PlatformerFrame {
public:
    Platformer(Sweeper& swept, const Runner& settings, const RunnerInput& given, double seconds, Character& character,
               MovePlan& planned)
        : PlatformerFrame{swept,
                          {swept, character.state.walk_limits},
                          Axes(swept.space.up),
                          settings,
                          given,
                          seconds,
                          character.state,
                          planned,
                          Axes(swept.space.up).offset(given.velocity.value_or(character.velocity)),
                          given.jump && !character.state.jump_was_down},
          takes_input_(settings.mode == RunnerMode::platformer && !given.velocity) {}

    /// Returns the new velocity.
    Vec2 run() {
        const bool was_supported = state.supported;
        if (state.impulse != Vec2{}) [[unlikely]] {
            take_launch(*this);
        }
        find_ground();
        if (!takes_input_) {
            state.interrupt();
        } else if (input.dash) [[unlikely]] {
            start_dash(*this);
        }
        if (!takes_input_ || state.dash_left > 0 || !move_holding_on()) {
            move_freely();
        }
        plan.flags.landed = grounded() && (!began_on_ground_ || !was_supported || plan.flags.jumped);
        plan.landing_speed = plan.flags.landed ? plan.landing_speed : 0;
        bounce_off_spring(*this);
        note_wall(*this);
        plan.flags.on_ladder = state.climbing && !grounded();
        plan.flags.on_ledge = state.hold == WallHold::ledge;
        plan.flags.wall_climbing = state.hold == WallHold::climbing;
        return axes.vector(speed.side, speed.up);
    }

private:
    void find_ground() {
        if (speed.up <= 0) {
            plan.stand_on(mover.ground_at(plan.position));
        }
        if (Vec2 velocity = axes.vector(speed.side, speed.up);
            input.drop && drop_through(sweeper, plan, velocity, state)) {
            speed = axes.offset(velocity);
            state.momentum = runner.platform_momentum ? state.momentum : 0;
        }
        began_on_ground_ = grounded();
        if (grounded()) {
            plan.landing_speed = state.supported ? 0 : larger(-speed.up, 0.0);
            stand(runner, state, speed);
        } else if (state.supported) {
            Offset leaving = speed;
            leave_ground(runner, axes, state, input.velocity ? leaving : speed);
        }
    }

    /// On a ladder, a wall or a ledge. False if the body holds none, or is jumping off.
    bool move_holding_on() {
        pressed = std::exchange(state.press_waiting, false) || pressed;
        if (pressed && state.holds_on()) {
            const bool kicks_off = state.hold == WallHold::climbing && jumps_off_walls(runner);
            foothold_ = state.climbing                  ? JumpKind::ladder
                        : state.hold == WallHold::ledge ? JumpKind::ledge
                        : kicks_off                     ? JumpKind::none
                                                        : JumpKind::wall;
            state.interrupt();
            return false;
        }
        if (state.hold == WallHold::none && hold_ladder(*this)) {
            climb_ladder(*this);
        } else if ((input.grab || state.hold != WallHold::none) && !pressed && hold_wall(*this)) {
            climb_wall(*this);
        } else if (state.hold != WallHold::none && hold_ledge(*this)) {
            hold_on();
        } else {
            return false;
        }
        state.dropping = false;
        finish(false, speed.side);
        return true;
    }

    void move_freely() {
        const Space& space = sweeper.space;
        const Zone zone = zone_in_frame(space, bounds_at(plan.position), axes.up * speed.up, dt, sweeper.filter());
        const Offset own = axes.offset(input.acceleration);
        const Conditions conditions{surface_underfoot(*this).grip,
                                    zone.gravity_scale * input.gravity_scale,
                                    own.up,
                                    zone.drag,
                                    zone.swim,
                                    state.launched};
        const double falling = speed.up;
        Offset move = state.dash_left > 0 ? dash(conditions)
                      : input.velocity    ? set_move(dt)
                                          : run_and_jump(conditions, dt);

        // One who stands is not lifted by a wind.
        const Offset current = axes.offset(zone.current);
        move = {move.side + current.side * dt, move.up + current.up * dt};
        if (state.impulse != Vec2{} || own.side != 0) [[unlikely]] {
            move.side +=
                dot(drift(state.impulse, axes.side * own.side, runner.impulse_drag + zone.drag, dt), axes.side);
        }
        if (state.dropping) [[unlikely]] {
            stay_under(*this, move);
        }
        if (runner.ledge_grab && takes_input_ && !plan.flags.dashing && grab_ledge(*this, move)) {
            finish(false, 0);
        } else {
            travel(move, falling);
            track_ladder_lead(*this);
        }
    }

    /// For time in which a dash or the game sets the speed. A press meanwhile waits for as long as the buffer lasts.
    Offset set_move(double seconds) {
        const Offset move = take_velocity(state, speed, grounded(), seconds);
        const bool held_in_dash = plan.flags.dashing && input.jump;
        state.buffer_left = pressed ? runner.jump_buffer : state.buffer_left;
        state.press_waiting = pressed || (state.press_waiting && (state.buffer_left > 0 || held_in_dash));
        pressed = false;
        return move;
    }

    Offset dash(const Conditions& conditions) {
        const DashStep step = continue_dash(runner, state, dt);
        plan.flags.dashing = true;
        speed = axes.offset(step.velocity);
        if (speed.up > 0) {
            state.supported = plan.flags.on_ground = false;
            state.coyote_left = 0;
        }
        Offset move = set_move(step.seconds);
        if (state.dash_left == 0) {
            // It goes its length and no more, so it ends at the speed that the input asks for.
            speed = {input.input_x * top_speed(runner, conditions.drag), 0};
        }
        if (step.rest > 0) {
            const Offset after = run_and_jump(conditions, step.rest);
            move = {move.side + after.side, move.up + after.up};
        }
        return move;
    }

    Offset run_and_jump(const Conditions& conditions, double seconds) {
        PlatformerVelocity rules(runner, input, seconds, state, speed, conditions, Walls{*this});
        rules.grounded = grounded();
        rules.pressed = std::exchange(state.press_waiting, false) || pressed;
        rules.foothold = foothold_;
        if (grounded() && conditions.pull(runner.gravity) < 0) [[unlikely]] {
            rules.grounded = false;
            leave_ground(runner, axes, state, speed);
        }
        const Offset move = rules.next_move(axes);
        plan.flags.on_ground = rules.grounded;
        plan.flags.wall_sliding = rules.wall_sliding;
        plan.flags.jumped = rules.jumped != JumpKind::none;
        plan.jump = rules.jumped;
        return move;
    }

    /// `falling` is the upward speed with which the frame began.
    void travel(Offset rest, double falling) {
        const double way = rest.side;
        double spent = plan.flags.dashing ? nudge_dash(*this, rest) : 0;
        rest.side *= 1 - spent;
        const double correction = plan.flags.dashing                      ? dash_correction(runner)
                                  : runner.mode == RunnerMode::platformer ? runner.corner_correction
                                                                          : 0;
        bool landed = false;
        plan.landing_speed = larger(-speed.up, plan.landing_speed);
        // On the ground and in the air by turns: off a ledge, onto a slope, off its end.
        for (int turns = 0; turns < 4; ++turns) {
            if (grounded()) {
                const WalkEnd end = walk(mover, plan, rest.side, runner.ground_snap_tolerance, spent);
                plan.flags.on_ground = end.grounded;
                if (end.left == 0) {
                    break;
                }
                spent = 1 - (1 - spent) * (end.left / rest.side);
                rest = {end.left, 0};
            }
            const FlightEnd end = fly(mover, plan, rest, correction, spent);
            if (!end.landed) {
                break;
            }
            if (!landed && speed.up < falling && falling < 0) {
                // Under a steady pull, the square of the speed grows with the distance.
                plan.landing_speed = std::sqrt(falling * falling * (1 - end.spent) + speed.up * speed.up * end.spent);
            }
            landed = true;
            spent = end.spent;
            rest = {end.left, 0};
        }
        finish(landed, way);
    }

    /// What a wall leaves of the speed toward it: as much as keeps up with one that is moving away.
    void stop_at_wall(double way) {
        const double side = std::copysign(1.0, way);
        if (dot(state.impulse, axes.side) * way > 0) {
            state.impulse = {};
        }
        // A platform's momentum may hold the body to a wall that its own speed is leaving.
        if (speed.side * way < 0) {
            return;
        }
        double receding = infinity;
        for (const Contact& hit : plan.hits) {
            if (dot(hit.normal, axes.side) * side < 0 && !mover.walkable(hit.normal)) {
                receding = smaller(receding, receding_speed(*this, hit.ref, side));
            }
        }
        const double carried = larger((state.momentum + dot(state.ground_velocity, axes.side)) * side, 0.0);
        // One that has left no room to follow it into has stalled, whatever its velocity says.
        const bool follows =
            receding > carried && receding < infinity && dot(plan.position - plan.start, axes.side) != 0;
        speed.side = follows ? smaller(receding - carried, std::abs(speed.side)) * side : 0;
    }

    void finish(bool landed, double way) {
        plan.correct(sweeper.flush(plan.position, plan.position - plan.start));
        if (plan.flags.hit_wall_x) {
            stop_at_wall(way);
        }
        speed.up = landed ? 0 : plan.flags.hit_ceiling ? smaller(speed.up, 0.0) : speed.up;
        if (!grounded() && speed.up <= 0) {
            // A fall that ends exactly on the ground, or in a wedge, has landed too.
            const SweepResult ground = mover.ground_at(plan.position);
            plan.stand_on(ground);
            if (ground.hit && !began_on_ground_ && !landed) {
                plan.flags.hit_wall_y = true;
                plan.record(ground, 1, {});
            }
        }
        if (grounded()) {
            stand(runner, state, speed);
            state.launched = state.dropping = false;
        }
        // One that has just walked off an edge takes it along in its next frame.
        if (grounded() || !state.supported) {
            state.ground_velocity = {};
        }
    }

    const bool takes_input_;
    bool began_on_ground_ = false;
    JumpKind foothold_ = JumpKind::none;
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
