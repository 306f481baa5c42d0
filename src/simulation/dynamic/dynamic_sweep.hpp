// A dynamic body's sweep against solids and characters.
#pragma once

#include "events/trigger_tracker.hpp"
#include "movement/contact_response.hpp"

namespace solid2d::detail {

/// What blocks a dynamic body's sweep. Other dynamics do not: they move at the same time.
[[nodiscard]] SOLID2D_HOT CollisionFilter solids_for(const Body& body, std::uint32_t slot) {
    CollisionFilter filter = CollisionFilter::blockers_of(body, slot);
    filter.groups.set(Group::dynamics, false);
    return filter;
}

/// Whether any dynamic body could block this one.
[[nodiscard]] SOLID2D_HOT bool meets_dynamics(const Space& space, const Body& body) {
    const FilterBits others = space.bits(Group::dynamics);
    return (body.mask & ~body.report_mask & others.layer) != 0 && (body.layer & others.mask) != 0;
}

/// A body that goes more than half its own width in a step could get past the middle of another.
[[nodiscard]] SOLID2D_HOT bool is_fast(const Body& body, Vec2 delta) {
    const Vec2 size = body.shape.bounds().size();
    return 2 * extent(delta) > smaller(size.x, size.y);
}

/// Plans a dynamic body's sweep from where it is. One that would leave the range of coordinates is stuck.
void plan_sweep(const Space& space, std::uint32_t slot, Vec2 delta, MovePlan& plan);

/// Makes the sweeps that plan_sweep() plans.
class DynamicSweep {
public:
    DynamicSweep(BodyStore& bodies, MoveLog& log, const TriggerTracker& triggers, EventQueue& events)
        : bodies_(bodies), log_(log), triggers_(triggers), events_(events) {}

    /// The plan's hits change the body's velocity, and are reported.
    void take_hits(std::uint32_t slot, const MovePlan& plan);
    /// Plans and makes the part of a body's sweep that lies between two shares of the step.
    void advance(std::uint32_t slot, double since, double until, double dt);

private:
    BodyStore& bodies_;
    MoveLog& log_;
    const TriggerTracker& triggers_;
    EventQueue& events_;
};

} // namespace solid2d::detail
