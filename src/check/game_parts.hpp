// The things in a level that only the game understands, and that could open a way where the colliders show none.
#pragma once

#include "check/context.hpp"
#include "check/goals.hpp"

namespace solid2d::detail::checker {

struct GamePart {
    Vec2 at;
    std::string name; ///< For a message: `object 3, "raft"`.
};

/// Doors, teleporters, keys, things with a path that they do not follow, and bodies that the game moves.
[[nodiscard]] std::vector<GamePart> find_game_parts(const CheckContext& context, const Goals& goals);

} // namespace solid2d::detail::checker
