// solid2d inspect: what is solid, and by which rule.
#include "commands.hpp"
#include "level_flags.hpp"
#include "report/colliders.hpp"

#include <memory>

namespace solid2d::cli {

Command inspect_command() {
    struct Arguments {
        LevelFlags level;
        bool json = false;
    };
    const auto arguments = std::make_shared<Arguments>();
    Command command{.name = "inspect",
                    .summary = "Say what is solid in a level, and by which rule",
                    .footer = "Examples:\n  solid2d inspect level.tmx\n"
                              "  solid2d inspect level.tmx --solid layer:Ground --trigger property:spike",
                    .options = {{"--json", "", "Print every collider, as JSON", &arguments->json}}};
    command.add(level_options(arguments->level));
    command.run = [arguments]() -> Result<ExitStatus> {
        const LevelFlags& flags = arguments->level;
        const Result<Level> level =
            arguments->json ? load_level(flags.path, flags.options) : load_and_warn(flags, LiftWords::left_out);
        if (!level) {
            return level.error();
        }
        if (arguments->json) {
            print_colliders_as_json(level.value());
        } else {
            print_collider_table(level.value(), flags.path);
        }
        return ExitStatus::done;
    };
    return command;
}

} // namespace solid2d::cli
