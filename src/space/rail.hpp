// Following a rail, one straight stretch at a time.
#pragma once

#include "space/body.hpp"

namespace solid2d::detail {

/// A part of a step in which a body goes straight, or waits.
struct RailStretch {
    Vec2 to;
    Vec2 velocity;
    double seconds = 0;
    RailProgress after; ///< If the body gets there.
};

/// The next one, of `seconds` at most. A body that is off its rail heads for the next point from where it is.
[[nodiscard]] RailStretch next_stretch(const Rail& rail, RailProgress progress, Vec2 position, double seconds);

} // namespace solid2d::detail
