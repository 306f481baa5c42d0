// What became of each layer's cells, objects and drawn shapes, and why.
#pragma once

#include "level/selector.hpp"

namespace solid2d::detail {

/// The things on a layer that one rule made colliders of, or that have none for one reason.
struct LayerOutcome {
    ColliderKind kind = ColliderKind::none;
    bool of_shapes = false; ///< It counts the shapes that are left out of tiles, and not whole cells or objects.
    std::string rule{};
    std::int64_t count = 0;
    /// Of things with no collider: a selector that picks them, or the commonest of them. Empty if none can.
    std::string selector{};
};

struct LayerSummary {
    const Layer* layer = nullptr;
    std::int64_t things = 0;
    std::vector<LayerOutcome> outcomes{}; ///< Colliders first.
    bool is_guessed = false;              ///< Some are solid by the evidence alone.
};

/// Of every layer but images, in the order of the file.
[[nodiscard]] std::vector<LayerSummary> summarize(const LevelData& level);

/// What became of one tile, IntGrid value or object.
struct ThingSummary {
    std::size_t layer = 0;
    std::optional<std::size_t> object{};
    Cell cell{};
    std::uint32_t id = 0; ///< Of the tile or the value.
    Rect bounds{};
    std::vector<LayerOutcome> outcomes{};
    /// Those that pick it, from the narrowest to its whole layer.
    std::vector<std::string> selectors{};
};

/// Of all that lies at a point, from front to back, but for images.
[[nodiscard]] std::vector<ThingSummary> summarize_at(const Level& level, Vec2 point);

/// Selectors for what is solid by the evidence alone. Nothing is guessed once a user names a solid, so a tool that
/// names one adds these too.
[[nodiscard]] std::vector<std::string> guessed_solids(const LevelData& level);

} // namespace solid2d::detail
