// The overlay, y-sorting and the search for ghosts.
#include "module.hpp"

namespace solid2d::python {
namespace {

auto ghosts_of(const WorldObject& world, const Typed<"Iterable[Numbers]">& pictures, const BodyObject* walker,
               const nb::kwargs& filter) {
    if (walker != nullptr && !filter.empty()) {
        raise(PyExc_ValueError, "give a walker or a filter, not both");
    }
    const auto rects = read<std::vector<Rect>>(pictures, "pictures");
    return to_python(take(walker != nullptr
                              ? find_ghosts(world.core, rects, walker->live_id())
                              : find_ghosts(world.core, rects, read_filter(world.layers.resolve(filter)))));
}

auto sorted_by_baseline(WorldObject& world, const Bodies& bodies) {
    std::vector<SortedBody> sorted;
    take(y_sort(world.core, read_bodies(bodies, "bodies"), sorted));
    return list_of(sorted, Reporter{world});
}

auto style_record(const OverlayStyle& style) {
    return record<"OverlayStyle">(to_python(std::string_view(style.label)), to_python(style.red),
                                  to_python(style.green), to_python(style.blue), to_python(style.fill_alpha));
}

Typed<"dict[OverlayRole, OverlayStyle]"> all_styles() {
    nb::dict styles;
    for (const OverlayStyle& style : overlay_styles()) {
        styles[to_python(static_cast<OverlayRole>(styles.size()))] = style_record(style);
    }
    return styles;
}

void build_overlay(Overlay& overlay, const WorldObject& world, const nb::kwargs& keywords) {
    take(overlay.build(world.core, read<OverlayOptions>(keywords, "options")));
}

auto paths_of(const Overlay& overlay) {
    const std::vector<Vec2> points(overlay.points().begin(), overlay.points().end());
    return list_of(std::vector(overlay.paths().begin(), overlay.paths().end()), [&](const OverlayPath& path) {
        const auto own = std::span(points).subspan(path.first, path.count);
        return record<"OverlayPath">(list_of(own, [](Vec2 point) { return to_python(point); }), to_python(path.role),
                                     to_python(path.filled != 0));
    });
}

} // namespace

void bind_drawing(nb::module_& module) {
    nb::class_<Overlay>(module, "Overlay", "Lines and convex polygons that show a world, for any renderer.")
        .def(nb::init<>())
        .def("build", build_overlay, "world"_a, "options"_a,
             nb::sig("def build(self, world: World, **options: Unpack[OverlayOptions]) -> None"),
             "Replaces the paths with those of the world as it is now.")
        .def_prop_ro("paths", paths_of, "In world px, to be drawn in order.")
        .def("__repr__",
             [](const Overlay& self) { return nb::str("<Overlay: paths={}>").format(self.paths().size()); });
    module.def("overlay_styles", all_styles, "The label and colour of each role.");
    module.def(
        "overlay_style",
        [](const Word<OverlayRole>& role) { return style_record(overlay_style(read<OverlayRole>(role, "role"))); },
        "role"_a, "The label and colour of one role.");
    module.def("find_ghosts", ghosts_of, "world"_a, "pictures"_a, "walker"_a = nb::none(), "filter"_a,
               nb::sig("def find_ghosts(world: World, pictures: Iterable[Numbers], walker: Body | None = None, "
                       "**filter: Unpack[Filter]) -> list[Ghost]"),
               "Of the rectangles of sprites that are meant to be solid, those that would not stop the walker, or a\n"
               "body with the filter's `mask` and `layer`.");
    module.def("y_sort", sorted_by_baseline, "world"_a, "bodies"_a,
               "The bodies in the order to draw them, from back to front. Those on one baseline keep their order.");
}

} // namespace solid2d::python
