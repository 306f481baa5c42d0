// The tolerances, and the arithmetic that stays out of the public headers so that users' flags cannot reach it.
#pragma once

#include "base/numbers.hpp"

#include <solid2d/geometry.hpp>

#include <algorithm>

namespace solid2d::detail {

/// The one tolerance, 2^-20 px: shapes that overlap by no more than this only touch. The rest derive from it.
inline constexpr double eps = 1.0 / (1 << 20);
/// A body sunk deeper than this is lifted before it moves, so that it never creeps down to `eps`.
inline constexpr double depenetration_slop = eps / 2;
/// Deeper than this, a body is inside, and rounding cannot be the cause.
inline constexpr double inside_depth = 4 * eps;
/// Far enough to reach a surface that is being touched, even at a steep angle, and too short to reach any other.
inline constexpr double probe_length = 256 * eps;
/// Solids are grown by this for rays and points, which would otherwise slip between neighbours by rounding.
inline constexpr double ray_growth = eps / 16;
/// The least width of a box or radius of a circle. A thinner shape could sink through a segment within `eps`.
inline constexpr double min_size = 1e-4;
/// A direction that leans into a surface by less than this share of its length runs along it.
inline constexpr double parallel = 1e-12;

SOLID2D_HOT double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

SOLID2D_HOT double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

SOLID2D_HOT double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

/// The larger of |x| and |y|: a length for when its order of size is all that matters.
SOLID2D_HOT double extent(Vec2 v) {
    return larger(std::abs(v.x), std::abs(v.y));
}

/// A quarter turn clockwise on the screen.
SOLID2D_HOT Vec2 perpendicular(Vec2 v) {
    return {0 - v.y, v.x};
}

SOLID2D_HOT Vec2 lowest(Vec2 a, Vec2 b) {
    return {smaller(a.x, b.x), smaller(a.y, b.y)};
}

SOLID2D_HOT Vec2 highest(Vec2 a, Vec2 b) {
    return {larger(a.x, b.x), larger(a.y, b.y)};
}

/// The part of `v` that lies along a surface.
SOLID2D_HOT Vec2 along(Vec2 v, Vec2 normal) {
    return v - normal * dot(v, normal);
}

/// `v`, less whatever of it points into a surface.
SOLID2D_HOT Vec2 without_inward(Vec2 v, Vec2 normal) {
    return dot(v, normal) < 0 ? along(v, normal) : v;
}

SOLID2D_HOT Vec2 mirrored(Vec2 v, Vec2 normal) {
    return v - normal * (2 * dot(v, normal));
}

SOLID2D_HOT bool opposes(Vec2 normal, Vec2 motion) {
    return dot(normal, motion) < -parallel * extent(motion);
}

SOLID2D_HOT Vec2 vector_of(Direction direction) {
    switch (direction) {
    case Direction::up:
        return {0, -1};
    case Direction::down:
        return {0, 1};
    case Direction::left:
        return {-1, 0};
    default:
        return {1, 0};
    }
}

struct Aabb {
    Vec2 min;
    Vec2 max;

    [[nodiscard]] static Aabb none() { return {{infinity, infinity}, {-infinity, -infinity}}; }
    [[nodiscard]] static Aabb of(Rect rect) { return {{rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}}; }

    [[nodiscard]] static Aabb around(std::span<const Vec2> points) {
        Aabb bounds = none();
        for (const Vec2 point : points) {
            bounds = bounds.united({point, point});
        }
        return bounds;
    }

    [[nodiscard]] SOLID2D_HOT Vec2 size() const { return max - min; }
    [[nodiscard]] SOLID2D_HOT Vec2 center() const { return (min + max) * 0.5; }
    [[nodiscard]] Rect rect() const { return {min.x, min.y, max.x - min.x, max.y - min.y}; }
    [[nodiscard]] SOLID2D_HOT Aabb moved(Vec2 by) const { return {min + by, max + by}; }
    [[nodiscard]] SOLID2D_HOT Aabb grown(Vec2 by) const { return {min - by, max + by}; }
    [[nodiscard]] SOLID2D_HOT Aabb grown(double by) const { return grown({by, by}); }
    [[nodiscard]] SOLID2D_HOT Aabb swept(Vec2 delta) const {
        return {lowest(min, min + delta), highest(max, max + delta)};
    }
    [[nodiscard]] SOLID2D_HOT Aabb united(const Aabb& other) const {
        return {lowest(min, other.min), highest(max, other.max)};
    }
    /// Touching counts. One branch in place of four, since most tests fail at an unpredictable one.
    [[nodiscard]] SOLID2D_HOT bool meets(const Aabb& other) const {
        const Vec2 gap = highest(min - other.max, other.min - max);
        return larger(gap.x, gap.y) <= 0;
    }
    [[nodiscard]] SOLID2D_HOT bool holds(const Aabb& other) const {
        const Vec2 excess = highest(min - other.min, other.max - max);
        return larger(excess.x, excess.y) <= 0;
    }
    /// The farthest coordinate along `direction`, which need not be of unit length.
    [[nodiscard]] SOLID2D_HOT double reach(Vec2 direction) const {
        const Vec2 far =
            highest({min.x * direction.x, min.y * direction.y}, {max.x * direction.x, max.y * direction.y});
        return far.x + far.y;
    }
};

inline constexpr Aabb whole_world{{-max_coordinate, -max_coordinate}, {max_coordinate, max_coordinate}};

/// The nearest point within the range of coordinates.
SOLID2D_HOT Vec2 in_range(Vec2 point) {
    return highest(whole_world.min, lowest(point, whole_world.max));
}

} // namespace solid2d::detail
