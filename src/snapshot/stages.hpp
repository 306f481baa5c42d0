// The stages of prepare_restore(), in their order.
#pragma once

#include "snapshot/snapshot.hpp"

namespace solid2d::detail {

[[nodiscard]] Error impossible_world();

/// These take what follows the header, and check each record by itself.
[[nodiscard]] Result<> read_sections(const Space& space, std::span<const std::uint8_t> bytes, SavedWorld& saved);
[[nodiscard]] Result<> read_version_1(const StateOwners& world, std::span<const std::uint8_t> bytes, SavedWorld& saved);

/// Whether the records agree with each other. It fills `unlisted`.
[[nodiscard]] bool is_consistent(SavedWorld& saved);

/// Fills `plan` with the levels and layers.
[[nodiscard]] Result<> find_levels(const StateOwners& world, std::span<const Level> given, SavedWorld& saved);

/// Whether the records agree with those levels. It adds the revivals to `plan`.
[[nodiscard]] bool fits_its_levels(const StateOwners& world, SavedWorld& saved);

} // namespace solid2d::detail
