#include "navigation/grown.hpp"

#include "geometry/trig.hpp"

namespace solid2d::detail::navigation {
namespace {

/// Where an obstacle's core would overlap that of one of the agent's pieces, and the two radii together.
struct Core {
    std::vector<GrownFace> faces{}; ///< They include the four upright ones, if only as points.
    double radius = 0;
    int steps = 0; ///< The faces that stand in for a quarter of a circle.
    bool is_box = false;
    Aabb bounds;

    /// The most that its polygon stands out from the curve.
    [[nodiscard]] double bulge() const { return radius * (steps == 2 ? 0.09 : 0.015); }
};

/// A corner of a core, and the direction from it in which another polygon comes close.
using Pinch = GrownFace;

bool normal_comes_before(Vec2 a, Vec2 b) {
    return in_first_half(a) != in_first_half(b) ? in_first_half(a) : cross(a, b) > 0;
}

/// Keeps `normals` in order. One within `tolerance` radians of another is left out.
void add_normal(std::vector<Vec2>& normals, Vec2 normal, double tolerance) {
    const auto is_alike = [&](Vec2 other) {
        return dot(other, normal) > 0 && std::abs(cross(other, normal)) <= tolerance;
    };
    if (std::ranges::none_of(normals, is_alike)) {
        normals.insert(std::ranges::find_if(normals, [&](Vec2 other) { return normal_comes_before(normal, other); }),
                       normal);
    }
}

Vec2 farthest(std::span<const Vec2> points, Vec2 direction) {
    Vec2 best = points[0];
    for (const Vec2 point : points) {
        best = dot(point - best, direction) > 0 ? point : best;
    }
    return best;
}

Core core_of(const Obstacle& obstacle, const Convex& piece, Detail detail) {
    Core core{.radius = obstacle.shape.radius + piece.radius,
              .steps = detail == Detail::coarse && obstacle.shape.radius == 0 ? 2 : 5,
              .is_box = both_upright(obstacle.shape, piece),
              .bounds = {obstacle.bounds.min - piece.bounds().max, obstacle.bounds.max - piece.bounds().min}};
    if (core.is_box) {
        const auto [min, max] = core_difference({piece, {}}, obstacle.placed());
        core.faces = {{min, {0, -1}}, {{max.x, min.y}, {1, 0}}, {max, {0, 1}}, {{min.x, max.y}, {-1, 0}}};
        return core;
    }
    const Ring own(piece);
    const Ring other(obstacle.shape);
    std::vector<Vec2> normals{{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    for (const Vec2 normal : other.normals) {
        add_normal(normals, normal, parallel);
    }
    for (const Vec2 normal : own.normals) {
        add_normal(normals, -normal, parallel);
    }
    for (Vec2 before = normals.back(); const Vec2 normal : normals) {
        const Vec2 outward = std::exchange(before, normal) + normal;
        core.faces.push_back(
            {(obstacle.position + farthest(other.points, outward)) - farthest(own.points, -outward), normal});
    }
    return core;
}

/// Joins boxes that continue each other along one axis: the rows of a wall, or the cells of a pool of lava. Two that
/// only touch stay apart, since there is a way between them.
void merge_boxes(std::vector<Core>& cores, double Vec2::* along, double Vec2::* across) {
    for (std::size_t i = 0; i < cores.size(); ++i) {
        for (std::size_t j = i + 1; j < cores.size() && cores[i].is_box; ++j) {
            std::vector<GrownFace>& a = cores[i].faces;
            const std::vector<GrownFace>& b = cores[j].faces;
            if (cores[j].is_box && cores[j].radius == cores[i].radius && cores[j].steps == cores[i].steps &&
                a[0].start.*across == b[0].start.*across && a[2].start.*across == b[2].start.*across &&
                smaller(a[2].start.*along - b[0].start.*along, b[2].start.*along - a[0].start.*along) +
                        2 * cores[i].radius >
                    min_size / 2 &&
                a[0].start.*along <= b[2].start.*along && b[0].start.*along <= a[2].start.*along) {
                const Vec2 min = lowest(a[0].start, b[0].start);
                const Vec2 max = highest(a[2].start, b[2].start);
                a[0].start = min;
                a[1].start = {max.x, min.y};
                a[2].start = max;
                a[3].start = {min.x, max.y};
                cores.erase(cores.begin() + static_cast<std::ptrdiff_t>(j--));
            }
        }
    }
}

/// The point of a core's outline that is nearest to `point`.
Vec2 nearest_on(const Core& core, Vec2 point) {
    Vec2 best = core.faces[0].start;
    for (const GrownFace* face = &core.faces.back(); const GrownFace& next : core.faces) {
        const Vec2 tangent = perpendicular(face->normal);
        const double distance = dot(point - face->start, tangent);
        const Vec2 foot = distance <= 0                                        ? face->start
                          : distance >= dot(next.start - face->start, tangent) ? next.start
                                                                               : face->start + tangent * distance;
        best = dot(foot - point, foot - point) < dot(best - point, best - point) ? foot : best;
        face = &next;
    }
    return best;
}

std::vector<Pinch> pinches_of(const std::vector<Core>& cores) {
    std::vector<Pinch> pinches;
    for (const Core& a : cores) {
        for (const Core& b : cores) {
            if (&a == &b || a.radius + b.radius == 0 || !a.bounds.meets(b.bounds)) {
                continue;
            }
            // Boxes that are side by side come closest along an axis, where their polygons already touch the curve.
            if (a.is_box && b.is_box) {
                const Vec2 gap = highest(a.faces[0].start - b.faces[2].start, b.faces[0].start - a.faces[2].start);
                if (smaller(gap.x, gap.y) <= 0) {
                    continue;
                }
            }
            for (const GrownFace& face : a.faces) {
                const Vec2 other = nearest_on(b, face.start);
                const double distance = length(other - face.start);
                const double gap = distance - a.radius - b.radius;
                if (gap > -eps && gap < a.bulge() + b.bulge()) {
                    pinches.push_back({face.start, (other - face.start) / distance});
                    pinches.push_back({other, (face.start - other) / distance});
                }
            }
        }
    }
    return pinches;
}

void append_rounded(const Core& core, std::span<const Pinch> pinches, std::vector<GrownFace>& out) {
    constexpr double one_degree = 0.0175;
    std::vector<Vec2> normals;
    for (const GrownFace* before = &core.faces.back(); const GrownFace& face : core.faces) {
        const auto is_between = [&](Vec2 normal) {
            return cross(before->normal, normal) > 0 && cross(normal, face.normal) > 0;
        };
        normals = {before->normal};
        add_normal(normals, face.normal, 0);
        for (const Pinch& pinch : pinches) {
            if (pinch.start == face.start && is_between(pinch.normal)) {
                add_normal(normals, pinch.normal, 1e-9);
            }
        }
        // The two normals lie in one quarter, whose first is along an axis.
        Vec2 axis{0, -1};
        while (cross(axis, before->normal) < 0 || dot(axis, before->normal) <= 0) {
            axis = perpendicular(axis);
        }
        for (int step = 1; step < core.steps; ++step) {
            const Vec2 turn = unit_vector(90.0 * step / core.steps);
            if (const Vec2 normal = axis * turn.x + perpendicular(axis) * turn.y; is_between(normal)) {
                add_normal(normals, normal, one_degree);
            }
        }
        // Straight up ends the last quarter, but is the first of all in order.
        if (face.normal == Vec2{0, -1}) {
            std::rotate(normals.begin(), normals.begin() + 1, normals.end());
        }
        for (std::size_t i = 1; i < normals.size(); ++i) {
            const Vec2 mitre = (normals[i - 1] + normals[i]) / (1 + dot(normals[i - 1], normals[i]));
            out.push_back({face.start + mitre * core.radius, normals[i]});
        }
        before = &face;
    }
}

bool core_comes_before(const Core& a, const Core& b) {
    const auto key = [](const GrownFace& f) { return std::array{f.start.y, f.start.x, f.normal.x, f.normal.y}; };
    const auto kind = [](const Core& core) { return std::tuple(core.radius, core.steps, core.is_box); };
    return kind(a) != kind(b) ? kind(a) < kind(b)
                              : std::ranges::lexicographical_compare(a.faces, b.faces, {}, key, key);
}

} // namespace

GrownPolygons grow(std::span<const Obstacle> obstacles, const Agent& agent, Detail detail) {
    std::vector<Core> cores;
    cores.reserve(obstacles.size() * agent.pieces().size());
    for (const Obstacle& obstacle : obstacles) {
        for (const Convex& piece : agent.pieces()) {
            cores.push_back(core_of(obstacle, piece, detail));
        }
    }
    std::ranges::sort(cores, core_comes_before);
    // Before merging, whose outcome depends on how much of a wall was gathered.
    const std::vector<Pinch> pinches = pinches_of(cores);
    merge_boxes(cores, &Vec2::x, &Vec2::y);
    merge_boxes(cores, &Vec2::y, &Vec2::x);

    GrownPolygons polygons;
    for (const Core& core : cores) {
        if (core.radius > 0) {
            append_rounded(core, pinches, polygons.faces);
        } else {
            polygons.faces.insert(polygons.faces.end(), core.faces.begin(), core.faces.end());
        }
        polygons.ends.push_back(static_cast<std::uint32_t>(polygons.faces.size()));
    }
    return polygons;
}

} // namespace solid2d::detail::navigation
