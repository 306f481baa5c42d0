// Finds what is amiss with a level's solids, and tries rules on it until one mends that.
#pragma once

#include "level/make_colliders.hpp"

namespace solid2d::detail {

/// `made` is what `rules` make of the level, and `doubtful_ground` what guess_solids() returned.
[[nodiscard]] std::optional<LevelFault> find_fault(const LevelData& level, const Rules& rules,
                                                   const MadeColliders& made,
                                                   std::optional<std::size_t> doubtful_ground);

} // namespace solid2d::detail
