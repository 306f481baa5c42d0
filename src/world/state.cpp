#include "world/state.hpp"

namespace solid2d::detail {

void WorldState::remove_body(std::uint32_t slot) {
    while (bodies.parents().contains(slot)) {
        remove_body(bodies.children_of(slot).begin()->second);
    }
    triggers.end_overlaps(slot);
    bodies.free_slot(slot, space.identities[slot].generation + 1);
}

void WorldState::remove_layer(std::uint32_t layer) {
    triggers.end_tile_overlaps(layer);
    levels.remove_layer(layer);
}

} // namespace solid2d::detail
