#include "simulation/ground_query.hpp"

#include "movement/abilities/drop.hpp"
#include "space/queries.hpp"

namespace solid2d::detail {
namespace {

std::uint32_t ladder_held_by(const Space& space, std::uint32_t slot) {
    const Body& body = space.bodies[slot];
    CollisionFilter filter = CollisionFilter::blockers_of(body, slot);
    filter.kinds = {ColliderKind::ladder};
    std::uint32_t held = no_index;
    space.for_each_body({body.bounds()}, filter, [&](std::uint32_t other) {
        const Body& ladder = space.bodies[other];
        if (separation_of_shapes({body.shape, body.position}, {ladder.shape, ladder.position}).distance < -eps) {
            held = smaller(held, other);
        }
    });
    return held;
}

/// Until it has begun to fall, such a body goes with the surface, or one that sinks would leave it on top again.
std::uint32_t just_dropped_through(const BodyStore& bodies, std::uint32_t slot) {
    const Body& body = bodies[slot];
    const Vec2 up = vector_of(bodies.space().up);
    const Sweeper sweeper = bodies.sweeper_for(slot);
    const SweepResult surface = sweeper.touch(body.position + up * drop_distance, -up);
    return surface.hit && !surface.ref.is_tile && surface.ref.kind != ColliderKind::solid ? surface.ref.owner
                                                                                          : no_index;
}

} // namespace

bool has_weight(const BodyStore& bodies, std::uint32_t slot) {
    const Space& space = bodies.space();
    return bodies[slot].type == BodyType::dynamic
               ? bodies[slot].holder == no_index &&
                     dot(space.gravity, vector_of(space.up)) * bodies.extras_of(slot).gravity_scale < 0
               : !bodies.runner_of(slot).top_down;
}

SweepResult ground_under(const BodyStore& bodies, std::uint32_t slot) {
    const Body& body = bodies[slot];
    const RunnerState& state = bodies.runner_of(slot);
    if (!body.is_mover() || body.holder != no_index) {
        return {.end = body.position};
    }
    const Sweeper sweeper = bodies.sweeper_for(slot, body.bounds().grown(0.01));
    SweepResult ground = GroundMover(sweeper, state.walk_limits).ground_at(body.position);
    // A runner's upward speed is a jump. Any other body may be sliding up a slope.
    const bool runs = state.has_gravity && body.type == BodyType::character;
    const bool leaving = dot(body.velocity, vector_of(bodies.space().up)) > 0 &&
                         (runs || dot(body.velocity, ground.normal) > 1e-9 * extent(body.velocity));
    ground.hit = ground.hit && !leaving &&
                 (ground.ref.kind != ColliderKind::solid || !sweeper.deepest(body.position, inside_depth));
    return ground;
}

ColliderRef support_under(const BodyStore& bodies, std::uint32_t slot) {
    const Space& space = bodies.space();
    const Body& body = space.bodies[slot];
    if (!has_weight(bodies, slot)) {
        return {};
    }
    if (bodies.runner_of(slot).climbing) {
        return {ladder_held_by(space, slot), {}};
    }
    if (const RunnerState& state = bodies.runner_of(slot); state.hold != WallHold::none) {
        const SweepResult wall = bodies.sweeper_for(slot).touch(body.position, Axes(space.up).side * state.wall);
        return wall.hit ? wall.ref : ColliderRef{};
    }
    const SweepResult ground = ground_under(bodies, slot);
    if (!ground.hit) {
        return {just_dropped_through(bodies, slot), {}};
    }
    return under_middle(space, body.bounds(), CollisionFilter::blockers_of(body, slot), ground.ref);
}

} // namespace solid2d::detail
