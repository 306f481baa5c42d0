// Rising and falling.
#pragma once

#include "geometry/math.hpp"

#include <solid2d/runner.hpp>

namespace solid2d::detail {

/// What the ground, the zones and the game's own input do to a platformer in one frame.
struct Conditions {
    double grip = 1;
    double gravity_scale = 1;
    double lift = 0; ///< px/s² upward.
    double drag = 0;
    bool swim = false;
    bool launched = false;

    [[nodiscard]] SOLID2D_HOT bool alter_the_arc() const {
        return gravity_scale != 1 || lift != 0 || drag != 0 || launched;
    }
    /// px/s² downward.
    [[nodiscard]] SOLID2D_HOT double pull(double gravity) const { return gravity * gravity_scale - lift; }
};

/// Like fall(), and the same at any frame rate whatever `exact_arcs` says.
double fall_exactly(double& upward, const Runner& runner, const Conditions& conditions, double fall_cap, double dt);

/// Applies gravity to a speed, and returns the frame's rise.
SOLID2D_HOT double fall(double& upward, const Runner& runner, const Conditions& conditions, double fall_cap,
                        double dt) {
    const double before = larger(upward, -fall_cap);
    const double after = larger(before - runner.gravity * dt, -fall_cap);
    if (conditions.alter_the_arc() || (runner.fall_gravity_scale != 1 && after < 0)) [[unlikely]] {
        double speed = before;
        const double rise = fall_exactly(speed, runner, Conditions(conditions), fall_cap, dt);
        upward = speed;
        return rise;
    }
    upward = after;
    if (!runner.exact_arcs || before == after) {
        return after * dt;
    }
    const double until_cap = smaller((before + fall_cap) / runner.gravity, dt);
    return (before + after) / 2 * until_cap + after * (dt - until_cap);
}

} // namespace solid2d::detail
