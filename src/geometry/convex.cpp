#include "geometry/convex.hpp"

#include "base/errors.hpp"
#include "geometry/decompose.hpp"

namespace solid2d::detail {
namespace {

constexpr std::array<Vec2, 4> box_normals{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

Vec2 outward_normal(Vec2 from, Vec2 to) {
    return perpendicular(from - to) / length(to - from);
}

Convex polygon_piece(std::span<const Vec2> points, Outline& outline) {
    const Aabb bounds = Aabb::around(points);
    const auto at_corner = [&](Vec2 p) {
        return (p.x == bounds.min.x || p.x == bounds.max.x) && (p.y == bounds.min.y || p.y == bounds.max.y);
    };
    const std::size_t count = points.size();
    if (count == 4 && std::ranges::all_of(points, at_corner)) {
        return Convex::of(bounds);
    }
    const auto point = [&](std::size_t i) { return points[i % count]; };
    const auto normal = [&](std::size_t i) { return outward_normal(point(i), point(i + 1)); };
    std::size_t start = 1;
    while (start < count && (in_first_half(normal(start - 1)) || !in_first_half(normal(start)))) {
        ++start;
    }
    const auto first = static_cast<std::uint32_t>(outline.rings.size());
    for (std::size_t i = 0; i < count; ++i) {
        outline.rings.push_back(point(start + i));
    }
    for (std::size_t i = 0; i < count; ++i) {
        outline.rings.push_back(normal(start + i));
    }
    return {bounds.min, bounds.max, 0, &outline, first, static_cast<std::uint8_t>(count), PieceForm::polygon};
}

bool well_formed(const Piece& piece) {
    const auto in_range = [&](Vec2 p) { return within(p, max_coordinate - piece.radius); };
    if (piece.points.empty() || !(piece.radius >= 0) || !std::ranges::all_of(piece.points, in_range)) {
        return false;
    }
    if (piece.points.size() > 2) {
        return piece.radius == 0 && piece.points.size() <= max_piece_points && is_convex(piece.points);
    }
    return piece.radius >= min_size || (piece.radius == 0 && extent(piece.points.back() - piece.points[0]) >= eps);
}

Aabb build_tree(Outline& outline, std::size_t node, std::span<const Convex> pieces) {
    Aabb bounds = Aabb::none();
    if (pieces.size() <= Outline::leaf_size) {
        for (const Convex& piece : pieces) {
            bounds = bounds.united(piece.bounds());
        }
        return bounds;
    }
    bounds = build_tree(outline, 2 * node + 1, pieces.first(pieces.size() / 2))
                 .united(build_tree(outline, 2 * node + 2, pieces.subspan(pieces.size() / 2)));
    outline.tree.resize(larger(outline.tree.size(), node + 1));
    return outline.tree[node] = bounds;
}

} // namespace

Convex line_piece(Vec2 from, Vec2 to, double radius) {
    if (extent(to - from) < eps) {
        return {from, from, radius};
    }
    if (from.x == to.x || from.y == to.y) {
        return {lowest(from, to), highest(from, to), radius};
    }
    // Left to right, so that the same line is the same bits whichever way it was given.
    return from.x < to.x ? Convex{from, to, radius, nullptr, 0, 0, PieceForm::slanted} : line_piece(to, from, radius);
}

void Outline::add_piece(std::span<const Vec2> points, double radius) {
    pieces.push_back(points.size() > 2 ? polygon_piece(points, *this) : line_piece(points[0], points.back(), radius));
}

Convex Outline::finish() {
    if (pieces.size() == 1) {
        return pieces[0];
    }
    const Aabb bounds = build_tree(*this, 0, pieces);
    return {bounds.min, bounds.max, 0, this, 0, 0, PieceForm::many};
}

Ring::Ring(const Convex& piece) {
    if (piece.form == PieceForm::polygon) {
        const auto ring = std::span(piece.outline->rings).subspan(piece.first);
        points = ring.first(piece.count);
        normals = ring.subspan(piece.count, piece.count);
    } else if (piece.is_box()) {
        own_points_ = {piece.a, {piece.b.x, piece.a.y}, piece.b, {piece.a.x, piece.b.y}};
        points = own_points_;
        normals = box_normals;
    } else if (piece.a == piece.b) {
        own_points_[0] = piece.a;
        points = std::span(own_points_).first(1);
    } else {
        const bool slanted = piece.form == PieceForm::slanted;
        const Vec2 normal = slanted ? outward_normal(piece.a, piece.b) : box_normals[piece.a.x == piece.b.x ? 1 : 0];
        const bool forward = in_first_half(normal);
        own_points_ = {forward ? piece.a : piece.b, forward ? piece.b : piece.a};
        own_normals_ = {forward ? normal : -normal, forward ? -normal : normal};
        points = std::span(own_points_).first(2);
        normals = own_normals_;
    }
}

Shape ShapeAccess::simple(const Convex& piece) {
    Shape shape;
    shape.a_ = piece.a;
    shape.b_ = piece.b;
    shape.radius_ = piece.radius;
    shape.form_ = static_cast<std::uint8_t>(piece.form);
    return shape;
}

Shape ShapeAccess::from_pieces(std::span<const Piece> pieces) {
    if (pieces.empty() || !std::ranges::all_of(pieces, well_formed)) {
        return invalid(bad_argument("a shape needs at least one piece, and each must be convex and in range"));
    }
    auto outline = std::make_shared<Outline>();
    outline->pieces.reserve(pieces.size());
    for (const Piece& piece : pieces) {
        outline->add_piece(piece.points, piece.radius);
    }
    const Convex whole = outline->finish();
    return whole.outline == nullptr ? simple(whole) : sharing(whole, std::move(outline));
}

Shape ShapeAccess::sharing(const Convex& whole, std::shared_ptr<const Outline> outline) {
    Shape shape = simple(whole);
    shape.outline_ = std::move(outline);
    return shape;
}

Shape ShapeAccess::invalid(Error error) {
    auto outline = std::make_shared<Outline>();
    outline->error = std::move(error);
    Shape shape;
    shape.outline_ = std::move(outline);
    return shape;
}

} // namespace solid2d::detail
