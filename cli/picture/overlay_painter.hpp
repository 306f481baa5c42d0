// Draws the overlay, and the legend that explains it.
#pragma once

#include "picture/camera.hpp"
#include "picture/text.hpp"

#include <solid2d/draw.hpp>

#include <set>
#include <string>
#include <vector>

namespace solid2d::cli {

struct LegendEntry {
    std::string label{};
    Argb color = 0;
    bool is_area = false; ///< Shown as a box, not a line.
};

class OverlayPainter {
public:
    /// Covers the canvas's clip.
    void paint(Canvas& canvas, const Camera& camera, const World& world, bool baselines,
               const std::vector<std::vector<Vec2>>& routes = {});
    /// An entry for each role that has been painted so far.
    [[nodiscard]] std::vector<LegendEntry> legend() const;

private:
    Overlay overlay_;
    std::set<OverlayRole> painted_;
    std::vector<Vec2> points_;
};

/// Lines of one screen pixel at small scales, and two at large ones.
[[nodiscard]] double line_width(const Camera& camera);
/// Joins points of the world by lines of a width in screen pixels.
void draw_path(Canvas& canvas, const Camera& camera, std::span<const Vec2> points, double width, Argb color);

[[nodiscard]] int legend_height(std::span<const LegendEntry> entries, const Font& font, int width);
/// Across the bottom of the canvas.
void draw_legend(Canvas& canvas, std::span<const LegendEntry> entries, const Font& font);

} // namespace solid2d::cli
