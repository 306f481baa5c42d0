#include "geometry/arc_sweep.hpp"

namespace solid2d::detail {

class ArcSweep::Pair {
public:
    Pair(ArcSweep& sweep, const TurningPiece& mover, Vec2 delta, const TurningPiece& obstacle)
        : sweep_(sweep), mover_(mover), obstacle_(obstacle), delta_(delta),
          travel_(length(delta) + travel_of(mover) + travel_of(obstacle)) {}

    void run() {
        std::vector<ArcOverlap>& found = sweep_.found_;
        double gap = gap_at(0);
        if (gap < 0) {
            found.push_back({{-1, 2}});
        }
        int advances = 0;
        double least = least_advance;
        for (double time = 0; time < 1;) {
            const double advance = larger(std::abs(gap), least);
            const double next = advance >= travel_ * (1 - time) ? 1 : time + larger(advance / travel_, parallel);
            const bool was_inside = gap < 0;
            gap = gap_at(next);
            if (was_inside != (gap < 0)) {
                const double crossing = crossing_between(time, next, was_inside);
                if (was_inside) {
                    found.back().interval.exit = crossing;
                } else {
                    found.push_back(entry_at(crossing));
                }
                least = found.size() < most_exact_overlaps ? least_advance : least;
            }
            // Pieces that slide along each other would otherwise take a million advances.
            least *= ++advances % 64 == 0 ? 2 : 1;
            time = next;
        }
    }

private:
    static constexpr double least_advance = 1.0 / 1024; ///< px
    static constexpr std::size_t most_exact_overlaps = 64;

    /// Of its core, since turning changes nothing about the radius.
    static double travel_of(const TurningPiece& piece) {
        const Convex& shape = piece.placed.shape;
        return (reach_of(shape) - shape.radius) * std::abs(piece.last - piece.first) * radians_per_degree;
    }

    static Convex shape_at(const TurningPiece& piece, double time, TurnedShape& memory) {
        const double angle = piece.last + (piece.first - piece.last) * (1 - time);
        return angle == 0 ? piece.placed.shape : memory.turn(piece.placed.shape, angle);
    }

    static Vec2 motion_of(const TurningPiece& piece, Vec2 arm) {
        return perpendicular(arm) * ((piece.last - piece.first) * radians_per_degree);
    }

    /// Negative if they overlap, and do not only touch.
    double gap_at(double time) {
        const Convex own = shape_at(mover_, time, sweep_.mover_);
        const Convex other = shape_at(obstacle_, time, sweep_.obstacle_);
        const Vec2 position = mover_.placed.position + delta_ * time;
        return separation_of_pieces({own, position}, {other, obstacle_.placed.position}).distance + eps;
    }

    double crossing_between(double before, double after, bool was_inside) {
        while (after - before > parallel && (after - before) * travel_ > eps) {
            const double middle = (before + after) / 2;
            ((gap_at(middle) < 0) == was_inside ? before : after) = middle;
        }
        return before;
    }

    ArcOverlap entry_at(double time) {
        const Convex own_shape = shape_at(mover_, time, sweep_.mover_);
        const Convex other_shape = shape_at(obstacle_, time, sweep_.obstacle_);
        const Placed own{own_shape, mover_.placed.position + delta_ * time};
        const Placed other{other_shape, obstacle_.placed.position};
        const Vec2 normal = separation_of_pieces(own, other).normal;
        const Vec2 point = contact_point(own, other, normal);
        const Vec2 motion =
            delta_ + motion_of(mover_, point - own.position) - motion_of(obstacle_, point - other.position);
        return {{time, 2}, normal, point, larger(-dot(motion, normal), 0.0)};
    }

    ArcSweep& sweep_;
    const TurningPiece& mover_;
    const TurningPiece& obstacle_;
    Vec2 delta_;
    double travel_; ///< The gap changes by no more than this over the whole move.
};

std::span<const ArcOverlap> ArcSweep::overlaps(const TurningPiece& mover, Vec2 delta, const TurningPiece& obstacle) {
    found_.clear();
    Pair(*this, mover, delta, obstacle).run();
    return found_;
}

} // namespace solid2d::detail
