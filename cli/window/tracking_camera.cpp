#include "window/tracking_camera.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace solid2d::cli {

namespace {

constexpr std::array<double, 15> scales{1.0 / 32, 1.0 / 16, 0.125, 0.25, 0.375, 0.5, 0.75, 1, 2, 3, 4, 6, 8, 12, 16};
constexpr double usual_screen_tile = 48;
/// Smaller tiles would be too many to draw in a frame.
constexpr double least_screen_tile = 4;
/// The share of the way to the target that is left after a second.
constexpr double lag = 0.0005;

/// Along one axis: the middle of a view that is `view` long.
double keep_within(double center, double target, double start, double length, double view) {
    const double inside =
        length <= view ? start + length / 2 : std::clamp(center, start + view / 2, start + (length - view) + view / 2);
    const double slack = view * (target >= start && target <= start + length ? 0.5 : 0.45);
    return std::clamp(inside, target - slack, target + slack);
}

} // namespace

TrackingCamera::TrackingCamera(Vec2 tile_size) : tile_(std::min(tile_size.x, tile_size.y)) {
    zoom(static_cast<int>(std::ranges::upper_bound(scales, usual_screen_tile / tile_) - scales.begin()) - 1);
}

void TrackingCamera::zoom(int steps) {
    const auto least = static_cast<int>(std::ranges::lower_bound(scales, least_screen_tile / tile_) - scales.begin());
    zoom_ = std::min(std::max(zoom_ + steps, least), static_cast<int>(scales.size()) - 1);
}

Camera TrackingCamera::follow(Vec2 target, Rect level, Vec2 screen_size, double elapsed) {
    const double scale = scales[zoom_];
    const Vec2 view = screen_size / scale;
    const Vec2 eased = target + (center_.value_or(target) - target) * std::pow(lag, elapsed);
    center_ = {keep_within(eased.x, target.x, level.x, level.width, view.x),
               keep_within(eased.y, target.y, level.y, level.height, view.y)};
    // On whole screen pixels, or the art would shimmer.
    const Vec2 corner = (*center_ - view / 2) * scale;
    return {Vec2{std::round(corner.x), std::round(corner.y)} / scale, scale};
}

} // namespace solid2d::cli
