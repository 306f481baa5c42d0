// What bodies and surfaces bring to a contact.
#pragma once

#include "movement/contact_response.hpp"
#include "space/surface.hpp"
#include "store/body_store.hpp"

namespace solid2d::detail {

[[nodiscard]] inline double restitution_of(const Space& space, const Body& body) {
    return body.type != BodyType::dynamic
               ? 0
               : space.extras_of(body).restitution.value_or(body.response == Response::bounce ? 1 : 0);
}

/// For a contact with another dynamic body. `response` alone bounces a body only off those that it can knock away.
[[nodiscard]] inline ContactBody material_of(const Space& space, const Body& body, const Body& other) {
    const BodyExtras& extras = space.extras_of(body);
    const bool bounces = extras.restitution || (extras.mass && space.extras_of(other).mass);
    return {.velocity = {},
            .restitution = bounces ? restitution_of(space, body) : 0,
            .friction = extras.friction,
            .inverse_mass = extras.mass ? 1 / *extras.mass : 0};
}

/// Whether a bounce at this speed, against an acceleration that presses it back, has died down. One that would be over
/// within the `seconds` that are left of the step cannot be followed, and a lossy one is let go at an eighth of a
/// pixel.
[[nodiscard]] inline bool has_died_down(double speed, double pressure, double restitution, double seconds) {
    return speed < pressure * larger(seconds / 2, restitution < 1 ? 1.0 / 60 : 0.0);
}

/// A body's contact with a solid, a tile or a character.
struct SolidContact {
    ColliderRef solid;
    Vec2 point;
    Vec2 normal;
    Vec2 acceleration{}; ///< The body's.
    double seconds = 0;  ///< Left of the step.
    /// The solid counts as standing still: it carries the body, or has given it its speed already in this step.
    bool still = false;
};

[[nodiscard]] double closing_speed(const BodyStore& bodies, Vec2 velocity, const SolidContact& contact);
[[nodiscard]] Vec2 velocity_after(const BodyStore& bodies, std::uint32_t slot, Vec2 velocity,
                                  const SolidContact& contact);

} // namespace solid2d::detail
