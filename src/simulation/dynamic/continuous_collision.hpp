// Fast dynamic bodies, which could pass through others between one step and the next.
#pragma once

#include "simulation/dynamic/dynamic_sweep.hpp"

namespace solid2d::detail {

class ContinuousCollision {
public:
    /// How far a body has got in the step.
    struct Progress {
        double since = 0; ///< The share of the step at which the body is where the space has it.
        std::uint32_t impacts =
            0;         ///< That have changed its course. Tells whether a time of impact about it still holds.
        Aabb bounds{}; ///< Of the rest of its path.
        Vec2 start{};  ///< Where it began the step, once it has had an impact.
        bool in_heap = false;
    };
    struct TimeOfImpact {
        double time = infinity;
        std::uint32_t a = 0;
        std::uint32_t b = no_index;
        std::uint32_t a_impacts = 0;
        std::uint32_t b_impacts = 0;
        Vec2 normal{}; ///< From b toward a.
    };

    ContinuousCollision(BodyStore& bodies, EventQueue& events, DynamicSweep& sweep)
        : bodies_(bodies), events_(events), sweep_(sweep) {}

    void add(std::uint32_t slot) { fast_bodies_.set(slot); }
    [[nodiscard]] bool empty() const { return fast_bodies_.empty(); }
    void clear() { fast_bodies_.clear(); }

    /// Moves the bodies that were added through the step, from one impact to the next in order of time.
    /// No other dynamic body goes farther than `slow_reach` px on either axis.
    void solve(double dt, double slow_reach);

    /// How long a dynamic body has still to move after that.
    [[nodiscard]] SOLID2D_HOT double seconds_left(std::uint32_t slot, double dt) const {
        return !fast_bodies_.empty() && fast_bodies_.contains(slot) ? 0 : dt;
    }

private:
    class Route;
    class Step;

    BodyStore& bodies_;
    EventQueue& events_;
    DynamicSweep& sweep_;
    IndexSet fast_bodies_;           ///< With the slow ones that they have hit.
    std::vector<Progress> progress_; ///< By slot.
    std::vector<TimeOfImpact> impacts_;
    BroadPhase routes_; ///< The fast bodies, by the bounds of the rest of their paths.
};

} // namespace solid2d::detail
