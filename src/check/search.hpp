// The navigator's search, made from the spawn with no destination, and all that it touches on its way.
#pragma once

#include "check/context.hpp"
#include "check/goals.hpp"
#include "check/top_down_moves.hpp"
#include "navigation/routes/route_finder.hpp"

#include <unordered_set>

namespace solid2d::detail::checker {

struct SearchOptions {
    int fineness = 1;
    bool minds_hazards = true;
    std::int64_t limit = default_budget; ///< Of the states of all searches so far.
    std::vector<std::size_t> wanted{};   ///< If there are any, it stops once it has touched these goals.
};

class Search {
public:
    /// `spent` counts the states of all searches so far.
    Search(const CheckContext& context, const Goals& goals, SearchOptions options, std::int64_t& spent);

    /// Goes on for about so many states. True when it is over.
    bool advance(std::int64_t states);

    /// Whether every pose that it found has been followed up.
    [[nodiscard]] bool complete() const { return complete_; }
    [[nodiscard]] bool has_hazards() const { return agent_.minds_hazards(); }
    [[nodiscard]] bool starts_in_hazard() const { return start_.in_hazard; }
    [[nodiscard]] bool touched(std::size_t goal) const { return touches_[goal].has_value(); }
    /// Of the feet, in the first frame in which the body is wholly outside the map.
    [[nodiscard]] const std::vector<Vec2>& exits() const { return exits_; }

    // For a search that is over.

    /// For each frame from the spawn to a goal that was touched. Empty if lifts will not line up after all.
    [[nodiscard]] std::vector<Keys> keys_to(std::size_t goal);
    /// The places on the ground from which it found no way to a goal or out of the map.
    [[nodiscard]] std::vector<Vec2> stranded_places();

private:
    using Visit = routes::RouteSearch::Visit;

    /// The step that touched a goal, and where it set out from. There is none if the spawn touches it.
    struct Touch {
        Visit from = 0;
        std::optional<routes::Step> step{};
    };

    [[nodiscard]] routes::MoveSet& moves();
    bool see_frame(const routes::Pose& pose, const routes::Step* step);
    [[nodiscard]] bool touches(const routes::Pose& pose, std::size_t goal) const;
    [[nodiscard]] std::vector<Keys> top_down_keys(std::span<const routes::Step> steps, std::size_t goal);
    [[nodiscard]] std::vector<Keys> side_view_keys(std::span<const routes::Step> steps, std::size_t goal);

    const CheckContext& context_;
    const Goals& goals_;
    SearchOptions options_;
    std::int64_t& spent_;

    World world_; ///< With its lifts, unlike the context's.
    navigation::Agent agent_;
    std::optional<navigation::Agent> crouching_;
    routes::Stage stage_{agent_};
    routes::RouteFinder finder_;
    TopDownMoves top_down_moves_;
    routes::LinkGraph top_down_graph_{top_down_moves_, routes::LinkGraph::Use::one_flood};
    routes::RouteSearch search_;
    routes::Pose start_;

    Visit visit_ = 0; ///< The one in hand.
    bool complete_ = false;
    std::vector<std::optional<Touch>> touches_;
    std::vector<Visit> visited_;  ///< Only in a level that is seen from the side.
    std::vector<Visit> ways_out_; ///< The visits from which a step touched a goal or left the map.
    std::vector<Vec2> exits_;
    std::unordered_set<std::uint64_t> exit_keys_;
};

} // namespace solid2d::detail::checker
