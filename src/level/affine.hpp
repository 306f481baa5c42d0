// Flips, turns, scales and projections of level art and of the shapes drawn on it.
#pragma once

#include "geometry/math.hpp"
#include "geometry/trig.hpp"

#include <solid2d/geometry.hpp>

#include <array>
#include <span>

namespace solid2d::detail {

struct Affine {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 origin{};

    [[nodiscard]] static Affine shift(Vec2 by) { return {.origin = by}; }
    [[nodiscard]] static Affine scale(Vec2 by) { return {.x_axis = {by.x, 0}, .y_axis = {0, by.y}}; }
    /// Clockwise on the screen, about (0, 0).
    [[nodiscard]] static Affine turn(double degrees) {
        const Vec2 unit = unit_vector(degrees);
        return {.x_axis = unit, .y_axis = {-unit.y, unit.x}};
    }

    [[nodiscard]] Vec2 direction(Vec2 v) const { return x_axis * v.x + y_axis * v.y; }
    [[nodiscard]] Vec2 operator()(Vec2 point) const { return direction(point) + origin; }
    [[nodiscard]] Affine then(const Affine& next) const {
        return {next.direction(x_axis), next.direction(y_axis), next(origin)};
    }
    /// Where the corners of a box from (0, 0) to `size` go.
    [[nodiscard]] std::array<Vec2, 4> corners(Vec2 size) const {
        return {origin, (*this)({size.x, 0}), (*this)(size), (*this)({0, size.y})};
    }
};

inline Rect moved(Rect box, Vec2 by) {
    return {box.x + by.x, box.y + by.y, box.width, box.height};
}

/// The box around one or more points.
inline Rect box_around(std::span<const Vec2> points) {
    return Aabb::around(points).rect();
}

inline Rect box_around(Rect a, Rect b) {
    return box_around(std::array<Vec2, 4>{
        {{a.x, a.y}, {a.x + a.width, a.y + a.height}, {b.x, b.y}, {b.x + b.width, b.y + b.height}}});
}

} // namespace solid2d::detail
