#include "simulation/pusher.hpp"

#include "simulation/ground_query.hpp"
#include "simulation/materials.hpp"

namespace solid2d::detail {
namespace {

/// A floor that catches up with a body raises it, which the body's own move does not know of. A bounce pays for that
/// height, and a body with none left has landed: from now on the floor carries it.
Vec2 caught_by_floor(Vec2 velocity, Vec2 floor, const SolidContact& contact, Vec2 up) {
    const double pressure = -dot(contact.acceleration, contact.normal);
    const double leaving = dot(velocity - floor, contact.normal);
    const double left = leaving * std::abs(leaving) - 2 * pressure * dot(floor, contact.normal) * contact.seconds;
    return left <= 0 || has_died_down(std::sqrt(left), pressure, 0, contact.seconds)
               ? without_inward(velocity, -up)
               : velocity - contact.normal * (leaving - smaller(std::sqrt(left), leaving));
}

} // namespace

void Pusher::involve(std::uint32_t slot) {
    if (!involved_.contains(slot)) {
        involved_.set(slot);
        origins_.push_back({slot, bodies_[slot].position});
    }
}

void Pusher::note_obstruction(const ColliderRef& ref, Vec2 normal) {
    if (!ref.is_tile && bodies_[ref.owner].type == BodyType::kinematic) {
        obstructions_.push_back({ref.owner, {}, normal});
    }
}

void Pusher::forget() {
    for (const Origin& origin : origins_) {
        involved_.set(origin.slot, false);
    }
    origins_.clear();
    for (const Push& push : pushes_) {
        pushed_.set(push.slot, false);
    }
    pushes_.clear();
    obstructions_.clear();
    hits_.clear();
}

void Pusher::apply(double seconds, std::uint32_t driver) {
    const Vec2 up = vector_of(space_.up);
    for (const Push& push : pushes_) {
        const Body& body = bodies_[push.slot];
        if (passengers_.contains(push.slot) && dot(push.normal, up) >= 0.5 && bodies_[push.by.owner].is_mover()) {
            continue; // It was only carried.
        }
        const Body& by = bodies_[push.by.owner];
        const Vec2 point = touching_point({body.shape, body.position}, {by.shape, by.position}, push.normal);
        const SolidContact contact{push.by, point, push.normal,
                                   space_.gravity * bodies_.extras_of(push.slot).gravity_scale, seconds};
        const double closing = closing_speed(bodies_, body.velocity, contact);
        // A ball must bounce off a bat whichever of them reaches the other.
        Vec2 velocity = velocity_after(bodies_, push.slot, body.velocity, contact);
        const RunnerState& runner = bodies_.runner_of(push.slot);
        if (by.type == BodyType::kinematic && has_weight(bodies_, push.slot) &&
            surface_of(space_, push.by).spring == 0 && dot(push.normal, up) >= runner.walk_limits.walk_cosine) {
            // A runner keeps its fall until its next frame, which says how fast it landed.
            velocity = runner.has_gravity && body.type == BodyType::character && dot(body.velocity, up) < 0
                           ? body.velocity
                           : caught_by_floor(velocity, bodies_.velocity_of(push.by, point), contact, up);
        }
        bodies_.velocity(push.slot) = limited_speed(velocity);
        const bool slides = by.type == BodyType::kinematic && bodies_.extras_of(push.by.owner).angular_velocity == 0;
        const double since =
            slides ? dot(bodies_.velocity_of(push.by, point), push.normal) * seconds * (1 - push.time) : 0;
        events_.add_collision(push.slot, push.by, {push.normal, point - push.normal * since, push.time, closing});
    }
    for (const auto& [slot, hit] : hits_) {
        events_.add_collision(slot, hit.ref, {hit.normal, hit.point, hit.time, speed_of(hit.closing, seconds)});
    }
    if (!passengers_.empty()) {
        passengers_.carry(seconds, driver);
    }
    forget();
}

void Pusher::undo(std::size_t logged) {
    log_.undo(bodies_, logged);
    passengers_.clear();
    forget();
}

} // namespace solid2d::detail
