// Kinematic bodies and conveyors in a step.
#pragma once

#include "events/trigger_tracker.hpp"
#include "simulation/kinematic/riders.hpp"

namespace solid2d::detail {

/// Holds only working memory.
class KinematicSolver {
public:
    KinematicSolver(BodyStore& bodies, MoveLog& log, TriggerTracker& triggers, EventQueue& events, Pusher& pusher)
        : space_(bodies.space()), bodies_(bodies), log_(log), triggers_(triggers), events_(events), pusher_(pusher),
          riders_(bodies, log, pusher) {}

    void move_platforms(double dt);
    void run_conveyors(double dt);

private:
    class PlatformMove;

    /// What has been made room for: a share of the move, or nothing until another body has moved.
    struct Clearance {
        double share = 0;
        std::uint32_t goes_first = no_index;
    };

    [[nodiscard]] Vec2 target_of(std::uint32_t slot) const;
    [[nodiscard]] Vec2 move_of(std::uint32_t slot) const { return target_of(slot) - bodies_[slot].position; }
    [[nodiscard]] bool can_go_first(std::uint32_t slot) const {
        return waiting_.contains(slot) && !started_.contains(slot);
    }
    /// Moves the platform that `first` is part of, and before it any that it has to wait for.
    void move_platform(std::uint32_t first);
    void gather_platform(std::uint32_t first);
    Clearance clear_the_way(Vec2 delta);
    void finish_move(Vec2 delta, double share);

    const Space& space_;
    BodyStore& bodies_;
    MoveLog& log_;
    TriggerTracker& triggers_;
    EventQueue& events_;
    Pusher& pusher_;
    Riders riders_;
    double dt_ = 0;
    IndexSet waiting_;                    ///< Kinematic bodies that have still to move in this step...
    IndexSet started_;                    ///< ...and those that have tried to, so that two never wait for each other.
    std::vector<std::uint32_t> order_;    ///< Each waits for the next.
    std::vector<std::uint32_t> platform_; ///< Kinematic bodies that touch, and make the same move.
    IndexSet in_platform_;
    std::vector<Pusher::Push> crushed_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> let_through_; ///< Bodies, and the one-ways that drop them.
    std::vector<Ride> platform_rides_;
    std::vector<std::uint32_t> load_; ///< Riders, and bodies that could not be pushed.
};

} // namespace solid2d::detail
