#include "simulation/dynamic/continuous_collision.hpp"

namespace solid2d::detail {
namespace {

using TimeOfImpact = ContinuousCollision::TimeOfImpact;

/// After this many impacts in one step a body waits for the next, as a slide does at its last leg.
constexpr std::uint32_t max_impacts = 6;
/// A body that starts among more than this many others is in a heap, which only the crowd's passes can sort out.
constexpr int heap_size = 64;

bool later(const TimeOfImpact& x, const TimeOfImpact& y) {
    return std::tuple(x.time, x.a, x.b, x.a_impacts, x.b_impacts) >
           std::tuple(y.time, y.a, y.b, y.a_impacts, y.b_impacts);
}

} // namespace

/// Where a body will be for the rest of the step, if it meets no other dynamic body.
class ContinuousCollision::Route {
public:
    Route(const Space& space, std::uint32_t slot, Progress progress, double dt)
        : plan_(space.bodies[slot].position), since_(progress.since) {
        const double seconds = progress.impacts < max_impacts ? dt * (1 - since_) : 0;
        plan_sweep(space, slot, space.bodies[slot].velocity * seconds, plan_);
    }

    [[nodiscard]] double since() const { return since_; }

    /// The first share of the step after `time` at which the route turns.
    [[nodiscard]] double next_turn(double time) const {
        const auto* turn = std::ranges::find_if(plan_.path, [&](const Waypoint& w) { return time_of(w) > time; });
        return turn == plan_.path.end() ? 1 : time_of(*turn);
    }

    [[nodiscard]] Vec2 at(double time) const {
        Waypoint last{plan_.start, since_};
        for (const Waypoint& next : plan_.path) {
            if (time_of(next) > time) {
                return last.position +
                       (next.position - last.position) * ((time - last.time) / (time_of(next) - last.time));
            }
            last = {next.position, time_of(next)};
        }
        return last.position;
    }

    [[nodiscard]] Aabb bounds(const Convex& shape) const {
        Aabb all = shape.bounds().moved(plan_.start);
        for (const Waypoint& waypoint : plan_.path) {
            all = all.united(shape.bounds().moved(waypoint.position));
        }
        return all;
    }

private:
    [[nodiscard]] double time_of(const Waypoint& waypoint) const {
        return smaller(since_ + (1 - since_) * waypoint.time, 1.0);
    }

    MovePlan plan_;
    double since_;
};

class ContinuousCollision::Step {
public:
    Step(ContinuousCollision& owner, double dt, double slow_reach)
        : owner_(owner), space_(owner.bodies_.space()), dt_(dt), slow_reach_(slow_reach) {}

    void run() {
        resize_gently(owner_.progress_, space_.bodies.size());
        owner_.fast_bodies_.for_each([this](std::uint32_t slot) { list_route(slot); });
        owner_.fast_bodies_.for_each([this](std::uint32_t slot) { find_first_impact(slot); });
        while (!owner_.impacts_.empty()) {
            std::ranges::pop_heap(owner_.impacts_, later);
            const TimeOfImpact next = owner_.impacts_.back();
            owner_.impacts_.pop_back();
            now_ = next.time;
            if (next.a_impacts != owner_.progress_[next.a].impacts) {
                continue;
            }
            if (next.b_impacts == owner_.progress_[next.b].impacts) {
                collide(next);
                find_first_impact(next.b);
            }
            find_first_impact(next.a);
        }
        owner_.fast_bodies_.for_each([this](std::uint32_t slot) {
            advance(slot, 1);
            owner_.progress_[slot] = {};
        });
        owner_.routes_.clear();
    }

private:
    [[nodiscard]] Route route_of(std::uint32_t slot) const { return {space_, slot, owner_.progress_[slot], dt_}; }

    void list_route(std::uint32_t slot) {
        const Body& body = space_.bodies[slot];
        owner_.progress_[slot].bounds = route_of(slot).bounds(body.shape);
        owner_.routes_.remove(slot);
        owner_.routes_.insert(slot, 0, owner_.progress_[slot].bounds, {body.layer, body.mask});
    }

    void advance(std::uint32_t slot, double until) {
        Progress& progress = owner_.progress_[slot];
        owner_.sweep_.advance(slot, std::exchange(progress.since, until), until,
                              progress.impacts < max_impacts ? dt_ : 0);
    }

    void collide(const TimeOfImpact& impact) {
        ContactBody a{arrive(impact.a, impact.time)};
        ContactBody b{arrive(impact.b, impact.time)};
        resolve_contact(a, b, -impact.normal, -impact.normal);
        owner_.events_.add_contact(impact.a, impact.b, impact.normal);
        depart(impact.a, a.velocity);
        depart(impact.b, b.velocity);
    }

    /// Takes a body to an impact, and returns the velocity that it really has there.
    Vec2 arrive(std::uint32_t slot, double time) {
        const Body& body = space_.bodies[slot];
        Progress& progress = owner_.progress_[slot];
        progress.start = progress.impacts == 0 ? body.position : progress.start;
        advance(slot, time);
        if (progress.impacts >= max_impacts) {
            return {};
        }
        // What points into a solid that it is touching would get it nowhere, so it must not count as a way of escape.
        MovePlan probe(body.position);
        plan_sweep(space_, slot, body.velocity.normalized() * inside_depth, probe);
        owner_.sweep_.take_hits(slot, probe);
        return body.velocity;
    }

    void depart(std::uint32_t slot, Vec2 velocity) {
        const Body& body = space_.bodies[slot];
        Progress& progress = owner_.progress_[slot];
        if (++progress.impacts < max_impacts) {
            owner_.bodies_.velocity(slot) = limited_speed(velocity);
        } else if (progress.impacts == max_impacts) {
            owner_.bodies_.velocity(slot) = speed_left(limited_speed(velocity), body.position - progress.start, dt_);
        }
        owner_.fast_bodies_.set(slot);
        list_route(slot);
    }

    /// The earliest impact of all does not depend on the order in which the others are found.
    void find_first_impact(std::uint32_t slot) {
        const Body& body = space_.bodies[slot];
        const Route route = route_of(slot);
        CollisionFilter filter = CollisionFilter::blockers_of(body, slot);
        filter.groups = {Group::dynamics};
        if (is_in_heap(body, filter)) {
            return;
        }
        TimeOfImpact first;
        const auto consider = [&](std::uint32_t other) {
            const TimeOfImpact impact = impact_of(slot, route, other);
            first = impact.time < infinity && later(first, impact) ? impact : first;
        };
        for (double time = larger(now_, route.since()); time < 1; time = route.next_turn(time)) {
            const Aabb box = body.shape.bounds().moved(route.at(time));
            const Vec2 delta = route.at(route.next_turn(time)) - route.at(time);
            space_.for_each_body({box.grown(2 * slow_reach_), delta}, filter, [&](std::uint32_t other) {
                if (!owner_.fast_bodies_.contains(other)) {
                    consider(other);
                }
            });
            const auto wanted = [&](FilterBits bits) { return filter.may_accept(bits); };
            owner_.routes_.search(0, {box, delta}, wanted, [&](std::uint32_t other) {
                if (owner_.progress_[other].bounds.meets(box.swept(delta)) &&
                    filter.accepts(other, space_.bodies[other])) {
                    consider(other);
                }
            });
        }
        if (first.time < infinity) {
            owner_.impacts_.push_back(first);
            std::ranges::push_heap(owner_.impacts_, later);
        }
    }

    [[nodiscard]] bool is_in_heap(const Body& body, const CollisionFilter& filter) const {
        SweptAabb region{body.bounds()};
        int count = 0;
        space_.for_each_body(region, filter, [&](std::uint32_t) {
            if (++count > heap_size) {
                region.stop();
            }
        });
        return count > heap_size;
    }

    [[nodiscard]] TimeOfImpact impact_of(std::uint32_t slot, const Route& route, std::uint32_t other) const {
        const Route other_route = route_of(other);
        for (double time = std::max({now_, route.since(), other_route.since()}); time < 1;) {
            const double until = smaller(route.next_turn(time), other_route.next_turn(time));
            const Vec2 from = route.at(time);
            const Vec2 other_from = other_route.at(time);
            const Vec2 relative = (route.at(until) - from) - (other_route.at(until) - other_from);
            const CastHit cast =
                cast_shapes({space_.bodies[slot].shape, from}, relative, {space_.bodies[other].shape, other_from});
            if (cast.hit() && -dot(relative, cast.normal) > eps) {
                return {time + (until - time) * cast.time, slot,       other, owner_.progress_[slot].impacts,
                        owner_.progress_[other].impacts,   cast.normal};
            }
            time = until;
        }
        return {};
    }

    ContinuousCollision& owner_;
    const Space& space_;
    double dt_;
    double slow_reach_;
    double now_ = 0;
};

void ContinuousCollision::solve(double dt, double slow_reach) {
    Step(*this, dt, slow_reach).run();
}

} // namespace solid2d::detail
