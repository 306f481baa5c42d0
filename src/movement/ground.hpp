// What counts as ground, and walking along it: slopes, crests and steps.
#pragma once

#include "movement/plan.hpp"

namespace solid2d::detail {

struct WalkLimits {
    double walk_cosine = 0.5; ///< Of the steepest walkable slope.
    double step_height = 0;

    friend bool operator==(WalkLimits, WalkLimits) = default;
};

class GroundMover {
public:
    GroundMover(const Sweeper& swept, WalkLimits limits) : sweeper(swept), axes(swept.space.up), walk_limits(limits) {}

    const Sweeper& sweeper;
    const Axes axes;
    const WalkLimits walk_limits;

    [[nodiscard]] SOLID2D_HOT bool walkable(Vec2 normal) const {
        return dot(normal, axes.up) >= walk_limits.walk_cosine - 1e-9;
    }
    /// Whether a body that has come down on this can stand there.
    [[nodiscard]] bool bears(const SweepResult& contact) const {
        return contact.hit && (walkable(contact.normal) || is_foothold(contact));
    }
    /// A hit if a body at `position` stands on something.
    [[nodiscard]] SOLID2D_HOT SweepResult ground_at(Vec2 position) const {
        SweepResult contact = sweeper.touch(position, -axes.up, wedge_probe);
        if (contact.hit && !walkable(contact.normal)) [[unlikely]] {
            contact.hit = is_foothold(contact) || is_wedge(contact);
            contact.normal = axes.up;
        }
        return contact;
    }

    /// Lifts the body at `from` over a ledge and sets it down `distance` px farther on. A hit if it lands on the ledge.
    [[nodiscard]] SweepResult step_over(Vec2 from, double distance, MovePlan* plan = nullptr, double time = 0) const;
    /// Whether a step of at most step_height from `from`, toward `sign`, leads to walkable ground.
    [[nodiscard]] bool has_ledge(Vec2 from, double sign) const;
    [[nodiscard]] bool is_low_ledge(const SweepResult& landing, Vec2 from) const;

private:
    /// Long enough to find the sides of a wedge that are all but upright.
    static constexpr double wedge_probe = 1.0 / 128;

    [[nodiscard]] bool is_foothold(const SweepResult& contact) const;
    [[nodiscard]] bool is_wedge(const SweepResult& contact) const;
};

struct WalkEnd {
    double left = 0;      ///< The distance still to go, if the body walked off an edge.
    bool blocked = false; ///< By a wall.
    bool grounded = true; ///< The plan's `ground` is what the body stands on now.
};

/// Moves `distance` px across `up`, following the ground that the plan stands on. `spent` is the share of the frame
/// already used.
WalkEnd walk(const GroundMover& mover, MovePlan& plan, double distance, double snap_tolerance, double spent);

} // namespace solid2d::detail
