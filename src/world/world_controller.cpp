// A runner's frame in a world.
#include "base/limits.hpp"
#include "movement/contact_response.hpp"
#include "movement/platformer_fast_path.hpp"
#include "movement/tunables.hpp"
#include "world/commit.hpp"

namespace solid2d {
namespace detail {
namespace {

constexpr double max_input = 1000;
constexpr auto input_limits = std::to_array<Limit>({
    {"input_x", -max_input, max_input},
    {"input_y", -max_input, max_input},
    {"displacement", -max_delta, max_delta},
    {"velocity", -max_speed, max_speed},
    {"acceleration", -max_speed, max_speed},
    {"gravity_scale", -1000, 1000},
    {"control", 0, 1},
});

SOLID2D_COLD Error explain_run(const WorldState& world, const Runner& runner, BodyId id, const RunnerInput& input,
                               double dt) {
    if (!world.space.contains(id)) {
        return stale("body", id);
    }
    const auto about_body = [&](const Error& error) { return at(world.bodies.in_words(id.index), error); };
    if (const auto checked = runner.validate(); !checked) {
        return about_body(checked.error());
    }
    if (world.space.bodies[id.index].type != BodyType::character) {
        return about_body(bad_argument("a runner moves only bodies of type character"));
    }
    if (!valid_dt(dt)) {
        return out_of_range("dt", dt, 0, max_dt);
    }
    if (!within_limits<input_limits>(input)) {
        return about_body(first_beyond_limits<input_limits>(input));
    }
    return about_body(bad_argument("displacement is for the slide and rpg modes, and cannot be given with velocity"));
}

/// All but the runner's own settings, which a batch checks once.
SOLID2D_HOT bool can_run(const WorldState& world, const Runner& runner, BodyId id, const RunnerInput& input,
                         double dt) {
    if (!world.space.contains(id) || world.space.bodies[id.index].type != BodyType::character || !valid_dt(dt)) {
        return false;
    }
    if (is_plain(input) && !input.velocity) [[likely]] {
        return within({input.input_x, input.input_y}, max_input);
    }
    return within_limits<input_limits>(input) && (!input.displacement || (is_top_down(runner.mode) && !input.velocity));
}

Character character_of(const WorldState& world, std::uint32_t slot) {
    const Body& body = world.bodies[slot];
    return {world.bodies.moving_shape(slot), CollisionFilter::blockers_of(body, slot), body.velocity,
            world.bodies.controllers.of(body)};
}

void make_run(WorldState& world, const Runner& runner, std::uint32_t slot, const RunnerInput& input, double dt,
              MovePlan& plan) {
    const Body& body = world.bodies[slot];
    Character character = character_of(world, slot);
    const auto replan = [&] {
        character.velocity = body.velocity;
        character.state = world.bodies.controllers.of(body);
        plan_run(world.space, runner, input, dt, character, plan);
    };
    plan_run(world.space, runner, input, dt, character, plan);
    push_and_replan(world, slot, plan, character.state.has_gravity, replan);
    if (runner.mode == RunnerMode::rpg && plan.remainder != Vec2{} && !world.log.empty()) {
        // All or nothing goes for the crate too.
        world.pusher.undo(0);
        plan.restart(plan.start);
        replan();
    }
    if (!within(plan.position, max_coordinate) || !within(character.velocity, max_speed)) [[unlikely]] {
        plan.restart(plan.start);
        world.pusher.undo(0);
        character.velocity = {};
    }
    world.bodies.velocity(slot) = character.velocity;
    world.bodies.controllers.edit(slot) = character.state;
    commit(world, slot, plan, dt);
}

/// Makes the frame if it hits nothing, as most do not.
SOLID2D_HOT bool make_fast_frame(WorldState& world, const Runner& runner, std::uint32_t slot, const RunnerInput& input,
                                 double dt, FastFrame& frame) {
    const Body& body = world.bodies[slot];
    if (body.runner == no_index || body.holds) {
        return false;
    }
    // Changed in place: copying a state that has just been written, a byte at a time, would stall.
    RunnerState& state = world.bodies.controllers.edit(slot);
    const RunnerState before = state;
    if (!plan_fast_frame(world.space, runner, input, dt, body, CollisionFilter::blockers_of(body, slot), state,
                         frame) ||
        extent(frame.position) > max_coordinate || extent(frame.velocity) > max_speed) {
        state = before;
        return false;
    }
    world.bodies.velocity(slot) = frame.velocity;
    commit_straight(world, slot, frame.position, dt);
    return true;
}

SOLID2D_HOT Result<MoveResult> fast_result(const Space& space, const FastFrame& frame) {
    Result<MoveResult> result(std::in_place);
    result->position = frame.position;
    result->jumped = frame.jumped != JumpKind::none;
    result->jump_kind = frame.jumped;
    if (frame.on_ground) {
        result->on_ground = true;
        result->ground = {vector_of(Direction::up), space.collider_of(frame.ground)};
    }
    return result;
}

SOLID2D_COLD Result<MoveResult> run_in_full(WorldState& world, const Runner& runner, std::uint32_t slot,
                                            const RunnerInput& input, double dt) {
    MovePlan plan(world.space.bodies[slot].position);
    make_run(world, runner, slot, input, dt, plan);
    return result_of(world.space, plan);
}

} // namespace
} // namespace detail

using namespace detail;

Result<MoveResult> Runner::move(World& world, BodyId body, const RunnerInput& input, double dt) const {
    WorldState& state = WorldAccess::state(world);
    if (!can_run(state, *this, body, input, dt) || !is_valid(*this)) [[unlikely]] {
        return explain_run(state, *this, body, input, dt);
    }
    if (FastFrame frame; make_fast_frame(state, *this, body.index, input, dt, frame)) [[likely]] {
        return fast_result(state.space, frame);
    }
    return run_in_full(state, *this, body.index, input, dt);
}

Result<MoveResult> Runner::preview_move(const World& world, BodyId body, const RunnerInput& input, double dt) const {
    const WorldState& state = WorldAccess::state(world);
    if (!can_run(state, *this, body, input, dt) || !is_valid(*this)) {
        return explain_run(state, *this, body, input, dt);
    }
    MovePlan plan(state.space.bodies[body.index].position);
    Character character = character_of(state, body.index);
    plan_run(state.space, *this, input, dt, character, plan);
    if (!within(plan.position, max_coordinate)) {
        plan.restart(plan.start);
    }
    return result_of(state.space, plan);
}

Result<> Runner::move_many(World& world, std::span<const BodyId> bodies, std::span<const RunnerInput> inputs, double dt,
                           std::span<MoveFlags> out) const {
    WorldState& state = WorldAccess::state(world);
    if (inputs.size() != bodies.size()) {
        return wrong_length("inputs", inputs.size(), bodies.size());
    }
    if (!out.empty() && out.size() != bodies.size()) {
        return wrong_length("out", out.size(), bodies.size());
    }
    if (!is_valid(*this)) {
        return validate().error();
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (!can_run(state, *this, bodies[i], inputs[i], dt)) {
            return at(format_text("entry {}", i), explain_run(state, *this, bodies[i], inputs[i], dt));
        }
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        FastFrame frame;
        const MoveFlags flags =
            make_fast_frame(state, *this, bodies[i].index, inputs[i], dt, frame)
                ? MoveFlags{.on_ground = frame.on_ground, .jumped = frame.jumped != JumpKind::none}
                : static_cast<MoveFlags>(*run_in_full(state, *this, bodies[i].index, inputs[i], dt));
        if (!out.empty()) {
            out[i] = flags;
        }
    }
    return {};
}

Result<> World::apply_impulse(BodyId body, Vec2 velocity) {
    if (!contains(body)) {
        return stale("body", body);
    }
    BodyStore& bodies = state_->bodies;
    const Body& found = bodies[body.index];
    if (!found.is_mover()) {
        return bad_argument(bodies.in_words(body.index) +
                            " cannot be knocked: apply_impulse() is for characters and dynamic bodies");
    }
    if (!within(velocity, max_speed)) {
        return at(bodies.in_words(body.index), out_of_range("velocity", velocity, max_speed));
    }
    if (found.type == BodyType::dynamic) {
        bodies.set_velocity(body.index, limited_speed(found.velocity + velocity));
    } else if (velocity != Vec2{}) {
        bodies.controllers.on_impulse(body.index, velocity);
    }
    return {};
}

Result<> World::refill(BodyId body) {
    if (!contains(body)) {
        return stale("body", body);
    }
    const Body& found = state_->bodies[body.index];
    if (found.type != BodyType::character) {
        return bad_argument(state_->bodies.in_words(body.index) +
                            " is not a character, and refill() is for those alone");
    }
    if (found.runner != no_index) {
        state_->bodies.controllers.edit(body.index).refill();
    }
    return {};
}

} // namespace solid2d
