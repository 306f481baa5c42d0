// A slow search that shares nothing with the library's: every line between every two corners of the grown solids.
#pragma once

#include "core/oracle.hpp"

namespace oracle {

/// Curves become polygons of 60 sides around them, so its ways are real ones and at most 0.1% too long.
class ShortestWays {
public:
    static constexpr double none = std::numeric_limits<double>::infinity();

    ShortestWays(const Shape& shape, const std::vector<Solid>& solids, Vec2 source) {
        for (const Solid& solid : solids) {
            for (const Piece& other : solid.shape.pieces()) {
                for (const Piece& own : shape.pieces()) {
                    add_ring(own, other, solid.position);
                }
            }
        }
        nodes_.push_back({source, source, source, 0});
        for (const Ring& ring : rings_) {
            for (std::size_t i = 0, n = ring.points.size(); i < n; ++i) {
                if (is_clear(ring.points[i], ring.points[i])) {
                    nodes_.push_back({ring.points[i], ring.points[(i + n - 1) % n], ring.points[(i + 1) % n], none});
                }
            }
        }
        for (auto next = nodes_.begin(); next != nodes_.end(); ++next) {
            std::iter_swap(next, std::ranges::min_element(next, nodes_.end(), {}, &Node::cost));
            for (auto other = next + 1; other != nodes_.end() && next->cost != none; ++other) {
                if (touches(*next, other->at) && touches(*other, next->at)) {
                    other->cost = by_way_of(*next, other->at, other->cost);
                }
            }
        }
    }

    [[nodiscard]] double length_to(Vec2 goal) const {
        double best = none;
        for (const Node& node : nodes_) {
            best = touches(node, goal) ? by_way_of(node, goal, best) : best;
        }
        return best;
    }

private:
    struct Ring {
        std::vector<Vec2> points;
        Rect bounds;
    };
    struct Node {
        Vec2 at, before, after;
        double cost;
    };

    void add_ring(const Piece& own, const Piece& other, Vec2 position) {
        constexpr int sides = 60;
        // A bare segment would slip along the seams between tiles.
        const double radius = own.radius + other.radius + (own.points.size() == 2 && own.radius == 0 ? 2e-4 : 0);
        std::vector<Vec2> points;
        for (int i = 0; i < (radius > 0 ? sides : 1); ++i) {
            const double angle = std::numbers::pi * (2 * i + 1) / sides;
            const Vec2 rim = Vec2{std::cos(angle), std::sin(angle)} * (radius / std::cos(std::numbers::pi / sides));
            for (const Vec2 p : own.points) {
                for (const Vec2 q : other.points) {
                    points.push_back(position + q - p + rim);
                }
            }
        }
        points = hull(points);
        const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
        const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
        rings_.push_back({points, {left.x, top.y, right.x - left.x, bottom.y - top.y}});
    }

    static bool touches(const Node& node, Vec2 other) {
        const double a = turn(node.at, other, node.before);
        const double b = turn(node.at, other, node.after);
        return a * b >= 0 || std::abs(a) < 1e-6 || std::abs(b) < 1e-6;
    }

    [[nodiscard]] double by_way_of(const Node& node, Vec2 to, double best) const {
        const double cost = node.cost + (to - node.at).length();
        return cost < best && is_clear(node.at, to) ? cost : best;
    }

    [[nodiscard]] bool is_clear(Vec2 a, Vec2 b) const {
        const Rect reach{std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)};
        return std::ranges::none_of(rings_, [&](const Ring& r) { return r.bounds.overlaps(reach) && cuts(r, a, b); });
    }

    static bool cuts(const Ring& ring, Vec2 a, Vec2 b) {
        double enter = 0;
        double exit = 1;
        for (std::size_t i = 0; i < ring.points.size() && enter < exit; ++i) {
            const Vec2 p = ring.points[i];
            const Vec2 q = ring.points[(i + 1) % ring.points.size()];
            const double size = (q - p).length();
            const double from = size < 1e-6 ? 1 : turn(p, q, a) / size - 1e-7;
            const double to = size < 1e-6 ? 1 : turn(p, q, b) / size - 1e-7;
            if (from <= 0) {
                enter = to <= 0 ? 1 : std::max(enter, from / (from - to));
            } else if (to <= 0) {
                exit = std::min(exit, from / (from - to));
            }
        }
        return enter < exit;
    }

    std::vector<Ring> rings_;
    std::vector<Node> nodes_;
};

} // namespace oracle
