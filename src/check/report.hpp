// What a check of a level finds.
#pragma once

#include <solid2d/collider.hpp>
#include <solid2d/runner.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solid2d::detail::checker {

enum class Fault : std::uint8_t { ghost, invisible_wall, gap, spawn_in_solid, leak, unreachable, trap, lip, canopy };

/// In the order of Fault.
inline constexpr std::array<std::string_view, 9> fault_names{
    "ghost", "invisible_wall", "gap", "spawn_in_solid", "leak", "unreachable", "trap", "lip", "canopy"};

[[nodiscard]] inline std::string_view name_of(Fault fault) {
    return fault_names[static_cast<std::size_t>(fault)];
}

/// What the author would click on in the editor.
struct Source {
    std::optional<std::size_t> layer{}; ///< In Level::layers().
    std::optional<Cell> cell{};
    std::optional<std::size_t> object{}; ///< In Level::objects().
};

struct Finding {
    Fault kind = Fault::ghost;
    bool is_error = false; ///< Or else a warning.
    Vec2 at{};
    Source source{};
    std::string message{};
    std::string remedy{};
};

enum class GoalStatus : std::uint8_t { reached, impossible, unknown };

[[nodiscard]] inline std::string_view name_of(GoalStatus status) {
    constexpr std::array<std::string_view, 3> names{"reached", "impossible", "unknown"};
    return names[static_cast<std::size_t>(status)];
}

/// The controls in one frame.
struct Keys {
    Vec2 stick{};
    bool jump = false;
};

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
