#include "check/reach.hpp"

#include "base/errors.hpp"
#include "check/checks.hpp"
#include "check/replay.hpp"
#include "level/words.hpp"
#include "movement/depenetrate.hpp"

namespace solid2d::detail::checker {
namespace {

constexpr double deepest_spawn = 2;
/// Finer searches, for the goals still in doubt, get this share of the budget. They would gladly use it all.
constexpr std::int64_t budget_shares = 8;
constexpr int finest = 4;

/// Nothing, if the options have put the spawn elsewhere.
Source source_of_spawn(const CheckContext& context) {
    const std::optional<std::size_t> object = context.data.spawn;
    const bool is_levels = object && context.data.objects[*object].position == *context.settings.spawn;
    return is_levels ? Source{.layer = context.data.object_models[*object].layer, .object = object} : Source{};
}

void check_spawn(const CheckContext& context, std::vector<Finding>& out) {
    const Vec2 feet = *context.settings.spawn;
    const Aabb body = context.body.moved(feet);
    double depth = 0;
    context.for_each_obstacle(body, solids, [&](const Obstacle& piece) {
        depth = std::max(depth, -separation_of_pieces({Convex::of(context.body), feet}, piece.placed()).distance);
    });
    if (depth <= deepest_spawn + eps || context.suppressions.accept(FindingKind::spawn_in_solid, body)) {
        return;
    }
    out.push_back({FindingKind::spawn_in_solid, Severity::error, body.center(), source_of_spawn(context),
                   format_text("at the spawn, a body of {}x{} is {} px inside a solid", context.settings.body.x,
                               context.settings.body.y, std::ceil(depth * 10 - 0.5) / 10),
                   "move the spawn, which is where the feet go, or give the player's size with --body"});
}

/// Where the runner puts a body that starts at the spawn. Empty if it is stuck there.
std::optional<Vec2> freed_spawn(const CheckContext& context) {
    MovePlan plan(*context.settings.spawn);
    const Convex shape = Convex::of(context.body);
    const Sweeper sweeper(context.space, shape, {.kinds = blocking_kinds}, context.body.moved(plan.position));
    return depenetrate(sweeper, plan) ? std::optional(plan.position) : std::nullopt;
}

/// Whether the envelope of a jump holds all that the player can do here.
bool keeps_to_envelope(const CheckContext& context) {
    const Runner& runner = context.settings.runner;
    const Space& space = context.space;
    return !context.top_down && context.settings.default_preset.empty() && !context.settings.crouch &&
           runner.dash_speed == 0 && !runner.ledge_grab && runner.wall_climb_speed == 0 &&
           runner.fall_gravity_scale >= 1 && !space.has_zones && !space.has_tile_surfaces && !space.has_body_surfaces &&
           std::ranges::none_of(context.data.colliders.objects, [](const ObjectCollider& object) {
               return object.kind != ColliderKind::trigger && (object.moves() || object.settings);
           });
}

} // namespace

bool Reach::advance(std::int64_t states) {
    if (stage_ == Stage::spawn) {
        stage_ = begin();
    } else if (stage_ == Stage::bound) {
        stage_ = bound_->advance(states) ? end_bound() : stage_;
    } else if (stage_ != Stage::done && search_->advance(states)) {
        if (stage_ != Stage::search_through_hazards && !starts_in_hazard_) {
            confirm_arrivals();
        }
        stage_ = stage_ == Stage::first_search   ? end_first_search()
                 : stage_ == Stage::finer_search ? search_again()
                                                 : explain_doubts();
    }
    return stage_ == Stage::done;
}

Reach::Stage Reach::begin() {
    if (!context_.settings.spawn) {
        report_.notes.emplace_back("the level has no spawn, so goals, leaks and traps were not checked: name an object "
                                   "\"spawn\", or pass --spawn X,Y");
        return Stage::done;
    }
    check_spawn(context_, report_.findings);
    const std::optional<Vec2> start = freed_spawn(context_);
    if (!start) {
        report_.notes.emplace_back("the player is stuck at the spawn, so goals, leaks and traps were not checked");
        return Stage::done;
    }
    if (goals_.all().empty()) {
        report_.notes.emplace_back("the level has no goal, so reachability and traps were not checked: name an object "
                                   "\"goal\" or \"exit\", or pass --goal SELECTOR");
    }
    start_ = *start;
    search_.emplace(context_, goals_, SearchOptions{.limit = context_.settings.budget}, report_.states);
    const Aabb body = context_.body.moved(*context_.settings.spawn);
    starts_in_hazard_ =
        search_->starts_in_hazard() && !context_.suppressions.accept(FindingKind::spawn_in_hazard, body);
    if (starts_in_hazard_) {
        report_.findings.push_back({FindingKind::spawn_in_hazard, Severity::warning, body.center(),
                                    source_of_spawn(context_), "at the spawn, the player touches a hazard",
                                    "move the spawn, or the hazard"});
    }
    return Stage::first_search;
}

Reach::Stage Reach::end_first_search() {
    searched_all_ = search_->complete();
    has_hazards_ = search_->has_hazards();
    if (searched_all_) {
        find_leaks(context_, goals_, *search_, report_);
    } else {
        report_.notes.push_back(
            format_text("the search ran out after {}, so leaks and traps were not looked for: raise --budget",
                        counted(static_cast<std::size_t>(report_.states), "state")));
    }
    leads_to_neighbour_ = std::ranges::any_of(search_->exits(), [&](Vec2 feet) {
        return std::ranges::any_of(context_.data.neighbours,
                                   [&](Rect level) { return Aabb::of(level).meets(context_.body.moved(feet)); });
    });
    limit_ = std::min(context_.settings.budget, report_.states + context_.settings.budget / budget_shares);
    game_parts_ = goals_.all().empty() ? game_parts_ : find_game_parts(context_, goals_);
    if (std::ranges::any_of(game_parts_, &GamePart::travels) || leads_to_neighbour_) {
        return search_again();
    }
    const bool jumps = keeps_to_envelope(context_);
    if (jumps && searched_all_ && goals_in_doubt().size() < goals_.all().size()) {
        stranded_ = search_->stranded_places();
    }
    if (stranded_.empty() && goals_in_doubt().empty()) {
        return Stage::done;
    }
    search_.reset();
    bound_.emplace(context_, goals_, start_, jumps ? Bound::Player::jumps : Bound::Player::flies);
    return Stage::bound;
}

Reach::Stage Reach::end_bound() {
    // A game lets its player work a switch or a door from a step away.
    std::erase_if(game_parts_,
                  [&](const GamePart& part) { return !bound_->may_touch(part.box.grown(context_.tile / 2)); });
    if (game_parts_.empty()) {
        rule_out_goals();
        find_traps(context_, stranded_, *bound_, report_.findings);
    }
    bound_.reset();
    return search_again();
}

void Reach::rule_out_goals() {
    if (!bound_->complete()) {
        report_.notes.emplace_back("the level is too large to rule out goals or find traps in: raise --budget");
    }
    const bool ignores_ladders = keeps_to_envelope(context_) && context_.settings.runner.climb_speed == 0 &&
                                 context_.touches(context_.map, ladders);
    for (const std::size_t index : goals_in_doubt()) {
        GoalReport& goal = report_.goals[index];
        goal.status = bound_->rules_out(index) ? GoalStatus::impossible : goal.status;
        if (bound_->rules_out(index) && !context_.suppressions.accept(FindingKind::unreachable, {goal.at, goal.at})) {
            report_.findings.push_back({FindingKind::unreachable, Severity::error, goal.at, goal.source,
                                        format_text("the goal {q} cannot be reached from the spawn", goal.name),
                                        ignores_ladders
                                            ? "this player ignores the level's ladders: try --set climb_speed=100"
                                            : "open a way to it, or give the player's moves with --preset and --set"});
        }
    }
}

Reach::Stage Reach::search_again() {
    std::vector<std::size_t> wanted = goals_in_doubt();
    search_.reset();
    fineness_ *= 2;
    if (!wanted.empty() && fineness_ <= finest && report_.states < limit_ && !starts_in_hazard_) {
        search_.emplace(context_, goals_, SearchOptions{fineness_, true, limit_, std::move(wanted)}, report_.states);
        return Stage::finer_search;
    }
    if (!wanted.empty() && has_hazards_ && searched_all_) {
        search_.emplace(context_, goals_, SearchOptions{1, false, context_.settings.budget, std::move(wanted)},
                        report_.states);
        return Stage::search_through_hazards;
    }
    return explain_doubts();
}

Reach::Stage Reach::explain_doubts() {
    // Goals that share a reason share a note.
    std::vector<std::pair<std::string, std::vector<std::size_t>>> reasons;
    for (const std::size_t goal : goals_in_doubt()) {
        std::string reason = reason_for_doubt(goal);
        const auto known = std::ranges::find_if(reasons, [&](const auto& one) { return one.first == reason; });
        (known != reasons.end() ? *known : reasons.emplace_back(std::move(reason), 0)).second.push_back(goal);
    }
    for (const auto& [reason, goals] : reasons) {
        const std::string others = goals.size() > 1 ? " and " + counted(goals.size() - 1, "other") : "";
        report_.notes.push_back(format_text("goal {q}{}: {}", report_.goals[goals[0]].name, others, reason));
    }
    search_.reset();
    return Stage::done;
}

std::string Reach::reason_for_doubt(std::size_t goal) const {
    // The search knows nothing of these, and the replay does.
    const bool has_movers = std::ranges::any_of(colliders_of(context_.level).objects, [](const ObjectCollider& object) {
        return object.type && is_mover_type(*object.type);
    });
    const char* const obstacle = has_movers ? "a hazard, a character or a dynamic body" : "a hazard";
    std::string reason = !searched_all_ ? "the search ran out before it got there"
                         : search_ && search_->touched(goal)
                             ? format_text("the only way that was found leads through {}", obstacle)
                             : "no way was found";
    if (!game_parts_.empty()) {
        const auto distance = [&](const GamePart& part) { return length(part.box.center() - report_.goals[goal].at); };
        return reason + format_text("; there may be one by {}, which only the game understands",
                                    std::ranges::min_element(game_parts_, {}, distance)->name);
    }
    if (leads_to_neighbour_) {
        return reason + "; there may be one through a neighbouring level";
    }
    if (const std::string& preset = context_.settings.default_preset; searched_all_ && !preset.empty()) {
        return reason +
               format_text("; the player was the default, {}: give your game's with --preset, --set or --rules",
                           preset);
    }
    return reason;
}

/// A goal counts as reached only once a world has replayed the way there.
void Reach::confirm_arrivals() {
    for (const std::size_t index : goals_in_doubt()) {
        std::vector<Keys> keys = search_->touched(index) ? search_->keys_to(index) : std::vector<Keys>{};
        std::vector<Vec2> route =
            keys.empty() ? std::vector<Vec2>{} : route_of(scene_of(context_.level, context_.settings, keys));
        if (route.empty()) {
            continue;
        }
        GoalReport& goal = report_.goals[index];
        const Vec2 size = keys.back().crouch ? *context_.settings.crouch : context_.settings.body;
        if (goals_.is_touched(index, Aabb::of(Shape::footprint(size.x, size.y).bounds()).moved(route.back()))) {
            goal.status = GoalStatus::reached;
            goal.keys = std::move(keys);
            goal.route = std::move(route);
        }
    }
}

std::vector<std::size_t> Reach::goals_in_doubt() const {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < report_.goals.size(); ++index) {
        if (report_.goals[index].status == GoalStatus::unknown) {
            found.push_back(index);
        }
    }
    return found;
}

} // namespace solid2d::detail::checker
