#include "world/carrying.hpp"

#include "movement/slide.hpp"
#include "world/state.hpp"

namespace solid2d::detail {
namespace {

/// Adds those that stand on the carrier, then those that stand on them, and so on.
void find_riders(WorldState& world, std::uint32_t carrier) {
    std::vector<Ride>& rides = world.carrying.rides;
    const auto find_on = [&](std::uint32_t support) {
        const SweptAabb region{world.space.bodies[support].bounds().grown(probe_length)};
        world.space.for_each_body(region, {.self = support, .groups = mover_groups}, [&](std::uint32_t slot) {
            if (support_of(world, slot) == support) {
                rides.push_back({carrier, slot});
            }
        });
    };
    // Each has one support, so none is found twice.
    std::size_t next = rides.size();
    for (find_on(carrier); next < rides.size(); ++next) {
        find_on(rides[next].rider);
    }
}

/// A belt that slopes down the way that it runs must not throw its riders off.
Vec2 along_belt(const WorldState& world, std::uint32_t rider, Vec2 delta) {
    const SweepResult ground = ground_under(world, rider);
    return ground.hit && ground.on_face && dot(delta, ground.normal) > 0 ? along(delta, ground.normal) : delta;
}

} // namespace

void find_rides(WorldState& world, const IndexSet& carriers) {
    world.carrying.rides.clear();
    carriers.for_each([&](std::uint32_t slot) { find_riders(world, slot); });
}

std::span<Ride> rides_on(WorldState& world, std::uint32_t carrier) {
    return std::ranges::equal_range(world.carrying.rides, carrier, {}, &Ride::carrier);
}

void carry(WorldState& world, std::span<Ride> rides, Vec2 delta, Carrier carrier) {
    // The foremost goes first, to make room. One that was in another's way all the same gets a second try.
    std::ranges::sort(rides, {}, [&](const Ride& ride) {
        return std::pair(-dot(world.space.bodies[ride.rider].bounds().center(), delta), ride.rider);
    });
    const auto move = [&](std::uint32_t slot, Vec2 by) {
        const Body& body = world.space.bodies[slot];
        MovePlan plan(body.position);
        plan_move(Sweeper(world.space, body.shape, world.blockers_of(slot), body.bounds().swept(by)), plan, by,
                  Response::slide);
        if (within(plan.position, max_coordinate)) {
            world.journal.add(slot, plan);
            world.space.place(slot, plan.position);
        }
        return plan.hits.empty() ? Vec2{} : plan.start + by - plan.position;
    };
    std::vector<PushingScratch::Origin>& shortfalls = world.carrying.shortfalls;
    shortfalls.clear();
    for (const Ride& ride : rides) {
        involve(world, ride.rider);
        const Vec2 own = carrier == Carrier::belt ? along_belt(world, ride.rider, delta) : delta;
        if (const Vec2 left = move(ride.rider, own); left != Vec2{} && rides.size() > 1) {
            shortfalls.push_back({ride.rider, left});
        }
    }
    for (const auto& [slot, left] : shortfalls) {
        move(slot, left);
    }
}

bool carry_rigidly(WorldState& world, std::vector<std::uint32_t>& load, Vec2 delta) {
    std::vector<Body>& bodies = world.space.bodies;
    std::erase_if(load, [&](std::uint32_t slot) { return std::exchange(bodies[slot].in_transit, true); });
    bool free = true;
    for (std::size_t next = 0; free && next < load.size();) {
        const Body& body = bodies[load[next]];
        const SweepResult sweep =
            Sweeper(world.space, body.shape, world.blockers_of(load[next]), Aabb::none()).sweep(body.position, delta);
        if (!sweep.hit) {
            free = within(sweep.end, max_coordinate);
            ++next;
        } else if (!sweep.ref.is_tile && bodies[sweep.ref.owner].is_mover()) {
            bodies[sweep.ref.owner].in_transit = true;
            load.push_back(sweep.ref.owner);
        } else {
            free = false;
        }
    }
    for (const std::uint32_t slot : load) {
        bodies[slot].in_transit = false;
        if (free) {
            involve(world, slot);
            world.journal.add(slot, bodies[slot].position, bodies[slot].position + delta, 1);
            world.space.place(slot, bodies[slot].position + delta);
        }
    }
    return free;
}

void run_conveyors(WorldState& world, double dt) {
    find_rides(world, world.conveyors);
    world.conveyors.for_each([&](std::uint32_t slot) {
        carry(world, rides_on(world, slot), world.space.extras_of(world.space.bodies[slot]).surface_velocity * dt,
              Carrier::belt);
        forget_involved(world.pushing);
    });
    sense(world);
}

} // namespace solid2d::detail
