// Obstacles grown by the agent's shape, among which the agent is a point.
#pragma once

#include "navigation/agent.hpp"

namespace solid2d::detail::navigation {

/// A point on an outline, and the outward normal of the edge that goes on from it, clockwise on the screen.
struct GrownFace {
    Vec2 start;
    Vec2 normal;

    [[nodiscard]] SOLID2D_HOT double height_of(Vec2 point) const { return dot(normal, point - start); }
};

/// How closely the polygon that stands in for the agent's own curves follows them.
enum class Detail : std::uint8_t {
    fine,   ///< A way round it is less than 1% longer than round the curve.
    coarse, ///< For steering, which promises no length. It has less than half as many corners.
};

/// Convex polygons, one after another. That of a round obstacle or agent lies just outside the true curve, and touches
/// it wherever another comes close, so that a gap of the agent's own size stays open.
struct GrownPolygons {
    std::vector<GrownFace> faces;
    std::vector<std::uint32_t> ends;

    [[nodiscard]] std::size_t size() const { return ends.size(); }
    [[nodiscard]] std::span<const GrownFace> operator[](std::size_t i) const {
        return std::span(faces).first(ends[i]).subspan(i == 0 ? 0 : ends[i - 1]);
    }
};

/// How far an obstacle can alter the polygons of its neighbours, when none has a larger radius than this.
[[nodiscard]] inline double influence(const Agent& agent, double obstacle_radius) {
    return 1.25 * agent.radius() + 0.5 * obstacle_radius + 3.3 * inside_depth;
}

/// The order of the result follows from the obstacles' shapes alone.
[[nodiscard]] GrownPolygons grow(std::span<const Obstacle> obstacles, const Agent& agent, Detail detail);

} // namespace solid2d::detail::navigation
