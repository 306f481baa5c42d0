// What a surface does to a body that touches it, and zones to one that is in them.
#pragma once

#include "space/space.hpp"

namespace solid2d::detail {

[[nodiscard]] inline Surface surface_of(const Space& space, const ColliderRef& ref) {
    if (ref.is_tile) {
        return space.has_tile_surfaces ? space.tiles(ref.owner).at(ref.cell).type.surface : Surface{};
    }
    const Body& body = space.bodies[ref.owner];
    const BodyExtras& extras = space.extras_of(body);
    return is_solid_type(body.type) ? Surface{extras.grip, extras.spring, extras.surface_velocity} : Surface{};
}

/// The zones that a body with these bounds and this filter is in, as one. Each counts by the share of the bounds that
/// it holds, and those that overlap add up. `swim` is set if such zones hold at least a quarter.
[[nodiscard]] Zone zone_at(const Space& space, const Aabb& bounds, CollisionFilter filter);

/// Taken half way through a move, since a pull that was taken where the move starts would depend on its length, and
/// make a float bob ever higher.
[[nodiscard]] inline Zone zone_in_frame(const Space& space, const Aabb& bounds, Vec2 velocity, double dt,
                                        const CollisionFilter& filter) {
    return space.has_zones ? zone_at(space, bounds.moved(velocity * (dt / 2)), filter) : Zone{};
}

} // namespace solid2d::detail
