#include "space/surface.hpp"

namespace solid2d::detail {
namespace {

using Polygon = SmallList<Vec2, max_piece_points + 8>;

/// Keeps the part of `from` in which dot(point, normal) is at most `limit`.
void clip(const Polygon& from, Vec2 normal, double limit, Polygon& to) {
    to.clear();
    for (std::size_t i = 0; i < from.size() && to.room() >= 2; ++i) {
        const Vec2 next = from[(i + 1) % from.size()];
        const double here = dot(from[i], normal) - limit;
        const double there = dot(next, normal) - limit;
        if (here <= 0) {
            to.push_back(from[i]);
        }
        if (here * there < 0) {
            to.push_back(from[i] + (next - from[i]) * (here / (here - there)));
        }
    }
}

/// The share of a box that lies in a piece. A round piece is cut off along its tangent nearest to the box's middle.
double share_in(const Aabb& box, const Obstacle& obstacle) {
    const Vec2 size = box.size();
    const Vec2 low = highest(box.min, obstacle.bounds.min) - box.min;
    const Vec2 high = lowest(box.max, obstacle.bounds.max) - box.min;
    if (obstacle.shape.is_box()) {
        return (high.x - low.x) / size.x * ((high.y - low.y) / size.y);
    }
    std::array<Polygon, 2> polygons;
    for (const Vec2 corner : {low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}) {
        polygons[0].push_back(corner);
    }
    std::size_t now = 0;
    const auto cut = [&](Vec2 normal) {
        const double limit = dot(obstacle.position - box.min, normal) + support(obstacle.shape, normal);
        clip(polygons[now], normal, limit, polygons[1 - now]);
        now = 1 - now;
    };
    const Ring ring(obstacle.shape);
    std::ranges::for_each(ring.normals, cut);
    if (obstacle.shape.radius > 0) {
        cut(separation_of_pieces({Convex{}, box.center()}, obstacle.placed()).normal);
    }
    double twice_area = 0;
    for (std::size_t i = 0; i < polygons[now].size(); ++i) {
        twice_area += cross(polygons[now][i], polygons[now][(i + 1) % polygons[now].size()]);
    }
    return twice_area / (2 * size.x * size.y);
}

/// A sum that does not depend on the order of its terms, which a search does not fix.
class ExactSum {
public:
    void add(double term) {
        const double whole = std::floor(term);
        wholes_ += whole;
        parts_ += static_cast<std::int64_t>(std::floor((term - whole) * 0x1p36 + 0.5));
    }
    [[nodiscard]] double value() const { return wholes_ + static_cast<double>(parts_) * 0x1p-36; }

private:
    double wholes_ = 0;
    std::int64_t parts_ = 0;
};

} // namespace

Zone zone_at(const Space& space, const Aabb& bounds, CollisionFilter filter) {
    filter.groups = {Group::triggers};
    filter.kinds = {ColliderKind::trigger};
    filter.report_mask = 0;
    // A segment has no area to take a share of.
    const Aabb box = bounds.grown(highest(Vec2{min_size, min_size} - bounds.size(), {}));
    ExactSum current_x;
    ExactSum current_y;
    ExactSum gravity;
    ExactSum drag;
    ExactSum water;
    space.for_each_obstacle({box}, filter, [&](const Obstacle& obstacle) {
        const ColliderRef& ref = obstacle.ref;
        const BodyExtras* extras = ref.is_tile ? nullptr : &space.extras_of(space.bodies[ref.owner]);
        const std::optional<Zone>& zone = ref.is_tile ? space.tiles(ref.owner).at(ref.cell).type.zone : extras->zone;
        if (zone && (ref.is_tile || extras->parent == no_index || extras->parent != filter.self)) {
            const double share = std::clamp(share_in(box, obstacle), 0.0, 1.0);
            current_x.add(zone->current.x * share);
            current_y.add(zone->current.y * share);
            gravity.add((zone->gravity_scale - 1) * share);
            drag.add(zone->drag * share);
            water.add(zone->swim ? share : 0);
        }
    });
    return {{current_x.value(), current_y.value()}, 1 + gravity.value(), drag.value(), water.value() >= 0.25};
}

} // namespace solid2d::detail
