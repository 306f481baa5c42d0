#include "simulation/dynamic/dynamic_sweep.hpp"

#include "base/errors.hpp"
#include "movement/slide.hpp"

namespace solid2d::detail {
namespace {

Vec2 velocity_after(const Body& body, const MovePlan& plan) {
    if (plan.flags.stuck) {
        return {};
    }
    if (body.response == Response::per_axis && plan.remainder != Vec2{}) {
        // It does not slide, so what a slope would leave of a blocked axis would pile up for ever.
        return {plan.remainder.x == 0 ? body.velocity.x : 0, plan.remainder.y == 0 ? body.velocity.y : 0};
    }
    return deflect(body.velocity, plan.hits, body.response);
}

} // namespace

void plan_sweep(const Space& space, std::uint32_t slot, Vec2 delta, MovePlan& plan) {
    const Body& body = space.bodies[slot];
    const Sweeper sweeper(space, body.shape, solids_for(body, slot), body.bounds().swept(delta).grown(0.01));
    plan_move(sweeper, plan, delta, body.response);
    if (!within(plan.position, max_coordinate)) [[unlikely]] {
        plan.restart(plan.start);
        plan.flags.stuck = true;
    }
}

void DynamicSweep::take_hits(std::uint32_t slot, const MovePlan& plan) {
    bodies_.velocity(slot) = limited_speed(velocity_after(bodies_[slot], plan));
    if (plan.flags.collided) {
        events_.add_step_flags(slot, plan.flags);
    }
    for (const Contact& hit : plan.hits) {
        events_.add_collision(slot, hit.ref, hit.normal);
    }
}

void DynamicSweep::advance(std::uint32_t slot, double since, double until, double dt) {
    const Body& body = bodies_[slot];
    MovePlan plan(body.position);
    plan_sweep(bodies_.space(), slot, body.velocity * (dt * (until - since)), plan);
    take_hits(slot, plan);
    if (triggers_.watches(slot)) {
        log_.add(slot, plan, since, until);
    }
    bodies_.place(slot, plan.position);
}

} // namespace solid2d::detail
