// The batch forms of World: one call for many bodies or casts.
#include "arrays.hpp"
#include "module.hpp"

namespace solid2d::python {
namespace {

struct Hits {
    std::vector<Hit> hits;
    std::vector<nb::object> owners{};

    void references(const auto& visit) { std::ranges::for_each(owners, visit); }
};

bool is_hit(const Hit& hit) {
    return hit.collider.kind != ColliderKind::none;
}

template <auto get> Floats read_all(const WorldObject& world, const Bodies& bodies, const Floats& out) {
    const std::vector<BodyId> ids = read_bodies(bodies, "bodies");
    std::vector<Vec2> values(ids.size());
    take((world.core.*get)(ids, values));
    return points_array(values, out);
}

void set_velocities(WorldObject& world, const Bodies& bodies, const Points& velocities) {
    const std::vector<Vec2> values = read_points(velocities, "velocities");
    take(world.core.set_velocities(read_bodies(bodies, "bodies"), values));
}

auto move_all(WorldObject& world, const Bodies& bodies, const Points& deltas, const Word<Response>& response) {
    require_numpy();
    const std::vector<Vec2> moves = read_points(deltas, "deltas");
    const std::vector<BodyId> ids = read_bodies(bodies, "bodies");
    std::vector<MoveFlags> flags(ids.size());
    take(world.core.move_many(ids, moves, flags, read<Response>(response, "response")));
    return to_python(flags);
}

Hits cast_all(WorldObject& world, const Shape* shape, nb::handle origins, nb::handle deltas, const nb::dict& keywords) {
    const std::vector<Vec2> from = read_points(origins, "origins");
    const std::vector<Vec2> by = read_points(deltas, "deltas");
    const Filter filter = read_filter(world.layers.resolve(keywords));
    Hits found{std::vector<Hit>(from.size())};
    take(shape != nullptr ? world.core.cast_shapes(*shape, from, by, found.hits, filter)
                          : world.core.cast_rays(from, by, found.hits, filter));
    found.owners.reserve(from.size());
    for (const Hit& hit : found.hits) {
        found.owners.push_back(world.handles.owner_of(hit.collider));
    }
    return found;
}

auto hit_at(const Hits& self, Py_ssize_t index) {
    const auto place = static_cast<std::size_t>(index < 0 ? index + std::ssize(self.hits) : index);
    if (place >= self.hits.size()) {
        throw nb::index_error("there is no such cast");
    }
    return optional_of(is_hit(self.hits[place]) ? std::optional(self.hits[place]) : std::nullopt,
                       [&](const Hit& hit) { return report(hit, self.owners[place]); });
}

void bind_hits(nb::module_& module) {
    using Self = const Hits&;
    nb::class_<Hits>(module, "Hits", "What many casts hit: as arrays, or by index as a Hit or None.", collected<Hits>(),
                     nb::is_final())
        .def_prop_ro(
            "hit", [](Self self) { return column_of(self.hits, is_hit); }, "Whether each cast hit anything.")
        .def_prop_ro(
            "time", [](Self self) { return column_of(self.hits, &Hit::time); },
            "The share that was free; 1 for a miss.")
        .def_prop_ro(
            "point", [](Self self) { return column_of(self.hits, &Hit::point); }, "Of shape (n, 2).")
        .def_prop_ro(
            "normal", [](Self self) { return column_of(self.hits, &Hit::normal); }, "Of shape (n, 2).")
        .def("__len__", [](Self self) { return self.hits.size(); })
        .def("__getitem__", hit_at)
        .def("__iter__",
             [](nb::handle self) { return Typed<"Iterator[Hit | None]">(nb::steal(PySeqIter_New(self.ptr()))); })
        .def("__repr__", [](Self self) {
            return nb::str("<Hits: {} of {} casts>").format(std::ranges::count_if(self.hits, is_hit), self.hits.size());
        });
}

} // namespace

void bind_batches(nb::module_& module, WorldClass& world) {
    bind_hits(module);
    world
        .def("positions", read_all<&World::positions>, "bodies"_a, "out"_a = nb::none(),
             "The bodies' positions, in an array of shape (n, 2): `out`, or a new one.")
        .def("velocities", read_all<&World::velocities>, "bodies"_a, "out"_a = nb::none(),
             "The bodies' velocities, in an array of shape (n, 2): `out`, or a new one.")
        .def("set_velocities", set_velocities, "bodies"_a, "velocities"_a,
             "Sets them from an array of shape (n, 2). All is checked before anything is set.")
        .def("move_many", move_all, "bodies"_a, "deltas"_a, "response"_a = "slide",
             "move() for each body, by an array of shape (n, 2). All is checked before anything moves.")
        .def(
            "cast_rays",
            [](WorldObject& self, const Points& origins, const Points& deltas, const nb::kwargs& filter) {
                return cast_all(self, nullptr, origins, deltas, filter);
            },
            "origins"_a, "deltas"_a, "filter"_a,
            nb::sig("def cast_rays(self, origins: Points, deltas: Points, **filter: Unpack[Filter]) -> Hits"),
            "cast_ray() for each row of two arrays of shape (n, 2).")
        .def(
            "cast_shapes",
            [](WorldObject& self, const Shape& shape, const Points& origins, const Points& deltas,
               const nb::kwargs& filter) { return cast_all(self, &shape, origins, deltas, filter); },
            "shape"_a, "origins"_a, "deltas"_a, "filter"_a,
            nb::sig("def cast_shapes(self, shape: Shape, origins: Points, deltas: Points, **filter: Unpack[Filter])"
                    " -> Hits"),
            "cast_shape() for each row of two arrays of shape (n, 2).");
}

} // namespace solid2d::python
