#pragma once

#include "level/model.hpp"

namespace solid2d::detail {

/// The index of the object that is most surely where the player starts.
[[nodiscard]] std::optional<std::size_t> find_spawn(const LevelData& level);

} // namespace solid2d::detail
