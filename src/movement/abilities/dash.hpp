// A dash: a set distance in a straight line, with no gravity.
#pragma once

#include "movement/platformer_frame.hpp"

namespace solid2d::detail {

[[nodiscard]] inline bool asks_to_dash(const Runner& runner, const RunnerInput& input, const RunnerState& state) {
    return input.dash && !state.dash_was_down && state.dash_left == 0 && runner.dash_speed > 0 && runner.dash_time > 0;
}

/// Starts one if a platformer asks to and may.
void start_dash(PlatformerFrame& frame);
/// `way` need not be of unit length. If it is zero, the state's heading is kept.
void start_dash(const Runner& runner, RunnerState& state, Vec2 way);

struct DashStep {
    Vec2 velocity;
    double seconds = 0; ///< Of this frame, which is less than all if the dash ends in it.
    double rest = 0;    ///< The seconds after that.
};

/// Uses up a frame of a dash that is under way.
DashStep continue_dash(const Runner& runner, RunnerState& state, double dt);

/// The most px by which a dash is nudged round a corner. It is too quick to aim, so it always is.
[[nodiscard]] inline double dash_correction(const Runner& runner) {
    return runner.corner_correction > 0 ? runner.corner_correction : 4;
}

/// Nudges a level dash over or under the corner of a wall. Returns the share of the move that came before.
double nudge_dash(PlatformerFrame& frame, Offset move);

} // namespace solid2d::detail
