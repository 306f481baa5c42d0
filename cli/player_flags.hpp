// The flags that say who walks a level: --preset, --set, --body and --spawn.
#pragma once

#include "check/player.hpp"
#include "command.hpp"

namespace solid2d::cli {

using detail::Player;

struct PlayerFlags {
    std::string preset{};
    std::vector<std::string> settings{};
    std::string body{};
    std::string spawn{};
};

[[nodiscard]] std::vector<Option> player_options(PlayerFlags& flags);

/// A valid footprint's, from "12x24".
[[nodiscard]] Result<Vec2> parse_size(const std::string& flag, const std::string& text);
[[nodiscard]] Result<detail::PlayerChoice> parse_player(const PlayerFlags& flags);
/// Prints the runner's warnings.
[[nodiscard]] Result<Player> choose_player(const PlayerFlags& flags, const Level& level);

} // namespace solid2d::cli
