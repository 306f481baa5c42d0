// What the checks are given, and what the command needs beyond the public checker.
#pragma once

#include "check/report.hpp"

#include <solid2d/level.hpp>

namespace solid2d::detail {
namespace checker {

inline constexpr double frame_time = 1.0 / 60;
inline constexpr std::int64_t default_budget = 4'000'000;
inline constexpr std::int64_t max_budget = 100'000'000;

struct Settings {
    Runner runner{};                      ///< Must be valid.
    Vec2 body{};                          ///< The size of a valid footprint.
    std::optional<Vec2> spawn{};          ///< Where its feet start.
    std::optional<Vec2> crouch{};         ///< The size of a lower footprint.
    std::string default_preset{};         ///< The runner's, if nobody chose it: the game's may be another.
    std::int64_t budget = default_budget; ///< The most states that the search may visit.
};

/// In any case, and with or without its `_`. An error lists the names.
[[nodiscard]] Result<FindingKind> kind_named(std::string_view name);

} // namespace checker

struct Scene;

struct CheckerAccess {
    /// The scene that proves a goal which is reached. It has the level, but not its path or its options.
    [[nodiscard]] static Scene replay_of(const Checker& checker, std::size_t goal);
};

} // namespace solid2d::detail
