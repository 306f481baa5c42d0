// Questions about a space. Arguments have been checked by the caller.
#pragma once

#include "space/space.hpp"

namespace solid2d::detail {

enum class QueryKind : std::uint8_t { overlap, cast };

[[nodiscard]] SOLID2D_HOT CollisionFilter to_collision_filter(const Filter& filter, QueryKind kind) {
    CollisionFilter collision_filter{filter.mask, filter.layer.value_or(0)};
    collision_filter.ignored = filter.ignore ? filter.ignore.index : no_index;
    collision_filter.needs_consent = filter.layer.has_value();
    collision_filter.tiles = filter.tiles;
    const bool triggers = filter.triggers.value_or(kind == QueryKind::overlap);
    collision_filter.kinds = triggers ? all_kinds : blocking_kinds;
    collision_filter.groups = filter.bodies ? all_groups : EnumSet<Group>{};
    collision_filter.groups.set(Group::triggers, filter.bodies && triggers);
    return collision_filter;
}

/// Bodies before tiles, and each by id.
[[nodiscard]] inline auto order_of(const Collider& collider) {
    return std::tuple(!collider.body, collider.body.index, collider.tile_layer.index, collider.cell.row,
                      collider.cell.column, collider.kind);
}

void find_at_point(const Space& space, Vec2 point, const CollisionFilter& filter, std::vector<Collider>& out);
void find_in_box(const Space& space, const Aabb& box, const CollisionFilter& filter, std::vector<Collider>& out);
void find_overlaps(const Space& space, Placed shape, const CollisionFilter& filter, std::vector<Overlap>& out);
void find_outlines(const Space& space, const Aabb& box, const CollisionFilter& filter, std::vector<PlacedShape>& out);
void find_pairs(const Space& space, std::vector<Collision>& out);

/// Each fills `hit` and returns true if there is one.
bool find_ray_hit(const Space& space, Vec2 origin, Vec2 delta, const CollisionFilter& filter, Hit& hit);
bool find_shape_hit(const Space& space, Placed shape, Vec2 delta, const CollisionFilter& filter, Hit& hit);

/// What is under the middle of a body that stands on `ground`, which is that itself if the middle is over an edge.
[[nodiscard]] ColliderRef under_middle(const Space& space, const Aabb& bounds, const CollisionFilter& filter,
                                       const ColliderRef& ground);

} // namespace solid2d::detail
