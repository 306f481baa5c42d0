// Tiled maps. One reader serves XML and JSON, since a Document gives both the same form.
#pragma once

#include "formats/tiled/properties.hpp"

namespace solid2d::detail {

/// An object as its file states it, over what its template states.
struct TiledObject {
    std::string name{};
    std::string class_name{};     ///< Not yet its tile's.
    TiledProperties properties{}; ///< Without those of its tile and its class.
    ObjectGeometry geometry{.form = ObjectGeometry::Form::box};
    double rotation = 0;
    double opacity = 1;
    bool visible = true;
    std::optional<PlacedTile> tile{};
};

/// What the files of one map or world share.
struct TiledContext {
    TiledContext(LoadContext& shared, const std::string& folder) : context(shared), project(shared, folder) {}

    LoadContext& context;
    TiledProject project;
    std::map<std::string, std::shared_ptr<const Tileset>> tilesets; ///< By path.
    std::map<const Tile*, TiledProperties> tile_properties;         ///< Without those of their classes.
    std::map<std::string, TiledObject> templates;                   ///< By path.
    std::vector<std::string> open_files;                            ///< The tilesets and templates now being read.
};

[[nodiscard]] bool is_tiled_map(Node root);

/// Adds the map's layers and objects to the level, with its origin at `position`.
void read_tiled_map(TiledContext& tiled, const Document& document, Vec2 position);

} // namespace solid2d::detail
