// Plays a scene, frame by frame.
#pragma once

#include "scene/roster.hpp"

#include <functional>

namespace solid2d::detail {

/// What a `query` action found. A cast has `time` and `point`, an overlap `depth`, and a point neither.
struct QueryHit {
    Collider collider{};
    std::optional<Vec2> normal{};
    std::optional<double> time{};
    std::optional<Vec2> point{};
    std::optional<double> depth{};
};

/// A replay, as it stands between frames.
struct Frame {
    std::int32_t number = 0; ///< From 1.
    World world{};
    Roster roster{};
    std::vector<std::vector<QueryHit>> queries{}; ///< For each `query` of the stretch.
    std::vector<Path> paths{};                    ///< For each `find_path`.
};

/// Calls `after_frame` after each step, and returns the last frame. An error names its place in the scene.
[[nodiscard]] Result<Frame> replay(const Scene& scene, const std::function<void(Frame&)>& after_frame = {});

/// The line that `solid2d run` prints.
[[nodiscard]] std::string frame_line(const Frame& frame);

} // namespace solid2d::detail
