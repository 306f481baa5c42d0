// Overlaps between a game's objects, and the tests on two bare shapes.
#include "objects.hpp"

namespace solid2d::python::compat {
namespace {

using Shapes = std::span<const PlacedLazyShape>;
using MaybeHit = Typed<"CollisionHit | None">;
using Objects = Typed<"Iterable[Any]">;

MaybeHit deepest_hit(nb::handle a, Shapes own, nb::handle b, Shapes theirs) {
    detail::Separation deepest;
    for (const PlacedLazyShape& one : own) {
        for (const PlacedLazyShape& other : theirs) {
            const detail::Separation found = separation_of(one, other);
            deepest = found.distance < deepest.distance ? found : deepest;
        }
    }
    if (deepest.distance >= -detail::eps) {
        return nb::none();
    }
    return nb::object(record<"CollisionHit">(a, b, to_python(deepest.normal), to_python(-deepest.distance)));
}

MaybeHit check_collision(const Any& a, const Any& b) {
    if (!LayerAndMask(a).meets(LayerAndMask(b))) {
        return nb::none();
    }
    std::vector<PlacedLazyShape> shapes;
    shapes.reserve(2);
    read_shapes(a, shapes);
    const std::size_t own = shapes.size();
    read_shapes(b, shapes);
    return deepest_hit(a, Shapes(shapes).first(own), b, Shapes(shapes).subspan(own));
}

Typed<"list[CollisionHit]"> hits_of(const Any& object, const Objects& others, bool first_only) {
    const LayerAndMask filter(object);
    std::vector<PlacedLazyShape> own;
    std::vector<PlacedLazyShape> theirs;
    read_shapes(object, own);
    nb::list hits;
    for (const nb::handle other : nb::tuple(others)) {
        if (other.is(object) || !filter.meets(LayerAndMask(other))) {
            continue;
        }
        theirs.clear();
        read_shapes(other, theirs);
        if (const MaybeHit hit = deepest_hit(object, own, other, theirs); !hit.is_none()) {
            hits.append(hit);
            if (first_only) {
                break;
            }
        }
    }
    return hits;
}

/// The owners of each two shapes that overlap, once and in order. A fresh world gives out the indices 0, 1, 2 and on.
std::set<std::pair<std::size_t, std::size_t>> overlapping_owners(Shapes shapes, std::span<const std::size_t> starts) {
    World world;
    std::vector<std::size_t> owners;
    for (std::size_t owner = 0; owner + 1 < starts.size(); ++owner) {
        for (const PlacedLazyShape& placed : shapes.subspan(starts[owner], starts[owner + 1] - starts[owner])) {
            if (!placed.shape.is_ignored()) {
                take(world.add(
                    {.type = BodyType::character, .position = placed.position, .shape = placed.shape.shape()}));
                owners.push_back(owner);
            }
        }
    }
    std::vector<Collision> found;
    world.query_pairs(found);
    std::set<std::pair<std::size_t, std::size_t>> pairs;
    for (const Collision& pair : found) {
        pairs.insert(std::minmax(owners[pair.a.body.index], owners[pair.b.body.index]));
    }
    return pairs;
}

Typed<"list[CollisionHit]"> hits_among(const Objects& given) {
    const nb::tuple objects(given);
    std::vector<PlacedLazyShape> shapes;
    std::vector<std::size_t> starts{0};
    for (const nb::handle object : objects) {
        read_shapes(object, shapes);
        starts.push_back(shapes.size());
    }
    const auto shapes_of = [&](std::size_t i) { return Shapes(shapes).subspan(starts[i], starts[i + 1] - starts[i]); };
    nb::list hits;
    for (const auto& [a, b] : overlapping_owners(shapes, starts)) {
        if (a != b && LayerAndMask(objects[a]).meets(LayerAndMask(objects[b]))) {
            if (const MaybeHit hit = deepest_hit(objects[a], shapes_of(a), objects[b], shapes_of(b)); !hit.is_none()) {
                hits.append(hit);
            }
        }
    }
    return hits;
}

using Point = const Numbers&;
using Bounds = const Numbers&;
using Radius = const Number&;
using Vertices = const Typed<"Points">&;

PlacedLazyShape rect_of(Bounds bounds) {
    return {LazyShape::box(read_bounds(bounds))};
}

PlacedLazyShape capsule_of(Point from, Point to, Radius radius) {
    return {LazyShape::capsule(read_point(from, "an end"), read_point(to, "an end"), read<double>(radius, "radius"))};
}

PlacedLazyShape circle_of(Point center, Radius radius) {
    const auto at = read_point(center, "center");
    return {LazyShape::capsule(at, at, read<double>(radius, "radius"))};
}

/// Measured from its first point, so that it is the same polygon wherever the game moves it.
PlacedLazyShape polygon_of(nb::handle vertices) {
    std::vector<Vec2> points = read_vertices(vertices);
    const Vec2 first = points.empty() ? Vec2{} : points.front();
    for (Vec2& point : points) {
        point -= first;
    }
    return {LazyShape::polygon(std::move(points)), first};
}

/// Unlike everywhere else, shapes that only touch count.
Typed<"CollisionInfo | None"> info_of(const PlacedLazyShape& a, const PlacedLazyShape& b) {
    const detail::Separation found = separation_of(a, b);
    if (found.distance > detail::eps) {
        return nb::none();
    }
    return nb::object(record<"CollisionInfo">(to_python(found.normal), to_python(std::max(0.0, -found.distance))));
}

void bind_pair_tests(nb::module_& module) {
    const char* doc = "None if they are apart. The normal is from the first toward the second, and touching counts.";
    module.def(
        "rect_vs_rect", [](Bounds a, Bounds b) { return info_of(rect_of(a), rect_of(b)); }, "r1_bounds"_a,
        "r2_bounds"_a, doc);
    module.def(
        "rect_vs_circle", [](Bounds a, Point b, Radius r) { return info_of(rect_of(a), circle_of(b, r)); },
        "rect_bounds"_a, "circle_center"_a, "circle_radius"_a, doc);
    module.def(
        "circle_vs_circle",
        [](Point a, Radius q, Point b, Radius r) { return info_of(circle_of(a, q), circle_of(b, r)); }, "c1_center"_a,
        "c1_radius"_a, "c2_center"_a, "c2_radius"_a, doc);
    module.def(
        "polygon_vs_rect", [](Vertices a, Bounds b) { return info_of(polygon_of(a), rect_of(b)); }, "poly_vertices"_a,
        "rect_bounds"_a, doc);
    module.def(
        "polygon_vs_circle", [](Vertices a, Point b, Radius r) { return info_of(polygon_of(a), circle_of(b, r)); },
        "poly_vertices"_a, "circle_center"_a, "circle_radius"_a, doc);
    module.def(
        "polygon_vs_polygon", [](Vertices a, Vertices b) { return info_of(polygon_of(a), polygon_of(b)); },
        "p1_vertices"_a, "p2_vertices"_a, doc);
    module.def(
        "capsule_vs_rect",
        [](Point from, Point to, Radius r, Bounds b) { return info_of(capsule_of(from, to, r), rect_of(b)); },
        "cap_p1"_a, "cap_p2"_a, "cap_radius"_a, "rect_bounds"_a, doc);
    module.def(
        "capsule_vs_circle",
        [](Point from, Point to, Radius q, Point b, Radius r) {
            return info_of(capsule_of(from, to, q), circle_of(b, r));
        },
        "cap_p1"_a, "cap_p2"_a, "cap_radius"_a, "circle_center"_a, "circle_radius"_a, doc);
    module.def(
        "capsule_vs_polygon",
        [](Point from, Point to, Radius r, Vertices b) { return info_of(capsule_of(from, to, r), polygon_of(b)); },
        "cap_p1"_a, "cap_p2"_a, "cap_radius"_a, "poly_vertices"_a, doc);
    module.def(
        "capsule_vs_capsule",
        [](Point p1, Point p2, Radius r1, Point q1, Point q2, Radius r2) {
            return info_of(capsule_of(p1, p2, r1), capsule_of(q1, q2, r2));
        },
        "p1"_a, "p2"_a, "r1"_a, "q1"_a, "q2"_a, "r2"_a, doc);
}

void bind_polygon_tests(nb::module_& module) {
    const char* doc = "Whether they overlap. The polygon's vertices are in the world.";
    module.def(
        "rect_polygon_collision",
        [](double x, double y, double width, double height, Vertices vertices) {
            return overlaps({LazyShape::box(Aabb::of({x, y, width, height}))}, polygon_of(vertices));
        },
        "rect_x"_a, "rect_y"_a, "rect_w"_a, "rect_h"_a, "vertices"_a, doc);
    module.def(
        "circle_polygon_collision",
        [](Point center, Radius r, Vertices vertices) { return overlaps(circle_of(center, r), polygon_of(vertices)); },
        "center"_a, "radius"_a, "vertices"_a, doc);
    module.def(
        "check_sprite_polygon_collision",
        [](const Any& sprite, const Any& polygon) {
            return overlaps({read_shape(attribute<"collision_shape">(sprite)), read_position(sprite)},
                            polygon_of(attribute<"vertices">(polygon)));
        },
        "sprite"_a, "polygon"_a, doc);
}

} // namespace

void bind_overlaps(nb::module_& module) {
    module.def("check_collision", check_collision, "obj_a"_a, "obj_b"_a,
               "The overlap of two objects that interact; None if they only touch.\nOf `collision_shapes`, the deepest "
               "counts.");
    module.def("hits_of", hits_of, "obj"_a, "others"_a, "first_only"_a);
    module.def("hits_among", hits_among, "objects"_a);
    bind_pair_tests(module);
    bind_polygon_tests(module);
}

} // namespace solid2d::python::compat
