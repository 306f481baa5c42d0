// Getting round a corner by a shift to one side.
#pragma once

#include "movement/plan.hpp"

namespace solid2d::detail {

/// The least shift along `aside`, up to `most` px, that opens the way `forward` past what `blocked` hit. Both are axis
/// directions.
[[nodiscard]] std::optional<double> shift_to_clear(const Sweeper& sweeper, SweepResult blocked, Vec2 forward,
                                                   Vec2 aside, double most);

/// Where the lesser of those shifts, to either side, ends.
[[nodiscard]] std::optional<Vec2> nudged(const Sweeper& sweeper, const SweepResult& blocked, Vec2 forward, double most);

/// Takes the plan to the hit and then there, if there is such a place.
bool nudge_round_corner(const Sweeper& sweeper, MovePlan& plan, const SweepResult& blocked, Vec2 forward, double most,
                        double time);

} // namespace solid2d::detail
