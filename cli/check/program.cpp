// Reads a command line by a Command's own table. CLI11 does this for solid2d itself, but it needs exceptions, which
// WebAssembly lacks here.
#include "base/errors.hpp"
#include "check/host.hpp"
#include "formats/json.hpp"

#include <solid2d/solid2d.hpp>

#include <algorithm>
#include <set>

namespace solid2d::cli {
namespace {

bool is_flag(std::string_view word) {
    return word.size() > 1 && word.front() == '-';
}

std::string help_of(const std::string& name, const Command& command) {
    constexpr std::size_t column = 30;
    std::string help = command.summary + "\nUsage: " + name + " " + command.name + " [OPTIONS] LEVEL...\n";
    const std::string* group = nullptr;
    for (const Option& option : command.options) {
        if (group == nullptr || *group != option.group) {
            group = &option.group;
            help += "\n" + (!group->empty() ? *group : is_flag(option.names) ? "Options" : "Levels") + ":\n";
        }
        std::string usage = "  " + option.names + " " + option.value_name + " ";
        usage.resize(std::max(usage.size(), column), ' ');
        help += usage + option.help + "\n";
    }
    return help + "\n" + command.footer + "\n";
}

Result<> store_value(const Option& option, const std::string& value) {
    if (auto* const* list = std::get_if<std::vector<std::string>*>(&option.target)) {
        (*list)->push_back(value);
    } else if (auto* const* text = std::get_if<std::string*>(&option.target)) {
        **text = value;
    } else if (auto* const* whole = std::get_if<std::optional<std::int64_t>*>(&option.target)) {
        std::string_view rest = value;
        if (** whole = detail::take_integer(rest); !**whole || !rest.empty()) {
            return detail::bad_argument("{} must be a whole number, not {q}", option.names, value);
        }
    } else {
        return detail::bad_argument("{} takes no value", option.names);
    }
    return {};
}

/// The command's first option takes the words that are not flags.
Result<> read_arguments(const Command& command, std::span<const std::string> words) {
    std::vector<std::string>& paths = *std::get<std::vector<std::string>*>(command.options.front().target);
    std::set<const Option*> given;
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (*word == "--") {
            paths.insert(paths.end(), word + 1, words.end());
            break;
        }
        if (!is_flag(*word)) {
            paths.push_back(*word);
            continue;
        }
        const std::size_t equals = word->find('=');
        const bool has_value = equals != std::string::npos;
        const auto option = std::ranges::find(command.options, word->substr(0, equals), &Option::names);
        if (option == command.options.end()) {
            return detail::bad_argument("there is no flag {q}", word->substr(0, equals));
        }
        if (auto* const* on = std::get_if<bool*>(&option->target); on != nullptr && !has_value) {
            **on = true;
        } else if (!has_value && word + 1 == words.end()) {
            return detail::bad_argument("{} needs its {}", option->names, option->value_name);
        } else if (!std::holds_alternative<std::vector<std::string>*>(option->target) &&
                   !given.insert(&*option).second) {
            return detail::bad_argument("{} is given twice", option->names);
        } else if (Result<> stored = store_value(*option, has_value ? word->substr(equals + 1) : *++word); !stored) {
            return stored;
        }
    }
    return paths.empty() ? detail::bad_argument("LEVEL is required") : Result<>();
}

} // namespace

ExitStatus run_check_program(const std::string& name, std::span<const std::string> arguments, const Host& host) {
    const Command command = check_command(host);
    const auto flags =
        arguments.first(static_cast<std::size_t>(std::ranges::find(arguments, "--") - arguments.begin()));
    const auto has = [&](const char* flag) { return std::ranges::find(flags, flag) != flags.end(); };
    if (has("--help") || has("-h") || has("--version")) {
        host.print(has("--version") ? std::string("solid2d ") + version() + "\n" : help_of(name, command));
        return ExitStatus::done;
    }
    const Result<> read = !arguments.empty() && arguments.front() == command.name
                              ? read_arguments(command, arguments.subspan(1))
                              : detail::bad_argument("this package has one subcommand: {} check LEVEL", name);
    const Result<ExitStatus> status =
        read ? command.run() : detail::bad_argument("{}\nRun with --help for the usage.", read.error().message);
    if (!status) {
        host.print_error("solid2d: error: " + status.error().message + "\n");
    }
    return status.value_or(ExitStatus::bad_input);
}

} // namespace solid2d::cli
