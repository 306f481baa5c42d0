// The stages of prepare_restore(), in their order.
#pragma once

#include "snapshot/snapshot.hpp"

namespace solid2d::detail {

[[nodiscard]] Error impossible_world();

/// These take what follows the header, and check each record by itself.
[[nodiscard]] Result<> read_sections(const Space& space, std::span<const std::uint8_t> bytes, SavedWorld& saved);
[[nodiscard]] Result<> read_version_1(const StateOwners& world, std::span<const std::uint8_t> bytes, bool allow_edited,
                                      SavedWorld& saved);
/// The end of read_version_1().
[[nodiscard]] Result<> infer_levels(const StateOwners& world, std::uint64_t fingerprint, bool allow_edited,
                                    SavedWorld& saved);

/// Whether no slot is described twice, and each body is sound. It fills `unlisted`.
[[nodiscard]] bool check_body_slots(SavedWorld& saved);
/// The same, and whether all the records agree with each other.
[[nodiscard]] bool is_consistent(SavedWorld& saved);

/// Only if the game allows edited levels, as is drop_unmatched_tiles().
[[nodiscard]] Result<> adapt_to_edited_levels(const StateOwners& world, std::span<const Level> given,
                                              SavedWorld& saved);

/// Fills `plan` with the levels and layers.
[[nodiscard]] Result<> find_levels(const StateOwners& world, std::span<const Level> given, SavedWorld& saved);

void drop_unmatched_tiles(const Space& space, SavedWorld& saved);
/// Trigger tiles are grouped by the words of their rule, which may not be what they were.
void regroup_tile_overlaps(const Space& space, SavedWorld& saved);

/// Whether the records agree with those levels. It adds the revivals to `plan`.
[[nodiscard]] bool fits_its_levels(const StateOwners& world, SavedWorld& saved);

} // namespace solid2d::detail
