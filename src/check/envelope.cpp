#include "check/envelope.hpp"

#include "check/check.hpp"
#include "geometry/math.hpp"
#include "movement/controller.hpp"

namespace solid2d::detail::checker {

Envelope::Envelope(const Runner& runner, bool supported)
    : runner_(runner), speed_(std::max({runner.horizontal_speed, runner.wall_jump.away, runner.climb_speed})),
      falls_(runner.air_jumps + 1.0) {
    const double jumps = runner.mode == RunnerMode::platformer ? runner.air_jumps + (supported ? 1.0 : 0.0) : 0;
    const double gravity = std::max(runner.gravity, eps);
    // A jump's first frame has no gravity, which is as good as half a frame's more speed.
    const double take_off = std::max({-runner.jump_strength, runner.wall_jump.up, 0.0}) + gravity * frame_time / 2;
    rising_time_ = jumps * (take_off / gravity + frame_time);
    // A walker can be carried a little past a crest, and a climber past a ladder's top.
    const double overshoot = std::max(runner.ground_snap_tolerance, 0.125) + runner.climb_speed * frame_time;
    rise_ = std::max(jumps * take_off * take_off / (2 * gravity), runner.step_height) + overshoot;
}

double Envelope::run(double drop) const {
    // A slide gains no height, but each wall on the way may slow the fall. For one who jumps off it, a wall is a perch.
    const bool only_slides = runner_.wall_slide_speed > 0 && !jumps_off_walls(runner_);
    const double cap = std::min(runner_.max_fall_speed, only_slides ? runner_.wall_slide_speed : infinity);
    if (cap == 0 || runner_.gravity == 0) {
        return infinity;
    }
    // Falls last longest in all when they are equal.
    const double depth = std::max(rise_ + drop, 0.0) / falls_;
    const double fall_time = 2 * runner_.gravity * depth <= cap * cap ? std::sqrt(2 * depth / runner_.gravity)
                                                                      : depth / cap + cap / (2 * runner_.gravity);
    // The last frames are for leaving the ground part of the way through one, and for landing so.
    const double time =
        std::max(runner_.coyote_time, runner_.wall_coyote_time) + rising_time_ + falls_ * fall_time + 3 * frame_time;
    const double nudges = runner_.corner_correction * rising_time_ / frame_time;
    return speed_ * time + nudges + 1;
}

} // namespace solid2d::detail::checker
