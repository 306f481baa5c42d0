// Finds the faults in a level, and whether its goals can be reached. This is the library solid2d::check.
#pragma once

#include <solid2d/level.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace solid2d {

namespace detail {
struct CheckerState;
struct CheckerAccess;
} // namespace detail

/// What a check can find.
enum class FindingKind : std::uint8_t {
    ghost,          ///< Art that is solid elsewhere has no collider here.
    invisible_wall, ///< A collider is under no art that looks solid.
    gap,            ///< A tile that is never solid interrupts a run of tiles that are.
    spawn_in_solid,
    leak,            ///< The wall round a top-down map has a hole in it.
    unreachable,     ///< A goal is impossible.
    trap,            ///< The player can get into a place from which no goal can be reached.
    lip,             ///< A floor has a step or a crack of less than a pixel.
    canopy,          ///< A tall prop is solid from foot to crown.
    no_floor,        ///< From the spawn, the body falls through drawn tiles and out of the map.
    spawn_in_hazard, ///< At the spawn, the body touches lava, spikes or the like.
};

enum class Severity : std::uint8_t { warning, error };

/// A fault in a level.
struct Finding {
    FindingKind kind = FindingKind::ghost;
    Severity severity = Severity::warning;
    Vec2 at{};
    std::optional<std::string> layer{};  ///< The name of the layer to open in the editor.
    std::optional<Cell> cell{};          ///< On that layer.
    std::optional<std::string> object{}; ///< The id of an object on that layer.
    std::string message{};
    std::string fix{};
};

/// Whether the player can get to a goal.
enum class GoalStatus : std::uint8_t {
    reached,    ///< Inputs were found that lead there, and a world has replayed them.
    impossible, ///< Not even a much better player could get there.
    unknown,    ///< Neither. The notes say why.
};

/// An object or a patch of tiles that the player must be able to touch.
struct CheckedGoal {
    std::string name{};
    GoalStatus status = GoalStatus::unknown;
    Vec2 at{};
    std::optional<std::string> layer{};
    std::optional<Cell> cell{};
    std::optional<std::string> object{};
    std::vector<Vec2> route{}; ///< If it is reached: the player's feet after each frame, at 60 frames a second.
};

/// What a check of one level found.
struct CheckReport {
    std::string level{}; ///< Its name.
    std::vector<Finding> findings{};
    std::vector<CheckedGoal> goals{};
    std::vector<std::string> notes{}; ///< What was not checked and why, and what is probably meant.
    std::uint32_t states = 0;         ///< How many the search visited.
};

/// What is left out of the player comes from the level's rules file, then from its `solid2d.*` properties, and is
/// otherwise what `solid2d play` would use.
struct CheckOptions {
    std::optional<Runner> runner{};
    std::optional<Shape> body{};   ///< The player is the box round this shape.
    std::optional<Shape> crouch{}; ///< A lower shape that the player can take.
    std::optional<Vec2> spawn{};   ///< Where the feet start.
    /// Selectors. If there are none, the goals are the objects named or classed `goal` or `exit`.
    std::vector<std::string> goals{};
    std::vector<FindingKind> allow{};      ///< Kinds that are not reported.
    std::optional<std::uint32_t> budget{}; ///< The most states that the search may visit.
};

/// A check that is done in slices, so that an editor or a game stays responsive. To cancel it, destroy it.
class Checker {
public:
    /// Keeps its own copy of the level. An error if an option or a `solid2d.*` property is wrong.
    [[nodiscard]] static Result<Checker> start(const Level& level, const CheckOptions& options = {});
    /// A checker that was moved from may only be assigned to or destroyed.
    Checker(Checker&& other) noexcept;
    Checker& operator=(Checker&& other) noexcept;
    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;
    ~Checker();

    /// Makes one check of the art, or searches about this many states, and returns whether all is done. The size of
    /// the slices changes no result.
    bool advance(std::uint32_t states = 1000);
    /// What has been found so far.
    [[nodiscard]] CheckReport report() const;
    /// How many states the search has visited so far.
    [[nodiscard]] std::uint32_t states() const;

private:
    friend struct detail::CheckerAccess;
    Checker();
    std::unique_ptr<detail::CheckerState> state_;
};

/// The whole check in one call.
[[nodiscard]] Result<CheckReport> check_level(const Level& level, const CheckOptions& options = {});

} // namespace solid2d
