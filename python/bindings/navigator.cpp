// Paths, steering and line of sight.
#include "arrays.hpp"
#include "module.hpp"

namespace solid2d::python {
namespace {

using InputDict = Typed<"dict[str, Any]">;
using GivenHazards = Typed<"Hazards | None">;

Hazards read_hazards(nb::handle value) {
    return read<std::optional<Hazards>>(value, "hazards").value_or(Hazards{});
}

void make_navigator(Navigator* self, const Typed<"Shape">& shape, const GivenHazards& hazards,
                    const nb::kwargs& keywords) {
    new (self) Navigator(read<Shape>(shape, "shape"), read_filter(keywords), read_hazards(hazards));
}

Navigator navigator_for(const WorldObject& world, const Typed<"Body">& body, const GivenHazards& hazards) {
    const Hazards avoided = read_hazards(hazards);
    return take(Navigator::for_body(world.core, read_body(body, "body"), avoided));
}

auto path_between(Navigator& self, const WorldObject& world, const Numbers& start, const Numbers& goal,
                  const nb::kwargs& keywords) {
    const auto from = read<Vec2>(start, "start");
    const auto to = read<Vec2>(goal, "goal");
    return to_python(take(self.find_path(world.core, from, to, read<PathOptions>(keywords, "options"))));
}

auto route_between(Navigator& self, const WorldObject& world, const Numbers& start, const Numbers& goal,
                   const Runner& runner, const Number& dt, const nb::kwargs& keywords) {
    const auto from = read<Vec2>(start, "start");
    const auto to = read<Vec2>(goal, "goal");
    const double seconds = read_dt(dt);
    return to_python(
        take(self.find_path(world.core, from, to, runner, seconds, read<PathOptions>(keywords, "options"))));
}

InputDict steer_runner(Navigator& self, WorldObject& world, const Typed<"Body">& body, const Numbers& target,
                       const Runner& runner, const Number& dt) {
    const auto to = read<Vec2>(target, "target");
    const double seconds = read_dt(dt);
    return nb::object(to_python(take(self.steer(world.core, read_body(body, "body"), to, runner, seconds))));
}

auto steer_at_speed(Navigator& self, const WorldObject& world, const Typed<"Body">& body, const Numbers& target,
                    const Number& speed, const Number& dt) {
    const auto to = read<Vec2>(target, "target");
    const auto most = read<double>(speed, "speed");
    const double seconds = read_dt(dt);
    return to_python(take(self.steer(world.core, read_body(body, "body"), to, most, seconds)));
}

InputDict steer_runners(Navigator& self, WorldObject& world, const Bodies& bodies, const Numbers& target,
                        const Runner& runner, const Number& dt) {
    const std::vector<BodyId> ids = read_bodies(bodies, "bodies");
    std::vector<RunnerInput> inputs(ids.size());
    require_numpy();
    take(self.steer_many(world.core, ids, read<Vec2>(target, "target"), runner, read_dt(dt), inputs));
    nb::dict columns;
    columns["input_x"] = column_of(inputs, &RunnerInput::input_x);
    columns["input_y"] = column_of(inputs, &RunnerInput::input_y);
    if (runner.mode == RunnerMode::platformer) {
        columns["jump"] = column_of(inputs, &RunnerInput::jump);
        columns["dash"] = column_of(inputs, &RunnerInput::dash);
        columns["grab"] = column_of(inputs, &RunnerInput::grab);
        columns["drop"] = column_of(inputs, &RunnerInput::drop);
    }
    return nb::object(columns);
}

Floats steer_all_at_speed(Navigator& self, const WorldObject& world, const Bodies& bodies, const Numbers& target,
                          const Number& speed, const Number& dt) {
    const std::vector<BodyId> ids = read_bodies(bodies, "bodies");
    std::vector<Vec2> velocities(ids.size());
    take(self.steer_many(world.core, ids, read<Vec2>(target, "target"), read<double>(speed, "speed"), read_dt(dt),
                         velocities));
    return points_array(velocities);
}

bool sees(const Navigator& self, const WorldObject& world, const Typed<"Body">& a, const Typed<"Body">& b) {
    const BodyId eye = read_body(a, "a");
    return take(self.can_see(world.core, eye, read_body(b, "b")));
}

} // namespace

void bind_navigator(nb::module_& module) {
    nb::class_<Navigator>(
        module, "Navigator",
        "Finds the way for one shape, from above or the side, among tiles and static and kinematic bodies.\n"
        "It follows the world's changes by itself.")
        .def("__init__", make_navigator, "shape"_a, "hazards"_a = nb::none(), "filter"_a,
             nb::sig(
                 "def __init__(self, shape: Shape, hazards: Hazards | None = None, **filter: Unpack[Filter]) -> None"),
             "The filter chooses what is in the way, as it does for World.cast_shape().")
        .def_static("for_body", navigator_for, "world"_a, "body"_a, "hazards"_a = nb::none(),
                    nb::sig("def for_body(world: World, body: Body, hazards: Hazards | None = None) -> Navigator"),
                    "For the shape that this body has now, and for what blocks it.")
        .def("find_path", path_between, "world"_a, "start"_a, "goal"_a, "options"_a,
             nb::sig("def find_path(self, world: World, start: Numbers, goal: Numbers, "
                     "**options: Unpack[PathOptions]) -> Path"),
             "A way within 1% of the shortest: to the goal, or else to the nearest place that can be reached.")
        .def("find_path", route_between, "world"_a, "start"_a, "goal"_a, "runner"_a, "dt"_a, "options"_a,
             nb::sig("def find_path(self, world: World, start: Numbers, goal: Numbers, runner: Runner, dt: float, "
                     "**options: Unpack[PathOptions]) -> Path"),
             "The way that steer() would take a body with this runner. A platformer's has a point for each frame.")
        .def("steer", steer_runner, "world"_a, "body"_a, "target"_a, "runner"_a, "dt"_a,
             "The keywords with which the runner's move() takes the body toward `target`, and to rest on it.")
        .def("steer", steer_at_speed, "world"_a, "body"_a, "target"_a, "speed"_a, "dt"_a,
             "The same as a velocity of at most `speed` px/s, for a dynamic body.")
        .def("steer_many", steer_runners, "world"_a, "bodies"_a, "target"_a, "runner"_a, "dt"_a,
             "The keywords for Runner.move_many(). One search serves all the top-down bodies.")
        .def("steer_many", steer_all_at_speed, "world"_a, "bodies"_a, "target"_a, "speed"_a, "dt"_a,
             "The velocities for World.set_velocities().")
        .def("can_see", sees, "world"_a, "a"_a, "b"_a,
             "Whether a ray from the middle of one body reaches the middle of the other. Only solids hide anything.")
        .def("__repr__", [](const Navigator& /*self*/) { return "<Navigator>"; });
}

} // namespace solid2d::python
