// Levels and scenes, whose files JavaScript supplies.
#include "host.hpp"
#include "values.hpp"

#include "base/errors.hpp"
#include "level/advice.hpp"
#include "level/summary.hpp"

/// Hands over a topic and a text, laid out as a reply is. The answer, if there is one, comes as arguments do.
IMPORT(ask) void host_ask(solid2d::web::Reply question);

namespace solid2d::web {
namespace {

enum class Topic : std::uint8_t { read, list, exists, line };

In ask(Topic topic, std::string_view text) {
    host_ask(answer(topic, text));
    return {};
}

Result<std::string> read_from_host(const std::string& path) {
    In in = ask(Topic::read, path);
    const auto failure = in.take<std::optional<ErrorKind>>();
    auto text = in.take<std::string>();
    if (failure) {
        return detail::at(path, {*failure, std::move(text)});
    }
    return text;
}

using LevelRef = Holder<Level>*;

} // namespace

Request::Request(In& in) : path(in.take<std::string>()), files{read_from_host} {
    if (in.take<bool>()) {
        files.list = [](const std::string& folder) {
            return ask(Topic::list, folder).take<std::vector<std::string>>();
        };
    }
    if (in.take<bool>()) {
        files.exists = [](const std::string& file) { return ask(Topic::exists, file).take<bool>(); };
    }
}

In tell(std::string_view line) {
    return ask(Topic::line, line);
}

void write(Out& out, const detail::LayerOutcome& outcome) {
    out.fields(outcome.kind, outcome.of_shapes, outcome.rule);
}

void write(Out& out, const detail::ThingSummary& thing) {
    out.fields(thing.layer, thing.object, thing.cell, thing.id, thing.bounds, thing.selectors, thing.outcomes);
}

void write(Out& out, const Level& level) {
    out.fields(level.name(), level.id(), level.world(), level.depth(), level.bounds(), level.tile_size(),
               level.properties(), level.objects(), detail::warnings_in(detail::Terms::javascript, level),
               level.advice(), level.layers(), level.images(), level.background_color());
    out.numbers(hold(level));
}

/// Replies with one level or, if `all`, with a list.
EXPORT(loadLevel)() {
    In in;
    const Request request(in);
    const bool all = in.take<bool>();
    LevelOptions options;
    read_given(in, options.solid, options.one_way, options.ladder, options.trigger, options.trigger_per_cell,
               options.ignore, options.level, options.collision, options.project, options.rules,
               options.allow_unmatched, options.lift, options.kinematic, options.dynamic, options.character,
               options.hazard);
    const Result<std::string> bytes = read_from_host(request.path);
    return !bytes ? refuse(bytes)
           : all  ? answer(load_levels(request.path, bytes.value(), request.files, options))
                  : answer(load_level(request.path, bytes.value(), request.files, options));
}

EXPORT(loadCharacter)() {
    In in;
    const Request request(in);
    const Result<std::string> bytes = read_from_host(request.path);
    return bytes ? answer(load_character(request.path, bytes.value())) : refuse(bytes);
}

EXPORT(runScene)() {
    In in;
    const Request request(in);
    const Result<std::string> bytes = read_from_host(request.path);
    return bytes ? answer(run_scene(request.path, bytes.value(), request.files, tell)) : refuse(bytes);
}

EXPORT(spawn)(LevelRef level) {
    return answer(level->value.spawn());
}

/// Copies the rules file's runner into one that JavaScript has made, and says whether there is one.
EXPORT(levelRunner)(LevelRef level) {
    const std::optional<Runner> runner = level->value.runner();
    held<Runner>(In().take<std::uintptr_t>()) = runner.value_or(Runner{});
    return answer(runner.has_value());
}

EXPORT(levelBody)(LevelRef level) {
    return answer(level->value.body());
}

/// This and the next two are the playground's, as `solid2d inspect` is the command's.
EXPORT(thingsAt)(LevelRef level) {
    return answer(detail::summarize_at(level->value, In().take<Vec2>()));
}

EXPORT(guessedSolids)(LevelRef level) {
    return answer(detail::guessed_solids(detail::LevelAccess::data(level->value)));
}

EXPORT(levelChoices)(LevelRef level) {
    const detail::LevelData& data = detail::LevelAccess::data(level->value);
    return answer(data.chosen_as, data.file_levels ? *data.file_levels : std::vector<std::string>{});
}

EXPORT(sprites)(LevelRef level) {
    const auto view = In().take<Rect>();
    if (!detail::valid_rect(view)) {
        return answer(Result<>(detail::bad_rect("view", view)));
    }
    level->value.sprites(view, scratch<Sprite>());
    return answer(scratch<Sprite>());
}

} // namespace solid2d::web
