// A whole level or scene as one image, with routes, markers and a legend.
#pragma once

#include "picture/art_painter.hpp"

#include <optional>
#include <string>
#include <vector>

namespace solid2d::cli {

/// Without a `scale`, a picture's longer side is at most this many pixels.
inline constexpr int default_picture_side = 4096;
inline constexpr int max_picture_side = 32768;
inline constexpr int max_picture_pixels = 1 << 26;

/// The path of something's feet. It is drawn with a dot at its start, and named in the legend.
struct Route {
    std::string label{};
    std::vector<Vec2> points{};
    std::vector<std::size_t> breaks{}; ///< The indices, rising, of points that were reached by a teleport.
};

/// A ring round a place, with a label beside it.
struct Marker {
    Vec2 at{};
    std::string label{};
    Argb color = colors::error;
};

struct PictureOptions {
    std::optional<Rect> region{};  ///< If empty: the level, the colliders, the routes and the markers.
    std::optional<double> scale{}; ///< Picture pixels to a world pixel. If empty, one that suits the region.
    bool overlay = true;
    bool legend = true;
    Cast cast{};
    std::vector<Route> routes{};
    std::vector<Marker> markers{};
    std::vector<std::vector<Vec2>> found_paths{}; ///< A navigator's, for the overlay.
};

/// What a picture with no `region` shows.
[[nodiscard]] Rect default_region(const Level& level, const World& world, const PictureOptions& options);

/// An error if the picture would be past the limits above. `level` may be an empty one.
[[nodiscard]] Result<Canvas> paint_picture(const Level& level, const World& world, const PictureOptions& options);

/// Paints the picture and writes it as a PNG file.
[[nodiscard]] Result<> save_picture(const Level& level, const World& world, const PictureOptions& options,
                                    const std::string& path);

} // namespace solid2d::cli
