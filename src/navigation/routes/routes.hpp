// A navigator's side of routes: one stage, and a finder for each runner that it has lately been asked about.
#pragma once

#include "navigation/routes/route_finder.hpp"

namespace solid2d::detail::routes {

class Routes {
public:
    explicit Routes(const navigation::Agent& agent) : agent_(agent), stage_(agent) {}

    [[nodiscard]] Path find_path(const Space& space, Vec2 from, Vec2 to, const Runner& runner, double dt,
                                 std::optional<std::uint32_t> budget);
    [[nodiscard]] RunnerInput steer(const Space& space, std::uint32_t slot, const RunnerState& state,
                                    Follower& follower, Vec2 target, const Runner& runner, double dt);

private:
    [[nodiscard]] RouteFinder& finder_for(const Space& space, const Runner& runner, double dt);

    const navigation::Agent& agent_;
    Stage stage_;
    std::vector<std::unique_ptr<RouteFinder>> finders_; ///< The last used first.
};

} // namespace solid2d::detail::routes
