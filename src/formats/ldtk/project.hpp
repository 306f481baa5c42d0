// LDtk projects.
#pragma once

#include "formats/load_context.hpp"

namespace solid2d::detail {

/// Reads the level that the options name, or else those that are wanted, at its place in its world.
void read_ldtk_project(LoadContext& context, const Document& document);

} // namespace solid2d::detail
