#include "picture/picture.hpp"

#include "base/errors.hpp"
#include "geometry/math.hpp"
#include "picture/image_file.hpp"
#include "picture/overlay_painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace solid2d::cli {

using detail::Aabb;

namespace {

constexpr std::array<Argb, 6> route_colors{0xFFFFFFFF, 0xFFFFB000, 0xFF648FFF, 0xFFFF70B0, 0xFF40E0C0, 0xFFB8A0FF};
/// A small level is enlarged by a whole number, up to about this many pixels.
constexpr double pleasant_side = 1600;
constexpr int least_width = 160;
constexpr double least_scale = 1e-6;
constexpr double most_scale = 256;

Aabb colliders_extent(const World& world) {
    std::vector<PlacedShape> shapes;
    world.query_outlines(detail::whole_world.rect(), shapes).value();
    Aabb extent = Aabb::none();
    for (const PlacedShape& placed : shapes) {
        extent = extent.united(Aabb::of(placed.shape.bounds()).moved(placed.position));
    }
    return extent;
}

double default_scale(Rect region) {
    const double side = std::max(region.width, region.height);
    return side > default_picture_side ? default_picture_side / side
                                       : std::clamp(std::floor(pleasant_side / side), 1.0, 8.0);
}

Result<Canvas> blank_canvas(Rect region, double scale) {
    if (scale < least_scale || !detail::within(scale, most_scale)) {
        return detail::out_of_range("the scale", scale, least_scale, most_scale);
    }
    const double width = std::max(1.0, std::round(region.width * scale));
    const double height = std::max(1.0, std::round(region.height * scale));
    if (std::max(width, height) > max_picture_side || width * height > max_picture_pixels) {
        return detail::bad_argument("at scale {} the picture would be {} by {} pixels; the limits are {} a side and {} "
                                    "in all. Use a smaller --scale or --region",
                                    scale, width, height, max_picture_side, max_picture_pixels);
    }
    return Canvas(static_cast<int>(width), static_cast<int>(height));
}

/// Block by block, so that a huge level never has all of its sprites and outlines in memory at once.
template <class Paint> void paint_in_blocks(Canvas& canvas, double screen_tile, const Paint& paint) {
    const int side = static_cast<int>(std::clamp<double>(256 * screen_tile, 32, max_picture_side));
    for (int top = 0; top < canvas.height(); top += side) {
        for (int left = 0; left < canvas.width(); left += side) {
            canvas.set_clip({left, top, std::min(left + side, canvas.width()), std::min(top + side, canvas.height())});
            paint();
        }
    }
    canvas.set_clip(canvas.bounds());
}

void draw_route(Canvas& canvas, const Camera& camera, const Route& route, Argb color) {
    const std::array start{route.points.front(), route.points.front()};
    for (const auto& [extra, paint] : {std::pair{2, colors::panel}, std::pair{0, color}}) {
        for (std::size_t part = 0, first = 0; part <= route.breaks.size(); ++part) {
            const std::size_t end = part < route.breaks.size() ? route.breaks[part] : route.points.size();
            draw_path(canvas, camera, std::span(route.points).subspan(first, end - first), line_width(camera) + extra,
                      paint);
            first = end;
        }
        draw_path(canvas, camera, start, 4 * line_width(camera) + extra, paint);
    }
}

double ring_radius(const Camera& camera, const Font& font) {
    return std::max(6.0 * font.zoom, 12 * camera.scale);
}

void draw_ring(Canvas& canvas, Vec2 center, double radius, Argb color) {
    std::array<Vec2, 33> ring;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i) / (ring.size() - 1);
        ring[i] = center + Vec2{std::cos(angle), std::sin(angle)} * radius;
    }
    draw_path(canvas, {}, ring, 6, colors::panel);
    draw_path(canvas, {}, ring, 3, color);
}

void draw_markers(Canvas& canvas, const Camera& camera, std::span<const Marker> markers, const Font& font) {
    const double radius = ring_radius(camera, font);
    std::vector<Aabb> taken;
    std::vector<Marker> shown;
    for (Marker marker : markers) {
        marker.at = camera.to_screen(marker.at);
        if (const Aabb ring = Aabb{marker.at, marker.at}.grown(radius); ring.meets(Aabb::of(canvas.bounds().rect()))) {
            draw_ring(canvas, marker.at, radius, marker.color);
            taken.push_back(ring);
            shown.push_back(std::move(marker));
        }
    }
    std::erase_if(shown, [](const Marker& marker) { return marker.label.empty(); });
    for (const Marker& marker : shown) {
        const Vec2 size = font.note_size(canvas, marker.label);
        const double gap = radius + 4;
        const std::array<Vec2, 4> corners{
            {{gap, -size.y / 2}, {-gap - size.x, -size.y / 2}, {-size.x / 2, -gap - size.y}, {-size.x / 2, gap}}};
        const auto is_free = [&](Vec2 corner) {
            const Aabb plate{marker.at + corner, marker.at + corner + size};
            return Aabb::of(canvas.bounds().rect()).holds(plate) &&
                   std::ranges::none_of(taken, [&](const Aabb& other) { return other.meets(plate); });
        };
        const auto best = std::ranges::find_if(corners, is_free); // NOLINT(readability-qualified-auto)
        const Vec2 corner = marker.at + (best == corners.end() ? corners[0] : *best);
        taken.push_back(Aabb::of(font.draw_note(canvas, corner, marker.label, marker.color)));
    }
}

Canvas with_legend(const Canvas& picture, std::span<const LegendEntry> entries, const Font& font) {
    const int width = std::max(picture.width(), least_width);
    Canvas sheet(width, picture.height() + legend_height(entries, font, width), colors::panel);
    for (int y = 0; y < picture.height(); ++y) {
        std::copy_n(picture.row(y), picture.width(), sheet.row(y));
    }
    draw_legend(sheet, entries, font);
    return sheet;
}

} // namespace

Rect default_region(const Level& level, const World& world, const PictureOptions& options) {
    constexpr double margin = 16;
    const Aabb map = Aabb::of(level.bounds());
    const bool has_map = map.size().x > 0 && map.size().y > 0;
    Aabb extent = has_map ? map : colliders_extent(world).grown(margin);
    // What falls out of a level may go a long way, and would shrink the level to a speck.
    const Aabb limit = has_map ? map.grown(map.size() * 0.25) : detail::whole_world;
    const auto include = [&](Vec2 point) {
        if (const Aabb spot{point, point}; limit.holds(spot) && !extent.holds(spot)) {
            extent = extent.united(spot.grown(margin));
        }
    };
    for (const Route& route : options.routes) {
        std::ranges::for_each(route.points, include);
    }
    std::ranges::for_each(options.markers, include, &Marker::at);
    if (!(extent.min.x < extent.max.x)) {
        return {0, 0, margin, margin};
    }
    return Aabb{{std::floor(extent.min.x), std::floor(extent.min.y)}, extent.max}.rect();
}

Result<Canvas> paint_picture(const Level& level, const World& world, const PictureOptions& options) {
    const Rect region = options.region ? *options.region : default_region(level, world, options);
    const Camera camera{{region.x, region.y}, options.scale.value_or(default_scale(region))};
    Result<Canvas> blank = blank_canvas(region, camera.scale);
    if (!blank) {
        return blank;
    }
    Canvas canvas = std::move(blank).value();
    ArtPainter art(level);
    OverlayPainter overlay;
    paint_in_blocks(canvas, std::min(level.tile_size().x, level.tile_size().y) * camera.scale, [&] {
        art.paint(canvas, camera, world, options.cast);
        if (options.overlay) {
            overlay.paint(canvas, camera, world, options.cast.top_down, options.found_paths);
        }
    });

    constexpr std::size_t most_named_routes = 24;
    std::vector<LegendEntry> legend = overlay.legend();
    for (std::size_t index = 0; index < options.routes.size(); ++index) {
        const Route& route = options.routes[index];
        const Argb color = route_colors[index % route_colors.size()];
        if (!route.points.empty()) {
            draw_route(canvas, camera, route, color);
        }
        if (index < most_named_routes) {
            legend.push_back({route.label, color});
        }
    }
    const Font font{std::clamp(canvas.width() / 600, 1, 3)};
    draw_markers(canvas, camera, options.markers, font);
    return options.legend && !legend.empty() ? with_legend(canvas, legend, font) : std::move(canvas);
}

Result<> save_picture(const Level& level, const World& world, const PictureOptions& options, const std::string& path) {
    const Result<Canvas> picture = paint_picture(level, world, options);
    return picture ? save_png(picture.value(), path) : picture.error();
}

} // namespace solid2d::cli
