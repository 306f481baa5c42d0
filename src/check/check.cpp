// The public checker: its options, the order of the checks, and its report.
#include "check/check.hpp"

#include "base/errors.hpp"
#include "check/checks.hpp"
#include "check/player.hpp"
#include "check/reach.hpp"
#include "check/replay.hpp"
#include "level/words.hpp"

namespace solid2d {
namespace detail {

namespace checker {

Result<FindingKind> kind_named(std::string_view name) {
    const WordList names = words_of<FindingKind>;
    const auto found = std::ranges::find(names, folded(name), folded);
    if (found == names.end()) {
        return bad_argument("{q} is not a kind of finding; the kinds are {}", name, comma_separated(names));
    }
    return static_cast<FindingKind>(found - names.begin());
}

namespace {

Vec2 size_of(const Shape& shape) {
    return {shape.bounds().width, shape.bounds().height};
}

Result<> validate(const CheckOptions& options) {
    for (const auto& [name, shape] : {std::pair("body", &options.body), {"crouch", &options.crouch}}) {
        Result<> valid = *shape ? (*shape)->validate() : Result<>();
        if (valid && *shape) {
            valid = Shape::footprint(size_of(**shape).x, size_of(**shape).y).validate();
        }
        if (!valid) {
            return at(name, valid.error());
        }
    }
    if (options.spawn && !within(*options.spawn, max_coordinate)) {
        return out_of_range("spawn", *options.spawn, max_coordinate);
    }
    if (options.budget && !between(*options.budget, 1, max_budget)) {
        return out_of_range("budget", *options.budget, 1, max_budget);
    }
    if (!std::ranges::all_of(options.allow, is_named<FindingKind>)) {
        return bad_argument("allow has a number that is no kind of finding");
    }
    return {};
}

Result<Settings> settings_of(const Level& level, const CheckOptions& options) {
    if (const Result<> valid = validate(options); !valid) {
        return valid.error();
    }
    const auto size = [](const std::optional<Shape>& shape) {
        return shape ? std::optional(size_of(*shape)) : std::nullopt;
    };
    const Result<Player> player =
        choose_player({.runner = options.runner, .size = size(options.body), .spawn = options.spawn}, level);
    if (!player) {
        return player.error();
    }
    if (options.crouch && size_of(*options.crouch).y >= player->size.y) {
        return bad_argument("crouch must be lower than the body, which is {} px high", player->size.y);
    }
    return Settings{.runner = player->runner,
                    .body = player->size,
                    .spawn = player->spawn,
                    .crouch = size(options.crouch),
                    .default_preset = player->is_default ? player->preset : "",
                    .budget = options.budget.value_or(default_budget)};
}

template <class Record> Record placed(Record record, const Level& level, const Source& source) {
    record.layer = source.layer ? std::optional(level.layers()[*source.layer].name) : std::nullopt;
    record.cell = source.cell;
    record.object = source.object ? std::optional(level.objects()[*source.object].id) : std::nullopt;
    return record;
}

} // namespace
} // namespace checker

/// Its parts refer to each other, so it stays where it was made.
struct CheckerState {
    CheckerState(Level checked, checker::Settings chosen, checker::Suppressions accepted, checker::Goals wanted)
        : level(std::move(checked)), settings(std::move(chosen)), suppressions(std::move(accepted)),
          goals(std::move(wanted)), context(level, settings, suppressions), report{.goals = goals.all()} {}

    enum class Stage : std::uint8_t { floor, survey, ghosts, walls, gaps, shapes, reach, done };

    /// Returns the stage that comes next.
    Stage run(std::int64_t states) {
        switch (stage) {
        case Stage::floor:
            // All else that is wrong with such a level follows from this.
            return find_no_floor(context, report) ? Stage::done : Stage::survey;
        case Stage::survey:
            art.emplace(context);
            return Stage::ghosts;
        case Stage::ghosts:
            find_ghosts(context, *art, report.findings);
            return Stage::walls;
        case Stage::walls:
            find_invisible_walls(context, *art, report.findings);
            return Stage::gaps;
        case Stage::gaps:
            find_gaps(context, *art, report.findings);
            return Stage::shapes;
        case Stage::shapes:
            find_canopies(context, *art, report.findings);
            find_lips(context, report.findings);
            art.reset();
            return Stage::reach;
        case Stage::reach:
            return reach.advance(states) ? Stage::done : Stage::reach;
        default:
            return Stage::done;
        }
    }

    const Level level;
    const checker::Settings settings;
    const checker::Suppressions suppressions;
    const checker::Goals goals;
    const checker::CheckContext context;
    checker::Report report;
    checker::Reach reach{context, goals, report};
    Stage stage = Stage::floor;
    std::optional<checker::Art> art;
};

Scene CheckerAccess::replay_of(const Checker& checker, std::size_t goal) {
    const CheckerState& state = *checker.state_;
    return scene_of(state.level, state.settings, state.report.goals[goal].keys);
}

} // namespace detail

Checker::Checker() = default;
Checker::Checker(Checker&& other) noexcept = default;
Checker& Checker::operator=(Checker&& other) noexcept = default;
Checker::~Checker() = default;

Result<Checker> Checker::start(const Level& level, const CheckOptions& options) {
    using namespace detail::checker;
    Result<Settings> settings = settings_of(level, options);
    Result<Suppressions> suppressions = settings ? Suppressions::read(level, options.allow) : settings.error();
    Result<Goals> goals = suppressions ? Goals::find(level, options.goals) : suppressions.error();
    if (!goals) {
        return goals.error();
    }
    Checker checker;
    checker.state_ = std::make_unique<detail::CheckerState>(level, std::move(settings).value(),
                                                            std::move(suppressions).value(), std::move(goals).value());
    return checker;
}

bool Checker::advance(std::uint32_t states) {
    state_->stage = state_->run(std::max<std::int64_t>(states, 1));
    return state_->stage == detail::CheckerState::Stage::done;
}

std::uint32_t Checker::states() const {
    return static_cast<std::uint32_t>(state_->report.states);
}

CheckReport Checker::report() const {
    using detail::checker::placed;
    const Level& level = state_->level;
    CheckReport report{.level = level.name(), .notes = state_->report.notes, .states = states()};
    for (const auto& found : state_->report.findings) {
        report.findings.push_back(placed(Finding{.kind = found.kind,
                                                 .severity = found.severity,
                                                 .at = found.at,
                                                 .message = found.message,
                                                 .fix = found.fix},
                                         level, found.source));
    }
    std::ranges::stable_sort(report.findings, {}, &Finding::kind);
    for (const auto& goal : state_->report.goals) {
        report.goals.push_back(
            placed(CheckedGoal{.name = goal.name, .status = goal.status, .at = goal.at, .route = goal.route}, level,
                   goal.source));
    }
    return report;
}

Result<CheckReport> check_level(const Level& level, const CheckOptions& options) {
    Result<Checker> checker = Checker::start(level, options);
    if (!checker) {
        return checker.error();
    }
    while (!checker->advance(UINT32_MAX)) {
    }
    return checker->report();
}

} // namespace solid2d
