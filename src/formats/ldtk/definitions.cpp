#include "formats/ldtk/definitions.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

std::uint32_t local_id(Node node) {
    return static_cast<std::uint32_t>(node.integer(0, tile_id_mask - 1));
}

std::shared_ptr<const Tileset> read_atlas(LoadContext& context, Node node, const std::string& folder) {
    const std::shared_ptr<Tileset> tileset = context.add_tileset(node);
    const double side = tile_side(node["tileGridSize"]);
    tileset->name = node["identifier"].string_or("");
    tileset->tile_size = {side, side};
    tileset->margin = std::max(0.0, pixels(node["padding"]));
    tileset->spacing = std::max(0.0, pixels(node["spacing"]));
    // Unlike Tiled, LDtk counts a column that the image's edge cuts short.
    const double width = pixels(node["pxWid"]) - tileset->margin + side - 1;
    tileset->columns =
        static_cast<std::uint32_t>(node["__cWid"].integer_or(columns_in(*tileset, width), 0, tile_id_mask));
    if (const std::string_view path = node["relPath"].string_or(""); !path.empty()) {
        tileset->image = context.add_image(folder, path);
    }
    for (const Node tag : node["enumTags"]) {
        const std::vector<std::string> name{tag["enumValueId"].text()};
        for (const Node id : tag["tileIds"]) {
            if (id.check(context.builder.grow(std::int64_t{sizeof(Tile)} + weight_of(name)))) {
                tileset->tiles[local_id(id)].metadata.classes.push_back(name.front());
            }
        }
    }
    for (const Node custom : node["customData"]) {
        context.set_property(tileset->tiles[local_id(custom["tileId"])].metadata.properties, "data", custom["data"]);
    }
    return tileset;
}

std::shared_ptr<const Tileset> read_values(LoadContext& context, Node layer) {
    const std::shared_ptr<Tileset> values = context.add_tileset(layer);
    const double side = layer["gridSize"] ? tile_side(layer["gridSize"]) : 1;
    values->name = layer["identifier"].string_or("");
    values->tile_size = {side, side};
    values->holds_values = true;
    values->fit_to_grid = true;
    std::map<std::int64_t, std::string_view> groups;
    for (const Node group : layer["intGridValuesGroups"]) {
        groups[uid_of(group["uid"])] = group["identifier"].string_or("");
    }
    std::uint32_t position = 0;
    for (const Node node : layer["intGridValues"]) {
        ++position;
        Tile& value = values->tiles[node["value"] ? local_id(node["value"]) : position];
        value.metadata.name = node["identifier"].string_or("");
        value.metadata.classes = {std::string{groups[uid_of(node["groupUid"])]}};
        value.color = rgb_of(node["color"]);
        node.check(context.builder.grow(weight_of(value.metadata)));
    }
    return values;
}

LdtkLayerDefinition read_layer_definition(LoadContext& context, Node node) {
    const Node type = node["__type"] ? node["__type"] : node["type"];
    return {.values = type.string_or("IntGrid") == "IntGrid" ? read_values(context, node) : nullptr,
            .tile_pivot = pixels(node, "tilePivotX", "tilePivotY"),
            .parallax = Vec2{1, 1} - pixels(node, "parallaxFactorX", "parallaxFactorY"),
            .tileset = uid_of(node["tilesetDefUid"] ? node["tilesetDefUid"] : node["autoTilesetDefUid"])};
}

LdtkEntityDefinition read_entity_definition(Node node) {
    using Fit = LdtkEntityDefinition::Fit;
    const std::string_view mode = node["tileRenderMode"].string_or("FitInside");
    LdtkEntityDefinition entity{.size = pixels(node, "width", "height"),
                                .pivot = pixels(node, "pivotX", "pivotY"),
                                .is_ellipse = node["renderMode"].says("Ellipse"),
                                .tile_fit = mode == "FitInside"            ? Fit::inside
                                            : mode.starts_with("FullSize") ? Fit::full_size
                                                                           : Fit::stretch};
    for (const Node tag : node["tags"]) {
        entity.tags.emplace_back(tag.string());
    }
    return entity;
}

} // namespace

std::int64_t uid_of(Node node) {
    return node.integer_or(-1, -1, INT32_MAX);
}

LdtkDefinitions read_definitions(LoadContext& context, Node defs, const std::string& folder) {
    LdtkDefinitions definitions;
    for (const Node node : defs["tilesets"]) {
        definitions.by_uid[uid_of(node["uid"])].tileset = read_atlas(context, node, folder);
    }
    for (const Node node : defs["layers"]) {
        definitions.by_uid[uid_of(node["uid"])].layer = read_layer_definition(context, node.object());
    }
    for (const Node node : defs["entities"]) {
        const LdtkEntityDefinition& entity = definitions.by_uid[uid_of(node["uid"])].entity =
            read_entity_definition(node.object());
        Metadata& metadata = context.builder.level.definitions.emplace_back();
        metadata.name = node["identifier"].string_or("");
        metadata.classes = entity.tags;
        metadata.classes.push_back(metadata.name);
    }
    return definitions;
}

const LdtkDefinition& LdtkDefinitions::operator[](std::int64_t uid) const {
    const auto found = by_uid.find(uid);
    return found == by_uid.end() ? blank : found->second;
}

} // namespace solid2d::detail
