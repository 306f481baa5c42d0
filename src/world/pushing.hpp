// Bodies that are pushed: by a kinematic body, or by a character that shoves a crate.
#pragma once

#include "movement/plan.hpp"

namespace solid2d::detail {

struct WorldState;

struct PushingScratch {
    struct Origin {
        std::uint32_t slot = 0;
        Vec2 position;
    };
    struct Push {
        std::uint32_t slot = 0;
        ColliderRef by;
        Vec2 normal;
    };

    std::vector<Origin> origins; ///< Where each body that the current solid may touch was before it moved.
    IndexSet involved;           ///< Their slots.
    std::vector<Push> pushes;
};

/// Kinematic bodies that are in transit, and the move that they are about to make.
struct Ram {
    std::span<const std::uint32_t> solids;
    Vec2 delta;
};

/// Visits at least those of a ram's `solids` that the band meets, in no fixed order.
template <class Visit>
void for_each_in_transit(const Space& space, std::span<const std::uint32_t> solids, const SweptAabb& region,
                         Visit&& visit) {
    if (solids.size() <= 8) {
        std::ranges::for_each(solids, visit);
    } else {
        space.for_each_body(region, {.groups = {Group::solids}, .in_transit = true}, visit);
    }
}

/// Notes where a body is, unless that is known already.
void involve(WorldState& world, std::uint32_t slot);
void forget_involved(PushingScratch& scratch);
/// Gives the pushes made so far their effect on velocities, and reports them.
void apply_pushes(WorldState& world);
/// Returns how far along the unit `direction` the body got. The move goes in the journal.
double push_by_solid(WorldState& world, const Ram& ram, std::uint32_t slot, std::uint32_t solid, Vec2 direction,
                     double distance);

/// Shoves the first pushable body that a character's plan hit and that gives way. The move goes in the journal.
/// `sideways_only` leaves alone what the character stands on.
bool shove_what_was_hit(WorldState& world, std::uint32_t character, const MovePlan& plan, bool sideways_only);
/// Keeps the shoves made since the journal was empty, or takes them back.
void finish_shoves(WorldState& world, bool keep);

} // namespace solid2d::detail
