#include "check/search.hpp"

#include "base/hasher.hpp"
#include "check/player.hpp"
#include "movement/depenetrate.hpp"
#include "world/inspection.hpp"

namespace solid2d::detail::checker {
namespace {

// The states that a place counts for, which go roughly by the time and the memory that its moves take.
constexpr std::int64_t top_down_states = 2;
constexpr std::int64_t side_view_states = 24;
/// Of the places that a player who has missed a lift may look through for another way.
constexpr std::uint32_t detour_budget = 1 << 16;

navigation::Agent agent_for(const World& world, const Level& level, Vec2 size, bool minds_hazards) {
    Body player;
    player.layer = player_layer(level);
    player.mask = all_layers;
    navigation::Agent agent(Shape::footprint(size.x, size.y), CollisionFilter::blockers_of(player, 0),
                            {.of_levels = minds_hazards});
    agent.learn_levels(world);
    return agent;
}

} // namespace

Search::Search(const CheckContext& context, const Goals& goals, SearchOptions options, std::int64_t& spent)
    : context_(context), goals_(goals), options_(std::move(options)), spent_(spent), world_(context.level),
      agent_(agent_for(world_, context.level, context.settings.body, options_.minds_hazards)),
      crouching_(context.settings.crouch
                     ? std::optional(agent_for(world_, context.level, *context.settings.crouch, options_.minds_hazards))
                     : std::nullopt),
      finder_(stage_, agent_, context.settings.runner, frame_time, crouching_ ? &*crouching_ : nullptr,
              options_.fineness),
      top_down_moves_(finder_.simulator, context.tile, options_.fineness),
      search_(context.top_down ? top_down_graph_ : finder_.graph), touches_(goals.all().size()) {
    stage_.update(space_of(world_));
    // Top-down the search has no clock, so it may neither count on what moves nor be stopped by it.
    context.top_down ? stage_.run_only() : stage_.run_live();
    start_ = finder_.simulator.pose_of(*context.settings.spawn);
    search_.begin(start_);
    moves().watcher = [this](const routes::Pose& pose, const routes::Step& step) { return see_frame(pose, &step); };
    if (context.top_down) {
        // No top-down step stands still, and where the body first stands may be on a goal or outside the map.
        MovePlan plan(start_.position);
        depenetrate(finder_.simulator.sweeper(start_), plan);
        see_frame({plan.position}, nullptr);
    }
}

routes::MoveSet& Search::moves() {
    return context_.top_down ? static_cast<routes::MoveSet&>(top_down_moves_) : finder_.moves;
}

bool Search::advance(std::int64_t states) {
    const std::int64_t cost = context_.top_down ? top_down_states : side_view_states;
    for (; states > 0; states -= cost) {
        const std::optional<Visit> next = search_.next();
        complete_ = !next;
        if (!next || spent_ + cost > options_.limit) {
            spent_ = next ? std::max(spent_, options_.limit) : spent_;
            return true;
        }
        spent_ += cost;
        visit_ = *next;
        if (!context_.top_down) {
            visited_.push_back(visit_);
        }
        search_.expand(
            visit_, [](Vec2) { return 0.0; }, [this](const routes::Step& step) { return finder_.allows(step, {}, 0); });
        std::vector<std::size_t>& wanted = options_.wanted;
        while (!wanted.empty() && touched(wanted.back())) {
            wanted.pop_back();
            if (wanted.empty()) {
                return true;
            }
        }
    }
    return false;
}

bool Search::see_frame(const routes::Pose& pose, const routes::Step* step) {
    const Aabb body = finder_.simulator.bounds_of(pose);
    const bool outside = context_.is_outside(body);
    bool leads_out = outside;
    goals_.for_each_touched(body, [&](std::size_t goal) {
        leads_out = true;
        if (!touches_[goal]) {
            touches_[goal] = {visit_, step != nullptr ? std::optional(*step) : std::nullopt};
        }
    });
    if (leads_out && (ways_out_.empty() || ways_out_.back() != visit_)) {
        ways_out_.push_back(visit_);
    }
    if (outside) {
        Hasher key;
        key.add(routes::bucket(pose.position.x, context_.body.size().x / 2));
        key.add(routes::bucket(pose.position.y, context_.body.size().y / 2));
        if (exit_keys_.insert(key.value()).second) {
            exits_.push_back(pose.position);
        }
    }
    return !outside;
}

bool Search::touches(const routes::Pose& pose, std::size_t goal) const {
    return goals_.is_touched(goal, finder_.simulator.bounds_of(pose));
}

std::vector<Keys> Search::keys_to(std::size_t goal) {
    moves().watcher = {};
    const Touch& touch = *touches_[goal];
    std::vector<routes::Step> steps = search_.steps_to(touch.from);
    // A replay has at least one frame.
    if (!touch.step) {
        return {Keys{}};
    }
    steps.push_back(*touch.step);
    return context_.top_down ? top_down_keys(steps, goal) : side_view_keys(steps, goal);
}

std::vector<Keys> Search::top_down_keys(std::span<const routes::Step> steps, std::size_t goal) {
    std::vector<Keys> all;
    routes::Pose pose = start_;
    const auto record = [&](const routes::Pose& now, const Keys& keys) {
        all.push_back(keys);
        return !touches(now, goal);
    };
    while (!steps.empty() && top_down_moves_.play(pose, steps.front(), record)) {
        steps = steps.subspan(1);
    }
    return all;
}

std::vector<Keys> Search::side_view_keys(std::span<const routes::Step> steps, std::size_t goal) {
    // If the route fails on the way, another is sought to the last place at which this one rests.
    std::size_t rest = steps.size() - 1;
    while (rest > 0 && !steps[rest - 1].ends_at_rest()) {
        --rest;
    }
    Follower follower;
    const auto replan = [&](const routes::Pose& pose) {
        routes::Route route;
        if (rest > 0) {
            const routes::Step last = routes::go_to_end_of(steps[rest - 1]);
            const Vec2 position = last.to + stage_.place_of(last.lift, pose.time);
            route = finder_.find(pose, {last, position, true}, follower.avoided, detour_budget);
        }
        route.steps.insert(route.steps.end(), steps.begin() + static_cast<std::ptrdiff_t>(rest), steps.end());
        routes::set_route(finder_.simulator, follower, route.reaches ? route.steps : std::span<const routes::Step>{});
    };
    stage_.run_live();
    routes::set_route(finder_.simulator, follower, steps);
    routes::Pilot pilot(finder_.simulator, finder_.moves.lattice, follower, replan,
                        [&](const routes::Pose& pose) { return pose.time > 0 && touches(pose, goal); });
    std::vector<Keys> all;
    const bool arrives = pilot.play_route(start_, [&](const routes::Pose&, const Keys& keys) { all.push_back(keys); });
    return arrives ? all : std::vector<Keys>{};
}

std::vector<Vec2> Search::stranded_places() {
    std::vector<std::pair<Visit, Visit>> backward;
    for (const Visit from : visited_) {
        search_.for_each_next(from, [&](Visit to) { backward.emplace_back(to, from); });
    }
    std::ranges::sort(backward);
    std::vector<bool> leads_out(finder_.graph.groups() + 1);
    for (std::vector<Visit> pending = ways_out_; !pending.empty();) {
        const Visit visit = pending.back();
        pending.pop_back();
        if (!leads_out[visit]) {
            leads_out[visit] = true;
            for (const auto& link : std::ranges::equal_range(backward, visit, {}, &std::pair<Visit, Visit>::first)) {
                pending.push_back(link.second);
            }
        }
    }
    std::vector<Vec2> places;
    for (const Visit visit : visited_) {
        if (!leads_out[visit] && search_.pose(visit).on_ground) {
            places.push_back(search_.pose(visit).position);
        }
    }
    return places;
}

} // namespace solid2d::detail::checker
