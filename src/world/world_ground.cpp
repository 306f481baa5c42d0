// The ground under a body, and dropping through it.
#include "movement/abilities/drop.hpp"
#include "simulation/ground_query.hpp"
#include "world/commit.hpp"

namespace solid2d {

using namespace detail;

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
    MovePlan plan(found.position);
    plan.stand_on(ground_under(world.bodies, body.index));
    Sweeper sweeper = world.bodies.sweeper_for(body.index);
    Vec2 velocity = found.velocity;
    RunnerState state = world.bodies.runner_of(body.index);
    if (!drop_through(sweeper, plan, velocity, state)) {
        return false;
    }
    commit_straight(world, body.index, plan.position, 0);
    world.bodies.velocity(body.index) = velocity;
    if (found.runner != no_index) {
        world.bodies.controllers.edit(body.index) = state;
    }
    return true;
}

} // namespace solid2d
