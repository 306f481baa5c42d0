#include "navigation/routes/saws.hpp"

namespace solid2d::detail::routes {
namespace {

/// Seconds. A saw that is farther off than this is no danger yet.
constexpr double longest_watch = 6;
/// Seconds by which a dodge comes before the last moment.
constexpr double time_to_spare = 0.1;
/// Seconds after a jump's landing for which the body must be left alone.
constexpr double time_to_recover = 0.15;
/// In places of the lattice.
constexpr int farthest_refuge = 128;
/// How long before it would be hit a body tries to jump, in the time that a jump rises.
constexpr std::array leads{1.0, 0.7, 1.3, 0.4};

bool keep_playing(const Pose&, const Keys&, const StepProgress&) {
    return true;
}

} // namespace

bool Saws::threaten(const Pose& pose) const {
    return pose.on_ground && pose.lift == no_index && simulator_.stage.has_saw_through(simulator_.bounds_of(pose));
}

std::optional<Step> Saws::dodge(const Pose& pose) {
    if (Pose later = pose; !threaten(pose) || (stand(later, time_to_spare) && let_stop(later))) {
        return std::nullopt;
    }
    const std::optional<Escape> escape = escape_from(pose);
    return escape && escape->is_due ? std::optional(escape->step) : std::nullopt;
}

std::optional<Saws::Escape> Saws::escape_from(const Pose& pose) {
    for (const int way : {-1, 1}) {
        if (const std::optional<Step> walk = walk_clear(pose, way)) {
            return Escape{*walk};
        }
    }
    std::vector<Pose> frames;
    Pose hit = pose;
    if (stand(hit, longest_watch, &frames)) {
        return Escape{.step = {}, .is_due = false};
    }
    for (const double lead : leads) {
        const std::size_t frame = frame_before(frames, lead);
        for (const std::int8_t x : std::array<std::int8_t, 3>{0, 1, -1}) {
            Step jump{.kind = Step::Kind::jump, .x = x};
            Pose after = frames[frame];
            if (land(jump, after) && play(simulator_, go_to_end_of(jump), {}, after, keep_playing) == Status::done &&
                stand(after, time_to_recover) && after.time > hit.time) {
                return Escape{jump, frame == 0};
            }
        }
    }
    return std::nullopt;
}

std::optional<Step> Saws::walk_clear(const Pose& pose, int way) {
    Pose there = pose;
    for (int i = 0; i < farthest_refuge && threaten(there); ++i) {
        there.position = lattice_.step_along(there, way).to;
    }
    Step walk{.crouch = pose.crouched, .to = there.position};
    there = pose;
    const bool arrives = play(simulator_, walk, {}, there, keep_playing) == Status::done;
    walk.to = there.position;
    return arrives && there.lift == no_index && !threaten(there) ? std::optional(walk) : std::nullopt;
}

std::vector<Step> Saws::leaps(const Pose& pose, const Step& walk) {
    std::vector<Pose> frames{pose};
    Pose hit = pose;
    play(simulator_, walk, {}, hit, [&](const Pose&, const Keys&, const StepProgress&) {
        frames.push_back(hit);
        return true;
    });
    std::vector<Step> found;
    if (!hit.in_hazard || !threaten(hit)) {
        return found;
    }
    const Vec2 side = simulator_.axes().side;
    const std::int8_t way = dot(walk.to - pose.position, side) < 0 ? -1 : 1;
    for (const double lead : leads) {
        Pose after = frames[frame_before(frames, lead)];
        Step jump{.kind = Step::Kind::jump, .run = way, .x = way, .mark = dot(after.position, side)};
        if (land(jump, after) && dot(after.position - hit.position, side) * way > 0) {
            found.push_back(jump);
        }
    }
    return found;
}

bool Saws::stand(Pose& pose, double seconds, std::vector<Pose>* frames) {
    for (const double end = pose.time + seconds; pose.time < end;) {
        if (frames != nullptr) {
            frames->push_back(pose);
        }
        if (!simulator_.advance(pose, {.crouch = pose.crouched})) {
            return false;
        }
    }
    return true;
}

bool Saws::land(Step& jump, Pose& pose) {
    const Axes axes = simulator_.axes();
    const Vec2 from = pose.position;
    if (play(simulator_, jump, {}, pose, keep_playing) != Status::done) {
        return false;
    }
    jump.to = pose.position + axes.side * braking_distance(simulator_, pose);
    return pose.lift == no_index && std::abs(dot(pose.position - from, axes.up)) <= lattice_.grain;
}

std::size_t Saws::frame_before(std::span<const Pose> frames, double rises) const {
    const auto count = static_cast<std::size_t>(rises * JumpSize(simulator_.runner).seconds / simulator_.dt);
    return frames.size() - smaller(count + 1, frames.size());
}

} // namespace solid2d::detail::routes
