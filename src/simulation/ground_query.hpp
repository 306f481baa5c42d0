// What a body in a world stands on.
#pragma once

#include "store/body_store.hpp"

namespace solid2d::detail {

/// False for a top-down runner and a dynamic body that does not fall, which ride on nothing.
[[nodiscard]] bool has_weight(const BodyStore& bodies, std::uint32_t slot);
/// A hit if the body is on the ground and not leaving it.
[[nodiscard]] SweepResult ground_under(const BodyStore& bodies, std::uint32_t slot);
/// The one thing that carries a body: what is under its middle, or else whatever else it stands on. With none, its
/// `owner` is no_index.
[[nodiscard]] ColliderRef support_under(const BodyStore& bodies, std::uint32_t slot);
/// That, if it is a body, or else no_index.
[[nodiscard]] inline std::uint32_t support_of(const BodyStore& bodies, std::uint32_t slot) {
    const ColliderRef support = support_under(bodies, slot);
    return support.is_tile ? no_index : support.owner;
}

} // namespace solid2d::detail
