#include "navigation/region.hpp"

namespace solid2d::detail::navigation {

Region::Region(VisibilityGraph& graph, const CornerSearch& search)
    : source_(search.source()), bounds_(search.sight().seen) {
    mark(graph.tree, PatchTree::root, bounds_.grown(-eps));
    for (const std::uint32_t corner : search.reached()) {
        const Aabb seen = graph.seen(corner, search[corner].winding);
        corners_.set(corner);
        bounds_ = bounds_.united(seen);
        mark(graph.tree, PatchTree::root, seen.grown(-eps));
    }
}

void Region::mark(const PatchTree& tree, std::uint32_t node, const Aabb& area) {
    if (tree[node].square.meets(area)) {
        nodes_.set(node);
        for (std::uint32_t i = 0; i < 4 && tree[node].children != no_index; ++i) {
            mark(tree, tree[node].children + i, area);
        }
    }
}

bool Region::has(PatchTree& tree, const CornerSearch& search) const {
    return square_has(bounds_, search.source()) &&
           (std::ranges::any_of(search.sight().corners, [this](std::uint32_t id) { return corners_.contains(id); }) ||
            tree.is_clear(search.source(), source_));
}

bool Region::surely_has(const Patch& patch, Vec2 point) const {
    return std::ranges::any_of(patch.corners, [&](const Corner& corner) {
        return corners_.contains(corner.id) && !patch.blocks(corner.at, point);
    });
}

} // namespace solid2d::detail::navigation
