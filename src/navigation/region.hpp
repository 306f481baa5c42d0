// A connected area that a search has been through to its end. Knowing it spares the next search for a way into or out
// of it.
#pragma once

#include "navigation/corner_search.hpp"

namespace solid2d::detail::navigation {

class Region {
public:
    /// Of a search that has no corner left.
    Region(VisibilityGraph& graph, const CornerSearch& search);

    /// Around every patch that it depends on.
    [[nodiscard]] const Aabb& bounds() const { return bounds_; }
    /// False only if no point of it is under this node of the tree.
    [[nodiscard]] bool may_reach(std::uint32_t node) const { return nodes_.contains(node); }
    /// Whether it has the source of a search. Every point of it sees one of its corners, or its own source.
    [[nodiscard]] bool has(PatchTree& tree, const CornerSearch& search) const;
    /// True only if it has this free point of a leaf. It needs no scan.
    [[nodiscard]] bool surely_has(const Patch& patch, Vec2 point) const;

private:
    void mark(const PatchTree& tree, std::uint32_t node, const Aabb& area);

    Vec2 source_;
    Aabb bounds_;
    IndexSet corners_;
    IndexSet nodes_;
};

} // namespace solid2d::detail::navigation
