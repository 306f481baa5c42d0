// Hanging from the top of a wall.
#pragma once

#include "movement/platformer_frame.hpp"

namespace solid2d::detail {

/// If this move would take the body's top down past a ledge that it presses toward, takes it to hang there instead.
bool grab_ledge(PlatformerFrame& frame, Offset move);
/// Keeps hold of a ledge or lets go. Whether the body still hangs.
bool hold_ledge(PlatformerFrame& frame);

} // namespace solid2d::detail
