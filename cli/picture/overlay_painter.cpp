#include "picture/overlay_painter.hpp"

#include <cmath>

namespace solid2d::cli {

namespace {

/// Under every line, so that it shows on art of any colour.
constexpr Argb halo = 0x70000010;
/// Below this scale a halo would be wider than a tile.
constexpr double least_scale_with_halo = 0.4;

Argb color_of(OverlayRole role) {
    const OverlayStyle& style = overlay_style(role);
    return with_alpha(style.red << 16 | style.green << 8 | style.blue, 255);
}

/// The top left of each entry, from the legend's own.
std::vector<Vec2> lay_out(std::span<const LegendEntry> entries, const Font& font, int width) {
    std::vector<Vec2> places;
    const double margin = font.padding();
    Vec2 pen{margin, margin};
    for (const LegendEntry& entry : entries) {
        const double length = 2.0 * font.line_height() + font.width(entry.label);
        if (pen.x > margin && pen.x + length > width) {
            pen = {margin, pen.y + font.line_height()};
        }
        places.push_back(pen);
        pen.x += length;
    }
    return places;
}

} // namespace

double line_width(const Camera& camera) {
    return camera.scale < 2 ? 1 : 2;
}

void draw_path(Canvas& canvas, const Camera& camera, std::span<const Vec2> points, double width, Argb color) {
    // Straight lines are sharp only on the pixel grid, and curves are smooth only off it.
    const bool is_curve = points.size() > 8;
    const double shift = std::fmod(width, 2) / 2;
    const auto place = [&](Vec2 point) {
        const Vec2 screen = camera.to_screen(point);
        return (is_curve ? screen : Vec2{std::round(screen.x), std::round(screen.y)}) + Vec2{shift, shift};
    };
    for (std::size_t i = 1; i < points.size(); ++i) {
        canvas.draw_line(place(points[i - 1]), place(points[i]), width, color);
    }
}

void OverlayPainter::paint(Canvas& canvas, const Camera& camera, const World& world, bool baselines,
                           const std::vector<std::vector<Vec2>>& routes) {
    const Rect view = camera.to_world(canvas.clip().rect());
    overlay_.build(world, {.view = view, .scale = camera.scale, .baselines = baselines, .routes = routes}).value();
    const double width = line_width(camera);
    for (const OverlayPath& path : overlay_.paths()) {
        painted_.insert(path.role);
        if (path.role == OverlayRole::character || path.role == OverlayRole::dynamic) {
            // These come and go from frame to frame, and the legend should keep still.
            painted_.insert({OverlayRole::contact, OverlayRole::velocity});
        }
        if (path.filled != 0) {
            points_.clear();
            for (const Vec2 point : overlay_.points(path)) {
                points_.push_back(camera.to_screen(point));
            }
            canvas.fill_convex(points_, with_alpha(color_of(path.role), overlay_style(path.role).fill_alpha));
        } else if (camera.scale >= least_scale_with_halo) {
            draw_path(canvas, camera, overlay_.points(path), width + 2, halo);
        }
    }
    for (const OverlayPath& path : overlay_.paths()) {
        if (path.filled == 0) {
            draw_path(canvas, camera, overlay_.points(path), width, color_of(path.role));
        }
    }
}

std::vector<LegendEntry> OverlayPainter::legend() const {
    std::vector<LegendEntry> entries;
    entries.reserve(painted_.size());
    for (const OverlayRole role : painted_) {
        entries.push_back({overlay_style(role).label, color_of(role), role < OverlayRole::contact});
    }
    return entries;
}

int legend_height(std::span<const LegendEntry> entries, const Font& font, int width) {
    return entries.empty()
               ? 0
               : static_cast<int>(lay_out(entries, font, width).back().y) + font.line_height() + font.padding();
}

void draw_legend(Canvas& canvas, std::span<const LegendEntry> entries, const Font& font) {
    const double height = legend_height(entries, font, canvas.width());
    const Vec2 corner{0, canvas.height() - height};
    canvas.fill_rect({corner.x, corner.y, 1.0 * canvas.width(), height}, colors::panel);
    const std::vector<Vec2> places = lay_out(entries, font, canvas.width());
    const double dot = font.zoom;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Vec2 at = corner + places[i];
        if (entries[i].is_area) {
            canvas.fill_rect({at.x + dot, at.y + dot, 7 * dot, 7 * dot}, entries[i].color);
            canvas.fill_rect({at.x + 2 * dot, at.y + 2 * dot, 5 * dot, 5 * dot}, with_alpha(colors::panel, 150));
        } else {
            canvas.fill_rect({at.x, at.y + 4 * dot, 8 * dot, 2 * dot}, entries[i].color);
        }
        font.draw(canvas, at + Vec2{1.0 * font.line_height(), 0}, entries[i].label, colors::text);
    }
}

} // namespace solid2d::cli
