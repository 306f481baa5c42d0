// Movers are not in the way of a path, and dynamic bodies part by themselves. But a character that walks straight into
// a crate or another character would stand there for ever.
#include "navigation/steering.hpp"
#include "space/queries.hpp"

namespace solid2d::detail::navigation {

Vec2 Steering::sidestep(const Space& space, std::uint32_t slot, Vec2 velocity, Vec2 target, Vec2 corner,
                        const Gait& gait) const {
    // At a wider angle than this, whose cosine it is, a body slides past.
    constexpr double head_on = 0.7;
    constexpr double margin = 0.5; // px
    const Body& body = space.bodies[slot];
    CollisionFilter movers = CollisionFilter::blockers_of(body, slot);
    movers.tiles = false;
    movers.groups = {Group::characters, Group::dynamics};
    Hit hit;
    if (velocity == Vec2{} || !find_shape_hit(space, {body.shape, body.position}, velocity * gait.dt, movers, hit)) {
        return velocity;
    }
    const Body& other = space.bodies[hit.collider.body.index];
    const Aabb own = body.shape.bounds();
    const Aabb taken{other.bounds().min - own.max, other.bounds().max - own.min};
    if (taken.holds({target, target})) {
        return velocity; // It is what the body is after.
    }
    if (const double closing = -dot(hit.normal, velocity); closing < head_on * length(velocity)) {
        return gait.slides ? velocity : velocity + hit.normal * closing;
    }
    Vec2 best = velocity;
    double shortest = infinity;
    // Of two equal ways it takes the one to the same hand, so two that meet face to face pass each other.
    for (const Vec2 side : {perpendicular(hit.normal), -perpendicular(hit.normal)}) {
        const double aside =
            support(other.shape, side) + support(body.shape, -side) + dot(other.position - body.position, side);
        const Vec2 clear = body.position + side * aside;
        if (const double way = aside + length(corner - clear);
            way < shortest - eps && can_sweep(body.position, clear)) {
            shortest = way;
            best = side * smaller(length(velocity), (aside + margin) / gait.dt);
        }
    }
    return best;
}

} // namespace solid2d::detail::navigation
