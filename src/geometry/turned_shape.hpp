// Shapes turned about their position, clockwise on the screen.
#pragma once

#include "geometry/convex.hpp"

#include <memory>
#include <numbers>

namespace solid2d::detail {

inline constexpr double radians_per_degree = std::numbers::pi / 180;

/// `axis` is the unit_vector() of the angle.
[[nodiscard]] inline Vec2 rotated(Vec2 point, Vec2 axis) {
    return axis * point.x + perpendicular(axis) * point.y;
}

/// How far the shape's farthest point is from its position.
[[nodiscard]] double reach_of(const Convex& shape);
/// No point of the shape is ever farther from where it began, in a turn of so many degrees.
[[nodiscard]] double swing_of(const Convex& shape, double degrees);
/// Takes back a turn. What lay on whole pixels before it does so again. Invalid if rounding has spoilt a piece.
[[nodiscard]] Shape unturned(const Shape& shape, double degrees);

/// Memory for a turned shape, which each turn uses again unless a Shape still shares it.
class TurnedShape {
public:
    /// A view that lasts until the next turn, with the same pieces in the same order.
    [[nodiscard]] Convex turn(const Convex& shape, double degrees);

    [[nodiscard]] bool holds(const Convex& view) const { return view.outline == outline_.get(); }
    /// For a view that this holds().
    [[nodiscard]] Shape share(const Convex& view) const { return ShapeAccess::sharing(view, outline_); }

private:
    std::shared_ptr<Outline> outline_;
};

} // namespace solid2d::detail
