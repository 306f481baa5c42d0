#include "simulation/materials.hpp"

namespace solid2d::detail {

double closing_speed(const BodyStore& bodies, Vec2 velocity, const SolidContact& contact) {
    return larger(
        dot((contact.still ? Vec2{} : bodies.velocity_of(contact.solid, contact.point)) - velocity, contact.normal),
        0.0);
}

Vec2 velocity_after(const BodyStore& bodies, std::uint32_t slot, Vec2 velocity, const SolidContact& contact) {
    const Body& body = bodies[slot];
    if (body.type != BodyType::dynamic) {
        return deflect(velocity, contact.normal, Response::slide);
    }
    const Surface surface = surface_of(bodies.space(), contact.solid);
    const double restitution = restitution_of(bodies.space(), body);
    const double pressure = -dot(contact.acceleration, contact.normal);
    const double closing = closing_speed(bodies, velocity, contact);
    const double advance = contact.still ? 0 : dot(bodies.velocity_of(contact.solid, contact.point), contact.normal);
    // A rising floor is already where it will end, so the ball meets it too high, and pays for that height.
    const double owed = 2 * larger(pressure, 0.0) * larger(advance, 0.0) * contact.seconds;
    const double ideal = restitution * closing;
    const double rebound = owed > 0 ? std::sqrt(larger(ideal * ideal - owed, 0.0)) : ideal;
    const bool bounces = rebound > 0 && !has_died_down(rebound, pressure, restitution, contact.seconds);
    // A body that does not bounce is carried or pushed by what moves, and gains no speed of its own.
    const Vec2 frame = contact.normal * (bounces ? advance : 0);
    ContactBody own{velocity, body.response, false, bounces ? restitution * (rebound / ideal) : 0,
                    bodies.extras_of(slot).friction};
    ContactBody solid{.velocity = frame, .fixed = true, .friction = surface.grip, .spring = surface.spring};
    resolve_contact(own, solid, -contact.normal, -contact.normal);
    return limited_speed(own.velocity);
}

} // namespace solid2d::detail
