// The solid2d command: parses the arguments and runs one subcommand.
#include "commands.hpp"

#include <solid2d/solid2d.hpp>

#include <CLI/CLI.hpp>

#include <cstdio>
#include <string>
#include <type_traits>
#include <vector>

namespace solid2d::cli {

namespace {

/// In the order that --help lists them.
std::vector<Command> all_commands() {
    return {play_command(), render_command(), inspect_command(), check_command(), run_command()};
}

template <class T> CLI::Option* bind(CLI::App& parser, const Option& option, T* target) {
    if constexpr (std::is_same_v<T, bool>) {
        return parser.add_flag(option.names, *target, option.help);
    } else {
        return parser.add_option(option.names, *target, option.help)->type_name(option.value_name);
    }
}

void declare(CLI::App& app, const Command& command) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary);
    parser.footer(command.footer);
    for (const Option& option : command.options) {
        CLI::Option* declared = std::visit([&](auto* target) { return bind(parser, option, target); }, option.target);
        declared->required(option.required);
        if (declared->nonpositional()) {
            // Otherwise a repeatable flag swallows the file name that follows its value.
            declared->allow_extra_args(false);
        }
        if (!option.group.empty()) {
            declared->group(option.group);
        }
    }
}

ExitStatus run_to_the_end(const Command& command) {
    const Result<ExitStatus> status = command.run();
    if (!status) {
        return report_error(status.error().message);
    }
    const bool written = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
    return written ? status.value() : report_error("cannot write to standard output");
}

ExitStatus run(int argc, char** argv) {
    CLI::App app("Collision and movement for 2D games: if it looks solid, it is solid.", "solid2d");
    app.set_version_flag("--version", std::string("solid2d ") + version());
    app.footer("Levels may be Tiled (.tmx, .tmj, .json), LDtk (.ldtk) or tilemap-editor (.json) files.\n"
               "`solid2d SUBCOMMAND --help` lists a subcommand's flags.\n"
               "Exit status: 0 done, 1 `check` found errors, 2 bad input or usage.");
    app.require_subcommand(0, 1);
    const std::vector<Command> commands = all_commands();
    for (const Command& command : commands) {
        declare(app, command);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitStatus::done;
    } catch (const CLI::ParseError& error) {
        const std::string hint = app.get_subcommands().empty() ? "Start with a subcommand: solid2d play LEVEL. " : "";
        return report_error(std::string(error.what()) + "\n" + hint + "Run with --help for the usage.");
    }
    for (const Command& command : commands) {
        if (app.got_subcommand(command.name)) {
            return run_to_the_end(command);
        }
    }
    std::fputs(app.help().c_str(), stderr);
    return ExitStatus::bad_input;
}

} // namespace
} // namespace solid2d::cli

int main(int argc, char** argv) {
    return static_cast<int>(solid2d::cli::run(argc, argv));
}
