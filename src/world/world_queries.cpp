// A world's queries: their arguments are checked here, and the space answers.
#include "space/queries.hpp"
#include "world/state.hpp"

namespace solid2d {

using namespace detail;

namespace {

bool valid_filter(const Space& space, const Filter& filter) {
    return !filter.ignore || space.contains(filter.ignore);
}

Result<> check_point(const Space& space, std::string_view argument, Vec2 point, const Filter& filter) {
    if (!within(point, max_coordinate)) [[unlikely]] {
        return out_of_range(argument, point, max_coordinate);
    }
    return valid_filter(space, filter) ? Result<>{} : stale("filter.ignore", filter.ignore);
}

Result<> check_box(const Space& space, Rect box, const Filter& filter) {
    if (!valid_rect(box)) {
        return bad_rect("box", box);
    }
    return valid_filter(space, filter) ? Result<>{} : stale("filter.ignore", filter.ignore);
}

SOLID2D_HOT bool valid_cast(const Space& space, Vec2 origin, Vec2 delta, const Filter& filter) {
    return within(origin, max_coordinate) && within(delta, max_delta) && valid_filter(space, filter);
}

SOLID2D_COLD Error explain_cast(const Space& space, Vec2 origin, Vec2 delta, const Filter& filter) {
    return within(delta, max_delta) ? check_point(space, "origin", origin, filter).error()
                                    : out_of_range("delta", delta, max_delta);
}

/// A mask that names only triggers could mean nothing else than to hit them.
SOLID2D_HOT CollisionFilter cast_filter(const Space& space, const Filter& filter) {
    const bool seeks_triggers = filter.mask != all_layers && !space.has_blockers_on(filter.mask);
    return to_collision_filter(filter, seeks_triggers ? QueryKind::overlap : QueryKind::cast);
}

// Most short casts are through empty space, which one look at the bits shows.
SOLID2D_HOT bool cast_one_ray(const Space& space, Vec2 origin, Vec2 delta, const CollisionFilter& collision_filter,
                              Hit& hit) {
    return !space.has_only_empty_cells(Aabb{origin, origin}.swept(delta).grown(eps), collision_filter) &&
           find_ray_hit(space, origin, delta, collision_filter, hit);
}

SOLID2D_HOT bool cast_one_shape(const Space& space, Placed shape, Vec2 delta, const CollisionFilter& collision_filter,
                                Hit& hit) {
    return !space.has_only_empty_cells(shape.shape.bounds().moved(shape.position).swept(delta), collision_filter) &&
           find_shape_hit(space, shape, delta, collision_filter, hit);
}

template <class Find> SOLID2D_HOT Result<std::optional<Hit>> hit_or_none(Find&& find) {
    Hit hit;
    if (find(hit)) {
        return {hit};
    }
    return {std::nullopt};
}

/// `find(origin, delta, filter, hit)` makes one cast.
template <class Find>
Result<> cast_all(const Space& space, std::span<const Vec2> origins, std::span<const Vec2> deltas, std::span<Hit> out,
                  const Filter& filter, Find&& find) {
    if (deltas.size() != origins.size()) {
        return wrong_length("deltas", deltas.size(), origins.size());
    }
    if (out.size() != origins.size()) {
        return wrong_length("out", out.size(), origins.size());
    }
    if (!valid_filter(space, filter)) {
        return stale("filter.ignore", filter.ignore);
    }
    if (Result<> checked = check_all("origins", origins, max_coordinate); !checked) {
        return checked;
    }
    if (Result<> checked = check_all("deltas", deltas, max_delta); !checked) {
        return checked;
    }
    const CollisionFilter collision_filter = cast_filter(space, filter);
    for (std::size_t i = 0; i < origins.size(); ++i) {
        if (!find(origins[i], deltas[i], collision_filter, out[i])) {
            out[i] = {1, origins[i] + deltas[i]};
        }
    }
    return {};
}

/// Where a collider came from. Both are empty for a body that the game added.
struct Source {
    const PaletteEntry* tile = nullptr;
    const LevelSlot* level = nullptr;
    std::uint32_t object = 0;
};

const LevelObject& object_of(const Source& source) {
    const Level& level = *source.level->level;
    return level.objects()[colliders_of(level).objects[source.object].object];
}

Result<Source> source_of(const WorldState& world, const Collider& collider) {
    const Space& space = world.space;
    if (collider.body || !collider.tile_layer) {
        if (!space.contains(collider.body)) {
            return stale("collider", collider.body);
        }
        const BodyExtras& extras = space.extras_of(space.bodies[collider.body.index]);
        return Source{nullptr, extras.level == no_index ? nullptr : &world.levels.slots()[extras.level],
                      extras.level_object};
    }
    if (!space.contains(collider.tile_layer)) {
        return stale("collider", collider.tile_layer);
    }
    // The cell may have been changed since.
    const TileLayer& layer = space.tiles(collider.tile_layer.index);
    const PaletteEntry& now = layer.at(collider.cell);
    return Source{now.type.id == collider.tile ? &now : layer.entry_with_id(collider.tile)};
}

} // namespace

Result<> World::query_point(Vec2 point, std::vector<Collider>& out, const Filter& filter) const {
    Result<> checked = check_point(state_->space, "point", point, filter);
    if (checked) {
        find_at_point(state_->space, point, to_collision_filter(filter, QueryKind::overlap), out);
    }
    return pass_on(checked);
}

Result<> World::query_box(Rect box, std::vector<Collider>& out, const Filter& filter) const {
    Result<> checked = check_box(state_->space, box, filter);
    if (checked) {
        find_in_box(state_->space, Aabb::of(box), to_collision_filter(filter, QueryKind::overlap), out);
    }
    return pass_on(checked);
}

Result<> World::query_outlines(Rect box, std::vector<PlacedShape>& out, const Filter& filter) const {
    Result<> checked = check_box(state_->space, box, filter);
    if (checked) {
        find_outlines(state_->space, Aabb::of(box), to_collision_filter(filter, QueryKind::overlap), out);
    }
    return pass_on(checked);
}

Result<> World::query_shape(const Shape& shape, Vec2 position, std::vector<Overlap>& out, const Filter& filter) const {
    Result<> checked =
        ShapeAccess::valid(shape) ? check_point(state_->space, "position", position, filter) : shape.validate();
    if (checked) {
        find_overlaps(state_->space, {ShapeAccess::view(shape), position},
                      to_collision_filter(filter, QueryKind::overlap), out);
    }
    return pass_on(checked);
}

void World::query_pairs(std::vector<Collision>& out) const {
    find_pairs(state_->space, out);
}

Result<std::optional<Collider>> World::tile_at(Vec2 point) const {
    if (!within(point, max_coordinate)) {
        return out_of_range("point", point, max_coordinate);
    }
    const Space& space = state_->space;
    for (auto slot = static_cast<std::uint32_t>(space.tile_layers.size()); slot-- > 0;) {
        if (const TileLayer* layer = space.tile_layers[slot].tiles.get()) {
            const Cell cell = layer->cell_at(point);
            if (const PaletteEntry& entry = layer->at(cell); entry.type.key != 0) {
                const ColliderKind kind = entry.parts.empty() ? ColliderKind::none : entry.parts[0].kind;
                return {space.collider_of({slot, cell, true, kind})};
            }
        }
    }
    return {std::nullopt};
}

Result<std::optional<Hit>> World::cast_ray(Vec2 origin, Vec2 delta, const Filter& filter) const {
    const Space& space = state_->space;
    if (!valid_cast(space, origin, delta, filter)) [[unlikely]] {
        return explain_cast(space, origin, delta, filter);
    }
    const CollisionFilter collision_filter = cast_filter(space, filter);
    return hit_or_none([&](Hit& hit) { return cast_one_ray(space, origin, delta, collision_filter, hit); });
}

Result<std::optional<Hit>> World::cast_shape(const Shape& shape, Vec2 origin, Vec2 delta, const Filter& filter) const {
    const Space& space = state_->space;
    if (!ShapeAccess::valid(shape) || !valid_cast(space, origin, delta, filter)) [[unlikely]] {
        return ShapeAccess::valid(shape) ? explain_cast(space, origin, delta, filter) : shape.validate().error();
    }
    const CollisionFilter collision_filter = cast_filter(space, filter);
    return hit_or_none([&](Hit& hit) {
        return cast_one_shape(space, {ShapeAccess::view(shape), origin}, delta, collision_filter, hit);
    });
}

Result<> World::cast_rays(std::span<const Vec2> origins, std::span<const Vec2> deltas, std::span<Hit> out,
                          const Filter& filter) const {
    return pass_on(cast_all(state_->space, origins, deltas, out, filter,
                            [&](Vec2 origin, Vec2 delta, const CollisionFilter& collision_filter, Hit& hit) {
                                return cast_one_ray(state_->space, origin, delta, collision_filter, hit);
                            }));
}

Result<> World::cast_shapes(const Shape& shape, std::span<const Vec2> origins, std::span<const Vec2> deltas,
                            std::span<Hit> out, const Filter& filter) const {
    if (!ShapeAccess::valid(shape)) {
        return shape.validate().error();
    }
    const Convex view = ShapeAccess::view(shape);
    return pass_on(cast_all(state_->space, origins, deltas, out, filter,
                            [&](Vec2 origin, Vec2 delta, const CollisionFilter& collision_filter, Hit& hit) {
                                return cast_one_shape(state_->space, {view, origin}, delta, collision_filter, hit);
                            }));
}

Result<Name> World::name(const Collider& collider) const {
    if (const Result<Source> source = source_of(*state_, collider); !source) {
        return source.error();
    }
    return name_of(state_->space, collider);
}

Result<std::optional<LevelObject>> World::object(BodyId body) const {
    if (!contains(body)) {
        return stale("body", body);
    }
    const Source source = *source_of(*state_, {.body = body});
    return source.level == nullptr ? std::nullopt : std::optional(object_of(source));
}

Result<Properties> World::properties(const Collider& collider) const {
    const Result<Source> source = source_of(*state_, collider);
    if (!source) {
        return source.error();
    }
    if (source->level != nullptr) {
        return object_of(*source).properties;
    }
    return source->tile != nullptr ? source->tile->type.properties : Properties{};
}

Result<std::string> World::class_name(const Collider& collider) const {
    const Result<Source> source = source_of(*state_, collider);
    if (!source) {
        return source.error();
    }
    if (source->level != nullptr) {
        return object_of(*source).class_name;
    }
    return source->tile != nullptr ? source->tile->type.class_name : std::string();
}

Result<std::string> World::rule(const Collider& collider) const {
    const Result<Source> source = source_of(*state_, collider);
    if (!source) {
        return source.error();
    }
    if (source->level != nullptr) {
        return colliders_of(*source->level->level).objects[source->object].rule;
    }
    if (source->tile != nullptr) {
        for (const TilePart& part : source->tile->type.parts) {
            if (part.kind == collider.kind) {
                return part.rule;
            }
        }
    }
    return std::string();
}

} // namespace solid2d
