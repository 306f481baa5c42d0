// When two pieces overlap, if either of them turns. There is no closed form, so they are advanced conservatively: by
// as much as cannot close the gap between them, or take one out of the other.
#pragma once

#include "geometry/cast.hpp"
#include "geometry/turned_shape.hpp"

namespace solid2d::detail {

/// A piece that is turned by `first` degrees when a move begins, and by `last` when it ends.
struct TurningPiece {
    Placed placed;
    double first = 0;
    double last = 0;
};

struct ArcOverlap {
    Interval interval;
    // Unless it began inside.
    Vec2 normal{};
    Vec2 point{};
    double closing = 0; ///< px that a whole move at that pace would have gone in.
};

/// Holds only working memory.
class ArcSweep {
public:
    /// In order of time. They last until the next call.
    [[nodiscard]] std::span<const ArcOverlap> overlaps(const TurningPiece& mover, Vec2 delta,
                                                       const TurningPiece& obstacle);

private:
    class Pair;

    TurnedShape mover_;
    TurnedShape obstacle_;
    std::vector<ArcOverlap> found_;
};

} // namespace solid2d::detail
