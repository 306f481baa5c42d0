#include "movement/abilities/drop.hpp"

#include "base/errors.hpp"
#include "movement/contact_response.hpp"

#include <utility>

namespace solid2d::detail {
namespace {

/// How fast the surface falls away under a body that keeps its velocity. Any slower, and it would come out on top.
double sinking_speed(const Space& space, const ColliderRef& surface, Vec2 normal, Vec2 velocity) {
    const Axes axes(space.up);
    const Body* body = surface.is_tile ? nullptr : &space.bodies[surface.owner];
    const Vec2 own = body != nullptr && body->type == BodyType::kinematic ? body->velocity : Vec2{};
    const double gradient = dot(normal, axes.side) / dot(normal, axes.up);
    // A runner moves before the surface does, so neither of the two may count against the other.
    return larger(dot(velocity, axes.side) * gradient, 0.0) +
           larger(-dot(own, axes.side) * gradient - dot(own, axes.up), 0.0);
}

} // namespace

bool drop_through(Sweeper& sweeper, MovePlan& plan, Vec2& velocity, RunnerState& state) {
    const Axes axes(sweeper.space.up);
    const OneWays before = std::exchange(sweeper.one_ways, OneWays::open);
    const SweepResult down = sweeper.sweep(plan.position, axes.up * -drop_distance);
    sweeper.one_ways = before;
    if (!plan.flags.on_ground || down.hit || state.top_down || !within(down.end, max_coordinate)) {
        return false;
    }
    plan.go(down.end, 0);
    plan.flags.on_ground = false;
    const double lacking =
        sinking_speed(sweeper.space, plan.ground, plan.ground_normal, velocity) + dot(velocity, axes.up);
    velocity = limited_speed(velocity - axes.up * larger(lacking, 0.0));

    // It leaves at once, and without a rising lift's speed, which would bring it out on top again.
    state.supported = false;
    state.momentum = dot(state.ground_velocity, axes.side);
    state.coyote_left = state.buffer_left = 0;
    state.dropping = state.busy = true;
    return true;
}

void stay_under(PlatformerFrame& frame, Offset& move) {
    const Sweeper& sweeper = frame.sweeper;
    const Vec2 at = frame.plan.position;
    const double reach = std::abs(move.side);
    CollisionFilter filter = sweeper.filter();
    filter.kinds = {ColliderKind::one_way};
    bool inside = false;
    double descent = 0;
    sweeper.space.for_each_obstacle({frame.bounds_at(at).grown(reach)}, filter, [&](const Obstacle& obstacle) {
        for (const Convex& piece : pieces_of(sweeper.shape)) {
            // A round body that is about to pass a crest is not near the face beyond it yet.
            for (const Vec2 shift : {Vec2{}, frame.axes.side * move.side}) {
                const Separation separation = separation_of_pieces({piece, at + shift}, obstacle.placed());
                inside = inside || (shift == Vec2{} && separation.distance < -inside_depth);
                if (separation.distance < reach && frame.mover.walkable(separation.normal)) {
                    const Offset normal = frame.axes.offset(separation.normal);
                    const double sinks = sinking_speed(sweeper.space, obstacle.ref, separation.normal, {}) * frame.dt;
                    descent = larger(descent, larger(move.side * normal.side / normal.up, 0.0) + sinks);
                }
            }
        }
    });
    frame.state.dropping = inside && !frame.grounded() && frame.speed.up <= 0 && move.up <= 0;
    if (frame.state.dropping && descent > -move.up) {
        move.up = -descent;
        frame.speed.up = smaller(frame.speed.up, -descent / frame.dt);
    }
}

} // namespace solid2d::detail
