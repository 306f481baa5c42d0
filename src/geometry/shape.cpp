#include "base/errors.hpp"
#include "geometry/convex.hpp"
#include "geometry/decompose.hpp"

namespace solid2d {

using namespace detail;

namespace {

bool valid_size(double size) {
    return size >= min_size && size <= 2 * max_coordinate;
}

Shape bad_size(std::string_view argument, double size) {
    return ShapeAccess::invalid(out_of_range(argument, size, min_size, 2 * max_coordinate));
}

Shape bad_point(std::string_view argument, Vec2 point) {
    return ShapeAccess::invalid(out_of_range(argument, point, max_coordinate));
}

Shape rounded(const char* name, Vec2 from, Vec2 to, double radius) {
    if (!valid_size(radius)) {
        return bad_size(format_text("{} radius", name), radius);
    }
    for (const Vec2 center : {from, to}) {
        if (!within(center, max_coordinate - radius)) {
            return ShapeAccess::invalid(out_of_range(format_text("{} center", name), center, max_coordinate - radius));
        }
    }
    return ShapeAccess::simple(line_piece(from, to, radius));
}

std::optional<Shape> refuse_points(const char* name, std::span<const Vec2> points, std::size_t least) {
    if (points.size() < least || points.size() > max_outline_points) {
        return ShapeAccess::invalid(bad_argument("{} has {} points: it needs {}, and the limit is {}", name,
                                                 points.size(), least, max_outline_points));
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!within(points[i], max_coordinate)) {
            return bad_point(format_text("{} point {}", name, i), points[i]);
        }
    }
    return std::nullopt;
}

Shape chain(const char* name, std::span<const Vec2> points) {
    std::vector<Piece> segments;
    Vec2 from = points[0];
    for (const Vec2 to : points) {
        if (extent(to - from) >= min_size) {
            segments.push_back({{from, to}, 0});
            from = to;
        }
    }
    return segments.empty() ? ShapeAccess::invalid(bad_argument("{} has no length: all its points are one", name))
                            : ShapeAccess::from_pieces(segments);
}

} // namespace

Shape Shape::box(double x, double y, double width, double height) {
    if (!valid_size(width)) {
        return bad_size("box width", width);
    }
    if (!valid_size(height)) {
        return bad_size("box height", height);
    }
    const Aabb box = Aabb::of({x, y, width, height});
    for (const Vec2 corner : {box.min, box.max}) {
        if (!within(corner, max_coordinate)) {
            return bad_point("box corner", corner);
        }
    }
    return ShapeAccess::simple(Convex::of(box));
}

Shape Shape::footprint(double width, double height) {
    return box(-width / 2, -height, width, height);
}

Shape Shape::sprite_footprint(Vec2 sprite_size, Vec2 share) {
    for (const double size : {sprite_size.x, sprite_size.y}) {
        if (!valid_size(size)) {
            return bad_size("sprite_size", size);
        }
    }
    for (const double part : {share.x, share.y}) {
        if (!between(part, min_size, 1)) {
            return ShapeAccess::invalid(out_of_range("share", part, min_size, 1));
        }
    }
    return footprint(sprite_size.x * share.x, sprite_size.y * share.y);
}

Shape Shape::circle(double radius, Vec2 center) {
    return rounded("circle", center, center, radius);
}

Shape Shape::capsule(Vec2 from, Vec2 to, double radius) {
    return rounded("capsule", from, to, radius);
}

Shape Shape::segment(Vec2 from, Vec2 to) {
    for (const Vec2 end : {from, to}) {
        if (!within(end, max_coordinate)) {
            return bad_point("segment end", end);
        }
    }
    if (extent(to - from) < min_size) {
        return bad_size("segment length", length(to - from));
    }
    return ShapeAccess::simple(line_piece(from, to, 0));
}

Shape Shape::polygon(std::span<const Vec2> points) {
    if (auto refusal = refuse_points("polygon", points, 3)) {
        return std::move(*refusal);
    }
    const Result<std::vector<Piece>> pieces = decompose(points);
    if (!pieces) {
        return ShapeAccess::invalid(pieces.error());
    }
    // An outline with no area still looks like a line, so it is solid as one.
    return pieces->empty() ? chain("polygon", points) : ShapeAccess::from_pieces(pieces.value());
}

Shape Shape::polygon(std::initializer_list<Vec2> points) {
    return polygon(std::span(points));
}

Shape Shape::polyline(std::span<const Vec2> points) {
    auto refusal = refuse_points("polyline", points, 2);
    return refusal ? std::move(*refusal) : chain("polyline", points);
}

Shape Shape::polyline(std::initializer_list<Vec2> points) {
    return polyline(std::span(points));
}

Shape Shape::compound(std::span<const Shape> parts) {
    std::vector<Piece> all;
    for (const Shape& part : parts) {
        if (!ShapeAccess::valid(part) || parts.size() == 1) {
            return part;
        }
        for (Piece& piece : part.pieces()) {
            all.push_back(std::move(piece));
        }
    }
    return all.empty() ? ShapeAccess::invalid(bad_argument("compound needs at least one part"))
                       : ShapeAccess::from_pieces(all);
}

Shape Shape::compound(std::initializer_list<Shape> parts) {
    return compound(std::span(parts));
}

Result<> Shape::validate() const {
    if (ShapeAccess::valid(*this)) {
        return {};
    }
    return outline_ ? outline_->error : bad_argument("no shape was given: make a Shape, such as a box or a circle");
}

Rect Shape::bounds() const {
    return ShapeAccess::view(*this).bounds().rect();
}

std::vector<Piece> Shape::pieces() const {
    std::vector<Piece> pieces;
    if (ShapeAccess::valid(*this)) {
        const Convex whole = ShapeAccess::view(*this);
        for (const Convex& piece : pieces_of(whole)) {
            const Ring ring(piece);
            pieces.push_back({{ring.points.begin(), ring.points.end()}, piece.radius});
        }
    }
    return pieces;
}

} // namespace solid2d
