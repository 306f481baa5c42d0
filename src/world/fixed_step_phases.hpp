// FixedStep::advance() in its parts, for a binding whose exceptions cannot pass through C++.
#pragma once

#include <solid2d/fixed_step.hpp>

namespace solid2d::detail {

struct FixedStepPhases {
    /// Returns the number of steps that are due. For each come the next, the game's update, the step, and the last.
    static Result<std::int32_t> begin(FixedStep& clock, const World& world, double elapsed, std::uint32_t buttons);
    /// Returns the buttons.
    static std::uint32_t before_update(FixedStep& clock, const World& world, bool is_last);
    static void after_step(FixedStep& clock, const World& world);
    static double dt(const FixedStep& clock) { return clock.options_.dt; }
};

} // namespace solid2d::detail
