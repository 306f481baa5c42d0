#include "navigation/agent.hpp"

#include "space/one_way.hpp"

namespace solid2d::detail::navigation {

Agent::Agent(Shape shape, const CollisionFilter& blockers, Hazards hazards)
    : shape_(std::move(shape)), solids_(blockers), reported_as_(blockers.self == no_index ? 0 : blockers.layer),
      hazards_(std::move(hazards)) {
    solids_.self = no_index;
    solids_.groups.set(Group::characters, false);
    solids_.groups.set(Group::dynamics, false);
    std::ranges::sort(hazards_.tiles);
    if (!ShapeAccess::valid(shape_)) {
        return;
    }
    const Convex whole = ShapeAccess::view(shape_);
    for (Convex piece : pieces_of(whole)) {
        // With no width it would find a way along the seam between two tiles.
        piece.radius = piece.is_segment() ? min_size : piece.radius;
        pieces_.push_back(piece);
        bounds_ = bounds_.united(piece.bounds());
        radius_ = larger(radius_, piece.radius);
    }
}

bool Agent::minds_triggers() const {
    return minds_hazards() || solids_.kinds.has(ColliderKind::trigger);
}

bool Agent::blocks(const Space& space, std::uint32_t slot) const {
    const Body& body = space.bodies[slot];
    return (body.report_mask & reported_as_) == 0 &&
           (body.type != BodyType::trigger || space.extras_of(body).parent == no_index);
}

bool Agent::is_hazard(const Space& space, const ColliderRef& ref) const {
    if (of_levels_.has_trigger(space, ref)) {
        return ref.is_tile || space.extras_of(space.bodies[ref.owner]).parent == no_index;
    }
    if (ref.is_tile) {
        const TileLayer& layer = space.tiles(ref.owner);
        return (layer.layer() & hazards_.mask) != 0 ||
               std::ranges::binary_search(hazards_.tiles, layer.at(ref.cell).type.id);
    }
    const Body& body = space.bodies[ref.owner];
    return (body.layer & hazards_.mask) != 0 && space.extras_of(body).parent == no_index;
}

bool Agent::can_sweep(const Space& space, Vec2 from, Vec2 to, Among among) const {
    SweptAabb region{bounds_.moved(from).grown(inside_depth), to - from};
    for_each_obstacle(space, region, among, [&](const Obstacle& obstacle) {
        for (const Convex& piece : pieces_) {
            const CastHit cast = cast_piece({piece, from}, region.delta, obstacle.placed());
            if (cast.hit() || cast.start_depth > inside_depth) {
                region.stop();
            }
        }
    });
    return region.limit > 0;
}

bool Agent::can_see(const Space& space, std::uint32_t a, std::uint32_t b) const {
    const Vec2 eye = space.bodies[a].bounds().center();
    const Convex point{};
    SweptAabb region{Aabb{eye, eye}.grown(inside_depth), space.bodies[b].bounds().center() - eye};
    for_each_obstacle(space, region, Among::solids, [&](const Obstacle& obstacle) {
        const ColliderRef& ref = obstacle.ref;
        const CastHit cast = cast_ray_at_piece(eye, region.delta, obstacle.placed());
        if (cast.hit() && (ref.is_tile || (ref.owner != a && ref.owner != b)) &&
            (ref.kind != ColliderKind::one_way ||
             one_way_blocks(space, solids_, cast, {point, eye}, region.delta, obstacle))) {
            region.stop();
        }
    });
    return region.limit > 0;
}

} // namespace solid2d::detail::navigation
