// The exports that only check.wasm has: the checker, and the command.
#include "../host.hpp"
#include "../values.hpp"

#include "check/host.hpp"
#include "scene/json_writer.hpp"

namespace solid2d::web {
namespace {

using CheckerRef = Holder<Checker>*;

/// As a line of JSON, which `runCommand` in web/src/internal/command.ts acts on. It answers with the cause of a
/// failure.
std::string request_output(std::string_view target, std::string_view path, std::string_view text) {
    return tell(detail::JsonWriter().list(std::array{target, path, text}).text()).take<std::string>();
}

} // namespace

EXPORT(startChecker)(Holder<Level>* level) {
    In in;
    CheckOptions options;
    std::optional<std::uintptr_t> runner;
    std::optional<Vec2> body;
    std::optional<Vec2> crouch;
    read_given(in, runner, body, crouch, options.spawn, options.goals, options.allow, options.budget);
    const auto footprint = [](std::optional<Vec2> size) {
        return size ? std::optional(Shape::footprint(size->x, size->y)) : std::nullopt;
    };
    options.runner = runner ? std::optional(held<Runner>(*runner)) : std::nullopt;
    options.body = footprint(body);
    options.crouch = footprint(crouch);
    Result<Checker> checker = Checker::start(level->value, options);
    return checker ? answer(hold(std::move(checker).value())) : refuse(checker);
}

EXPORT(advanceChecker)(CheckerRef checker) {
    const bool done = checker->value.advance();
    return answer(done, checker->value.states());
}

EXPORT(checkerReport)(CheckerRef checker) {
    return answer(checker->value.report());
}

/// The request's path is the working folder.
EXPORT(checkProgram)() {
    In in;
    const Request request(in);
    const auto words = in.take<std::vector<std::string>>();
    const cli::Host host{.files = request.files,
                         .working_folder = request.path,
                         .print = [](const std::string& text) { request_output("stdout", "", text); },
                         .print_error = [](const std::string& text) { request_output("stderr", "", text); },
                         .write_file = [](const std::string& path,
                                          const std::string& text) { return request_output("file", path, text); }};
    return answer(cli::run_check_program("npx solid2d", words, host));
}

} // namespace solid2d::web
