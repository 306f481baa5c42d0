#pragma once

#include "formats/load_context.hpp"

namespace solid2d::detail {

/// Reads a Tiled tile layer's cells, in any encoding, into a layer that has its name, grid and routing.
void read_cells(LoadContext& context, Node node, Node map, bool is_infinite, Layer& layer);

} // namespace solid2d::detail
