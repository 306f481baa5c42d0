#include "module.hpp"

namespace solid2d::python {
namespace {

struct Stepper {
    FixedStep core;
    FixedStepOptions options;
    nb::object events = nb::list();
    nb::object world = nb::none(); ///< Of the last advance().

    void references(const auto& visit) {
        visit(events);
        visit(world);
    }
};

class Advancing {
public:
    explicit Advancing(HandleTable& handles) : handles_(handles) { ++handles.advancing; }
    Advancing(const Advancing&) = delete;
    ~Advancing() { --handles_.advancing; }

private:
    HandleTable& handles_;
};

std::int32_t advance(Stepper& stepper, WorldObject& world, const Number& elapsed, const Typed<"int">& buttons,
                     const Typed<"Callable[[float, int], object]">& update) {
    const auto seconds = read<double>(elapsed, "elapsed");
    if (PyCallable_Check(update.ptr()) == 0) {
        raise_wrong_type("update", "a function", update);
    }
    std::optional<std::vector<nb::object>> dropped;
    const auto down = read<std::uint32_t>(buttons, "buttons");
    const Advancing guard(world.handles);
    const auto make_moves = [&](double dt, std::uint32_t held) {
        // The events of all these steps are read together, so for the handles they are one step.
        if (!dropped) {
            dropped = world.handles.advancing == 1 ? world.handles.begin_step() : std::vector<nb::object>();
            stepper.events = nb::list();
            stepper.world = nb::borrow(world.self);
        }
        update(dt, held);
    };
    const auto keep_events = [&] { stepper.events = list_of(std::vector(stepper.core.events()), Reporter{world}); };
    try {
        const std::int32_t steps = take(stepper.core.advance(world.core, seconds, down, make_moves));
        keep_events();
        return steps;
    } catch (const nb::python_error&) {
        if (dropped) {
            keep_events();
        }
        throw;
    }
}

Typed<"list[Collision]"> kept_collisions(Stepper& stepper) {
    WorldObject* world = instance_in<WorldObject>(stepper.world);
    if (world == nullptr) {
        return nb::list();
    }
    std::vector<Collision> collisions;
    stepper.core.collisions(world->core, collisions);
    return list_of(collisions, Reporter{*world});
}

} // namespace

void bind_fixed_step(nb::module_& module) {
    using Self = const Stepper&;
    const FixedStepOptions plain;
    nb::class_<Stepper>(module, "FixedStep", "Makes a game the same at any display rate.", collected<Stepper>())
        .def(
            "__init__",
            [](Stepper* self, const Number& dt, std::int32_t max_steps) {
                const FixedStepOptions options{read_dt(dt), max_steps};
                new (self) Stepper{FixedStep(options), options};
            },
            "dt"_a = plain.dt, "max_steps"_a = plain.max_steps,
            "Steps of `dt` seconds. Time beyond `max_steps` in one advance(), as after a pause, is dropped.")
        .def("advance", advance, "world"_a, "elapsed"_a, "buttons"_a, "update"_a,
             "Lets `elapsed` seconds pass, and returns the number of steps.\n\n"
             "For each it calls `update(dt, buttons)`, where the game makes its moves, and then world.step(dt).\n"
             "`buttons` has a bit for each button that is down; a press is held until a step has seen it.")
        .def(
            "position",
            [](Self self, const WorldObject& world, const BodyObject& body) {
                return to_python(take(self.core.position(world.core, body.live_id())));
            },
            "world"_a, "body"_a, "Where to draw the body: between its last two positions. A teleport is not smoothed.")
        .def_prop_ro(
            "pressed", [](Self self) { return self.core.pressed(); },
            "Inside `update`: the buttons that went down since the last step.")
        .def_prop_ro(
            "alpha", [](Self self) { return self.core.alpha(); },
            "How far the display is from the last step toward the next, from 0 to 1.")
        .def_prop_ro(
            "events", [](Self self) { return Typed<"list[Event]">(self.events.attr("copy")()); },
            "Those of all the steps of the last advance(), for sounds and sparks. Rules that must not depend on the\n"
            "display rate read world.events at the top of `update`.")
        .def_prop_ro("collisions", kept_collisions, "The same for collisions. Read them before the world steps again.")
        .def("__repr__", [](Self self) {
            return nb::str("FixedStep(dt={}, max_steps={})").format(self.options.dt, self.options.max_steps);
        });
}

} // namespace solid2d::python
