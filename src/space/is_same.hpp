// Whether a part of a body is as it was, for those who keep what follows from it.
#pragma once

#include "geometry/convex.hpp"

#include <solid2d/collider.hpp>

namespace solid2d::detail {

/// Outlines are told apart by their address.
[[nodiscard]] inline bool is_same(const Convex& a, const Convex& b) {
    return a.a == b.a && a.b == b.b && a.radius == b.radius && a.outline == b.outline && a.form == b.form;
}

[[nodiscard]] inline bool is_same(const std::optional<Rail>& a, const std::optional<Rail>& b) {
    return a && b ? a->speed == b->speed && a->mode == b->mode && a->wait == b->wait && a->points == b->points
                  : !a && !b;
}

} // namespace solid2d::detail
