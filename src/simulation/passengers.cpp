#include "simulation/passengers.hpp"

#include "base/errors.hpp"
#include "movement/slide.hpp"
#include "simulation/ground_query.hpp"
#include "space/surface.hpp"

namespace solid2d::detail {
namespace {

/// The part of `value` that lies between 0 and `most`, whichever sign that has.
double held_to(double value, double most) {
    return std::clamp(value, smaller(most, 0.0), larger(most, 0.0));
}

} // namespace

void Passengers::board(std::uint32_t carrier) {
    if (riders_.contains(carrier)) {
        return;
    }
    std::size_t next = seats_.size();
    for (seat_riders_of(carrier); next < seats_.size(); ++next) {
        seat_riders_of(seats_[next].rider);
    }
}

void Passengers::board_and_raise(std::uint32_t carrier, double rise) {
    const std::size_t first = seats_.size();
    board(carrier);
    for (std::size_t seat = seats_.size(); rise > 0 && seat-- > first;) {
        const std::uint32_t under = seats_[seat].carrier;
        const std::uint32_t rider = seats_[seat].rider;
        if (bodies_[rider].type == BodyType::character &&
            (under == carrier || bodies_[under].type == BodyType::character)) {
            move(rider, vector_of(space_.up) * rise);
        }
    }
}

void Passengers::seat_riders_of(std::uint32_t carrier) {
    const Body& body = bodies_[carrier];
    CollisionFilter filter = CollisionFilter::blockers_of(body, carrier);
    filter.groups = {Group::characters};
    // Balls roll off each other, and a pile of them is too many to ask.
    const bool is_ball = body.type == BodyType::dynamic && body.shape.is_circle();
    filter.groups.set(Group::dynamics, space_.gravity != Vec2{} && !is_ball);
    if (!space_.may_have_bodies(filter) || !bodies_.extras_of(carrier).carries) {
        return;
    }
    const Vec2 up = vector_of(space_.up);
    const Aabb bounds = bodies_.moving_shape(carrier).bounds().moved(body.position);
    const std::size_t first = seats_.size();
    space_.for_each_body({bounds.grown(probe_length)}, filter, [&](std::uint32_t slot) {
        // With neither, it is a top-down character that happens to be to the north.
        const bool falls = space_.gravity != Vec2{} || bodies_.runner_of(slot).has_gravity;
        if (falls && !riders_.contains(slot) && dot(bodies_[slot].bounds().center() - body.bounds().center(), up) > 0) {
            if (const std::uint32_t support = support_of(bodies_, slot);
                support != no_index && bodies_.holder_or_self(support) == carrier) {
                riders_.set(slot);
                seats_.push_back({carrier, slot, body.position, bodies_[slot].position});
            }
        }
    });
    std::ranges::sort(std::span(seats_).subspan(first), {}, &Seat::rider);
}

void Passengers::make_up(const Seat& seat) {
    const Axes axes(space_.up);
    const Body& rider = bodies_[seat.rider];
    const Offset wanted = axes.offset(bodies_[seat.carrier].position - seat.carrier_start);
    const Offset made = axes.offset(rider.position - seat.rider_start);
    const double across = wanted.side - held_to(made.side, wanted.side);
    // A carrier that rose has had to push it up, perhaps a little too far.
    const bool follows = std::abs(wanted.up) > eps && dot(rider.velocity, axes.up) <= 0;
    const Vec2 lacking = axes.vector(across, follows ? smaller(wanted.up - made.up, 0.0) : 0);
    if (extent(lacking) > ray_growth) {
        move(seat.rider, lacking);
    }
}

void Passengers::move(std::uint32_t rider, Vec2 delta) {
    MovePlan plan(bodies_[rider].position);
    plan_move(bodies_.sweeper_for(rider), plan, delta, Response::slide);
    if (within(plan.position, max_coordinate)) {
        log_.add(rider, plan);
        bodies_.place(rider, plan.position);
    }
}

double Passengers::shared_drift(const Seat& seat, double seconds) const {
    const Vec2 side = Axes(space_.up).side;
    const auto drift_of = [&](std::uint32_t slot) {
        const Body& body = bodies_[slot];
        const bool drifts = body.type == BodyType::dynamic || body.runner != no_index;
        return drifts ? dot(zone_at(space_, body.bounds(), CollisionFilter::blockers_of(body, slot)).current, side) *
                            seconds
                      : 0;
    };
    const double moved = dot(bodies_[seat.carrier].position - seat.carrier_start, side);
    return held_to(held_to(drift_of(seat.rider), drift_of(seat.carrier)), moved);
}

void Passengers::carry(double seconds, std::uint32_t driver) {
    std::erase_if(seats_, [&](const Seat& seat) { return seat.rider == driver; });
    riders_.set(driver, false);
    for (Seat& seat : seats_) {
        // The step will take a dynamic body that far by itself.
        if (const Body& rider = bodies_[seat.rider]; driver != no_index && rider.type == BodyType::dynamic) {
            seat.rider_start -= along(rider.velocity * seconds, vector_of(space_.up));
        }
        // A character drifts in its own frame, and a dynamic body in the step.
        const bool drifts_apart =
            driver == no_index ? bodies_[seat.rider].type == BodyType::character : seat.carrier == driver;
        if (space_.has_zones && drifts_apart) {
            seat.carrier_start += Axes(space_.up).side * shared_drift(seat, seconds);
        }
    }
    // Of two side by side, the hinder one has room only once the other has gone.
    for (std::size_t round = 0; round < smaller<std::size_t>(seats_.size(), 3); ++round) {
        for (Seat& seat : seats_) {
            const Vec2 before = bodies_[seat.rider].position;
            const Vec2 wanted = bodies_[seat.carrier].position - seat.carrier_start;
            // One that walks against its carrier is owed the whole move once, and not again in each round.
            if (round == 0 && dot(along(before - seat.rider_start, vector_of(space_.up)), wanted) < 0) {
                seat.rider_start += along(before - seat.rider_start, vector_of(space_.up));
            }
            make_up(seat);
        }
    }
    for (const Seat& seat : seats_) {
        if (seconds > 0) {
            const Vec2 velocity = (bodies_[seat.carrier].position - seat.carrier_start) / seconds;
            if (driver != no_index) {
                // Between steps it adds to nothing, since a snapshot does not say what the last step carried.
                bodies_.controllers.begin_step();
            }
            bodies_.controllers.on_carried(seat.rider, velocity);
        }
    }
    clear();
}

void Passengers::clear() {
    for (const Seat& seat : seats_) {
        riders_.set(seat.rider, false);
    }
    seats_.clear();
}

} // namespace solid2d::detail
