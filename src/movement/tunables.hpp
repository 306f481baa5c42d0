// The runner's settings by name, for validation, scene files, the command line and the bindings.
#pragma once

#include <solid2d/runner.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace solid2d::detail {

enum class TunableKind : std::uint8_t { number, count, flag, pair };

struct Tunable {
    std::string_view name; ///< A literal, so it ends in a zero.
    TunableKind kind;
    std::string_view unit;
};

/// Whether Runner::validate() would succeed. Quick enough for every move.
[[nodiscard]] bool is_valid(const Runner& runner);

/// Every field of Runner but `mode` and `preset_mode`.
[[nodiscard]] std::span<const Tunable> tunables();
/// A flag is 0 or 1, and a pair is two values. An unknown name is an error that lists the known ones.
/// Ranges are left to Runner::validate().
[[nodiscard]] Result<> set_tunable(Runner& runner, std::string_view name, std::span<const double> values);
[[nodiscard]] Result<std::vector<double>> get_tunable(const Runner& runner, std::string_view name);

[[nodiscard]] std::string_view name_of(RunnerMode mode);
[[nodiscard]] Result<RunnerMode> runner_mode_named(std::string_view name);

} // namespace solid2d::detail
