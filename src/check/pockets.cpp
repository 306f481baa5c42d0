#include "check/pockets.hpp"

namespace solid2d::detail::checker {

Pockets::Pockets(const CheckContext& context, const Art& art) : context_(context), art_(art) {
    std::vector<bool> is_solid(context.data.objects.size());
    for (const ObjectCollider& collider : context.data.colliders.objects) {
        is_solid[collider.object] = collider.kind == ColliderKind::solid;
    }
    std::vector<Aabb> boxes;
    for (std::size_t i = 0; i < is_solid.size(); ++i) {
        const LevelObject& object = context.data.objects[i];
        if (!is_solid[i] && !(object.name.empty() && object.class_name.empty())) {
            const Vec2 middle = Aabb::of(object.bounds).center();
            boxes.push_back({middle, middle});
        }
    }
    if (context.settings.spawn) {
        boxes.push_back(inset(context.body.moved(*context.settings.spawn), 0.5));
    }
    inhabitants_ = BoxIndex(boxes);
}

bool Pockets::is_open(std::size_t layer, Vec2 point) const {
    bool is_filled = false;
    art_.for_each_at(point, [&](const Picture& picture) {
        // With no spawn to tell them apart, a tile that is never solid is taken for floor, and not for filling.
        is_filled = is_filled ||
                    (picture.source.layer == layer &&
                     (context_.settings.spawn || 2 * art_.motif_of(picture).solid > art_.motif_of(picture).places));
    });
    return !is_filled || inhabitants_.meets(Aabb{point, point}.grown(context_.tile * 0.49));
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
    for (std::vector<Cell> waiting{*picture.source.cell}; !waiting.empty();) {
        const Cell cell = waiting.back();
        waiting.pop_back();
        const Vec2 from = cell_box(layer, cell).center();
        for (const Cell next : {Cell{cell.column + 1, cell.row}, Cell{cell.column - 1, cell.row},
                                Cell{cell.column, cell.row + 1}, Cell{cell.column, cell.row - 1}}) {
            const Vec2 to = cell_box(layer, next).center();
            if (!context_.map.holds({to, to}) || context_.touches({lowest(from, to), highest(from, to)}, solids)) {
                continue;
            }
            // A closed pocket was filled to its walls, so another that is met here is an open one.
            const auto [known, is_new] = enter(next);
            if (is_new ? is_open(index, to) : known->second != pocket) {
                return false;
            }
            if (is_new) {
                waiting.push_back(next);
            }
        }
    }
    return is_closed_[pocket] = true;
}

} // namespace solid2d::detail::checker
