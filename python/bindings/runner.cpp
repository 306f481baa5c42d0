// Runner: its settings, its presets and its batch form.
#include "arrays.hpp"
#include "module.hpp"

namespace solid2d::python {
namespace {

Typed<"WallJump"> to_python(WallJump jump) {
    static const nb::handle type = defined_in_python("WallJump");
    return type(jump.away, jump.up);
}

void read(nb::handle value, const char* name, WallJump& out) {
    const auto speeds = python::read<Vec2>(value, name);
    out = {speeds.x, speeds.y};
}

using python::read;
using python::to_python;

void each_tunable(const auto& visit) {
    visit("mode", &Runner::mode, "How it moves: 'slide' and 'rpg' are top-down.");
    visit("gravity", &Runner::gravity, "px/s²");
    visit("max_fall_speed", &Runner::max_fall_speed, "px/s");
    visit("jump_strength", &Runner::jump_strength, "px/s at take-off; negative is up.");
    visit("horizontal_speed", &Runner::horizontal_speed, "px/s at full input, in any direction when top-down.");
    visit("step_height", &Runner::step_height, "px of ledge that a walker steps up.");
    visit("ground_snap_tolerance", &Runner::ground_snap_tolerance, "px of drop that a walker follows on the ground.");
    visit("max_walk_angle", &Runner::max_walk_angle, "Degrees. Steeper faces are walls.");
    visit("slope_slide", &Runner::slope_slide, "In 'slide' mode; False moves along x and then y.");
    visit("auto_jump", &Runner::auto_jump, "A held button jumps again on landing.");
    visit("coyote_time", &Runner::coyote_time, "Seconds after leaving the ground in which a fresh press still jumps.");
    visit("jump_buffer", &Runner::jump_buffer, "Seconds before landing in which a press still counts.");
    visit("jump_cut", &Runner::jump_cut, "Share of upward speed lost on release, 0 to 1.");
    visit("air_jumps", &Runner::air_jumps, "Extra jumps, refilled by the ground.");
    visit("corner_correction", &Runner::corner_correction, "Most px of nudge round a ceiling or into a doorway.");
    visit("wall_slide_speed", &Runner::wall_slide_speed, "px/s of fall while pressing a wall; 0 is off.");
    visit("wall_jump", &Runner::wall_jump, "The speeds (away, up) of a jump off a wall, in px/s; zero is off.");
    visit("acceleration", &Runner::acceleration, "px/s² on the ground and top-down; 0 is instant.");
    visit("air_acceleration", &Runner::air_acceleration, "px/s²; 0 is instant.");
    visit("climb_speed", &Runner::climb_speed, "px/s on ladders; 0 ignores them.");
    visit("platform_momentum", &Runner::platform_momentum, "Keeps a platform's velocity from leaving it to landing.");
    visit("exact_arcs", &Runner::exact_arcs, "Makes a jump's height the same at any frame rate.");
    visit("strict", &Runner::strict, "Makes warnings errors.");
    visit("preset_mode", &Runner::preset_mode, "Set by the presets, so that validate() can warn of a changed mode.");
}

nb::dict tunables_of(const Runner& runner) {
    nb::dict all;
    each_tunable([&](const char* name, auto member, const char* /*doc*/) { all[name] = to_python(runner.*member); });
    return all;
}

Runner tuned(Runner runner, const nb::dict& tunables) {
    nb::dict known = tunables_of(runner);
    for (const auto& [name, value] : tunables) {
        if (!known.contains(name)) {
            raise(PyExc_TypeError, "unknown tunable " + read<std::string>(nb::repr(name), "") +
                                       "; the known ones are " + nb::str(nb::str(", ").attr("join")(known)).c_str());
        }
    }
    each_tunable([&](const char* name, auto member, const char* /*doc*/) {
        if (tunables.contains(name)) {
            read(tunables[name], name, runner.*member);
        }
    });
    take(runner.validate());
    return runner;
}

/// Shows the mode, and whatever else is not as in a plain Runner().
nb::object show_runner(const Runner& runner) {
    const nb::dict plain = tunables_of({.preset_mode = runner.preset_mode});
    nb::list parts;
    for (const auto& [name, value] : tunables_of(runner)) {
        if (parts.empty() || !value.equal(plain[name])) {
            parts.append(nb::str("{}={!r}").format(name, value));
        }
    }
    return nb::str("Runner({})").format(nb::str(", ").attr("join")(parts));
}

auto move_many(const Runner& runner, WorldObject& world, const Bodies& bodies, const Number& dt,
               const ArrayLike& input_x, const ArrayLike& input_y, const ArrayLike& jump, const Points& displacement,
               const Points& velocity) {
    const std::vector<BodyId> ids = read_bodies(world, bodies, "bodies");
    std::vector<RunnerInput> inputs(ids.size());
    const auto fill = [&](const auto& column, const char* name, auto member) {
        require_length(name, column.size(), inputs.size());
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            inputs[i].*member = static_cast<std::remove_reference_t<decltype(inputs[i].*member)>>(column[i]);
        }
    };
    fill(read_column(input_x, "input_x", ids.size()), "input_x", &RunnerInput::input_x);
    fill(read_column(input_y, "input_y", ids.size()), "input_y", &RunnerInput::input_y);
    fill(read_column(jump, "jump", ids.size()), "jump", &RunnerInput::jump);
    if (!displacement.is_none()) {
        fill(read_points(displacement, "displacement"), "displacement", &RunnerInput::displacement);
    }
    if (!velocity.is_none()) {
        fill(read_points(velocity, "velocity"), "velocity", &RunnerInput::velocity);
    }
    require_numpy();
    std::vector<MoveFlags> flags(ids.size());
    take(runner.move_many(world.core, ids, inputs, read_dt(dt), flags));
    return to_python(flags);
}

void bind_presets(nb::class_<Runner>& runner) {
    const auto preset = [&](const char* name, Runner (*make)(), const char* doc) {
        const std::string signature = std::string("def ") + name + "(**tunables: Tunable) -> Runner";
        runner.def_static(
            name, [make](const nb::kwargs& tunables) { return tuned(make(), tunables); }, nb::sig(signature.c_str()),
            doc);
    };
    preset("platformer", Runner::platformer, "Running, jumping, slopes, steps and one-ways.");
    preset("topdown", Runner::topdown, "Slides along any wall.");
    preset("rpg", Runner::rpg, "All of a move or none, so grid steps stay on the grid.");
    preset("precision", Runner::precision, "A platformer with all the game feel on, tuned for 16 px tiles.");
    runner.def_static(
        "preset",
        [](const Typed<"str">& name, const nb::kwargs& tunables) {
            return tuned(take(Runner::preset(read<std::string>(name, "name"))), tunables);
        },
        "name"_a, "tunables"_a, nb::sig("def preset(name: str, **tunables: Tunable) -> Runner"),
        "One of the four presets, by its name in any case.");
}

} // namespace

void bind_runner(nb::module_& module) {
    nb::class_<Runner> runner(module, "Runner",
                              "A character controller: plain settings, which many bodies can share.\n\n"
                              "The constructor and the presets take any of its attributes as keywords.");
    runner
        .def(
            "__init__", [](Runner* self, const nb::kwargs& tunables) { new (self) Runner(tuned({}, tunables)); },
            nb::sig("def __init__(self, **tunables: Tunable) -> None"))
        .def("__repr__", [](const Runner& self) { return Typed<"str">(show_runner(self)); })
        .def("__getstate__", [](const Runner& self) { return Typed<"dict[str, Tunable]">(tunables_of(self)); })
        .def("__setstate__", [](Runner* self, const Typed<"dict[str, Tunable]">& state) {
            new (self) Runner(tuned({}, nb::cast<nb::dict>(state)));
        });
    bind_presets(runner);
    each_tunable([&]<class T>(const char* name, T Runner::* member, const char* doc) {
        using Given = std::conditional_t<std::is_same_v<T, WallJump>, Numbers, decltype(to_python(T{}))>;
        const auto set = [name, member](Runner& self, const Given& value) {
            T given{};
            read(value, name, given);
            self.*member = given;
        };
        const auto get = [member](const Runner& self) { return to_python(self.*member); };
        if constexpr (std::is_same_v<T, std::optional<RunnerMode>>) {
            runner.def_prop_rw(name, get, set, nb::for_setter("mode"_a.none()), doc);
        } else {
            runner.def_prop_rw(name, get, set, doc);
        }
    });
    bind_runner_moves(runner);
    runner
        .def("move_many", move_many, "world"_a, "bodies"_a, "dt"_a, nb::kw_only(), "input_x"_a = 0, "input_y"_a = 0,
             "jump"_a = false, "displacement"_a = nb::none(), "velocity"_a = nb::none(),
             "move() for many bodies, all checked before any moves. Each input is an array, or one value for all.")
        .def(
            "set_jump", [](Runner& self, double height, double time) { take(self.set_jump(height, time)); }, "height"_a,
            "time_to_apex"_a, "Sets gravity, jump_strength and exact_arcs for a jump of these px and seconds.")
        .def(
            "validate", [](const Runner& self) { return to_python(take(self.validate())); },
            "Returns the warnings, or raises one ValueError that lists all that is wrong.");
}

} // namespace solid2d::python
