
#include "simulation/dynamic/dynamic_solver.hpp"

#include "simulation/ground_query.hpp"

namespace solid2d::detail {

// The fast bodies, and those that they hit, are no longer where they were.
void DynamicSolver::refill_crowd(double dt) {
    crowd_.begin(bodies_.dynamics().size());
    bodies_.dynamics().for_each([&](std::uint32_t slot) {
        if (const Body& body = bodies_[slot]; meets_dynamics(space_, body)) {
            crowd_.add_body(slot, body, sweep_.free_motion(slot, continuous_.seconds_left(slot, dt)),
                            sweep_.forces_on(slot) != nullptr);
        }
    });
}

// One that only falls leaves its riders to fall after it, but a raft sinks too slowly for that.
void DynamicSolver::board(std::uint32_t slot, Vec2 delta) {
    const Offset move = Axes(space_.up).offset(delta);
    if (move.side != 0 || move.up > 0 || (space_.has_zones && sweep_.forces_on(slot) != nullptr)) {
        passengers_.board_and_raise(slot, move.up);
    }
}

// Without gravity only a runner can be standing on one, and there are few of those beside a crowd.
void DynamicSolver::board_runners(double dt) {
    bodies_.characters().for_each([&](std::uint32_t slot) {
        const std::uint32_t support = bodies_.runner_of(slot).supported ? support_of(bodies_, slot) : no_index;
        if (support != no_index && bodies_.dynamics().contains(support)) {
            sweep_.apply_forces(support);
            board(support, sweep_.free_motion(support, dt).delta);
        }
    });
}

SOLID2D_HOT void DynamicSolver::start(std::uint32_t slot, const Motion& motion, bool in_flight, double dt) {
    const Body& body = bodies_[slot];
    if (!meets_dynamics(space_, body)) {
        sweep_.advance(slot, 0, 1, dt);
    } else if (is_fast(body, motion.delta) || (in_flight && sweep_.is_sprung_far(slot))) {
        continuous_.add(slot);
    } else {
        slow_reach_ = larger(slow_reach_, extent(motion.delta));
        crowd_.add_body(slot, body, motion, in_flight);
    }
}

void DynamicSolver::step(double dt) {
    if (bodies_.dynamics().empty()) {
        return;
    }
    sweep_.begin_step(dt);
    slow_reach_ = 0;
    const bool has_gravity = space_.gravity != Vec2{};
    const Vec2 gain = space_.gravity * dt;
    if (!has_gravity) {
        board_runners(dt);
    }
    crowd_.begin(bodies_.dynamics().size());
    bodies_.dynamics().for_each([&](std::uint32_t slot) {
        space_.fetch_ahead_of(slot, true);
        const Body& body = bodies_[slot];
        if (!sweep_.is_bare(body)) [[unlikely]] {
            sweep_.apply_forces(slot);
            const Motion motion = sweep_.free_motion(slot, dt);
            if (has_gravity) {
                board(slot, motion.delta);
            }
            start(slot, motion, sweep_.forces_on(slot) != nullptr, dt);
            return;
        }
        if (has_gravity) {
            bodies_.velocity(slot) = limited_speed(body.velocity + gain);
            board(slot, body.velocity * dt);
        }
        start(slot, {body.velocity * dt, body.velocity}, false, dt);
    });
    if (!continuous_.empty()) {
        continuous_.solve(dt, slow_reach_);
        refill_crowd(dt);
    }
    crowd_.step(dt);
    continuous_.clear();
    if (!passengers_.empty()) {
        passengers_.carry(dt, no_index);
    }
}

} // namespace solid2d::detail
