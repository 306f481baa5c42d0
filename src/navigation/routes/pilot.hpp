// Takes a body along its route. It sets out on nothing that it has not rehearsed from the body's true state, among
// lifts where they truly are. So it can run through the places at which the route stops, and knows when to wait.
#pragma once

#include "navigation/routes/saws.hpp"

namespace solid2d::detail::routes {

/// What a follower's `avoided` calls a step.
[[nodiscard]] std::uint32_t name_of(const Step& step);
/// Gives the follower a new route, from a search's steps.
void set_route(const Simulator& simulator, Follower& follower, std::span<const Step> steps);

class Pilot {
public:
    /// Calls set_route() for a body in this pose.
    using Replan = std::function<void(const Pose&)>;
    /// Whether a pose is all that the route is for.
    using Ends = std::function<bool(const Pose&)>;

    /// The stage must be running live.
    Pilot(Simulator& simulator, const Lattice& lattice, Follower& follower, Replan replan, Ends ends = {})
        : simulator_(simulator), lattice_(lattice), saws_(simulator, lattice), follower_(follower),
          route_(follower.route), replan_(std::move(replan)), ends_(std::move(ends)) {}

    /// Whether the body stands or climbs, and is not in the middle of anything.
    [[nodiscard]] bool can_turn_aside(const Pose& pose) const;
    [[nodiscard]] bool has_arrived(const Pose& pose);
    /// Drops the proof of the steps in hand if they no longer work: after a knock or an edit.
    void look_ahead(const Pose& pose);
    [[nodiscard]] Keys next_keys(const Pose& pose, double dt);

    /// Plays the whole route in the simulator, and calls `watch(pose, keys)` after each frame. False if it comes to
    /// grief.
    [[nodiscard]] bool play_route(Pose pose, const std::function<void(const Pose&, const Keys&)>& watch);

private:
    enum class Verdict : std::uint8_t { go_on, wait, blocked };

    [[nodiscard]] Verdict prepare(const Pose& pose);
    [[nodiscard]] Verdict prepare_take_off(const Pose& pose);
    [[nodiscard]] bool hurry(const Pose& pose);
    [[nodiscard]] bool leap_saw(const Pose& pose);
    void dodge_saw(const Pose& pose);
    void put_first(const Step& step);
    void drop_finished_steps(const Pose& pose);
    void next_step(bool proved);
    [[nodiscard]] Verdict wait_or_give_up(const Pose& pose, std::size_t after);
    [[nodiscard]] const Step& next_rest(std::size_t after) const;
    void give_up(const Pose& pose, int failures);

    /// Plays from the step that has `after` steps after it to the next rest that is safe from saws, or for `horizon`
    /// seconds of walking.
    [[nodiscard]] bool rehearse(Pose pose, std::size_t after, StepProgress progress = {}, double horizon = infinity);
    [[nodiscard]] bool is_at_end_of(const Step& step, const Pose& pose) const;

    Simulator& simulator_;
    const Lattice& lattice_;
    Saws saws_;
    Follower& follower_;
    std::vector<Step>& route_; ///< The follower's. It runs backward, so the step in hand is its last.
    Replan replan_;
    Ends ends_;
    std::size_t blocked_step_ = 0; ///< The index in `route_` of the last step that was rehearsed.
    int failures_ = 0;
    // The frames of the last rehearsal, which play_route() need not work out again.
    bool keeps_frames_ = false;
    std::vector<std::pair<Keys, Pose>> rehearsed_;
    std::size_t played_ = 0;
};

} // namespace solid2d::detail::routes
