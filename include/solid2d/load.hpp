// Reading Tiled, LDtk and tilemap-editor files. These functions are in the library solid2d::levels.
#pragma once

#include <solid2d/level.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace solid2d {

/// The lists hold selectors: "layer:NAME", "class:NAME", "name:NAME", "property:NAME", "property:NAME=VALUE",
/// "value:NAME_OR_NUMBER" (LDtk IntGrid), "tile:ID", "shapes:LAYER" (its tiles that have drawn shapes) or
/// "unmarked:LAYER" (those of which the file says nothing). They overrule whatever the file says, and one that matches
/// nothing is an error.
struct LevelOptions {
    std::vector<std::string> solid{};
    std::vector<std::string> one_way{}; ///< "left:layer:Gates" blocks what comes from the left.
    std::vector<std::string> ladder{};
    std::vector<std::string> trigger{};          ///< A layer's tiles that one selector picks are one trigger: lava.
    std::vector<std::string> trigger_per_cell{}; ///< Each tile is a trigger of its own: coins.
    std::vector<std::string> ignore{};
    /// Makes a selector that matches nothing a warning, for a game that gives all its levels the same rules.
    bool allow_unmatched = false;

    /// LDtk: a level's name or iid, or "WORLD/LEVEL"; if empty, the first that has something in it. A Tiled world: one
    /// map; all if empty.
    std::string level{};
    /// tilemap-editor: the path of a collision file, if it is not beside the map.
    std::string collision{};
    /// Tiled: the path of the project that has the classes' defaults, if it is not in a folder above the map.
    std::string project{};
    /// The path of a rules file, in place of the one that the level's property `solid2d.rules` names. The other options
    /// overrule it.
    std::string rules{};

    /// Objects that follow their `path` property, as kinematic bodies or triggers.
    std::vector<std::string> lift{};
    // Objects that are to have this type of body. Like lifts, they are solid unless another rule says what they are.
    std::vector<std::string> kinematic{};
    std::vector<std::string> dynamic{};
    std::vector<std::string> character{};
    /// What routes keep out of, beside spikes, lava and the like. It gives nothing a collider.
    std::vector<std::string> hazard{};
};

/// Where the files that a level names come from. Paths are UTF-8 with `/`, and start from the same place as the
/// level's own path.
struct FileSource {
    /// A file's bytes, or an error of kind `missing_file`. Some of the files asked for are optional, so a caller that
    /// must wait for its files notes those it lacks, fetches them and loads again, until no new one is asked for.
    std::function<Result<std::string>(const std::string& path)> read{};
    /// Optional: the names of the files in a folder, which is "" or ends in `/`. Finds a Tiled project and the maps
    /// of a world's patterns.
    std::function<std::vector<std::string>(const std::string& folder)> list{};
    /// Optional: without it, a missing image gives no warning.
    std::function<bool(const std::string& path)> exists{};
};

/// Reads a level from disk. The format is told from the content, and the path is UTF-8.
[[nodiscard]] Result<Level> load_level(const std::string& path, const LevelOptions& options = {});
/// Reads a level from `bytes`. `path` names it in messages, and the files that it names are relative to it.
[[nodiscard]] Result<Level> load_level(const std::string& path, std::string_view bytes, const FileSource& files,
                                       const LevelOptions& options = {});

/// Every level of an LDtk project or map of a Tiled world, in the file's order and at its place in its world; one
/// level for any other file. A selector need match in only one of them.
[[nodiscard]] Result<std::vector<Level>> load_levels(const std::string& path, const LevelOptions& options = {});
[[nodiscard]] Result<std::vector<Level>> load_levels(const std::string& path, std::string_view bytes,
                                                     const FileSource& files, const LevelOptions& options = {});

/// Reads a tilemap-editor character collision file: a character with its name, shape, layer and mask.
[[nodiscard]] Result<BodyDef> load_character(const std::string& path);
[[nodiscard]] Result<BodyDef> load_character(const std::string& path, std::string_view bytes);

} // namespace solid2d
