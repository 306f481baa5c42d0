// A version 1 snapshot says of its levels and tile layers only what their fingerprint was. A later version may find
// more colliders in the same level, and the fingerprint then tells which of them are new.
#pragma once

#include "snapshot/stages.hpp"

namespace solid2d::detail {

/// A level as it was when the snapshot was written.
struct FormerLevel {
    std::uint64_t first_creation_order = 0;
    std::vector<std::uint32_t> objects{}; ///< Those of today's LevelColliders::objects that it had...
    std::vector<BodyId> bodies{};         ///< ...and their ids then.
};

struct FormerWorld {
    std::vector<std::uint32_t> layers; ///< Today's slots of the tile layers that it had.
    std::vector<FormerLevel> levels;
};

/// The tile layers and levels that a snapshot has, and those that the world has. Each list is in order of slot.
struct SlotsInUse {
    SlotsInUse(const StateOwners& world, const SavedLevels& saved);

    std::vector<std::uint32_t> saved_layers;
    std::vector<std::uint32_t> saved_levels;
    std::vector<std::uint32_t> layers;
    std::vector<const LevelSlot*> levels;
};

/// The part of the world that has this fingerprint. With `may_have_gained` it tries leaving out any tile layers, and
/// all the objects of any rules.
[[nodiscard]] std::optional<FormerWorld> find_former_world(const StateOwners& world, const SavedLevels& saved,
                                                           std::uint64_t fingerprint, bool may_have_gained);

} // namespace solid2d::detail
