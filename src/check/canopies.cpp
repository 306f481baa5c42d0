// Tall props that are solid from foot to crown, so that a top-down player cannot walk behind them.
#include "base/errors.hpp"
#include "check/checks.hpp"

#include <map>
#include <set>

namespace solid2d::detail::checker {
namespace {

using ObjectHeights = std::map<std::size_t, double>;

/// That of the picture's own solid, in px.
double solid_height(const CheckContext& context, const Picture& picture, const ObjectHeights& objects) {
    if (picture.source.object) {
        const auto found = objects.find(*picture.source.object);
        return found == objects.end() ? 0 : found->second;
    }
    const TilePart* part = own_solid(context, picture);
    return part == nullptr ? 0 : part->shape ? part->shape->bounds().height : context.tile.y;
}

} // namespace

void find_canopies(const CheckContext& context, const Art& art, std::vector<Finding>& out) {
    if (!context.top_down || has_slanted_grid(context.data)) {
        return;
    }
    ObjectHeights objects;
    for (const ObjectCollider& collider : context.data.colliders.objects) {
        if (collider.kind == ColliderKind::solid) {
            objects[collider.object] = collider.shape.bounds().height;
        }
    }
    std::set<std::uint32_t> reported;
    for (const Picture& picture : art.pictures) {
        const Vec2 size = picture.box.size();
        const std::uint32_t id = art.motif_of(picture).id;
        if (size.y >= 1.5 * context.tile.y && size.y >= 1.25 * size.x && art.motif_of(picture).is_tall &&
            solid_height(context, picture, objects) > 0.8 * size.y &&
            !context.suppressions.accept(FindingKind::canopy, inset(picture.box, 0.25)) && reported.insert(id).second) {
            out.push_back({FindingKind::canopy, Severity::warning, picture.box.center(), picture.source,
                           format_text("tile {} is solid over its whole height, so nothing can pass behind it", id),
                           "give it a collision shape round its foot alone"});
        }
    }
}

} // namespace solid2d::detail::checker
