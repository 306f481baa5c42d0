#include "movement/falling.hpp"

#include "base/decay.hpp"

namespace solid2d::detail {
namespace {

/// Lets a steady pull and a drag act on a speed, and returns the rise.
double coast(double& upward, double pull, double drag, double seconds) {
    const Decay faded = decay(drag, seconds);
    const double rise = upward * faded.travel - pull * faded.drift;
    upward = upward * faded.left - pull * faded.travel;
    return rise;
}

} // namespace

double fall_exactly(double& upward, const Runner& runner, const Conditions& conditions, double fall_cap, double dt) {
    const double rising_pull = conditions.pull(runner.gravity);
    const double falling_pull = conditions.pull(runner.gravity * runner.fall_gravity_scale);
    double rise = 0;
    // The frame is cut where the body turns, and where it reaches the cap.
    for (int parts = 0; parts < 3; ++parts) {
        const bool rising = upward > 0 || (upward == 0 && rising_pull < 0);
        const double pull = rising ? rising_pull : falling_pull;
        double after = upward;
        const double whole = coast(after, pull, conditions.drag, dt);
        const bool turns = upward * after < 0;
        if (!turns && after >= -fall_cap) {
            upward = after;
            return rise + whole;
        }
        const double limit = turns ? 0 : -fall_cap;
        const double seconds = dt * (upward - limit) / (upward - after);
        rise += coast(upward, pull, conditions.drag, seconds);
        upward = limit;
        dt -= seconds;
        if (!turns) {
            break;
        }
    }
    return rise + upward * dt;
}

} // namespace solid2d::detail
