// What a contact does to velocities. Slides, pushes, crowds and fast bodies all come here.
#pragma once

#include "movement/plan.hpp"

namespace solid2d::detail {

/// One side of a contact.
struct ContactBody {
    Vec2 velocity;
    Response response = Response::slide; ///< Only `stop` matters here: a bounce is a restitution.
    bool fixed = false;                  ///< Nothing changes its velocity: a solid, a tile or a character.
    double restitution = 0;
    double friction = 0;     ///< Of a fixed body, its grip.
    double inverse_mass = 0; ///< 0 if it has no mass.
    double spring = 0;       ///< px/s, of a fixed body.
};

[[nodiscard]] SOLID2D_HOT bool both_have_mass(const ContactBody& a, const ContactBody& b) {
    return a.inverse_mass > 0 && b.inverse_mass > 0;
}

/// Nothing can be knocked into a floor or a wall, so a body that is braced against one takes a blow as that would.
inline void brace(ContactBody& a, ContactBody& b) {
    a.restitution = b.restitution = larger(a.restitution, b.restitution);
    a.inverse_mass = b.inverse_mass = 0;
}

/// How two bodies that close along `normal`, which points from a to b, share the loss of that closing: each by the
/// part of its own motion that points at the other. Returns a's share.
[[nodiscard]] SOLID2D_HOT double share_of_closing(double a_along, double b_along) {
    const double a_toward = positive_part(a_along);
    return a_toward / (a_toward + positive_part(-b_along) + 1e-300);
}

/// `way` points from a to b, and `inverse` is `way` over the square of its length. Only b may be fixed.
SOLID2D_HOT void resolve_contact(ContactBody& a, ContactBody& b, Vec2 way, Vec2 inverse) {
    const double a_along = dot(a.velocity, way);
    const double b_along = dot(b.velocity, way);
    const double closing = positive_part(a_along - b_along);
    const bool trade = !b.fixed && both_have_mass(a, b);
    const double a_share = b.fixed ? 1
                           : trade ? a.inverse_mass / (a.inverse_mass + b.inverse_mass)
                                   : share_of_closing(a_along, b_along);
    const double a_closing = closing * a_share;
    const double a_change = a_closing * (1 + (trade ? larger(a.restitution, b.restitution) : a.restitution));
    const double b_change =
        (closing - a_closing) * (1 + (trade ? larger(a.restitution, b.restitution) : b.restitution));
    a.velocity -= inverse * a_change;
    b.velocity += inverse * b_change;

    if (a.friction > 0 || (b.friction > 0 && !b.fixed)) [[unlikely]] {
        // Coulomb's law: no more than the friction times the change along the normal, and never past sticking.
        const auto rub = [&](ContactBody& body, double slip, double most) {
            body.velocity -= perpendicular(inverse) * std::clamp(slip, -most, most);
        };
        // With no mass to pay for it, a body may be slowed to the other's pace but not sped up.
        const auto excess = [](double own, double other) {
            return own - std::clamp(other, smaller(own, 0.0), larger(own, 0.0));
        };
        const double a_across = cross(way, a.velocity);
        const double b_across = cross(way, b.velocity);
        if (trade) {
            const double friction = larger(a.friction, b.friction);
            rub(a, (a_across - b_across) * a_share, friction * a_change);
            rub(b, (b_across - a_across) * (1 - a_share), friction * b_change);
        } else {
            rub(a, excess(a_across, b_across), a.friction * (b.fixed ? b.friction : 1) * a_change);
            rub(b, excess(b_across, a_across), b.friction * b_change);
        }
    }
    if (b.fixed && closing > 0 && a.response == Response::stop) {
        a.velocity = {};
    }
    if (b.fixed && b.spring > 0) {
        a.velocity = a.velocity - inverse * dot(a.velocity, way) - way * (b.spring / length(way));
    }
}

/// A velocity after a contact with a plain solid that stands still, whose unit `normal` points at the body.
[[nodiscard]] inline Vec2 deflect(Vec2 velocity, Vec2 normal, Response response) {
    ContactBody body{
        .velocity = velocity, .response = response, .restitution = response == Response::bounce ? 1.0 : 0.0};
    ContactBody solid{.velocity = {}, .fixed = true};
    resolve_contact(body, solid, -normal, -normal);
    return body.velocity;
}

/// The same for hits one after another.
[[nodiscard]] inline Vec2 deflect(Vec2 velocity, std::span<const Contact> hits, Response response) {
    for (const Contact& hit : hits) {
        velocity = deflect(velocity, hit.normal, response);
    }
    const bool wedged =
        response != Response::bounce && hits.size() >= 2 && opposes(hits[hits.size() - 2].normal, velocity);
    return wedged ? Vec2{} : velocity;
}

/// A body wedged among others loses the velocity that gets it nowhere, which each contact alone would let it keep.
[[nodiscard]] inline Vec2 speed_left(Vec2 velocity, Vec2 moved, double dt) {
    const double wanted = dot(velocity, velocity) * dt;
    return wanted > 0 ? velocity * std::clamp(dot(moved, velocity) / wanted, 0.0, 1.0) : velocity;
}

[[nodiscard]] SOLID2D_HOT Vec2 limited_speed(Vec2 velocity) {
    if (extent(velocity) <= max_speed) [[likely]] {
        return velocity;
    }
    return highest({-max_speed, -max_speed}, lowest(velocity, {max_speed, max_speed}));
}

} // namespace solid2d::detail
