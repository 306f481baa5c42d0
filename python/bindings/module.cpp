#include "module.hpp"

using namespace solid2d::python;

NB_MODULE(_core, module) { // NOLINT(performance-unnecessary-value-param): nanobind's signature.
    // A game that ends with its world still in a global has leaked nothing.
    nb::set_leak_warnings(false);
    module.doc() = "The compiled part of solid2d. Import its names from solid2d.";
    module.def("version", solid2d::version, "The library's version, such as '1.2.3'.");
    module.attr("all_layers") = solid2d::all_layers;
    module.attr("max_coordinate") = solid2d::max_coordinate;
    module.attr("max_speed") = solid2d::max_speed;

    WorldClass world(module, "World", "Bodies and tiles, and all that moves them or asks about them.",
                     collected<WorldObject>(), nb::is_weak_referenceable());
    bind_shapes(module);
    bind_levels(module);
    bind_move_result(module);
    bind_world(world);
    bind_bodies(module, world);
    bind_tiles(module, world);
    bind_queries(world);
    bind_batches(module, world);
    bind_runner(module);
    bind_fixed_step(module);
    bind_navigator(module);
    bind_checker(module);
    bind_drawing(module);
    bind_compat(module);
}
