// What a level's layout shows: where its spawn stands, and which layers could be the floor under it.
#pragma once

#include "load/trial.hpp"

namespace solid2d::detail {

/// What is drawn behind the spawn. The later, the more it suggests a level that is seen from above.
enum class Backdrop : std::uint8_t { nothing, scenery, unknown, floor };

struct Viewpoint {
    Vec2 eye{};                            ///< A point inside the body that starts at the spawn.
    Rect region{};                         ///< The part of the level around it.
    Backdrop backdrop = Backdrop::nothing; ///< `floor` too if the grid, or the player's runner, is a top-down one.
};

/// Empty if the level has no spawn.
[[nodiscard]] std::optional<Viewpoint> viewpoint_of(const LevelData& level, const Rules& rules);
[[nodiscard]] bool is_declared_top_down(const LevelData& level);

/// The share of the map that the layer's cells cover.
[[nodiscard]] double share_of_map(const LevelData& level, const Layer& layer);
/// Or nearly, as a backdrop or a top-down floor does.
[[nodiscard]] bool fills_the_map(const LevelData& level, const Layer& layer);

/// What might be terrain: the things with no collider that a Rules::Choice picks, on the layers of one name.
struct Patch {
    std::size_t layer = 0; ///< The first of them.
    std::string_view name{};
    std::size_t things = 0;      ///< Objects, and kinds of tile.
    bool is_whole_layers = true; ///< The layers hold nothing but unmarked things that were chosen.
    bool has_shapes = false;
    Meaning meaning = Meaning::nothing; ///< The surest of `ground`, `platform`, `floor` and `material` among them.
};

/// The likeliest to be terrain first, and no more than are worth a trial.
[[nodiscard]] std::vector<Patch> find_patches(const LevelData& level, const Rules& rules, const Rules::Choice& choice);

/// How a patch, if it were solid, would compare with what is solid already.
struct FloorEvidence {
    double drop = 0;                 ///< From the spawn to the patch.
    std::optional<double> landing{}; ///< From the spawn to what is solid already.
    bool is_fallen_through = false;
    Survey patch{};
    Survey solids{};

    /// What is solid already has less to stand on, by this factor: it is a plank or two.
    [[nodiscard]] bool outweighs_solids(double factor = 1) const {
        return static_cast<double>(patch.surface.size()) > factor * static_cast<double>(solids.surface.size());
    }
};

/// Empty unless the spawn is in the open, with the patch under it.
[[nodiscard]] std::optional<FloorEvidence> weigh_floor(const LevelData& level, const Viewpoint& view,
                                                       const Trial& patch, const Trial& solids);

} // namespace solid2d::detail
