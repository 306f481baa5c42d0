// A platformer's move through the air.
#pragma once

#include "movement/ground.hpp"

namespace solid2d::detail {

/// A landing is on the plan's `ground`, after the share `spent` of the frame, with `left` px still to walk.
struct FlightEnd {
    bool landed = false;
    double spent = 1;
    double left = 0;
};

/// Unlike a plain slide, this never turns sideways motion into height, so a steep face cannot be climbed.
FlightEnd fly(const GroundMover& mover, MovePlan& plan, Offset move, double corner_correction, double spent);

} // namespace solid2d::detail
