// tilemap-editor keeps its shapes in files of their own, named after the images that they belong to.
#pragma once

#include "formats/load_context.hpp"

namespace solid2d::detail {

/// Gives the tiles of a tileset their shapes, from a `.collision.json` file.
void read_tile_collision(LoadContext& context, Node root, Tileset& tileset);

/// The shapes of an object's picture, from an `.object_collision.json` file.
[[nodiscard]] std::vector<TileShape> read_object_collision(Node root);

/// The format has no tile ids of its own, so each tileset is given this many.
inline constexpr std::uint32_t ids_per_tileset = 65536;

} // namespace solid2d::detail
