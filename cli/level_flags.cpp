#include "level_flags.hpp"

#include "level/advice.hpp"

namespace solid2d::cli {

std::vector<Option> level_options(LevelFlags& flags) {
    LevelOptions& options = flags.options;
    const std::string rules = "Rules (repeatable; SELECTOR is layer:, class:, name:, property:, value:, tile:, shapes: "
                              "or unmarked: and a name)";
    const std::string files = "Level files";
    return {
        {"LEVEL", "", "A Tiled, LDtk or tilemap-editor file", &flags.path, true},
        {"--solid", "SELECTOR", "Make these solid", &options.solid, false, rules},
        {"--one-way", "SELECTOR", "Make these block from above only; left:SELECTOR, from the left", &options.one_way,
         false, rules},
        {"--ladder", "SELECTOR", "Make these ladders", &options.ladder, false, rules},
        {"--trigger", "SELECTOR", "Make these triggers", &options.trigger, false, rules},
        {"--trigger-per-cell", "SELECTOR", "Make each such tile a trigger of its own", &options.trigger_per_cell, false,
         rules},
        {"--ignore", "SELECTOR", "Give these no collider", &options.ignore, false, rules},
        {"--rules", "FILE", "The game's rules file. Default: the level's property solid2d.rules", &options.rules, false,
         files},
        {"--level", "NAME", "LDtk: the level (by default the first that is not empty). Tiled world: one map",
         &options.level, false, files},
        {"--collision", "FILE", "tilemap-editor: the collision file, if not beside the map", &options.collision, false,
         files},
        {"--project", "FILE", "Tiled: the project file, if not in a folder above the map", &options.project, false,
         files},
    };
}

std::vector<std::string> warnings_of(const Level& level) {
    return detail::warnings_in(detail::Terms::command, level);
}

Result<Level> load_and_warn(const LevelFlags& flags) {
    Result<Level> level = load_level(flags.path, flags.options);
    if (level) {
        for (const std::string& warning : warnings_of(level.value())) {
            warn(warning);
        }
    }
    return level;
}

} // namespace solid2d::cli
