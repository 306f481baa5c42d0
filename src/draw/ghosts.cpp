#include "base/errors.hpp"
#include "draw/area.hpp"
#include "world/inspection.hpp"

#include <solid2d/draw.hpp>

#include <algorithm>

namespace solid2d {

using namespace detail;

namespace {

/// Pictures overlap their neighbours and the floor a little, and those must not vouch for them.
bool belongs_to(const PlacedShape& placed, const Aabb& picture) {
    const Aabb area = picture.moved(-placed.position);
    Aabb near = Aabb::none();
    for_each_piece(ShapeAccess::view(placed.shape), area,
                   [&](const Convex& piece) { near = near.united(piece.bounds()); });
    const Vec2 shared = lowest(near.max, area.max) - highest(near.min, area.min);
    const Vec2 needed = lowest(near.size(), area.size()) * 0.5;
    return near.min.x <= near.max.x && shared.x >= needed.x - eps && shared.y >= needed.y - eps;
}

struct Backing {
    bool solid = false;
    bool passable = false;
};

Backing backing_of(const World& world, Rect picture, const Filter& filter, std::vector<PlacedShape>& shapes) {
    const Aabb area = Aabb::of(picture);
    // Grown, because a segment along the picture's edge only touches it.
    world.query_outlines(within_world(area.grown(min_size)), shapes, filter).value();
    Backing backing;
    for (const PlacedShape& placed : shapes) {
        if (belongs_to(placed, area)) {
            (is_blocking(placed.collider.kind) ? backing.solid : backing.passable) = true;
        }
    }
    return backing;
}

/// No mask meets layer 0, so no query finds these.
std::vector<PlacedShape> bodies_on_no_layer(const World& world) {
    const Space& space = space_of(world);
    std::vector<PlacedShape> shapes;
    for (const Body& body : space.bodies) {
        if (body.layer == 0 && is_blocking(body.kind)) {
            shapes.push_back({space.shape_of(body), body.position});
        }
    }
    return shapes;
}

} // namespace

Result<std::vector<Ghost>> find_ghosts(const World& world, std::span<const Rect> pictures, const Filter& filter) {
    std::vector<PlacedShape> shapes;
    if (const Result<> usable = world.query_outlines({0, 0, 1, 1}, shapes, filter); !usable) {
        return usable.error();
    }
    Filter masked = filter;
    masked.layer = filter.layer.value_or(all_layers); // A solid whose mask is 0 stops nobody.
    const Filter unmasked{.ignore = filter.ignore, .bodies = filter.bodies, .tiles = filter.tiles};
    const std::vector<PlacedShape> unfindable = bodies_on_no_layer(world);
    std::vector<Ghost> ghosts;
    for (std::uint32_t index = 0; index < pictures.size(); ++index) {
        const Rect picture = pictures[index];
        if (!valid_rect(picture)) {
            return bad_rect(format_text("pictures[{}]", index), picture);
        }
        if (!backing_of(world, picture, masked, shapes).solid) {
            const Backing any = backing_of(world, picture, unmasked, shapes);
            const auto backs = [&](const PlacedShape& placed) { return belongs_to(placed, Aabb::of(picture)); };
            const GhostReason reason = any.solid || std::ranges::any_of(unfindable, backs) ? GhostReason::masked_out
                                       : any.passable                                      ? GhostReason::only_trigger
                                                                                           : GhostReason::no_collider;
            ghosts.push_back({index, picture, reason});
        }
    }
    return ghosts;
}

Result<std::vector<Ghost>> find_ghosts(const World& world, std::span<const Rect> pictures, BodyId walker) {
    if (!world.contains(walker)) {
        return stale("walker", walker);
    }
    const BodyDef def = world.describe(walker).value();
    return find_ghosts(world, pictures,
                       Filter{.mask = def.mask & ~def.report_mask, .layer = def.layer, .ignore = walker});
}

} // namespace solid2d
