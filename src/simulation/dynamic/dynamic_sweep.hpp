// A dynamic body's sweep against solids and characters.
#pragma once

#include "events/trigger_tracker.hpp"
#include "simulation/dynamic/flight.hpp"

namespace solid2d::detail {

/// The cosine of the angle from straight down within which one body is on top of another.
inline constexpr double on_top = 0.7;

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

class DynamicSweep {
public:
    DynamicSweep(BodyStore& bodies, MoveLog& log, const TriggerTracker& triggers, EventQueue& events)
        : space_(bodies.space()), bodies_(bodies), log_(log), triggers_(triggers), events_(events) {}

    void begin_step(double dt) {
        dt_ = dt;
        in_flight_.clear();
    }
    /// Whether gravity alone acts on a body, with no need to look at its settings.
    [[nodiscard]] SOLID2D_HOT bool is_bare(const Body& body) const {
        return body.extras == no_index && body.response != Response::bounce && !space_.has_zones;
    }
    /// Gives a plain body its gravity. For any other it settles the forces, which act as the body moves.
    void apply_forces(std::uint32_t slot);

    /// Makes a body plain for the `seconds` that are left of the step, by giving it their forces at once.
    void end_flight(std::uint32_t slot, double seconds) {
        bodies_.velocity(slot) = free_motion(slot, seconds).velocity;
        in_flight_.set(slot, false);
    }

    /// Null for a plain body.
    [[nodiscard]] SOLID2D_HOT const Forces* forces_on(std::uint32_t slot) const {
        return in_flight_.contains(slot) ? &forces_[slot] : nullptr;
    }
    /// What a body would do in this time if nothing were in its way.
    [[nodiscard]] SOLID2D_HOT Motion free_motion(std::uint32_t slot, double seconds) const {
        const Vec2 velocity = bodies_[slot].velocity;
        const Forces* forces = forces_on(slot);
        return forces == nullptr ? Motion{velocity * seconds, velocity} : free_flight(*forces, velocity, seconds);
    }

    /// Plans the body's sweep from where it is, and returns its velocity at the end. One that would leave the range of
    /// coordinates is stuck.
    Vec2 plan(std::uint32_t slot, double seconds, MovePlan& plan) const;
    /// Whether a spring makes a body in flight fast within this step.
    [[nodiscard]] bool is_sprung_far(std::uint32_t slot) const;
    /// Plans the sweep that starts at the share `since` of the step, gives the body the velocity that comes of it, and
    /// reports its hits. The body is left where it is.
    void take_hits(std::uint32_t slot, double since, double seconds, MovePlan& sweep);
    /// Makes the sweep too, as the part of the step up to `until`.
    void advance(std::uint32_t slot, double since, double until, double seconds);

private:
    Vec2 plan_plain(std::uint32_t slot, const Sweeper& sweeper, double seconds, MovePlan& plan) const;

    const Space& space_;
    BodyStore& bodies_;
    MoveLog& log_;
    const TriggerTracker& triggers_;
    EventQueue& events_;
    double dt_ = 0;
    IndexSet in_flight_;         ///< The bodies that are not plain...
    std::vector<Forces> forces_; ///< ...and what acts on them, by slot.
};

} // namespace solid2d::detail
