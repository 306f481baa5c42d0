// The marks of conveyors, springs, ice and zones.
#include "draw/overlay_builder.hpp"

namespace solid2d {

using namespace detail;

template <class Visit> void Overlay::Builder::for_each_mark_in(const Aabb& area, Visit&& visit) const {
    const Vec2 size = area.size();
    // However large the area, it gets no more than 64 each way.
    const auto count = [this](double side) { return static_cast<int>(std::clamp(side / (6 * mark_), 1.0, 64.0)); };
    for (int row = 0; row < count(size.y); ++row) {
        for (int column = 0; column < count(size.x); ++column) {
            const Vec2 at =
                area.min + Vec2{size.x * (column + 0.5) / count(size.x), size.y * (row + 0.5) / count(size.y)};
            if (view_.holds({at, at})) {
                visit(at);
            }
        }
    }
}

void Overlay::Builder::add_surface_marks(const Aabb& bounds, const Surface& surface, OverlayRole role) {
    if (surface == Surface{}) {
        return;
    }
    const Vec2 up = vector_of(space_.up) * mark_;
    const Vec2 side = perpendicular(up);
    const double depth = std::abs(dot(bounds.size(), vector_of(space_.up)));
    const Vec2 across = along(bounds.size(), vector_of(space_.up)) / 2;
    const Vec2 top = bounds.center() + vector_of(space_.up) * larger(depth / 2 - 1.5 * mark_, 0.0);
    for_each_mark_in({top - across, top + across}, [&](Vec2 at) {
        if (surface.velocity != Vec2{}) {
            const Vec2 way = surface.velocity / length(surface.velocity);
            add_arrowhead(at + way * (mark_ / 2), way, OverlayRole::velocity);
        }
        if (surface.spring > 0) {
            add_path({at - side - up, at + side - up / 2, at - side, at + side + up / 2, at - side + up},
                     OverlayRole::velocity);
        }
        if (surface.grip != 1) {
            // A gleam for ice, and a cross for extra grip.
            add_path({at - side - up, at + up}, role);
            surface.grip < 1 ? add_path({at - up, at + side + up}, role) : add_path({at - up, at - side + up}, role);
        }
    });
}

void Overlay::Builder::add_zone_marks(const Aabb& bounds, const Zone& zone) {
    for_each_mark_in(bounds, [&](Vec2 at) {
        if (zone.current != Vec2{}) {
            const Vec2 way = zone.current / length(zone.current);
            add_path({at - way * (1.5 * mark_), at + way * (1.5 * mark_)}, OverlayRole::trigger);
            add_arrowhead(at + way * (1.5 * mark_), way, OverlayRole::trigger);
        } else {
            const Vec2 crest{mark_ / 2, -mark_ / 2};
            const Vec2 half{mark_, 0};
            add_path({at - half, at - half + crest, at, at + half - crest, at + half}, OverlayRole::trigger);
        }
    });
}

} // namespace solid2d
