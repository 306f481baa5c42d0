#include "formats/tiled/world.hpp"

#include "formats/files.hpp"
#include "formats/json.hpp"
#include "formats/tiled/pattern.hpp"
#include "level/words.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

struct WorldMap {
    std::string_view file_name; ///< In the world's document, or in the list of its folder.
    Vec2 position;
    Node source;
    Vec2 size; ///< Zero if the world does not record it.
};

bool is_named_like_a_map(std::string_view name) {
    const std::string plain = folded(name);
    return plain.ends_with(".tmx") || plain.ends_with(".tmj") || plain.ends_with(".json") || plain.ends_with(".xml");
}

/// A pattern need not match all of a name, so it also finds a map's `.meta`, its backup and its picture.
void drop_sidecars(std::vector<WorldMap>& maps, std::size_t first) {
    const auto matched = maps.begin() + static_cast<std::ptrdiff_t>(first);
    if (std::ranges::any_of(matched, maps.end(), is_named_like_a_map, &WorldMap::file_name)) {
        const auto is_sidecar = [](const WorldMap& map) { return !is_named_like_a_map(map.file_name); };
        maps.erase(std::remove_if(matched, maps.end(), is_sidecar), maps.end());
    }
}

void add_matching_maps(Node node, const std::vector<std::string>& names, std::vector<WorldMap>& maps) {
    Result<Pattern> pattern = Pattern::parse(node["regexp"].string());
    if (!node["regexp"].check(pattern)) {
        return;
    }
    const auto scaled = [&](std::string_view captured, Node multiplier, Node offset) {
        const double index = std::clamp(parse_number(captured).value_or(0), -max_pixels, max_pixels);
        return index * (multiplier ? pixels(multiplier) : 1) + pixels(offset);
    };
    for (const std::string& name : names) {
        const Result<std::optional<Pattern::Captures>> match = pattern->search(name);
        if (!node["regexp"].check(match)) {
            return;
        }
        if (const auto& captures = match.value()) {
            maps.push_back({name,
                            {scaled((*captures)[0], node["multiplierX"], node["offsetX"]),
                             scaled((*captures)[1], node["multiplierY"], node["offsetY"])},
                            node,
                            pixels(node, "multiplierX", "multiplierY")});
        }
    }
}

std::vector<WorldMap> list_maps(const LoadContext& context, Node root, const std::vector<std::string>& names) {
    std::vector<WorldMap> maps;
    for (const Node node : root["maps"]) {
        maps.push_back({node["fileName"].string(), pixels(node, "x", "y"), node, pixels(node, "width", "height")});
    }

    for (const Node node : root["patterns"]) {
        if (!context.files.list) {
            node.fail("a pattern needs the names of the files in its folder: give the FileSource a `list`, or name the "
                      "maps under \"maps\"");
        }
        if (!root.failed() && maps.size() <= max_world_maps) {
            const std::size_t first = maps.size();
            add_matching_maps(node, names, maps);
            drop_sidecars(maps, first);
        }
    }
    if (maps.size() > max_world_maps) {
        root.fail("there are more maps than the limit of {}", max_world_maps);
    }
    return maps;
}

void finish_alone(LevelBuilder& builder, const WorldMap& map, const std::vector<WorldMap>& maps) {
    for (const WorldMap& other : maps) {
        if (&other != &map) {
            builder.note_other_level({other.position.x, other.position.y, other.size.x, other.size.y});
        }
    }
    builder.level.chosen_as = map.file_name;
    map.source.check(builder.finish_level(stem_of(map.file_name)));
}

} // namespace

void read_tiled_world(TiledContext& tiled, const Document& document) {
    const std::string folder = folder_of(document.file_name());
    const Node root = document.root();
    const std::vector<std::string> beside = root["patterns"] ? tiled.context.list(folder) : std::vector<std::string>{};
    const std::vector<WorldMap> maps = list_maps(tiled.context, root, beside);
    const std::string wanted = folded(tiled.context.options.level);
    std::vector<std::string_view> names(maps.size());
    std::ranges::transform(maps, names.begin(), &WorldMap::file_name);
    tiled.context.builder.level.file_levels = std::make_shared<std::vector<std::string>>(names.begin(), names.end());
    const bool as_one = wanted.empty() && tiled.context.wanted == WantedLevels::one;
    bool found = false;
    for (const WorldMap& map : maps) {
        const bool is_wanted = wanted.empty() || wanted == folded(map.file_name) ||
                               wanted == folded(file_name_of(map.file_name)) ||
                               wanted == folded(stem_of(map.file_name));
        if (is_wanted && !document.failed()) {
            Document map_document{resolve_path(folder, map.file_name)};
            tiled.context.load(map_document);
            if (is_tiled_map(map_document.root())) {
                read_tiled_map(tiled, map_document, map.position);
            } else {
                map_document.fail("this is not a Tiled map");
            }
            found = map.source.check(map_document.outcome());
            if (as_one) {
                continue;
            }
            finish_alone(tiled.context.builder, map, maps);
            if (wanted.empty() && tiled.context.has_the_wanted_level()) {
                return;
            }
        }
    }
    if (maps.empty()) {
        document.fail("the world has no maps, and no file beside it matches a pattern");
    } else if (!found) {
        document.fail(bad_argument("there is no map {q}; the maps are {}", tiled.context.options.level, listed(names)));
    }
}

} // namespace solid2d::detail
