// Checks a level: its art against its colliders, and where a player can get to.
#pragma once

#include "check/report.hpp"

#include <solid2d/level.hpp>

#include <functional>

namespace solid2d::detail::checker {

inline constexpr double frame_time = 1.0 / 60;
inline constexpr std::int64_t default_budget = 4'000'000;
inline constexpr std::int64_t max_budget = 100'000'000;

struct Settings {
    Runner runner{};             ///< Must be valid.
    Vec2 body{};                 ///< The size of a valid footprint.
    std::optional<Vec2> spawn{}; ///< Where its feet start.
    /// Selectors. If there are none, the goals are the objects named or classed `goal` or `exit`.
    std::vector<std::string> goals{};
    std::vector<Fault> allowed{};
    std::int64_t budget = default_budget; ///< The most states that the search may visit.
    /// Called now and then with the number of states so far.
    std::function<void(std::int64_t)> progress{};
};

/// In any case, and with or without its `_`. An error lists the names.
[[nodiscard]] Result<Fault> fault_named(std::string_view name);

/// An error if a goal's selector matches nothing, or a `solid2d.allow` property names no kind of finding.
[[nodiscard]] Result<Report> check_level(const Level& level, const Settings& settings);

} // namespace solid2d::detail::checker
