// Dropping through a one-way.
#pragma once

#include "movement/platformer_frame.hpp"

namespace solid2d::detail {

/// Far less than can be seen, and far more than a one-way surface forgives.
inline constexpr double drop_distance = 1.0 / 1024;

/// If there is no solid under a body that stands on the plan's ground, takes it into that, and tells its velocity and
/// its state.
bool drop_through(Sweeper& sweeper, MovePlan& plan, Vec2& velocity, RunnerState& state);

/// Makes a body that is still in the slope that it dropped through sink at least as fast as that falls away.
void stay_under(PlatformerFrame& frame, Offset& move);

} // namespace solid2d::detail
