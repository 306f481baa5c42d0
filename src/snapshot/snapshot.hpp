// Saving and restoring all the state of a world. A restore reads the bytes into a SavedWorld, finds its levels, checks
// it, and only then hands each part to its owner, so it cannot fail half way.
#pragma once

#include "events/trigger_tracker.hpp"
#include "store/level_store.hpp"

namespace solid2d::detail {

/// The owners of all that a snapshot holds.
struct StateOwners {
    const Space& space;
    const BodyStore& bodies;
    const LevelStore& levels;
    const TriggerTracker& triggers;
    const EventQueue& events;
    const std::optional<Rect>& bounds;
};

struct SavedSettings {
    Vec2 gravity{};
    Direction up = Direction::up;
    std::optional<Rect> bounds{};
};

/// Which object of a level the snapshot says something of, so that it can be found after the level has been edited.
struct ObjectNote {
    std::uint32_t level = 0;
    std::uint32_t object = 0; ///< In LevelColliders::objects.
    ColliderKind kind = ColliderKind::trigger;
    std::string_view id{};
    std::string_view name{};
    std::optional<std::uint32_t> match{}; ///< Not stored: the object that it is now, or no_index, if that is known.
};

/// A world keeps one, so that a steady rollback allocates nothing.
struct SavedWorld {
    SavedSettings settings;
    SavedLevels levels;
    SavedBodies bodies;
    std::vector<TriggerPairs::Pair> overlaps;
    Reports pending;
    std::vector<ObjectNote> notes; ///< They point into the bytes.

    LevelPlan plan;
    std::vector<SlotRun> unlisted; ///< The slots whose bodies are as their levels made them.

    // What edited levels no longer have. These are restored, and then removed.
    std::vector<BodyId> lost_bodies;
    std::vector<LayerRecord> lost_layers;
    std::vector<Unmatched> unmatched;
};

void write_snapshot(const StateOwners& world, std::vector<std::uint8_t>& out);
[[nodiscard]] std::uint64_t hash_snapshot(const StateOwners& world);

/// Fills `saved` with what the owners can restore without fail.
/// It changes nothing that can be seen: at most a tile layer learns of a tile id.
[[nodiscard]] Result<> prepare_restore(const StateOwners& world, std::span<const std::uint8_t> bytes,
                                       const RestoreOptions& options, SavedWorld& saved);

} // namespace solid2d::detail
