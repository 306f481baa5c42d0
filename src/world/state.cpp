#include "world/state.hpp"

namespace solid2d::detail {

void WorldState::restore() {
    space.gravity = restoring.settings.gravity;
    space.up = restoring.settings.up;
    bounds = restoring.settings.bounds;
    space.stamps.on_restore();
    bodies.begin_call();
    triggers.forget_pairs();
    levels.restore(restoring.levels, restoring.plan);
    bodies.restore(restoring.bodies);
    levels.revive_bodies(restoring.plan);
    bodies.restore_overlap_dirty(restoring.bodies);
    triggers.restore(restoring.overlaps);
    events.restore(restoring.pending);
    for (const BodyId body : restoring.lost_bodies) {
        if (space.contains(body)) {
            remove_body(body.index);
        }
    }
    for (const LayerRecord& layer : restoring.lost_layers) {
        if (space.contains(layer.id)) {
            remove_layer(layer.id.index);
        }
    }
}

void WorldState::remove_body(std::uint32_t slot) {
    bodies.let_go_of_all(slot);
    bodies.remove_children(slot, [this](std::uint32_t child) { remove_body(child); });
    if (bodies[slot].holder != no_index) {
        bodies.set_parent(slot, no_index);
    }
    triggers.end_overlaps(slot);
    events.on_remove(slot);
    bodies.free_slot(slot, space.identities[slot].generation + 1);
}

void WorldState::remove_layer(std::uint32_t layer) {
    triggers.end_tile_overlaps(layer);
    levels.remove_layer(layer);
}

} // namespace solid2d::detail
