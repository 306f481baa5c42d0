// The one file that gives a game, `play` and `check` the same rules and the same player.
#pragma once

#include "level/moving_objects.hpp"
#include "level/user_rules.hpp"

#include <solid2d/world.hpp>

namespace solid2d::detail {

struct RulesFile {
    LevelOptions options{}; ///< Its paths start from the same place as the file's own.
    UserRules rules{};
    std::vector<BodyRule> body_rules{};
    std::vector<LevelSelector> hazards{};
    LevelPlacement placement{};
    LevelPlayer player{};
};

[[nodiscard]] Result<RulesFile> read_rules_file(const std::string& path, const FileSource& files);

/// The text of the level's property `solid2d.NAME`, which LDtk spells `solid2d_NAME`. Empty if there is none.
[[nodiscard]] std::string level_setting(const LevelData& level, std::string_view name);

/// Moves all that a level holds.
void shift_level(LevelData& level, Vec2 offset);

} // namespace solid2d::detail
