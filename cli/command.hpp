// What a subcommand is. Each lives in a file of its own and is listed in main.cpp, the only file that compiles CLI11.
#pragma once

#include <solid2d/result.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace solid2d::cli {

enum class ExitStatus : std::uint8_t { done = 0, found_errors = 1, bad_input = 2 };

/// A flag or a positional argument.
struct Option {
    std::string names{};      ///< "-o,--output", or a name without dashes for a positional argument.
    std::string value_name{}; ///< What --help shows for the value: "FILE". Empty for a switch or a positional.
    std::string help{};
    /// Where the value goes. A bool is a switch, and a vector may be repeated.
    std::variant<bool*, std::string*, std::vector<std::string>*, std::optional<double>*, std::optional<std::int64_t>*>
        target{};
    bool required = false;
    std::string group{}; ///< The heading that --help lists it under, if not the usual one.
};

struct Command {
    std::string name{};
    std::string summary{};
    std::string footer{}; ///< Ends the command's --help: examples, keys.
    std::vector<Option> options{};
    /// Called once the options' targets are filled; it owns them, by a shared pointer. An error is printed to
    /// standard error, and makes the status `bad_input`.
    std::function<Result<ExitStatus>()> run{};

    void add(const std::vector<Option>& more) { options.insert(options.end(), more.begin(), more.end()); }
};

/// To standard output. A failure is found once, when the command has ended.
void print(std::string_view characters);
/// Prints "solid2d: warning: ..." to standard error.
void warn(const std::string& message);
/// Prints "solid2d: error: ..." to standard error, and returns `bad_input`.
ExitStatus report_error(const std::string& message);

} // namespace solid2d::cli
