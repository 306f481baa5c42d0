// The shapes of one tile or object, each with the rule that it matched.
#pragma once

#include "level/rules.hpp"

namespace solid2d::detail {

struct Parts {
    std::vector<TilePart> parts{}; ///< One of each kind.
    bool decided = false;          ///< A rule spoke, if only to say that there is no collider.
    bool lost_speck = false;       ///< A shape that should collide is too small to.
    Outcome fault{};               ///< Why a larger one cannot.
};

/// From the cell's origin. `properties` are the tile's with the cell's.
[[nodiscard]] Parts parts_of_tile(const Rules& rules, const Layer& layer, const PlacedTile& tile,
                                  const Properties& properties);

/// From the object's position.
[[nodiscard]] Parts parts_of_object(const Rules& rules, const LevelData& level, std::size_t object);

} // namespace solid2d::detail
