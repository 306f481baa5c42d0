// The read-only view of a world that drawing, the checker and tests are given.
#pragma once

#include "space/space.hpp"

#include <solid2d/world.hpp>

namespace solid2d::detail {

[[nodiscard]] const Space& space_of(const World& world);
/// The first rule about the world's private state that does not hold, or null. It is slow, and meant for tests.
[[nodiscard]] const char* broken_invariant(const World& world);

} // namespace solid2d::detail
