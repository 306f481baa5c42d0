// Clinging to a wall and climbing it, while `grab` is held.
#pragma once

#include "movement/platformer_frame.hpp"

namespace solid2d::detail {

/// Takes hold of a wall, keeps it or lets go. Whether the body is now on one.
bool hold_wall(PlatformerFrame& frame);
void climb_wall(PlatformerFrame& frame);

} // namespace solid2d::detail
