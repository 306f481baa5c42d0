// The level checker, and the command behind `python -m solid2d`.
#include "module.hpp"

#include "check/host.hpp"
#include "formats/files.hpp"

namespace solid2d::python {
namespace {

CheckOptions read_check_options(const nb::dict& keywords) {
    CheckOptions options;
    nb::object runner = nb::none();
    nb::object goals = nb::tuple();
    nb::object allow = nb::tuple();
    read_keywords(keywords, [&](const auto& field) {
        field("runner", runner);
        field("body", options.body);
        field("crouch", options.crouch);
        field("spawn", options.spawn);
        field("goals", goals);
        field("allow", allow);
        field("budget", options.budget);
    });
    if (const Runner* given = instance_in<Runner>(runner)) {
        options.runner = *given;
    } else if (!runner.is_none()) {
        raise_wrong_type("runner", "a Runner", runner);
    }
    const auto as_list = [](const nb::object& value) {
        return nb::isinstance<nb::str>(value) ? nb::object(nb::make_tuple(value)) : value;
    };
    read(as_list(goals), "goals", options.goals);
    read(as_list(allow), "allow", options.allow);
    return options;
}

void make_checker(Checker* self, const Typed<"Level">& level, const nb::kwargs& keywords) {
    const LevelHolder* holder = instance_in<LevelHolder>(level);
    if (holder == nullptr) {
        raise_wrong_type("level", "a Level, from load_level()", level);
    }
    new (self) Checker(take(Checker::start(holder->core, read_check_options(keywords))));
}

bool advance_checker(Checker& self, const Typed<"int">& states) {
    return self.advance(static_cast<std::uint32_t>(read_integer(states, "states", 1, UINT32_MAX)));
}

/// Paths and text cross as bytes, since a file's name need not be Unicode.
int check_program(const Typed<"list[bytes]">& words, const nb::bytes& folder, const Typed<"Any">& output) {
    const auto text_of = [](nb::handle bytes) {
        return std::string(nb::bytes(bytes).c_str(), nb::bytes(bytes).size());
    };
    const auto call = [&](const char* name, const auto&... texts) {
        return output.attr(name)(nb::bytes(texts.data(), texts.size())...);
    };
    std::vector<std::string> arguments;
    for (const nb::handle word : words) {
        arguments.push_back(text_of(word));
    }
    const cli::Host host{.files = detail::disk_files(),
                         .working_folder = text_of(folder),
                         .print = [&](const std::string& text) { call("print", text); },
                         .print_error = [&](const std::string& text) { call("print_error", text); },
                         .write_file =
                             [&](const std::string& path, const std::string& text) {
                                 return read<std::string>(call("write_file", path, text), "the cause");
                             },
                         .progress =
                             [](std::uint32_t /*states*/, bool /*done*/) {
                                 if (PyErr_CheckSignals() != 0) {
                                     throw nb::python_error();
                                 }
                             }};
    return static_cast<int>(cli::run_check_program("python -m solid2d", arguments, host));
}

} // namespace

void bind_checker(nb::module_& module) {
    nb::class_<Checker>(module, "Checker",
                        "A check of a level that is done in slices, so that an editor or a game stays responsive.\n"
                        "To cancel it, drop it.")
        .def("__init__", make_checker, "level"_a, "options"_a,
             nb::sig("def __init__(self, level: Level, **options: Unpack[CheckOptions]) -> None"))
        .def("advance", advance_checker, "states"_a = 1000,
             "Makes one check of the art, or searches about this many states, and returns whether all is done.")
        .def(
            "report", [](const Checker& self) { return to_python(self.report()); }, "What has been found so far.")
        .def_prop_ro("states", &Checker::states, "How many states the search has visited so far.")
        .def("__repr__", [](const Checker& self) { return nb::str("<Checker: states={}>").format(self.states()); });
    module.def("check_program", check_program, "words"_a, "folder"_a, "output"_a);
}

} // namespace solid2d::python
