#pragma once

#include "level/model.hpp"

#include <solid2d/load.hpp>

namespace solid2d::detail {

/// Applies the rules to what a reader made, and finds each spawn.
[[nodiscard]] Result<std::vector<Level>> make_levels(std::span<const std::shared_ptr<LevelData>> levels,
                                                     const LevelOptions& options);

/// Adds a warning, unless the level has that one already or has too many to read.
void warn(LevelData& level, const std::string& message);

/// The selector that picks this layer, quoted for a shell if it needs that.
[[nodiscard]] std::string selector_for(const Layer& layer);

} // namespace solid2d::detail
