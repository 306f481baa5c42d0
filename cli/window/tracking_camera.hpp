// A camera that follows the hero, and zooms.
#pragma once

#include "picture/camera.hpp"

#include <optional>

namespace solid2d::cli {

class TrackingCamera {
public:
    /// Starts at the greatest zoom that shows a tile no more than 48 pixels across.
    explicit TrackingCamera(Vec2 tile_size);

    /// Doubles or halves the scale every two steps or so.
    void zoom(int steps);
    /// Eases toward `target` over `elapsed` seconds. It stays within `level` unless the target leaves that.
    [[nodiscard]] Camera follow(Vec2 target, Rect level, Vec2 screen_size, double elapsed);

private:
    double tile_;
    int zoom_ = 0;
    std::optional<Vec2> center_;
};

} // namespace solid2d::cli
