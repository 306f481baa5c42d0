// The runner's settings: their ranges, the presets, and validation.
#include "movement/tunables.hpp"

#include "base/limits.hpp"
#include "base/set_field.hpp"
#include "movement/controller.hpp"

namespace solid2d {
namespace detail {
namespace {

constexpr double max_seconds = 60;
constexpr double max_pixels = 65536;

constexpr auto tunable_limits = std::to_array<Limit>({
    {"gravity", 0, max_speed, "px/s²"},
    {"max_fall_speed", 0, max_speed, "px/s"},
    {"jump_strength", -max_speed, max_speed, "px/s"},
    {"horizontal_speed", 0, max_speed, "px/s"},
    {"step_height", 0, max_pixels, "px"},
    {"ground_snap_tolerance", 0, max_pixels, "px"},
    {"max_walk_angle", 0, 90, "degrees"},
    {"coyote_time", 0, max_seconds, "s"},
    {"jump_buffer", 0, max_seconds, "s"},
    {"jump_cut", 0, 1, "share"},
    {"air_jumps", 0, INT32_MAX, "jumps"},
    {"corner_correction", 0, max_pixels, "px"},
    {"wall_slide_speed", 0, max_speed, "px/s"},
    {"wall_jump", 0, max_speed, "px/s"},
    {"acceleration", 0, max_speed, "px/s²"},
    {"air_acceleration", 0, max_speed, "px/s²"},
    {"climb_speed", 0, max_speed, "px/s"},
    {"deceleration", 0, max_speed, "px/s²"},
    {"fall_gravity_scale", 0, 1000, "times"},
    {"wall_coyote_time", 0, max_seconds, "s"},
    {"wall_jump_lock", 0, max_seconds, "s"},
    {"wall_climb_speed", 0, max_speed, "px/s"},
    {"dash_speed", 0, max_speed, "px/s"},
    {"dash_time", 0, max_seconds, "s"},
    {"air_dashes", 0, INT32_MAX, "dashes"},
    {"impulse_drag", 0, 1000, "1/s"},
});

template <class T> void multiply(T& value, double factor) {
    if constexpr (std::is_same_v<T, double>) {
        value *= factor;
    } else if constexpr (is_optional<T>) {
        if (value) {
            multiply(*value, factor);
        }
    } else if constexpr (Described<T>) {
        for_each_field<T>([&](auto field) { multiply(field(value), factor); });
    }
}

/// Calls `report(make message)` for each error. The messages are made only on request: this runs in every move.
template <class Report> SOLID2D_HOT void find_errors(const Runner& runner, Report&& report) {
    check_limits<tunable_limits>(runner, [&](const auto& error) { report([&] { return error().message; }); });
    if (runner.mode == RunnerMode::platformer && runner.gravity == 0) {
        report([] { return "gravity must be above 0 in platformer mode"; });
    }
    if (runner.mode == RunnerMode::rpg && runner.gravity > 0) {
        report([] { return "gravity must be 0 in rpg mode"; });
    }
}

template <class Report> void find_warnings(const Runner& runner, Report&& report) {
    if (runner.jump_strength > 0) {
        report([] { return "jump_strength is positive, which is downward: an upward jump is negative"; });
    }
    if (runner.mode == RunnerMode::platformer && runner.gravity > 0 && runner.max_fall_speed == 0) {
        report([] { return "max_fall_speed is 0, so the body never falls"; });
    }
    if (runner.mode == RunnerMode::slide && runner.gravity > 0) {
        report([] { return "gravity is above 0, and slide mode ignores it"; });
    }
    if (runner.preset_mode && runner.mode != runner.preset_mode) {
        report(
            [&] { return format_text("mode is no longer the preset's, which was {}", word_for(*runner.preset_mode)); });
        if (is_top_down(*runner.preset_mode) && runner.gravity > 0) {
            report([] { return "gravity is above 0 on a top-down preset"; });
        }
    }
}

} // namespace

bool is_valid(const Runner& runner) {
    bool valid = true;
    const auto refuse = [&](const auto&) { valid = false; };
    find_errors(runner, refuse);
    if (runner.strict) {
        find_warnings(runner, refuse);
    }
    return valid;
}

std::string_view unit_of_tunable(std::string_view name) {
    const std::size_t row = row_named(tunable_limits, name);
    return row < tunable_limits.size() ? tunable_limits[row].unit : "";
}

Result<> set_tunable(Runner& runner, std::string_view name, std::span<const Property> values) {
    return set_field(runner, "tunable", name, values, "preset_mode");
}

void enlarge(Runner& runner, double factor) {
    for_each_tunable(
        [&](auto field) { multiply(field(runner), unit_of_tunable(field.name).starts_with("px") ? factor : 1); });
}

} // namespace detail

using namespace detail;

Runner Runner::platformer() {
    return {.preset_mode = RunnerMode::platformer};
}

Runner Runner::topdown() {
    return {.mode = RunnerMode::slide,
            .gravity = 0,
            .max_fall_speed = 0,
            .jump_strength = 0,
            .preset_mode = RunnerMode::slide};
}

Runner Runner::rpg() {
    Runner runner = topdown();
    runner.preset_mode = runner.mode = RunnerMode::rpg;
    return runner;
}

Runner Runner::precision() {
    // A jump of three and a half tiles that peaks in a third of a second, and clears five tiles at a run.
    return {.gravity = 1008,
            .max_fall_speed = 360,
            .jump_strength = -336,
            .horizontal_speed = 130,
            .auto_jump = false,
            .coyote_time = 0.1,
            .jump_buffer = 0.1,
            .jump_cut = 0.5,
            .corner_correction = 4,
            .wall_slide_speed = 70,
            .wall_jump = {150, 310},
            .acceleration = 1400,
            .air_acceleration = 1000,
            .climb_speed = 70,
            .platform_momentum = true,
            .exact_arcs = true,
            .wall_coyote_time = 0.1,
            .preset_mode = RunnerMode::platformer};
}

Result<Runner> Runner::preset(std::string_view name) {
    static constexpr auto names = std::to_array<std::string_view>({"platformer", "topdown", "rpg", "precision"});
    const Result<std::size_t> index = find_word("preset", std::string(name), names);
    if (!index) {
        return index.error();
    }
    return std::array{platformer, topdown, rpg, precision}[index.value()]();
}

Result<> Runner::set_jump(double height, double time_to_apex) {
    if (!between(height, min_size, max_pixels)) {
        return out_of_range("height", height, min_size, max_pixels);
    }
    if (!between(time_to_apex, 0.02, max_seconds)) {
        return out_of_range("time_to_apex", time_to_apex, 0.02, max_seconds);
    }
    jump_strength = -2 * height / time_to_apex;
    gravity = -jump_strength / time_to_apex;
    exact_arcs = true;
    return {};
}

Result<std::vector<std::string>> Runner::validate() const {
    std::vector<std::string> findings;
    const auto gather = [&](const auto& message) { findings.emplace_back(message()); };
    find_errors(*this, gather);
    const std::size_t errors = findings.size();
    find_warnings(*this, gather);
    if (is_valid(*this)) {
        return findings;
    }
    std::string message = "bad runner settings:";
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const char* label = strict ? "(strict) " : "(warning) ";
        message += format_text("\n  {}. {}{}", i + 1, i < errors ? "" : label, findings[i]);
    }
    return bad_argument(message);
}

} // namespace solid2d
