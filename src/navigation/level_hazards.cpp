#include "navigation/level_hazards.hpp"

#include "level/hazards.hpp"
#include "level/object_geometry.hpp"

namespace solid2d::detail::navigation {
namespace {

/// px. A solid hazard cannot be entered, so it harms what comes this near.
constexpr double touch_margin = 1.0 / 64;
/// Of a cell, on each side. Art seldom fills its cell, and a hazard in a floor must not reach those who walk over it.
constexpr double art_rim = 0.125;

} // namespace

bool LevelHazards::update(const World& world) {
    if (!update_levels(world, levels_)) {
        return false;
    }
    const bool had_any = !empty();
    triggers_.clear();
    areas_.clear();
    outlines_.clear();
    for (std::uint32_t slot = 0; slot < levels_.size(); ++slot) {
        if (const PlacedLevel& placed = levels_[slot]; placed.level) {
            add_objects(placed, slot);
            for (const Layer& layer : LevelAccess::data(*placed.level).layers) {
                add_tiles(placed, layer);
            }
        }
    }
    std::ranges::sort(triggers_);
    std::ranges::stable_sort(areas_, {}, &Area::left);
    double reach = -infinity;
    for (Area& area : areas_) {
        area.reach = reach = larger(reach, area.obstacle.bounds.max.x);
    }
    return had_any || !empty();
}

void LevelHazards::add_objects(const PlacedLevel& placed, std::uint32_t slot) {
    const LevelData& level = LevelAccess::data(*placed.level);
    std::vector<bool> harms(level.objects.size());
    for (std::size_t i = 0; i < harms.size(); ++i) {
        const ObjectModel& model = level.object_models[i];
        // The player's own object may well have a property such as `damage`.
        harms[i] = level.spawn != i && (is_hazard(level, subject_of(level.objects[i], model)) ||
                                        is_hazard(level, subject_of(level.layers[model.layer])));
    }
    std::vector<bool> is_bare = harms; // It harms, and has no collider.
    for (std::uint32_t i = 0; i < level.colliders.objects.size(); ++i) {
        const ObjectCollider& collider = level.colliders.objects[i];
        is_bare[collider.object] = false;
        if (harms[collider.object] && collider.kind == ColliderKind::trigger) {
            triggers_.emplace_back(false, slot, i);
        } else if (harms[collider.object] && !collider.moves()) {
            add_area(ShapeAccess::view(collider.shape), level.objects[collider.object].position + placed.offset,
                     touch_margin);
        }
    }
    for (std::size_t i = 0; i < is_bare.size(); ++i) {
        const ObjectGeometry& geometry = level.object_models[i].geometry;
        // A line with no collider is the path of a hazard, and none itself.
        if (is_bare[i] && geometry.has_extent() && geometry.form != ObjectGeometry::Form::polyline &&
            outlines_.emplace_back(shape_of(geometry, {})).validate()) {
            add_area(ShapeAccess::view(outlines_.back()), placed.offset, 0);
        }
    }
}

void LevelHazards::add_tiles(const PlacedLevel& placed, const Layer& layer) {
    const LevelData& level = LevelAccess::data(*placed.level);
    const bool all = !layer.decorates && is_hazard(level, subject_of(layer));
    std::vector<bool> harms{false};
    for (const PlacedTile& tile : layer.tiles()) {
        harms.push_back(all || is_hazard(level, subject_of(tile)) ||
                        is_hazard(level, {.properties = &tile.properties}));
    }
    if (std::ranges::count(harms, true) == 0) {
        return;
    }
    const std::uint32_t owner = layer.colliders ? placed.layers[*layer.colliders] : no_index;
    const Aabb whole = layer.grid.cell_box();
    const auto parts_of = [&](std::size_t index) -> std::span<const TilePart> {
        return layer.colliders ? level.colliders.tile_layers[*layer.colliders].palette[index].parts
                               : std::span<const TilePart>{};
    };
    for (std::size_t index = 1; index < harms.size(); ++index) {
        if (harms[index] && std::ranges::count(parts_of(index), ColliderKind::trigger, &TilePart::kind) > 0) {
            triggers_.emplace_back(true, owner, layer.palette[index].id());
            harms[index] = false;
        }
    }
    for (const auto& chunk : layer.chunks) {
        for_each_cell(*chunk, [&](Cell cell, std::uint16_t index) {
            if (!harms[index]) {
                return;
            }
            const Vec2 origin = layer.grid.layout.origin_of(cell) + placed.offset;
            if (parts_of(index).empty()) {
                add_area(Convex::of(whole.grown(whole.size() * -art_rim)), origin, 0);
            }
            for (const TilePart& part : parts_of(index)) {
                add_area(part.shape ? ShapeAccess::view(*part.shape) : Convex::of(whole), origin, touch_margin,
                         {owner, cell, true}, layer.palette[index].id());
            }
        });
    }
}

void LevelHazards::add_area(Convex shape, Vec2 position, double margin, const ColliderRef& ref, std::uint32_t tile) {
    for (Convex piece : pieces_of(shape)) {
        if (piece.is_box() && piece.radius == 0) {
            piece = Convex::of(piece.bounds().grown(margin));
        } else {
            piece.radius += margin;
        }
        const Aabb bounds = piece.bounds().moved(position);
        areas_.push_back({{bounds, ref, position, piece}, tile, bounds.min.x});
    }
}

bool LevelHazards::is_there(const Space& space, const Area& area) {
    const ColliderRef& ref = area.obstacle.ref;
    return !ref.is_tile || (ref.owner < space.tile_layers.size() && space.tile_layers[ref.owner].tiles &&
                            space.tiles(ref.owner).at(ref.cell).type.id == area.tile);
}

bool LevelHazards::has_trigger(const Space& space, const ColliderRef& ref) const {
    if (triggers_.empty()) {
        return false;
    }
    if (ref.is_tile) {
        return std::ranges::binary_search(triggers_,
                                          Trigger{true, ref.owner, space.tiles(ref.owner).at(ref.cell).type.id});
    }
    const BodyExtras& extras = space.extras_of(space.bodies[ref.owner]);
    return std::ranges::binary_search(triggers_, Trigger{false, extras.level, extras.level_object});
}

} // namespace solid2d::detail::navigation
