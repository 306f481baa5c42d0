// The shapes of one tile or object, each with the rule that it matched.
#pragma once

#include "level/rules.hpp"

namespace solid2d::detail {

struct Parts {
    std::vector<TilePart> parts{};              ///< One of each kind.
    bool decided = false;                       ///< A rule spoke, if only to say that there is no collider.
    bool lost_speck = false;                    ///< A shape that should collide is too small to.
    Outcome fault{};                            ///< Why a larger one cannot.
    bool is_ignored = false;                    ///< By the user, whom no other rule overrules.
    std::string reason{};                       ///< Why there are no parts, if a rule says so.
    std::vector<std::string> shapes_left_out{}; ///< The reason for each shape that is not left out for `reason`.
};

/// From the cell's origin.
[[nodiscard]] Parts parts_of_tile(const Rules& rules, const Candidate& thing, const PlacedTile& tile);

/// From the object's position.
[[nodiscard]] Parts parts_of_object(const Rules& rules, const LevelData& level, std::size_t object);

} // namespace solid2d::detail
