// Finds a level's tiles and objects by what their author wrote on them.
#pragma once

#include "check/report.hpp"
#include "geometry/math.hpp"
#include "level/hazards.hpp"

#include <functional>

namespace solid2d::detail::checker {

/// A tile in a cell, or an object.
struct Thing {
    Aabb box;
    Source source;
};

using Choice = std::function<bool(const Subject&)>;

/// Those that are chosen, or whose layer is: first the objects, then the cells.
[[nodiscard]] std::vector<Thing> things_where(const LevelData& level, const Choice& chosen);
[[nodiscard]] std::vector<Aabb> boxes_of(std::span<const Thing> things);

} // namespace solid2d::detail::checker
