// Dynamic bodies in a step: gravity, then their sweeps against solids, then each other.
#pragma once

#include "simulation/dynamic/crowd.hpp"
#include "simulation/passengers.hpp"

namespace solid2d::detail {

/// Holds only working memory.
class DynamicSolver {
public:
    DynamicSolver(BodyStore& bodies, MoveLog& log, const TriggerTracker& triggers, EventQueue& events)
        : space_(bodies.space()), bodies_(bodies), passengers_(bodies, log), sweep_(bodies, log, triggers, events),
          continuous_(bodies, events, sweep_), crowd_(bodies, log, triggers, events, sweep_, continuous_) {}

    void step(double dt);

private:
    /// For a body that is about to make this move.
    void board(std::uint32_t slot, Vec2 delta);
    void board_runners(double dt);
    /// Moves a body that meets no other, and hands any other to the solver for its speed.
    void start(std::uint32_t slot, const Motion& motion, bool in_flight, double dt);
    void refill_crowd(double dt);

    const Space& space_;
    BodyStore& bodies_;
    Passengers passengers_;
    DynamicSweep sweep_;
    ContinuousCollision continuous_;
    Crowd crowd_;
    double slow_reach_ = 0; ///< The farthest that a body of the crowd goes on either axis.
};

} // namespace solid2d::detail
