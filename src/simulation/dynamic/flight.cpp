#include "simulation/dynamic/flight.hpp"

#include "base/decay.hpp"
#include "movement/depenetrate.hpp"
#include "movement/slide.hpp"
#include "space/queries.hpp"

namespace solid2d::detail {
namespace {

/// A speed that is only what rounding or drag has left over, in px/s.
constexpr double standstill = 1e-6;

/// A part of a flight over which the forces are steady.
struct Leg {
    Forces forces;
    double seconds = 0;
    bool ends_at_rest = false;
};

class Flight {
public:
    Flight(const BodyStore& bodies, std::uint32_t slot, const Sweeper& sweeper, const Forces& forces, double seconds,
           MovePlan& plan)
        : bodies_(bodies), slot_(slot), sweeper_(sweeper), forces_(forces), whole_(seconds), left_(seconds),
          plan_(plan), velocity_(bodies[slot].velocity) {}

    Vec2 run() {
        for (int legs = 0; legs < 32 && left_ > 0 && !plan_.full(); ++legs) {
            take(floor_ == Vec2{} ? Leg{forces_, left_} : skid_on_one_surface());
        }
        return velocity_;
    }

private:
    [[nodiscard]] double time() const { return 1 - left_ / whole_; }

    [[nodiscard]] double grip_at(Vec2 position) const {
        return surface_of(sweeper_.space, surface_met(sweeper_, position, met_, floor_)).grip;
    }

    /// Ends where the body's middle comes on to another grip.
    [[nodiscard]] Leg skid_on_one_surface() const {
        const Space& space = sweeper_.space;
        if (bodies_.extras_of(slot_).friction == 0 || (!space.has_tile_surfaces && !space.has_body_surfaces)) {
            return skid(1);
        }
        const double grip = grip_at(plan_.position);
        const Leg whole = skid(grip);
        const auto has_left = [&](double seconds) {
            const Vec2 delta = along(free_flight(whole.forces, velocity_, seconds).delta, floor_);
            return delta != Vec2{} && grip_at(plan_.position + delta) != grip;
        };
        if (!has_left(whole.seconds)) {
            return whole;
        }
        double before = 0;
        double after = whole.seconds;
        for (int halvings = 0; halvings < 16; ++halvings) {
            const double middle = (before + after) / 2;
            (has_left(middle) ? after : before) = middle;
        }
        return {whole.forces, after};
    }

    /// Along the surface that it last met, as far as friction lets it go one way.
    [[nodiscard]] Leg skid(double grip) const {
        Forces forces = forces_;
        forces.current = without_inward(forces.current, floor_);
        forces.acceleration = without_inward(forces.acceleration, floor_);
        const double braking = bodies_.extras_of(slot_).friction * grip * -dot(forces_.acceleration, floor_);
        if (braking <= 0) {
            return {forces, left_};
        }
        const Vec2 tangent = perpendicular(floor_);
        const double speed = dot(velocity_, tangent);
        const double pull = dot(forces.acceleration, tangent);
        if (std::abs(speed) <= standstill && std::abs(pull) <= braking * (1 + 1e-9)) {
            return {{{}, forces.current}, left_, true};
        }
        const double way = (std::abs(speed) <= standstill ? pull : speed) < 0 ? -1 : 1;
        forces.acceleration = tangent * (pull - way * braking);
        forces.max_fall_speed = way * pull > braking ? forces.max_fall_speed : max_speed;
        const double at_end = dot(free_flight(forces, velocity_, left_).velocity, tangent);
        return at_end * way < 0 ? Leg{forces, left_ * speed / (speed - at_end), true} : Leg{forces, left_};
    }

    void take(const Leg& leg) {
        const Motion motion = free_flight(leg.forces, velocity_, leg.seconds);
        // What is left pointing into the surface is its speed in the frame of one that recedes.
        const Vec2 delta = without_inward(motion.delta, floor_);
        const SweepResult sweep = sweeper_.sweep(plan_.position, delta);
        if (extent(sweep.end - plan_.position) > inside_depth) {
            touching_.clear();
        }
        left_ -= leg.seconds * sweep.time;
        plan_.go(sweep.end, time());
        if (!sweep.hit) {
            velocity_ = leg.ends_at_rest ? Vec2{} : motion.velocity;
            return;
        }
        // The sweep went along the chord, so the velocity is that which the arc has at this height.
        const Motion part = free_flight(leg.forces, velocity_, leg.seconds * sweep.time);
        const Vec2 acceleration = leg.forces.acceleration;
        velocity_ = shifted_velocity(leg.forces, part.velocity, delta * sweep.time - part.delta);
        if (dot(delta - leg.forces.current * leg.seconds, acceleration) > 0 && sweep.time > 0 &&
            dot(velocity_, acceleration) < 0 && floor_ == Vec2{}) {
            velocity_ = mirrored(velocity_, acceleration / length(acceleration));
        }
        meet(sweep, delta * (1 - sweep.time));
    }

    /// With no room to bounce in, it can only slide between two surfaces that are parallel, or stop.
    void wedge() {
        const bool in_a_slot = dot(touching_[0], touching_.back()) < -1 + 1e-10 && dot(velocity_, touching_[0]) != 0;
        floor_ = touching_[0];
        velocity_ = in_a_slot ? along(velocity_, floor_) : Vec2{};
        left_ = in_a_slot ? left_ : 0;
    }

    void meet(const SweepResult& sweep, Vec2 rest) {
        const Vec2 normal = sweep.normal;
        if (touching_.room() == 0 ||
            std::ranges::any_of(touching_, [&](Vec2 known) { return dot(known, normal) > 1 - 1e-10; })) {
            return wedge();
        }
        touching_.push_back(normal);
        const bool resting = std::abs(dot(velocity_, normal)) <= standstill * (1 + extent(velocity_));
        const bool again =
            std::ranges::any_of(plan_.hits, [&](const Contact& hit) { return hit.ref.order() == sweep.ref.order(); });
        const ColliderRef met = surface_met(sweeper_, sweep.end, sweep.ref, normal);
        const SolidContact contact{met,    sweep.point,
                                   normal, forces_.acceleration,
                                   left_,  (resting && opposes(normal, forces_.acceleration)) || again};
        plan_.record(sweep, time(), rest);
        (plan_.hits.end() - 1)->closing = closing_speed(bodies_, velocity_ + forces_.current, contact) * whole_;
        flag_hit(plan_, Axes(sweeper_.space.up), normal);
        velocity_ = velocity_after(bodies_, slot_, velocity_, contact);

        const Surface surface = surface_of(sweeper_.space, met);
        met_ = sweep.ref;
        const bool leaves = dot(free_flight(forces_, velocity_, left_).delta, normal) > standstill * left_;
        floor_ = leaves ? Vec2{} : normal;
        if (!leaves) {
            left_ = bodies_[slot_].response == Response::stop && surface.spring == 0 ? 0 : left_;
            // A hop too short to follow would otherwise be kept, and grow.
            velocity_ = opposes(normal, forces_.acceleration) ? without_inward(velocity_, -normal) : velocity_;
        }
    }

    const BodyStore& bodies_;
    std::uint32_t slot_;
    const Sweeper& sweeper_;
    const Forces& forces_;
    double whole_;
    double left_;
    MovePlan& plan_;
    Vec2 velocity_;
    Vec2 floor_; ///< The normal of the surface that it is sliding on, or zero.
    ColliderRef met_;
    SmallList<Vec2, 4> touching_; ///< What it has been held by at this very place.
};

} // namespace

ColliderRef surface_met(const Sweeper& sweeper, Vec2 position, const ColliderRef& hit, Vec2 normal) {
    const Space& space = sweeper.space;
    return normal == vector_of(space.up) && (space.has_tile_surfaces || space.has_body_surfaces)
               ? under_middle(space, sweeper.local_bounds.moved(position), sweeper.filter(), hit)
               : hit;
}

Motion free_flight(const Forces& forces, Vec2 velocity, double seconds) {
    const auto [left, travel, drift] = decay(forces.drag, seconds);
    Motion motion{velocity * travel + forces.acceleration * drift, velocity * left + forces.acceleration * travel};
    if (const double strength = length(forces.acceleration); strength > 0) {
        const Vec2 down = forces.acceleration / strength;
        const double cap = forces.max_fall_speed;
        if (const double after = dot(motion.velocity, down); after > cap) {
            const double before = smaller(dot(velocity, down), cap);
            const double until_cap = seconds * (cap - before) / (after - before);
            motion.delta = along(motion.delta, down) + down * (cap * seconds - (cap - before) * until_cap / 2);
            motion.velocity = along(motion.velocity, down) + down * cap;
        }
    } else if (extent(motion.velocity) <= standstill) {
        motion.velocity = {};
    }
    return {motion.delta + forces.current * seconds, limited_speed(motion.velocity)};
}

Vec2 shifted_velocity(const Forces& forces, Vec2 velocity, Vec2 shift) {
    const double strength = length(forces.acceleration);
    if (strength == 0 || shift == Vec2{}) {
        return velocity;
    }
    const Vec2 down = forces.acceleration / strength;
    const double falling = dot(velocity, down);
    const double speed = std::sqrt(larger(falling * falling + 2 * dot(forces.acceleration, shift), 0.0));
    return along(velocity, down) + down * (falling < 0 ? -speed : smaller(speed, forces.max_fall_speed));
}

Vec2 plan_flight(const BodyStore& bodies, std::uint32_t slot, const Sweeper& sweeper, const Forces& forces,
                 double seconds, MovePlan& plan) {
    if (!depenetrate(sweeper, plan)) {
        return {};
    }
    const Vec2 velocity = Flight(bodies, slot, sweeper, forces, seconds, plan).run();
    plan.correct(sweeper.flush(plan.position, velocity));
    return velocity;
}

} // namespace solid2d::detail
