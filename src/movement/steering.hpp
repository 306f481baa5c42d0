// Speeding up and slowing down toward the speed that the input asks for, by the same distance at any frame rate.
#pragma once

#include "geometry/math.hpp"

#include <solid2d/runner.hpp>

namespace solid2d::detail {

/// In px/s². Infinity is instant.
struct Rates {
    double speeding_up = infinity;
    double slowing_down = infinity;
};

/// The time that an instant runner counts as taking, where something must work against it.
inline constexpr double response_time = 0.1;

[[nodiscard]] SOLID2D_HOT double rate_of(double tunable) {
    return tunable == 0 ? infinity : tunable;
}

[[nodiscard]] SOLID2D_HOT double gripped(const Runner& runner, double tunable, double grip) {
    return (tunable == 0 && grip < 1 ? larger(runner.horizontal_speed, 1.0) / response_time : rate_of(tunable)) * grip;
}

[[nodiscard]] SOLID2D_HOT Rates ground_rates(const Runner& runner, double grip) {
    return {gripped(runner, runner.acceleration, grip),
            gripped(runner, runner.deceleration.value_or(runner.acceleration), grip)};
}

/// The speed at full input, at which a zone's drag takes away as much as the runner adds.
[[nodiscard]] SOLID2D_HOT double top_speed(const Runner& runner, double drag) {
    return drag == 0 ? runner.horizontal_speed : runner.horizontal_speed / (1 + drag * response_time);
}

/// Changes `speed` toward `wanted`, and returns the distance gone.
SOLID2D_HOT double ramp(double& speed, double wanted, double rate, double dt) {
    if (rate == infinity || speed == wanted) {
        speed = wanted;
        return wanted * dt;
    }
    const double before = speed;
    speed = smaller(larger(wanted, before - rate * dt), before + rate * dt);
    const double gain = speed - before;
    return gain == 0 ? speed * dt : speed * dt - gain * std::abs(gain) / (2 * rate);
}

/// The same at the rate that applies. A turn brakes at the higher one, so it is never slower than letting go.
SOLID2D_HOT double steer(double& speed, double wanted, Rates rates, double dt) {
    if (rates.slowing_down == rates.speeding_up) [[likely]] {
        return ramp(speed, wanted, rates.speeding_up, dt);
    }
    if ((wanted - speed) * wanted <= 0) {
        return ramp(speed, wanted, rates.slowing_down, dt);
    }
    const double brake = larger(rates.slowing_down, rates.speeding_up);
    const double braking = speed * wanted < 0 ? smaller(std::abs(speed) / brake, dt) : 0;
    const double skid = speed * wanted < 0 ? ramp(speed, 0, brake, braking) : 0;
    return skid + ramp(speed, wanted, rates.speeding_up, dt - braking);
}

/// Top-down, the velocity changes along a straight line.
inline Vec2 steer(Vec2& velocity, Vec2 wanted, Rates rates, double dt) {
    const double gap = length(wanted - velocity);
    if (gap == 0 || smaller(rates.speeding_up, rates.slowing_down) == infinity) {
        velocity = wanted;
        return wanted * dt;
    }
    const Vec2 way = (wanted - velocity) / gap;
    const double goal = dot(wanted, way);
    double speed = goal - gap;
    const double distance = steer(speed, goal, rates, dt);
    velocity = wanted + way * (speed - goal);
    return wanted * dt + way * (distance - goal * dt);
}

} // namespace solid2d::detail
