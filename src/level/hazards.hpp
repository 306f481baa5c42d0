// Which of a level's tiles and objects harm whoever touches them.
#pragma once

#include "level/selector.hpp"

namespace solid2d::detail {

/// Whether the subject's name, one of its classes or a property that is true has one of these lower-case words in it.
[[nodiscard]] bool mentions(const Subject& subject, std::initializer_list<std::string_view> words);
/// Spikes, lava and the like, by their names.
[[nodiscard]] bool is_hazard(const Subject& subject);
/// By its name, or by one of the level's `hazard` selectors.
[[nodiscard]] bool is_hazard(const Subject& subject, std::span<const LevelSelector> selectors);

} // namespace solid2d::detail
