#include "movement/nudge.hpp"

namespace solid2d::detail {

std::optional<double> shift_to_clear(const Sweeper& sweeper, SweepResult blocked, Vec2 forward, Vec2 aside,
                                     double most) {
    const Vec2 at = blocked.end;
    const Aabb own = sweeper.local_bounds.moved(at);
    double shift = 0;
    for (int pieces = 0; pieces < 64; ++pieces) {
        const double needed = blocked.bounds.reach(aside) + own.reach(-aside);
        if (needed <= shift || needed > most + eps || sweeper.sweep(at, aside * needed).hit) {
            break;
        }
        shift = needed;
        const double to_its_face = larger(-blocked.bounds.reach(-forward) - own.reach(forward), 0.0);
        // A round body is not past a corner until its widest part is.
        blocked = sweeper.sweep(at + aside * shift, forward * (to_its_face + sweeper.shape.radius + 1));
        if (!blocked.hit) {
            return shift;
        }
    }
    return std::nullopt;
}

std::optional<Vec2> nudged(const Sweeper& sweeper, const SweepResult& blocked, Vec2 forward, double most) {
    const Vec2 aside = perpendicular(forward);
    const std::optional<double> one = shift_to_clear(sweeper, blocked, forward, aside, most);
    const std::optional<double> other = shift_to_clear(sweeper, blocked, forward, -aside, one.value_or(most));
    return one || other ? std::optional(blocked.end + aside * (other ? -*other : *one)) : std::nullopt;
}

bool nudge_round_corner(const Sweeper& sweeper, MovePlan& plan, const SweepResult& blocked, Vec2 forward, double most,
                        double time) {
    const std::optional<Vec2> place = nudged(sweeper, blocked, forward, most);
    if (place) {
        plan.go(blocked.end, time);
        plan.go(*place, time);
    }
    return place.has_value();
}

} // namespace solid2d::detail
