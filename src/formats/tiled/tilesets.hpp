// Tiled's tilesets, objects and templates, each of which can name the others.
#pragma once

#include "formats/tiled/map.hpp"

namespace solid2d::detail {

/// The tilesets of a map or a template whose file is in `folder`.
[[nodiscard]] TileRouting read_routing(TiledContext& tiled, Node owner, const std::string& folder);

/// `routing` is for an object's own gid. That of its template goes by the template's tilesets.
[[nodiscard]] TiledObject read_object(TiledContext& tiled, Node node, const std::string& folder,
                                      const TileRouting& routing);

/// Takes the geometry of an object that is not a tile to the screen. `projection` is from its stored coordinates.
[[nodiscard]] Affine place_geometry(const TiledObject& object, Node node, const Affine& projection);

/// Of a tileset, a tile or an image layer.
struct TiledImage {
    std::int32_t index = -1;
    Vec2 size{}; ///< Zero if the file does not record it.

    /// As recorded, or else from the image's own file.
    [[nodiscard]] std::optional<Vec2> measure(LoadContext& context) const {
        return size != Vec2{} ? size : context.measure_image(index);
    }
};
[[nodiscard]] TiledImage read_image(LoadContext& context, Node owner, const std::string& folder);

/// A gid with its flip bits, which some programs save as a negative number.
[[nodiscard]] std::uint32_t key_of(Node gid);

} // namespace solid2d::detail
