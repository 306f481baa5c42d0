#include "space/space.hpp"

#include <bit>
#include <utility>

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

bool has_readers(const std::shared_ptr<ChangeLog>& log) {
    return log.use_count() > 1;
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

SOLID2D_FLAT void Space::for_each_body(const SweptAabb& region, const CollisionFilter& filter,
                                       FunctionRef<std::uint32_t> visit) const {
    const Aabb area = region.bounds();
    const bool is_short = region.is_short(area);
    const auto wanted = [&](FilterBits bits) { return filter.may_accept(bits); };
    const auto offer = [&](std::uint32_t slot) {
        if (slot != filter.self && slot != filter.ignored && bodies[slot].bounds().meets(area) &&
            filter.accepts(slot, bodies[slot])) {
            visit(slot);
        }
    };
    if (!statics_.empty() && filter.groups.has(Group::solids) && wanted(statics_.bits())) {
        statics_.search(region, area, is_short, offer);
    }
    filter.groups.for_each([&](Group chosen) {
        if (const auto group = static_cast<std::uint8_t>(chosen); wanted(index_.bits(group))) {
            is_short ? index_.search_near(group, region, area, wanted, offer)
                     : index_.search(group, region, wanted, FunctionRef<std::uint32_t>(offer));
        }
    });
}

void Space::for_each_listener(const SweptAabb& region, std::uint32_t layer, FunctionRef<std::uint32_t> visit) const {
    const auto wanted = [&](FilterBits bits) { return (bits.mask & layer) != 0; };
    const auto offer = [&](std::uint32_t slot) {
        if ((bodies[slot].report_mask & layer) != 0 && bodies[slot].bounds().meets(region.bounds())) {
            visit(slot);
        }
    };
    const Aabb area = region.bounds();
    region.is_short(area) ? listeners_.search_near(0, region, area, wanted, offer)
                          : listeners_.search(0, region, wanted, FunctionRef<std::uint32_t>(offer));
}

std::uint32_t Space::find_body_in(Aabb area, CollisionFilter filter) const {
    SweptAabb region{area};
    std::uint32_t found = no_index;
    for_each_body(region, filter, [&](std::uint32_t slot) {
        bool meets = bodies[slot].shape.form != PieceForm::many;
        if (!meets) {
            for_each_piece_of(slot, region, [&](const Obstacle&) { meets = true; });
        }
        if (meets && std::exchange(found, slot) != no_index) {
            found = several;
            region.stop();
        }
    });
    return found;
}

bool Space::find_layers(SweptAabb region, NearLayers& near) const {
    const auto any = [](FilterBits) { return true; };
    const auto keep = [&](std::uint32_t slot) { near.room() > 0 ? near.push_back(slot) : region.stop(); };
    layer_index_.search(0, region, any, FunctionRef<std::uint32_t>(keep));
    std::ranges::sort(near);
    return region.limit >= 0;
}

TileProbe Space::probe_layers(Aabb area, CollisionFilter filter) const {
    TileProbe seen;
    for_each_layer({area}, filter, [&](std::uint32_t slot, const TileLayer& layer) {
        if (seen.sight == TileProbe::Sight::nothing) {
            seen = layer.probe(area);
            seen.layer = slot;
        } else if (!layer.surely_clear(area)) {
            seen.sight = TileProbe::Sight::more;
        }
    });
    return seen;
}

bool Space::layers_surely_clear(Aabb area, CollisionFilter filter) const {
    bool clear = true;
    for_each_layer({area}, filter,
                   [&](std::uint32_t, const TileLayer& layer) { clear = clear && layer.surely_clear(area); });
    return clear;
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

void Space::note_layer(std::uint32_t slot) {
    const TileLayer* layer = slot < tile_layers.size() ? tile_layers[slot].tiles.get() : nullptr;
    const Aabb bounds = layer == nullptr ? Aabb::none() : layer->bounds();
    listed_layers_.resize(larger<std::size_t>(listed_layers_.size(), slot + 1), Aabb::none());
    if (const Aabb listed = std::exchange(listed_layers_[slot], bounds);
        listed.min != bounds.min || listed.max != bounds.max) {
        layer_index_.remove(slot);
        if (bounds.min.x <= bounds.max.x) {
            // A chunk of huge tiles may reach far beyond anything that can meet it.
            const Aabb reach = whole_world.grown(max_coordinate);
            layer_index_.insert(slot, 0, {highest(bounds.min, reach.min), lowest(bounds.max, reach.max)}, {});
        }
    }
    if (has_readers(layer_changes)) {
        layer_changes->record({.area = bounds, .slot = slot});
    }
    const TileTraits traits = layer == nullptr ? TileTraits{} : layer->traits();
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
    if (settings.parent != no_index) {
        parents_.resize(larger<std::size_t>(parents_.size(), slot + 1), no_index);
        parents_[slot] = settings.parent;
    }
    if (body.type == BodyType::none) {
        return;
    }
    record_change(slot, body.position);
    count_blocker(body, 1);
    if (body.type == BodyType::static_ && StaticGrid::suits(body.bounds())) {
        statics_.insert(slot, body.bounds(), {body.layer, body.mask});
    } else {
        index_.insert(slot, static_cast<std::uint8_t>(body.group()), body.bounds(), {body.layer, body.mask});
    }
    body_bits_.add({body.layer, body.mask});
    groups_in_use_.set(body.group(), true);
    if (body.report_mask != 0) {
        listeners_.insert(slot, 0, body.bounds(), {body.layer, body.report_mask});
    }
}

void Space::record_change(std::uint32_t slot, std::optional<Vec2> position) {
    // A log has room for a frame in which all that can move does, however many those are.
    constexpr std::size_t changes_per_body = 8;
    const Body& body = bodies[slot];
    const bool is_solid = is_solid_type(body.type);
    const std::shared_ptr<ChangeLog>& log = is_solid ? solid_changes : trigger_changes;
    if (has_readers(log) && (is_solid || (body.type == BodyType::trigger && parent_of(slot) == no_index))) {
        const Aabb area = position ? body.bounds().united(body.shape.bounds().moved(*position)) : Aabb::none();
        log->record({area, body.layer, slot}, changes_per_body * index_.size(static_cast<std::uint8_t>(body.group())));
    }
}

void Space::place_other(std::uint32_t slot, Vec2 position) {
    Body& body = bodies[slot];
    const bool moves = position != body.position && body.type != BodyType::none;
    if (moves && body.type == BodyType::static_) [[unlikely]] {
        unlist(slot);
        body.position = position;
        return list(slot);
    }
    if (moves) {
        if (body.type != BodyType::trigger || parent_of(slot) == no_index) {
            record_change(slot, position);
        }
        move_in_indexes(slot, position + body.shape.bounds().min);
    }
    body.position = position;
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
    record_change(slot, bodies[slot].position);
    if (index_.remove(slot) || statics_.contains(slot)) {
        count_blocker(bodies[slot], -1);
    }
    statics_.remove(slot);
    listeners_.remove(slot);
    if (slot < parents_.size()) {
        parents_[slot] = no_index;
    }
    body_bits_ = index_.bits();
    body_bits_.add(statics_.bits());
    const Group group = bodies[slot].group();
    groups_in_use_.set(group, index_.size(static_cast<std::uint8_t>(group)) > 0 ||
                                  (group == Group::solids && !statics_.empty()));
}

} // namespace detail
} // namespace solid2d
