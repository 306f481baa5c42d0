#include "formats/ldtk/project.hpp"

#include "formats/files.hpp"
#include "formats/ldtk/layers.hpp"
#include "level/tiles.hpp"
#include "level/vocabulary.hpp"
#include "level/words.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

struct ListedLevel {
    Node node;
    std::string_view world;
    Vec2 position;
    Vec2 size;
    std::int32_t depth;
};

/// Linear layouts record no positions, so their levels are laid edge to edge in their order.
void list_levels(Node world, std::vector<ListedLevel>& levels) {
    const std::string_view layout = world["worldLayout"].string_or("");
    const std::string_view name = world["identifier"].string_or("");
    Vec2 next;
    for (const Node level : world["levels"]) {
        const Vec2 stored = pixels(level.object(), "worldX", "worldY");
        const Vec2 position = layout.starts_with("Linear") && stored == Vec2{-1, -1} ? next : stored;
        const Vec2 size = pixels(level, "pxWid", "pxHei");
        levels.push_back({level, name, position, size,
                          static_cast<std::int32_t>(level["worldDepth"].integer_or(0, INT32_MIN, INT32_MAX))});
        next += layout == "LinearVertical" ? Vec2{0, size.y} : Vec2{size.x, 0};
        if (levels.size() > max_world_maps) {
            level.fail("there are more levels than the limit of {}", max_world_maps);
        }
    }
}

const ListedLevel* choose_level(const Document& document, const std::vector<ListedLevel>& levels,
                                std::string_view wanted) {
    const std::size_t slash = wanted.find('/');
    const std::string world = slash == std::string::npos ? "" : folded(wanted.substr(0, slash));
    const std::string_view name = wanted.substr(slash + 1);
    const ListedLevel* loosely_matching = nullptr;
    std::vector<std::string_view> names;
    for (const ListedLevel& level : levels) {
        names.push_back(level.node["identifier"].string_or(""));
        if (!world.empty() && folded(level.world) != world) {
            continue;
        }
        if (wanted.empty() || names.back() == name || level.node["iid"].string_or("") == wanted) {
            return &level;
        }
        if (loosely_matching == nullptr && folded(names.back()) == folded(name)) {
            loosely_matching = &level;
        }
    }
    if (levels.empty()) {
        document.fail("the project has no levels");
    } else if (loosely_matching == nullptr) {
        document.fail(bad_argument("there is no level {q}; the levels are {}", wanted, listed(names)));
    }
    return loosely_matching;
}

void read_background(LoadContext& context, Node level, const std::string& folder, Vec2 position) {
    const Node place = level["__bgPos"];
    const std::string_view path = level["bgRelPath"].string_or("");
    const auto at = [&](const char* key, std::size_t index) { return pixels(place[key].at(index)); };
    const Rect source{at("cropRect", 0), at("cropRect", 1), at("cropRect", 2), at("cropRect", 3)};
    if (path.empty() || source.width < 1 || source.height < 1) {
        return;
    }
    Layer layer{"background image", LayerKind::image};
    const Rect destination{position.x + at("topLeftPx", 0), position.y + at("topLeftPx", 1),
                           source.width * at("scale", 0), source.height * at("scale", 1)};
    layer.stamps.push_back(image_stamp(layer, context.add_image(folder, path), source, destination));
    level.check(context.builder.add_layer(std::move(layer)));
}

void read_layer(LoadContext& context, const LdtkDefinitions& definitions, Node node, Vec2 position, std::size_t order) {
    const double side = tile_side(node["__gridSize"]);
    const Vec2 offset = pixels(node, "__pxTotalOffsetX", "__pxTotalOffsetY");
    Layer layer{node["__identifier"].string()};
    layer.about.visible = node["visible"].boolean_or(true);
    layer.about.opacity = opacity_of(node["__opacity"]);
    layer.about.parallax = definitions[uid_of(node["layerDefUid"])].layer.parallax;
    layer.file_order = static_cast<std::int64_t>(order);
    layer.grid = orthogonal_grid({side, side}, position + offset);
    context.builder.level.tile_size = {side, side};
    if (node["__type"].string() == "Entities") {
        read_ldtk_entities(context, definitions, node, std::move(layer));
    } else {
        read_ldtk_tiles(context, definitions, node, layer);
    }
}

void read_level(LoadContext& context, const LdtkDefinitions& definitions, Node node, const std::string& folder,
                Vec2 position) {
    LevelData& level = context.builder.level;
    level.bounds = {position.x, position.y, std::max(0.0, pixels(node["pxWid"])), std::max(0.0, pixels(node["pxHei"]))};
    level.background_color = rgb_of(node["__bgColor"]);
    read_fields(context, node, level.properties);
    read_background(context, node, folder, position);
    std::vector<Node> top_first;
    for (const Node layer : node["layerInstances"].array()) {
        top_first.push_back(layer.object());
    }
    for (std::size_t i = top_first.size(); i > 0 && !node.failed(); --i) {
        read_layer(context, definitions, top_first[i - 1], position, i);
    }
    context.builder.resolve_references(0);
}

/// Each as the option `level` takes it: its name, with its world's where that is needed.
std::vector<std::string> names_to_choose_by(const std::vector<ListedLevel>& levels) {
    std::map<std::string_view, int> uses;
    for (const ListedLevel& level : levels) {
        ++uses[level.node["identifier"].string_or("")];
    }
    std::vector<std::string> names;
    for (const ListedLevel& level : levels) {
        const std::string_view name = level.node["identifier"].string_or("");
        names.push_back(uses[name] > 1 && !level.world.empty() ? format_text("{}/{}", level.world, name)
                                                               : std::string{name});
    }
    return names;
}

void read_listed_level(LoadContext& context, const LdtkDefinitions& definitions, const std::string& folder,
                       const std::vector<ListedLevel>& levels, std::size_t index) {
    const ListedLevel& level = levels[index];
    if (const Node reference = level.node["externalRelPath"]; reference && !level.node["layerInstances"]) {
        Document external{resolve_path(folder, reference.string())};
        context.load(external);
        read_level(context, definitions, external.root(), folder, level.position);
        reference.check(external.outcome());
    } else {
        read_level(context, definitions, level.node, folder, level.position);
    }
    for (const ListedLevel& other : levels) {
        if (&other != &level && other.world == level.world && other.depth == level.depth) {
            context.builder.note_other_level({other.position.x, other.position.y, other.size.x, other.size.y});
        }
    }
    LevelData& made = context.builder.level;
    made.id = level.node["iid"].text_or_empty();
    made.world = level.world;
    made.depth = level.depth;
    made.chosen_as = (*made.file_levels)[index];
    level.node.check(context.builder.finish_level(level.node["identifier"].string_or("")));
}

bool may_have_a_spawn(const std::vector<Metadata>& entities) {
    return entities.empty() ||
           std::ranges::any_of(entities, [](const Metadata& entity) { return spawn_rank(entity.name).has_value(); });
}

} // namespace

void read_ldtk_project(LoadContext& context, const Document& document) {
    const Node root = document.root();
    const std::string folder = folder_of(document.file_name());
    std::vector<ListedLevel> levels;
    list_levels(root, levels);
    for (const Node world : root["worlds"]) {
        list_levels(world, levels);
    }
    const ListedLevel* chosen = choose_level(document, levels, context.options.level);
    const LdtkDefinitions definitions = read_definitions(context, root["defs"], folder);
    LevelData& next = context.builder.level;
    if (document.failed() ||
        (context.wanted == WantedLevels::first_with_a_spawn && !may_have_a_spawn(next.definitions))) {
        return;
    }
    next.file_levels = std::make_shared<std::vector<std::string>>(names_to_choose_by(levels));
    if (!context.options.level.empty()) {
        read_listed_level(context, definitions, folder, levels, static_cast<std::size_t>(chosen - levels.data()));
        return;
    }
    const std::vector<std::string> of_project = next.warnings;
    for (std::size_t i = 0; i < levels.size() && !document.failed(); ++i) {
        if (context.wanted == WantedLevels::one) {
            next.warnings = of_project;
        }
        read_listed_level(context, definitions, folder, levels, i);
        if (context.has_the_wanted_level()) {
            return;
        }
    }
}

} // namespace solid2d::detail
