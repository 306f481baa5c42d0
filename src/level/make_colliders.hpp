// Applies the rules to what a reader made.
#pragma once

#include "level/rules.hpp"

namespace solid2d::detail {

struct MadeColliders {
    LevelColliders colliders{};
    std::vector<std::size_t> source_layers{}; ///< For each of its tile layers, the index in LevelData::layers.
    std::vector<std::string> warnings{};
    bool anything_blocks = false;
};

/// Leaves the level as it is, so that rules can be tried. With `only_layers`, those of another name are left out.
[[nodiscard]] Result<MadeColliders> make_colliders(const LevelData& level, const std::shared_ptr<const Rules>& rules,
                                                   std::optional<std::string_view> only_layers = {});

} // namespace solid2d::detail
