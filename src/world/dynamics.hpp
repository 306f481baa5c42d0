// Dynamic bodies in a step: gravity, then their sweeps against solids, then each other.
#pragma once

#include "movement/plan.hpp"

namespace solid2d::detail {

struct WorldState;

void move_dynamics(WorldState& world, double dt);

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
void plan_flight(const Space& space, std::uint32_t slot, Vec2 delta, MovePlan& plan);
/// Takes a plan's hits: they change the body's velocity, and are reported.
void take_hits(WorldState& world, std::uint32_t slot, const MovePlan& plan);
/// Plans and makes the part of a body's sweep that lies between two shares of the step.
void fly_between(WorldState& world, std::uint32_t slot, double since, double until, double dt);

/// How two bodies that close along `normal`, which points from a to b, share the loss of that closing: each by the
/// part of its own motion that points at the other. Returns a's share.
[[nodiscard]] SOLID2D_HOT double share_of_closing(double a_along, double b_along) {
    const double a_toward = positive_part(a_along);
    return a_toward / (a_toward + positive_part(-b_along) + 1e-300);
}

/// `way` points from a to b, and `inverse` is `way` over the square of its length.
SOLID2D_HOT void lose_closing_speed(Vec2& a, Vec2& b, Vec2 way, Vec2 inverse) {
    const double a_along = dot(a, way);
    const double b_along = dot(b, way);
    const double closing = positive_part(a_along - b_along);
    const double a_loses = closing * share_of_closing(a_along, b_along);
    a -= inverse * a_loses;
    b += inverse * (closing - a_loses);
}

/// A body wedged among others loses the velocity that gets it nowhere, which each contact alone would let it keep.
[[nodiscard]] inline Vec2 speed_left(Vec2 velocity, Vec2 moved, double dt) {
    const double wanted = dot(velocity, velocity) * dt;
    return wanted > 0 ? velocity * std::clamp(dot(moved, velocity) / wanted, 0.0, 1.0) : velocity;
}

[[nodiscard]] SOLID2D_HOT Vec2 limited_speed(Vec2 velocity) {
    if (extent(velocity) <= max_speed) [[likely]] {
        return velocity;
    }
    return highest({-max_speed, -max_speed}, lowest(velocity, {max_speed, max_speed}));
}

} // namespace solid2d::detail
