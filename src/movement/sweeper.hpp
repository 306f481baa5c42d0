// All that movement knows of geometry: where a shape gets to, and what it is in. Slides and steps are built on this.
#pragma once

#include "space/space.hpp"

#include <optional>

namespace solid2d::detail {

struct SweepResult {
    bool hit = false;
    bool on_face = false; ///< The normal is that of the obstacle's face, not of a corner.
    double time = 1;
    Vec2 end; ///< Where the shape stops.
    Vec2 normal{};
    Vec2 point{};
    ColliderRef ref{};
    Aabb bounds{}; ///< Of the piece that was hit.
};

struct Intrusion {
    Obstacle obstacle;
    const Convex* piece = nullptr; ///< The mover's.
    Separation separation;
};

enum class OneWays : std::uint8_t { one_way, solid, open };

/// Traces one shape through a space. The few obstacles within `reach` are gathered once, and a trace that stays there
/// looks only at them; any other asks the space, with the same result.
class Sweeper {
public:
    Sweeper(const Space& space, const Convex& shape, const CollisionFilter& filter, const Aabb& reach,
            OneWays treated = OneWays::one_way);

    const Space& space;
    const Convex& shape;
    const Aabb local_bounds;
    OneWays one_ways;

    [[nodiscard]] const CollisionFilter& filter() const { return filter_; }
    /// Whether the shape is that of a body together with what it holds.
    [[nodiscard]] bool carries_a_load() const { return filter_.self != no_index && space.bodies[filter_.self].holds; }

    /// Whether the move meets nothing at all, by a test that is quick and may say no.
    [[nodiscard]] SOLID2D_HOT bool surely_clear(Vec2 from, Vec2 delta) const {
        return nearby_.empty() && reach_.holds(local_bounds.moved(from).swept(delta));
    }

    [[nodiscard]] SOLID2D_HOT SweepResult sweep(Vec2 from, Vec2 delta) const {
        return surely_clear(from, delta) ? SweepResult{.end = from + delta} : sweep_obstacles(from, delta);
    }

    /// A hit only if the shape is touching something that lies in this unit `direction`.
    [[nodiscard]] SOLID2D_HOT SweepResult touch(Vec2 at, Vec2 direction, double probe = probe_length) const {
        SweepResult contact = sweep(at, direction * probe);
        contact.hit = contact.hit && -dot(contact.end - at, contact.normal) <= 2 * eps;
        return contact;
    }

    /// The solid piece that the shape is deepest in, if that is deeper than `depth`.
    [[nodiscard]] std::optional<Intrusion> deepest(Vec2 at, double depth) const;
    [[nodiscard]] bool overlaps(Placed probe, ColliderKind kind) const;
    /// False if the shape clearly touches nothing in the axis direction `way` whose normal is within `lean` of that
    /// axis.
    [[nodiscard]] bool may_touch_wall(Vec2 at, Vec2 way, double lean) const;
    /// Whether another shape in its place would be in a one-way surface that blocks this one.
    [[nodiscard]] bool would_sink(Vec2 at, const Convex& larger_shape) const;
    /// Gives the position the exact coordinate of any upright face within `eps` that `motion` was not leaving.
    [[nodiscard]] Vec2 flush(Vec2 at, Vec2 motion) const;

    /// False if the shape is clearly neither in anything nor a hair away from it: the usual case, and a quick test.
    [[nodiscard]] bool may_be_inexact(Vec2 at) const;

private:
    /// For when there is no room for all: of characters that were spawned on one point, only the first can matter.
    void gather_distinct();
    void for_each_obstacle(const SweptAabb& region, auto&& visit) const;
    [[nodiscard]] SweepResult sweep_obstacles(Vec2 from, Vec2 delta) const;
    [[nodiscard]] SweepResult sweep_boxes(Vec2 from, Vec2 delta) const;
    [[nodiscard]] SweepResult sweep_nearby(Vec2 from, Vec2 delta) const;
    [[nodiscard]] SweepResult sweep_any(Vec2 from, Vec2 delta) const;
    [[nodiscard]] SweepResult finish(const CastHit& cast, Placed mover, Vec2 delta, const Obstacle& obstacle) const;
    [[nodiscard]] bool blocks(const CastHit& cast, Placed mover, Vec2 delta, const Obstacle& obstacle) const;

    CollisionFilter filter_;
    Aabb reach_;
    bool only_boxes_; ///< The shape is a box, and all that is nearby is a solid box: the tuned path.
    SmallList<Obstacle, 24> nearby_;
};

} // namespace solid2d::detail
