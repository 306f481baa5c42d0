// The proof that a goal can be reached: a scene.
#pragma once

#include "check/check.hpp"
#include "scene/model.hpp"

#include <span>

namespace solid2d::detail::checker {

/// The level is in the scene, but not the path or the options that it was loaded with.
[[nodiscard]] Scene scene_of(const Level& level, const Settings& settings, std::span<const Keys> keys);

/// Replays the scene as `solid2d run` does, and gives the player's feet after each frame. Empty if it cannot be run.
[[nodiscard]] std::vector<Vec2> route_of(const Scene& scene);

} // namespace solid2d::detail::checker
