#include "simulation/dynamic/continuous_collision.hpp"

namespace solid2d::detail {
namespace {

using TimeOfImpact = ContinuousCollision::TimeOfImpact;

/// After so many impacts in one step a body is taken to be wedged, and waits for the next as a slide does at its last
/// leg.
constexpr std::uint32_t max_impacts = 12;
/// Bodies that each start among more than this many others are a heap, which only the crowd's passes can sort out.
constexpr int heap_size = 64;

bool later(const TimeOfImpact& x, const TimeOfImpact& y) {
    return std::tuple(x.time, x.a, x.b, x.a_impacts, x.b_impacts) >
           std::tuple(y.time, y.a, y.b, y.a_impacts, y.b_impacts);
}

} // namespace

/// Where a body will be for the rest of the step, if it meets no other dynamic body.
class ContinuousCollision::Route {
public:
    Route(const DynamicSweep& sweep, std::uint32_t slot, Vec2 from, const Progress& progress, double dt)
        : plan_(from), since_(progress.since) {
        sweep.plan(slot, progress.impacts < max_impacts ? dt * (1 - since_) : 0, plan_);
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
        list_routes();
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
                if (next.b_impacts != owner_.progress_[next.b].impacts) {
                    find_first_impact(next.b);
                }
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
    [[nodiscard]] Route route_of(std::uint32_t slot) const {
        return {owner_.sweep_, slot, space_.bodies[slot].position, owner_.progress_[slot], dt_};
    }

    [[nodiscard]] CollisionFilter others_for(std::uint32_t slot) const {
        CollisionFilter filter = CollisionFilter::blockers_of(space_.bodies[slot], slot);
        filter.groups = {Group::dynamics};
        return filter;
    }

    // A heap's bodies ignore each other, and must not have to look at each other to do so. So they are not listed, and
    // all that they could hit is.
    void list_routes() {
        Aabb heap_reach = Aabb::none();
        owner_.fast_bodies_.for_each([&](std::uint32_t slot) {
            Progress& progress = owner_.progress_[slot];
            progress.in_heap = is_in_heap(slot, space_.bodies[slot].bounds());
            list_route(slot);
            heap_reach = progress.in_heap ? heap_reach.united(progress.bounds) : heap_reach;
        });
        if (heap_reach.min.x > heap_reach.max.x) {
            return;
        }
        space_.for_each_body({heap_reach.grown(2 * slow_reach_)}, {.groups = {Group::dynamics}},
                             [&](std::uint32_t slot) {
                                 const Vec2 middle = space_.bodies[slot].bounds().center();
                                 if (!owner_.fast_bodies_.contains(slot) && !is_in_heap(slot, {middle, middle})) {
                                     list_route(slot);
                                 }
                             });
    }

    void list_route(std::uint32_t slot) {
        const Body& body = space_.bodies[slot];
        Progress& progress = owner_.progress_[slot];
        progress.bounds = route_of(slot).bounds(body.shape);
        owner_.routes_.remove(slot);
        if (!progress.in_heap) {
            owner_.routes_.insert(slot, 0, progress.bounds, {body.layer, body.mask});
        }
    }

    void advance(std::uint32_t slot, double until) {
        Progress& progress = owner_.progress_[slot];
        const double since = std::exchange(progress.since, until);
        owner_.sweep_.advance(slot, since, until, progress.impacts < max_impacts ? dt_ * (until - since) : 0);
    }

    void collide(const TimeOfImpact& impact) {
        const Body& first = space_.bodies[impact.a];
        const Body& second = space_.bodies[impact.b];
        ContactBody a = material_of(space_, first, second);
        ContactBody b = material_of(space_, second, first);
        advance_to_impact(impact.a, impact.time);
        advance_to_impact(impact.b, impact.time);
        const bool a_rests = is_on_a_floor(impact.a, impact.normal);
        const bool b_rests = is_on_a_floor(impact.b, -impact.normal);
        if (both_have_mass(a, b) && (a_rests || b_rests)) {
            brace(a, b);
        }
        const bool leans = dot(second.velocity - first.velocity, impact.normal) <= 2 * dt_ * length(space_.gravity);
        if (leans) {
            a.restitution = b.restitution = 0;
        }
        const Vec2 a_before = a.velocity =
            velocity_at_impact(impact.a, leans && !a_rests && !falls_past(first, impact.normal));
        const Vec2 b_before = b.velocity =
            velocity_at_impact(impact.b, leans && !b_rests && !falls_past(second, impact.normal));
        const double closing = larger(dot(b.velocity - a.velocity, impact.normal), 0.0);
        resolve_contact(a, b, -impact.normal, -impact.normal);
        const Vec2 point =
            touching_point({first.shape, first.position}, {second.shape, second.position}, impact.normal);
        owner_.events_.add_contact(impact.a, impact.b, {impact.normal, point, impact.time, closing});
        // A target that is left as it was can take any number of hits, and what is bound for it need not look again.
        const bool a_turns = a.velocity != a_before && owner_.progress_[impact.a].impacts < max_impacts;
        const bool b_turns = b.velocity != b_before && owner_.progress_[impact.b].impacts < max_impacts;
        depart(impact.a, a.velocity, a_turns || !b_turns);
        depart(impact.b, b.velocity, b_turns || !a_turns);
    }

    /// Whether a blow this way would only drive the body into a solid that it rests on.
    [[nodiscard]] bool is_on_a_floor(std::uint32_t slot, Vec2 way) const {
        const Body& body = space_.bodies[slot];
        const Vec2 down = space_.gravity.normalized();
        return dot(way, down) > on_top && dot(body.velocity, down) >= 0 &&
               Sweeper(space_, body.shape, solids_for(body, slot), Aabb::none()).touch(body.position, down).hit;
    }

    [[nodiscard]] bool falls_past(const Body& body, Vec2 normal) const {
        const Vec2 gravity = space_.gravity;
        return gravity != Vec2{} && dot(gravity, normal) == 0 &&
               std::abs(dot(body.velocity, gravity)) > 2 * dt_ * dot(gravity, gravity);
    }

    void advance_to_impact(std::uint32_t slot, double time) {
        Progress& progress = owner_.progress_[slot];
        progress.start = progress.since == 0 ? space_.bodies[slot].position : progress.start;
        advance(slot, time);
    }

    /// The velocity that a body really has. If it `leans` on the other, a curved flight would meet that again and
    /// again.
    Vec2 velocity_at_impact(std::uint32_t slot, bool leans) {
        const Body& body = space_.bodies[slot];
        const Progress& progress = owner_.progress_[slot];
        if (leans) {
            owner_.sweep_.end_flight(slot, dt_ * (1 - progress.since));
        }
        if (progress.impacts >= max_impacts) {
            return {};
        }
        if (body.velocity == Vec2{}) {
            return body.velocity;
        }
        // What points into a solid that it is touching would get it nowhere, so it must not count as a way of escape.
        constexpr double reach = 1.0 / 128;
        const double instant = reach / larger(length(body.velocity), reach / dt_);
        MovePlan probe(body.position);
        owner_.sweep_.plan(slot, instant, probe);
        if (!probe.hits.empty()) {
            probe.restart(probe.start);
            owner_.sweep_.take_hits(slot, progress.since, instant, probe);
        }
        return body.velocity;
    }

    void depart(std::uint32_t slot, Vec2 velocity, bool changed) {
        Progress& progress = owner_.progress_[slot];
        if (changed && ++progress.impacts <= max_impacts) {
            const Vec2 moved = space_.bodies[slot].position - progress.start;
            velocity = limited_speed(velocity);
            owner_.bodies_.velocity(slot) =
                progress.impacts < max_impacts ? velocity : speed_left(velocity, moved, dt_ * larger(now_, eps));
        }
        owner_.fast_bodies_.set(slot);
        list_route(slot);
    }

    /// The earliest impact of all does not depend on the order in which the others are found.
    void find_first_impact(std::uint32_t slot) {
        const Body& body = space_.bodies[slot];
        const Route route = route_of(slot);
        const CollisionFilter filter = others_for(slot);
        TimeOfImpact first;
        const auto consider = [&](std::uint32_t other) {
            const TimeOfImpact impact = impact_of(slot, route, other);
            first = impact.time < infinity && later(first, impact) ? impact : first;
        };
        for (double time = larger(now_, route.since()); time < 1; time = route.next_turn(time)) {
            const Aabb box = body.shape.bounds().moved(route.at(time));
            const Vec2 delta = route.at(route.next_turn(time)) - route.at(time);
            if (!owner_.progress_[slot].in_heap) {
                space_.for_each_body({box.grown(2 * slow_reach_), delta}, filter, [&](std::uint32_t other) {
                    if (!owner_.fast_bodies_.contains(other)) {
                        consider(other);
                    }
                });
            }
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

    [[nodiscard]] bool is_in_heap(std::uint32_t slot, const Aabb& area) const {
        SweptAabb region{area};
        int count = 0;
        space_.for_each_body(region, others_for(slot), [&](std::uint32_t) {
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
