// A whole path: from wherever the start is, to the goal or to the nearest place that can be reached.
#pragma once

#include "navigation/nearest_places.hpp"

#include <list>

namespace solid2d::detail::navigation {

/// A path among the grown polygons.
struct CornerPath {
    std::vector<Vec2> points; ///< From the free place that stands for the start.
    bool out_of_budget = false;
};

class PathFinder {
public:
    PathFinder(const Agent& agent, Detail detail) : graph(agent, detail), detail_(detail) {}

    VisibilityGraph graph;

    /// Call this first, whenever the space may have changed.
    void update(const Space& space);
    /// The point itself if it is free, or else the place by which to leave what it is in.
    Vec2 free_place(Vec2 point);
    /// From a free place. The reference lasts until the next call.
    const CornerPath& find_corner_path(Vec2 start, Vec2 goal, std::optional<std::uint32_t> budget);
    /// The corner path, joined to the true start and goal.
    Path find_path(Vec2 from, Vec2 to, std::optional<std::uint32_t> budget);

private:
    enum class Ending : std::uint8_t { found, goal_shut_in, start_shut_in, out_of_budget };

    /// From a point in a hazard, round the solids to a free place. Empty if it is shut in.
    std::vector<Vec2> winding_way_out(Vec2 point);
    void search_to_nearest(Vec2 goal);
    [[nodiscard]] bool is_shut_off(Vec2 place, const Region* home);
    Ending search();
    void trace_back(std::uint32_t corner);
    void trace_best_effort(Vec2 goal);
    void tighten(Vec2 end, Vec2& joint, Vec2 next) const;

    Detail detail_;
    CornerSearch forward_{graph};
    CornerSearch backward_{graph};
    NearestPlaces places_{graph.tree};
    std::list<Region> regions_; ///< The newest first.
    std::int64_t budget_ = 0;
    CornerPath found_;
};

} // namespace solid2d::detail::navigation
