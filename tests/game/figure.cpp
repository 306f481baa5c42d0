#include "game/figure.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace game {
namespace {

double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

double size_of(Vec2 v) {
    return std::sqrt(dot(v, v));
}

double gap_along(const Figure& a, const Figure& b, Vec2 axis) {
    const auto project = [axis](Vec2 point) { return dot(point, axis); };
    const auto [a_low, a_high] = std::ranges::minmax(a.points(), {}, project);
    const auto [b_low, b_high] = std::ranges::minmax(b.points(), {}, project);
    return std::max(project(a_low) - project(b_high), project(b_low) - project(a_high));
}

/// The widest gap between the cores, across or along an edge of `a`.
double widest_gap(const Figure& a, const Figure& b) {
    double gap = a.count == 1 && b.count == 1 ? 1 : -1e9;
    for (std::size_t i = 0; i < a.count && a.count > 1; ++i) {
        const Vec2 edge = a.corners[(i + 1) % a.count] - a.corners[i];
        const Vec2 axis = a.count == 2 && i == 1 ? edge : Vec2{-edge.y, edge.x};
        gap = std::max(gap, gap_along(a, b, axis / size_of(axis)));
    }
    return gap;
}

/// From the nearest corner of `a` to an edge of `b`.
double distance(const Figure& a, const Figure& b) {
    double least = 1e18;
    for (const Vec2 point : a.points()) {
        for (std::size_t i = 0; i < b.count; ++i) {
            const Vec2 edge = b.corners[(i + 1) % b.count] - b.corners[i];
            const Vec2 offset = point - b.corners[i];
            const Vec2 apart = offset - edge * std::clamp(dot(offset, edge) / (dot(edge, edge) + 1e-300), 0.0, 1.0);
            least = std::min(least, dot(apart, apart));
        }
    }
    return std::sqrt(least);
}

bool clears(const Figure& a, Vec2 from, Vec2 to, const Figure& b) {
    const int samples = 1 + static_cast<int>(size_of(to - from) / 2);
    for (int i = 1; i <= samples; ++i) {
        if (depth(a.moved(from + (to - from) * (i / static_cast<double>(samples))), b) > 1) {
            return false;
        }
    }
    return true;
}

} // namespace

Figure Figure::moved(Vec2 by) const {
    return {{corners[0] + by, corners[1] + by, corners[2] + by, corners[3] + by}, count, radius};
}

Figure Figure::turned(double degrees) const {
    Figure figure = *this;
    if (degrees != 0) {
        const double cosine = std::cos(degrees * std::numbers::pi / 180);
        const double sine = std::sin(degrees * std::numbers::pi / 180);
        for (Vec2& point : figure.corners) {
            point = {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
        }
    }
    return figure;
}

Figure Figure::mirrored() const {
    Figure other = *this;
    for (Vec2& corner : other.corners) {
        corner.x = 0 - corner.x;
    }
    return other;
}

solid2d::Rect Figure::bounds() const {
    const auto [left, right] = std::ranges::minmax(points(), {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(points(), {}, &Vec2::y);
    return {left.x - radius, top.y - radius, right.x - left.x + 2 * radius, bottom.y - top.y + 2 * radius};
}

solid2d::Shape Figure::shape() const {
    using solid2d::Shape;
    if (count == 1) {
        return Shape::circle(radius, corners[0]);
    }
    if (count == 2) {
        return radius > 0 ? Shape::capsule(corners[0], corners[1], radius) : Shape::segment(corners[0], corners[1]);
    }
    if (count == 4 && corners[0].y == corners[1].y && corners[2].y == corners[3].y) {
        const solid2d::Rect box = bounds();
        return Shape::box(box.x, box.y, box.width, box.height);
    }
    return Shape::polygon(std::vector(points().begin(), points().end()));
}

double depth(const Figure& a, const Figure& b) {
    const double gap = std::max(widest_gap(a, b), widest_gap(b, a));
    return a.radius + b.radius - (gap <= 0 ? gap : std::min(distance(a, b), distance(b, a)));
}

bool has_way_past(const Figure& a, Vec2 delta, const Figure& b) {
    if (clears(a, {}, delta, b)) {
        return true;
    }
    // A step up, or a bounce, takes a body a little outside the box of its move.
    const int across = static_cast<int>(std::abs(delta.x)) + 11;
    const int down = static_cast<int>(std::abs(delta.y)) + 11;
    for (int row = 0; row <= down; ++row) {
        for (int column = 0; column <= across; ++column) {
            const Vec2 bend{std::min(delta.x, 0.0) - 5 + column, std::min(delta.y, 0.0) - 5 + row};
            if (clears(a, {}, bend, b) && clears(a, bend, delta, b)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace game
