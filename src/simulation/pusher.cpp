#include "simulation/pusher.hpp"

#include "simulation/ground_query.hpp"
#include "simulation/materials.hpp"

namespace solid2d::detail {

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
}

void Pusher::apply(double seconds) {
    const Vec2 up = vector_of(space_.up);
    for (const Push& push : pushes_) {
        const Body& body = bodies_[push.slot];
        const Body& by = bodies_[push.by.owner];
        const SolidContact contact{push.by, push.normal, space_.gravity * bodies_.extras_of(push.slot).gravity_scale,
                                   seconds};
        const double closing = closing_speed(bodies_, body.velocity, contact);
        // A ball must bounce off a bat whichever of them reaches the other.
        Vec2 velocity = velocity_after(bodies_, push.slot, body.velocity, contact);
        // A floor that has caught up with a rising body has been landed on, and from now on carries it.
        if (by.type == BodyType::kinematic && has_weight(bodies_, push.slot) &&
            dot(push.normal, up) >= bodies_.runner_of(push.slot).walk_limits.walk_cosine &&
            dot(velocity - bodies_.velocity_of(push.by), push.normal) < 0 && surface_of(space_, push.by).spring == 0) {
            velocity = without_inward(velocity, -up);
        }
        bodies_.velocity(push.slot) = velocity;
        const Vec2 point = touching_point({body.shape, body.position}, {by.shape, by.position}, push.normal);
        events_.add_collision(push.slot, push.by, {push.normal, point, push.time, closing});
    }
    forget();
}

void Pusher::undo(std::size_t logged) {
    log_.undo(bodies_, logged);
    forget();
}

} // namespace solid2d::detail
