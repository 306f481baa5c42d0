// The one file that gives a game, `play` and `check` the same rules and the same player.
#pragma once

#include "level/moving_objects.hpp"
#include "level/user_rules.hpp"

#include <solid2d/world.hpp>

namespace solid2d::detail {

/// The lists of a LevelOptions, parsed.
struct Selectors {
    UserRules rules{};
    std::vector<BodyRule> body_rules{};
    std::vector<LevelSelector> hazards{};
};

[[nodiscard]] Result<Selectors> parse_selectors(const LevelOptions& options);

struct RulesFile {
    LevelOptions options{}; ///< Its paths start from the same place as the file's own.
    Selectors selectors{};
    LevelPlacement placement{};
    LevelPlayer player{};
};

[[nodiscard]] Result<RulesFile> read_rules_file(const std::string& path, const FileSource& files);

} // namespace solid2d::detail
