// Movement only plans. These make a plan happen, and tell the game of it.
#pragma once

#include "world/state.hpp"

namespace solid2d::detail {

/// Shoves what is pushable out of the plan's way and plans again, a few times over.
template <class Replan>
void shove_and_replan(WorldState& world, std::uint32_t slot, MovePlan& plan, bool sideways_only, Replan&& replan) {
    const auto is_body = [](const Contact& hit) { return !hit.ref.is_tile; };
    if (std::ranges::none_of(plan.hits, is_body) || world.space.bodies[slot].type != BodyType::character) {
        return;
    }
    for (int shoves = 0; shoves < 4 && shove_what_was_hit(world, slot, plan, sideways_only); ++shoves) {
        plan.restart(plan.start);
        replan();
    }
}

/// What follows any move that the game makes, once its path is in the journal.
SOLID2D_HOT void end_move(WorldState& world, std::uint32_t slot, bool stuck) {
    if (!world.journal.legs.empty()) {
        sense(world);
    }
    world.unjudged.set(slot, stuck);
}

/// For a move that hit nothing.
SOLID2D_HOT void commit_straight(WorldState& world, std::uint32_t slot, Vec2 to) {
    if (is_watched(world, slot)) {
        world.journal.add(slot, world.space.bodies[slot].position, to, 1);
    }
    world.space.place(slot, to);
    end_move(world, slot, false);
}

void commit(WorldState& world, std::uint32_t slot, const MovePlan& plan);
[[nodiscard]] Result<MoveResult> result_of(const Space& space, const MovePlan& plan);

} // namespace solid2d::detail
