// Turns a game that went wrong into a small scene, for `solid2d run` and `solid2d render`.
#pragma once

#include "game/judge.hpp"

namespace game {

/// Takes out all that the script's first fault can do without.
[[nodiscard]] Script shrink(Script script);
[[nodiscard]] std::string scene_text(const Script& script);

} // namespace game
