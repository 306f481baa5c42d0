// The rules that a game or a command line gives, as selectors.
#pragma once

#include "level/selector.hpp"

#include <solid2d/load.hpp>

namespace solid2d::detail {

/// What a rule makes of a thing, and the rule in words.
struct RuleMatch {
    /// Strongest first.
    enum class Basis : std::uint8_t { user, property, name, drawn, platforms, guess, none };

    Basis basis = Basis::none;
    ColliderKind kind = ColliderKind::none;
    std::string rule{};
    std::optional<Direction> one_way_direction{};
    bool trigger_per_cell = false;
};

struct UserRule {
    LevelSelector selector;
    RuleMatch match;
};

/// Strongest first.
using UserRules = std::vector<UserRule>;

/// An error if a selector is malformed.
[[nodiscard]] Result<UserRules> parse_user_rules(const LevelOptions& options);

/// "up", "down", "left" or "right".
[[nodiscard]] std::optional<Direction> direction_named(std::string_view word);

} // namespace solid2d::detail
