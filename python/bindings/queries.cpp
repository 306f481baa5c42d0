// The calls of World that ask and change nothing.
#include "module.hpp"

namespace solid2d::python {
namespace {

template <class Found, class... Asked>
auto ask(WorldObject& world, const nb::dict& filter, auto query, const Asked&... asked) {
    std::vector<Found> found;
    take((world.core.*query)(asked..., found, read_filter(world.layers.resolve(filter))));
    return list_of(found, Reporter{world});
}

using Keywords = const nb::kwargs&;

auto query_point(WorldObject& world, const Numbers& point, Keywords filter) {
    return ask<Collider>(world, filter, &World::query_point, read<Vec2>(point, "point"));
}

auto query_box(WorldObject& world, const Numbers& box, Keywords filter) {
    return ask<Collider>(world, filter, &World::query_box, read<Rect>(box, "box"));
}

auto query_shape(WorldObject& world, const Shape& shape, const Numbers& position, Keywords filter) {
    return ask<Overlap>(world, filter, &World::query_shape, shape, read<Vec2>(position, "position"));
}

auto query_outlines(WorldObject& world, const Numbers& box, Keywords filter) {
    return ask<PlacedShape>(world, filter, &World::query_outlines, read<Rect>(box, "box"));
}

auto query_pairs(WorldObject& world) {
    std::vector<Collision> pairs;
    world.core.query_pairs(pairs);
    return list_of(pairs, Reporter{world});
}

auto tile_at(WorldObject& world, const Numbers& point) {
    return optional_of(take(world.core.tile_at(read<Vec2>(point, "point"))), Reporter{world});
}

auto cast_ray(WorldObject& world, const Numbers& origin, const Numbers& delta, Keywords filter) {
    return optional_of(take(world.core.cast_ray(read<Vec2>(origin, "origin"), read<Vec2>(delta, "delta"),
                                                read_filter(world.layers.resolve(filter)))),
                       Reporter{world});
}

auto cast_shape(WorldObject& world, const Shape& shape, const Numbers& origin, const Numbers& delta, Keywords filter) {
    return optional_of(take(world.core.cast_shape(shape, read<Vec2>(origin, "origin"), read<Vec2>(delta, "delta"),
                                                  read_filter(world.layers.resolve(filter)))),
                       Reporter{world});
}

Collider read_collider(nb::handle value) {
    if (instance_in<BodyObject>(value) != nullptr) {
        return {.body = read_body(value, "collider")};
    }
    if (!nb::hasattr(value, "tile_layer")) {
        raise_wrong_type("collider", "a Collider or a Body", value);
    }
    Collider collider{.kind = read<ColliderKind>(value.attr("kind"), "kind")};
    if (const LayerObject* layer = instance_in<LayerObject>(value.attr("tile_layer"))) {
        collider.tile_layer = layer->id;
        read(value.attr("cell"), "cell", collider.cell);
        read(value.attr("tile"), "tile", collider.tile);
    } else {
        collider.body = read_body(value.attr("body"), "the collider's body");
    }
    return collider;
}

template <auto about> auto ask_about(const WorldObject& world, const Typed<"Collider | Body">& collider) {
    return to_python(take((world.core.*about)(read_collider(collider))));
}

auto properties_of(const WorldObject& world, const Typed<"Collider | Body">& collider) {
    return to_python(take(world.core.properties(read_collider(collider))), world.float_properties);
}

} // namespace

Filter read_filter(const nb::dict& keywords) {
    Filter filter;
    read_options<Filter>(keywords, [&]<class Field>(Field field) -> decltype(auto) {
        if constexpr (Field::name == "ignore") {
            return OptionalBody{filter.ignore};
        } else {
            return field(filter);
        }
    });
    return filter;
}

void bind_queries(WorldClass& world) {
    world
        .def("query_point", query_point, "point"_a, "filter"_a,
             nb::sig("def query_point(self, point: Numbers, **filter: Unpack[Filter]) -> list[Collider]"),
             "What is at the point, in order of id, bodies before tiles. A point on an edge is inside.")
        .def("query_box", query_box, "box"_a, "filter"_a,
             nb::sig("def query_box(self, box: Numbers, **filter: Unpack[Filter]) -> list[Collider]"),
             "What overlaps the rectangle. Touching is not overlapping.")
        .def("query_shape", query_shape, "shape"_a, "position"_a, "filter"_a,
             nb::sig(
                 "def query_shape(self, shape: Shape, position: Numbers, **filter: Unpack[Filter]) -> list[Overlap]"),
             "What the shape would overlap there, and how deeply.")
        .def("query_outlines", query_outlines, "box"_a, "filter"_a,
             nb::sig("def query_outlines(self, box: Numbers, **filter: Unpack[Filter]) -> list[PlacedShape]"),
             "The shapes of what query_box() finds.")
        .def("query_pairs", query_pairs,
             "Every two bodies that interact and overlap now, once. Two solids are no pair.")
        .def("tile_at", tile_at, "point"_a, "The tile in the cell at this point, on the last layer that has one there.")
        .def("cast_ray", cast_ray, "origin"_a, "delta"_a, "filter"_a,
             nb::sig("def cast_ray(self, origin: Numbers, delta: Numbers, **filter: Unpack[Filter]) -> Hit | None"),
             "The nearest hit from `origin` to `origin + delta`. A ray that starts inside a solid hits it at time 0.")
        .def("cast_shape", cast_shape, "shape"_a, "origin"_a, "delta"_a, "filter"_a,
             nb::sig("def cast_shape(self, shape: Shape, origin: Numbers, delta: Numbers, **filter: Unpack[Filter])"
                     " -> Hit | None"),
             "The first thing that the shape would hit on that way.")
        .def("properties", properties_of, "collider"_a,
             "Those of the tile, or of the level object that the body was made from.")
        .def("class_name", ask_about<&World::class_name>, "collider"_a,
             "That of the tile or the level object, or the name of an IntGrid value.")
        .def("rule", ask_about<&World::rule>, "collider"_a,
             "Why a level made this a collider. Empty for what the game added.");
}

} // namespace solid2d::python
