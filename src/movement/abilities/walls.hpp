// Which walls a platformer touches, for sliding down them, jumping off them and holding on to them.
#pragma once

#include "movement/platformer_frame.hpp"

namespace solid2d::detail {

/// A hit if a wall of the runner's `wall_mask` lies within `reach` px on that side.
[[nodiscard]] SweepResult find_wall(const PlatformerFrame& frame, Vec2 at, double side, double reach = 0);

/// The px/s at which a wall on that side moves away.
[[nodiscard]] double receding_speed(const PlatformerFrame& frame, const ColliderRef& wall, double side);

/// The walls as a frame begins.
struct Walls {
    const PlatformerFrame& frame;

    /// A wall that was touched, and has only moved away since, still counts.
    [[nodiscard]] bool touches(double side) const;
    [[nodiscard]] double just_left() const;
};

/// Reports the wall that the frame ends at, and remembers it for as long as it may be jumped off.
void note_wall(PlatformerFrame& frame);

} // namespace solid2d::detail
