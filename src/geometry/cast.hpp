// One convex piece against another: how far apart they are, and when a move brings them together.
//
// A cast is made against the obstacle shrunk by `eps`. Hits are ordered, and their normals taken, there; the mover
// then stops at the true surface. Grazing is therefore no hit, which removes seams and admits exact fits.
#pragma once

#include "geometry/convex.hpp"

#include <optional>

namespace solid2d::detail {

/// A convex piece, or a whole shape, somewhere in the world.
struct Placed {
    const Convex& shape;
    Vec2 position;
};

struct Separation {
    double distance = infinity; ///< Negative by the depth of an overlap.
    Vec2 normal;                ///< From the obstacle toward the mover.
};

struct CastHit {
    double order = infinity; ///< When the shrunk obstacle is reached, as a share of the move. A hit if below 1.
    double time = 1;         ///< When its true surface is.
    Vec2 normal{};
    /// Above 0 if the mover starts in the shrunk obstacle. It is then a hit only if the move goes deeper.
    double start_depth = 0;
    bool on_face = false; ///< The normal is that of a face of the obstacle, not of a corner.

    [[nodiscard]] bool hit() const { return order < 1; }
};

/// Where corner meets corner either normal may be a seam's, so the hit is ordered this many px later: a neighbour's
/// face hit must come first.
inline constexpr double corner_delay = eps / 64;

/// The mover's position at which its core would overlap the obstacle's, when both are upright.
SOLID2D_HOT Aabb core_difference(Placed mover, Placed obstacle) {
    return {(obstacle.position + obstacle.shape.a) - mover.shape.b - mover.position,
            (obstacle.position + obstacle.shape.b) - mover.shape.a - mover.position};
}

/// Of the origin from a box with rounded corners.
inline Separation separation_from_box(const Aabb& core, double radius) {
    const Vec2 gap = highest(core.min, -core.max);
    const Vec2 sign{core.min.x >= -core.max.x ? -1.0 : 1.0, core.min.y >= -core.max.y ? -1.0 : 1.0};
    if (smaller(gap.x, gap.y) > parallel) {
        const double distance = length(gap);
        return {distance - radius, Vec2{gap.x * sign.x, gap.y * sign.y} / distance};
    }
    return gap.x > gap.y ? Separation{gap.x - radius, {sign.x, 0}} : Separation{gap.y - radius, {0, sign.y}};
}

inline CastHit cast_from_inside(const Separation& start, Vec2 delta) {
    const bool deeper = opposes(start.normal, delta);
    const bool axis = start.normal.x == 0 || start.normal.y == 0;
    return {deeper ? 0 : infinity, 0, start.normal, larger(-start.distance, parallel), axis};
}

/// The origin, moving by `delta`, against a box with sharp corners. This is the tuned path's whole geometry.
SOLID2D_HOT CastHit cast_at_box(const Aabb& box, Vec2 delta, double shrink) {
    // Mirrored so that the move goes right and down: `near` is the way to each face met first.
    const Vec2 speed = highest(delta, -delta);
    const Vec2 near{delta.x < 0 ? -box.max.x : box.min.x, delta.y < 0 ? -box.max.y : box.min.y};
    const Vec2 far{delta.x < 0 ? -box.min.x : box.max.x, delta.y < 0 ? -box.min.y : box.max.y};
    const Vec2 in = near + Vec2{shrink, shrink};
    const Vec2 out = far - Vec2{shrink, shrink};
    if (smaller(smaller(out.x, out.y), smaller(speed.x - in.x, speed.y - in.y)) <= 0) {
        return {};
    }
    if (larger(in.x, in.y) < 0) {
        return cast_from_inside(separation_from_box(box, 0), delta);
    }
    // Times are compared by cross-multiplying, which also serves a move along one axis.
    const double x_lag = in.x * speed.y - in.y * speed.x;
    const double delay = std::abs(x_lag) < corner_delay * smaller(speed.x, speed.y) ? corner_delay : 0;
    if (in.y < 0 || x_lag > 0) {
        if (in.x * speed.y >= out.y * speed.x) {
            return {};
        }
        return {(in.x + delay) / speed.x, larger(near.x, 0.0) / speed.x, {delta.x < 0 ? 1.0 : -1.0, 0}, 0, true};
    }
    if (in.y * speed.x >= out.x * speed.y) {
        return {};
    }
    return {(in.y + delay) / speed.y, larger(near.y, 0.0) / speed.y, {0, delta.y < 0 ? 1.0 : -1.0}, 0, true};
}

/// The origin, moving by `delta`, against a circle that it starts outside.
[[nodiscard]] CastHit cast_at_circle(Vec2 center, double radius, Vec2 delta, double shrink);
[[nodiscard]] CastHit cast_at_rounded_box(const Aabb& core, double radius, Vec2 delta, double shrink);

/// True only if the mover stays no deeper than `depth` in one face of the obstacle for the whole move, with room for
/// rounding. It is far quicker than the general path, and settles most of what a walker asks of a slope.
[[nodiscard]] SOLID2D_HOT bool stays_outside_a_face(Placed mover, Vec2 delta, Placed obstacle, double depth) {
    if (obstacle.shape.form != PieceForm::polygon || mover.shape.form != PieceForm::upright) {
        return false;
    }
    const Vec2* points = obstacle.shape.outline->rings.data() + obstacle.shape.first;
    const Vec2 offset = mover.position - obstacle.position;
    const Aabb core{mover.shape.a, mover.shape.b};
    double gap = -infinity;
    for (std::size_t i = 0; i < obstacle.shape.count; ++i) {
        const Vec2 normal = points[obstacle.shape.count + i];
        const double start = dot(offset - points[i], normal) - core.reach(-normal);
        gap = larger(gap, smaller(start, start + dot(delta, normal)));
    }
    return gap - mover.shape.radius >= eps / 4 - depth;
}

/// The general path, for any two pieces.
[[nodiscard]] CastHit cast_general(Placed mover, Vec2 delta, Placed obstacle, double shrink);
[[nodiscard]] Separation separation_general(Placed mover, Placed obstacle);
[[nodiscard]] CastHit cast_segment_at_segment(Placed mover, Vec2 delta, Placed obstacle);

SOLID2D_HOT bool both_upright(const Convex& a, const Convex& b) {
    return a.form == PieceForm::upright && b.form == PieceForm::upright;
}

SOLID2D_HOT CastHit cast_shrunk(Placed mover, Vec2 delta, Placed obstacle, double shrink) {
    if (!both_upright(mover.shape, obstacle.shape)) {
        return cast_general(mover, delta, obstacle, shrink);
    }
    const double radius = mover.shape.radius + obstacle.shape.radius;
    return radius == 0 ? cast_at_box(core_difference(mover, obstacle), delta, shrink)
                       : cast_at_rounded_box(core_difference(mover, obstacle), radius, delta, shrink);
}

inline CastHit cast_piece(Placed mover, Vec2 delta, Placed obstacle) {
    if (mover.shape.is_segment() && obstacle.shape.is_segment()) [[unlikely]] {
        return cast_segment_at_segment(mover, delta, obstacle);
    }
    return cast_shrunk(mover, delta, obstacle, eps);
}

inline Separation separation_of_pieces(Placed mover, Placed obstacle) {
    return both_upright(mover.shape, obstacle.shape)
               ? separation_from_box(core_difference(mover, obstacle), mover.shape.radius + obstacle.shape.radius)
               : separation_general(mover, obstacle);
}

/// Solids are closed to a ray: it hits what it grazes or starts in, but not a surface that it starts on and leaves.
[[nodiscard]] CastHit cast_ray_at_piece(Vec2 origin, Vec2 delta, Placed obstacle);
[[nodiscard]] bool piece_contains(Placed piece, Vec2 point);

/// How far the piece reaches along a unit `direction`, from its position.
[[nodiscard]] double support(const Convex& piece, Vec2 direction);
/// The middle of where two pieces touch, on the obstacle's surface.
[[nodiscard]] Vec2 contact_point(Placed mover, Placed obstacle, Vec2 normal);

/// The same, if both_upright().
SOLID2D_HOT Vec2 contact_of_upright(Placed mover, Placed obstacle, Vec2 normal) {
    const Aabb core = Aabb{obstacle.shape.a, obstacle.shape.b}.moved(obstacle.position);
    const Aabb own = Aabb{mover.shape.a, mover.shape.b}.moved(mover.position);
    const Vec2 middle = Aabb{highest(core.min, own.min), lowest(core.max, own.max)}.center();
    const auto facing = [](double side, double low, double mid, double high) {
        return side == 0 ? smaller(high, larger(low, mid)) : side < 0 ? low : high;
    };
    return Vec2{facing(normal.x, core.min.x, middle.x, core.max.x),
                facing(normal.y, core.min.y, middle.y, core.max.y)} +
           normal * obstacle.shape.radius;
}

/// `at`, with the exact coordinate at which `piece` lies against the obstacle, if `normal` is along an axis.
SOLID2D_HOT Vec2 flush_with(Vec2 at, const Convex& piece, const Aabb& obstacle, Vec2 normal) {
    const Aabb own = piece.bounds();
    if (normal.x == 0) {
        at.y = normal.y < 0 ? obstacle.min.y - own.max.y : obstacle.max.y - own.min.y;
    } else if (normal.y == 0) {
        at.x = normal.x < 0 ? obstacle.min.x - own.max.x : obstacle.max.x - own.min.x;
    }
    return at;
}

/// The shares of a move between which two pieces overlap. Below 0 and above 1 if they do so at its ends.
struct Interval {
    double enter = 0;
    double exit = 0;
};
[[nodiscard]] std::optional<Interval> overlap_interval(Placed mover, Vec2 delta, Placed obstacle);

// The same for whole shapes, whatever their number of pieces.

/// Calls `visit(mover's piece, obstacle's piece)` for each two that the move may bring together.
inline void for_each_piece_pair(Placed mover, Vec2 delta, Placed obstacle, auto&& visit) {
    for (const Convex& own : pieces_of(mover.shape)) {
        const Aabb area = own.bounds().moved(mover.position - obstacle.position).swept(delta).grown(inside_depth);
        for_each_piece(obstacle.shape, area, [&](const Convex& other) {
            visit(Placed{own, mover.position}, Placed{other, obstacle.position});
        });
    }
}

/// The earliest hit, with the greatest start_depth of any two pieces.
[[nodiscard]] CastHit cast_shapes(Placed mover, Vec2 delta, Placed obstacle);
/// contact_point() of the two pieces that are nearest to each other, or deepest in each other.
[[nodiscard]] Vec2 touching_point(Placed mover, Placed obstacle, Vec2 normal);
/// That of the deepest two pieces. Exact up to a gap of `inside_depth`; a wider gap may be given as infinite.
[[nodiscard]] Separation separation_of_shapes(Placed mover, Placed obstacle);

} // namespace solid2d::detail
