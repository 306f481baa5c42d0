// The settings that an author gives a tile, an object or their layer, as properties such as `solid2d.grip`.
#pragma once

#include "level/colliders.hpp"

namespace solid2d::detail {

/// Whether this is `solid2d.zone`, or a part of it such as `solid2d.zone.drag`.
[[nodiscard]] bool is_zone_property(std::string_view property);

/// A thing's own properties come before its layer's. Those of a layer are only for the things that they suit, and one
/// of its own that does not suit it is an error.
[[nodiscard]] Result<> give_settings(const Properties& layer, TileType& tile);
/// `parts` are all the colliders of one object.
[[nodiscard]] Result<> give_settings(const Properties& layer, const Properties& own, std::span<ObjectCollider> parts);

} // namespace solid2d::detail
