// Colliders under no art, or under art that is free nearly everywhere else.
#include "check/checks.hpp"
#include "level/words.hpp"

namespace solid2d::detail::checker {
namespace {

constexpr std::size_t least_free_places = 3;

bool looks_free(const Art& art, const Picture& picture) {
    const Motif& motif = art.motif_of(picture);
    const std::size_t others = motif.places - (picture.free ? 0 : 1);
    return motif.free >= least_free_places && 10 * motif.free >= 9 * others;
}

/// The solids of a layer that are not made by a visible tile of their own.
std::vector<Thing> bare_cells(const CheckContext& context, std::size_t index) {
    const Layer& layer = context.data.layers[index];
    std::vector<Thing> cells;
    if (!layer.colliders || (is_seen(layer) && layer.about.kind != LayerKind::values)) {
        return cells;
    }
    for (const auto& chunk : layer.chunks) {
        for_each_cell(*chunk, [&](Cell cell, std::uint16_t) {
            if (const TilePart* part = context.solid_in(layer, cell)) {
                const Vec2 origin = layer.grid.layout.origin_of(cell);
                cells.push_back({part->shape ? Aabb::of(part->shape->bounds()).moved(origin) : layer.grid.box_of(cell),
                                 {index, cell}});
            }
        });
    }
    return cells;
}

/// For each layer.
std::vector<std::vector<Thing>> bare_solids(const CheckContext& context, const Art& art) {
    std::vector<std::vector<Thing>> by_layer;
    by_layer.reserve(context.data.layers.size());
    for (std::size_t i = 0; i < context.data.layers.size(); ++i) {
        by_layer.push_back(bare_cells(context, i));
    }
    std::vector<bool> drawn(context.data.objects.size());
    for (const Picture& picture : art.pictures) {
        if (picture.source.object) {
            drawn[*picture.source.object] = true;
        }
    }
    for (const ObjectCollider& collider : context.data.colliders.objects) {
        if (collider.kind == ColliderKind::solid && !drawn[collider.object]) {
            const std::size_t layer = context.data.object_models[collider.object].layer;
            by_layer[layer].push_back(
                {Aabb::of(collider.shape.bounds()).moved(context.data.objects[collider.object].position),
                 {.layer = layer, .object = collider.object}});
        }
    }
    return by_layer;
}

bool is_unexplained(const Art& art, const Aabb& box) {
    bool explained = false;
    for (const Vec2 point : samples_of(box)) {
        if (!explained) {
            art.for_each_at(point, [&](const Picture& picture) { explained = explained || !looks_free(art, picture); });
        }
    }
    return !explained;
}

bool is_exposed(const CheckContext& context, const Aabb& box) {
    const Vec2 reach = box.size() / 2 + Vec2{1, 1};
    return std::ranges::any_of(std::array<Vec2, 4>{{{reach.x, 0}, {-reach.x, 0}, {0, reach.y}, {0, -reach.y}}},
                               [&](Vec2 offset) {
                                   const Vec2 point = box.center() + offset;
                                   return !context.touches({point, point}, solids);
                               });
}

/// Walls along the map's edge keep the player in, and are meant not to be seen.
bool is_at_edge(const CheckContext& context, const Aabb& box) {
    const Aabb inner = context.map.grown(context.tile * -0.5);
    return !inner.holds(inset(box, 0.5).grown(lowest(box.size(), context.tile) * 0.25));
}

} // namespace

void find_invisible_walls(const CheckContext& context, const Art& art, std::vector<Finding>& out) {
    std::vector<Thing> walls;
    for (std::vector<Thing>& things : bare_solids(context, art)) {
        if (things.empty()) {
            continue;
        }
        const Layer& layer = context.data.layers[*things.front().source.layer];
        const bool shows_colors = layer.about.kind == LayerKind::values && layer.cells_are_art && is_seen(layer);
        const std::size_t all = things.size();
        std::erase_if(things, [&](const Thing& thing) { return !is_unexplained(art, thing.box); });
        // With more, the layer's art is in one big image or in the game, or is an IntGrid's own colours.
        if ((shows_colors ? 10 : 2) * things.size() <= all) {
            walls.insert(walls.end(), things.begin(), things.end());
        }
    }
    std::erase_if(walls, [&](const Thing& wall) {
        return is_at_edge(context, wall.box) || !is_exposed(context, wall.box) ||
               context.suppressions.accept(FindingKind::invisible_wall, without_rim(wall.box));
    });
    for (const Cluster& cluster : clusters_of(boxes_of(walls))) {
        const Thing& wall = walls[cluster.middle];
        const std::size_t count = cluster.members.size();
        out.push_back(
            {FindingKind::invisible_wall, Severity::warning, wall.box.center(), wall.source,
             (count == 1 ? "a collider is" : counted(count, "collider") + " are") + " under no art that looks solid",
             "draw something there, or remove the collider"});
    }
}

} // namespace solid2d::detail::checker
