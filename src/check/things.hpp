// Finds a level's tiles and objects by what their author wrote on them.
#pragma once

#include "check/report.hpp"
#include "geometry/math.hpp"
#include "level/selector.hpp"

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
[[nodiscard]] Aabb cell_box(const Layer& layer, Cell cell);

/// Whether the subject's name, one of its classes or a property that is true has one of these lower-case words in it.
[[nodiscard]] bool mentions(const Subject& subject, std::initializer_list<std::string_view> words);
/// Spikes, lava and the like, by their names.
[[nodiscard]] bool is_hazard(const Subject& subject);

} // namespace solid2d::detail::checker
