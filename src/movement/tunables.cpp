// The runner's settings: their names and ranges, the presets, and validation.
#include "movement/tunables.hpp"

#include "base/errors.hpp"
#include "movement/controller.hpp"

#include <array>
#include <bit>

namespace solid2d {
namespace detail {
namespace {

struct Number {
    std::string_view name;
    std::string_view unit;
    double Runner::* field;
    double lowest;
    double highest;
};

struct Flag {
    std::string_view name;
    bool Runner::* field;
};

constexpr double max_seconds = 60;
constexpr double max_pixels = 65536;

constexpr std::array numbers{
    Number{"gravity", "px/s²", &Runner::gravity, 0, max_speed},
    Number{"max_fall_speed", "px/s", &Runner::max_fall_speed, 0, max_speed},
    Number{"jump_strength", "px/s", &Runner::jump_strength, -max_speed, max_speed},
    Number{"horizontal_speed", "px/s", &Runner::horizontal_speed, 0, max_speed},
    Number{"step_height", "px", &Runner::step_height, 0, max_pixels},
    Number{"ground_snap_tolerance", "px", &Runner::ground_snap_tolerance, 0, max_pixels},
    Number{"max_walk_angle", "degrees", &Runner::max_walk_angle, 0, 90},
    Number{"coyote_time", "s", &Runner::coyote_time, 0, max_seconds},
    Number{"jump_buffer", "s", &Runner::jump_buffer, 0, max_seconds},
    Number{"jump_cut", "share", &Runner::jump_cut, 0, 1},
    Number{"corner_correction", "px", &Runner::corner_correction, 0, max_pixels},
    Number{"wall_slide_speed", "px/s", &Runner::wall_slide_speed, 0, max_speed},
    Number{"acceleration", "px/s²", &Runner::acceleration, 0, max_speed},
    Number{"air_acceleration", "px/s²", &Runner::air_acceleration, 0, max_speed},
    Number{"climb_speed", "px/s", &Runner::climb_speed, 0, max_speed},
};

constexpr std::array switches{
    Flag{"slope_slide", &Runner::slope_slide},
    Flag{"auto_jump", &Runner::auto_jump},
    Flag{"platform_momentum", &Runner::platform_momentum},
    Flag{"exact_arcs", &Runner::exact_arcs},
    Flag{"strict", &Runner::strict},
};

constexpr auto all_tunables = [] {
    std::array<Tunable, numbers.size() + switches.size() + 2> all{};
    auto next = all.begin();
    for (const Number& number : numbers) {
        *next++ = {number.name, TunableKind::number, number.unit};
    }
    *next++ = {"air_jumps", TunableKind::count, "jumps"};
    *next++ = {"wall_jump", TunableKind::pair, "px/s"};
    for (const Flag& flag : switches) {
        *next++ = {flag.name, TunableKind::flag, ""};
    }
    return all;
}();

constexpr std::array<std::string_view, 4> mode_names{"slide", "rpg", "grounded", "platformer"};

Error unknown(std::string_view what, std::string_view name, const auto& known, auto name_of_one) {
    std::string message = format_text("unknown {} '{}'; the known ones are", what, name);
    for (const auto& one : known) {
        message += format_text(&one == &known[0] ? " {}" : ", {}", std::invoke(name_of_one, one));
    }
    return bad_argument(message);
}

std::string lower_case(std::string_view name) {
    std::string lower(name);
    std::ranges::transform(lower, lower.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; });
    return lower;
}

bool is_speed(double value) {
    return value >= 0 && value <= max_speed;
}

/// As whole numbers, what is negative or NaN lies above every limit, so one comparison passes a good value.
template <std::size_t i> SOLID2D_HOT bool surely_in_range(const Runner& runner) {
    constexpr auto field = numbers[i].field;
    constexpr auto limit = std::bit_cast<std::uint64_t>(numbers[i].highest);
    constexpr bool is_signed = numbers[i].lowest < 0;
    return std::bit_cast<std::uint64_t>(is_signed ? std::abs(runner.*field) : runner.*field) <= limit;
}

template <std::size_t... i> SOLID2D_HOT bool all_in_range(const Runner& runner, std::index_sequence<i...> /*each*/) {
    return (surely_in_range<i>(runner) && ...);
}

/// Calls `report(make message)` for each error. The messages are made only on request: this runs in every move.
template <class Report> SOLID2D_HOT void find_errors(const Runner& runner, Report&& report) {
    if (!all_in_range(runner, std::make_index_sequence<numbers.size()>())) [[unlikely]] {
        for (const Number& number : numbers) {
            if (!between(runner.*number.field, number.lowest, number.highest)) {
                report([&] {
                    return out_of_range(number.name, runner.*number.field, number.lowest, number.highest).message;
                });
            }
        }
    }
    if (runner.air_jumps < 0) {
        report([] { return "air_jumps must not be negative"; });
    }
    if (!is_speed(runner.wall_jump.away) || !is_speed(runner.wall_jump.up)) {
        report([] { return format_text("wall_jump is [away, up], each a speed from 0 to {}", max_speed); });
    }
    if (runner.mode > RunnerMode::platformer) {
        report([] { return "mode is none of slide, rpg, grounded and platformer"; });
    }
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
            [&] { return format_text("mode is no longer the preset's, which was {}", name_of(*runner.preset_mode)); });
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

std::span<const Tunable> tunables() {
    return all_tunables;
}

Result<> set_tunable(Runner& runner, std::string_view name, std::span<const double> values) {
    const auto tunable = std::ranges::find(all_tunables, name, &Tunable::name);
    if (tunable == all_tunables.end()) {
        return unknown("tunable", name, all_tunables, &Tunable::name);
    }
    const bool pair = tunable->kind == TunableKind::pair;
    if (values.size() != (pair ? 2 : 1)) {
        return bad_argument(pair ? "{} takes two numbers, away and up" : "{} takes one value", name);
    }
    if (pair) {
        runner.wall_jump = {values[0], values[1]};
    } else if (tunable->kind == TunableKind::number) {
        runner.*std::ranges::find(numbers, name, &Number::name)->field = values[0];
    } else if (tunable->kind == TunableKind::count) {
        if (!within(values[0], 1e9) || values[0] != std::floor(values[0])) {
            return bad_argument("air_jumps must be a whole number, not {}", values[0]);
        }
        runner.air_jumps = static_cast<std::int32_t>(values[0]);
    } else if (values[0] == 0 || values[0] == 1) {
        runner.*std::ranges::find(switches, name, &Flag::name)->field = values[0] == 1;
    } else {
        return bad_argument("{} must be true or false, not {}", name, values[0]);
    }
    return {};
}

Result<std::vector<double>> get_tunable(const Runner& runner, std::string_view name) {
    const auto tunable = std::ranges::find(all_tunables, name, &Tunable::name);
    if (tunable == all_tunables.end()) {
        return unknown("tunable", name, all_tunables, &Tunable::name);
    }
    switch (tunable->kind) {
    case TunableKind::number:
        return std::vector{runner.*std::ranges::find(numbers, name, &Number::name)->field};
    case TunableKind::count:
        return std::vector{static_cast<double>(runner.air_jumps)};
    case TunableKind::flag:
        return std::vector{runner.*std::ranges::find(switches, name, &Flag::name)->field ? 1.0 : 0.0};
    default:
        return std::vector{runner.wall_jump.away, runner.wall_jump.up};
    }
}

std::string_view name_of(RunnerMode mode) {
    return mode_names[std::min(static_cast<std::size_t>(mode), mode_names.size() - 1)];
}

Result<RunnerMode> runner_mode_named(std::string_view name) {
    const auto found = std::ranges::find(mode_names, lower_case(name));
    if (found == mode_names.end()) {
        return unknown("mode", name, mode_names, std::identity{});
    }
    return static_cast<RunnerMode>(found - mode_names.begin());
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
            .preset_mode = RunnerMode::platformer};
}

Result<Runner> Runner::preset(std::string_view name) {
    using Preset = std::pair<std::string_view, Runner (*)()>;
    static constexpr std::array<Preset, 4> presets{
        {{"platformer", platformer}, {"topdown", topdown}, {"rpg", rpg}, {"precision", precision}}};
    const auto found = std::ranges::find(presets, lower_case(name), &Preset::first);
    if (found == presets.end()) {
        return unknown("preset", name, presets, &Preset::first);
    }
    return found->second();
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
