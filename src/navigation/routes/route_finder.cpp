#include "navigation/routes/route_finder.hpp"

#include "movement/depenetrate.hpp"

namespace solid2d::detail::routes {
namespace {

/// Seconds between a follower's looks for a better route.
constexpr double review_time = 0.25;
/// Seconds that a new route must save.
constexpr double clear_saving = 0.5;
/// So that a target which cannot be reached does not cost the whole of a large level.
constexpr std::uint32_t steering_budget = 8192;
/// The estimate is a little too high, which spares a search much. Any higher, and hopping would look better than
/// running.
constexpr double haste = 1.2;

/// A target that is against a wall or on a slope keeps the body off by up to half its width. One in a wall, by more.
bool is_on_target(const Simulator& simulator, Vec2 position, Vec2 target) {
    const Offset miss = simulator.axes().offset(position - target);
    return larger(std::abs(miss.side), miss.up) <= simulator.width() / 2 + eps &&
           -miss.up <= extent(simulator.bounds().size());
}

} // namespace

Destination RouteFinder::destination_of(Vec2 target) {
    const Axes axes = simulator.axes();
    const JumpSize jump(simulator.runner);
    Stage& stage = simulator.stage;
    const Aabb own = simulator.bounds().moved(target);
    const Vec2 drop = axes.up * -(4 * jump.height + 4 * extent(own.size()));
    stage.run_live();
    stage.show(own.swept(drop).grown(extent(own.size())), 0);
    const Sweeper sweeper = simulator.sweeper({});
    MovePlan plan(target);
    if (!depenetrate(sweeper, plan)) {
        return {{.to = target}, target};
    }
    const SweepResult below = sweeper.sweep(plan.position, drop);
    const bool stands = below.hit && extent(below.end - plan.position) <= moves.lattice.grain / 8;
    if (!stands && simulator.runner.climb_speed > 0 &&
        sweeper.overlaps({sweeper.shape, plan.position}, ColliderKind::ladder)) {
        return {{.end = Step::End::ladder, .to = plan.position}, plan.position, true};
    }
    const Pose pose = simulator.pose_of(below.end);
    if (!below.hit || !pose.on_ground || pose.in_hazard) {
        return {{.to = target}, target};
    }
    return {{.lift = pose.lift, .to = position_on(simulator, pose, pose.lift)}, pose.position, true};
}

// A lift that makes its way only once will not come back.
bool RouteFinder::is_to_come(const Step& step, double now) const {
    const Lift* lift = simulator.stage.lift(step.lift);
    return lift != nullptr && (lift->repeats || lift->phase_after(now) <= step.cue + moves.lattice.station_gap(*lift));
}

bool RouteFinder::is_one_step_from(Pose pose, const Destination& to, bool start) {
    const bool same_footing = to.last.end == Step::End::ladder ? pose.on_ladder() : pose.on_ground;
    if (!to.exists || !same_footing || pose.lift != to.last.lift ||
        (pose.lift == no_index && extent(pose.position - to.position) > 3 * moves.lattice.grain)) {
        return false;
    }
    start ? simulator.stage.run_live() : simulator.stage.run_only({pose.lift});
    Step last = to.last;
    return moves.lattice.come_to_rest(last, pose, {}) && extent(last.to - to.last.to) <= moves.lattice.grain / 8;
}

Route RouteFinder::find(const Pose& from, const Destination& to, std::span<const std::uint32_t> avoided,
                        std::uint32_t budget) {
    const Vec2 side = simulator.axes().side;
    const double pace = to.last.lift == no_index ? haste / larger(simulator.runner.horizontal_speed, eps) : 0;
    const auto estimate = [&](Vec2 position) { return std::abs(dot(position - to.position, side)) * pace; };
    Route route;
    RouteSearch::Visit best = 0;
    double nearest = infinity;
    search_.begin(from);
    while (const std::optional<RouteSearch::Visit> visit = search_.next()) {
        const Pose& pose = search_.pose(*visit);
        route.reaches = is_one_step_from(pose, to, *visit == 0);
        const Vec2 gap = pose.position - to.position;
        const bool is_nearer = *visit != 0 && (pose.on_ground || pose.on_ladder()) && pose.lift == no_index &&
                               !pose.in_hazard && dot(gap, gap) < nearest &&
                               search_.last_step(*visit)->ends_at_rest() &&
                               !simulator.stage.has_saw_through(simulator.bounds_of(pose));
        if (route.reaches || is_nearer) {
            best = *visit;
            nearest = dot(gap, gap);
        }
        route.out_of_budget = !route.reaches && budget-- == 0;
        if (route.reaches || route.out_of_budget) {
            break;
        }
        const double time = from.time + search_.cost_before_lifts(*visit);
        search_.expand(*visit, estimate, [&](const Step& step) { return allows(step, avoided, time); });
    }
    route.steps = search_.steps_to(best);
    route.cost = search_.cost(best);
    if (route.reaches) {
        route.steps.push_back(to.last);
    }
    simulator.stage.run_live();
    return route;
}

void RouteFinder::adopt(Follower& follower, const Route& route, const Destination& to) const {
    set_route(simulator, follower, route.steps);
    follower.reaches = route.reaches;
    follower.time_left = route.cost;
    follower.review_left = review_time;
    follower.goal = to.last.to;
    follower.goal_lift = to.last.lift;
}

Path RouteFinder::find_path(Vec2 from, Vec2 to, std::optional<std::uint32_t> budget) {
    const Destination destination = destination_of(to);
    Follower follower;
    Path path{.points = {from}};
    const auto replan = [&](const Pose& pose) {
        const Route route = find(pose, destination, follower.avoided, budget.value_or(no_index));
        path.out_of_budget = route.out_of_budget;
        adopt(follower, route, destination);
    };
    const Pose start = simulator.pose_of(from);
    replan(start);
    const bool arrives =
        Pilot(simulator, moves.lattice, follower, replan).play_route(start, [&](const Pose& pose, const Keys&) {
            path.length += length(pose.position - path.points.back());
            path.points.push_back(pose.position);
        });
    while (path.points.size() > 1 && path.points.back() == path.points[path.points.size() - 2]) {
        path.points.pop_back();
    }
    path.reached = arrives && follower.reaches && is_on_target(simulator, destination.position, to);
    return path;
}

// A route is given up only for a reason, so that two which are about as good cannot take turns.
void RouteFinder::review(const Pose& pose, Follower& follower, const Destination& to, bool arrived) {
    const bool moved = to.last.lift != follower.goal_lift || extent(to.last.to - follower.goal) > min_size;
    const bool is_close = follower.reaches && follower.route.size() == 1 && to.exists;
    if (follower.review_left > 0 && !(moved && is_close)) {
        return;
    }
    if (arrived) {
        follower.avoided.clear();
    }
    const Route route = find(pose, to, follower.avoided, steering_budget);
    const bool is_better = route.reaches && (!follower.reaches || route.cost < follower.time_left - clear_saving);
    // A target that is over a pit is most likely jumping it.
    if (arrived || follower.route.empty() || is_better || (moved && to.exists && !route.steps.empty())) {
        adopt(follower, route, to);
    }
    follower.time_left = route.cost;
    follower.review_left = review_time;
}

Keys RouteFinder::steer(const Pose& pose, Follower& follower, Vec2 target, double dt) {
    const Destination to = destination_of(target);
    Pilot pilot(simulator, moves.lattice, follower,
                [&](const Pose& now) { adopt(follower, find(now, to, follower.avoided, steering_budget), to); });
    pilot.look_ahead(pose);
    if (pilot.can_turn_aside(pose)) {
        review(pose, follower, to, pilot.has_arrived(pose));
    }
    follower.review_left = count_down(follower.review_left, dt);
    follower.time_left = count_down(follower.time_left, 2 * dt);
    return pilot.next_keys(pose, dt);
}

} // namespace solid2d::detail::routes
