#include "geometry/turned_shape.hpp"

#include "geometry/trig.hpp"

namespace solid2d::detail {

double reach_of(const Convex& shape) {
    double reach = 0;
    for (const Convex& piece : pieces_of(shape)) {
        const Ring ring(piece);
        for (const Vec2 point : ring.points) {
            reach = larger(reach, length(point) + piece.radius);
        }
    }
    return reach;
}

double swing_of(const Convex& shape, double degrees) {
    return degrees == 0 ? 0 : reach_of(shape) * smaller(std::abs(degrees) * radians_per_degree, 2.0);
}

Shape unturned(const Shape& shape, double degrees) {
    constexpr double grid = eps / 1024;
    const auto snapped = [](double coordinate) { return std::floor(coordinate / grid + 0.5) * grid; };
    const Vec2 axis = unit_vector(-degrees);
    std::vector<Piece> pieces = shape.pieces();
    for (Piece& piece : pieces) {
        for (Vec2& point : piece.points) {
            const Vec2 back = rotated(point, axis);
            point = {snapped(back.x), snapped(back.y)};
        }
    }
    return ShapeAccess::from_pieces(pieces);
}

Convex TurnedShape::turn(const Convex& shape, double degrees) {
    if (outline_.use_count() != 1) {
        outline_ = std::make_shared<Outline>();
    }
    Outline& outline = *outline_;
    outline.pieces.clear();
    outline.rings.clear();
    const Vec2 axis = unit_vector(degrees);
    std::array<Vec2, max_piece_points> corners;
    for (const Convex& piece : pieces_of(shape)) {
        const Ring ring(piece);
        std::ranges::transform(ring.points, corners.begin(), [axis](Vec2 point) { return rotated(point, axis); });
        outline.add_piece(std::span(corners).first(ring.points.size()), piece.radius);
    }
    return outline.finish();
}

} // namespace solid2d::detail
