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

    void move_platform(std::uint32_t first, double dt);

    const Space& space_;
    BodyStore& bodies_;
    MoveLog& log_;
    TriggerTracker& triggers_;
    EventQueue& events_;
    Pusher& pusher_;
    Riders riders_;
    std::vector<Pusher::Push> crushed_;
    IndexSet waiting_;                    ///< Kinematic bodies that have still to move in this step...
    IndexSet grouped_;                    ///< ...and those that have been in a platform.
    std::vector<std::uint32_t> platform_; ///< Kinematic bodies that touch, and make the same move.
    std::vector<Ride> platform_rides_;
    std::vector<std::uint32_t> load_; ///< Riders, and bodies that could not be pushed.
};

} // namespace solid2d::detail
