// Fast dynamic bodies, which could pass through others between one step and the next.
#pragma once

#include "space/space.hpp"

namespace solid2d::detail {

struct WorldState;

struct CrossingScratch {
    struct Flight {
        double since = 0;            ///< The share of the step at which the body is where the space has it.
        std::uint32_t crossings = 0; ///< So far; also tells whether a forecast about the body still holds.
        Aabb bounds{};               ///< Of the rest of its path.
        Vec2 start{};                ///< Where it began the step, once it has had a crossing.
    };
    struct Forecast {
        double time = infinity;
        std::uint32_t a = 0;
        std::uint32_t b = no_index;
        std::uint32_t a_crossings = 0;
        std::uint32_t b_crossings = 0;
        Vec2 normal{}; ///< From b toward a.
    };

    /// The fast bodies, and the slow ones that they have hit. They have made their whole move afterwards.
    IndexSet flying;
    std::vector<Flight> flights; ///< By slot.
    std::vector<Forecast> forecasts;
    BroadPhase routes; ///< The flying bodies, by the bounds of the rest of their paths.

    /// What a dynamic body has still to do of its move, once the flying ones have made theirs.
    [[nodiscard]] SOLID2D_HOT Vec2 move_left(std::uint32_t slot, const Body& body, double dt) const {
        return !flying.empty() && flying.contains(slot) ? Vec2{} : body.velocity * dt;
    }
};

/// Moves the flying bodies through the step, from one crossing to the next in order of time.
/// No other dynamic body goes farther than `slow_reach` px on either axis.
void resolve_crossings(WorldState& world, double dt, double slow_reach);

} // namespace solid2d::detail
