// Plays a script, and says what a player would find wrong.
#pragma once

#include "game/script.hpp"

namespace game {

struct Fault {
    std::string kind;
    int frame = 0; ///< From 0.
    std::string details;
};

/// The first fault, if there is one.
[[nodiscard]] std::optional<Fault> judge(const Script& script);

} // namespace game
