// The hazards that a world's levels mark. Most have no trigger: spikes are often plain art, or solid.
#pragma once

#include "world/navigated.hpp"

namespace solid2d::detail {
struct Layer;
} // namespace solid2d::detail

namespace solid2d::detail::navigation {

class LevelHazards {
public:
    /// True if the hazards are no longer those that they were.
    bool update(const World& world);

    [[nodiscard]] bool empty() const { return areas_.empty() && triggers_.empty(); }
    [[nodiscard]] bool has_trigger(const Space& space, const ColliderRef& ref) const;

    /// Calls `visit(obstacle)` for each hazard in the region that is no trigger.
    void for_each_other(const Space& space, const Aabb& region, auto&& visit) const {
        const auto end = std::ranges::upper_bound(areas_, region.max.x, {}, &Area::left);
        for (auto area = std::make_reverse_iterator(end); area != areas_.rend() && area->reach >= region.min.x;
             ++area) {
            if (area->obstacle.bounds.meets(region) && is_there(space, *area)) {
                visit(area->obstacle);
            }
        }
    }

private:
    struct Area {
        Obstacle obstacle; ///< Its `ref` names a tile that has a collider, which an edit may remove.
        std::uint32_t tile = 0;
        double left = 0;
        double reach = 0; ///< The farthest right of this and all before it.
    };
    /// Whether it is a tile; the slot of its layer or its level; its tile's id, or its place in the level's colliders.
    using Trigger = std::tuple<bool, std::uint32_t, std::uint32_t>;

    [[nodiscard]] static bool is_there(const Space& space, const Area& area);
    void add_objects(const PlacedLevel& placed, std::uint32_t slot);
    void add_tiles(const PlacedLevel& placed, const Layer& layer);
    void add_area(Convex shape, Vec2 position, double margin, const ColliderRef& ref = {}, std::uint32_t tile = 0);

    std::vector<PlacedLevel> levels_;
    std::vector<Trigger> triggers_;
    std::vector<Area> areas_; ///< From left to right.
    std::vector<Shape> outlines_;
};

} // namespace solid2d::detail::navigation
