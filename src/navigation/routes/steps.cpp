#include "navigation/routes/steps.hpp"

#include "movement/steering.hpp"

namespace solid2d::detail::routes {
namespace {

/// px from its place, and px/s, at which a body is at rest there.
constexpr double rest_distance = eps / 8;
constexpr double rest_speed = 1e-4;
/// Seconds. A walk may fall for this long, as it does down a stair.
constexpr double longest_stumble = 0.2;
/// Seconds for which a step may go on after it should have ended.
constexpr double overtime = 0.5;
constexpr double longest_flight = 20;
constexpr double longest_slide = 4;

Rates rates_of(const Simulator& simulator, const Pose& pose, const Footing& footing) {
    const double in_air = rate_of(simulator.runner.air_acceleration);
    return pose.on_ground ? ground_rates(simulator.runner, footing.grip) : Rates{in_air, in_air};
}

/// The highest speed to ask for that still lets the body stop within `distance`. It allows for the frame's own ramp, so
/// the body stops on the spot and never turns round.
double approach_speed(double distance, double speed, Rates rates, double dt) {
    const double per_gain = 1 / larger(rates.speeding_up, eps);
    const double per_loss = 1 / larger(rates.slowing_down, eps);
    if (speed * dt + speed * speed * per_loss / 2 < distance) {
        const double a = (per_loss - per_gain) / 2;
        const double b = dt + speed * per_gain;
        const double c = distance + speed * speed * per_gain / 2;
        const double square = b * b + 4 * a * c;
        return square < 0 ? infinity : 2 * c / (b + std::sqrt(square));
    }
    if (per_loss == 0) {
        return distance / dt;
    }
    const double spare = distance / per_loss - speed * speed / 2;
    const double least = speed - dt / per_loss;
    return spare <= rest_distance / (8 * per_loss) ? 0 : (least + std::sqrt(least * least + 4 * spare)) / 2;
}

Keys keys_to_go(Simulator& simulator, const Step& step, const Pose& pose, double dt) {
    const Axes axes = simulator.axes();
    const Offset gap = axes.offset(step.to - position_on(simulator, pose, step.lift));
    const auto stick = [](double speed, double top) { return top > 0 ? std::clamp(speed / top, -1.0, 1.0) + 0.0 : 0; };
    const auto beyond_rest = [](double distance) { return std::abs(distance) > rest_distance ? distance : 0; };
    if (step.end == Step::End::ladder) {
        const double stride = simulator.runner.climb_speed * dt;
        return {.stick = {stick(beyond_rest(gap.side), stride), stick(-beyond_rest(gap.up), stride)},
                .crouch = step.crouch};
    }
    const Footing footing = simulator.footing_of(pose);
    const double way = gap.side < 0 ? -1 : 1;
    const double speed = (dot(pose.velocity, axes.side) + footing.drift) * way;
    const double wanted = speed < -rest_speed && std::abs(gap.side) < -speed * dt
                              ? 0
                              : approach_speed(std::abs(beyond_rest(gap.side)), larger(speed, 0.0),
                                               rates_of(simulator, pose, footing), dt);
    return {.stick = {stick(wanted * way - footing.drift, top_speed(simulator.runner, footing.zone.drag)), 0},
            .crouch = step.crouch};
}

bool is_falling(const Simulator& simulator, const Pose& pose) {
    const Runner& runner = simulator.runner;
    const double limit = smaller(runner.gravity * runner.fall_gravity_scale * longest_stumble, runner.max_fall_speed);
    return !pose.on_ground &&
           (pose.state.launched || pose.state.holds_on() || std::abs(dot(pose.velocity, simulator.axes().up)) >= limit);
}

Status status_of_go(Simulator& simulator, const Step& step, const Pose& pose) {
    const Axes axes = simulator.axes();
    const Vec2 gap = step.to - position_on(simulator, pose, step.lift);
    const RunnerState& state = pose.state;
    const bool calm = !state.jump_was_down && !state.dash_was_down && state.buffer_left == 0 && state.impulse == Vec2{};
    if (step.end == Step::End::ladder) {
        const bool arrived = calm && extent(gap) <= rest_distance && extent(pose.velocity) <= rest_speed;
        return !pose.on_ladder() ? Status::failed : arrived ? Status::done : Status::going;
    }
    if (is_falling(simulator, pose)) {
        return Status::failed;
    }
    const bool arrived = std::abs(dot(gap, axes.side)) <= rest_distance && pose.on_ground && calm && state.supported &&
                         !state.climbing &&
                         std::abs(dot(pose.velocity, axes.side) + simulator.footing_of(pose).drift) <= rest_speed;
    return arrived ? Status::done : Status::going;
}

bool is_creep(const Step& step) {
    return step.kind == Step::Kind::fall && step.y > 0;
}

/// px that the run-up has still to go.
double run_left(const Simulator& simulator, const Step& step, const Pose& pose) {
    return (step.mark - dot(position_on(simulator, pose, step.from_lift), simulator.axes().side)) * step.run;
}

bool is_running_up(const Simulator& simulator, const Step& step, const Pose& pose, double dt) {
    if (step.run == 0) {
        return false;
    }
    const double left = run_left(simulator, step, pose);
    const bool has_room = left > eps && left + eps >= dot(pose.velocity, simulator.axes().side) * step.run * dt;
    return has_room || (step.kind == Step::Kind::fall && pose.on_ground && pose.lift == step.from_lift);
}

void press(const Simulator& simulator, const Step& step, StepProgress& progress, const Pose& pose, Keys& keys) {
    switch (step.kind) {
    case Step::Kind::jump:
        // A press needs a frame with the button up before it, in which a wall must not be lost.
        keys.jump = !pose.state.jump_was_down;
        keys.stick.x = keys.jump || simulator.wall_of(pose) == 0 ? keys.stick.x : simulator.wall_of(pose);
        progress.pressed = keys.jump;
        return;
    case Step::Kind::dash:
        keys.dash = progress.pressed = !pose.state.dash_was_down;
        keys.stick.y = step.y;
        return;
    case Step::Kind::drop:
        keys.drop = true;
        [[fallthrough]];
    default:
        progress.pressed = true;
    }
}

} // namespace

bool Headway::has_ceased(const Simulator& simulator, const Step& step, const Pose& pose) {
    const Vec2 gap = step.to - position_on(simulator, pose, step.lift);
    const double left = step.kind != Step::Kind::go     ? run_left(simulator, step, pose)
                        : step.end == Step::End::ladder ? extent(gap)
                                                        : std::abs(dot(gap, simulator.axes().side));
    // A body that slides past its place on ice needs a while to come back. One that stands needs none.
    const bool stands = std::abs(left - std::exchange(last_left_, left)) < rest_distance;
    idle_ = left < least_left_ - rest_distance ? 0 : idle_ + simulator.dt * (stands ? 16 : 1);
    least_left_ = smaller(least_left_, left);
    return idle_ > longest_slide;
}

double braking_distance(Simulator& simulator, const Pose& pose) {
    const Footing footing = simulator.footing_of(pose);
    const double speed = dot(pose.velocity, simulator.axes().side) + footing.drift;
    const double braking = speed * std::abs(speed) / (2 * larger(rates_of(simulator, pose, footing).slowing_down, 1.0));
    return braking + dot(pose.state.impulse, simulator.axes().side) / larger(simulator.runner.impulse_drag, 1.0);
}

Keys keys_for(Simulator& simulator, const Step& step, StepProgress& progress, const Pose& pose, double dt) {
    if (step.kind == Step::Kind::go || step.kind == Step::Kind::ride) {
        progress.elapsed += step.kind == Step::Kind::ride ? dt : 0;
        return keys_to_go(simulator, step, pose, dt);
    }
    if (!progress.begun && is_running_up(simulator, step, pose, dt)) {
        return is_creep(step)
                   ? keys_to_go(simulator, {.crouch = step.crouch, .to = simulator.axes().side * step.mark}, pose, dt)
                   : Keys{.stick = {1.0 * step.run, 0}, .crouch = step.crouch};
    }
    progress.begun = true;
    const double now = progress.elapsed + dt / 2;
    progress.elapsed += dt;
    if (step.end == Step::End::ladder && now > step.duration) {
        progress.pressed = true;
        return {.stick = {0, step.kind == Step::Kind::climb ? 1.0 * step.y : -1}, .crouch = step.crouch};
    }
    const bool holds_y = step.kind == Step::Kind::climb || step.kind == Step::Kind::scale;
    Keys keys{.stick = {1.0 * (now < step.turn ? step.x : step.then_x), holds_y ? 1.0 * step.y : 0},
              .jump = simulator.runner.jump_cut > 0 && pose.state.can_cut && now < step.release,
              .grab = step.kind == Step::Kind::scale,
              .crouch = step.crouch};
    if (!progress.pressed) {
        press(simulator, step, progress, pose, keys);
    }
    return keys;
}

Status status_of(Simulator& simulator, const Step& step, StepProgress& progress, const Pose& pose) {
    if (step.kind == Step::Kind::go) {
        return status_of_go(simulator, step, pose);
    }
    const bool is_time = progress.elapsed + simulator.dt / 2 > step.duration;
    if (step.kind == Step::Kind::ride) {
        return pose.lift != step.lift ? Status::failed : is_time ? Status::done : Status::going;
    }
    if (!progress.begun) {
        const bool overran = run_left(simulator, step, pose) < -simulator.runner.horizontal_speed * overtime;
        const bool fell = step.run != 0 && run_left(simulator, step, pose) > eps && is_falling(simulator, pose) &&
                          pose.state.coyote_left == 0;
        return overran || fell ? Status::failed : Status::going;
    }
    progress.flown = progress.flown || !pose.on_ground || pose.lift != step.from_lift || pose.state.dash_left > 0;
    const bool landed = pose.on_ground && progress.flown && progress.pressed && pose.state.dash_left == 0;
    if (step.end == Step::End::ground) {
        const bool late = progress.elapsed > (progress.flown ? longest_flight : overtime);
        return landed ? Status::done : late ? Status::failed : Status::going;
    }
    const bool there =
        step.end == Step::End::ladder ? pose.on_ladder() : step.end == Step::End::air || simulator.wall_of(pose) != 0;
    if (is_time && there) {
        return Status::done;
    }
    return landed || progress.elapsed > step.duration + overtime ? Status::failed : Status::going;
}

} // namespace solid2d::detail::routes
