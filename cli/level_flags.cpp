#include "level_flags.hpp"

#include "level/advice.hpp"
#include "level/moving_objects.hpp"
#include "level/words.hpp"

#include <algorithm>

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
        {"--lift", "SELECTOR", "Make these objects follow their `path`", &options.lift, false, rules},
        {"--kinematic", "SELECTOR", "Make these objects kinematic bodies", &options.kinematic, false, rules},
        {"--dynamic", "SELECTOR", "Make these objects dynamic bodies", &options.dynamic, false, rules},
        {"--character", "SELECTOR", "Make these objects characters", &options.character, false, rules},
        {"--hazard", "SELECTOR", "Keep routes out of these, as out of spikes", &options.hazard, false, rules},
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

LevelOptions with_lift_words(const Level& level, LevelOptions options) {
    const auto add = [](std::vector<std::string>& selectors, const std::string& selector) {
        if (std::ranges::find(selectors, selector) == selectors.end()) {
            selectors.push_back(selector);
        }
    };
    for (std::size_t index = 0; index < level.objects().size(); ++index) {
        const LevelObject& object = level.objects()[index];
        for (const auto& [field, name] : {std::pair("class", object.class_name), {"name", object.name}}) {
            const std::string word = detail::folded(name);
            const auto has = [&word](const char* part) { return word.find(part) != std::string::npos; };
            const bool may_be_one = word == "saw" || has("lift") || has("elevator") || has("movingplatform");
            if (word == "lift" ||
                (may_be_one && detail::stops_of(detail::LevelAccess::data(level), index).size() > 1)) {
                add(options.lift, detail::selector_for(field, name));
                if (word == "saw") {
                    add(options.trigger, detail::selector_for(field, name));
                }
            }
        }
    }
    return options;
}

Result<Level> load_with_lifts(const LevelOptions& options, const LevelLoader& load) {
    Result<Level> level = load(options);
    const LevelOptions more = level ? with_lift_words(level.value(), options) : options;
    return more.lift == options.lift && more.trigger == options.trigger ? level : load(more);
}

Result<Level> load_and_warn(const LevelFlags& flags, LiftWords lift_words) {
    const LevelLoader load = [&](const LevelOptions& options) { return load_level(flags.path, options); };
    Result<Level> level = lift_words == LiftWords::added ? load_with_lifts(flags.options, load) : load(flags.options);
    if (level) {
        std::ranges::for_each(warnings_of(level.value()), warn);
    }
    return level;
}

} // namespace solid2d::cli
