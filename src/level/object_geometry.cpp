#include "level/object_geometry.hpp"

#include <algorithm>
#include <cmath>

namespace solid2d::detail {
namespace {

using Form = ObjectGeometry::Form;

bool keeps_circles(const Affine& place) {
    const Vec2 quarter_turn{-place.x_axis.y, place.x_axis.x};
    const double tolerance = 1e-9 * place.x_axis.length();
    return (place.y_axis - quarter_turn).length() <= tolerance || (place.y_axis + quarter_turn).length() <= tolerance;
}

/// A box with a negative side reaches the other way from its corner, and so does what is drawn in it.
Affine mirrored_to_size(const ObjectGeometry& geometry, const Affine& place) {
    return Affine::scale({geometry.size.x < 0 ? -1.0 : 1.0, geometry.size.y < 0 ? -1.0 : 1.0}).then(place);
}

Vec2 sides_of(const ObjectGeometry& geometry) {
    return {std::abs(geometry.size.x), std::abs(geometry.size.y)};
}

/// Of the corners that make an ellipse or a capsule out of its box.
Vec2 corner_radii(const ObjectGeometry& geometry) {
    const Vec2 sides = sides_of(geometry);
    const double shorter = std::min(sides.x, sides.y);
    return (geometry.form == Form::capsule ? Vec2{shorter, shorter} : sides) / 2;
}

std::vector<Vec2> rounded_outline(const ObjectGeometry& geometry, const Affine& place) {
    const Vec2 radii = corner_radii(geometry);
    const double longest = std::max(place.x_axis.length() * radii.x, place.y_axis.length() * radii.y);
    // A chord then strays from the curve by 0.1 px at most, up to a radius of 300 px.
    const int steps = longest < 300 ? static_cast<int>(std::max(std::ceil(1.8 * std::sqrt(longest)), 4.0)) : 32;
    const Vec2 far = sides_of(geometry) - radii;
    const std::array<Vec2, 4> centers{{far, {radii.x, far.y}, radii, {far.x, radii.y}}};
    std::vector<Vec2> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        for (int step = 0; step <= steps; ++step) {
            const Vec2 unit = unit_vector(90.0 * quarter + 90.0 * step / steps);
            const Vec2 point =
                place(centers[static_cast<std::size_t>(quarter)] + Vec2{unit.x * radii.x, unit.y * radii.y});
            if (points.empty() || (point != points.back() && point != points.front())) {
                points.push_back(point);
            }
        }
    }
    return points;
}

std::vector<Vec2> outline_of(const ObjectGeometry& geometry, const Affine& place) {
    if (geometry.form == Form::ellipse || geometry.form == Form::capsule) {
        return rounded_outline(geometry, mirrored_to_size(geometry, place));
    }
    std::vector<Vec2> points = geometry.points;
    std::ranges::transform(points, points.begin(), place);
    if (points.empty()) {
        const std::array<Vec2, 4> corners = place.corners(geometry.size);
        points.assign(corners.begin(), corners.end());
    }
    return points;
}

bool is_upright_box(const std::vector<Vec2>& p) {
    return p.size() == 4 && ((p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y) ||
                             (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x));
}

bool is_flat(const std::vector<Vec2>& points) {
    const Vec2 first = points.front();
    const Vec2 along = std::ranges::max(points, {}, [&](Vec2 point) { return (point - first).length(); }) - first;
    return std::ranges::all_of(points, [&](Vec2 point) {
        return std::abs((point.x - first.x) * along.y - (point.y - first.y) * along.x) <= speck_size * along.length();
    });
}

std::optional<Shape> round_shape(const ObjectGeometry& geometry, const Affine& place) {
    const Vec2 radii = corner_radii(geometry);
    if ((geometry.form != Form::ellipse && geometry.form != Form::capsule) || radii.x <= 0 || radii.y <= 0) {
        return std::nullopt;
    }
    const Affine from_unit_circle = Affine::scale(radii).then(place);
    if (!keeps_circles(from_unit_circle)) {
        return std::nullopt;
    }
    const double radius = from_unit_circle.x_axis.length();
    const Vec2 far = sides_of(geometry) - radii;
    return far == radii ? Shape::circle(radius, place(radii)) : Shape::capsule(place(radii), place(far), radius);
}

} // namespace

Shape shape_of(const ObjectGeometry& geometry, const Affine& outer) {
    const Affine place = geometry.place.then(outer);
    if (const auto round = round_shape(geometry, mirrored_to_size(geometry, place))) {
        return *round;
    }
    const std::vector<Vec2> points = outline_of(geometry, place);
    if (geometry.form == Form::polyline) {
        return Shape::polyline(points);
    }
    if (geometry.points.empty() && (geometry.size.x == 0 || geometry.size.y == 0)) {
        return Shape::segment(place({}), place(geometry.size));
    }
    const Rect box = box_around(points);
    const Shape filled =
        is_upright_box(points) ? Shape::box(box.x, box.y, box.width, box.height) : Shape::polygon(points);
    // An outline with no area is still a line that its author drew.
    return filled.validate().ok() || !is_flat(points) ? filled : Shape::polyline(points);
}

Rect bounds_of(const ObjectGeometry& geometry, const Affine& place) {
    return box_around(outline_of(geometry, place));
}

} // namespace solid2d::detail
