// What a body in a world stands on.
#pragma once

#include "store/body_store.hpp"

namespace solid2d::detail {

/// Far less than can be seen, and far more than a one-way surface forgives.
inline constexpr double drop_distance = 1.0 / 1024;

/// False for a top-down runner and a dynamic body that does not fall, which ride on nothing.
[[nodiscard]] bool has_weight(const BodyStore& bodies, std::uint32_t slot);
/// A hit if the body is on the ground and not leaving it.
[[nodiscard]] SweepResult ground_under(const BodyStore& bodies, std::uint32_t slot);
/// The one body that carries this one, or no_index: what is under its middle, or else whatever else it stands on.
[[nodiscard]] std::uint32_t support_of(const BodyStore& bodies, std::uint32_t slot);

} // namespace solid2d::detail
