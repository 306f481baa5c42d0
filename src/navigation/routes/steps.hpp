// Plays the steps of a route: what to press in each frame, and when a step is over.
#pragma once

#include "navigation/routes/simulator.hpp"

namespace solid2d::detail::routes {

using Step = RouteStep;

enum class Status : std::uint8_t {
    going,
    done,
    failed,
    stalled, ///< Something is in the way.
    stopped, ///< By the one who watches.
};

/// The step that comes to rest where this one ends.
[[nodiscard]] inline Step go_to_end_of(const Step& step) {
    return {.end = step.end, .crouch = step.crouch, .lift = step.lift, .to = step.to};
}

/// A fall whose run-up slows down so as to stop at `mark`.
[[nodiscard]] inline Step creep_to(double mark, std::int8_t way) {
    return {.kind = Step::Kind::fall, .run = way, .y = 1, .mark = mark};
}

/// From a lift, or from the world's origin if that is `no_index`.
[[nodiscard]] inline Vec2 position_on(const Simulator& simulator, const Pose& pose, std::uint32_t lift) {
    return pose.position - simulator.stage.place_of(lift, pose.time);
}

/// px across `up` in which the body would come to rest.
[[nodiscard]] double braking_distance(Simulator& simulator, const Pose& pose);
/// For a frame of `dt` seconds, which `progress` then counts.
[[nodiscard]] Keys keys_for(Simulator& simulator, const Step& step, StepProgress& progress, const Pose& pose,
                            double dt);
/// Before a frame. A walk is done when it stands across from `to`, at whatever height.
[[nodiscard]] Status status_of(Simulator& simulator, const Step& step, StepProgress& progress, const Pose& pose);

/// Notices that a walk or a run-up gets no nearer to its end, as when a belt or a lift holds it back.
class Headway {
public:
    [[nodiscard]] bool has_ceased(const Simulator& simulator, const Step& step, const Pose& pose);

private:
    double least_left_ = infinity;
    double last_left_ = infinity;
    double idle_ = 0; ///< Seconds.
};

/// Plays a step until it is over. After each frame it calls `watch(pose before, keys, progress)`, and stops on false.
Status play(Simulator& simulator, const Step& step, StepProgress progress, Pose& pose, auto&& watch) {
    constexpr int most_frames = 100'000;
    Headway headway;
    for (int frame = 0; frame < most_frames; ++frame) {
        if (const Status status = status_of(simulator, step, progress, pose); status != Status::going) {
            return status;
        }
        const Pose before = pose;
        const Keys keys = keys_for(simulator, step, progress, pose, simulator.dt);
        if (!simulator.advance(pose, keys)) {
            return Status::failed;
        }
        if (!watch(before, keys, progress)) {
            return Status::stopped;
        }
        const bool stands_still = pose.position == before.position && pose.velocity == before.velocity &&
                                  pose.state == before.state && (step.end == Step::End::ground || !progress.begun);
        if (step.kind != Step::Kind::ride &&
            (stands_still || (!progress.begun && headway.has_ceased(simulator, step, pose)))) {
            return status_of(simulator, step, progress, pose) == Status::done ? Status::done : Status::stalled;
        }
    }
    return Status::failed;
}

} // namespace solid2d::detail::routes
