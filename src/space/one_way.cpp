#include "space/one_way.hpp"

namespace solid2d::detail {
namespace {

/// Whether a corner is only where a surface that the mover is already passing through goes on in another piece.
bool is_seam(const Space& space, CollisionFilter filter, Placed mover, Vec2 corner, Direction side) {
    // Hand-drawn pieces may be this far apart.
    constexpr double joint = 1;
    const Vec2 across = perpendicular(vector_of(side));
    filter.kinds.set(ColliderKind::solid, false);
    filter.kinds.set(ColliderKind::trigger, false);
    bool passing = false;
    Interval holding;
    space.for_each_obstacle({Aabb{corner, corner}.grown(joint)}, filter, [&](const Obstacle& other) {
        if (other.ref.side != side || separation_of_pieces({Convex{}, corner}, other.placed()).distance > joint) {
            return;
        }
        if (separation_of_pieces(mover, other.placed()).distance < -inside_depth) {
            passing = true;
        } else {
            const Aabb bounds = other.bounds.moved(-corner);
            holding = {smaller(holding.enter, -bounds.reach(-across)), larger(holding.exit, bounds.reach(across))};
        }
    });
    // At a fork, the branches that the mover is not in may make a crest of their own.
    return passing && !(holding.enter < -joint && holding.exit > joint);
}

} // namespace

bool one_way_blocks(const Space& space, const CollisionFilter& filter, const CastHit& cast, Placed mover, Vec2 delta,
                    const Obstacle& obstacle) {
    // The cosines of 80 and 60 degrees: a steeper face, or a steeper contact with a corner, is a side.
    constexpr double steepest_face = 0.17;
    constexpr double steepest_corner = 0.5;
    // Within 6 degrees of the top, a round body is as good as level with the surface.
    constexpr double level = 0.995;
    const Vec2 side = vector_of(obstacle.ref.side);
    const double facing = dot(cast.normal, side);
    if (cast.start_depth > inside_depth || facing < (cast.on_face ? steepest_face : steepest_corner)) {
        return false;
    }
    if (cast.on_face) {
        return true;
    }
    // A round body meets a corner with a normal that leans upward even when it comes from the side. It must be on that
    // corner already, have come from above it, or be falling on it, as it does when it follows the ground over a crest.
    const Placed at_contact{mover.shape, mover.position + delta * cast.time};
    const Vec2 corner = contact_point(at_contact, obstacle.placed(), cast.normal);
    const double clearance = dot(mover.position - corner, side) - support(mover.shape, -side);
    const bool from_above = cast.time * extent(delta) <= inside_depth || clearance >= -inside_depth || facing > level ||
                            -dot(delta, side) >= std::abs(cross(delta, side));
    return from_above && !is_seam(space, filter, at_contact, corner, obstacle.ref.side);
}

} // namespace solid2d::detail
