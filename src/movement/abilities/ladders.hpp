// Climbing ladders.
#pragma once

#include "movement/platformer_frame.hpp"

namespace solid2d::detail {

/// Takes hold of a ladder, keeps it or lets go. Whether the body is now on one.
bool hold_ladder(PlatformerFrame& frame);
void climb_ladder(PlatformerFrame& frame);
/// After a move through the air. One who has jumped up a ladder takes hold again only where climbing would have got to.
void track_ladder_lead(PlatformerFrame& frame);

} // namespace solid2d::detail
