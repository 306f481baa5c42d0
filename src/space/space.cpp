#include "space/space.hpp"

namespace solid2d {

Name::Name(std::string_view text) : text_(text.empty() ? nullptr : std::make_shared<const std::string>(text)) {}

namespace detail {
namespace {

ColliderKind kind_of(BodyType type, const BodyExtras& extras) {
    switch (type) {
    case BodyType::none:
        return ColliderKind::none;
    case BodyType::trigger:
        return ColliderKind::trigger;
    case BodyType::static_:
    case BodyType::kinematic:
        return extras.ladder ? ColliderKind::ladder : extras.one_way ? ColliderKind::one_way : ColliderKind::solid;
    default:
        return ColliderKind::solid;
    }
}

} // namespace

Shape Space::shape_of(const Body& body) const {
    return body.shape.outline == nullptr ? ShapeAccess::simple(body.shape) : extras[body.extras].outline;
}

bool Space::has_body_in(Aabb area, CollisionFilter filter) const {
    filter.tiles = false;
    return !is_clear(area, filter);
}

bool Space::is_clear(const Aabb& area, const CollisionFilter& filter) const {
    SweptAabb region{area};
    for_each_obstacle(region, filter, [&region](const Obstacle&) { region.stop(); });
    return region.limit > 0;
}

void Space::trim() {
    detail::trim(bodies);
    detail::trim(identities);
    index_.trim();
}

void Space::list(std::uint32_t slot) {
    Body& body = bodies[slot];
    body.kind = kind_of(body.type, extras_of(body));
    if (body.type == BodyType::none) {
        return;
    }
    record_change(body, body.position);
    index_.insert(slot, static_cast<std::uint8_t>(body.group()), body.bounds(), {body.layer, body.mask});
    if (body.report_mask != 0) {
        listeners_.insert(slot, 0, body.bounds(), {body.layer, body.report_mask});
    }
}

void Space::record_change(const Body& body, Vec2 position) {
    const bool is_solid = is_solid_type(body.type);
    if (is_solid || (body.type == BodyType::trigger && extras_of(body).parent == no_index)) {
        const Aabb area = body.bounds().united(body.shape.bounds().moved(position));
        (is_solid ? solid_changes : trigger_changes)->record(area, body.layer);
    }
}

void Space::unlist(std::uint32_t slot) {
    record_change(bodies[slot], bodies[slot].position);
    index_.remove(slot);
    listeners_.remove(slot);
}

bool one_way_blocks(const CastHit& cast, Placed mover, Vec2 delta, const Obstacle& obstacle) {
    // The cosines of 80 and 60 degrees: a steeper face, or a steeper contact with a corner, is a side.
    constexpr double steepest_face = 0.17;
    constexpr double steepest_corner = 0.5;
    const Vec2 side = vector_of(obstacle.ref.side);
    const double facing = dot(cast.normal, side);
    if (cast.start_depth > inside_depth || facing < (cast.on_face ? steepest_face : steepest_corner)) {
        return false;
    }
    if (cast.on_face || cast.time * extent(delta) <= inside_depth) {
        return true;
    }
    // A round body meets a corner with a normal that leans upward even when it comes from the side. It must have
    // come from above that corner, or be falling on it, as it does when it follows the ground over a crest.
    const Vec2 corner =
        contact_point({mover.shape, mover.position + delta * cast.time}, obstacle.placed(), cast.normal);
    const double clearance = dot(mover.position - corner, side) - support(mover.shape, -side);
    return clearance >= -inside_depth || -dot(delta, side) >= std::abs(cross(delta, side));
}

} // namespace detail
} // namespace solid2d
