// The grown obstacles in one small square, and the corners among them that a shortest path can turn round.
#pragma once

#include "navigation/grown.hpp"

namespace solid2d::detail::navigation {

/// A line may cut this deep into a polygon, which is less than a cast forgives. A gap of the agent's own size thus has
/// a width, and nothing that is drawn on a grid comes near to deciding by rounding.
inline constexpr double grazing_depth = 0.61 * eps;
/// A point this deep is still free. Every line may start there.
inline constexpr double standing_depth = 0.29 * eps;

/// Far from the origin, rounding turns a shorter line so much that its direction tells nothing.
inline constexpr double least_aimed_length = 1.0 / 64;

/// Which way a path goes round a corner, on the screen.
enum class Winding : std::uint8_t { clockwise, anticlockwise };

struct Corner {
    Vec2 at;
    Vec2 in;     ///< The direction of the edge that leads to it, clockwise...
    Vec2 out;    ///< ...and of the one that leads on.
    Vec2 middle; ///< Half way between those.
    std::uint32_t id = no_index;

    /// Whether a line through the corner only touches its polygon there.
    [[nodiscard]] SOLID2D_HOT bool is_tangent(Vec2 line) const {
        const double a = cross(in, line);
        const double b = cross(line, out);
        return larger(smaller(a, b), -larger(a, b)) >= -standing_depth;
    }
    [[nodiscard]] SOLID2D_HOT Winding winding_of(Vec2 heading) const {
        return dot(heading, middle) < 0 ? Winding::anticlockwise : Winding::clockwise;
    }
    /// Grows as a path turns round the corner, with either winding. `heading` is of unit length.
    [[nodiscard]] SOLID2D_HOT float turn_of(Vec2 heading) const { return static_cast<float>(cross(middle, heading)); }
};

/// Above 0 if the line misses the box. It is no distance.
SOLID2D_HOT double clearance(const Aabb& box, Vec2 from, Vec2 to) {
    const Vec2 gap = highest(box.min - highest(from, to), lowest(from, to) - box.max);
    const Vec2 delta = to - from;
    const Vec2 size = box.size();
    const double aside = std::abs(cross(delta, (box.min - from) + (box.max - from))) -
                         (std::abs(delta.x) * size.y + std::abs(delta.y) * size.x);
    return larger(larger(gap.x, gap.y), aside);
}

class Patch {
public:
    /// The part of a polygon that is in the square and deeper than `grazing_depth`.
    struct Blocker {
        Aabb bounds;
        std::span<const Vec2> points; ///< Empty if it fills its bounds.
        std::span<const GrownFace> faces;

        [[nodiscard]] SOLID2D_HOT bool blocks(Vec2 from, Vec2 to) const {
            return clearance(bounds, from, to) <= 0 && (points.empty() || is_cut(from, to));
        }
        [[nodiscard]] bool is_cut(Vec2 from, Vec2 to) const;
    };

    Patch(const Aabb& square, GrownPolygons polygons);
    Patch(const Patch&) = delete;
    Patch& operator=(const Patch&) = delete;

    std::vector<Blocker> blockers;
    std::vector<Corner> corners;

    /// Whether something in the square is in the way.
    [[nodiscard]] SOLID2D_HOT bool blocks(Vec2 from, Vec2 to) const {
        return std::ranges::any_of(blockers, [&](const Blocker& blocker) { return blocker.blocks(from, to); });
    }

    /// For a point in the square: the nearest face of a polygon that it is inside, or null if it is free.
    [[nodiscard]] SOLID2D_HOT const GrownFace* face_over(Vec2 point) const {
        for (const Blocker& blocker : blockers) {
            if (blocker.bounds.meets(Aabb{point, point}.grown(eps))) {
                if (const GrownFace& face = highest_face(blocker.faces, point);
                    face.height_of(point) < -standing_depth) {
                    return &face;
                }
            }
        }
        return nullptr;
    }

    /// Adds the free points of the square's outlines of which one, in each connected area, is nearest to `point`.
    void add_places_near(Vec2 point, std::vector<Vec2>& out);

private:
    static const GrownFace& highest_face(std::span<const GrownFace> faces, Vec2 point);

    void find_blockers();
    void find_corners(std::span<const GrownFace> polygon);
    [[nodiscard]] bool is_covered(const Corner& corner, std::span<const GrownFace> own) const;
    void find_nooks();
    [[nodiscard]] bool has_room_at(Vec2 point) const;

    Aabb square_;
    GrownPolygons polygons_;
    std::vector<Vec2> points_;
    /// The ends of the outlines' edges, and where they cross. Only a goal out of reach needs them.
    std::optional<std::vector<Vec2>> nooks_;
};

/// Squares share no point: each has its top and left sides.
SOLID2D_HOT bool square_has(const Aabb& square, Vec2 point) {
    return point.x >= square.min.x && point.y >= square.min.y && point.x < square.max.x && point.y < square.max.y;
}

} // namespace solid2d::detail::navigation
