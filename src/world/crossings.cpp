#include "world/crossings.hpp"

#include "world/dynamics.hpp"
#include "world/state.hpp"

namespace solid2d::detail {
namespace {

using Forecast = CrossingScratch::Forecast;

/// After this many crossings in one step a body waits for the next, as a slide does at its last leg.
constexpr std::uint32_t max_crossings = 6;
/// A body that starts among more than this many others is in a heap, which only the crowd's passes can sort out.
constexpr int heap_size = 64;

bool later(const Forecast& x, const Forecast& y) {
    return std::tuple(x.time, x.a, x.b, x.a_crossings, x.b_crossings) >
           std::tuple(y.time, y.a, y.b, y.a_crossings, y.b_crossings);
}

/// Where a body will be for the rest of the step, if it meets no other dynamic body.
class Route {
public:
    Route(const Space& space, std::uint32_t slot, CrossingScratch::Flight flight, double dt)
        : plan_(space.bodies[slot].position), since_(flight.since) {
        const double seconds = flight.crossings < max_crossings ? dt * (1 - since_) : 0;
        plan_flight(space, slot, space.bodies[slot].velocity * seconds, plan_);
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

class Crossings {
public:
    Crossings(WorldState& world, double dt, double slow_reach)
        : world_(world), space_(world.space), scratch_(world.crossing), dt_(dt), slow_reach_(slow_reach) {}

    void run() {
        resize_gently(scratch_.flights, space_.bodies.size());
        scratch_.flying.for_each([this](std::uint32_t slot) { list_route(slot); });
        scratch_.flying.for_each([this](std::uint32_t slot) { forecast(slot); });
        while (!scratch_.forecasts.empty()) {
            std::ranges::pop_heap(scratch_.forecasts, later);
            const Forecast next = scratch_.forecasts.back();
            scratch_.forecasts.pop_back();
            now_ = next.time;
            if (next.a_crossings != scratch_.flights[next.a].crossings) {
                continue;
            }
            if (next.b_crossings == scratch_.flights[next.b].crossings) {
                cross(next);
                forecast(next.b);
            }
            forecast(next.a);
        }
        scratch_.flying.for_each([this](std::uint32_t slot) {
            advance(slot, 1);
            scratch_.flights[slot] = {};
        });
        scratch_.routes.clear();
    }

private:
    [[nodiscard]] Route route_of(std::uint32_t slot) const { return {space_, slot, scratch_.flights[slot], dt_}; }

    void list_route(std::uint32_t slot) {
        const Body& body = space_.bodies[slot];
        scratch_.flights[slot].bounds = route_of(slot).bounds(body.shape);
        scratch_.routes.remove(slot);
        scratch_.routes.insert(slot, 0, scratch_.flights[slot].bounds, {body.layer, body.mask});
    }

    void advance(std::uint32_t slot, double until) {
        CrossingScratch::Flight& flight = scratch_.flights[slot];
        fly_between(world_, slot, std::exchange(flight.since, until), until,
                    flight.crossings < max_crossings ? dt_ : 0);
    }

    void cross(const Forecast& crossing) {
        Vec2 a = arrive(crossing.a, crossing.time);
        Vec2 b = arrive(crossing.b, crossing.time);
        lose_closing_speed(a, b, -crossing.normal, -crossing.normal);
        world_.contacts.push_back({crossing.a, crossing.b, crossing.normal});
        depart(crossing.a, a);
        depart(crossing.b, b);
    }

    /// Takes a body to a crossing, and returns the velocity that it really has there.
    Vec2 arrive(std::uint32_t slot, double time) {
        const Body& body = space_.bodies[slot];
        CrossingScratch::Flight& flight = scratch_.flights[slot];
        flight.start = flight.crossings == 0 ? body.position : flight.start;
        advance(slot, time);
        if (flight.crossings >= max_crossings) {
            return {};
        }
        // What points into a solid that it is touching would get it nowhere, so it must not count as a way of escape.
        MovePlan probe(body.position);
        plan_flight(space_, slot, body.velocity.normalized() * inside_depth, probe);
        take_hits(world_, slot, probe);
        return body.velocity;
    }

    void depart(std::uint32_t slot, Vec2 velocity) {
        Body& body = space_.bodies[slot];
        CrossingScratch::Flight& flight = scratch_.flights[slot];
        if (++flight.crossings < max_crossings) {
            body.velocity = limited_speed(velocity);
        } else if (flight.crossings == max_crossings) {
            body.velocity = speed_left(limited_speed(velocity), body.position - flight.start, dt_);
        }
        scratch_.flying.set(slot);
        list_route(slot);
    }

    /// The earliest crossing of all does not depend on the order in which the others are found.
    void forecast(std::uint32_t slot) {
        const Body& body = space_.bodies[slot];
        const Route route = route_of(slot);
        CollisionFilter filter = CollisionFilter::blockers_of(body, slot);
        filter.groups = {Group::dynamics};
        if (is_in_heap(body, filter)) {
            return;
        }
        Forecast first;
        const auto consider = [&](std::uint32_t other) {
            const Forecast crossing = crossing_of(slot, route, other);
            first = crossing.time < infinity && later(first, crossing) ? crossing : first;
        };
        for (double time = larger(now_, route.since()); time < 1; time = route.next_turn(time)) {
            const Aabb box = body.shape.bounds().moved(route.at(time));
            const Vec2 delta = route.at(route.next_turn(time)) - route.at(time);
            space_.for_each_body({box.grown(2 * slow_reach_), delta}, filter, [&](std::uint32_t other) {
                if (!scratch_.flying.contains(other)) {
                    consider(other);
                }
            });
            const auto wanted = [&](FilterBits bits) { return filter.may_accept(bits); };
            scratch_.routes.search(0, {box, delta}, wanted, [&](std::uint32_t other) {
                if (scratch_.flights[other].bounds.meets(box.swept(delta)) &&
                    filter.accepts(other, space_.bodies[other])) {
                    consider(other);
                }
            });
        }
        if (first.time < infinity) {
            scratch_.forecasts.push_back(first);
            std::ranges::push_heap(scratch_.forecasts, later);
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

    [[nodiscard]] Forecast crossing_of(std::uint32_t slot, const Route& route, std::uint32_t other) const {
        const Route other_route = route_of(other);
        for (double time = std::max({now_, route.since(), other_route.since()}); time < 1;) {
            const double until = smaller(route.next_turn(time), other_route.next_turn(time));
            const Vec2 from = route.at(time);
            const Vec2 other_from = other_route.at(time);
            const Vec2 relative = (route.at(until) - from) - (other_route.at(until) - other_from);
            const CastHit cast =
                cast_shapes({space_.bodies[slot].shape, from}, relative, {space_.bodies[other].shape, other_from});
            if (cast.hit() && -dot(relative, cast.normal) > eps) {
                return {time + (until - time) * cast.time, slot,       other, scratch_.flights[slot].crossings,
                        scratch_.flights[other].crossings, cast.normal};
            }
            time = until;
        }
        return {};
    }

    WorldState& world_;
    Space& space_;
    CrossingScratch& scratch_;
    double dt_;
    double slow_reach_;
    double now_ = 0;
};

} // namespace

void resolve_crossings(WorldState& world, double dt, double slow_reach) {
    Crossings(world, dt, slow_reach).run();
}

} // namespace solid2d::detail
