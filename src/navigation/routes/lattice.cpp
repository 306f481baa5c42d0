#include "navigation/routes/lattice.hpp"

#include "base/hasher.hpp"

namespace solid2d::detail::routes {
namespace {

/// Seconds. Ice takes a few.
constexpr double longest_stop = 10;
constexpr double most_stations = 256;

/// A power of two, so that places lie alike in every tile. A tiny body does not need more than a few in a stride.
double grain_for(const Simulator& simulator) {
    const double most = std::max({simulator.width() - min_size, simulator.runner.horizontal_speed / 15, 0.25});
    double grain = 0.25;
    while (2 * grain <= most) {
        grain *= 2;
    }
    return grain;
}

double nearest_multiple(double value, double unit) {
    return std::floor(value / unit + 0.5) * unit + 0.0;
}

} // namespace

Lattice::Lattice(Simulator& simulator, int fineness) : grain(grain_for(simulator) / fineness), simulator_(simulator) {}

std::uint64_t Lattice::key_of(const Pose& pose) const {
    const Runner& runner = simulator_.runner;
    const RunnerState& state = pose.state;
    const Offset place = simulator_.axes().offset(pose.position);
    const Offset speed = simulator_.axes().offset(pose.velocity);
    const bool rests = pose.on_ground || pose.on_ladder();
    const int wall = rests ? 0 : simulator_.wall_of(pose);
    Hasher hasher;
    if (const Lift* lift = simulator_.stage.lift(pose.lift)) {
        hasher.add(pose.lift);
        hasher.add(bucket(pose.time, station_gap(*lift)));
    } else {
        // At the top of a jump it is the height that matters, and later the distance.
        const bool peaks = std::abs(speed.up) < runner.gravity / 16;
        const double fine = smaller(grain / 4, simulator_.width());
        hasher.add(bucket(place.side, rests || wall != 0 ? fine : grain * (peaks ? 4 : 2)));
        hasher.add(bucket(place.up, grain * (rests ? 0.25 : wall != 0 || peaks ? 1 : 4)));
    }
    std::uint64_t flags = 0;
    if (!rests) {
        hasher.add(wall != 0 ? 0 : bucket(speed.up + runner.gravity / 16, runner.gravity / 4));
        const int left = std::clamp(runner.air_jumps - state.air_jumps_used, 0, 7) * 8 +
                         std::clamp(runner.air_dashes - state.air_dashes_used, 0, 7);
        flags = static_cast<std::uint64_t>(left);
    }
    for (const bool flag : {pose.on_ground, rests, pose.crouched, wall > 0, wall < 0, state.hold == WallHold::ledge}) {
        flags = flags * 2 + (flag ? 1 : 0);
    }
    hasher.add(flags);
    return hasher.value();
}

double Lattice::station_gap(const Lift& lift) const {
    const double period = larger(lift.period(), simulator_.dt);
    return period /
           std::clamp(std::ceil(period / larger(2 * grain / lift.speed, 2 * simulator_.dt)), 1.0, most_stations);
}

Step Lattice::step_along(const Pose& pose, int way) const {
    const Axes axes = simulator_.axes();
    const Offset place = axes.offset(pose.position);
    // A place that is very near has the same key.
    const auto next = [way](double from, double unit) { return nearest_multiple(from + way * 0.76 * unit, unit); };
    if (pose.on_ladder()) {
        return {.end = Step::End::ladder, .to = axes.vector(place.side, next(place.up, 2 * grain))};
    }
    return {.to = axes.vector(next(place.side + middle(), grain) - middle(), place.up)};
}

/// The ladder's middle, unless it is a net.
double Lattice::across_ladder(const Pose& pose) const {
    const Vec2 side = simulator_.axes().side;
    const Aabb own = simulator_.bounds_of(pose);
    const double here = dot(own.center(), side);
    const CollisionFilter ladders = simulator_.filter_for({ColliderKind::ladder});
    std::pair nearest{infinity, nearest_multiple(here, grain)};
    simulator_.stage.space().for_each_obstacle({own.grown(-inside_depth)}, ladders, [&](const Obstacle& ladder) {
        const double there = dot(ladder.bounds.center(), side);
        if (dot(ladder.bounds.size(), side) <= 3 * simulator_.width()) {
            nearest = std::min(nearest, {std::abs(there - here), there});
        }
    });
    return nearest.second - middle();
}

std::array<Step, 3> Lattice::steps_to_rest(const Pose& pose) const {
    const Axes axes = simulator_.axes();
    const Offset place = axes.offset(position_on(simulator_, pose, pose.lift));
    const auto around = [](double value, double unit) {
        const double nearest = nearest_multiple(value, unit);
        return std::array{nearest, nearest + (value < nearest ? -unit : unit), value};
    };
    std::array<Step, 3> steps;
    if (pose.on_ladder()) {
        const std::array heights = around(place.up, 2 * grain);
        const double across = across_ladder(pose);
        for (std::size_t i = 0; i < steps.size(); ++i) {
            steps[i] = {.end = Step::End::ladder, .to = axes.vector(i < 2 ? across : place.side, heights[i])};
        }
        return steps;
    }
    std::array stops = around(place.side + middle() + braking_distance(simulator_, pose), grain);
    if (const Lift* lift = simulator_.stage.lift(pose.lift)) {
        stops = {dot(lift->shape.center(), axes.side), stops[0], stops[2]};
    }
    for (std::size_t i = 0; i < steps.size(); ++i) {
        steps[i] = {.lift = pose.lift, .to = axes.vector(stops[i] - middle(), place.up)};
    }
    return steps;
}

bool Lattice::come_to_rest(Step& step, Pose& pose, const Watcher& watcher) const {
    const double deadline = pose.time + step.duration + longest_stop;
    const auto watch = [&](const Pose&, const Keys&, const StepProgress&) {
        return pose.time < deadline && (!watcher || watcher(pose, step));
    };
    Status status = play(simulator_, step, {}, pose, watch);
    if (status == Status::stalled) {
        step.to = position_on(simulator_, pose, step.lift);
        status = play(simulator_, step, {}, pose, watch);
    }
    if (status != Status::done || pose.lift != step.lift) {
        return false;
    }
    make_plain(step, pose);
    return true;
}

// What is rounded away is far below `eps`, and a follower proves each move again from its true state.
void Lattice::make_plain(Step& step, Pose& pose) const {
    constexpr double unit = eps / 1024;
    const Axes axes = simulator_.axes();
    if (step.end == Step::End::ground) {
        const double height = dot(position_on(simulator_, pose, step.lift), axes.up);
        step.to = axes.vector(dot(step.to, axes.side), nearest_multiple(height, unit));
    }
    pose.position = step.to;
    pose.velocity = axes.side * nearest_multiple(dot(pose.velocity, axes.side), 1.0 / 1024);
    pose.state.faces_back = false;
    pose.state.heading = RunnerState{}.heading;
    const Lift* lift = simulator_.stage.lift(step.lift);
    if (lift == nullptr) {
        pose.time = 0;
        return;
    }
    // A lift's node is at its next station, whose phase is its time.
    const double gap = station_gap(*lift);
    const double phase = simulator_.stage.phase_of(*lift, pose.time);
    const double station = step.kind == Step::Kind::ride ? std::floor(phase / gap + 0.5) : std::ceil(phase / gap);
    pose.time = lift->repeats && (station + 0.5) * gap > lift->period() ? 0 : station * gap;
    pose.position = lift->place_at(pose.time) + step.to;
    pose.state.ground_velocity =
        (lift->place_at(pose.time) - lift->place_at(pose.time - simulator_.dt)) / simulator_.dt;
}

} // namespace solid2d::detail::routes
