// Paths, steering and line of sight, on a world's own colliders.
#pragma once

#include <solid2d/runner.hpp>
#include <solid2d/world.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace solid2d {

namespace detail {
struct NavigatorState;
} // namespace detail

/// What a navigator keeps out of, although it blocks nothing: pits and lava. A trigger with a parent is never a hazard.
struct Hazards {
    std::uint32_t mask = 0;             ///< Triggers and trigger tiles that have one of these layers.
    std::vector<std::uint32_t> tiles{}; ///< Trigger tiles with these ids, on any layer.
    bool of_levels = true; ///< What levels call spikes, lava and the like, and what their `hazard` selectors pick.
};

/// A way that a navigator found.
struct Path {
    /// The places of the shape, from the start to the end. Top-down, it can be swept from each to the next with no hit.
    /// With a platformer's runner, there is one for each frame.
    std::vector<Vec2> points{};
    double length = 0; ///< px
    /// If false, the path ends at the nearest place to the goal that can be reached, or that the budget could find.
    bool reached = false;
    bool out_of_budget = false; ///< The search was cut short, so there may be a way after all.
};

/// Limits on one search.
struct PathOptions {
    /// The most steps that the search may take, of which each looks round one corner, or tries a platformer's moves
    /// from one place. There is no limit if empty.
    std::optional<std::uint32_t> budget{};
};

/// Finds the way for one shape, seen from above or, with a platformer's runner, from the side. Tiles, static bodies and
/// kinematic bodies are in the way; characters and dynamic bodies are not.
///
/// It remembers what it has learnt of a world, and forgets what changes. That alters the time that an answer takes and
/// never the answer, so there is nothing to save or to rebuild. Give each thread a navigator of its own.
class Navigator {
public:
    /// The filter chooses what is in the way, as it does for World::cast_shape().
    explicit Navigator(const Shape& shape, const Filter& filter = {}, const Hazards& hazards = {});
    /// For the shape that this body has now, and for what blocks it.
    [[nodiscard]] static Result<Navigator> for_body(const World& world, BodyId body, const Hazards& hazards = {});
    /// A navigator that was moved from may only be assigned to or destroyed.
    Navigator(Navigator&& other) noexcept;
    Navigator& operator=(Navigator&& other) noexcept;
    Navigator(const Navigator&) = delete;
    Navigator& operator=(const Navigator&) = delete;
    ~Navigator();

    /// A way within 1% of the shortest. From inside a solid it starts at the nearest free place, and from inside a
    /// hazard it first leads out.
    [[nodiscard]] Result<Path> find_path(const World& world, Vec2 from, Vec2 to, const PathOptions& options = {});
    /// The way that steer() would take a body that is at rest at `from`. A platformer's runner walks, jumps, drops,
    /// climbs, dashes and rides as its settings allow, in frames of `dt` seconds.
    [[nodiscard]] Result<Path> find_path(const World& world, Vec2 from, Vec2 to, const Runner& runner, double dt,
                                         const PathOptions& options = {});

    /// The input with which the runner takes the body toward `target` in this frame of `dt` seconds. The body comes to
    /// rest on the target, or as near to it as it can get. A platformer's route is kept with the body, in the world.
    [[nodiscard]] Result<RunnerInput> steer(World& world, BodyId body, Vec2 target, const Runner& runner, double dt);
    /// The same as a velocity of at most `speed` px/s, for a dynamic body.
    [[nodiscard]] Result<Vec2> steer(const World& world, BodyId body, Vec2 target, double speed, double dt);

    // The batch forms, in which one search serves all the top-down bodies. The spans are of one length.

    Result<> steer_many(World& world, std::span<const BodyId> bodies, Vec2 target, const Runner& runner, double dt,
                        std::span<RunnerInput> out);
    Result<> steer_many(const World& world, std::span<const BodyId> bodies, Vec2 target, double speed, double dt,
                        std::span<Vec2> out);

    /// Whether a ray from the middle of one body reaches the middle of the other. The two themselves, all other
    /// characters and dynamic bodies, and hazards hide nothing.
    [[nodiscard]] Result<bool> can_see(const World& world, BodyId a, BodyId b) const;

private:
    std::unique_ptr<detail::NavigatorState> state_;
};

} // namespace solid2d
