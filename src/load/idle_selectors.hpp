// Finds the selectors that pick only things on which they can do nothing.
#pragma once

#include "load/rules_file.hpp"

namespace solid2d::detail {

/// A warning for each that does nothing in any of the levels, which says why. The objects must have their roles.
[[nodiscard]] std::vector<std::string> idle_selectors(const Selectors& selectors,
                                                      std::span<const std::shared_ptr<LevelData>> levels);

} // namespace solid2d::detail
