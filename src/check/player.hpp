// Who walks a level, for `play` and the checker alike: what the caller asks for, then the level's rules file, then its
// `solid2d.*` properties, and last a player that suits its tiles.
#pragma once

#include <solid2d/level.hpp>

namespace solid2d::detail {

/// A tunable's name, in either spelling, and what to set it to.
struct TunableChange {
    std::string name{};
    std::vector<Property> values{};
    std::string origin{}; ///< Starts an error's message.
};

struct PlayerChoice {
    std::optional<Runner> runner{}; ///< Taken as it is.
    std::string preset{};           ///< The name of a preset that exists.
    std::vector<TunableChange> changes{};
    std::optional<Vec2> size{};
    std::optional<Vec2> spawn{};
};

struct Player {
    std::string preset{};
    bool is_default = false; ///< Neither the caller nor the level said anything of the runner.
    Runner runner{};
    Vec2 size{}; ///< Of a footprint.
    std::optional<Vec2> spawn{};
    std::vector<std::string> warnings{}; ///< The runner's.
};

[[nodiscard]] Result<Player> choose_player(const PlayerChoice& choice, const Level& level);
/// The first layer that the level's colliders stop. A rules file gives their mask, and so implies the player's layer.
[[nodiscard]] std::uint32_t player_layer(const Level& level);

} // namespace solid2d::detail
