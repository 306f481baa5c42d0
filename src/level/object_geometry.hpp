// From outlines as they were drawn to shapes that collide.
#pragma once

#include "level/model.hpp"

namespace solid2d::detail {

/// px. What is thinner than this was drawn by accident.
inline constexpr double speck_size = 0.01;

/// The shape of a geometry after its own `place` and then `outer`. It is not valid if the geometry has no extent.
[[nodiscard]] Shape shape_of(const ObjectGeometry& geometry, const Affine& outer);

/// With `place` for its own.
[[nodiscard]] Rect bounds_of(const ObjectGeometry& geometry, const Affine& place);

} // namespace solid2d::detail
