// solid2d run: replays a scene.
#include "commands.hpp"

#include <solid2d/scene.hpp>

#include <memory>

namespace solid2d::cli {

namespace {

Result<ExitStatus> print_frames(const std::string& path) {
    const auto warnings = run_scene(path, [](std::string_view line) {
        print(line);
        print("\n");
    });
    if (!warnings) {
        return warnings.error();
    }
    for (const std::string& warning : warnings.value()) {
        warn(warning);
    }
    return ExitStatus::done;
}

} // namespace

Command run_command() {
    const auto path = std::make_shared<std::string>();
    return {.name = "run",
            .summary = "Replay a scene, and print one line of JSON a frame",
            .footer = "A scene is a small world and its inputs:\n"
                      R"(  {"version": 1, "tiles": {"rows": ["....", "####"]},)"
                      "\n"
                      R"(   "bodies": [{"name": "hero", "type": "character", "box": [0, 0, 12, 16],)"
                      "\n"
                      R"(               "runner": {"preset": "platformer"}}],)"
                      "\n"
                      R"(   "script": [{"frames": 10, "do": [{"body": "hero", "input_x": 1}]}]})"
                      "\n"
                      "The manual's page on scenes lists every key.",
            .options = {{.names = "SCENE", .help = "A scene file (.json)", .target = path.get(), .required = true}},
            .run = [path] { return print_frames(*path); }};
}

} // namespace solid2d::cli
