// The things in a level that only the game understands, and that could open a way where the colliders show none.
#pragma once

#include "check/context.hpp"
#include "check/goals.hpp"

namespace solid2d::detail::checker {

struct GamePart {
    Aabb box;
    std::string name;     ///< For a message: `"raft" (object 3)`.
    bool travels = false; ///< It may come to the player. Any other part matters only if the player can get to it.
};

/// Doors, teleporters, keys, things with a path that they do not follow, and bodies that the game moves.
[[nodiscard]] std::vector<GamePart> find_game_parts(const CheckContext& context, const Goals& goals);

} // namespace solid2d::detail::checker
