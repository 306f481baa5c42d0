// A level under inspection: its world, its player, and the questions that every check asks.
#pragma once

#include "check/check.hpp"
#include "check/suppressions.hpp"
#include "level/model.hpp"
#include "space/space.hpp"

#include <solid2d/world.hpp>

namespace solid2d::detail::checker {

using Kinds = EnumSet<ColliderKind>;
inline constexpr Kinds solids{ColliderKind::solid};
inline constexpr Kinds ladders{ColliderKind::ladder};

class CheckContext {
public:
    CheckContext(const Level& checked, const Settings& chosen, const Suppressions& accepted);

    const Level& level;
    const LevelData& data;
    const Settings& settings;
    const Suppressions& suppressions;
    World world;
    const Space& space;
    const Aabb map;
    const Vec2 tile;
    const bool top_down;
    const Aabb body; ///< The player's, from its feet.

    /// Calls `visit(obstacle)` for each convex piece whose bounds meet the area. Whole cells come as runs.
    template <class Visit> void for_each_obstacle(const Aabb& area, Kinds kinds, const Visit& visit) const {
        space.for_each_obstacle({area}, {.kinds = kinds}, [&](const Obstacle& obstacle) {
            if (obstacle.bounds.meets(area)) {
                visit(obstacle);
            }
        });
    }

    /// Whether a collider reaches into the box or touches it. The box may be a line or a point.
    [[nodiscard]] bool touches(const Aabb& box, Kinds kinds) const;
    /// Whether the box has wholly left the map. With gravity, what is above it has not: it comes back.
    [[nodiscard]] bool is_outside(const Aabb& box) const;
    /// The solid part of the tile in a cell, or null.
    [[nodiscard]] const TilePart* solid_in(const Layer& layer, Cell cell) const;
    [[nodiscard]] Source source_of(const ColliderRef& ref) const;
    /// The map with all its colliders, the spawn and `more`.
    [[nodiscard]] Aabb extent_with(const Aabb& more) const;
};

[[nodiscard]] bool touches(const Aabb& box, const Obstacle& obstacle);

} // namespace solid2d::detail::checker
