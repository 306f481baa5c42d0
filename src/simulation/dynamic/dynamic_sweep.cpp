#include "simulation/dynamic/dynamic_sweep.hpp"

#include "base/errors.hpp"
#include "movement/slide.hpp"

namespace solid2d::detail {

void DynamicSweep::apply_forces(std::uint32_t slot) {
    const Body& body = bodies_[slot];
    const BodyExtras& extras = bodies_.extras_of(slot);
    const Zone zone =
        zone_in_frame(space_, body.bounds(), body.velocity, dt_, CollisionFilter::blockers_of(body, slot));
    const Vec2 gravity = space_.gravity * extras.gravity_scale;
    if (body.has_material || body.response == Response::bounce || zone != Zone{.swim = zone.swim}) {
        resize_gently(forces_, space_.bodies.size());
        forces_[slot] = {limited_speed(gravity * zone.gravity_scale), zone.current, extras.drag + zone.drag,
                         extras.max_fall_speed};
        in_flight_.set(slot);
    } else if (const double strength = length(gravity); strength > 0) {
        const Vec2 down = gravity / strength;
        const Vec2 velocity = body.velocity + gravity * dt_;
        const bool capped = dot(velocity, down) > extras.max_fall_speed;
        bodies_.velocity(slot) =
            limited_speed(capped ? along(velocity, down) + down * extras.max_fall_speed : velocity);
    }
}

Vec2 DynamicSweep::plan_plain(std::uint32_t slot, const Sweeper& sweeper, double seconds, MovePlan& plan) const {
    const Body& body = bodies_[slot];
    plan_move(sweeper, plan, body.velocity * seconds, body.response);
    if (plan.flags.stuck) {
        return {};
    }
    Vec2 velocity = deflect(body.velocity, plan.hits, body.response);
    if (body.response == Response::per_axis && plan.remainder != Vec2{}) {
        // It does not slide, so what a slope would leave of a blocked axis would pile up for ever.
        velocity = {plan.remainder.x == 0 ? body.velocity.x : 0, plan.remainder.y == 0 ? body.velocity.y : 0};
    }
    for (Contact& hit : plan.hits) {
        const bool resting = hit.time == 0 && opposes(hit.normal, space_.gravity);
        if (!hit.ref.is_tile && !resting) {
            hit.closing = larger(hit.closing + dot(bodies_.velocity_of(hit.ref, hit.point), hit.normal) * seconds, 0.0);
        }
        if (const ColliderRef met = surface_met(sweeper, plan.position, hit.ref, hit.normal);
            surface_of(space_, met).spring > 0) {
            // The next step gives it a whole step's gravity before it moves, which is half a step too much.
            const Vec2 gravity = space_.gravity * bodies_.extras_of(slot).gravity_scale;
            velocity = velocity_after(bodies_, slot, velocity, {met, hit.point, hit.normal}) - gravity * (dt_ / 2);
        }
    }
    return limited_speed(velocity);
}

Vec2 DynamicSweep::plan(std::uint32_t slot, double seconds, MovePlan& plan) const {
    const Body& body = bodies_[slot];
    const Aabb reach = body.bounds().swept(free_motion(slot, seconds).delta).grown(0.01);
    const Sweeper sweeper(space_, body.shape, solids_for(body, slot), reach);
    const Forces* forces = forces_on(slot);
    const Vec2 velocity = forces == nullptr ? plan_plain(slot, sweeper, seconds, plan)
                                            : plan_flight(bodies_, slot, sweeper, *forces, seconds, plan);
    if (!within(plan.position, max_coordinate)) [[unlikely]] {
        plan.restart(plan.start);
        plan.flags.stuck = true;
        return {};
    }
    return velocity;
}

bool DynamicSweep::is_sprung_far(std::uint32_t slot) const {
    if (!space_.has_tile_surfaces && !space_.has_body_surfaces) {
        return false;
    }
    MovePlan sweep(bodies_[slot].position);
    plan(slot, dt_, sweep);
    return is_fast(bodies_[slot], sweep.position - sweep.start);
}

void DynamicSweep::take_hits(std::uint32_t slot, double since, double seconds, MovePlan& sweep) {
    bodies_.velocity(slot) = plan(slot, seconds, sweep);
    if (sweep.flags.collided) {
        events_.add_step_flags(slot, sweep.flags);
    }
    for (const Contact& hit : sweep.hits) {
        const double time = smaller(since + hit.time * seconds / dt_, 1.0);
        events_.add_collision(slot, hit.ref, {hit.normal, hit.point, time, seconds > 0 ? hit.closing / seconds : 0});
    }
}

void DynamicSweep::advance(std::uint32_t slot, double since, double until, double seconds) {
    MovePlan sweep(bodies_[slot].position);
    take_hits(slot, since, seconds, sweep);
    if (triggers_.watches(slot)) {
        log_.add(slot, sweep, since, until);
    }
    bodies_.place(slot, sweep.position);
}

} // namespace solid2d::detail
