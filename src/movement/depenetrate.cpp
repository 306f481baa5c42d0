// A piece is cleared by getting past any one of a few lines: its faces, the mover's, or the tangent where they are
// nearest. So the nearest free place is the nearest point beyond one line of each piece in the way, and a search tries
// the choices, nearest first, dropping each that is already farther than the best place found.
#include "movement/depenetrate.hpp"

namespace solid2d::detail {
namespace {

/// The offsets `p` with dot(normal, p) >= distance.
struct HalfPlane {
    Vec2 normal;
    double distance = 0;
};

struct Choice {
    HalfPlane plane;
    Vec2 offset;
    double distance = 0;
};

class Escape {
public:
    Escape(const Sweeper& sweeper, Vec2 origin, double reach)
        : sweeper_(sweeper), origin_(origin), nearest_(reach + eps) {}

    [[nodiscard]] std::optional<Vec2> from(const Intrusion& intrusion) {
        get_past(intrusion);
        return found_;
    }

private:
    using Choices = SmallList<Choice, 8>;

    void get_past(const Intrusion& intrusion) {
        Choices choices;
        offer(intrusion, intrusion.separation.normal, choices);
        for (const Direction axis :
             {sweeper_.space.up, Direction::up, Direction::left, Direction::right, Direction::down}) {
            offer(intrusion, vector_of(axis), choices);
        }
        const Ring obstacle(intrusion.obstacle.shape);
        for (const Vec2 normal : obstacle.normals) {
            offer(intrusion, normal, choices);
        }
        const Ring own(*intrusion.piece);
        for (const Vec2 normal : own.normals) {
            offer(intrusion, -normal, choices);
        }
        for (const Choice& choice : choices) {
            if (choice.distance >= nearest_ || --budget_ < 0) {
                return;
            }
            const std::optional<Intrusion> next = sweeper_.deepest(origin_ + choice.offset, depenetration_slop);
            if (!next) {
                nearest_ = choice.distance;
                found_ = origin_ + choice.offset;
            } else if (chosen_.room() > 0) {
                chosen_.push_back(choice.plane);
                get_past(*next);
                chosen_.pop_back();
            }
        }
    }

    /// Keeps the nearest few choices, in order.
    void offer(const Intrusion& intrusion, Vec2 normal, Choices& choices) const {
        if (std::ranges::any_of(choices, [&](const Choice& known) { return known.plane.normal == normal; })) {
            return;
        }
        const Obstacle& obstacle = intrusion.obstacle;
        const HalfPlane plane{normal, dot(normal, obstacle.position - origin_) + support(obstacle.shape, normal) +
                                          support(*intrusion.piece, -normal)};
        const std::optional<Vec2> offset = nearest_on(plane);
        if (!offset || (choices.room() == 0 && length(*offset) >= choices.back().distance)) {
            return;
        }
        if (choices.room() == 0) {
            choices.pop_back();
        }
        choices.push_back({plane, *offset, length(*offset)});
        for (Choice* last = choices.end() - 1; last != choices.begin() && last->distance < (last - 1)->distance;
             --last) {
            std::swap(*last, *(last - 1));
        }
    }

    /// The last place tried was on the wrong side of `plane`, so the nearest that satisfies all now lies on its line.
    [[nodiscard]] std::optional<Vec2> nearest_on(const HalfPlane& plane) const {
        const Vec2 foot = plane.normal * plane.distance;
        const Vec2 tangent = perpendicular(plane.normal);
        double low = -infinity;
        double high = infinity;
        for (const HalfPlane& other : chosen_) {
            const double lack = other.distance - dot(other.normal, foot);
            const double rate = dot(other.normal, tangent);
            if (std::abs(rate) < 1e-9) {
                if (lack > depenetration_slop) {
                    return std::nullopt;
                }
            } else if (rate > 0) {
                low = larger(low, lack / rate);
            } else {
                high = smaller(high, lack / rate);
            }
        }
        if (low > high + depenetration_slop) {
            return std::nullopt;
        }
        return foot + tangent * smaller(larger(0.0, low), high);
    }

    const Sweeper& sweeper_;
    Vec2 origin_;
    double nearest_;
    std::optional<Vec2> found_;
    SmallList<HalfPlane, 24> chosen_;
    int budget_ = 2000; ///< Places to try. A body walled in by hundreds of pieces costs no more than this.
};

/// What a character holds may shove it aside, but not far, and not through anything.
bool is_too_far_for_a_load(const Sweeper& sweeper, Vec2 from, Vec2 shove) {
    if (!sweeper.carries_a_load()) {
        return false;
    }
    const Sweeper alone(sweeper.space, sweeper.space.bodies[sweeper.filter().self].shape, sweeper.filter(),
                        Aabb::none());
    return extent(shove) > extent(alone.local_bounds.size()) || alone.sweep(from, shove).hit;
}

} // namespace

void leave_solids(const Sweeper& sweeper, MovePlan& plan) {
    const std::optional<Intrusion> intrusion = sweeper.deepest(plan.position, depenetration_slop);
    if (!intrusion) {
        return;
    }
    const auto [distance, normal] = intrusion->separation;
    const bool inside = distance < -inside_depth;
    const double reach = inside ? extent(sweeper.local_bounds.size()) : 2 * inside_depth;
    // All the places that it may try are gathered at once.
    const Sweeper around(sweeper.space, sweeper.shape, sweeper.filter(),
                         inside ? sweeper.local_bounds.moved(plan.position).grown(reach + eps) : Aabb::none(),
                         sweeper.one_ways);
    std::optional<Vec2> free = Escape(inside ? around : sweeper, plan.position, reach).from(*intrusion);
    if (inside) {
        free = free && is_too_far_for_a_load(sweeper, plan.position, *free - plan.position) ? std::nullopt : free;
        const Vec2 point = contact_point({*intrusion->piece, plan.position}, intrusion->obstacle.placed(), normal);
        plan.record(
            {.end = {}, .normal = normal, .point = point, .ref = sweeper.space.ref_at(intrusion->obstacle, point)}, 0,
            {});
        plan.flags.stuck = !free;
    }
    if (free) {
        plan.go(sweeper.flush(*free, {}), 0);
    }
}

} // namespace solid2d::detail
