// Rectangles that the game draws in: views and pictures.
#pragma once

#include "geometry/math.hpp"

namespace solid2d::detail {

/// A view or a picture may reach past the range of coordinates. This is the nearest area that a query accepts.
inline Rect within_world(const Aabb& area) {
    return Aabb{in_range(area.min), in_range(area.max)}.rect();
}

} // namespace solid2d::detail
