#include "space/queries.hpp"

#include "space/one_way.hpp"

namespace solid2d::detail {
namespace {

/// As Space::for_each_obstacle, with each cell of a run on its own.
void for_each_single(const Space& space, const Aabb& area, const CollisionFilter& filter, auto&& visit) {
    space.for_each_obstacle({area.grown(eps)}, filter, [&](const Obstacle& obstacle) {
        if (!obstacle.ref.is_run) {
            visit(obstacle);
            return;
        }
        ColliderRef ref = space.ref_at(obstacle, obstacle.bounds.min);
        for (const std::int32_t last = space.ref_at(obstacle, obstacle.bounds.max).cell.column; ref.cell.column <= last;
             ++ref.cell.column) {
            const Aabb box = space.tiles(ref.owner).run_bounds(ref.cell.row, ref.cell.column, ref.cell.column);
            visit(Obstacle{box, ref, {}, Convex::of(box)});
        }
    });
}

/// Calls `visit(ref, separation)` for each piece that overlaps a piece of `shape`.
void for_each_overlap(const Space& space, Placed shape, const CollisionFilter& filter, auto&& visit) {
    for_each_single(space, shape.shape.bounds().moved(shape.position), filter, [&](const Obstacle& obstacle) {
        if (const Separation separation = separation_of_shapes(shape, obstacle.placed()); separation.distance < -eps) {
            visit(obstacle.ref, separation);
        }
    });
}

/// Sorts by `order`, and of the entries for one collider keeps the first.
template <class T, class Order, class Name> void keep_one_each(std::vector<T>& items, Order order, Name collider) {
    std::ranges::sort(items, {}, order);
    items.erase(std::ranges::unique(items, {}, collider).begin(), items.end());
}

PlacedShape outline_of(const Space& space, const ColliderRef& ref) {
    if (!ref.is_tile) {
        const Body& body = space.bodies[ref.owner];
        return {space.shape_of(body), body.position, space.collider_of(ref), ref.side};
    }
    const TileLayer& layer = space.tiles(ref.owner);
    const TilePart& part = *std::ranges::find(layer.at(ref.cell).type.parts, ref.kind, &TilePart::kind);
    const Shape shape =
        part.shape ? *part.shape : Shape::box(0, 0, layer.grid().column_step.x, layer.grid().row_step.y);
    return {shape, layer.grid().origin_of(ref.cell), space.collider_of(ref), ref.side};
}

bool make_a_pair(const Space& space, std::uint32_t first, std::uint32_t second) {
    const Body& a = space.bodies[first];
    const Body& b = space.bodies[second];
    if (space.extras_of(a).parent == second || space.extras_of(b).parent == first) {
        return false;
    }
    const bool both_triggers = a.type == BodyType::trigger && b.type == BodyType::trigger;
    return reports(a, b) || (masks_agree(a, b) && (a.is_mover() || b.is_mover() || both_triggers));
}

/// The nearest hit so far.
class Nearest {
public:
    Nearest(const Space& space, const CollisionFilter& filter, const Aabb& box, Vec2 delta)
        : region{box.grown(inside_depth), delta}, space_(space), filter_(filter) {}

    SweptAabb region;

    SOLID2D_HOT void offer(CastHit cast, Placed mover, const Obstacle& obstacle) {
        if (is_the_caster(obstacle, mover.position)) [[unlikely]] {
            return;
        }
        if (obstacle.ref.kind == ColliderKind::one_way) [[unlikely]] {
            if (!cast.hit() || !one_way_blocks(space_, filter_, cast, mover, region.delta, obstacle)) {
                return;
            }
        } else if (cast.start_depth > inside_depth) [[unlikely]] {
            cast.order = 0;
        }
        if (comes_first(cast, obstacle, cast_, obstacle_ ? &*obstacle_ : nullptr)) {
            cast_ = cast;
            obstacle_ = obstacle;
            piece_ = &mover.shape;
            region.limit = cast.order;
        }
    }

    SOLID2D_HOT bool report(Vec2 origin, Hit& hit) const {
        if (!cast_.hit()) {
            return false;
        }
        const double time = smaller(cast_.time, 1.0);
        const Vec2 reached = origin + region.delta * time;
        const Vec2 end =
            cast_.on_face && time > 0 ? flush_with(reached, *piece_, obstacle_->bounds, cast_.normal) : reached;
        const bool is_point = piece_->is_circle() && piece_->radius == 0;
        const Vec2 point = is_point ? end : contact_point({*piece_, end}, obstacle_->placed(), cast_.normal);
        hit = {time, point, cast_.normal, space_.collider_of(space_.ref_at(*obstacle_, point))};
        return true;
    }

private:
    [[nodiscard]] SOLID2D_HOT bool is_the_caster(const Obstacle& obstacle, Vec2 origin) const {
        return !obstacle.ref.is_tile && obstacle.position == origin && space_.bodies[obstacle.ref.owner].is_mover();
    }

    const Space& space_;
    const CollisionFilter& filter_;
    CastHit cast_{.order = 1};
    std::optional<Obstacle> obstacle_;
    const Convex* piece_ = nullptr;
};

} // namespace

void find_at_point(const Space& space, Vec2 point, const CollisionFilter& filter, std::vector<Collider>& out) {
    out.clear();
    for_each_single(space, {point, point}, filter, [&](const Obstacle& obstacle) {
        if (piece_contains(obstacle.placed(), point)) {
            out.push_back(space.collider_of(obstacle.ref));
        }
    });
    keep_one_each(out, order_of, std::identity{});
}

void find_in_box(const Space& space, const Aabb& box, const CollisionFilter& filter, std::vector<Collider>& out) {
    out.clear();
    for_each_overlap(space, {Convex::of(box), {}}, filter,
                     [&](const ColliderRef& ref, const Separation&) { out.push_back(space.collider_of(ref)); });
    keep_one_each(out, order_of, std::identity{});
}

void find_overlaps(const Space& space, Placed shape, const CollisionFilter& filter, std::vector<Overlap>& out) {
    out.clear();
    for_each_overlap(space, shape, filter, [&](const ColliderRef& ref, const Separation& separation) {
        out.push_back({separation.normal, -separation.distance, space.collider_of(ref)});
    });
    const auto deepest_first = [](const Overlap& o) {
        return std::tuple(order_of(o.collider), -o.depth, o.normal.x, o.normal.y);
    };
    keep_one_each(out, deepest_first, &Overlap::collider);
}

void find_outlines(const Space& space, const Aabb& box, const CollisionFilter& filter, std::vector<PlacedShape>& out) {
    out.clear();
    for_each_overlap(space, {Convex::of(box), {}}, filter,
                     [&](const ColliderRef& ref, const Separation&) { out.push_back(outline_of(space, ref)); });
    keep_one_each(out, [](const PlacedShape& placed) { return order_of(placed.collider); }, &PlacedShape::collider);
}

void find_pairs(const Space& space, std::vector<Collision>& out) {
    out.clear();
    for (std::uint32_t slot = 0; slot < space.bodies.size(); ++slot) {
        const Body& body = space.bodies[slot];
        if (body.type == BodyType::none) {
            continue;
        }
        const auto try_pair = [&](std::uint32_t other) {
            if (other <= slot || !make_a_pair(space, slot, other)) {
                return;
            }
            const Placed a{body.shape, body.position};
            const Placed b{space.bodies[other].shape, space.bodies[other].position};
            if (const auto [distance, normal] = separation_of_shapes(a, b); distance < -eps) {
                out.push_back({space.collider_of(space.ref_of(slot)), space.collider_of(space.ref_of(other)), normal,
                               touching_point(a, b, normal)});
            }
        };
        const SweptAabb region{body.bounds()};
        space.for_each_body(region, {.mask = body.mask | body.report_mask}, try_pair);
        space.for_each_listener(region, body.layer, try_pair);
    }
    const auto ids = [](const Collision& pair) { return std::pair(pair.a.body, pair.b.body); };
    keep_one_each(out, ids, ids);
}

bool find_ray_hit(const Space& space, Vec2 origin, Vec2 delta, const CollisionFilter& filter, Hit& hit) {
    static constexpr Convex point{};
    Nearest nearest(space, filter, {origin, origin}, delta);
    space.for_each_obstacle(nearest.region, filter, [&](const Obstacle& obstacle) {
        if (obstacle.ref.is_run) {
            if (const CastHit cast = cast_at_box(obstacle.bounds.moved(-origin), delta, -ray_growth);
                cast.start_depth == 0) [[likely]] {
                nearest.offer(cast, {point, origin}, obstacle);
                return;
            }
        }
        nearest.offer(cast_ray_at_piece(origin, delta, obstacle.placed()), {point, origin}, obstacle);
    });
    return nearest.report(origin, hit);
}

bool find_shape_hit(const Space& space, Placed shape, Vec2 delta, const CollisionFilter& filter, Hit& hit) {
    Nearest nearest(space, filter, shape.shape.bounds().moved(shape.position), delta);
    space.for_each_obstacle(nearest.region, filter, [&](const Obstacle& obstacle) {
        for (const Convex& piece : pieces_of(shape.shape)) {
            const Placed mover{piece, shape.position};
            nearest.offer(cast_piece(mover, delta, obstacle.placed()), mover, obstacle);
        }
    });
    return nearest.report(shape.position, hit);
}

ColliderRef under_middle(const Space& space, const Aabb& bounds, const CollisionFilter& filter,
                         const ColliderRef& ground) {
    const Vec2 up = vector_of(space.up);
    const Vec2 feet = bounds.center() - up * (std::abs(dot(bounds.size(), up)) / 2);
    Hit hit;
    if (!find_ray_hit(space, feet + up * probe_length, up * (-2 * probe_length), filter, hit)) {
        return ground;
    }
    const Collider& under = hit.collider;
    return {under.body ? under.body.index : under.tile_layer.index, under.cell, !under.body};
}

} // namespace solid2d::detail
