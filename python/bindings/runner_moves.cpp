// Runner.move() and preview_move(), which a game calls for every character in every frame. They match their own
// keywords, in a fraction of the time that nanobind's general dispatch takes.
#include "module.hpp"

#include "base/errors.hpp"

namespace solid2d::python {
namespace {

struct Parameter {
    enum : std::uint8_t { world, body, dt };
    static constexpr std::size_t positional = 3; ///< These are required, too. The fields of RunnerInput follow.
    static constexpr std::size_t count = positional + detail::field_count<RunnerInput>;
    static constexpr auto names = [] {
        std::array<const char*, count> all{"world", "body", "dt"};
        std::size_t next = positional;
        for_each_field<RunnerInput>([&](auto field) { all[next++] = field.name.data(); });
        return all;
    }();
};

std::array<PyObject*, Parameter::count> interned_names{};

/// For a keyword that the program has put together as it ran, or has misspelt.
SOLID2D_COLD std::size_t parameter_spelt(PyObject* keyword) {
    const auto found =
        std::ranges::find_if(interned_names, [&](PyObject* name) { return PyUnicode_Compare(name, keyword) == 0; });
    if (found == interned_names.end()) {
        const std::vector<std::string_view> known(Parameter::names.begin() + Parameter::dt, Parameter::names.end());
        raise(PyExc_TypeError, detail::unknown_name("keyword", read<std::string>(keyword, "a keyword"), known).message);
    }
    return static_cast<std::size_t>(found - interned_names.begin());
}

SOLID2D_HOT std::size_t parameter_called(PyObject* keyword) {
    // The inputs are what games name.
    const auto found = std::find(interned_names.begin() + Parameter::positional, interned_names.end(), keyword);
    return found != interned_names.end() ? static_cast<std::size_t>(found - interned_names.begin())
                                         : parameter_spelt(keyword);
}

[[noreturn]] SOLID2D_COLD void refuse(std::size_t parameter, const char* fault) {
    raise(PyExc_TypeError, std::string(Parameter::names[parameter]) + fault);
}

using Required = std::array<PyObject*, Parameter::positional>;

/// Reads the inputs, and returns the other arguments. Python itself refuses a keyword that is given twice.
SOLID2D_HOT Required match_arguments(std::span<PyObject* const> positional, PyObject* keywords, RunnerInput& input) {
    if (positional.size() > Parameter::positional) {
        raise(PyExc_TypeError, "the arguments after world, body and dt are keywords");
    }
    Required required{};
    for (std::size_t i = 0; i < positional.size(); ++i) {
        required[i] = positional[i];
    }
    PyObject* const* values = positional.data() + positional.size();
    for (Py_ssize_t i = 0; keywords != nullptr && i < PyTuple_GET_SIZE(keywords); ++i) {
        const std::size_t parameter = parameter_called(PyTuple_GET_ITEM(keywords, i));
        if (parameter < required.size() && std::exchange(required[parameter], values[i]) != nullptr) {
            refuse(parameter, " is given twice");
        }
        std::size_t next = Parameter::positional;
        for_each_field<RunnerInput>([&](auto field) {
            if (parameter == next++) {
                read(values[i], field.name.data(), field(input));
            }
        });
    }
    for (std::size_t parameter = 0; parameter < required.size(); ++parameter) {
        if (required[parameter] == nullptr) {
            refuse(parameter, " is missing");
        }
    }
    return required;
}

template <auto move> nb::object run(nb::handle self, std::span<PyObject* const> positional, PyObject* keywords) {
    RunnerInput input;
    const Required arguments = match_arguments(positional, keywords, input);
    auto* world = instance_in<WorldObject>(arguments[Parameter::world]);
    if (world == nullptr) {
        raise_wrong_type("world", "a World", arguments[Parameter::world]);
    }
    if (!nb::inst_ready(self)) {
        raise(PyExc_TypeError, "the runner's __init__() was never called");
    }
    const double dt = read_dt(arguments[Parameter::dt]);
    const BodyId body = read_body(arguments[Parameter::body], "body");
    const Result<MoveResult> result = (nb::inst_ptr<Runner>(self)->*move)(world->core, body, input, dt);
    if (!result) {
        raise(result.error());
    }
    return Reporter{*world}(result.value());
}

template <auto move>
PyObject* method(PyObject* self, PyObject* const* values, Py_ssize_t positional, PyObject* keywords) {
    return for_the_interpreter(
        [&] { return run<move>(self, {values, static_cast<std::size_t>(positional)}, keywords); });
}

/// With the signature first, where Python's inspect looks for it.
std::string doc_for(const char* name, const char* summary) {
    const RunnerInput plain;
    std::string keywords;
    std::string meanings;
    for_each_field<RunnerInput>([&](auto field) {
        const nb::object value = to_python(field(plain));
        const nb::object literal = PyTuple_Check(value.ptr()) ? nb::make_tuple(value[0], value[1]) : value;
        keywords += detail::format_text(", {}={}", field.name, nb::repr(literal).c_str());
        meanings += detail::format_text("\n`{}`: {}", field.name, field.doc);
    });
    return detail::format_text("{}($self, world, body, dt, *{})\n--\n\n{}\n{}", name, keywords, summary, meanings);
}

template <auto move> void bind_move(nb::handle runner, const char* name, const char* summary) {
    static const std::string doc = doc_for(name, summary);
    static PyMethodDef definition{name, reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(method<move>)),
                                  METH_FASTCALL | METH_KEYWORDS, doc.c_str()};
    runner.attr(name) = nb::steal(PyDescr_NewMethod(reinterpret_cast<PyTypeObject*>(runner.ptr()), &definition));
}

} // namespace

void bind_runner_moves(nb::handle runner) {
    std::ranges::transform(Parameter::names, interned_names.begin(), PyUnicode_InternFromString);
    bind_move<&Runner::move>(runner, "move", "Moves a character through `dt` seconds.");
    bind_move<&Runner::preview_move>(
        runner, "preview_move", "What move() would return, with pushable bodies taken as fixed. It changes nothing.");
}

} // namespace solid2d::python
