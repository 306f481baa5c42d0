// The plain moves that a game makes between steps.
#include "base/description.hpp"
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
        return bad_argument(world.bodies.in_words(id.index) +
                            " cannot be moved by move(): that is for characters, dynamic bodies and triggers. "
                            "Give a kinematic body a velocity or use move_to(), and teleport any other");
    }
    if (body.holder != no_index) {
        return bad_argument(world.bodies.in_words(id.index) + " is held by its parent: move that, or clear the parent");
    }
    if (!within(delta, max_delta)) {
        return at(world.bodies.in_words(id.index), out_of_range("delta", delta, max_delta));
    }
    return !is_named(response) ? bad_argument("response is none of its values") : Result<>{};
}

void plan_plain(const WorldState& world, std::uint32_t slot, Vec2 delta, Response response, MovePlan& plan) {
    const Body& body = world.space.bodies[slot];
    if (body.type == BodyType::trigger) {
        plan.go(plan.position + delta, 1);
        return;
    }
    const Sweeper sweeper = world.bodies.sweeper_for(
        slot, world.bodies.moving_shape(slot).bounds().moved(body.position).swept(delta).grown(0.01));
    plan_move(sweeper, plan, delta, response);
    if (!plan.flags.stuck) {
        plan.stand_on(GroundMover(sweeper, world.bodies.controllers.of(body).walk_limits).ground_at(plan.position));
    }
}

/// False, with nothing changed, if it would end out of range.
bool make_move(WorldState& world, std::uint32_t slot, Vec2 delta, Response response, MovePlan& plan) {
    const auto replan = [&] { plan_plain(world, slot, delta, response, plan); };
    replan();
    push_and_replan(world, slot, plan, false, replan);
    if (!within(plan.position, max_coordinate)) {
        world.pusher.undo(0);
        return false;
    }
    if (world.bodies[slot].type == BodyType::trigger) {
        world.bodies.set_anchor(slot, plan.position);
    }
    commit(world, slot, plan, 0);
    return true;
}

Error leaves_range(const WorldState& world, std::uint32_t slot, const MovePlan& plan) {
    return at(world.bodies.in_words(slot),
              out_of_range("the position after this delta", plan.position, max_coordinate));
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
        return at(world.bodies.in_words(body.index), out_of_range("position", position, max_coordinate));
    }
    if (Result<> set = velocity ? set_velocity(body, *velocity) : Result<>{}; !set) {
        return set.error();
    }
    world.bodies.teleport(body.index, position);
    return {};
}

Result<> World::move_to(BodyId body, Vec2 position) {
    if (!contains(body)) {
        return stale("body", body);
    }
    const BodyType type = state_->bodies[body.index].type;
    if ((type != BodyType::kinematic && type != BodyType::trigger) ||
        state_->bodies.extras_of(body.index).parent != no_index) {
        return bad_argument(state_->bodies.in_words(body.index) +
                            " cannot be moved by move_to(): that is for kinematic bodies and triggers with no parent");
    }
    if (!within(position, max_coordinate)) {
        return at(state_->bodies.in_words(body.index), out_of_range("position", position, max_coordinate));
    }
    state_->bodies.set_target(body.index, position);
    return {};
}

} // namespace solid2d
