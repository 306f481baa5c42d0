// Where the player can get to: the search says yes, the bound says no, and what neither settles is unknown.
#include "base/errors.hpp"
#include "check/bound.hpp"
#include "check/checks.hpp"
#include "check/replay.hpp"
#include "check/search.hpp"
#include "level/words.hpp"

namespace solid2d::detail::checker {
namespace {

constexpr double deepest_spawn = 2;
/// Finer searches, for the goals still in doubt, get this share of the budget. They would gladly use it all.
constexpr std::int64_t budget_shares = 8;

void check_spawn(const CheckContext& context, std::vector<Finding>& out) {
    const Vec2 feet = *context.settings.spawn;
    const Aabb body = context.body.moved(feet);
    double depth = 0;
    context.for_each_obstacle(body, solids, [&](const Obstacle& piece) {
        depth = std::max(depth, -separation_of_pieces({Convex::of(context.body), feet}, piece.placed()).distance);
    });
    if (depth <= deepest_spawn + eps || context.suppressions.accept(Fault::spawn_in_solid, body)) {
        return;
    }
    const std::optional<std::size_t> object = context.data.spawn;
    const bool is_levels = object && context.data.objects[*object].position == feet;
    out.push_back({Fault::spawn_in_solid, true, body.center(),
                   is_levels ? Source{.layer = context.data.object_models[*object].layer, .object = object} : Source{},
                   "at the spawn, a body of " + text(context.settings.body.x) + "x" + text(context.settings.body.y) +
                       " is " + text(std::ceil(depth * 10 - 0.5) / 10) + " px inside a solid",
                   "move the spawn, which is where the feet go, or give the player's size with --body"});
}

/// A goal counts as reached only once a world has replayed the way there.
void confirm_arrivals(const CheckContext& context, const Goals& goals, const Search& search, Report& report) {
    for (std::size_t index = 0; index < report.goals.size(); ++index) {
        GoalReport& goal = report.goals[index];
        if (goal.status != GoalStatus::unknown || !search.touched(index)) {
            continue;
        }
        std::vector<Keys> keys = search.keys_to(index);
        std::vector<Vec2> route = route_of(scene_of(context.level, context.settings, keys));
        if (!route.empty()) {
            goals.for_each_touched(context.body.moved(route.back()), [&](std::size_t touched) {
                goal.status = touched == index ? GoalStatus::reached : goal.status;
            });
        }
        if (goal.status == GoalStatus::reached) {
            goal.keys = std::move(keys);
            goal.route = std::move(route);
        }
    }
}

std::vector<std::size_t> goals_with(const Report& report, GoalStatus status) {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < report.goals.size(); ++index) {
        if (report.goals[index].status == status) {
            found.push_back(index);
        }
    }
    return found;
}

bool outruns_envelope(const Runner& runner, const Space& space) {
    return runner.mode == RunnerMode::platformer &&
           (runner.dash_speed > 0 || runner.ledge_grab || runner.wall_climb_speed > 0 ||
            runner.fall_gravity_scale < 1 || space.has_zones || space.has_tile_surfaces || space.has_body_surfaces);
}

void rule_out_goals(const CheckContext& context, const Bound& bound, Report& report) {
    const bool ignores_ladders =
        !context.top_down && context.settings.runner.climb_speed == 0 && context.touches(context.map, ladders);
    for (const std::size_t index : goals_with(report, GoalStatus::unknown)) {
        GoalReport& goal = report.goals[index];
        if (!bound.rules_out(index)) {
            continue;
        }
        goal.status = GoalStatus::impossible;
        if (!context.suppressions.accept(Fault::unreachable, {goal.at, goal.at})) {
            report.findings.push_back({Fault::unreachable, true, goal.at, goal.source,
                                       "the goal " + in_quotes(goal.name) + " cannot be reached from the spawn",
                                       ignores_ladders
                                           ? "this player ignores the level's ladders: try --set climb_speed=100"
                                           : "open a way to it, or give the player's moves with --preset and --set"});
        }
    }
}

void search_more_finely(const CheckContext& context, const Goals& goals, Report& report) {
    const std::int64_t limit =
        std::min(context.settings.budget, report.states + context.settings.budget / budget_shares);
    for (const int fineness : {2, 4}) {
        if (std::vector<std::size_t> wanted = goals_with(report, GoalStatus::unknown); !wanted.empty()) {
            Search search(context, goals, fineness, report.states);
            search.run(limit, std::move(wanted));
            confirm_arrivals(context, goals, search, report);
        }
    }
}

void explore(const CheckContext& context, const Goals& goals, Vec2 start, Report& report) {
    Search search(context, goals, 1, report.states);
    search.run(context.settings.budget);
    confirm_arrivals(context, goals, search, report);
    if (search.complete()) {
        find_leaks(context, goals, search, report);
    } else {
        report.notes.push_back("the search ran out after " + counted(static_cast<std::size_t>(report.states), "state") +
                               ", so leaks and traps were not looked for: raise --budget");
    }
    if (goals.all().empty() || (context.top_down && goals_with(report, GoalStatus::unknown).empty())) {
        return;
    }
    if (outruns_envelope(context.settings.runner, context.space)) {
        report.notes.emplace_back("dashes, ledges, wall climbs, slow falls, springs and zones can carry a body beyond "
                                  "a jump, so no goal was ruled out");
        return;
    }
    const Bound bound(context, goals, start);
    if (!bound.complete()) {
        report.notes.emplace_back("the level is too large to rule out goals or find traps in: raise --budget");
    }
    rule_out_goals(context, bound, report);
    search_more_finely(context, goals, report);
    if (search.complete() && !goals_with(report, GoalStatus::reached).empty()) {
        find_traps(context, search, bound, report.findings);
    }
}

} // namespace

void check_reach(const CheckContext& context, const Goals& goals, Report& report) {
    report.goals = goals.all();
    if (!context.settings.spawn) {
        report.notes.emplace_back("the level has no spawn, so goals, leaks and traps were not checked: name an object "
                                  "\"spawn\", or pass --spawn X,Y");
        return;
    }
    check_spawn(context, report.findings);
    const std::optional<Vec2> start = MoveSimulator(context, 1).freed_spawn();
    if (!start) {
        report.notes.emplace_back("the player is stuck at the spawn, so goals, leaks and traps were not checked");
        return;
    }
    if (goals.all().empty()) {
        report.notes.emplace_back("the level has no goal, so reachability and traps were not checked: name an object "
                                  "\"goal\" or \"exit\", or pass --goal SELECTOR");
    }
    explore(context, goals, *start, report);
}

} // namespace solid2d::detail::checker
