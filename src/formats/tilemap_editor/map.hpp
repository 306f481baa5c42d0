// tilemap-editor maps.
#pragma once

#include "formats/load_context.hpp"

namespace solid2d::detail {

/// Reads a map with its collision and node files. Coordinates include `render_scale`.
void read_tilemap_editor_map(LoadContext& context, const Document& document);

} // namespace solid2d::detail
