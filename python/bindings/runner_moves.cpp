// Runner.move() and preview_move(), which a game calls for every character in every frame. They match their own
// keywords, in a fraction of the time that nanobind's general dispatch takes.
#include "module.hpp"

namespace solid2d::python {
namespace {

struct Parameter {
    enum : std::uint8_t { world, body, dt, input_x, input_y, jump, displacement, velocity, count };
    static constexpr std::size_t positional = 3; ///< These are required, too.
    static constexpr std::array<const char*, count> names{"world",   "body", "dt",           "input_x",
                                                          "input_y", "jump", "displacement", "velocity"};
};

using Arguments = std::array<PyObject*, Parameter::count>;

Arguments interned_names{};

std::size_t parameter_called(PyObject* keyword) {
    auto found = std::ranges::find(interned_names, keyword);
    if (found == interned_names.end()) [[unlikely]] {
        found =
            std::ranges::find_if(interned_names, [&](PyObject* name) { return PyUnicode_Compare(name, keyword) == 0; });
    }
    if (found == interned_names.end()) {
        raise(PyExc_TypeError, "unknown keyword '" + read<std::string>(keyword, "a keyword") +
                                   "'; the known ones are dt, input_x, input_y, jump, displacement, velocity");
    }
    return static_cast<std::size_t>(found - interned_names.begin());
}

Arguments match_arguments(PyObject* const* values, Py_ssize_t positional, PyObject* keywords) {
    if (positional > static_cast<Py_ssize_t>(Parameter::positional)) {
        raise(PyExc_TypeError, "the arguments after world, body and dt are keywords");
    }
    Arguments arguments{};
    for (Py_ssize_t i = 0; i < positional; ++i) {
        arguments[static_cast<std::size_t>(i)] = values[i];
    }
    for (Py_ssize_t i = 0; keywords != nullptr && i < PyTuple_GET_SIZE(keywords); ++i) {
        const std::size_t parameter = parameter_called(PyTuple_GET_ITEM(keywords, i));
        if (std::exchange(arguments[parameter], values[positional + i]) != nullptr) {
            raise(PyExc_TypeError, std::string(Parameter::names[parameter]) + " is given twice");
        }
    }
    for (std::size_t parameter = 0; parameter < Parameter::positional; ++parameter) {
        if (arguments[parameter] == nullptr) {
            raise(PyExc_TypeError, std::string(Parameter::names[parameter]) + " is missing");
        }
    }
    return arguments;
}

template <auto move> nb::object run(nb::handle self, const Arguments& arguments) {
    auto* world = instance_in<WorldObject>(arguments[Parameter::world]);
    if (world == nullptr) {
        raise_wrong_type("world", "a World", arguments[Parameter::world]);
    }
    if (!nb::inst_ready(self)) {
        raise(PyExc_TypeError, "the runner's __init__() was never called");
    }
    RunnerInput input;
    const auto read_if_given = [&](std::size_t parameter, auto& out) {
        if (arguments[parameter] != nullptr) {
            read(arguments[parameter], Parameter::names[parameter], out);
        }
    };
    read_if_given(Parameter::input_x, input.input_x);
    read_if_given(Parameter::input_y, input.input_y);
    read_if_given(Parameter::jump, input.jump);
    read_if_given(Parameter::displacement, input.displacement);
    read_if_given(Parameter::velocity, input.velocity);
    const double dt = read_dt(arguments[Parameter::dt]);
    const BodyId body = read_body(*world, arguments[Parameter::body], "body");
    const Result<MoveResult> result = (nb::inst_ptr<Runner>(self)->*move)(world->core, body, input, dt);
    if (!result) {
        raise(result.error());
    }
    return Reporter{*world}(result.value());
}

template <auto move>
PyObject* method(PyObject* self, PyObject* const* values, Py_ssize_t positional, PyObject* keywords) {
    return for_the_interpreter([&] { return run<move>(self, match_arguments(values, positional, keywords)); });
}

template <auto move> PyMethodDef definition_of(const char* name, const char* doc) {
    return {name, reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(method<move>)),
            METH_FASTCALL | METH_KEYWORDS, doc};
}

std::array runner_moves{
    definition_of<&Runner::move>(
        "move", "move($self, world, body, dt, *, input_x=0, input_y=0, jump=False, displacement=None, velocity=None)"
                "\n--\n\n"
                "Moves a character through `dt` seconds.\n\n"
                "`input_x` and `input_y` run from -1 (left, up) to 1, and `jump` is whether the button is down.\n"
                "In the top-down modes a `displacement` (px) is the move to make in place of input.\n"
                "A `velocity` (px/s) is taken as it is, in place of gravity, input and jump."),
    definition_of<&Runner::preview_move>(
        "preview_move",
        "preview_move($self, world, body, dt, *, input_x=0, input_y=0, jump=False, displacement=None, velocity=None)"
        "\n--\n\n"
        "What move() would return, with pushable bodies taken as fixed. It changes nothing."),
};

} // namespace

void bind_runner_moves(nb::handle runner) {
    std::ranges::transform(Parameter::names, interned_names.begin(), PyUnicode_InternFromString);
    for (PyMethodDef& definition : runner_moves) {
        runner.attr(definition.ml_name) =
            nb::steal(PyDescr_NewMethod(reinterpret_cast<PyTypeObject*>(runner.ptr()), &definition));
    }
}

} // namespace solid2d::python
