#include "navigation/routes/trials.hpp"

namespace solid2d::detail::routes {
namespace {

// Seconds added to a step's cost, so that a body does not hop or dash where it could run.
constexpr double jump_toll = 0.25;
constexpr double dash_toll = 0.5;
constexpr double other_toll = 0.05;
constexpr double hazard_toll = 10;
/// Riding counts for less than its time, or every lift would be caught by the longest leap that there is.
constexpr double ride_share = 0.5;
/// Seconds of falling past nothing, after which nothing will come.
constexpr double longest_void = 5;
/// Jumps and dashes in a row that may lead away from everything. With no end of them, so would a search.
constexpr std::int32_t most_into_the_void = 8;

} // namespace

JumpSize::JumpSize(const Runner& runner)
    : speed(larger(-runner.jump_strength, runner.gravity / 8)), seconds(smaller(speed / runner.gravity, 4.0)),
      height(speed * seconds / 2) {}

Trials::Trials(Simulator& simulator, const Lattice& lattice, const Watcher& watcher, const Pose& from, bool start,
               std::vector<Arrival>& out)
    : simulator_(simulator), lattice_(lattice), watcher_(watcher), from_(from), start_(start), out_(out),
      axes_(simulator.axes()), jump_(simulator.runner), own_key_(lattice.key_of(from)) {
    start ? simulator.stage.run_live() : simulator.stage.run_only({from.lift});
    simulator.visited = {from.position, from.position};
}

bool Trials::go(Step step) {
    const Runner& runner = simulator_.runner;
    const Vec2 aim = step.to;
    Pose pose = from_;
    if (!lattice_.come_to_rest(step, pose, watcher_)) {
        return false;
    }
    const Offset way = axes_.offset(step.to - position_on(simulator_, from_, step.lift));
    const double distance = std::abs(way.side - (start_ ? braking_distance(simulator_, from_) : 0));
    add(step, pose,
        step.kind == Step::Kind::ride   ? step.duration * ride_share
        : step.end == Step::End::ladder ? larger(distance, std::abs(way.up)) / runner.climb_speed
                                        : distance / larger(runner.horizontal_speed, eps) * (step.crouch ? 2 : 1));
    return std::abs(dot(aim - step.to, axes_.side)) < eps;
}

double Trials::fly(Step step) {
    step.from_lift = from_.lift;
    if (step.end != Step::End::ground) {
        finish(step);
        return 0;
    }
    Pose pose = from_;
    Flight flight{.step = step, .choice_height = dot(pose.position, axes_.up), .at_ladder = pose.on_ladder()};
    flight.wall_height = simulator_.wall_of(pose) != 0 ? flight.choice_height : infinity;
    double elapsed = 0;
    Vec2 last_place = pose.position;
    const Status status =
        play(simulator_, step, {}, pose, [&](const Pose& before, const Keys&, const StepProgress& progress) {
            elapsed = progress.elapsed;
            last_place = pose.position;
            return (!watcher_ || watcher_(pose, step)) &&
                   (!progress.pressed || pose.on_ground || watch_flight(flight, before, pose, elapsed));
        });
    if (status == Status::done) {
        land(step, pose, elapsed);
    } else if (status == Status::failed && pose.in_hazard) {
        // A raft may lie level with the lava.
        look_for_lifts(step, {.position = last_place}, pose);
    }
    for (const Step& branch : branches_) {
        finish(branch);
    }
    branches_.clear();
    return elapsed;
}

/// Plays a step that offers no choices on its way.
void Trials::finish(const Step& step) {
    if (step.cue >= 0) {
        simulator_.stage.run_only({from_.lift}, {step.lift, step.cue - from_.time});
    }
    Pose pose = from_;
    double elapsed = 0;
    const Status status = play(simulator_, step, {}, pose, [&](const Pose&, const Keys&, const StepProgress& progress) {
        elapsed = progress.elapsed;
        return !watcher_ || watcher_(pose, step);
    });
    if (status == Status::done && (step.cue < 0 || pose.lift == step.lift)) {
        land(step, pose, elapsed);
    }
    if (step.cue >= 0) {
        simulator_.stage.run_only({from_.lift});
    }
}

/// False ends the flight.
bool Trials::watch_flight(Flight& flight, const Pose& before, const Pose& pose, double elapsed) {
    if (pose.on_ladder()) {
        return elapsed < 1 + 4 * lattice_.grain / simulator_.runner.climb_speed;
    }
    if (dot(pose.velocity, axes_.up) <= 0) {
        look_for_ladder(flight, pose, elapsed);
        look_for_lifts(flight.step, before, pose);
    }
    return offer_choice(flight, before, pose, elapsed) && watch_fall(flight, pose, elapsed);
}

bool Trials::offer_choice(Flight& flight, const Pose& before, const Pose& pose, double elapsed) {
    const Runner& runner = simulator_.runner;
    const RunnerState& state = pose.state;
    const double rise = dot(pose.velocity, axes_.up);
    const double last_rise = dot(before.velocity, axes_.up);
    Step step = flight.step;
    step.end = Step::End::air;
    if ((state.launched && rise > last_rise + eps && rise > 0) || state.hold == WallHold::ledge) {
        pause(step, pose, elapsed);
        return false;
    }
    if (state.dash_left > 0) {
        return true;
    }
    const bool peaks = (last_rise > 0 && rise <= 0) || before.state.dash_left > 0;
    const double height = dot(pose.position, axes_.up);
    if (simulator_.wall_of(pose) != 0 && (jumps_off_walls(runner) || runner.wall_climb_speed > 0)) {
        if (peaks || std::abs(height - flight.wall_height) >= 2 * lattice_.grain) {
            flight.wall_height = height;
            step.end = Step::End::wall;
            pause(step, pose, elapsed);
        }
        return true;
    }
    flight.wall_height = infinity;
    // A second jump goes highest from the top of the first, and farthest from near its end.
    const double late = -0.8 * smaller(jump_.speed, runner.max_fall_speed);
    const bool has_more =
        state.air_jumps_used < runner.air_jumps || (runner.dash_speed > 0 && state.air_dashes_used < runner.air_dashes);
    // A flight that is steered or cut short goes nowhere that a second jump from a plain one does not.
    const bool is_plain = step.turn == Step::never && step.release == Step::never;
    if (has_more && is_plain && (peaks || (last_rise > late && rise <= late)) &&
        (larger(state.air_jumps_used, state.air_dashes_used) < most_into_the_void || is_near_anything(pose))) {
        pause(step, pose, elapsed);
    }
    return true;
}

/// A long fall, a swim or a ride on the wind is cut into parts, so that the stick can be moved between them.
bool Trials::watch_fall(Flight& flight, const Pose& pose, double elapsed) {
    const Space& space = simulator_.stage.space();
    const double fallen = flight.choice_height - dot(pose.position, axes_.up);
    const double lasted = elapsed - flight.choice_time;
    const bool swims = space.has_zones && lasted >= jump_.seconds && simulator_.footing_of(pose).zone.swim;
    if (!swims && ((fallen < 1.5 * jump_.height + 4 * lattice_.grain && lasted < 5 * jump_.seconds) ||
                   pose.state.hold != WallHold::none)) {
        return true;
    }
    if (swims || is_near_anything(pose)) {
        Step step = flight.step;
        step.end = Step::End::air;
        pause(step, pose, elapsed);
        return false;
    }
    flight.choice_height -= fallen;
    flight.choice_time = elapsed;
    return elapsed < longest_void;
}

bool Trials::is_near_anything(const Pose& pose) {
    const double reach = 2 * jump_.height + 4 * lattice_.grain;
    const Aabb area = simulator_.bounds_of(pose).grown(axes_.side * reach).swept(axes_.up * (-2 * reach));
    looked_at_ = looked_at_.united(area);
    const Space& space = simulator_.stage.space();
    return !space.is_clear(area, simulator_.filter()) || simulator_.footing_of(pose).zone != Zone{} ||
           std::ranges::any_of(simulator_.stage.lifts_near(area),
                               [&](const Lift* lift) { return lift->round.meets(area); });
}

bool Trials::touches_ladder(const Aabb& area) const {
    const CollisionFilter ladders = simulator_.filter_for({ColliderKind::ladder});
    return simulator_.runner.climb_speed > 0 && !simulator_.stage.space().is_clear(area.grown(-inside_depth), ladders);
}

void Trials::look_for_ladder(Flight& flight, const Pose& pose, double elapsed) {
    const bool was_at_ladder = std::exchange(flight.at_ladder, touches_ladder(simulator_.bounds_of(pose)));
    if (flight.at_ladder && !was_at_ladder) {
        Step& branch = branches_.emplace_back(flight.step);
        branch.end = Step::End::ladder;
        branch.duration = static_cast<float>(elapsed);
    }
}

// The flight is made with no lift in its way. Where the feet pass a station, it is made again with the lift there.
void Trials::look_for_lifts(const Step& step, const Pose& before, const Pose& pose) {
    const Aabb own = simulator_.bounds_of(pose);
    const double feet = -own.reach(-axes_.up);
    const double drop = dot(before.position - pose.position, axes_.up);
    for (const Lift* near : start_ ? std::span<const Lift* const>{} : simulator_.stage.lifts_near(own)) {
        const Lift& lift = *near;
        if (!lift.bears || lift.slot == from_.lift || !lift.round.meets(own)) {
            continue;
        }
        const double gap = lattice_.station_gap(lift);
        for (std::uint32_t station = 0; (station - 0.5) * gap < lift.period(); ++station) {
            const Aabb there = lift.shape.moved(lift.place_at(station * gap));
            const double depth = there.reach(axes_.up) - feet;
            const std::uint64_t name = std::uint64_t{lift.slot} << 32 | station;
            if (depth > 0 && depth <= drop + eps && there.meets(own) && std::ranges::count(sought_, name) == 0) {
                sought_.push_back(name);
                Step& branch = branches_.emplace_back(step);
                branch.lift = lift.slot;
                branch.cue = static_cast<float>(lift.wrapped(station * gap - (pose.time - from_.time)));
            }
        }
    }
}

void Trials::pause(Step step, Pose pose, double elapsed) {
    const double cost = cost_of(step, pose);
    step.duration = static_cast<float>(elapsed);
    step.to = pose.position;
    pose.time = 0;
    add(step, pose, cost);
}

void Trials::land(Step step, const Pose& pose, double elapsed) {
    const Lift* boarded = step.cue >= 0 ? simulator_.stage.lift(step.lift) : nullptr;
    const double cost = cost_of(step, pose) + (boarded != nullptr ? boarded->period() / 2 : 0);
    for (Step last : lattice_.steps_to_rest(pose)) {
        last.crouch = step.crouch;
        if (last.lift == no_index && has_cheaper_link(pose, last.to, cost)) {
            return;
        }
        if (Pose resting = pose; lattice_.come_to_rest(last, resting, {})) {
            const double way = extent(last.to - position_on(simulator_, pose, last.lift));
            step.to = last.to;
            step.lift = last.lift;
            add(step, resting, cost + way / larger(simulator_.runner.horizontal_speed, eps));
            return;
        }
    }
    // It cannot stop here, on ice or a fast belt, but it can jump again.
    if (pose.on_ground && pose.lift == no_index) {
        step.end = Step::End::air;
        pause(step, pose, elapsed);
    }
}

/// Most flights land where another has already, and need not be played to rest.
bool Trials::has_cheaper_link(Pose pose, Vec2 place, double cost) const {
    pose.position = place;
    const std::uint64_t key = lattice_.key_of(pose);
    const auto known = std::ranges::find(out_, key, &Arrival::key);
    return known != out_.end() ? known->cost <= cost : key == own_key_ && !start_;
}

double Trials::cost_of(const Step& step, const Pose& pose) const {
    return pose.time - from_.time +
           (step.kind == Step::Kind::jump   ? jump_toll
            : step.kind == Step::Kind::dash ? dash_toll
                                            : other_toll);
}

void Trials::add(const Step& step, const Pose& pose, double cost) {
    const std::uint64_t key = lattice_.key_of(pose);
    if (key == own_key_ && !start_) {
        return;
    }
    cost += pose.in_hazard ? hazard_toll : 0;
    const auto known = std::ranges::find(out_, key, &Arrival::key);
    if (known == out_.end()) {
        out_.push_back({step, pose, key, cost});
    } else if (cost < known->cost) {
        *known = {step, pose, key, cost};
    }
}

} // namespace solid2d::detail::routes
