// The tuned path for the many small pushes that a crowd gives a body which leans on a wall. Where all that is near are
// the flat faces of boxes, a slide only has to keep each coordinate between two limits. The result is the general one.
#pragma once

#include "movement/sweeper.hpp"

namespace solid2d::detail {

class FlatWalls {
public:
    struct Slide {
        Vec2 end;
        bool hit = false;
    };

    /// What is around a shape whose position stays within `room` px of `at`.
    FlatWalls(const Space& space, const Convex& shape, const CollisionFilter& filter, Vec2 at, double room);

    /// Where plan_move() would end with Response::slide, or nothing if that has to be asked.
    [[nodiscard]] SOLID2D_HOT std::optional<Slide> slide(Vec2 from, Vec2 delta) const {
        const Vec2 to = from + delta;
        const Vec2 end = highest(limits_.min, lowest(to, limits_.max));
        // What ends within a hair of a wall, or runs almost along an axis, is for the tolerances to judge.
        const auto is_plain = [&](double Vec2::* axis) {
            const double gap = smaller(to.*axis - limits_.min.*axis, limits_.max.*axis - to.*axis);
            const double size = std::abs(delta.*axis);
            return size == 0 ? gap == 0 || gap > 2 * eps : smaller(std::abs(gap), size) > 2 * eps;
        };
        const int walls_hit = static_cast<int>(end.x != to.x) + static_cast<int>(end.y != to.y);
        if (!starts_.holds({from, from}) || !room_.holds({to, to}) || !is_plain(&Vec2::x) || !is_plain(&Vec2::y) ||
            walls_hit == 2) {
            return std::nullopt;
        }
        return Slide{end, walls_hit == 1};
    }

private:
    Aabb limits_{{-infinity, -infinity}, {infinity, infinity}}; ///< Of the position.
    Aabb room_;
    Aabb starts_ = Aabb::none(); ///< The room that is not in a wall. None if something else is near.
};

} // namespace solid2d::detail
