// Who walks a level: --preset, --set, --body and --spawn, and the level's own `solid2d.*` properties.
#pragma once

#include "command.hpp"

#include <solid2d/level.hpp>
#include <solid2d/runner.hpp>

namespace solid2d::cli {

struct PlayerFlags {
    std::string preset{};
    std::vector<std::string> settings{};
    std::string body{};
    std::string spawn{};
};

/// `default_preset` is for --help.
[[nodiscard]] std::vector<Option> player_options(PlayerFlags& flags, const std::string& default_preset);

struct Player {
    std::string preset{};
    bool is_default = false; ///< Neither a flag nor the level chose the preset or changed a tunable.
    Runner runner{};
    Vec2 size{};                 ///< Of a footprint. Without --body, it suits the level's tiles.
    std::optional<Vec2> spawn{}; ///< --spawn, or else the level's.
};

/// The runner when neither the flags nor the level name a preset.
enum class DefaultRunner : std::uint8_t {
    platformer, ///< That preset, as it is.
    fitted,     ///< `precision`, or `topdown` on an isometric or hexagonal map, scaled to the tiles.
};

/// Prints the runner's warnings.
[[nodiscard]] Result<Player> choose_player(const PlayerFlags& flags, const Level& level, DefaultRunner fallback);

} // namespace solid2d::cli
