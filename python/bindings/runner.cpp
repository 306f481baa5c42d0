// Runner: its settings, its presets and its batch form.
#include "arrays.hpp"
#include "module.hpp"

namespace solid2d::python {
namespace {

nb::dict tunables_of(const Runner& runner) {
    return nb::borrow<nb::dict>(to_python(runner));
}

Runner tuned(Runner runner, const nb::dict& tunables) {
    read_options<Runner>(tunables, [&](auto field) -> auto& { return field(runner); }, "tunable");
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

/// An array with an entry for each body or, of numbers and flags, one value for all.
template <class Field> void fill_input(Field field, nb::handle value, std::vector<RunnerInput>& inputs) {
    using T = ValueOf<Field, RunnerInput>;
    const auto fill = [&](const auto& column) {
        require_length(Field::name.data(), column.size(), inputs.size());
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            field(inputs[i]) = static_cast<T>(column[i]);
        }
    };
    if constexpr (!std::is_constructible_v<T, Vec2>) {
        fill(read_column(value, Field::name.data(), inputs.size()));
    } else if (!value.is_none()) {
        fill(read_points(value, Field::name.data()));
    }
}

auto move_many(const Runner& runner, WorldObject& world, const Bodies& bodies, const Number& dt,
               const nb::kwargs& keywords) {
    const std::vector<BodyId> ids = read_bodies(bodies, "bodies");
    std::vector<RunnerInput> inputs(ids.size());
    // This only refuses unknown keywords.
    read_options<RunnerInput>(keywords, [](auto /*field*/) { return nb::object(); });
    for_each_field<RunnerInput>([&](auto field) {
        if (keywords.contains(field.name.data())) {
            fill_input(field, keywords[field.name.data()], inputs);
        }
    });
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
    for_each_field<Runner>([&]<class Field>(Field field) {
        using T = ValueOf<Field, Runner>;
        bind_attribute<T>(
            runner, field, [](const Runner& self) { return to_python(Field{}(self)); },
            [](Runner& self, const Given<T>& value) { Field{}(self) = read<T>(value, Field::name.data()); });
    });
    bind_runner_moves(runner);
    runner
        .def("move_many", move_many, "world"_a, "bodies"_a, "dt"_a, "inputs"_a,
             "move() for many bodies, all checked before any moves. Each input is an array, or one value for all.")
        .def(
            "set_jump", [](Runner& self, double height, double time) { take(self.set_jump(height, time)); }, "height"_a,
            "time_to_apex"_a, "Sets gravity, jump_strength and exact_arcs for a jump of these px and seconds.")
        .def(
            "validate", [](const Runner& self) { return to_python(take(self.validate())); },
            "Returns the warnings, or raises one ValueError that lists all that is wrong.");
}

} // namespace solid2d::python
