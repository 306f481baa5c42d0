// solid2d check: its flags, and the levels that they lead to.
#include "base/description.hpp"
#include "base/errors.hpp"
#include "check/check.hpp"
#include "check/file_names.hpp"
#include "check/findings.hpp"
#include "check/host.hpp"
#include "formats/files.hpp"
#include "level/selector.hpp"
#include "level_flags.hpp"
#include "player_flags.hpp"
#include "scene/model.hpp"

#include <algorithm>
#include <memory>

namespace solid2d::cli {
namespace {

using detail::bad_argument;

struct CheckFlags {
    std::vector<std::string> paths;
    LevelFlags level;
    PlayerFlags player;
    std::string crouch;
    std::vector<std::string> goals;
    std::vector<std::string> allowed;
    std::optional<std::int64_t> budget;
    std::string fail_on = "error";
    std::string format;
    bool json = false;
    std::string replays;
    std::string image;
};

/// The flags that hold for every level, parsed.
struct CheckRequest {
    detail::PlayerChoice player{};
    CheckOptions options{};
    Severity fail_on = Severity::error;
    std::string (*format)(const CheckedLevel&) = plain_report;
};

Result<> parse_output(const CheckFlags& flags, CheckRequest& request) {
    if (flags.fail_on != "error" && flags.fail_on != "warning") {
        return bad_argument("--fail-on must be error or warning, not {q}", flags.fail_on);
    }
    request.fail_on = flags.fail_on == "error" ? Severity::error : Severity::warning;
    const std::string format = !flags.format.empty() ? flags.format : flags.json ? "json" : "text";
    if (format != "text" && format != "json" && format != "github") {
        return bad_argument("--format must be text, json or github, not {q}", format);
    }
    if (flags.json && format != "json") {
        return bad_argument("--json and --format {} ask for two formats", format);
    }
    request.format = format == "json" ? json_report : format == "github" ? github_report : plain_report;
    return {};
}

Result<CheckRequest> parse_request(const CheckFlags& flags) {
    const Result<detail::PlayerChoice> player = parse_player(flags.player);
    if (!player) {
        return player.error();
    }
    CheckRequest request{.player = player.value()};
    if (flags.budget && (*flags.budget < 1 || *flags.budget > detail::checker::max_budget)) {
        return bad_argument("--budget must be from 1 to {} states, not {}", detail::checker::max_budget, *flags.budget);
    }
    request.options.budget = flags.budget;
    if (!flags.crouch.empty()) {
        const Result<Vec2> size = parse_size("--crouch", flags.crouch);
        if (!size) {
            return size.error();
        }
        request.options.crouch = Shape::footprint(size->x, size->y);
    }
    for (const std::string& name : flags.allowed) {
        const Result<FindingKind> kind = detail::checker::kind_named(name);
        if (!kind) {
            return detail::at("--allow", kind.error());
        }
        request.options.allow.push_back(kind.value());
    }
    const Result<> output = parse_output(flags, request);
    return output ? Result<CheckRequest>(request) : output.error();
}

bool is_goal_in(const std::string& selector, const Level& level) {
    return detail::LevelSelector::parse(selector, detail::LevelAccess::data(level)).ok();
}

bool is_spawn_in(Vec2 feet, const Level& level) {
    const Rect map = level.bounds();
    return detail::between(feet.x, map.x, map.x + map.width) && detail::between(feet.y, map.y, map.y + map.height);
}

class CheckRun {
public:
    CheckRun(const CheckFlags& flags, const CheckRequest& request, const Host& host)
        : flags_(flags), request_(request), host_(host) {}

    /// A level that cannot be checked does not keep the others from being so.
    ExitStatus check_all() {
        for (const std::string& path : flags_.paths) {
            const Result<std::vector<Level>> levels = load(path);
            if (note(levels ? check_project_flags(path, levels.value()) : levels.error())) {
                for (const Level& level : levels.value()) {
                    note(check({.path = path, .level = level, .is_one_of_many = levels->size() > 1}));
                }
            }
        }
        return status_;
    }

private:
    bool note(const Result<>& outcome) {
        if (!outcome) {
            host_.print_error("solid2d: error: " + outcome.error().message + "\n");
            status_ = ExitStatus::bad_input;
        }
        return outcome.ok();
    }

    /// The maps of a Tiled world are one level, since a player walks from one into the next.
    Result<std::vector<Level>> load(const std::string& path) const {
        const Result<std::string> bytes = host_.files.read(path);
        Result<std::vector<Level>> levels =
            bytes ? load_levels(path, bytes.value(), host_.files, flags_.level.options) : bytes.error();
        if (!levels) {
            return levels;
        }
        LevelOptions options = flags_.level.options;
        for (const Level& level : levels.value()) {
            options = with_lift_words(level, std::move(options));
        }
        if (levels->size() > 1 && detail::LevelAccess::data(levels->front()).format == "Tiled") {
            const Result<Level> world = load_level(path, bytes.value(), host_.files, options);
            return world ? Result<std::vector<Level>>({world.value()}) : world.error();
        }
        const bool is_same =
            options.lift == flags_.level.options.lift && options.trigger == flags_.level.options.trigger;
        return is_same ? levels : load_levels(path, bytes.value(), host_.files, options);
    }

    /// In a project, a goal's selector and a spawn are for the levels that have them.
    Result<> check_project_flags(const std::string& path, const std::vector<Level>& levels) const {
        for (const std::string& goal : flags_.goals) {
            if (std::ranges::none_of(levels, [&](const Level& level) { return is_goal_in(goal, level); })) {
                return detail::at(
                    path + ": --goal",
                    detail::LevelSelector::parse(goal, detail::LevelAccess::data(levels.front())).error());
            }
        }
        const std::optional<Vec2> spawn = request_.player.spawn;
        if (spawn && levels.size() > 1 &&
            std::ranges::none_of(levels, [&](const Level& level) { return is_spawn_in(*spawn, level); })) {
            return bad_argument("{}: --spawn {} is in none of the levels, whose pixels are their world's", path,
                                *spawn);
        }
        return {};
    }

    Result<Checker> start(const CheckedLevel& checked) const {
        const Result<Player> player = detail::choose_player(request_.player, checked.level);
        if (!player) {
            return player.error();
        }
        for (const std::vector<std::string>& warnings : {warnings_of(checked.level), player->warnings}) {
            for (const std::string& warning : warnings) {
                const std::string place = is_alone(checked) ? "" : checked.title() + ": ";
                host_.print_error(detail::format_text("solid2d: warning: {}{}\n", place, warning));
            }
        }
        CheckOptions options = request_.options;
        options.runner = player->is_default ? std::nullopt : std::optional(player->runner);
        options.body = Shape::footprint(player->size.x, player->size.y);
        if (player->spawn && (!checked.is_one_of_many || is_spawn_in(*player->spawn, checked.level))) {
            options.spawn = player->spawn;
        }
        std::ranges::copy_if(flags_.goals, std::back_inserter(options.goals),
                             [&](const std::string& goal) { return is_goal_in(goal, checked.level); });
        return Checker::start(checked.level, options);
    }

    Result<> check(CheckedLevel checked) {
        Result<Checker> checker = start(checked);
        if (!checker) {
            return detail::at(checked.title(), checker.error());
        }
        for (bool done = false; !done;) {
            done = checker->advance();
            if (host_.progress) {
                host_.progress(checker->states(), done);
            }
        }
        checked.report = checker->report();
        Result<> saved = save_replays(checker.value(), checked);
        saved = saved && !flags_.image.empty() ? host_.draw(checked.level, checked.report, image_path(checked)) : saved;
        if (saved) {
            host_.print(request_.format(checked));
        }
        const auto fails = [&](const Finding& finding) { return finding.severity >= request_.fail_on; };
        if (std::ranges::any_of(checked.report.findings, fails)) {
            status_ = std::max(status_, ExitStatus::found_errors);
        }
        return saved;
    }

    [[nodiscard]] bool is_alone(const CheckedLevel& checked) const {
        return flags_.paths.size() == 1 && !checked.is_one_of_many;
    }

    static std::string stem_for(const CheckedLevel& checked) {
        return checked.is_one_of_many ? checked.level.name() : detail::stem_of(checked.path);
    }

    std::string image_path(const CheckedLevel& checked) {
        std::string path = flags_.image;
        const std::size_t stem_end = detail::folder_of(path).size() + detail::stem_of(path).size();
        return is_alone(checked) ? path : path.insert(stem_end, "-" + image_names_.for_name(stem_for(checked)));
    }

    /// With paths that lead from the folder of replays.
    [[nodiscard]] detail::Scene replay_of(const Checker& checker, std::size_t goal, const CheckedLevel& checked) const {
        detail::Scene scene = detail::CheckerAccess::replay_of(checker, goal);
        LevelOptions& options = scene.level->options = with_lift_words(checked.level, flags_.level.options);
        if (checked.is_one_of_many) {
            options.level = detail::LevelAccess::data(checked.level).chosen_as;
            options.allow_unmatched = true;
        }
        scene.level->path = checked.path;
        const auto absolute = [&](const std::string& path) {
            // resolve_path() works out the `..` and `.` of a relative path only.
            const std::string whole = detail::resolve_path(detail::folder_of(host_.working_folder + "/"), path);
            const std::size_t root = std::min(whole.find_first_not_of('/', whole.find('/')), whole.size());
            return detail::resolve_path(whole.substr(0, root), whole.substr(root));
        };
        for (std::string* path : scene.level->paths()) {
            *path = path->empty() ? "" : detail::relative_path(absolute(flags_.replays + "/"), absolute(*path));
        }
        return scene;
    }

    Result<> save_replays(const Checker& checker, CheckedLevel& checked) {
        for (std::size_t i = 0; i < checked.report.goals.size(); ++i) {
            const CheckedGoal& goal = checked.report.goals[i];
            std::string& path = checked.replays.emplace_back();
            if (flags_.replays.empty() || goal.status != GoalStatus::reached) {
                continue;
            }
            path = flags_.replays + (flags_.replays.ends_with('/') ? "" : "/");
            path += replay_names_.for_name((is_alone(checked) ? "" : stem_for(checked) + "-") + goal.name) + ".json";
            const std::string cause = host_.write_file(path, detail::write_scene(replay_of(checker, i, checked)));
            if (!cause.empty()) {
                return bad_argument("--replays: cannot write {}: {}", path, cause);
            }
        }
        return {};
    }

    const CheckFlags& flags_;
    const CheckRequest& request_;
    const Host& host_;
    ExitStatus status_ = ExitStatus::done;
    FileNames replay_names_;
    FileNames image_names_;
};

} // namespace

Command check_command(const Host& host) {
    const auto flags = std::make_shared<CheckFlags>();
    Command command{
        .name = "check",
        .summary = "Find ghosts, invisible walls, leaks, traps and goals that cannot be reached",
        .footer = "Kinds of finding: " + detail::comma_separated(detail::words_of<FindingKind>) +
                  ".\n"
                  "To accept one in one place, give a tile, object or layer there the property solid2d.allow=KIND.\n"
                  "Exit status: 0 no errors (there may be warnings), 1 errors, 2 bad input or usage.\n\n"
                  "  solid2d check levels/*.tmx --preset topdown --body 12x8\n"
                  "  solid2d check world.ldtk --goal class:coin --fail-on warning --format github",
        .options = level_options(flags->level),
        .run = [flags, host]() -> Result<ExitStatus> {
            const Result<CheckRequest> request = parse_request(*flags);
            return request ? Result<ExitStatus>(CheckRun(*flags, request.value(), host).check_all()) : request.error();
        }};
    command.options.front() = {"LEVEL", "", "One or more Tiled, LDtk or tilemap-editor files", &flags->paths, true};
    std::ranges::find(command.options, "--level", &Option::names)->help =
        "One level of an LDtk project, or one map of a Tiled world. Default: all";
    command.add(player_options(flags->player));
    command.add({
        {"--crouch", "WxH", "The size of a lower body that the player can take", &flags->crouch, false, "The player"},
        {"--goal", "SELECTOR", "What must be reachable. Default: objects named or classed goal or exit", &flags->goals},
        {"--allow", "KIND", "Do not report this kind of finding", &flags->allowed},
        {"--budget", "STATES",
         "The most states to search in a level. Default: " + std::to_string(detail::checker::default_budget),
         &flags->budget},
        {"--fail-on", "SEVERITY", "What makes the exit status 1: error (the default) or warning", &flags->fail_on},
        {"--format", "NAME", "text (the default), json, or github for annotations in GitHub Actions", &flags->format},
        {"--json", "", "Short for --format json: one line for each level", &flags->json},
        {"--replays", "DIR", "Write a scene for each goal that is reached, for `solid2d run`", &flags->replays},
    });
    if (host.draw) {
        command.add({{"--image", "FILE.png", "Draw the findings and the routes on the level", &flags->image}});
    }
    return command;
}

} // namespace solid2d::cli
