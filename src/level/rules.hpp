// Decides what is solid, and remembers why.
#pragma once

#include "level/selector.hpp"

#include <solid2d/load.hpp>

namespace solid2d::detail {

struct RuleMatch {
    /// Strongest first.
    enum class Basis : std::uint8_t { user, property, name, drawn, platforms, none };

    Basis basis = Basis::none;
    ColliderKind kind = ColliderKind::none;
    std::string rule{};
    std::optional<Direction> one_way_direction{};
    bool trigger_per_cell = false;
};

/// What was drawn for a thing, which counts when no word does.
enum class Drawn : std::uint8_t { nothing, tile_shapes, trigger_area };

struct UserRule {
    LevelSelector selector;
    RuleMatch match;
};

/// Strongest first. An error if a selector is malformed.
[[nodiscard]] Result<std::vector<UserRule>> parse_user_rules(const LevelOptions& options);

class Rules {
public:
    Rules(const LevelData& level, std::span<const UserRule> user_rules);

    /// On a tile, value or object as a whole.
    [[nodiscard]] RuleMatch judge(const Layer& layer, const Subject& thing, Drawn drawn) const;
    /// On one shape of a tile. Empty for a shape that is not there for collision.
    [[nodiscard]] std::optional<RuleMatch> judge_shape(const RuleMatch& of_tile, const TileShape& shape) const;

private:
    [[nodiscard]] const RuleMatch* user_match(const Subject& subject) const;
    [[nodiscard]] bool marks_a_solid(const LevelData& level) const;

    std::vector<UserRule> user_rules_; ///< Strongest first.
    bool platforms_are_solid_ = false;
};

[[nodiscard]] Drawn drawn_on(const Tile* tile);

/// The triangle under the slope that a tile's or value's name speaks of, in a box of this size. Empty if none does.
[[nodiscard]] std::vector<Vec2> slope_outline(const Subject& thing, Vec2 size);

} // namespace solid2d::detail
