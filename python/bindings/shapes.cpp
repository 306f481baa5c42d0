// Shape, and the tests on shapes that are in no world.
#include "arrays.hpp"
#include "module.hpp"

#include "geometry/convex.hpp"

namespace solid2d::python {
namespace {

Shape valid(Shape shape) {
    take(shape.validate());
    return shape;
}

void bind_shape_makers(nb::class_<Shape>& shape) {
    const auto box = [](Rect rect) { return valid(Shape::box(rect.x, rect.y, rect.width, rect.height)); };
    shape
        .def_static(
            "box", [box](double x, double y, double width, double height) { return box({x, y, width, height}); }, "x"_a,
            "y"_a, "width"_a, "height"_a, "An upright box, by its top left corner and its size.")
        .def_static(
            "box", [box](const Numbers& rect) { return box(read<Rect>(rect, "rect")); }, "rect"_a,
            "The same, from a Rect or any four numbers.")
        .def_static(
            "footprint", [](double width, double height) { return valid(Shape::footprint(width, height)); }, "width"_a,
            "height"_a, "A box whose bottom centre is the position: where a character's feet are.")
        .def_static(
            "sprite_footprint",
            [](const Numbers& size, const Numbers& share) {
                const auto sprite = read<Vec2>(size, "sprite_size");
                return valid(share.is_none() ? Shape::sprite_footprint(sprite)
                                             : Shape::sprite_footprint(sprite, read<Vec2>(share, "share")));
            },
            "sprite_size"_a, "share"_a = nb::none(),
            "A box at the foot of a top-down sprite, with these shares of its size: (0.625, 0.25) if None.")
        .def_static(
            "circle",
            [](double radius, const Numbers& center) {
                return valid(Shape::circle(radius, read<Vec2>(center, "center")));
            },
            "radius"_a, "center"_a = nb::make_tuple(0, 0), "All within `radius` of a point.")
        .def_static(
            "capsule",
            [](const Numbers& start, const Numbers& end, double radius) {
                return valid(Shape::capsule(read<Vec2>(start, "start"), read<Vec2>(end, "end"), radius));
            },
            "start"_a, "end"_a, "radius"_a, "All within `radius` of a line.")
        .def_static(
            "segment",
            [](const Numbers& start, const Numbers& end) {
                return valid(Shape::segment(read<Vec2>(start, "start"), read<Vec2>(end, "end")));
            },
            "start"_a, "end"_a, "A line with no width.")
        .def_static(
            "polygon", [](const Points& points) { return valid(Shape::polygon(read_points(points, "points"))); },
            "points"_a, "A filled outline: convex or concave, of either winding.")
        .def_static(
            "polyline", [](const Points& points) { return valid(Shape::polyline(read_points(points, "points"))); },
            "points"_a, "An open chain of segments.")
        .def_static(
            "compound",
            [](const nb::typed<nb::iterable, Shape>& parts) {
                return valid(Shape::compound(read<std::vector<Shape>>(parts, "parts")));
            },
            "parts"_a, "Several shapes as one.");
}

auto pieces_of(const Shape& shape) {
    return to_python(shape.pieces());
}

using ShapeState = Typed<"list[tuple[list[tuple[float, float]], float]]">;

/// Games keep pickles in their save files, so this form is fixed: the points and the radius of each piece.
ShapeState state_of(const Shape& shape) {
    return nb::object(list_of(shape.pieces(), [](const Piece& piece) {
        return nb::make_tuple(list_of(piece.points, [](Vec2 at) { return nb::make_tuple(at.x, at.y); }), piece.radius);
    }));
}

void set_state(Shape& shape, const ShapeState& state) {
    std::vector<Piece> pieces;
    for (const nb::handle piece : read_items(state, "state")) {
        pieces.push_back({read<std::vector<Vec2>>(piece[0], "points"), read<double>(piece[1], "radius")});
    }
    new (&shape) Shape(valid(detail::ShapeAccess::from_pieces(pieces)));
}

auto overlap_of(const Shape& a, const Numbers& a_position, const Shape& b, const Numbers& b_position) {
    return to_python(take(overlap(a, read<Vec2>(a_position, "a_position"), b, read<Vec2>(b_position, "b_position"))));
}

auto sweep_of(const Shape& a, const Numbers& a_position, const Numbers& delta, const Shape& b,
              const Numbers& b_position) {
    return to_python(take(sweep(a, read<Vec2>(a_position, "a_position"), read<Vec2>(delta, "delta"), b,
                                read<Vec2>(b_position, "b_position"))));
}

} // namespace

void bind_shapes(nb::module_& module) {
    nb::class_<Shape> shape(module, "Shape", nb::is_final(),
                            "An immutable outline in px, relative to the position of whatever has it.");
    bind_shape_makers(shape);
    shape.def_prop_ro(
             "bounds", [](const Shape& self) { return to_python(self.bounds()); }, "The rectangle around it.")
        .def_prop_ro("pieces", pieces_of, "Its convex parts.")
        .def("__getstate__", state_of)
        .def("__setstate__", set_state, "state"_a)
        .def("__copy__", [](const Shape& self) { return self; })
        .def("__deepcopy__", [](const Shape& self, const Typed<"object">& /*memo*/) { return self; })
        .def("__repr__", [](const Shape& self) {
            return nb::str("<Shape: pieces={}, bounds={}>").format(self.pieces().size(), to_python(self.bounds()));
        });
    module.def("overlap", overlap_of, "a"_a, "a_position"_a, "b"_a, "b_position"_a,
               "How to take `a` out of `b`. None if they are apart or only touch.");
    module.def("sweep", sweep_of, "a"_a, "a_position"_a, "delta"_a, "b"_a, "b_position"_a,
               "Where `a`, moved by `delta`, first hits `b`. None if it misses or only grazes it.");
}

} // namespace solid2d::python
