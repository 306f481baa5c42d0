#include "check/pockets.hpp"

namespace solid2d::detail::checker {

namespace {

/// With no spawn, it takes this many to show where the game is played.
constexpr std::size_t least_inhabitants = 5;
/// In tiles. A larger object marks a region, for the camera or the music, and need not be in the open.
constexpr double largest_inhabitant = 4;

} // namespace

Pockets::Pockets(const CheckContext& context, const Art& art) : context_(context), art_(art) {
    std::vector<bool> is_solid(context.data.objects.size());
    for (const ObjectCollider& collider : context.data.colliders.objects) {
        is_solid[collider.object] = collider.kind == ColliderKind::solid;
    }
    std::vector<Aabb> boxes;
    for (std::size_t i = 0; i < is_solid.size(); ++i) {
        const LevelObject& object = context.data.objects[i];
        const bool is_small = extent(Aabb::of(object.bounds).size()) <= largest_inhabitant * extent(context.tile);
        if (is_small && !is_solid[i] && !(object.name.empty() && object.class_name.empty())) {
            boxes.push_back(without_rim(Aabb::of(object.bounds)));
        }
    }
    if (context.settings.spawn) {
        boxes.push_back(without_rim(context.body.moved(*context.settings.spawn)));
    }
    inhabitants_ = BoxIndex(boxes);
    has_inhabitants_ = context.settings.spawn || boxes.size() >= least_inhabitants;
}

bool Pockets::is_filled(std::size_t layer, Vec2 point) const {
    bool found = false;
    art_.for_each_at(point, [&](const Picture& picture) {
        // Without inhabitants to tell them apart, only art that is mostly solid is taken for filling, and not for
        // floor.
        const Motif& motif = art_.motif_of(picture);
        found = found || (picture.source.layer == layer && (has_inhabitants_ || 2 * motif.solid > motif.places));
    });
    return found;
}

bool Pockets::is_buried(const Picture& picture) {
    const std::size_t index = *picture.source.layer;
    const Layer& layer = context_.data.layers[index];
    if (picture.is_prop || !picture.source.cell || !layer.grid.outline.empty()) {
        return false;
    }
    const std::size_t pocket = is_closed_.size();
    const auto enter = [&](Cell cell) { return pocket_of_.try_emplace({index, cell.column, cell.row}, pocket); };
    if (const auto [known, is_new] = enter(*picture.source.cell); !is_new) {
        return is_closed_[known->second];
    }
    is_closed_.push_back(false);
    std::vector<Cell> cells{*picture.source.cell};
    std::size_t bare = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Cell cell = cells[i];
        const Aabb box = layer.grid.box_of(cell);
        bare += is_filled(index, box.center()) ? 0 : 1;
        // Filling has a few holes in it, for windows and stars.
        if (inhabitants_.meets(box) || bare > (has_inhabitants_ ? cells.size() / 10 : 0)) {
            return false;
        }
        for (const Cell next : {Cell{cell.column + 1, cell.row}, Cell{cell.column - 1, cell.row},
                                Cell{cell.column, cell.row + 1}, Cell{cell.column, cell.row - 1}}) {
            const Vec2 to = layer.grid.box_of(next).center();
            if (!context_.map.holds({to, to}) ||
                context_.touches({lowest(box.center(), to), highest(box.center(), to)}, solids)) {
                continue;
            }
            // A closed pocket was filled to its walls, so another that is met here is an open one.
            if (const auto [known, is_new] = enter(next); is_new) {
                cells.push_back(next);
            } else if (known->second != pocket) {
                return false;
            }
        }
    }
    return is_closed_[pocket] = true;
}

} // namespace solid2d::detail::checker
