
#include "simulation/dynamic/dynamic_solver.hpp"

namespace solid2d::detail {
namespace {

SOLID2D_HOT Vec2 accelerated(const Space& space, const Body& body, double dt) {
    if (body.extras == no_index) [[likely]] {
        return limited_speed(body.velocity + space.gravity * dt);
    }
    const BodyExtras& extras = space.extras[body.extras];
    const Vec2 gravity = space.gravity * extras.gravity_scale;
    Vec2 velocity = body.velocity + gravity * dt;
    if (const double strength = length(gravity); strength > 0) {
        const Vec2 down = gravity / strength;
        if (dot(velocity, down) > extras.max_fall_speed) {
            velocity = along(velocity, down) + down * extras.max_fall_speed;
        }
    }
    return limited_speed(velocity);
}

} // namespace

// The fast bodies, and those that they hit, are no longer where they were.
void DynamicSolver::refill_crowd(double dt) {
    crowd_.begin(bodies_.dynamics().size());
    bodies_.dynamics().for_each([&](std::uint32_t slot) {
        if (const Body& body = bodies_[slot]; meets_dynamics(space_, body)) {
            crowd_.add_body(slot, body, continuous_.move_left(slot, body, dt), space_.gravity);
        }
    });
}

void DynamicSolver::step(double dt) {
    if (bodies_.dynamics().empty()) {
        return;
    }

    const bool has_gravity = space_.gravity != Vec2{};
    double slow_reach = 0;
    crowd_.begin(bodies_.dynamics().size());
    bodies_.dynamics().for_each([&](std::uint32_t slot) {
        space_.fetch_ahead_of(slot, true);
        const Body& body = bodies_[slot];
        if (has_gravity) {
            bodies_.velocity(slot) = accelerated(space_, body, dt);
        }
        const Vec2 delta = body.velocity * dt;
        if (!meets_dynamics(space_, body)) {
            sweep_.advance(slot, 0, 1, dt);
        } else if (is_fast(body, delta)) {
            continuous_.add(slot);
        } else {
            slow_reach = larger(slow_reach, extent(delta));
            crowd_.add_body(slot, body, delta, space_.gravity);
        }
    });
    if (!continuous_.empty()) {
        continuous_.solve(dt, slow_reach);
        refill_crowd(dt);
    }
    crowd_.step(continuous_, dt);
    continuous_.clear();
    triggers_.update();
}

} // namespace solid2d::detail
