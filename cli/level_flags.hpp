// The argument and the flags of every command that takes a level.
#pragma once

#include "command.hpp"

#include <solid2d/load.hpp>

namespace solid2d::cli {

struct LevelFlags {
    std::string path;
    LevelOptions options;
};

/// The positional LEVEL and the rule flags, which fill `flags`.
[[nodiscard]] std::vector<Option> level_options(LevelFlags& flags);

/// With its advice as flags.
[[nodiscard]] std::vector<std::string> warnings_of(const Level& level);

/// Loads the level, and prints its warnings to standard error.
[[nodiscard]] Result<Level> load_and_warn(const LevelFlags& flags);

} // namespace solid2d::cli
