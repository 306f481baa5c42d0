#include "navigation/routes/pilot.hpp"

#include "base/hasher.hpp"

namespace solid2d::detail::routes {
namespace {

constexpr std::size_t most_avoided = 16;
/// Seconds. Enough to stop in, on all but ice.
constexpr double look_ahead_time = 0.4;
constexpr double longest_wait = 120;

bool is_go(const Step& step) {
    return step.kind == Step::Kind::go;
}

/// Seconds that are worth waiting for lifts. One comes by in each round, but two may take a few to line up.
double patience(const Stage& stage, const Pose& pose) {
    double longest = 0;
    for (const Lift& lift : stage.lifts()) {
        longest = larger(longest, lift.period() + larger(-lift.phase_after(0), 0.0));
    }
    return longest + 0.25 + (pose.lift == no_index ? 0 : smaller(3 * longest, longest_wait));
}

} // namespace

std::uint32_t name_of(const Step& step) {
    Hasher hasher;
    hasher.add(step.to);
    hasher.add(Vec2{step.cue, static_cast<double>(step.kind)});
    hasher.add(step.lift);
    return static_cast<std::uint32_t>(hasher.value() >> 32);
}

void set_route(const Simulator& simulator, Follower& follower, std::span<const Step> steps) {
    std::vector<Step>& route = follower.route;
    route.clear();
    const auto is_exposed = [&](const Step& step) {
        return step.lift == no_index && simulator.stage.has_saw_through(simulator.bounds(step.crouch).moved(step.to));
    };
    const auto go = [&](const Step& step) {
        // A walk stops short of where a saw comes by, and then crosses all of that at once.
        const bool joins = !route.empty() && is_go(route.back()) && route.back().end == step.end &&
                           route.back().crouch == step.crouch &&
                           (is_exposed(route.back()) || (!follower.wary && !is_exposed(step)));
        (joins ? route.back() : route.emplace_back()) = step;
    };
    for (const Step& step : steps) {
        if (is_go(step)) {
            go(step);
        } else if (step.kind != Step::Kind::ride) {
            // A ride is only a wait for the next step to be possible.
            route.push_back(step);
            if (step.ends_at_rest()) {
                route.push_back(go_to_end_of(step));
            }
        }
    }
    std::ranges::reverse(route);
    follower.progress = {};
    follower.proved = false;
}

bool Pilot::can_turn_aside(const Pose& pose) const {
    return route_.empty() || ((pose.on_ground || pose.on_ladder()) && !follower_.progress.begun);
}

bool Pilot::is_at_end_of(const Step& step, const Pose& pose) const {
    return extent(position_on(simulator_, pose, step.lift) - step.to) <= lattice_.grain / 8;
}

bool Pilot::has_arrived(const Pose& pose) {
    StepProgress unused;
    return route_.empty() || (route_.size() == 1 && is_go(route_[0]) && is_at_end_of(route_[0], pose) &&
                              status_of(simulator_, route_[0], unused, pose) == Status::done);
}

bool Pilot::rehearse(Pose pose, std::size_t after, StepProgress progress, double horizon) {
    const double start = pose.time;
    // To break off a jump in the air is worse than to land near a saw.
    const bool is_committed = progress.begun;
    bool suffices = false;
    rehearsed_.clear();
    played_ = 0;
    const auto watch = [&](const Pose&, const Keys& keys, const StepProgress& now) {
        if (keeps_frames_) {
            rehearsed_.emplace_back(keys, pose);
        }
        suffices = (ends_ && ends_(pose)) || (!now.begun && pose.time - start > horizon);
        return !suffices;
    };
    for (;; --after, progress = {}) {
        const Step& step = route_[after];
        blocked_step_ = after;
        if (play(simulator_, step, progress, pose, watch) != Status::done) {
            return suffices;
        }
        if (is_go(step) && (!is_at_end_of(step, pose) || saws_.let_stop(pose))) {
            return is_at_end_of(step, pose);
        }
        horizon = step.ends_at_rest() ? infinity : horizon;
        if (!is_go(step) && step.ends_at_rest()) {
            const double miss = extent(position_on(simulator_, pose, step.lift) - step.to);
            if (step.lift != no_index ? pose.lift != step.lift
                                      : miss > 6 * lattice_.grain + std::abs(braking_distance(simulator_, pose))) {
                return false;
            }
            const Pose landed = pose;
            const std::size_t frames = rehearsed_.size();
            const bool stops = play(simulator_, go_to_end_of(step), {}, pose, watch) == Status::done
                                   ? is_at_end_of(step, pose) && (is_committed || saws_.let_stop(pose))
                                   : suffices;
            if (stops || !saws_.threaten(landed)) {
                return stops;
            }
            pose = landed;
            rehearsed_.resize(frames);
        }
        if (after == 0) {
            return false;
        }
    }
}

const Step& Pilot::next_rest(std::size_t after) const {
    while (after > 0 && !route_[after].ends_at_rest()) {
        --after;
    }
    return route_[after];
}

void Pilot::next_step(bool proved) {
    route_.pop_back();
    follower_.progress = {};
    follower_.proved = proved;
}

void Pilot::drop_finished_steps(const Pose& pose) {
    while (!route_.empty() && !is_go(route_.back()) &&
           status_of(simulator_, route_.back(), follower_.progress, pose) == Status::done) {
        follower_.wary = follower_.wary && !route_.back().ends_at_rest();
        next_step(follower_.proved && !route_.back().ends_at_rest());
    }
}

void Pilot::look_ahead(const Pose& pose) {
    drop_finished_steps(pose);
    follower_.proved =
        follower_.proved && !route_.empty() && rehearse(pose, route_.size() - 1, follower_.progress, look_ahead_time);
}

/// Makes the walk in hand a run-up to the step after it, if that lands where it should.
bool Pilot::hurry(const Pose& pose) {
    if (route_.size() < 2 || follower_.wary || follower_.waited > 0 || !pose.on_ground) {
        return false;
    }
    const Step walk = route_.back();
    Step& step = route_[route_.size() - 2];
    if (is_go(step) || step.cue >= 0 || walk.lift != no_index || walk.crouch) {
        return false;
    }
    const Step planned = step;
    const double mark = dot(walk.to, simulator_.axes().side);
    const double gap = mark - dot(pose.position, simulator_.axes().side);
    const std::int8_t way = gap < 0 ? -1 : 1;
    if ((step.run == way || std::abs(gap) <= 2 * lattice_.grain) && rehearse(pose, route_.size() - 2)) {
        return true;
    }
    // At a run it goes farther than it would from a stand.
    for (const double early : {0.0, lattice_.grain}) {
        step.run = way;
        step.mark = mark - way * early;
        if (planned.run == 0 && rehearse(pose, route_.size() - 2)) {
            return true;
        }
    }
    step = planned;
    return false;
}

void Pilot::put_first(const Step& step) {
    route_.push_back(step);
    follower_.progress = {};
    follower_.proved = true;
}

/// Puts a jump before the walk in hand, if a saw is what spoils that and the jump clears it.
bool Pilot::leap_saw(const Pose& pose) {
    if (!simulator_.met_lift || pose.lift != no_index) {
        return false;
    }
    const std::size_t blocked_step = blocked_step_;
    for (const Step& jump : saws_.leaps(pose, route_.back())) {
        put_first(jump);
        if (rehearse(pose, route_.size() - 1)) {
            return true;
        }
        next_step(false);
    }
    blocked_step_ = blocked_step;
    return false;
}

/// For a body that waits, or has arrived.
void Pilot::dodge_saw(const Pose& pose) {
    if (const std::optional<Step> step = saws_.dodge(pose)) {
        put_first(*step);
        ++failures_;
    }
}

/// For the step that has `after` steps after it, and has just failed.
Pilot::Verdict Pilot::wait_or_give_up(const Pose& pose, std::size_t after) {
    if (!simulator_.met_lift || follower_.waited >= patience(simulator_.stage, pose)) {
        return Verdict::blocked;
    }
    if (follower_.waited > 0 || pose.lift != no_index || next_rest(after).lift != no_index) {
        return Verdict::wait;
    }
    // It is worth waiting only if something on a rail is to blame.
    simulator_.stage.run_only();
    const bool works_alone = rehearse(pose, after);
    simulator_.stage.run_live();
    rehearsed_.clear();
    return works_alone ? Verdict::wait : Verdict::blocked;
}

Pilot::Verdict Pilot::prepare(const Pose& pose) {
    for (drop_finished_steps(pose); !route_.empty(); drop_finished_steps(pose)) {
        simulator_.met_lift = false;
        if (!follower_.proved && is_go(route_.back()) && hurry(pose)) {
            next_step(true);
        } else if (!follower_.proved && !rehearse(pose, route_.size() - 1, follower_.progress)) {
            const bool may_wait = is_go(route_.back()) && pose.on_ground && pose.lift == route_.back().lift;
            if (may_wait && leap_saw(pose)) {
                break;
            }
            return may_wait ? wait_or_give_up(pose, route_.size() - 1) : Verdict::blocked;
        }
        if (!std::exchange(follower_.proved, true) && !is_at_end_of(route_.back(), pose)) {
            follower_.waited = 0;
        }
        if (route_.size() == 1 || !is_go(route_.back()) ||
            status_of(simulator_, route_.back(), follower_.progress, pose) != Status::done) {
            break;
        }
        if (!is_go(route_[route_.size() - 2])) {
            return prepare_take_off(pose);
        }
        next_step(false);
    }
    return Verdict::go_on;
}

/// For a body that is at rest where the next step sets out from.
Pilot::Verdict Pilot::prepare_take_off(const Pose& pose) {
    const Step& step = route_[route_.size() - 2];
    const Lift* lift = step.cue >= 0 && step.from_lift == no_index ? simulator_.stage.lift(step.lift) : nullptr;
    blocked_step_ = route_.size() - 2;
    simulator_.met_lift = lift != nullptr || pose.lift != no_index;
    bool is_last_chance = false;
    if (lift != nullptr) {
        // At another time it might land on the lift too, but only to be carried the wrong way.
        const double margin = 2 * lattice_.station_gap(*lift);
        const double late = simulator_.stage.phase_of(*lift, pose.time) - step.cue + margin;
        if (lift->repeats ? lift->wrapped(late) > 2 * margin : late < -2 * margin) {
            return wait_or_give_up(pose, route_.size() - 2);
        }
        is_last_chance = !lift->repeats && late > 2 * margin;
    }
    if (!rehearse(pose, route_.size() - 2)) {
        return is_last_chance ? Verdict::blocked : wait_or_give_up(pose, route_.size() - 2);
    }
    follower_.waited = 0;
    next_step(true);
    return Verdict::go_on;
}

// Mostly the body has been knocked or the level has changed, and a new route is all that it needs. If that fails too,
// it may be the hurry, and else it is the step.
void Pilot::give_up(const Pose& pose, int failures) {
    if (failures > 0 && std::exchange(follower_.wary, true)) {
        std::vector<std::uint32_t>& avoided = follower_.avoided;
        avoided.erase(avoided.begin(),
                      avoided.end() - static_cast<std::ptrdiff_t>(smaller(avoided.size(), most_avoided - 1)));
        avoided.push_back(name_of(next_rest(blocked_step_)));
        follower_.waited = 0;
    }
    ++failures_;
    replan_(pose);
    simulator_.stage.run_live();
}

Keys Pilot::next_keys(const Pose& pose, double dt) {
    constexpr int most_failures = 4;
    Verdict verdict = prepare(pose);
    for (int failures = 0; verdict == Verdict::blocked && failures < most_failures; ++failures) {
        give_up(pose, failures);
        verdict = prepare(pose);
    }
    follower_.waited += verdict == Verdict::wait ? dt : 0;
    if (route_.empty() || !follower_.proved || (is_go(route_.back()) && is_at_end_of(route_.back(), pose))) {
        dodge_saw(pose);
    }
    if (route_.empty() || !follower_.proved) {
        return {.crouch = pose.crouched};
    }
    return keys_for(simulator_, route_.back(), follower_.progress, pose, dt);
}

bool Pilot::play_route(Pose pose, const std::function<void(const Pose&, const Keys&)>& watch) {
    constexpr int most_failures = 24;
    constexpr int most_frames = 1'000'000;
    keeps_frames_ = true;
    for (int frame = 0; frame < most_frames && failures_ < most_failures; ++frame) {
        if (ends_ ? ends_(pose) : has_arrived(pose)) {
            return true;
        }
        // What the route is for may yet come by, if the body is on a lift.
        if (ends_ && has_arrived(pose)) {
            follower_.waited += simulator_.dt;
            if (pose.lift == no_index || follower_.waited > patience(simulator_.stage, pose)) {
                return false;
            }
        }
        Keys keys = next_keys(pose, simulator_.dt);
        if (played_ < rehearsed_.size() && rehearsed_[played_].first == keys) {
            pose = rehearsed_[played_++].second;
        } else if (rehearsed_.clear(); !simulator_.advance(pose, keys)) {
            return false;
        }
        keys.crouch = pose.crouched;
        watch(pose, keys);
    }
    return false;
}

} // namespace solid2d::detail::routes
