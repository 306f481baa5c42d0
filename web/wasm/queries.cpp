// Questions about a world, and what is needed to draw it.
#include "values.hpp"

namespace solid2d::web {
namespace {

template <class Area, class Found>
Reply query(const World& world, Result<> (World::*method)(Area, std::vector<Found>&, const Filter&) const) {
    const auto [area, filter] = arguments<std::remove_cvref_t<Area>, Filter>();
    return answer_if((world.*method)(area, scratch<Found>(), filter), scratch<Found>());
}

Reply answer_hits(const Result<>& result, std::span<const Hit> hits, bool with_colliders) {
    if (!result) {
        return refuse(result);
    }
    Out out;
    std::ranges::transform(hits, out.packed<double>(hits.size()).begin(), &Hit::time);
    std::ranges::transform(hits, out.packed<Vec2>(hits.size()).begin(), &Hit::point);
    std::ranges::transform(hits, out.packed<Vec2>(hits.size()).begin(), &Hit::normal);
    for (const Hit& hit : with_colliders ? hits : hits.first(0)) {
        const bool missed = hit.collider.kind == ColliderKind::none;
        write(out, missed ? std::nullopt : std::optional(hit.collider));
    }
    return Out::reply();
}

} // namespace

EXPORT(queryPoint)(WorldRef world) {
    return query(world->value, &World::query_point);
}

EXPORT(queryBox)(WorldRef world) {
    return query(world->value, &World::query_box);
}

EXPORT(queryOutlines)(WorldRef world) {
    return query(world->value, &World::query_outlines);
}

EXPORT(tileAt)(WorldRef world) {
    return relay(&world->value, &World::tile_at);
}

EXPORT(castRay)(WorldRef world) {
    return relay(&world->value, &World::cast_ray);
}

EXPORT(castShape)(WorldRef world) {
    return relay(&world->value, &World::cast_shape);
}

EXPORT(name)(WorldRef world) {
    return relay(&world->value, &World::name);
}

EXPORT(properties)(WorldRef world) {
    return relay(&world->value, &World::properties);
}

EXPORT(className)(WorldRef world) {
    return relay(&world->value, &World::class_name);
}

EXPORT(rule)(WorldRef world) {
    return relay(&world->value, &World::rule);
}

EXPORT(queryShape)(WorldRef world) {
    const auto [shape, position, filter] = arguments<Shape, Vec2, Filter>();
    return answer_if(world->value.query_shape(shape, position, scratch<Overlap>(), filter), scratch<Overlap>());
}

EXPORT(queryPairs)(WorldRef world) {
    world->value.query_pairs(scratch<Collision>());
    return answer(scratch<Collision>());
}

/// Of rays, if there is no shape.
EXPORT(castMany)(WorldRef world) {
    const auto [shape, origins, deltas, filter, with_colliders] =
        arguments<std::optional<Shape>, Points, Points, Filter, bool>();
    const std::span hits = scratch<Hit>(origins.size());
    return answer_hits(shape ? world->value.cast_shapes(*shape, origins, deltas, hits, filter)
                             : world->value.cast_rays(origins, deltas, hits, filter),
                       hits, with_colliders);
}

EXPORT(findGhosts)(WorldRef world) {
    const auto [pictures, walker, filter] = arguments<std::vector<Rect>, BodyId, Filter>();
    return answer(walker ? find_ghosts(world->value, pictures, walker) : find_ghosts(world->value, pictures, filter));
}

EXPORT(baseline)(WorldRef world) {
    return answer(baseline(world->value, In().take<BodyId>()));
}

EXPORT(ySort)(WorldRef world) {
    return answer_if(y_sort(world->value, In().packed<BodyId>(), scratch<SortedBody>()), scratch<SortedBody>());
}

void write(Out& out, const OverlayStyle& style) {
    out.fields(style.label, style.red, style.green, style.blue, style.fill_alpha);
}

EXPORT(overlayStyles)() {
    return answer(overlay_styles());
}

EXPORT(buildOverlay)(WorldRef world) {
    static Overlay overlay;
    if (const Result<> built = overlay.build(world->value, In().take<OverlayOptions>()); !built) {
        return refuse(built);
    }
    Out out;
    out.packed(overlay.paths());
    out.packed(overlay.points());
    return Out::reply();
}

} // namespace solid2d::web
