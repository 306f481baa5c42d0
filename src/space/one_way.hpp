// When a one-way surface, or the top of a ladder, is in the way.
#pragma once

#include "space/space.hpp"

namespace solid2d::detail {

/// Whether a one-way surface stops a cast that would hit it if it were solid. `filter` finds the surface's neighbours.
[[nodiscard]] bool one_way_blocks(const Space& space, const CollisionFilter& filter, const CastHit& cast, Placed mover,
                                  Vec2 delta, const Obstacle& obstacle);

} // namespace solid2d::detail
