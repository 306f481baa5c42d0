// What a navigator needs of a world beside its space. The bodies must exist.
#pragma once

#include "movement/runner_state.hpp"

#include <solid2d/world.hpp>

namespace solid2d::detail {

struct PlacedLevel {
    std::optional<Level> level; ///< Empty for a slot that holds none.
    Vec2 offset;
    std::vector<std::uint32_t> layers; ///< The slots of its tile layers.
};

/// Brings a list of the world's levels, by slot, up to date. False if it was so already.
bool update_levels(const World& world, std::vector<PlacedLevel>& levels);
[[nodiscard]] const RunnerState& runner_state_of(const World& world, BodyId body);
/// The one thing in a world that a navigator writes.
[[nodiscard]] Follower& follower_of(World& world, BodyId body);

} // namespace solid2d::detail
