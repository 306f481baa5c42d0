// What a check of a level finds.
#pragma once

#include "navigation/routes/keys.hpp"

#include <solid2d/check.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solid2d::detail::checker {

/// What the author would click on in the editor.
struct Source {
    std::optional<std::size_t> layer{}; ///< In Level::layers().
    std::optional<Cell> cell{};
    std::optional<std::size_t> object{}; ///< In Level::objects().
};

/// The public one, with indices in place of the names of its layer and object.
struct Finding {
    FindingKind kind = FindingKind::ghost;
    Severity severity = Severity::warning;
    Vec2 at{};
    Source source{};
    std::string message{};
    std::string fix{};
};

using routes::Keys;

struct GoalReport {
    std::string name{};
    Vec2 at{};
    Source source{};
    GoalStatus status = GoalStatus::unknown;
    // Of a goal that is reached, one for each frame.
    std::vector<Keys> keys{};
    std::vector<Vec2> route{};
};

struct Report {
    std::vector<Finding> findings{};
    std::vector<GoalReport> goals{};
    std::vector<std::string> notes{}; ///< What was not checked, and why.
    std::int64_t states = 0;          ///< Those that the search visited.
};

} // namespace solid2d::detail::checker
