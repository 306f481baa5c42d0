// The `defs` of an LDtk project: what its levels refer to by uid.
#pragma once

#include "formats/load_context.hpp"

namespace solid2d::detail {

struct LdtkLayerDefinition {
    std::shared_ptr<const Tileset> values{}; ///< Of an IntGrid.
    Vec2 tile_pivot{};
    Vec2 parallax{1, 1};
    std::int64_t tileset = -1; ///< For old files, whose layers do not name their own.
};

struct LdtkEntityDefinition {
    enum class Fit : std::uint8_t { inside, stretch, full_size };

    std::vector<std::string> tags{};
    Vec2 size{};
    Vec2 pivot{};
    bool is_ellipse = false;
    Fit tile_fit = Fit::inside;
};

/// What has one uid. LDtk numbers all kinds from one sequence, but a file that does not is read too.
struct LdtkDefinition {
    std::shared_ptr<const Tileset> tileset{};
    LdtkLayerDefinition layer{};
    LdtkEntityDefinition entity{};
};

struct LdtkDefinitions {
    std::map<std::int64_t, LdtkDefinition> by_uid{};
    LdtkDefinition blank{};

    /// A blank one if none has this uid.
    [[nodiscard]] const LdtkDefinition& operator[](std::int64_t uid) const;
};

[[nodiscard]] LdtkDefinitions read_definitions(LoadContext& context, Node defs, const std::string& folder);

/// -1 if absent or null.
[[nodiscard]] std::int64_t uid_of(Node node);

} // namespace solid2d::detail
