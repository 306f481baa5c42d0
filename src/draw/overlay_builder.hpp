// Fills an Overlay. overlay.cpp chooses what to show; overlay_paths.cpp and overlay_surfaces.cpp turn it into paths.
#pragma once

#include "space/surface.hpp"

#include <solid2d/draw.hpp>

#include <initializer_list>

namespace solid2d {

class Overlay::Builder {
public:
    Builder(Overlay& overlay, const World& world, const OverlayOptions& options);

    void add_tiles();
    void add_body(BodyId body);
    void add_rail(BodyId body);
    void add_body_marks(BodyId body);
    void add_collisions();
    void add_ghosts();
    /// The places that a follower has yet to go by.
    void add_route_of(BodyId body);
    void add_route(std::span<const Vec2> points);

    [[nodiscard]] bool in_view(BodyId body) const;

private:
    /// What is drawn on a collider besides its outline.
    struct Look {
        OverlayRole role = OverlayRole::solid;
        ColliderKind kind = ColliderKind::solid;
        Direction one_way_direction = Direction::up;
    };

    [[nodiscard]] Vec2 foothold_of(BodyId body, const Ground& ground) const;
    void add_contact(Vec2 point, Vec2 normal);
    void add_surface_marks(const detail::Aabb& bounds, const detail::Surface& surface, OverlayRole role);
    void add_zone_marks(const detail::Aabb& bounds, const Zone& zone);
    /// Calls `visit(point)` for places spread evenly over what the view shows of an area.
    template <class Visit> void for_each_mark_in(const detail::Aabb& area, Visit&& visit) const;

    /// Straight edges are held back until flush_edges(), which joins them and drops what two pieces share.
    void add_shape(const detail::Convex& shape, Vec2 position, const Look& look);
    void add_edge(Vec2 from, Vec2 to, OverlayRole role);
    void flush_edges();
    void add_sharp_piece(const detail::Ring& ring, Vec2 position, OverlayRole role);
    void add_round_piece(const detail::Ring& ring, double radius, Vec2 position, OverlayRole role);
    void add_arc(Vec2 center, double radius, Vec2 from, Vec2 to);
    void add_one_way_arrows(const detail::Convex& piece, Vec2 position, const Look& look);
    void add_rungs(const detail::Aabb& bounds, OverlayRole role);
    void add_arrowhead(Vec2 tip, Vec2 direction, OverlayRole role);
    void add_path(std::initializer_list<Vec2> points, OverlayRole role, bool filled = false);
    /// Makes a path of the points from `first` on.
    void end_path(std::size_t first, OverlayRole role, bool filled);

    Overlay& overlay_;
    const World& world_;
    const detail::Space& space_;
    const OverlayOptions& options_;
    double mark_; ///< The size of an arrowhead, in world px.
    detail::Aabb view_;
};

} // namespace solid2d
