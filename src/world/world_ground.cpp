// The ground under a body, and dropping through it.
#include "simulation/ground_query.hpp"
#include "world/commit.hpp"

namespace solid2d {

using namespace detail;

namespace {

/// How fast the surface falls away under a body that keeps its velocity. Any slower, and it would come out on top.
double sinking_speed(const Space& space, const SweepResult& ground, Vec2 velocity) {
    const Axes axes(space.up);
    const Body* body = ground.ref.is_tile ? nullptr : &space.bodies[ground.ref.owner];
    const Vec2 own = body != nullptr && body->type == BodyType::kinematic ? body->velocity : Vec2{};
    const double gradient = dot(ground.normal, axes.side) / dot(ground.normal, axes.up);
    // A runner moves before the surface does, so neither of the two may count against the other.
    return larger(dot(velocity, axes.side) * gradient, 0.0) +
           larger(-dot(own, axes.side) * gradient - dot(own, axes.up), 0.0);
}

} // namespace

Result<std::optional<Ground>> World::ground(BodyId body) const {
    if (!contains(body)) {
        return stale("body", body);
    }
    const SweepResult ground = ground_under(state_->bodies, body.index);
    return ground.hit ? std::optional(Ground{ground.normal, state_->space.collider_of(ground.ref)}) : std::nullopt;
}

Result<bool> World::drop(BodyId body) {
    if (!contains(body)) {
        return stale("body", body);
    }
    WorldState& world = *state_;
    const Body& found = world.space.bodies[body.index];
    const SweepResult ground = ground_under(world.bodies, body.index);
    Sweeper sweeper = world.bodies.sweeper_for(body.index);
    sweeper.one_ways = OneWays::open;
    const SweepResult down = sweeper.sweep(found.position, vector_of(world.space.up) * -drop_distance);
    if (!ground.hit || down.hit || world.bodies.runner_of(body.index).top_down || !within(down.end, max_coordinate)) {
        return false;
    }
    // Once below it, the body did not begin on its side, so no timer is needed.
    commit_straight(world, body.index, down.end, 0);
    const Axes axes(world.space.up);
    const double lacking = sinking_speed(world.space, ground, found.velocity) + dot(found.velocity, axes.up);
    world.bodies.velocity(body.index) = limited_speed(found.velocity - axes.up * larger(lacking, 0.0));
    world.bodies.controllers.on_drop(found);
    return true;
}

} // namespace solid2d
