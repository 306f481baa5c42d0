// What a body in a world stands on.
#include "world/state.hpp"

namespace solid2d {
namespace detail {

Trace ground_under(const WorldState& world, std::uint32_t slot) {
    const Body& body = world.space.bodies[slot];
    const RunnerState& state = world.runner_of(body);
    if (!body.is_mover()) {
        return {.end = body.position};
    }
    const Tracer tracer(world.space, body.shape, world.blockers_of(slot), body.bounds().grown(0.01));
    Trace ground = Terrain(tracer, state.footing).ground_at(body.position);
    // A runner's upward speed is a jump. Any other body may be sliding up a slope.
    const bool runs = state.has_gravity && body.type == BodyType::character;
    const bool leaving = dot(body.velocity, vector_of(world.space.up)) > 0 &&
                         (runs || dot(body.velocity, ground.normal) > 1e-9 * extent(body.velocity));
    ground.hit = ground.hit && !leaving &&
                 (ground.ref.kind != ColliderKind::solid || !tracer.deepest(body.position, inside_depth));
    return ground;
}

} // namespace detail

using namespace detail;

Result<std::optional<Ground>> World::ground(BodyId body) const {
    if (!contains(body)) {
        return stale("body", body);
    }
    const Trace ground = ground_under(*state_, body.index);
    return ground.hit ? std::optional(Ground{ground.normal, state_->space.collider_of(ground.ref)}) : std::nullopt;
}

} // namespace solid2d
