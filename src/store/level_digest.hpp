// Names levels and tile layers by their colliders. Stored snapshots depend on these values.
#pragma once

#include "space/tile_layer.hpp"

namespace solid2d::detail {

/// Of its colliders. It is the same wherever the level is placed.
[[nodiscard]] std::uint64_t digest_of(const Level& level);
/// Of the ids of the objects that have colliders, in their order.
[[nodiscard]] std::uint64_t digest_of_object_ids(const Level& level);
/// With its placement. `source` is what `layer` was made from.
[[nodiscard]] std::uint64_t digest_of(const TileLayer& layer, const TileLayerColliders& source);
/// An IdStamp's birth, for one of the parts of what has this digest.
[[nodiscard]] std::uint32_t birth_of(std::uint64_t digest, std::uint64_t part);

} // namespace solid2d::detail
