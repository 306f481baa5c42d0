// Settles by a level's layout what its words leave open, and notes that on its layers for the rules.
#pragma once

#include "level/user_rules.hpp"

namespace solid2d::detail {

/// The guesses start from the spawn. A level that has none follows a witness: the first level of its file that has one.
/// This says whether a witness could change anything in it.
[[nodiscard]] bool needs_a_witness(const LevelData& level, const UserRules& user_rules);

/// Finds the value that is no wall, the ground and the platforms. A `witness` has been through this already, and may be
/// null. Returns the layer that was taken as ground with no sure word for it, if any.
std::optional<std::size_t> guess_solids(LevelData& level, const UserRules& user_rules, const LevelData* witness);

/// Turns each slope whose name could mean either way toward its solid neighbour.
void guess_slopes(LevelData& level, const UserRules& user_rules);

} // namespace solid2d::detail
