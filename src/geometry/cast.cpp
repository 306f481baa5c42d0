#include "geometry/cast.hpp"

namespace solid2d::detail {
namespace {

/// The stretch of a piece's surface that faces `direction`, as coordinates along `tangent`.
Interval facing_stretch(Placed piece, Vec2 direction, Vec2 tangent) {
    const Ring ring(piece.shape);
    const double farthest = support(piece.shape, direction) - piece.shape.radius;
    Interval stretch{infinity, -infinity};
    for (const Vec2 point : ring.points) {
        if (dot(point, direction) >= farthest - eps) {
            const double at = dot(point + piece.position, tangent);
            stretch = {smaller(stretch.enter, at), larger(stretch.exit, at)};
        }
    }
    return stretch;
}

} // namespace

CastHit cast_at_circle(Vec2 center, double radius, Vec2 delta, double shrink) {
    const double reach = length(delta);
    if (reach == 0) {
        return {};
    }
    // By the perpendicular distance: the usual quadratic loses all its digits on a long ray.
    const Vec2 direction = delta / reach;
    const double ahead = dot(center, direction);
    const double aside = cross(center, direction);
    const double shrunk = radius - shrink;
    if (ahead <= parallel * shrunk || std::abs(aside) >= shrunk) {
        return {};
    }
    const double half_chord = std::sqrt((shrunk - aside) * (shrunk + aside));
    const double true_half_chord = std::sqrt(larger((radius - aside) * (radius + aside), 0.0));
    return {larger(ahead - half_chord, 0.0) / reach, larger(ahead - true_half_chord, 0.0) / reach,
            (perpendicular(direction) * aside - direction * half_chord) / shrunk};
}

SOLID2D_FLAT CastHit cast_at_rounded_box(const Aabb& core, double radius, Vec2 delta, double shrink) {
    if (core.min == core.max && delta.x * delta.y != 0) {
        // Two circles. A move along an axis goes the longer way, which knows when it meets a flat side exactly.
        const Separation start =
            dot(core.min, core.min) < 1.01 * radius * radius ? separation_from_box(core, radius) : Separation{};
        return start.distance < -shrink ? cast_from_inside(start, delta)
                                        : cast_at_circle(core.min, radius, delta, shrink);
    }
    const CastHit outer = cast_at_box(core.grown(radius), delta, shrink);
    if (outer.start_depth > 0) {
        const Separation start = separation_from_box(core, radius);
        if (start.distance < -shrink) {
            return cast_from_inside(start, delta);
        }
    } else if (!outer.hit()) {
        return {};
    }
    const Vec2 entry = outer.start_depth > 0 ? Vec2{} : delta * outer.order;
    const Vec2 nearest = highest(core.min, lowest(entry, core.max));
    if (outer.start_depth == 0 && (nearest.x == entry.x || nearest.y == entry.y)) {
        return outer;
    }
    // It enters by a corner of the outer box, from where the only way in is through that corner's circle.
    return cast_at_circle(nearest, radius, delta, shrink);
}

CastHit cast_segment_at_segment(Placed mover, Vec2 delta, Placed obstacle) {
    // Two parallel segments have nothing between them to shrink, so the mover gets some thickness and keeps its length.
    Convex thick = mover.shape;
    thick.radius = 2 * eps;
    const Vec2 inward = (thick.b - thick.a) * smaller(thick.radius / length(thick.b - thick.a), 0.25);
    thick.a += inward;
    thick.b -= inward;
    return cast_shrunk({thick, mover.position}, delta, obstacle, eps);
}

bool piece_contains(Placed piece, Vec2 point) {
    return separation_of_pieces({Convex{}, point}, piece).distance <= ray_growth;
}

CastHit cast_ray_at_piece(Vec2 origin, Vec2 delta, Placed obstacle) {
    CastHit cast = cast_shrunk({Convex{}, origin}, delta, obstacle, -ray_growth);
    if (cast.start_depth == 0) {
        return cast;
    }
    const double reach = extent(delta);
    const bool goes_in = cast.hit() && cast.start_depth > ray_growth;
    const Vec2 just_after = reach < min_size ? origin + delta : origin + delta * (min_size / reach);
    const bool stays = goes_in || cast.start_depth > eps || piece_contains(obstacle, just_after);
    cast.order = stays ? 0 : infinity;
    return cast;
}

double support(const Convex& piece, Vec2 direction) {
    if (piece.form == PieceForm::upright) {
        return Aabb{piece.a, piece.b}.reach(direction) + piece.radius;
    }
    if (piece.form == PieceForm::slanted) {
        return larger(dot(piece.a, direction), dot(piece.b, direction)) + piece.radius;
    }
    double farthest = -infinity;
    for (const Vec2 point : std::span(piece.outline->rings).subspan(piece.first, piece.count)) {
        farthest = larger(farthest, dot(point, direction));
    }
    return farthest;
}

SOLID2D_FLAT Vec2 contact_point(Placed mover, Placed obstacle, Vec2 normal) {
    if (both_upright(mover.shape, obstacle.shape)) {
        return contact_of_upright(mover, obstacle, normal);
    }
    const Vec2 tangent = perpendicular(normal);
    const Interval own = facing_stretch({mover.shape, mover.position - obstacle.position}, -normal, tangent);
    const Interval other = facing_stretch({obstacle.shape, {}}, normal, tangent);
    const double middle = (larger(own.enter, other.enter) + smaller(own.exit, other.exit)) / 2;
    return obstacle.position + tangent * std::clamp(middle, other.enter, other.exit) +
           normal * support(obstacle.shape, normal);
}

std::optional<Interval> overlap_interval(Placed mover, Vec2 delta, Placed obstacle) {
    const CastHit forward = cast_piece(mover, delta, obstacle);
    const bool starts_inside = forward.start_depth > 0;
    if (!starts_inside && !forward.hit()) {
        return std::nullopt;
    }
    const CastHit backward = cast_piece({mover.shape, mover.position + delta}, -delta, obstacle);
    const bool ends_inside = backward.start_depth > 0;

    const double enter = starts_inside ? -1 : forward.order;
    return Interval{enter, ends_inside ? 2 : std::max({1 - backward.order, enter, 0.0})};
}

CastHit cast_shapes(Placed mover, Vec2 delta, Placed obstacle) {
    if (mover.shape.form != PieceForm::many && obstacle.shape.form != PieceForm::many) {
        return cast_piece(mover, delta, obstacle);
    }
    CastHit earliest;
    double deepest = 0;
    for_each_piece_pair(mover, delta, obstacle, [&](Placed own, Placed other) {
        const CastHit cast = cast_piece(own, delta, other);
        deepest = larger(deepest, cast.start_depth);
        if (cast.order < earliest.order) {
            earliest = cast;
        }
    });
    earliest.start_depth = deepest;
    return earliest;
}

Vec2 touching_point(Placed mover, Placed obstacle, Vec2 normal) {
    if (mover.shape.form != PieceForm::many && obstacle.shape.form != PieceForm::many) {
        return contact_point(mover, obstacle, normal);
    }
    double least = infinity;
    Vec2 point = mover.position + mover.shape.bounds().center();
    for_each_piece_pair(mover, -normal, obstacle, [&](Placed own, Placed other) {
        if (const double distance = separation_of_pieces(own, other).distance; distance < least) {
            least = distance;
            point = contact_point(own, other, normal);
        }
    });
    return point;
}

Separation separation_of_shapes(Placed mover, Placed obstacle) {
    if (mover.shape.form != PieceForm::many && obstacle.shape.form != PieceForm::many) {
        return separation_of_pieces(mover, obstacle);
    }
    Separation least;
    for_each_piece_pair(mover, {}, obstacle, [&](Placed own, Placed other) {
        const Separation separation = separation_of_pieces(own, other);
        if (separation.distance < least.distance) {
            least = separation;
        }
    });
    return least;
}

} // namespace solid2d::detail
