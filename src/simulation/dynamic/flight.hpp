// The exact motion of a dynamic body that bounces, has a material or is in a zone.
//
// Any other gains its gravity and then sweeps its velocity. That is cheaper, but its error depends on the step, which
// would make a ball gain or lose height with every bounce, and a skid longer at one frame rate than at another.
#pragma once

#include "simulation/materials.hpp"

namespace solid2d::detail {

/// All that acts on a body, taken as steady through a step.
struct Forces {
    Vec2 acceleration;
    Vec2 current{};
    double drag = 0;
    double max_fall_speed = max_speed;
};

struct Motion {
    Vec2 delta;
    Vec2 velocity; ///< At the end.
};

[[nodiscard]] Motion free_flight(const Forces& forces, Vec2 velocity, double seconds);
/// The velocity of a body that a contact has left `shift` px from where its flight would have, with the energy that
/// belongs there.
[[nodiscard]] Vec2 shifted_velocity(const Forces& forces, Vec2 velocity, Vec2 shift);
/// Plans a flight among solids, with its bounces and skids, and returns the velocity at its end.
[[nodiscard]] Vec2 plan_flight(const BodyStore& bodies, std::uint32_t slot, const Sweeper& sweeper,
                               const Forces& forces, double seconds, MovePlan& plan);

/// Whose grip and spring count in a hit. Where level floors meet, it is the one under the body's middle.
[[nodiscard]] ColliderRef surface_met(const Sweeper& sweeper, Vec2 position, const ColliderRef& hit, Vec2 normal);

} // namespace solid2d::detail
