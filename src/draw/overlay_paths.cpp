#include "draw/overlay_builder.hpp"

#include <algorithm>
#include <array>

namespace solid2d {

using namespace detail;

namespace {

/// How many marks to spread along a length. The cap bounds the work for a collider far longer than the view.
int mark_count(double length, double spacing) {
    return static_cast<int>(std::clamp(length / spacing + 0.5, 1.0, 256.0));
}

} // namespace

void Overlay::Builder::end_path(std::size_t first, OverlayRole role, bool filled) {
    const std::size_t count = overlay_.points_.size() - first;
    overlay_.paths_.push_back(
        {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count), role, filled ? 1U : 0U});
}

void Overlay::Builder::add_path(std::initializer_list<Vec2> points, OverlayRole role, bool filled) {
    const std::size_t first = overlay_.points_.size();
    overlay_.points_.insert(overlay_.points_.end(), points);
    end_path(first, role, filled);
}

void Overlay::Builder::add_shape(const Convex& shape, Vec2 position, const Look& look) {
    for_each_piece(shape, view_.moved(-position), [&](const Convex& piece) {
        const Ring ring(piece);
        if (piece.radius > 0) {
            add_round_piece(ring, piece.radius, position, look.role);
        } else {
            add_sharp_piece(ring, position, look.role);
        }
        if (look.kind == ColliderKind::one_way) {
            add_one_way_arrows(piece, position, look);
        }
        if (look.kind == ColliderKind::ladder) {
            add_rungs(piece.bounds().moved(position), look.role);
        }
    });
}

void Overlay::Builder::add_sharp_piece(const Ring& ring, Vec2 position, OverlayRole role) {
    if (ring.points.size() < 3) {
        add_path({position + ring.points.front(), position + ring.points.back()}, role);
        return;
    }
    const std::size_t first = overlay_.points_.size();
    Vec2 from = position + ring.points.back();
    for (const Vec2 corner : ring.points) {
        const Vec2 to = position + corner;
        overlay_.points_.push_back(to);
        add_edge(from, to, role);
        from = to;
    }
    end_path(first, role, true);
}

void Overlay::Builder::add_edge(Vec2 from, Vec2 to, OverlayRole role) {
    const bool forward = from.x != to.x ? from.x < to.x : from.y < to.y;
    if (!forward) {
        std::swap(from, to);
    }
    const auto add_ends = [&](Vec2 origin, Vec2 direction, double nearer, double farther) {
        overlay_.edge_ends_.push_back({role, origin, direction, nearer, forward, 1});
        overlay_.edge_ends_.push_back({role, origin, direction, farther, forward, -1});
    };
    // Only along an axis can edges of different lengths be known to lie on one line.
    if (from.y == to.y) {
        add_ends({0, from.y}, {1, 0}, from.x, to.x);
    } else if (from.x == to.x) {
        add_ends({from.x, 0}, {0, 1}, from.y, to.y);
    } else {
        add_ends(from, to - from, 0, 1);
    }
}

void Overlay::Builder::flush_edges() {
    std::vector<EdgeEnd>& ends = overlay_.edge_ends_;
    const auto place = [](const EdgeEnd& end) {
        return std::array{
            static_cast<double>(end.role), end.direction.x, end.direction.y, end.origin.x, end.origin.y, end.distance};
    };
    std::sort(ends.begin(), ends.end(), [&](const EdgeEnd& a, const EdgeEnd& b) { return place(a) < place(b); });
    // Walks along each line in turn, and draws wherever there are pieces on just one side of it.
    std::array<int, 2> pieces{};
    bool drawing = false;
    Vec2 start;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const EdgeEnd& end = ends[i];
        pieces[end.forward ? 1 : 0] += end.count;
        const bool exposed = (pieces[0] > 0) != (pieces[1] > 0);
        if (exposed != drawing && (i + 1 == ends.size() || place(ends[i + 1]) != place(end))) {
            const Vec2 point = end.origin + end.direction * end.distance;
            if (drawing) {
                add_path({start, point}, end.role);
            }
            start = point;
            drawing = exposed;
        }
    }
    ends.clear();
}

void Overlay::Builder::add_round_piece(const Ring& ring, double radius, Vec2 position, OverlayRole role) {
    const std::size_t first = overlay_.points_.size();
    if (ring.normals.empty()) {
        add_arc(position + ring.points[0], radius, {0, -1}, {0, 1});
        add_arc(position + ring.points[0], radius, {0, 1}, {0, -1});
    }
    for (std::size_t i = 0; i < ring.normals.size(); ++i) {
        const Vec2 corner = position + ring.points[i];
        add_arc(corner, radius, i == 0 ? ring.normals.back() : ring.normals[i - 1], ring.normals[i]);
        overlay_.points_.push_back(corner + ring.normals[i] * radius);
    }
    end_path(first, role, true);
    const Vec2 start = overlay_.points_[first];
    overlay_.points_.push_back(start);
    end_path(first, role, false);
}

/// Adds the points of a clockwise arc of at most half a turn, between two unit vectors, without its last.
void Overlay::Builder::add_arc(Vec2 center, double radius, Vec2 from, Vec2 to) {
    const Vec2 chord = to - from;
    // A chord of length c lies c²/8 of the radius inside its arc. A quarter of a screen pixel cannot be seen.
    const double sag = dot(chord, chord) / 8 * radius * options_.scale;
    if (length(chord) < 1 && (sag < 0.25 || length(chord) < 0.01)) {
        overlay_.points_.push_back(center + from * radius);
        return;
    }
    const Vec2 middle = -perpendicular(chord) / length(chord);
    add_arc(center, radius, from, middle);
    add_arc(center, radius, middle, to);
}

void Overlay::Builder::add_arrowhead(Vec2 tip, Vec2 direction, OverlayRole role) {
    const Vec2 back = tip - direction * mark_;
    const Vec2 across = perpendicular(direction) * (mark_ * 0.8);
    add_path({back - across, tip, back + across}, role);
}

void Overlay::Builder::add_one_way_arrows(const Convex& piece, Vec2 position, const Look& look) {
    const Vec2 direction = vector_of(look.one_way_direction);
    const Vec2 lift = position + direction * (piece.radius + mark_);
    const Ring ring(piece);
    if (ring.normals.empty()) {
        add_arrowhead(ring.points[0] + lift, direction, look.role);
    }
    for (std::size_t i = 0; i < ring.normals.size(); ++i) {
        if (dot(ring.normals[i], direction) > 0.1) {
            const Vec2 side = ring.points[(i + 1) % ring.points.size()] - ring.points[i];
            const int count = mark_count(length(side), 7 * mark_);
            for (int arrow = 0; arrow < count; ++arrow) {
                add_arrowhead(ring.points[i] + lift + side * ((arrow + 0.5) / count), direction, look.role);
            }
        }
    }
}

void Overlay::Builder::add_rungs(const Aabb& bounds, OverlayRole role) {
    const bool upright = vector_of(world_.up()).x == 0;
    const Vec2 rail = upright ? Vec2{0, bounds.size().y} : Vec2{bounds.size().x, 0};
    const Vec2 half_rung = (bounds.size() - rail) * 0.25;
    const int count = mark_count(length(rail), 3 * mark_);
    for (int rung = 0; rung < count; ++rung) {
        const Vec2 middle = bounds.center() + rail * ((rung + 0.5) / count - 0.5);
        add_path({middle - half_rung, middle + half_rung}, role);
    }
}

} // namespace solid2d
