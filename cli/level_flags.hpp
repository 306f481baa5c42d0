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

/// With the selectors for those of the level's objects whose class or name says that they are lifts or saws.
[[nodiscard]] LevelOptions with_lift_words(const Level& level, LevelOptions options);

using LevelLoader = std::function<Result<Level>(const LevelOptions&)>;
/// Loads the level again if it has such objects.
[[nodiscard]] Result<Level> load_with_lifts(const LevelOptions& options, const LevelLoader& load);

enum class LiftWords : std::uint8_t { added, left_out };

/// Loads the level, and prints its warnings to standard error.
[[nodiscard]] Result<Level> load_and_warn(const LevelFlags& flags, LiftWords lift_words = LiftWords::added);

} // namespace solid2d::cli
