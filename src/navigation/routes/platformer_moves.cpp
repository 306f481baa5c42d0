#include "navigation/routes/platformer_moves.hpp"

#include "movement/steering.hpp"

namespace solid2d::detail::routes {
namespace {

using Kind = Step::Kind;
constexpr std::array<std::int8_t, 2> both_ways{1, -1};

std::int8_t opposite(int way) {
    return static_cast<std::int8_t>(-way);
}

} // namespace

Aabb PlatformerMoves::add_moves(const Pose& from, bool start, std::vector<Arrival>& out) {
    Trials trials(simulator_, lattice, watcher, from, start, out);
    if (start && (from.on_ground || from.on_ladder())) {
        const std::array<Step, 3> stops = lattice.steps_to_rest(from);
        for (std::size_t i = 0; i < stops.size() && (out.empty() || (i == 1 && from.lift == no_index)); ++i) {
            trials.go(stops[i]);
        }
    }
    if (!out.empty()) {
        return trials.area();
    }
    if (from.on_ground) {
        from_ground(trials, from);
    } else if (from.on_ladder()) {
        from_ladder(trials, from);
    } else {
        from_air(trials, from, start);
    }
    return trials.area();
}

void PlatformerMoves::from_ground(Trials& trials, const Pose& from) {
    const Axes axes = simulator_.axes();
    if (const Lift* lift = simulator_.stage.lift(from.lift)) {
        trials.go({.kind = Kind::ride,
                   .duration = static_cast<float>(lattice.station_gap(*lift)),
                   .lift = from.lift,
                   .to = position_on(simulator_, from, from.lift)});
    }
    const bool walks_on = from.lift == no_index && trials.go(lattice.step_along(from, 1));
    const bool walks_back = from.lift == no_index && trials.go(lattice.step_along(from, -1));
    along_ground(trials, from, 1, walks_on, walks_back);
    along_ground(trials, from, -1, walks_back, walks_on);
    trials.fly({.kind = Kind::jump});
    static_cast<void>(simulator_.footing_of(from)); // Puts the lifts back.
    if (simulator_.support_of(from).kind != ColliderKind::solid) {
        for (const std::int8_t x : std::array<std::int8_t, 3>{0, 1, -1}) {
            trials.fly({.kind = Kind::drop, .x = x});
        }
    }
    const Aabb own = simulator_.bounds_of(from);
    for (const std::int8_t y : both_ways) {
        if (trials.touches_ladder(own.moved(axes.up * (y > 0 ? -std::abs(dot(own.size(), axes.up)) : 0)))) {
            trials.fly({.kind = Kind::climb, .end = Step::End::ladder, .y = y});
        }
    }
}

/// `ahead` and `behind` say whether a walk gets to the next place that way.
void PlatformerMoves::along_ground(Trials& trials, const Pose& from, std::int8_t way, bool ahead, bool behind) {
    const double here = dot(position_on(simulator_, from, from.lift), simulator_.axes().side);
    if (from.lift == no_index && !ahead) {
        if (simulator_.can_crouch()) {
            Step crawl = lattice.step_along(from, way);
            crawl.crouch = true;
            trials.go(crawl);
            trials.fly({.kind = Kind::jump, .x = way, .crouch = true});
        }
        if (runner_.wall_climb_speed > 0) {
            trials.fly({.kind = Kind::scale, .x = way, .y = -1});
        }
        if (const Vec2 next = lattice.step_along(from, way).to; is_over_shaft(from, next)) {
            trials.fly(creep_to(dot(next, simulator_.axes().side), way));
        }
    }
    // In the middle of a floor, every other place has the jumps to the right, and the rest those to the left.
    if (!ahead || !behind || bucket(here, lattice.grain) % 2 == (way > 0 ? 0 : 1)) {
        jumps(trials, way);
    }
    if (const std::optional<Brink> brink = find_brink(from, way)) {
        // An edge is left to the place that has the best run-up to it.
        const double spare = run_up_from(from) - (brink->ground - here) * way;
        if (!behind || (spare >= 0 && spare < lattice.grain + runner_.horizontal_speed * simulator_.dt)) {
            from_brink(trials, *brink, way);
        }
    } else if (runner_.horizontal_speed / rate_of(runner_.air_acceleration) > jump_.seconds / 2) {
        // It cannot get up to speed in the air.
        trials.fly({.kind = Kind::jump, .run = way, .x = way, .mark = here + way * run_up_from(from)});
    }
    if (runner_.air_dashes == 0) {
        dashes(trials, {.x = way});
    }
}

/// Whether the place is over a hole that is so narrow that a run may skip it.
bool PlatformerMoves::is_over_shaft(const Pose& from, Vec2 place) const {
    const Sweeper sweeper = simulator_.sweeper(from);
    const Axes axes = simulator_.axes();
    const Vec2 stride = axes.side * (runner_.horizontal_speed * simulator_.dt);
    const SweepResult down = sweeper.sweep(place, axes.up * -lattice.grain);
    return !down.hit && sweeper.sweep(down.end, stride).hit && sweeper.sweep(down.end, -stride).hit;
}

/// px that it takes to get up to speed, and a little more.
double PlatformerMoves::run_up_from(const Pose& from) {
    const double rate = ground_rates(runner_, simulator_.footing_of(from).grip).speeding_up;
    const double needed = runner_.horizontal_speed * runner_.horizontal_speed / (2 * larger(rate, 1.0));
    return lattice.grain + smaller(needed, 16 * lattice.grain);
}

std::optional<PlatformerMoves::Brink> PlatformerMoves::find_brink(const Pose& from, std::int8_t way) {
    const Vec2 side = simulator_.axes().side;
    const auto across = [&](const Pose& pose) { return dot(position_on(simulator_, pose, from.lift), side); };
    const Lift* lift = simulator_.stage.lift(from.lift);
    const double limit = across(from) * way + run_up_from(from) + (lift != nullptr ? dot(lift->shape.size(), side) : 0);
    Brink brink{across(from), across(from)};
    Pose pose = from;
    for (int frame = 0; frame * simulator_.dt < 10; ++frame) {
        const double before = across(pose);
        if (!simulator_.advance(pose, {.stick = {1.0 * way, 0}})) {
            return brink;
        }
        const bool stands = pose.on_ground && pose.lift == from.lift;
        if (stands && brink.coyote != brink.ground) {
            return brink;
        }
        if (stands && (across(pose) == before || across(pose) * way > limit)) {
            return std::nullopt;
        }
        if (!stands && (pose.state.coyote_left == 0 || pose.on_ground)) {
            return brink;
        }
        brink = {stands ? across(pose) : brink.ground, across(pose)};
    }
    return std::nullopt;
}

void PlatformerMoves::from_brink(Trials& trials, const Brink& brink, std::int8_t way) {
    for (const Kind kind : {Kind::fall, Kind::jump}) {
        Step step{.kind = kind, .run = way, .x = way, .mark = brink.ground};
        fan(trials, step);
        // Out and back: under the edge that it left, or round the one above.
        step.then_x = opposite(way);
        for (int i = 1; i <= 2 * fineness_; ++i) {
            step.turn = share_of_rise(0.35 * i / fineness_);
            trials.fly(step);
        }
    }
    Step leap{.kind = Kind::jump, .run = way, .x = way, .mark = brink.coyote};
    if (brink.coyote != brink.ground) {
        trials.fly(leap);
    }
    leap.mark = brink.ground;
    for (int i = 0; i < 2 * fineness_ && runner_.jump_cut > 0; ++i) {
        leap.release = share_of_rise(0.3 * i / fineness_);
        trials.fly(leap);
    }
    dashes(trials, {.run = way, .x = way, .mark = brink.ground});
}

void PlatformerMoves::from_ladder(Trials& trials, const Pose& from) {
    const double width = simulator_.width();
    for (const std::int8_t way : both_ways) {
        Step climb = lattice.step_along(from, way);
        if (!trials.go(climb)) {
            trials.fly({.kind = Kind::climb, .y = opposite(way)});
        }
        trials.fly({.kind = Kind::fall, .x = way});
        if (trials.touches_ladder(simulator_.bounds_of(from).moved(simulator_.axes().side * (1.5 * width * way)))) {
            const auto seconds = static_cast<float>(1.5 * width / runner_.climb_speed);
            trials.fly({.kind = Kind::fall, .end = Step::End::ladder, .x = way, .duration = seconds});
        }
        jumps(trials, way);
    }
    trials.fly({.kind = Kind::jump});
}

void PlatformerMoves::from_wall(Trials& trials, const Pose& from) {
    const auto toward = static_cast<std::int8_t>(simulator_.wall_of(from));
    const std::int8_t away = opposite(toward);
    if (runner_.wall_climb_speed > 0) {
        trials.fly({.kind = Kind::scale, .x = toward, .y = -1});
    }
    if (from.state.hold == WallHold::ledge) {
        trials.fly({.kind = Kind::climb, .y = 1});
    } else if (!jumps_off_walls(runner_) && from.state.hold == WallHold::none) {
        return;
    }
    trials.fly({.kind = Kind::jump, .x = toward});
    trials.fly({.kind = Kind::jump, .x = away});
    for (int i = 0; i < 3 * fineness_; ++i) {
        trials.fly({.kind = Kind::jump, .x = away, .turn = share_of_rise(0.4 + 0.55 * i / fineness_)});
    }
}

void PlatformerMoves::from_air(Trials& trials, const Pose& from, bool start) {
    const RunnerState& state = from.state;
    const double rise = dot(from.velocity, simulator_.axes().up);
    const Zone zone = simulator_.footing_of(from).zone;
    const bool can_jump = state.air_jumps_used < runner_.air_jumps || state.coyote_left > 0 || zone.swim;
    const int wall = simulator_.wall_of(from);
    if (wall != 0) {
        from_wall(trials, from);
    }
    // The flight that led to the top of a jump has gone on from there already.
    const bool falls = start || wall != 0 || from.on_ground || zone != Zone{} || std::abs(rise) >= runner_.gravity / 16;
    if (falls && (start || wall == 0)) {
        trials.fly({.kind = Kind::fall});
    }
    for (const std::int8_t way : both_ways) {
        if (start || (state.launched && rise > 0)) {
            fan(trials, {.kind = Kind::fall, .x = way});
            for (const double share : {0.4, 0.8}) {
                const auto turn = static_cast<float>(share * larger(rise / runner_.gravity, jump_.seconds));
                trials.fly({.kind = Kind::fall, .then_x = way, .turn = turn});
            }
        } else if (falls) {
            trials.fly({.kind = Kind::fall, .x = way});
        }
        if (can_jump && (wall == 0 || !jumps_off_walls(runner_))) {
            jumps(trials, way);
        }
        if (state.air_dashes_used < runner_.air_dashes) {
            dashes(trials, {.x = way});
        }
    }
    if (can_jump && wall == 0) {
        trials.fly({.kind = Kind::jump});
    }
}

void PlatformerMoves::jumps(Trials& trials, std::int8_t way) const {
    trials.fly({.kind = Kind::jump, .x = way});
    for (int i = 1; i <= fineness_; ++i) {
        const double share = i / (fineness_ + 1.0);
        trials.fly({.kind = Kind::jump, .x = way, .turn = share_of_rise(1.8 * share)});
        trials.fly({.kind = Kind::jump, .then_x = way, .turn = share_of_rise(1.4 * share)});
    }
}

void PlatformerMoves::dashes(Trials& trials, Step step) const {
    if (runner_.dash_speed == 0 || runner_.dash_time == 0) {
        return;
    }
    const std::int8_t way = step.x;
    step.kind = Kind::dash;
    trials.fly(step);
    step.y = -1;
    trials.fly(step);
    step.turn = static_cast<float>(runner_.dash_time);
    step.y = 0;
    trials.fly(step);
    step.x = 0;
    step.y = -1;
    step.then_x = way;
    trials.fly(step);
}

void PlatformerMoves::fan(Trials& trials, Step step) const {
    const double seconds = trials.fly(step);
    const double gap = std::max(
        {3 * lattice.grain / larger(runner_.horizontal_speed, eps), seconds / (12 * fineness_), simulator_.dt});
    // A fall may want to let go as soon as it is over the edge.
    for (int i = step.kind == Kind::fall ? 0 : 1; i * gap < seconds; ++i) {
        step.turn = static_cast<float>(i * gap);
        trials.fly(step);
    }
}

} // namespace solid2d::detail::routes
