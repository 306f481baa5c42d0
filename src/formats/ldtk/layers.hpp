#pragma once

#include "formats/ldtk/definitions.hpp"

namespace solid2d::detail {

/// Adds one of an LDtk level's `layerInstances`. `common` has what all kinds of layer have, and the grid.
void read_ldtk_tiles(LoadContext& context, const LdtkDefinitions& definitions, Node node, const Layer& common);
void read_ldtk_entities(LoadContext& context, const LdtkDefinitions& definitions, Node node, Layer&& common);

/// The `fieldInstances` of a level or an entity.
void read_fields(LoadContext& context, Node owner, Properties& properties);

} // namespace solid2d::detail
