// What each tile of a level usually means. No pixels are read: art looks solid if the level makes it solid elsewhere.
#pragma once

#include "check/context.hpp"
#include "check/things.hpp"

namespace solid2d::detail::checker {

/// One tile of a tileset, however it is flipped, as one layer uses it.
struct Motif {
    std::size_t layer = 0;
    std::uint32_t id = 0; ///< As colliders report it.
    std::size_t tile = 0; ///< The first motif that is the same tile, on any layer.
    bool is_tall = false; ///< Higher than wide as it was drawn, and not by stretching.
    std::size_t places = 0;
    std::size_t solid = 0; ///< Places where it is a collider or half covered by one; for a prop, at its foot.
    std::size_t free = 0;  ///< Places where nothing of it blocks.
};

/// A visible tile, in a cell or as an object.
struct Picture : Thing {
    std::uint32_t motif = 0;
    bool is_prop = false;          ///< An object, or larger than its cell: it may be solid at its foot alone.
    bool has_own_collider = false; ///< However thin, as a plank's may be.
    bool solid = false;
    bool free = false;
};

class Art {
public:
    explicit Art(const CheckContext& context);

    std::vector<Motif> motifs;
    std::vector<Picture> pictures; ///< From back to front.

    /// Calls `visit(picture)` for each that covers the point.
    template <class Visit> void for_each_at(Vec2 point, const Visit& visit) const {
        index_.for_each({point, point}, [&](std::size_t i) { visit(pictures[i]); });
    }
    [[nodiscard]] const Motif& motif_of(const Picture& picture) const { return motifs[picture.motif]; }

private:
    BoxIndex index_;
};

/// The solid part of the tile in a picture's own cell. Null if it has none, and for an object.
[[nodiscard]] const TilePart* own_solid(const CheckContext& context, const Picture& picture);

/// Points spread evenly over a box.
[[nodiscard]] std::array<Vec2, 16> samples_of(const Aabb& box);

/// Whether the layer is seen, and where it was drawn.
[[nodiscard]] bool is_seen(const Layer& layer);

} // namespace solid2d::detail::checker
