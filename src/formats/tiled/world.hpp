#pragma once

#include "formats/tiled/map.hpp"

namespace solid2d::detail {

/// Adds all the maps of a .world file at their places, or the one that the options name.
void read_tiled_world(TiledContext& tiled, const Document& document);

} // namespace solid2d::detail
