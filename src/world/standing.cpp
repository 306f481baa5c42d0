// What a body in a world stands on, and dropping through it.
#include "space/queries.hpp"
#include "world/commit.hpp"
#include "world/dynamics.hpp"

namespace solid2d {
namespace detail {
namespace {

/// Far less than can be seen, and far more than a one-way surface forgives.
constexpr double drop_distance = 1.0 / 1024;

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
std::uint32_t just_dropped_through(const WorldState& world, std::uint32_t slot) {
    const Body& body = world.space.bodies[slot];
    const Vec2 up = vector_of(world.space.up);
    const Sweeper sweeper(world.space, body.shape, world.blockers_of(slot), Aabb::none());
    const SweepResult surface = sweeper.touch(body.position + up * drop_distance, -up);
    return surface.hit && !surface.ref.is_tile && surface.ref.kind != ColliderKind::solid ? surface.ref.owner
                                                                                          : no_index;
}

} // namespace

SweepResult ground_under(const WorldState& world, std::uint32_t slot) {
    const Body& body = world.space.bodies[slot];
    const RunnerState& state = world.runner_of(body);
    if (!body.is_mover()) {
        return {.end = body.position};
    }
    const Sweeper sweeper(world.space, body.shape, world.blockers_of(slot), body.bounds().grown(0.01));
    SweepResult ground = GroundMover(sweeper, state.walk_limits).ground_at(body.position);
    // A runner's upward speed is a jump. Any other body may be sliding up a slope.
    const bool runs = state.has_gravity && body.type == BodyType::character;
    const bool leaving = dot(body.velocity, vector_of(world.space.up)) > 0 &&
                         (runs || dot(body.velocity, ground.normal) > 1e-9 * extent(body.velocity));
    ground.hit = ground.hit && !leaving &&
                 (ground.ref.kind != ColliderKind::solid || !sweeper.deepest(body.position, inside_depth));
    return ground;
}

std::uint32_t support_of(const WorldState& world, std::uint32_t slot) {
    const Space& space = world.space;
    const Body& body = space.bodies[slot];
    const Vec2 up = vector_of(space.up);
    const bool has_weight = body.type == BodyType::dynamic
                                ? dot(world.gravity, up) * space.extras_of(body).gravity_scale < 0
                                : !world.runner_of(body).top_down;
    if (!has_weight) {
        return no_index;
    }
    if (world.runner_of(body).climbing) {
        return ladder_held_by(space, slot);
    }
    const SweepResult ground = ground_under(world, slot);
    if (!ground.hit) {
        return just_dropped_through(world, slot);
    }
    const Aabb bounds = body.bounds();
    const Vec2 feet = bounds.center() - up * (std::abs(dot(bounds.size(), up)) / 2);
    const CollisionFilter filter = CollisionFilter::blockers_of(body, slot);
    if (Hit hit; find_ray_hit(space, feet + up * probe_length, up * (-2 * probe_length), filter, hit)) {
        return hit.collider.body ? hit.collider.body.index : no_index;
    }
    return ground.ref.is_tile ? no_index : ground.ref.owner;
}

} // namespace detail

using namespace detail;

Result<std::optional<Ground>> World::ground(BodyId body) const {
    if (!contains(body)) {
        return stale("body", body);
    }
    const SweepResult ground = ground_under(*state_, body.index);
    return ground.hit ? std::optional(Ground{ground.normal, state_->space.collider_of(ground.ref)}) : std::nullopt;
}

Result<bool> World::drop(BodyId body) {
    if (!contains(body)) {
        return stale("body", body);
    }
    WorldState& world = *state_;
    Body& found = world.space.bodies[body.index];
    const SweepResult ground = ground_under(world, body.index);
    Sweeper sweeper(world.space, found.shape, world.blockers_of(body.index), Aabb::none());
    sweeper.one_ways = OneWays::open;
    const SweepResult down = sweeper.sweep(found.position, vector_of(world.space.up) * -drop_distance);
    if (!ground.hit || down.hit || world.runner_of(found).top_down || !within(down.end, max_coordinate)) {
        return false;
    }
    // Once below it, the body did not begin on its side, so no timer is needed.
    commit_straight(world, body.index, down.end);
    const Axes axes(world.space.up);
    const double lacking = sinking_speed(world.space, ground, found.velocity) + dot(found.velocity, axes.up);
    found.velocity = limited_speed(found.velocity - axes.up * larger(lacking, 0.0));
    if (found.runner != no_index) {
        RunnerState& state = world.runners[found.runner];
        state.coyote_left = state.buffer_left = 0;
        state.ground_velocity = along(state.ground_velocity, axes.up);
    }
    return true;
}

} // namespace solid2d
