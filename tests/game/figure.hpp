// Plain geometry that shares nothing with the library, and is quick enough to judge every move.
#pragma once

#include <solid2d/geometry.hpp>

#include <array>
#include <span>

namespace game {

using solid2d::Vec2;

/// A convex core of up to four points, plus a radius.
struct Figure {
    std::array<Vec2, 4> corners{};
    std::size_t count = 0;
    double radius = 0;

    [[nodiscard]] static Figure box(double x, double y, double width, double height) {
        return {{{{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}}, 4};
    }
    [[nodiscard]] static Figure line(Vec2 from, Vec2 to, double thickness = 0) { return {{{from, to}}, 2, thickness}; }
    [[nodiscard]] static Figure circle(Vec2 center, double size) { return {{{center}}, 1, size}; }

    [[nodiscard]] std::span<const Vec2> points() const { return std::span(corners).first(count); }
    [[nodiscard]] Figure moved(Vec2 by) const;
    /// Clockwise about the origin.
    [[nodiscard]] Figure turned(double degrees) const;
    /// About x = 0.
    [[nodiscard]] Figure mirrored() const;
    [[nodiscard]] solid2d::Rect bounds() const;
    [[nodiscard]] solid2d::Shape shape() const;
};

/// How far two figures overlap. Negative for a gap.
[[nodiscard]] double depth(const Figure& a, const Figure& b);
/// Whether `a` can get by `delta` past `b` without going more than a pixel into it, straight or by way of one bend.
[[nodiscard]] bool has_way_past(const Figure& a, Vec2 delta, const Figure& b);

} // namespace game
