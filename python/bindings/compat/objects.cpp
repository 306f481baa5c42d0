#include "objects.hpp"

#include <unordered_map>

namespace solid2d::python {
namespace compat {
namespace {

double no_smaller_than_a_point(double size) {
    return size >= 0 && size < detail::min_size ? detail::min_size : size;
}

bool is_in_range(const Aabb& box) {
    return detail::within(box.min, max_coordinate) && detail::within(box.max, max_coordinate);
}

/// Cutting a polygon up costs more than a move does, and a game has few different ones.
Shape remembered_polygon(std::span<const Vec2> points) {
    constexpr std::size_t most = 4096;
    static std::unordered_map<std::string, Shape> known;
    static std::string key;
    key.assign(reinterpret_cast<const char*>(points.data()), points.size_bytes());
    if (const auto found = known.find(key); found != known.end()) {
        return found->second;
    }
    Shape made = Shape::polygon(points);
    take(made.validate());
    if (known.size() == most) {
        known.clear();
    }
    known.emplace(key, made);
    return made;
}

std::uint64_t bits_or(const nb::object& value, std::uint64_t otherwise) {
    const std::uint64_t bits = value ? PyLong_AsUnsignedLongLongMask(value.ptr()) : otherwise;
    if (bits == UINT64_MAX && PyErr_Occurred() != nullptr) {
        PyErr_Clear();
        raise_wrong_type("collision_layer and collision_mask", "ints", value);
    }
    return bits;
}

} // namespace

LazyShape LazyShape::box(const Aabb& box) {
    const Vec2 size{no_smaller_than_a_point(box.size().x), no_smaller_than_a_point(box.size().y)};
    if (!(size.x > 0 && size.y > 0 && is_in_range(box))) {
        take(Shape::box(box.min.x, box.min.y, size.x, size.y).validate());
    }
    LazyShape made;
    // The far corner as it was given: adding the size back can round.
    made.bounds_ = {box.min, detail::highest(box.max, box.min + Vec2{detail::min_size, detail::min_size})};
    return made;
}

LazyShape LazyShape::capsule(Vec2 from, Vec2 to, double radius) {
    LazyShape made;
    made.from_ = from;
    made.to_ = to;
    made.radius_ = no_smaller_than_a_point(radius);
    made.bounds_ = Aabb{detail::lowest(from, to), detail::highest(from, to)}.grown(made.radius_);
    if (!(made.radius_ > 0 && is_in_range({from, to}) && is_in_range(made.bounds_))) {
        take((from == to ? Shape::circle(made.radius_, from) : Shape::capsule(from, to, made.radius_)).validate());
    }
    return made;
}

LazyShape LazyShape::polygon(std::vector<Vec2> points) {
    LazyShape made;
    if (points.size() >= 3) {
        made.bounds_ = Aabb::around(points);
        made.points_ = std::move(points);
    }
    return made;
}

Shape LazyShape::shape() const {
    if (!points_.empty()) {
        return remembered_polygon(points_);
    }
    return detail::ShapeAccess::simple(radius_ > 0 ? detail::line_piece(from_, to_, radius_)
                                                   : detail::Convex::of(bounds_));
}

std::vector<Vec2> read_vertices(nb::handle vertices) {
    const nb::tuple items(vertices);
    std::vector<Vec2> points;
    points.reserve(items.size());
    for (const nb::handle item : items) {
        points.push_back(read_point(item, "each of vertices"));
        if (!detail::within(points.back(), max_coordinate)) {
            raise(detail::out_of_range("each of vertices", points.back(), max_coordinate));
        }
    }
    return points;
}

LazyShape read_shape(nb::handle shape) {
    if (const nb::object offset = optional_attribute<"offset">(shape)) {
        const auto from = read_point(offset, "offset");
        if (const nb::object width = optional_attribute<"width">(shape)) {
            return LazyShape::box(
                {from, from + Vec2{read<double>(width, "width"), read_attribute<double, "height">(shape)}});
        }
        if (const nb::object radius = optional_attribute<"radius">(shape)) {
            const nb::object height = optional_attribute<"height">(shape);
            const Vec2 to{from.x, from.y + (height ? read<double>(height, "height") : 0)};
            return LazyShape::capsule(from, to, read<double>(radius, "radius"));
        }
    }
    if (const nb::object vertices = optional_attribute<"vertices">(shape)) {
        return LazyShape::polygon(read_vertices(vertices));
    }
    raise_wrong_type("collision_shape", "a RectangleShape, CircleShape, CapsuleShape or CollisionPolygon", shape);
}

Vec2 read_position(nb::handle object) {
    const Vec2 position{read_attribute<double, "x">(object), read_attribute<double, "y">(object)};
    if (!detail::within(position, max_coordinate)) {
        raise(detail::out_of_range("(x, y)", position, max_coordinate));
    }
    return position;
}

void read_shapes(nb::handle object, std::vector<PlacedLazyShape>& out) {
    const Vec2 position = read_position(object);
    const nb::object several = optional_attribute<"collision_shapes">(object);
    if (several && read<bool>(several, "collision_shapes")) {
        for (const nb::handle shape : nb::tuple(several)) {
            out.push_back({read_shape(shape), position});
        }
    } else if (const nb::object shape = attribute<"collision_shape">(object); !shape.is_none()) {
        out.push_back({read_shape(shape), position});
    }
}

LayerAndMask::LayerAndMask(nb::handle object)
    : layer(bits_or(optional_attribute<"collision_layer">(object), 1)),
      mask(bits_or(optional_attribute<"collision_mask">(object), all_layers)) {}

detail::Separation separation_of(const PlacedLazyShape& a, const PlacedLazyShape& b) {
    if (!a.bounds().grown(detail::eps).meets(b.bounds())) {
        return {};
    }
    const std::pair shapes{a.shape.shape(), b.shape.shape()};
    const detail::Convex first = detail::ShapeAccess::view(shapes.first);
    const detail::Convex second = detail::ShapeAccess::view(shapes.second);
    detail::Separation found = detail::separation_of_shapes({second, b.position}, {first, a.position});
    if (first.is_circle() && second.is_circle() && a.position + first.a == b.position + second.a) {
        found.normal = {1, 0}; // Any direction parts these, and the original's is to the right.
    }
    return found;
}

} // namespace compat

void bind_compat(nb::module_& module) {
    compat::bind_overlaps(module);
    compat::bind_terrain(module);
    compat::bind_moves(module);
}

} // namespace solid2d::python
