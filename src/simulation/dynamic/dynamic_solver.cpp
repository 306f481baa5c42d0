
#include "simulation/dynamic/dynamic_solver.hpp"

namespace solid2d::detail {

// The fast bodies, and those that they hit, are no longer where they were.
void DynamicSolver::refill_crowd(double dt) {
    crowd_.begin(bodies_.dynamics().size());
    bodies_.dynamics().for_each([&](std::uint32_t slot) {
        if (const Body& body = bodies_[slot]; meets_dynamics(space_, body)) {
            crowd_.add_body(slot, body, sweep_.free_motion(slot, continuous_.seconds_left(slot, dt)), space_.gravity);
        }
    });
}

void DynamicSolver::step(double dt) {
    if (bodies_.dynamics().empty()) {
        return;
    }

    sweep_.begin_step(dt);
    double slow_reach = 0;
    crowd_.begin(bodies_.dynamics().size());
    bodies_.dynamics().for_each([&](std::uint32_t slot) {
        space_.fetch_ahead_of(slot, true);
        const Body& body = bodies_[slot];
        sweep_.apply_forces(slot);
        const Motion motion = sweep_.free_motion(slot, dt);
        if (!meets_dynamics(space_, body)) {
            sweep_.advance(slot, 0, 1, dt);
        } else if (is_fast(body, motion.delta)) {
            continuous_.add(slot);
        } else {
            slow_reach = larger(slow_reach, extent(motion.delta));
            crowd_.add_body(slot, body, motion, space_.gravity);
        }
    });
    if (!continuous_.empty()) {
        continuous_.solve(dt, slow_reach);
        refill_crowd(dt);
    }
    crowd_.step(dt);
    continuous_.clear();
    triggers_.update(dt);
}

} // namespace solid2d::detail
