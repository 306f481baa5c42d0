#include "movement/sweeper.hpp"

#include "space/one_way.hpp"

namespace solid2d::detail {
namespace {

/// Obstacles are looked for this far beyond where they could matter, which covers every tolerance.
constexpr double margin = 2 * inside_depth;

bool both_segments(const Convex& a, const Convex& b) {
    return a.is_segment() && b.is_segment();
}

} // namespace

SOLID2D_FLAT Sweeper::Sweeper(const Space& searched, const Convex& swept, const CollisionFilter& filter,
                              const Aabb& reach, OneWays treated)
    : space(searched), shape(swept), local_bounds(swept.bounds()), one_ways(treated), filter_(filter), reach_(reach),
      only_boxes_(swept.is_box()) {
    // Beyond this size the list would only overflow.
    constexpr double widest = 256;
    if (!(extent(reach.size() - local_bounds.size()) <= widest) || reach.min.x > reach.max.x) {
        reach_ = Aabb::none();
        return;
    }
    SweptAabb region{reach.grown(margin)};
    space.for_each_obstacle(region, filter, [&](const Obstacle& obstacle) {
        if (nearby_.room() == 0) [[unlikely]] {
            region.stop();
            return;
        }
        only_boxes_ = only_boxes_ && obstacle.ref.kind == ColliderKind::solid && obstacle.shape.is_box();
        nearby_.push_back(obstacle);
    });
    if (region.limit < 0) [[unlikely]] {
        gather_distinct();
    }
}

SOLID2D_COLD void Sweeper::gather_distinct() {
    const auto is_character = [&](const Obstacle& o) {
        return !o.ref.is_tile && space.bodies[o.ref.owner].type == BodyType::character && o.shape.outline == nullptr;
    };
    const auto outline = [](const Obstacle& o) {
        return std::tie(o.position, o.shape.a, o.shape.b, o.shape.radius, o.shape.form);
    };
    nearby_.clear();
    only_boxes_ = false;
    SweptAabb region{reach_.grown(margin)};
    space.for_each_obstacle(region, filter_, [&](const Obstacle& obstacle) {
        Obstacle* twin = std::ranges::find_if(nearby_, [&](const Obstacle& known) {
            return outline(known) == outline(obstacle) && is_character(known) && is_character(obstacle);
        });
        if (twin != nearby_.end()) {
            twin->ref.owner = smaller(twin->ref.owner, obstacle.ref.owner);
        } else if (nearby_.room() > 0) {
            nearby_.push_back(obstacle);
        } else {
            reach_ = Aabb::none();
            region.stop();
        }
    });
}

void Sweeper::for_each_obstacle(const SweptAabb& region, auto&& visit) const {
    const Aabb area = region.bounds();
    if (reach_.grown(margin).holds(area)) {
        for (const Obstacle& obstacle : nearby_) {
            if (obstacle.bounds.meets(area)) {
                visit(obstacle);
            }
        }
    } else {
        space.for_each_obstacle(region, filter_, visit);
    }
}

SweepResult Sweeper::sweep_obstacles(Vec2 from, Vec2 delta) const {
    if (!reach_.holds(local_bounds.moved(from).swept(delta)) || shape.form == PieceForm::many) [[unlikely]] {
        return sweep_any(from, delta);
    }
    return only_boxes_ ? sweep_boxes(from, delta) : sweep_nearby(from, delta);
}

SweepResult Sweeper::sweep_nearby(Vec2 from, Vec2 delta) const {
    CastHit best{.order = 1};
    const Obstacle* struck = nullptr;
    const Aabb area = local_bounds.moved(from).grown(margin).swept(delta);
    const Placed mover{shape, from};
    for (const Obstacle& obstacle : nearby_) {
        if (obstacle.bounds.meets(area)) {
            const CastHit cast = shape.is_segment() ? cast_piece(mover, delta, obstacle.placed())
                                                    : cast_shrunk(mover, delta, obstacle.placed(), eps);
            if (comes_first(cast, obstacle, best, struck) &&
                (obstacle.ref.kind == ColliderKind::solid || blocks(cast, mover, delta, obstacle))) {
                best = cast;
                struck = &obstacle;
            }
        }
    }
    return struck == nullptr ? SweepResult{.end = from + delta} : finish(best, mover, delta, *struck);
}

SweepResult Sweeper::sweep_boxes(Vec2 from, Vec2 delta) const {
    CastHit best{.order = 1};
    const Obstacle* struck = nullptr;
    for (const Obstacle& obstacle : nearby_) {
        const Aabb core{obstacle.bounds.min - shape.b - from, obstacle.bounds.max - shape.a - from};
        const CastHit cast = cast_at_box(core, delta, eps);
        if (comes_first(cast, obstacle, best, struck)) {
            best = cast;
            struck = &obstacle;
        }
    }
    return struck == nullptr ? SweepResult{.end = from + delta} : finish(best, {shape, from}, delta, *struck);
}

SweepResult Sweeper::sweep_any(Vec2 from, Vec2 delta) const {
    CastHit best{.order = 1};
    std::optional<Obstacle> struck;
    const Convex* striker = nullptr;
    SweptAabb region{local_bounds.moved(from).grown(margin), delta};
    for_each_obstacle(region, [&](const Obstacle& obstacle) {
        for_each_piece(shape, obstacle.bounds.moved(-from).swept(-delta).grown(margin), [&](const Convex& piece) {
            const CastHit cast = cast_piece({piece, from}, delta, obstacle.placed());
            if (comes_first(cast, obstacle, best, struck ? &*struck : nullptr) &&
                blocks(cast, {piece, from}, delta, obstacle)) {
                best = cast;
                struck = obstacle;
                striker = &piece;
                region.limit = cast.order;
            }
        });
    });
    return struck ? finish(best, {*striker, from}, delta, *struck) : SweepResult{.end = from + delta};
}

bool Sweeper::blocks(const CastHit& cast, Placed mover, Vec2 delta, const Obstacle& obstacle) const {
    if (obstacle.ref.kind == ColliderKind::solid) {
        return true;
    }
    if (one_ways != OneWays::one_way) {
        return one_ways == OneWays::solid && obstacle.ref.kind == ColliderKind::one_way;
    }
    // What a body holds goes through a one-way with it, and would otherwise hang it from there.
    const bool is_load = carries_a_load() && !space.bodies[filter_.self].shape.bounds().holds(mover.shape.bounds());
    if (is_load || !one_way_blocks(space, filter_, cast, mover, delta, obstacle)) {
        return false;
    }
    if (obstacle.ref.kind == ColliderKind::one_way) {
        return true;
    }
    // Only the top of a whole ladder is a floor, not that of each of its cells. Hand-drawn ones may be a pixel apart.
    const Vec2 top = contact_point({mover.shape, mover.position + delta * cast.time}, obstacle.placed(), cast.normal);
    const Convex just_above = line_piece(top, top + vector_of(space.up), 0);
    return !overlaps({just_above, {}}, ColliderKind::ladder);
}

SOLID2D_HOT SweepResult Sweeper::finish(const CastHit& cast, Placed mover, Vec2 delta, const Obstacle& obstacle) const {
    Vec2 end = mover.position + delta * cast.time;
    if (cast.start_depth <= inside_depth && !both_segments(mover.shape, obstacle.shape)) {
        end = flush_with(end, mover.shape, obstacle.bounds, cast.normal);
    }
    const Vec2 point = contact_point({mover.shape, end}, obstacle.placed(), cast.normal);
    return {true, cast.on_face, cast.time, end, cast.normal, point, space.ref_at(obstacle, point), obstacle.bounds};
}

bool Sweeper::may_be_inexact(Vec2 at) const {
    const Aabb own = local_bounds.moved(at);
    if (!reach_.holds(own)) {
        return true;
    }
    bool inexact = false;
    for (const Obstacle& obstacle : nearby_) {
        const Vec2 gaps = highest(obstacle.bounds.min - own.max, own.min - obstacle.bounds.max);
        const double gap = larger(gaps.x, gaps.y);
        inexact |= gap <= eps && gap != 0;
    }
    return inexact;
}

std::optional<Intrusion> Sweeper::deepest(Vec2 at, double depth) const {
    std::optional<Intrusion> found;
    const bool is_dynamic = filter_.self != no_index && space.bodies[filter_.self].type == BodyType::dynamic;
    for_each_obstacle({local_bounds.moved(at)}, [&](const Obstacle& obstacle) {
        const ColliderRef& ref = obstacle.ref;
        const bool solid =
            ref.kind == ColliderKind::solid || (ref.kind == ColliderKind::one_way && one_ways == OneWays::solid);
        // Two dynamics may overlap: the step parts them.
        if (!solid || (is_dynamic && !ref.is_tile && space.bodies[ref.owner].type == BodyType::dynamic)) {
            return;
        }
        for_each_piece(shape, obstacle.bounds.moved(-at), [&](const Convex& piece) {
            if (stays_outside_a_face({piece, at}, {}, obstacle.placed(), depth)) {
                return;
            }
            const Separation separation = separation_of_pieces({piece, at}, obstacle.placed());
            const double deepest_yet = found ? found->separation.distance : -depth;
            if (separation.distance < deepest_yet ||
                (separation.distance == deepest_yet && found && ref.order() < found->obstacle.ref.order())) {
                found = Intrusion{obstacle, &piece, separation};
            }
        });
    });
    return found;
}

bool Sweeper::overlaps(Placed probe, ColliderKind kind) const {
    bool found = false;
    for_each_obstacle({probe.shape.bounds().moved(probe.position)}, [&](const Obstacle& obstacle) {
        found = found || (obstacle.ref.kind == kind && separation_of_shapes(probe, obstacle.placed()).distance < -eps);
    });
    return found;
}

bool Sweeper::may_touch_wall(Vec2 at, Vec2 way, double lean) const {
    const Aabb own = local_bounds.moved(at);
    if (!reach_.holds(own) || shape.form != PieceForm::upright) {
        return true;
    }
    const Aabb touched =
        own.grown(way * dot(way, {margin, margin}) - perpendicular(way) * dot(perpendicular(way), {eps, eps}));
    return std::ranges::any_of(nearby_, [&](const Obstacle& obstacle) {
        if (!obstacle.bounds.meets(touched)) {
            return false;
        }
        // It is met either by a corner, which is at the edge of its bounds or nearly so, or by a face.
        const double overlap = obstacle.bounds.reach(-way) + own.reach(way);
        const Convex& piece = obstacle.shape;
        if (overlap <= (shape.radius + piece.radius) * lean + margin) {
            return true;
        }
        const Ring ring(piece);
        return std::ranges::any_of(ring.normals, [&](Vec2 normal) {
            return dot(normal, way) < 0 && std::abs(cross(normal, way)) <= lean &&
                   dot(at - obstacle.position, normal) >= support(piece, normal) + support(shape, -normal) - margin;
        });
    });
}

bool Sweeper::would_sink(Vec2 at, const Convex& larger_shape) const {
    bool sinks = false;
    for_each_obstacle({larger_shape.bounds().moved(at)}, [&](const Obstacle& obstacle) {
        if (obstacle.ref.kind == ColliderKind::solid ||
            separation_of_shapes({larger_shape, at}, obstacle.placed()).distance >= -eps) {
            return;
        }
        for (const Convex& piece : pieces_of(shape)) {
            const auto [distance, normal] = separation_of_pieces({piece, at}, obstacle.placed());
            const Vec2 toward = normal * -(larger(distance, 0.0) + probe_length);
            const CastHit cast = cast_piece({piece, at}, toward, obstacle.placed());
            sinks = sinks || (cast.hit() && blocks(cast, {piece, at}, toward, obstacle));
        }
    });
    return sinks;
}

Vec2 Sweeper::flush(Vec2 at, Vec2 motion) const {
    if (!may_be_inexact(at)) {
        return at;
    }
    // Of several faces on one axis the nearest wins, so the order in which they are found does not matter.
    Vec2 best{infinity, infinity};
    const auto keep_nearer = [](double& kept, double candidate, double from) {
        const auto rank = [from](double value) { return std::pair(std::abs(value - from), value); };
        kept = rank(candidate) < rank(kept) ? candidate : kept;
    };
    for_each_obstacle({local_bounds.moved(at).grown(eps)}, [&](const Obstacle& obstacle) {
        for_each_piece(shape, obstacle.bounds.moved(-at).grown(eps), [&](const Convex& piece) {
            // An upright face is at the edge of its bounds.
            if (piece.bounds().moved(at).grown(-margin).meets(obstacle.bounds)) {
                return;
            }
            const auto [distance, normal] = separation_of_pieces({piece, at}, obstacle.placed());
            const bool blocking = obstacle.ref.kind == ColliderKind::solid || normal == vector_of(obstacle.ref.side);
            if (std::abs(distance) <= eps && normal.x * normal.y == 0 && blocking &&
                (distance < 0 || dot(motion, normal) <= 0) && !both_segments(piece, obstacle.shape)) {
                const Vec2 exact = flush_with(at, piece, obstacle.bounds, normal);
                normal.x == 0 ? keep_nearer(best.y, exact.y, at.y) : keep_nearer(best.x, exact.x, at.x);
            }
        });
    });
    return {best.x == infinity ? at.x : best.x, best.y == infinity ? at.y : best.y};
}

} // namespace solid2d::detail
