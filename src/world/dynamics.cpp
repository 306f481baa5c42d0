#include "world/dynamics.hpp"

#include "movement/slide.hpp"
#include "world/state.hpp"

namespace solid2d::detail {
namespace {

SOLID2D_HOT void accelerate(const WorldState& world, Body& body, double dt) {
    if (body.extras == no_index) [[likely]] {
        body.velocity = limited_speed(body.velocity + world.gravity * dt);
        return;
    }
    const BodyExtras& extras = world.space.extras[body.extras];
    const Vec2 gravity = world.gravity * extras.gravity_scale;
    Vec2 velocity = body.velocity + gravity * dt;
    if (const double strength = length(gravity); strength > 0) {
        const Vec2 down = gravity / strength;
        if (dot(velocity, down) > extras.max_fall_speed) {
            velocity = along(velocity, down) + down * extras.max_fall_speed;
        }
    }
    body.velocity = limited_speed(velocity);
}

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

/// The fast bodies, and those that they hit, are no longer where they were.
void enlist_afresh(WorldState& world, double dt) {
    world.crowd.start_roll(world.dynamics.size());
    world.dynamics.for_each([&](std::uint32_t slot) {
        if (const Body& body = world.space.bodies[slot]; meets_dynamics(world.space, body)) {
            world.crowd.enlist(slot, body, world.crossing.move_left(slot, body, dt), world.gravity);
        }
    });
}

} // namespace

void plan_flight(const Space& space, std::uint32_t slot, Vec2 delta, MovePlan& plan) {
    const Body& body = space.bodies[slot];
    const Sweeper sweeper(space, body.shape, solids_for(body, slot), body.bounds().swept(delta).grown(0.01));
    plan_move(sweeper, plan, delta, body.response);
    if (!within(plan.position, max_coordinate)) [[unlikely]] {
        plan.restart(plan.start);
        plan.flags.stuck = true;
    }
}

void take_hits(WorldState& world, std::uint32_t slot, const MovePlan& plan) {
    Body& body = world.space.bodies[slot];
    body.velocity = limited_speed(velocity_after(body, plan));
    if (plan.flags.collided) {
        world.step_flags.emplace_back(world.space.id_of(slot), plan.flags);
    }
    for (const Contact& hit : plan.hits) {
        note_collision(world, slot, hit.ref, hit.normal);
    }
}

void fly_between(WorldState& world, std::uint32_t slot, double since, double until, double dt) {
    const Body& body = world.space.bodies[slot];
    MovePlan plan(body.position);
    plan_flight(world.space, slot, body.velocity * (dt * (until - since)), plan);
    take_hits(world, slot, plan);
    if (is_watched(world, slot)) {
        world.journal.add(slot, plan, since, until);
    }
    world.space.place(slot, plan.position);
}

void move_dynamics(WorldState& world, double dt) {
    if (world.dynamics.empty()) {
        return;
    }
    CrossingScratch& crossing = world.crossing;
    const bool has_gravity = world.gravity != Vec2{};
    double slow_reach = 0;
    world.crowd.start_roll(world.dynamics.size());
    world.dynamics.for_each([&](std::uint32_t slot) {
        world.space.fetch_ahead_of(slot, true);
        Body& body = world.space.bodies[slot];
        if (has_gravity) {
            accelerate(world, body, dt);
        }
        const Vec2 delta = body.velocity * dt;
        if (!meets_dynamics(world.space, body)) {
            fly_between(world, slot, 0, 1, dt);
        } else if (is_fast(body, delta)) {
            crossing.flying.set(slot);
        } else {
            slow_reach = larger(slow_reach, extent(delta));
            world.crowd.enlist(slot, body, delta, world.gravity);
        }
    });
    if (!crossing.flying.empty()) {
        resolve_crossings(world, dt, slow_reach);
        enlist_afresh(world, dt);
    }
    world.crowd.step(world, dt);
    crossing.flying.clear();
    sense(world);
}

} // namespace solid2d::detail
