// The runner's settings by name, for validation, scene files, the command line and the bindings.
#pragma once

#include "base/description.hpp"

namespace solid2d::detail {

inline bool is_top_down(RunnerMode mode) {
    return mode == RunnerMode::slide || mode == RunnerMode::rpg;
}

/// Whether Runner::validate() would succeed. Quick enough for every move.
[[nodiscard]] bool is_valid(const Runner& runner);

/// Calls `visit(field)` for every field of Runner but `preset_mode`, which is for the presets to set.
void for_each_tunable(auto&& visit) {
    for_each_field<Runner>([&]<class Field>(Field field) {
        if constexpr (Field::name != "preset_mode") {
            visit(field);
        }
    });
}

/// Such as "px/s". Empty for a flag.
[[nodiscard]] std::string_view unit_of_tunable(std::string_view name);
/// As set_field() does. Ranges are left to Runner::validate().
[[nodiscard]] Result<> set_tunable(Runner& runner, std::string_view name, std::span<const Property> values);
/// Multiplies every length, speed and acceleration, which leaves all timing as it was.
void enlarge(Runner& runner, double factor);

} // namespace solid2d::detail
