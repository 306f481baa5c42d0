// Which of a level's tiles and objects harm whoever touches them.
#pragma once

#include "level/selector.hpp"

namespace solid2d::detail {

/// Whether the subject's name, one of its classes or a property that is true has_stem().
[[nodiscard]] bool mentions(const Subject& subject, std::initializer_list<std::string_view> stems);
/// Spikes, lava and the like by their names, and what the level's `hazard` selectors pick.
[[nodiscard]] bool is_hazard(const LevelData& level, const Subject& subject);

} // namespace solid2d::detail
