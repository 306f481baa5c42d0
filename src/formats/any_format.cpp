#include "formats/any_format.hpp"

#include "base/errors.hpp"
#include "formats/files.hpp"
#include "formats/ldtk/project.hpp"
#include "formats/tiled/map.hpp"
#include "formats/tiled/world.hpp"
#include "formats/tilemap_editor/map.hpp"

namespace solid2d::detail {
namespace {

const char* what_it_is_instead(Node root) {
    const std::string_view type = root.is_xml() ? root.key() : root["type"].is_string() ? root["type"].string() : "";
    if (type == "tileset") {
        return "this is a Tiled tileset, not a level: load a map that uses it";
    }
    if (type == "template") {
        return "this is a Tiled template, not a level: load a map that uses it";
    }
    if (root["propertyTypes"] || root["automappingRulesFile"]) {
        return "this is a Tiled project, not a level: load one of its maps";
    }
    if (root["layerInstances"]) {
        return "this is one level of an LDtk project: load the .ldtk file, and name the level in the option `level`";
    }
    if (root["tileset_name"]) {
        return "this is a tilemap-editor collision file, not a level: load a map that uses it";
    }
    return "this is not a Tiled map or world, an LDtk project or a tilemap-editor map";
}

/// An option that the format has no use for is a mistake, which would otherwise go unnoticed.
void refuse_option(const Document& document, bool is_given, const char* option, const char* formats) {
    if (is_given) {
        document.fail(bad_argument("the option `{}` is for {}, and this file is none", option, formats));
    }
}

void read_any_format(LoadContext& context, const Document& document) {
    const Node root = document.root();
    const bool is_ldtk = root["defs"].is_object();
    const bool is_tilemap_editor = root["meta"].is_object() && root["data"];
    const bool is_world =
        !root.is_xml() && !is_tiled_map(root) && (root["maps"].is_array() || root["patterns"].is_array());
    const bool is_tiled = is_world || is_tiled_map(root);
    if (!is_ldtk && !is_tilemap_editor && !is_tiled) {
        document.fail(what_it_is_instead(root));
        return;
    }
    const LevelOptions& options = context.options;
    refuse_option(document, !is_ldtk && !is_world && !options.level.empty(), "level", "LDtk projects and Tiled worlds");
    refuse_option(document, !is_tilemap_editor && !options.collision.empty(), "collision", "tilemap-editor maps");
    refuse_option(document, !is_tiled && !options.project.empty(), "project", "Tiled maps and worlds");
    context.builder.level.format = is_tiled ? "Tiled" : is_ldtk ? "LDtk" : "tilemap-editor";
    if (is_tiled) {
        TiledContext tiled{context, folder_of(document.file_name())};
        tiled.project.load(document);
        if (is_world) {
            read_tiled_world(tiled, document);
        } else {
            read_tiled_map(tiled, document, {});
        }
    } else if (is_ldtk) {
        read_ldtk_project(context, document);
    } else {
        read_tilemap_editor_map(context, document);
    }
}

} // namespace

Result<std::vector<std::shared_ptr<LevelData>>> read_levels(const std::string& path, std::string_view bytes,
                                                            const FileSource& files, const LevelOptions& options,
                                                            WantedLevels wanted) {
    LoadContext context{files, options};
    context.wanted = wanted;
    Document document{path};
    context.parse(bytes, document);
    if (!document.failed()) {
        read_any_format(context, document);
    }
    if (context.builder.finished.empty()) {
        document.root().check(context.builder.finish_level(stem_of(path)));
    }
    if (document.failed()) {
        return document.error();
    }
    const auto floats = std::make_shared<NameSet>(context.float_properties());
    for (const std::shared_ptr<LevelData>& level : context.builder.finished) {
        level->float_properties = floats;
    }
    return std::move(context.builder.finished);
}

} // namespace solid2d::detail
