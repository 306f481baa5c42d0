// Knocks and springs: velocity that is kept apart from a runner's own, which instant steering would wipe out.
#pragma once

#include "movement/platformer_frame.hpp"
#include "space/surface.hpp"

namespace solid2d::detail {

/// Lets `impulse` decay and gain the game's own acceleration, and returns the frame's move.
Vec2 drift(Vec2& impulse, Vec2 acceleration, double drag, double dt);

/// With gravity, a knock's part along `up` is the body's own speed from then on.
void take_launch(PlatformerFrame& frame);

/// Of what a platformer stands on. Where that is two things, the one under its middle counts.
[[nodiscard]] Surface surface_underfoot(const PlatformerFrame& frame);

/// Sends the body off a spring that the frame has brought it to.
void bounce_off_spring(PlatformerFrame& frame);
/// The same top-down.
void bounce_off_spring(const Space& space, const MovePlan& plan, RunnerState& state);

} // namespace solid2d::detail
