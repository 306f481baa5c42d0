#include "movement/flat_walls.hpp"

namespace solid2d::detail {

SOLID2D_FLAT FlatWalls::FlatWalls(const Space& space, const Convex& shape, const CollisionFilter& filter, Vec2 at,
                                  double room)
    : room_(Aabb{at, at}.grown(room)) {
    bool flat = shape.form == PieceForm::upright && !shape.is_segment();
    const Aabb own = shape.bounds();
    // What the shape's flat sides cover wherever in the room it is. For a circle, that is inside out.
    const Aabb flats = Aabb{room_.max + shape.a, room_.min + shape.b}.grown(-probe_length);
    space.for_each_obstacle({own.moved(at).grown(room + probe_length)}, filter, [&](const Obstacle& obstacle) {
        const Aabb& box = obstacle.bounds;
        const Aabb touching{box.min - own.max, box.max - own.min};
        const auto limit = [&](double Vec2::* axis) {
            if (at.*axis < touching.center().*axis) {
                limits_.max.*axis = smaller(limits_.max.*axis, touching.min.*axis);
            } else {
                limits_.min.*axis = larger(limits_.min.*axis, touching.max.*axis);
            }
        };
        const bool above_or_below = flats.max.x >= box.min.x && flats.min.x <= box.max.x;
        const bool beside = flats.max.y >= box.min.y && flats.min.y <= box.max.y;
        flat = flat && above_or_below != beside && obstacle.ref.kind == ColliderKind::solid && obstacle.shape.is_box();
        above_or_below ? limit(&Vec2::y) : limit(&Vec2::x);
    });
    if (const Vec2 size = limits_.size(); flat && smaller(size.x, size.y) > probe_length) {
        const Aabb free = limits_.grown(depenetration_slop / 2);
        starts_ = {highest(room_.min, free.min), lowest(room_.max, free.max)};
    }
}

} // namespace solid2d::detail
