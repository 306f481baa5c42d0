#include "simulation/kinematic/riders.hpp"

#include "base/errors.hpp"
#include "movement/slide.hpp"
#include "simulation/ground_query.hpp"
#include "space/surface.hpp"

namespace solid2d::detail {
namespace {

/// A belt that slopes down the way that it runs must not throw its riders off.
Vec2 along_belt(const BodyStore& bodies, std::uint32_t rider, Vec2 delta) {
    const SweepResult ground = ground_under(bodies, rider);
    return ground.hit && ground.on_face && dot(delta, ground.normal) > 0 ? along(delta, ground.normal) : delta;
}

/// A belt that ends at the top of a hill hands its rider on to the hill.
void follow_ground(const BodyStore& bodies, std::uint32_t rider, double carried, MovePlan& plan) {
    const Sweeper sweeper = bodies.sweeper_for(rider);
    const GroundMover mover(sweeper, bodies.runner_of(rider).walk_limits);
    const SweepResult below = sweeper.sweep(plan.position, mover.axes.up * (-2 * carried));
    if (below.hit && mover.walkable(below.normal) && !bodies.runner_of(rider).climbing) {
        plan.go(below.end, 1);
    }
}

} // namespace

void Riders::add_riders_of(std::uint32_t support, std::uint32_t carrier, std::uint32_t height) {
    const SweptAabb region{bodies_.moving_shape(support).bounds().moved(bodies_[support].position).grown(probe_length)};
    space_.for_each_body(region, {.self = support, .groups = mover_groups}, [&](std::uint32_t slot) {
        if (const std::uint32_t under = support_of(bodies_, slot);
            under != no_index && bodies_.holder_or_self(under) == support) {
            rides_.push_back({carrier, slot, support, height});
        }
    });
}

// Each has one support, so none is found twice.
void Riders::add_stacks(std::size_t first) {
    for (std::size_t next = first; next < rides_.size(); ++next) {
        add_riders_of(rides_[next].rider, rides_[next].carrier, rides_[next].height + 1);
    }
}

std::span<const Vec2> Riders::find_on_tiles() {
    const std::size_t first = rides_.size();
    belts_.clear();
    const auto look_under = [&](std::uint32_t slot) {
        const ColliderRef support = support_under(bodies_, slot);
        if (const Vec2 velocity = support.is_tile ? surface_of(space_, support).velocity : Vec2{}; velocity != Vec2{}) {
            const auto belt = static_cast<std::uint32_t>(std::ranges::find(belts_, velocity) - belts_.begin());
            belts_.resize(larger<std::size_t>(belts_.size(), belt + 1), velocity);
            rides_.push_back({first_belt + belt, slot});
        }
    };
    bodies_.characters().for_each(look_under);
    bodies_.dynamics().for_each(look_under);
    add_stacks(first);
    std::ranges::sort(std::span(rides_).subspan(first), {}, &Ride::carrier);
    return belts_;
}

void Riders::find(const IndexSet& carriers) {
    rides_.clear();
    carriers.for_each([&](std::uint32_t slot) {
        const std::size_t first = rides_.size();
        add_riders_of(slot, slot, 0);
        add_stacks(first);
    });
    by_rider_ = rides_;
    std::ranges::sort(by_rider_, {}, &Ride::rider);
}

std::uint32_t Riders::carrier_of(std::uint32_t rider) const {
    const auto found = std::ranges::equal_range(by_rider_, rider, {}, &Ride::rider);
    return found.empty() ? no_index : found[0].carrier;
}

std::span<Ride> Riders::on(std::uint32_t carrier) {
    return std::ranges::equal_range(rides_, carrier, {}, &Ride::carrier);
}

void Riders::carry(std::span<Ride> rides, Vec2 delta, Carrier carrier) {
    // Going up, the top of a stack must make room first. Otherwise each row follows the one below.
    const bool by_rows = dot(delta, vector_of(space_.up)) <= 0;
    const auto row_of = [by_rows](const Ride& ride) { return by_rows ? ride.height : 0; };
    std::ranges::sort(rides, {}, [&](const Ride& ride) {
        return std::tuple(row_of(ride), -dot(bodies_[ride.rider].bounds().center(), delta), ride.rider);
    });
    resize_gently(made_, space_.bodies.size());
    for (const Ride& ride : rides) {
        made_[ride.support] = delta;
    }
    while (!rides.empty()) {
        const std::span<Ride> row = std::ranges::equal_range(rides, row_of(rides[0]), {}, row_of);
        rides = rides.subspan(row.size());
        carry_row(row, delta, carrier, row_of(row[0]) > 0);
    }
}

// One that was in another's way gets a second try.
void Riders::carry_row(std::span<Ride> rides, Vec2 delta, Carrier carrier, bool follow_supports) {
    const bool on_belt = carrier == Carrier::belt && dot(delta, vector_of(space_.up)) <= 0 && !follow_supports;
    shortfalls_.clear();
    for (const Ride& ride : rides) {
        pusher_.involve(ride.rider);
        const Vec2 own = follow_supports            ? made_[ride.support]
                         : carrier == Carrier::belt ? along_belt(bodies_, ride.rider, delta)
                                                    : delta;
        made_[ride.rider] = {};
        if (const Vec2 left = move(ride.rider, own, on_belt); left != Vec2{} && rides.size() > 1) {
            shortfalls_.push_back({ride.rider, left});
        }
    }
    for (const auto& [slot, left] : shortfalls_) {
        move(slot, left, on_belt);
    }
}

Vec2 Riders::move(std::uint32_t rider, Vec2 by, bool on_belt) {
    const Body& body = bodies_[rider];
    MovePlan plan(body.position);
    const Sweeper sweeper =
        bodies_.sweeper_for(rider, bodies_.moving_shape(rider).bounds().moved(body.position).swept(by));
    plan_move(sweeper, plan, by, Response::slide);
    const Vec2 lacking = plan.hits.empty() ? Vec2{} : plan.start + by - plan.position;
    if (on_belt) {
        follow_ground(bodies_, rider, extent(by), plan);
    }
    if (within(plan.position, max_coordinate)) {
        log_.add(rider, plan);
        bodies_.place(rider, plan.position);
        made_[rider] += plan.hits.empty() && plan.position == plan.start + by ? by : plan.position - plan.start;
    }
    const GroundMover mover(sweeper, bodies_.runner_of(rider).walk_limits);
    for (const Contact& hit : plan.hits) {
        pusher_.note_obstruction(hit.ref, hit.normal);
        // Another mover may be about to go too, and a belt's rider is only following the ground.
        if ((hit.ref.is_tile || !bodies_[hit.ref.owner].is_mover()) && !(on_belt && mover.walkable(hit.normal))) {
            pusher_.note_hit(rider, hit);
        }
    }
    return lacking;
}

bool Riders::carry_rigidly(std::vector<std::uint32_t>& load, Vec2 delta) {
    std::erase_if(load, [&](std::uint32_t slot) { return std::exchange(bodies_.in_transit(slot), true); });
    bool free = true;
    for (std::size_t next = 0; free && next < load.size();) {
        const Body& body = bodies_[load[next]];
        const SweepResult sweep = bodies_.sweeper_for(load[next]).sweep(body.position, delta);
        if (!sweep.hit) {
            free = within(sweep.end, max_coordinate);
            ++next;
        } else if (!sweep.ref.is_tile && bodies_[sweep.ref.owner].is_mover() &&
                   bodies_[sweep.ref.owner].holder == no_index) {
            bodies_.in_transit(sweep.ref.owner) = true;
            load.push_back(sweep.ref.owner);
        } else {
            free = false;
        }
    }
    for (const std::uint32_t slot : load) {
        bodies_.in_transit(slot) = false;
        if (free) {
            pusher_.involve(slot);
            log_.add(slot, bodies_[slot].position, bodies_[slot].position + delta, 1);
            bodies_.place(slot, bodies_[slot].position + delta);
        }
    }
    return free;
}

} // namespace solid2d::detail
