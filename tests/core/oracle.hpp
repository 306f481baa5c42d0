// Slow, plain geometry that shares nothing with the library's, for judging it; and seeded random inputs.
#pragma once

#include "core/support.hpp"

#ifdef SOLID2D_PLAIN_SEEDS
#include "plain_seeds.hpp"
#else
#include <rapidcheck.h>
#endif

#include <algorithm>
#include <limits>
#include <numbers>
#include <random>

namespace oracle {

using namespace solid2d;

inline double turn(Vec2 a, Vec2 b, Vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

inline std::vector<Vec2> hull(std::vector<Vec2> points) {
    std::sort(points.begin(), points.end(), [](Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    std::vector<Vec2> ring;
    for (int half = 0; half < 2 && points.size() > 2; ++half) {
        const std::size_t base = ring.size();
        for (const Vec2 point : points) {
            while (ring.size() >= base + 2 && turn(ring[ring.size() - 2], ring.back(), point) <= 0) {
                ring.pop_back();
            }
            ring.push_back(point);
        }
        ring.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return points.size() > 2 ? ring : points;
}

/// How far the piece `a`, swept from `from` to `to`, gets into `b`. Negative for a gap.
inline double depth(const Piece& a, Vec2 from, Vec2 to, const Piece& b, Vec2 b_position) {
    std::vector<Vec2> differences;
    for (const Vec2 p : a.points) {
        for (const Vec2 q : b.points) {
            differences.push_back((b_position - from) + (q - p));
            differences.push_back((b_position - to) + (q - p));
        }
    }
    const std::vector<Vec2> ring = hull(differences);
    bool inside = ring.size() > 2;
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 p = ring[i];
        const Vec2 edge = ring[(i + 1) % ring.size()] - p;
        const double squared = edge.x * edge.x + edge.y * edge.y;
        const double t = squared == 0 ? 0 : std::clamp(-(p.x * edge.x + p.y * edge.y) / squared, 0.0, 1.0);
        nearest = std::min(nearest, std::hypot(p.x + edge.x * t, p.y + edge.y * t));
        inside = inside && (squared < 1e-18 || turn(p, p + edge, {}) >= 0);
    }
    return a.radius + b.radius + (inside ? nearest : -nearest);
}

inline double depth(const Shape& a, Vec2 from, Vec2 to, const Shape& b, Vec2 b_position) {
    const Rect p = a.bounds();
    const Rect q = b.bounds();
    const auto apart = [](double low, double high, double other_low, double other_high) {
        return low > other_high + 1 || other_low > high + 1;
    };
    if (apart(p.x + std::min(from.x, to.x), p.x + p.width + std::max(from.x, to.x), q.x + b_position.x,
              q.x + q.width + b_position.x) ||
        apart(p.y + std::min(from.y, to.y), p.y + p.height + std::max(from.y, to.y), q.y + b_position.y,
              q.y + q.height + b_position.y)) {
        return -1;
    }
    double deepest = -std::numeric_limits<double>::infinity();
    for (const Piece& own : a.pieces()) {
        for (const Piece& other : b.pieces()) {
            deepest = std::max(deepest, depth(own, from, to, other, b_position));
        }
    }
    return deepest;
}

inline double depth(const Shape& a, Vec2 a_position, const Shape& b, Vec2 b_position) {
    return depth(a, a_position, a_position, b, b_position);
}

struct Solid {
    Shape shape;
    Vec2 position;
};

inline double depth(const Shape& shape, Vec2 from, Vec2 to, const std::vector<Solid>& solids) {
    double deepest = -1;
    for (const Solid& solid : solids) {
        deepest = std::max(deepest, depth(shape, from, to, solid.shape, solid.position));
    }
    return deepest;
}

/// The solid cells of rows as add_tiles() reads them.
inline std::vector<Solid> solids_of(const std::vector<std::string>& rows, Vec2 origin = {}) {
    const Shape full = Shape::box(0, 0, 16, 16);
    const Shape rising = Shape::polygon({{0, 16}, {16, 0}, {16, 16}});
    const Shape falling = Shape::polygon({{0, 0}, {16, 16}, {0, 16}});
    std::vector<Solid> solids;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            if (const char cell = rows[row][column]; cell == '#' || cell == '/' || cell == '\\') {
                const Vec2 corner{16.0 * static_cast<double>(column), 16.0 * static_cast<double>(row)};
                solids.push_back({cell == '#' ? full : cell == '/' ? rising : falling, origin + corner});
            }
        }
    }
    return solids;
}

/// The same numbers with every standard library, which the distributions of <random> are not.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
    }
    int below(int count) { return static_cast<int>(engine_() % static_cast<std::uint64_t>(count)); }
    bool chance(double share) { return between(0, 1) < share; }
    template <class T> const T& one_of(const std::vector<T>& items) { return items[engine_() % items.size()]; }
    /// Whole half of the time, because exact ties are where the bugs are.
    double tidy(double low, double high) { return chance(0.5) ? std::round(between(low, high)) : between(low, high); }
    Vec2 point(double low, double high) { return {tidy(low, high), tidy(low, high)}; }

    /// From 1e-8 px to 10 to the power `longest`, often along an axis or a diagonal.
    Vec2 move(double longest) {
        const double size = chance(0.5) ? tidy(1, 30) : std::pow(10, between(-8, longest));
        if (chance(0.4)) {
            return {size * (below(3) - 1), size * (below(3) - 1)};
        }
        const double angle = between(0, 2 * std::numbers::pi);
        return {size * std::cos(angle), size * std::sin(angle)};
    }

    /// Any kind of shape, within `size` px of its position.
    Shape shape(double size, bool may_be_concave = true) {
        const double radius = tidy(1, size / 2);
        const Vec2 end = point(1, size / 2);
        switch (below(may_be_concave ? 8 : 7)) {
        case 0:
        case 1:
            return Shape::box(-end.x, -end.y, end.x + radius, end.y + radius);
        case 2:
            return Shape::circle(radius * 2);
        case 3:
            return Shape::capsule({0, -end.y}, {0, end.y}, radius);
        case 4:
            return Shape::capsule(-end, {end.x, end.y * between(-2, 1)}, radius / 2);
        case 5:
            return Shape::segment(-end, {chance(0.3) ? -end.x : end.x, chance(0.5) ? end.y : 1.0});
        case 6:
            return Shape::polygon(hull(star(size, 3 + below(6))));
        default:
            return Shape::polygon(star(size, 5 + below(6)));
        }
    }

    std::vector<Vec2> star(double size, int count) {
        std::vector<Vec2> points;
        for (int i = 0; i < count; ++i) {
            const double angle = 2 * std::numbers::pi * (i + between(0, 0.4)) / count;
            points.push_back(Vec2{std::cos(angle), std::sin(angle)} * between(size / 3, size));
        }
        return points;
    }

    /// A walled room whose inner cells are each one of `cells`, with the middle kept clear.
    std::vector<std::string> cave(int side, std::string_view cells) {
        std::vector<std::string> rows(static_cast<std::size_t>(side), std::string(static_cast<std::size_t>(side), '#'));
        for (int row = 1; row < side - 1; ++row) {
            for (int column = 1; column < side - 1; ++column) {
                const bool middle = std::abs(2 * row + 1 - side) <= 4 && std::abs(2 * column + 1 - side) <= 4;
                rows[row][column] =
                    middle ? '.' : cells[static_cast<std::size_t>(below(static_cast<int>(cells.size())))];
            }
        }
        return rows;
    }

private:
    std::mt19937_64 engine_;
};

/// Runs `property(random)` for RapidCheck's seeds. RC_PARAMS="seed=N max_success=M" tries others, or more.
template <class Property> bool for_all_seeds(Property property) {
#ifdef SOLID2D_PLAIN_SEEDS
    return plain_seeds::check([&](std::uint64_t seed) {
        Random random(seed);
        property(random);
    });
#else
    return rc::check([&] {
        Random random(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())).as("seed"));
        property(random);
    });
#endif
}

} // namespace oracle
