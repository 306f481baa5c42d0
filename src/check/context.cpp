#include "check/context.hpp"

#include "movement/tunables.hpp"
#include "world/inspection.hpp"

namespace solid2d::detail::checker {

CheckContext::CheckContext(const Level& checked, const Settings& chosen, const Suppressions& accepted)
    : level(checked), data(LevelAccess::data(checked)), settings(chosen), suppressions(accepted), world(checked),
      space(space_of(world)), map(Aabb::of(checked.bounds())), tile(checked.tile_size()),
      top_down(is_top_down(chosen.runner.mode)),
      body(ShapeAccess::view(Shape::footprint(chosen.body.x, chosen.body.y)).bounds()) {
    // The search has no clock, so it may neither count on what moves nor be stopped by it.
    for (std::uint32_t slot = 0; slot < space.bodies.size(); ++slot) {
        if (const Body& object = space.bodies[slot]; object.type == BodyType::kinematic || object.is_mover()) {
            world.change(space.id_of(slot), {.type = BodyType::none}).value();
        }
    }
}

bool touches(const Aabb& box, const Obstacle& obstacle) {
    // A little larger, so that it is a box even if a line was asked about.
    const Convex probe = Convex::of(box.grown(inside_depth));
    return separation_of_pieces({probe, {}}, obstacle.placed()).distance <= 0;
}

bool CheckContext::touches(const Aabb& box, Kinds kinds) const {
    bool found = false;
    for_each_obstacle(box.grown(inside_depth), kinds,
                      [&](const Obstacle& obstacle) { found = found || checker::touches(box, obstacle); });
    return found;
}

bool CheckContext::is_outside(const Aabb& box) const {
    return box.max.x <= map.min.x || box.min.x >= map.max.x || box.min.y >= map.max.y ||
           (top_down && box.max.y <= map.min.y);
}

const TilePart* CheckContext::solid_in(const Layer& layer, Cell cell) const {
    if (!layer.colliders) {
        return nullptr;
    }
    const TileType& type = data.colliders.tile_layers[*layer.colliders].palette[palette_index_at(layer, cell)];
    const auto part = std::ranges::find(type.parts, ColliderKind::solid, &TilePart::kind);
    return part == type.parts.end() ? nullptr : &*part;
}

Source CheckContext::source_of(const ColliderRef& ref) const {
    if (ref.is_tile) {
        const auto layer = std::ranges::find(data.layers, std::optional<std::size_t>{ref.owner}, &Layer::colliders);
        return {static_cast<std::size_t>(layer - data.layers.begin()), ref.cell};
    }
    const std::size_t object = data.colliders.objects[space.extras_of(space.bodies[ref.owner]).level_object].object;
    return {.layer = data.object_models[object].layer, .object = object};
}

Aabb CheckContext::extent_with(const Aabb& more) const {
    Aabb extent = map.united(more).united(body.moved(settings.spawn.value_or(map.center())));
    for (const TileLayerSlot& slot : space.tile_layers) {
        extent = extent.united(slot.tiles->bounds());
    }
    for (const Body& object : space.bodies) {
        extent = extent.united(object.bounds());
    }
    return extent;
}

} // namespace solid2d::detail::checker
