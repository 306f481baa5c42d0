// Objects whose bodies move: lifts and their rails, what turns, and those that are given another type of body.
#pragma once

#include "level/selector.hpp"

#include <solid2d/load.hpp>

namespace solid2d::detail {

struct BodyRule {
    LevelSelector selector;
    ObjectRole role;
};

/// Strongest first. An error if a selector is malformed.
[[nodiscard]] Result<std::vector<BodyRule>> parse_body_rules(const LevelOptions& options);
/// To the objects that have none yet.
void assign_roles(LevelData& level, std::span<const BodyRule> rules);

/// The places that an object's path would take it to, beginning with its own. Fewer than two if it has no path.
[[nodiscard]] std::vector<Vec2> stops_of(const LevelData& level, std::size_t object);
/// How the collider's body moves, by its object's role and properties. What cannot be followed gives a warning.
void set_motion(const LevelData& level, ObjectCollider& collider, std::vector<std::string>& warnings);

} // namespace solid2d::detail
