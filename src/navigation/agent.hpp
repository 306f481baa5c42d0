// The shape that a navigator finds the way for, and which of a space's colliders are in its way.
#pragma once

#include "navigation/level_hazards.hpp"

#include <solid2d/navigator.hpp>

namespace solid2d::detail::navigation {

class Agent {
public:
    enum class Among : std::uint8_t { solids, hazards, solids_and_hazards };

    /// `blockers.self` only says that the agent is a body, which passes through any whose `report_mask` has its layer.
    Agent(Shape shape, const CollisionFilter& blockers, Hazards hazards);

    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] std::span<const Convex> pieces() const { return pieces_; }
    [[nodiscard]] const Aabb& bounds() const { return bounds_; }
    /// The largest of its pieces'.
    [[nodiscard]] double radius() const { return radius_; }
    /// No solid is thin enough to be crossed in a move of this length.
    [[nodiscard]] double half_width() const { return smaller(bounds_.size().x, bounds_.size().y) / 2; }
    [[nodiscard]] bool minds_triggers() const;
    /// False only if nothing with these `layer` bits is in its way.
    [[nodiscard]] bool minds(std::uint32_t layer) const { return minds_triggers() || (layer & solids_.mask) != 0; }

    /// Calls `visit(obstacle)` for each piece in the band, in no fixed order.
    void for_each_obstacle(const Space& space, const SweptAabb& region, Among among, auto&& visit) const {
        if (among != Among::hazards) {
            space.for_each_obstacle(region, solids_, [&](const Obstacle& obstacle) {
                if (obstacle.ref.is_tile || blocks(space, obstacle.ref.owner)) {
                    visit(obstacle);
                }
            });
        }
        if (among != Among::solids && minds_hazards()) {
            const CollisionFilter triggers{
                .ignored = solids_.ignored, .groups = {Group::triggers}, .kinds = {ColliderKind::trigger}};
            space.for_each_obstacle(region, triggers, [&](const Obstacle& obstacle) {
                if (is_hazard(space, obstacle.ref)) {
                    visit(obstacle);
                }
            });
            of_levels_.for_each_other(space, region.bounds(), visit);
        }
    }

    /// Catches up with the hazards of the world's levels. True if that has changed what is in its way.
    bool learn_levels(const World& world) { return hazards_.of_levels && of_levels_.update(world); }

    /// By the world's own casts. False if it starts inside something.
    [[nodiscard]] bool can_sweep(const Space& space, Vec2 from, Vec2 to, Among among = Among::solids_and_hazards) const;
    [[nodiscard]] bool can_see(const Space& space, std::uint32_t a, std::uint32_t b) const;

    [[nodiscard]] const CollisionFilter& blockers() const { return solids_; }
    [[nodiscard]] bool minds_hazards() const {
        return hazards_.mask != 0 || !hazards_.tiles.empty() || !of_levels_.empty();
    }
    [[nodiscard]] bool blocks(const Space& space, std::uint32_t slot) const;
    [[nodiscard]] bool is_hazard(const Space& space, const ColliderRef& ref) const;

private:
    Shape shape_;
    std::vector<Convex> pieces_;
    Aabb bounds_ = Aabb::none();
    double radius_ = 0;
    CollisionFilter solids_;
    std::uint32_t reported_as_ = 0;
    Hazards hazards_;
    LevelHazards of_levels_;
};

} // namespace solid2d::detail::navigation
