// The command `check`, as all three programs run it: solid2d, `npx solid2d` and `python -m solid2d`.
#pragma once

#include "command.hpp"

#include <solid2d/check.hpp>
#include <solid2d/load.hpp>

#include <span>

namespace solid2d::cli {

/// What the program lends to the command.
struct Host {
    FileSource files{};
    std::string working_folder{}; ///< Absolute.
    std::function<void(const std::string& text)> print{};
    std::function<void(const std::string& text)> print_error{};
    /// Makes the folders too. Returns the cause of a failure, or else nothing.
    std::function<std::string(const std::string& path, const std::string& text)> write_file{};
    /// Optional: called after each slice of a level's check.
    std::function<void(std::uint32_t states, bool done)> progress{};
    /// Optional: without it there is no --image.
    std::function<Result<>(const Level& level, const CheckReport& report, const std::string& path)> draw{};
};

[[nodiscard]] Command check_command(const Host& host);

/// A whole program whose one subcommand is `check`. `name` is what the user typed to start it.
[[nodiscard]] ExitStatus run_check_program(const std::string& name, std::span<const std::string> arguments,
                                           const Host& host);

} // namespace solid2d::cli
