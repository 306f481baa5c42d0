#include "world/fixed_step_phases.hpp"
#include "world/state.hpp"

namespace solid2d {

using namespace detail;

namespace {

/// Calls `leave` at the end of a scope, also if a C++ game throws through it.
template <class Leave> class OnExit {
public:
    explicit OnExit(Leave leave) : leave_(leave) {}
    OnExit(const OnExit&) = delete;
    ~OnExit() { leave_(); }

private:
    Leave leave_;
};

// One long `elapsed` is a pause, and a hidden browser tab or a debugger makes many in a row. But those follow frames of
// an ordinary length, each of which excuses several, and milliseconds are long from the start.
constexpr std::int64_t max_doubt = 30;

std::int64_t doubt_from(double elapsed, const FixedStepOptions& options) {
    const bool is_pause = elapsed >= 2 && elapsed > options.dt * options.max_steps;
    return is_pause ? 1 : elapsed > 0 ? -10 : 0;
}

} // namespace

void FixedStep::remember(const World& world) {
    const WorldState& state = WorldAccess::state(world);
    before_.resize(state.space.bodies.size());
    state.bodies.snapshot_dirty().for_each([&](std::uint32_t slot) {
        const Identity& identity = state.space.identities[slot];
        before_[slot] = {state.space.bodies[slot].position, identity.generation, identity.teleports};
    });
}

Result<std::int32_t> FixedStepPhases::begin(FixedStep& clock, const World& world, double elapsed,
                                            std::uint32_t buttons) {
    const auto [dt, max_steps] = clock.options_;
    if (!between(dt, 1e-6, max_dt)) {
        return out_of_range("dt", dt, 1e-6, max_dt);
    }
    if (max_steps < 1) {
        return bad_argument("max_steps must be at least 1, not {}", max_steps);
    }
    if (elapsed < 0 || !std::isfinite(elapsed)) {
        return bad_argument("elapsed must be a finite number of seconds that is not negative, not {}", elapsed);
    }
    if (WorldAccess::state(world).events.in_callback()) {
        return bad_argument("advance() cannot be called from the collision callback");
    }
    if (clock.advancing_) {
        return bad_argument("advance() cannot be called from its own update");
    }
    const std::int64_t doubt = clock.doubt_ + doubt_from(elapsed, clock.options_);
    if (doubt >= max_doubt) {
        return bad_argument("elapsed is {}, and has been seconds long frame after frame. It looks like milliseconds, "
                            "and must be seconds: divide it by 1000",
                            elapsed);
    }
    clock.doubt_ = doubt;
    clock.events_.clear();
    clock.earlier_collisions_.clear();
    clock.step_ends_.clear();
    clock.last_is_in_world_ = false;
    clock.unseen_ |= buttons & ~std::exchange(clock.held_, buttons);
    // Sixty additions of 1/60 must make sixty steps, whichever way they round.
    const double due = std::floor((clock.owed_ + elapsed) / dt + 1e-6);
    const auto steps = static_cast<std::int32_t>(std::min<double>(due, max_steps));
    clock.owed_ = due > steps ? 0 : clock.owed_ + elapsed - steps * dt;
    return steps;
}

std::uint32_t FixedStepPhases::before_update(FixedStep& clock, const World& world, bool is_last) {
    if (std::exchange(clock.last_is_in_world_, false)) {
        WorldAccess::state(world).events.gather_collisions(clock.earlier_collisions_);
        clock.step_ends_.push_back(clock.earlier_collisions_.size());
    }
    if (is_last) {
        clock.remember(world);
    }
    clock.pressed_ = std::exchange(clock.unseen_, 0);
    return clock.held_ | clock.pressed_;
}

void FixedStepPhases::after_step(FixedStep& clock, const World& world) {
    clock.events_.insert(clock.events_.end(), world.events().begin(), world.events().end());
    clock.last_is_in_world_ = true;
}

Result<std::int32_t> FixedStep::run(World& world, double elapsed, std::uint32_t buttons,
                                    const std::function<void(double, std::uint32_t)>& update) {
    Result<std::int32_t> steps = FixedStepPhases::begin(*this, world, elapsed, buttons);
    if (!steps) {
        return steps.error();
    }
    advancing_ = true;
    const OnExit advanced([this] { advancing_ = false; });
    for (std::int32_t step = 1; step <= *steps; ++step) {
        update(options_.dt, FixedStepPhases::before_update(*this, world, step == *steps));
        // A step has published its events by the time that the collision callback can throw.
        bool refused = false;
        const OnExit stepped([&] { refused ? void() : FixedStepPhases::after_step(*this, world); });
        if (const Result<> made = world.step(options_.dt); !made) {
            refused = true;
            return made.error();
        }
    }
    return steps;
}

void FixedStep::collisions(const World& world, std::vector<Collision>& out) {
    out.clear();
    if (last_is_in_world_) {
        world.collisions(out);
    }
    for (std::size_t step = step_ends_.size(); step-- > 0;) {
        const Collision* all = earlier_collisions_.data();
        of_step_.assign(all + (step == 0 ? 0 : step_ends_[step - 1]), all + step_ends_[step]);
        WorldAccess::state(world).events.sort_collisions(of_step_);
        out.insert(out.begin(), of_step_.begin(), of_step_.end());
    }
}

double FixedStep::alpha() const {
    return owed_ > 0 ? smaller(owed_ / options_.dt, 1.0) : 0;
}

Result<Vec2> FixedStep::position(const World& world, BodyId body) const {
    Result<Vec2> now = world.position(body);
    if (!now) {
        return now.error();
    }
    if (body.index >= before_.size()) {
        return now;
    }
    const Before& before = before_[body.index];
    const bool moved_smoothly = before.generation == body.generation &&
                                before.teleports == WorldAccess::state(world).space.identities[body.index].teleports;
    return moved_smoothly ? before.position + (now.value() - before.position) * alpha() : now.value();
}

} // namespace solid2d
