// Movement only plans. These make a plan happen, and tell the game of it.
#pragma once

#include "world/state.hpp"

namespace solid2d::detail {

/// Pushes what is pushable, or rides on the body, out of the plan's way and plans again, a few times over.
template <class Replan>
void push_and_replan(WorldState& world, std::uint32_t slot, MovePlan& plan, bool sideways_only, Replan&& replan) {
    if (world.bodies[slot].is_mover() && (plan.position != plan.start || !plan.hits.empty())) {
        world.pusher.board(slot);
    }
    const auto is_body = [](const Contact& hit) { return !hit.ref.is_tile; };
    if (std::ranges::none_of(plan.hits, is_body) || world.space.bodies[slot].type != BodyType::character) {
        return;
    }
    for (int pushes = 0; pushes < 4 && world.pusher.push_crate(slot, plan, sideways_only); ++pushes) {
        plan.restart(plan.start);
        replan();
    }
}

/// What follows any move that the game makes, once its path is in the log.
SOLID2D_HOT void end_move(WorldState& world, std::uint32_t slot, bool stuck, double seconds) {
    world.triggers.update(seconds);
    world.bodies.set_overlap_dirty(slot, stuck);
}

/// For a move that hit nothing.
SOLID2D_HOT void commit_straight(WorldState& world, std::uint32_t slot, Vec2 to, double seconds) {
    if (world.triggers.watches(slot)) {
        world.log.add(slot, world.space.bodies[slot].position, to, 1);
    }
    world.bodies.place(slot, to);
    end_move(world, slot, false, seconds);
}

/// `seconds` is 0 for a plain move.
void commit(WorldState& world, std::uint32_t slot, const MovePlan& plan, double seconds);
[[nodiscard]] Result<MoveResult> result_of(const Space& space, const MovePlan& plan);

} // namespace solid2d::detail
