// Saving and restoring all the state of a world.
#pragma once

#include "events/trigger_tracker.hpp"
#include "snapshot/validator.hpp"
#include "store/level_store.hpp"

namespace solid2d::detail {

/// The owners of all that a snapshot holds.
struct SavedState {
    Space& space;
    BodyStore& bodies;
    LevelStore& levels;
    TriggerTracker& triggers;
    EventQueue& events;
    std::optional<Rect>& bounds;
};

void write_snapshot(const SavedState& world, std::vector<std::uint8_t>& out);
[[nodiscard]] std::uint64_t hash_snapshot(const SavedState& world);
/// `checked` is what check_snapshot() found.
void load_snapshot(const SavedState& world, CheckedSnapshot& checked);

} // namespace solid2d::detail
