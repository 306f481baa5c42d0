// The plain moves that a game makes between steps.
#include "movement/slide.hpp"
#include "world/commit.hpp"

namespace solid2d {
namespace detail {

namespace {

Result<> check_move(const WorldState& world, BodyId id, Vec2 delta, Response response) {
    if (!world.space.contains(id)) {
        return stale("body", id);
    }
    const Body& body = world.space.bodies[id.index];
    if (!body.is_mover() && body.type != BodyType::trigger) {
        return bad_argument(
            body_in_words(world, id.index) +
            " cannot be moved by move(): that is for characters, dynamic "
            "bodies and triggers. Give a kinematic body a velocity or use move_to(), and teleport any other");
    }
    if (!within(delta, max_delta)) {
        return at(body_in_words(world, id.index), out_of_range("delta", delta, max_delta));
    }
    return response > Response::bounce ? bad_argument("response is none of its values") : Result<>{};
}

void plan_plain(const WorldState& world, std::uint32_t slot, Vec2 delta, Response response, MovePlan& plan) {
    const Body& body = world.space.bodies[slot];
    if (body.type == BodyType::trigger) {
        plan.go(plan.position + delta, 1);
        return;
    }
    const Sweeper sweeper(world.space, body.shape, world.blockers_of(slot), body.bounds().swept(delta).grown(0.01));
    plan_move(sweeper, plan, delta, response);
    if (!plan.flags.stuck) {
        plan.stand_on(GroundMover(sweeper, world.runner_of(body).walk_limits).ground_at(plan.position));
    }
}

void set_anchor(WorldState& world, const Body& body, Vec2 position) {
    if (body.extras != no_index) {
        BodyExtras& extras = world.space.extras[body.extras];
        extras.has_target = false;
        extras.anchor = extras.parent == no_index ? Vec2{} : position - world.space.bodies[extras.parent].position;
    }
}

/// False, with nothing changed, if it would end out of range.
bool make_move(WorldState& world, std::uint32_t slot, Vec2 delta, Response response, MovePlan& plan) {
    const auto replan = [&] { plan_plain(world, slot, delta, response, plan); };
    replan();
    shove_and_replan(world, slot, plan, false, replan);
    if (!within(plan.position, max_coordinate)) {
        finish_shoves(world, false);
        return false;
    }
    if (const Body& body = world.space.bodies[slot]; body.type == BodyType::trigger) {
        world.tracked.set(slot);
        set_anchor(world, body, plan.position);
    }
    commit(world, slot, plan);
    return true;
}

Error leaves_range(const WorldState& world, std::uint32_t slot, const MovePlan& plan) {
    return at(body_in_words(world, slot), out_of_range("the position after this delta", plan.position, max_coordinate));
}

} // namespace

} // namespace detail

using namespace detail;

Result<MoveResult> World::move(BodyId body, Vec2 delta, Response response) {
    if (const Result<> checked = check_move(*state_, body, delta, response); !checked) {
        return checked.error();
    }
    MovePlan plan(state_->space.bodies[body.index].position);
    if (!make_move(*state_, body.index, delta, response, plan)) {
        return leaves_range(*state_, body.index, plan);
    }
    return result_of(state_->space, plan);
}

Result<MoveResult> World::preview_move(BodyId body, Vec2 delta, Response response) const {
    if (const Result<> checked = check_move(*state_, body, delta, response); !checked) {
        return checked.error();
    }
    MovePlan plan(state_->space.bodies[body.index].position);
    plan_plain(*state_, body.index, delta, response, plan);
    if (!within(plan.position, max_coordinate)) {
        return leaves_range(*state_, body.index, plan);
    }
    return result_of(state_->space, plan);
}

Result<> World::move_many(std::span<const BodyId> bodies, std::span<const Vec2> deltas, std::span<MoveFlags> out,
                          Response response) {
    if (deltas.size() != bodies.size()) {
        return wrong_length("deltas", deltas.size(), bodies.size());
    }
    if (!out.empty() && out.size() != bodies.size()) {
        return wrong_length("out", out.size(), bodies.size());
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (const Result<> checked = check_move(*state_, bodies[i], deltas[i], response); !checked) {
            return at(format_text("entry {}", i), checked.error());
        }
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        MovePlan plan(state_->space.bodies[bodies[i].index].position);
        const bool moved = make_move(*state_, bodies[i].index, deltas[i], response, plan);
        if (!out.empty()) {
            out[i] = moved ? plan.flags : MoveFlags{};
        }
    }
    return {};
}

Result<> World::teleport(BodyId body, Vec2 position, std::optional<Vec2> velocity) {
    if (!contains(body)) {
        return stale("body", body);
    }
    WorldState& world = *state_;
    if (!within(position, max_coordinate)) {
        return at(body_in_words(world, body.index), out_of_range("position", position, max_coordinate));
    }
    if (Result<> set = velocity ? set_velocity(body, *velocity) : Result<>{}; !set) {
        return set;
    }
    const auto jump = [&](std::uint32_t slot, Vec2 to) {
        world.space.place(slot, to);
        ++world.space.identities[slot].teleports;
        world.tracked.set(slot);
        world.unjudged.set(slot);
    };
    const Body& found = world.space.bodies[body.index];
    set_anchor(world, found, position);
    jump(body.index, position);
    for (const auto& [parent, child] : world.children_of(body.index)) {
        jump(child, in_range(position + world.space.extras_of(world.space.bodies[child]).anchor));
    }
    if (found.runner != no_index) {
        // It did not walk off the ground that it was on, so it keeps neither coyote time nor momentum.
        RunnerState& state = world.runners[found.runner];
        state.supported = state.climbing = false;
        state.coyote_left = state.momentum = 0;
    }
    return {};
}

Result<> World::move_to(BodyId body, Vec2 position) {
    if (!contains(body)) {
        return stale("body", body);
    }
    Body& found = state_->space.bodies[body.index];
    if (found.type != BodyType::kinematic) {
        return bad_argument(body_in_words(*state_, body.index) + " is not kinematic, and move_to() is for those alone");
    }
    if (!within(position, max_coordinate)) {
        return at(body_in_words(*state_, body.index), out_of_range("position", position, max_coordinate));
    }
    BodyExtras& extras = state_->edit_extras(found);
    extras.has_target = true;
    extras.anchor = position;
    return {};
}

} // namespace solid2d
