#include "space/space.hpp"

#include <bit>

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
    if (body.shape.outline == nullptr) {
        return ShapeAccess::simple(body.shape);
    }
    const BodyExtras& own = extras[body.extras];
    return own.turned.holds(body.shape) ? own.turned.share(body.shape) : own.outline;
}

void Space::restamp(Collider& collider) const {
    if (contains(collider.body)) {
        collider.body = id_of(collider.body.index);
    }
    if (contains(collider.tile_layer)) {
        collider.tile_layer = id_of_layer(collider.tile_layer.index);
    }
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

void Space::note_tiles_of(const TileLayer& layer) {
    const TileTraits& traits = layer.traits();
    has_trigger_tiles = has_trigger_tiles || traits.triggers;
    has_tile_surfaces = has_tile_surfaces || traits.surfaces;
    has_tile_conveyors = has_tile_conveyors || traits.conveyors;
    has_zones = has_zones || traits.zones;
}

void Space::list(std::uint32_t slot) {
    Body& body = bodies[slot];
    const BodyExtras& settings = extras_of(body);
    body.kind = kind_of(body.type, settings);
    body.holder = body.type == BodyType::dynamic ? settings.parent : no_index;
    body.has_material = settings.restitution || settings.friction > 0 || settings.drag > 0 || settings.mass;
    has_zones = has_zones || settings.zone;
    has_body_surfaces = has_body_surfaces || settings.grip != 1 || settings.spring != 0;
    if (body.type == BodyType::none) {
        return;
    }
    record_change(body, body.position);
    count_blocker(body, 1);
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

void Space::count_blocker(const Body& body, int change) {
    for (std::uint32_t bits = blocking_kinds.has(body.kind) ? body.layer : 0; bits != 0; bits &= bits - 1) {
        blockers_by_layer_[static_cast<std::size_t>(std::countr_zero(bits))] += static_cast<std::uint32_t>(change);
    }
}

bool Space::has_blockers_on(std::uint32_t layers) const {
    for (std::uint32_t bits = layers; bits != 0; bits &= bits - 1) {
        if (blockers_by_layer_[static_cast<std::size_t>(std::countr_zero(bits))] != 0) {
            return true;
        }
    }
    return std::ranges::any_of(tile_layers, [&](const TileLayerSlot& slot) {
        return slot.tiles != nullptr && (slot.tiles->layer() & layers) != 0 && slot.tiles->traits().made_to_block;
    });
}

void Space::unlist(std::uint32_t slot) {
    record_change(bodies[slot], bodies[slot].position);
    if (index_.remove(slot)) {
        count_blocker(bodies[slot], -1);
    }
    listeners_.remove(slot);
}

} // namespace detail
} // namespace solid2d
