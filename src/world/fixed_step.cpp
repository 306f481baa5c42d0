#include "world/state.hpp"

#include <solid2d/fixed_step.hpp>

namespace solid2d {

using namespace detail;

void FixedStep::remember(const World& world) {
    const WorldState& state = WorldAccess::state(world);
    before_.resize(state.space.bodies.size());
    state.bodies.snapshot_dirty().for_each([&](std::uint32_t slot) {
        const Identity& identity = state.space.identities[slot];
        before_[slot] = {state.space.bodies[slot].position, identity.generation, identity.teleports};
    });
}

Result<std::int32_t> FixedStep::run(World& world, double elapsed, std::uint32_t buttons,
                                    const std::function<void(double, std::uint32_t)>& update) {
    const double dt = options_.dt;
    if (!between(dt, 1e-6, max_dt)) {
        return out_of_range("dt", dt, 1e-6, max_dt);
    }
    if (options_.max_steps < 1) {
        return bad_argument("max_steps must be at least 1, not {}", options_.max_steps);
    }
    if (elapsed < 0 || !std::isfinite(elapsed)) {
        return bad_argument("elapsed must be a finite number of seconds that is not negative, not {}", elapsed);
    }
    if (WorldAccess::state(world).events.in_callback()) {
        return bad_argument("advance() cannot be called from the collision callback");
    }
    events_.clear();
    unseen_ |= buttons & ~std::exchange(held_, buttons);
    // Sixty additions of 1/60 must make sixty steps, whichever way they round.
    const double due = std::floor((owed_ + elapsed) / dt + 1e-6);
    const auto steps = static_cast<std::int32_t>(std::min<double>(due, options_.max_steps));
    owed_ = due > steps ? 0 : owed_ + elapsed - steps * dt;
    for (std::int32_t step = 1; step <= steps; ++step) {
        if (step == steps) {
            remember(world);
        }
        pressed_ = std::exchange(unseen_, 0);
        update(dt, held_ | pressed_);
        world.step(dt).value();
        events_.insert(events_.end(), world.events().begin(), world.events().end());
    }
    return steps;
}

double FixedStep::alpha() const {
    return owed_ > 0 ? smaller(owed_ / options_.dt, 1.0) : 0;
}

Result<Vec2> FixedStep::position(const World& world, BodyId body) const {
    Result<Vec2> now = world.position(body);
    if (!now || body.index >= before_.size()) {
        return now;
    }
    const Before& before = before_[body.index];
    const bool moved_smoothly = before.generation == body.generation &&
                                before.jumps == WorldAccess::state(world).space.identities[body.index].teleports;
    return moved_smoothly ? before.position + (now.value() - before.position) * alpha() : now.value();
}

} // namespace solid2d
