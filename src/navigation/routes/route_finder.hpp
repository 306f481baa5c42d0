// Routes for one shape and one runner, at one frame rate.
#pragma once

#include "navigation/routes/pilot.hpp"
#include "navigation/routes/platformer_moves.hpp"
#include "navigation/routes/route_search.hpp"

namespace solid2d::detail::routes {

/// A place to go to.
struct Destination {
    Step last;           ///< The `go` that ends there.
    Vec2 position;       ///< In the world, now.
    bool exists = false; ///< A body could rest there. If not, routes only get near.
};

struct Route {
    std::vector<Step> steps;
    double cost = 0;
    bool reaches = false;
    bool out_of_budget = false;
};

class RouteFinder {
public:
    RouteFinder(Stage& stage, const navigation::Agent& agent, const Runner& runner, double dt,
                const navigation::Agent* crouching = nullptr, int fineness = 1)
        : simulator(stage, agent, runner, dt, crouching), moves(simulator, fineness) {}

    Simulator simulator;
    PlatformerMoves moves;
    LinkGraph graph{moves};

    /// Where a body that was put at `target` would come to rest.
    [[nodiscard]] Destination destination_of(Vec2 target);
    /// To the destination, or else to the nearest rest that the budget can find. The stage is left running live.
    [[nodiscard]] Route find(const Pose& from, const Destination& to, std::span<const std::uint32_t> avoided,
                             std::uint32_t budget);
    /// Whether a search may take this step now.
    [[nodiscard]] bool allows(const Step& step, std::span<const std::uint32_t> avoided, double now) const {
        return (avoided.empty() || std::ranges::count(avoided, name_of(step)) == 0) &&
               (step.cue < 0 || is_to_come(step, now));
    }

    [[nodiscard]] Path find_path(Vec2 from, Vec2 to, std::optional<std::uint32_t> budget);
    /// `dt` is the length of this very frame.
    [[nodiscard]] Keys steer(const Pose& pose, Follower& follower, Vec2 target, double dt);

private:
    [[nodiscard]] bool is_to_come(const Step& step, double now) const;
    [[nodiscard]] bool is_one_step_from(Pose pose, const Destination& to, bool start);
    void adopt(Follower& follower, const Route& route, const Destination& to) const;
    void review(const Pose& pose, Follower& follower, const Destination& to, bool arrived);

    RouteSearch search_{graph};
};

} // namespace solid2d::detail::routes
