// The parts of solid2d._core. Each file binds one.
#pragma once

#include "collected.hpp"
#include "reports.hpp"

namespace solid2d::python {

using WorldClass = nb::class_<WorldObject>;

void bind_shapes(nb::module_& module);
void bind_levels(nb::module_& module);
void bind_move_result(nb::module_& module);
void bind_bodies(nb::module_& module, WorldClass& world);
void bind_tiles(nb::module_& module, WorldClass& world);
void bind_world(WorldClass& world);
void bind_queries(WorldClass& world);
void bind_batches(nb::module_& module, WorldClass& world);
void bind_runner(nb::module_& module);
void bind_runner_moves(nb::handle runner);
void bind_fixed_step(nb::module_& module);
void bind_navigator(nb::module_& module);
void bind_checker(nb::module_& module);
void bind_drawing(nb::module_& module);
void bind_compat(nb::module_& module);

struct LevelHolder {
    Level core;
    nb::object objects{};  ///< Made once, so that a loop over level.objects[i] is not quadratic.
    nb::object origin{};   ///< A LevelOrigin, from which a pickle loads it again. Null for an empty level.
    std::size_t index = 0; ///< Among the levels that its origin loads.

    void references(const auto& visit) {
        visit(objects);
        visit(origin);
    }
};

Typed<"AddedLevel"> add_level(WorldObject& world, LevelHolder& level, const LevelPlacement& placement);
Filter read_filter(const nb::dict& keywords);
const FloatNames& floats_of(const Level& level);
/// The keywords that World.add() takes, but for `user_data` and `parent`.
nb::dict describe(const BodyDef& def);

} // namespace solid2d::python
