// Colliders that a level might have, in a world of their own, where they can be asked what a game would meet.
#pragma once

#include "level/make_colliders.hpp"

#include <solid2d/world.hpp>

namespace solid2d::detail {

/// What samples about a tile apart show of a region.
struct Survey {
    double filled = 0;           ///< The share of the samples that are inside something.
    std::vector<Vec2> surface{}; ///< Where the others would land, if that is before the next sample down.
};

class Trial {
public:
    /// Leaves out what lies wholly to the left or the right of `region`.
    Trial(const LevelData& level, MadeColliders made, Rect region);
    /// Has no colliders if the rules give none that a world can hold.
    Trial(const LevelData& level, Rules rules, Rect region, std::optional<std::string_view> only_layers = {});

    struct Blocker {
        std::size_t layer = 0;
        Subject subject{};
        std::string rule{};
    };

    /// Anywhere in the level.
    [[nodiscard]] bool anything_blocks() const { return anything_blocks_; }
    [[nodiscard]] std::optional<Blocker> solid_at(Vec2 point) const;
    [[nodiscard]] bool blocks_at(Vec2 point) const;
    /// How far a small body falls from here before it lands. Empty if it leaves the level.
    [[nodiscard]] std::optional<double> drop_from(Vec2 point) const;
    [[nodiscard]] Survey survey(Rect region) const;
    /// The share of these points that have something blocking at them, or within `depth` tiles below.
    [[nodiscard]] double share_covered(std::span<const Vec2> surface, double depth) const;

private:
    [[nodiscard]] std::optional<Hit> cast_down(Vec2 point, double distance) const;

    const LevelData& level_;
    bool anything_blocks_;
    World world_;
    AddedLevel added_;
    std::vector<std::size_t> source_layers_;  ///< For each of `added_.tile_layers`.
    std::vector<std::size_t> source_objects_; ///< For each of `added_.bodies`.
};

} // namespace solid2d::detail
