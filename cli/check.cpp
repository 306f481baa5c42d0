// solid2d check: finds faults in levels.
#include "base/errors.hpp"
#include "check/replay.hpp"
#include "commands.hpp"
#include "file_names.hpp"
#include "level_flags.hpp"
#include "picture/image_file.hpp"
#include "picture/picture.hpp"
#include "player_flags.hpp"
#include "report/findings.hpp"
#include "scene_file.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <memory>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace solid2d::cli {

namespace checker = detail::checker;

namespace {

struct CheckFlags {
    std::vector<std::string> paths;
    LevelFlags level;
    PlayerFlags player;
    std::vector<std::string> goals;
    std::vector<std::string> allowed;
    std::optional<std::int64_t> budget;
    std::string replays;
    std::string image;
    bool json = false;
};

/// A line on a terminal that counts the search's states, once a check has taken a second.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (width_ > 0) {
            std::fprintf(stderr, "\r%*s\r", width_, "");
        }
    }

    void show(std::int64_t states, std::int64_t budget) {
        if (std::chrono::steady_clock::now() - start_ > std::chrono::seconds(1) && isatty(fileno(stderr)) != 0) {
            width_ = std::fprintf(stderr, "\rsearching: %lld states, of at most %lld", static_cast<long long>(states),
                                  static_cast<long long>(budget));
        }
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    int width_ = 0;
};

class Checker {
public:
    Checker(const CheckFlags& flags, checker::Settings settings) : flags_(flags), settings_(std::move(settings)) {}

    /// Prints the level's report, and returns its number of errors.
    Result<std::size_t> check(const std::string& path) {
        const Result<Level> level = load_and_warn({path, flags_.level.options});
        if (!level) {
            return level.error();
        }
        Result<checker::Report> report = examine(level.value());
        if (!report) {
            return detail::at(path, report.error());
        }
        CheckedLevel checked{path, level.value(), std::move(report).value()};
        Result<> saved = save_replays(checked);
        saved = saved && !flags_.image.empty() ? save_image(checked) : saved;
        if (!saved) {
            return saved.error();
        }
        print(flags_.json ? json_report(checked) : plain_report(checked));
        // So that it comes before the next level's warnings.
        std::fflush(stdout);
        return error_count(checked);
    }

private:
    Result<checker::Report> examine(const Level& level) {
        const Result<Player> player = choose_player(flags_.player, level, DefaultRunner::platformer);
        if (!player) {
            return player.error();
        }
        settings_.runner = player->runner;
        settings_.body = player->size;
        settings_.spawn = player->spawn;
        ProgressLine progress;
        checker::Settings watched = settings_;
        watched.progress = [&](std::int64_t states) { progress.show(states, settings_.budget); };
        Result<checker::Report> report = checker::check_level(level, watched);
        if (report && report->states > 0 && player->is_default) {
            report->notes.emplace_back("the player was the preset platformer, which is not the one that `play` uses: "
                                       "name your game's with --preset");
        }
        return report;
    }

    [[nodiscard]] bool several() const { return flags_.paths.size() > 1; }
    static std::string stem_of(const std::string& path) { return std::filesystem::path(path).stem().string(); }

    Result<> save_replays(CheckedLevel& checked) {
        for (const checker::GoalReport& goal : checked.report.goals) {
            std::string& path = checked.replays.emplace_back();
            if (flags_.replays.empty() || goal.status != checker::GoalStatus::reached) {
                continue;
            }
            std::error_code error;
            if (std::filesystem::create_directories(flags_.replays, error); error) {
                return detail::bad_argument("--replays " + flags_.replays +
                                            ": cannot make the folder: " + error.message());
            }
            const std::string name = replay_names_.for_name((several() ? stem_of(checked.path) + "-" : "") + goal.name);
            path = (std::filesystem::path(flags_.replays) / (name + ".json")).string();
            detail::Scene scene = checker::scene_of(checked.level, settings_, goal.keys);
            scene.level->path = checked.path;
            scene.level->options = with_lift_words(checked.level, flags_.level.options);
            if (Result<> saved = save_scene(std::move(scene), path); !saved) {
                return saved;
            }
        }
        return {};
    }

    Result<> save_image(const CheckedLevel& checked) {
        PictureOptions options;
        for (const checker::Finding& finding : checked.report.findings) {
            options.markers.push_back(
                {finding.at, std::string(name_of(finding.kind)), finding.is_error ? colors::error : colors::warning});
        }
        for (const checker::GoalReport& goal : checked.report.goals) {
            if (goal.status == checker::GoalStatus::reached) {
                options.routes.push_back({"route to " + detail::in_quotes(goal.name), goal.route});
                options.markers.push_back({goal.at, "reached", colors::success});
            } else if (goal.status == checker::GoalStatus::unknown) {
                options.markers.push_back({goal.at, "unknown", colors::text});
            }
        }
        std::filesystem::path path(flags_.image);
        if (several()) {
            path.replace_filename(stem_of(flags_.image) + "-" + image_names_.for_name(stem_of(checked.path)) +
                                  path.extension().string());
        }
        return save_picture(checked.level, World{checked.level}, options, path.string());
    }

    const CheckFlags& flags_;
    checker::Settings settings_;
    FileNames replay_names_;
    FileNames image_names_;
};

Result<checker::Settings> settings_of(const CheckFlags& flags) {
    checker::Settings settings{.goals = flags.goals, .budget = flags.budget.value_or(checker::default_budget)};
    if (settings.budget < 1 || settings.budget > checker::max_budget) {
        return detail::bad_argument("--budget must be from 1 to " + std::to_string(checker::max_budget) +
                                    " states, not " + std::to_string(settings.budget));
    }
    if (const Result<> named = flags.image.empty() ? Result<>() : check_png_name("--image", flags.image); !named) {
        return named.error();
    }
    for (const std::string& name : flags.allowed) {
        const Result<checker::Fault> kind = checker::fault_named(name);
        if (!kind) {
            return detail::at("--allow", kind.error());
        }
        settings.allowed.push_back(kind.value());
    }
    return settings;
}

/// A level that cannot be read does not keep the others from being checked.
Result<ExitStatus> check_levels(const CheckFlags& flags) {
    const Result<checker::Settings> settings = settings_of(flags);
    if (!settings) {
        return settings.error();
    }
    Checker checker(flags, settings.value());
    ExitStatus status = ExitStatus::done;
    for (const std::string& path : flags.paths) {
        const Result<std::size_t> errors = checker.check(path);
        if (!errors) {
            status = report_error(errors.error().message);
        } else if (errors.value() > 0) {
            status = std::max(status, ExitStatus::found_errors);
        }
    }
    return status;
}

} // namespace

Command check_command() {
    const auto flags = std::make_shared<CheckFlags>();
    Command command{
        .name = "check",
        .summary = "Find ghosts, invisible walls, leaks, traps and goals that cannot be reached",
        .footer =
            "Kinds of finding: ghost, invisible_wall, gap, spawn_in_solid, leak, unreachable, trap, lip, canopy.\n"
            "To accept one in one place, give a tile, object or layer there the property solid2d.allow=KIND.\n"
            "Exit status: 0 no errors (there may be warnings), 1 errors, 2 bad input or usage.\n\n"
            "  solid2d check levels/*.tmx --preset topdown --body 12x8\n"
            "  solid2d check level1.tmx --goal class:coin --replays replays --image check.png",
        .options = level_options(flags->level),
        .run = [flags] { return check_levels(*flags); }};
    command.options.front() = {"LEVEL", "", "One or more Tiled, LDtk or tilemap-editor files", &flags->paths, true};
    command.add(player_options(flags->player, "platformer"));
    command.add({
        {"--goal", "SELECTOR", "What must be reachable. Default: objects named or classed goal or exit", &flags->goals},
        {"--allow", "KIND", "Do not report this kind of finding", &flags->allowed},
        {"--budget", "STATES",
         "The most states to search in a level. Default: " + std::to_string(checker::default_budget), &flags->budget},
        {"--replays", "DIR", "Write a scene for each goal that is reached, for `solid2d run`", &flags->replays},
        {"--image", "FILE.png", "Draw the findings and the routes on the level", &flags->image},
        {"--json", "", "Print one line of JSON for each level", &flags->json},
    });
    return command;
}

} // namespace solid2d::cli
