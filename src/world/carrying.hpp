// Kinematic bodies and conveyors, and the riders that they carry.
#pragma once

#include "world/pushing.hpp"

namespace solid2d::detail {

inline constexpr EnumSet<Group> mover_groups{Group::characters, Group::dynamics};

enum class Carrier : std::uint8_t { lift, belt };

struct Ride {
    std::uint32_t carrier = 0;
    std::uint32_t rider = 0;
};

struct CarryingScratch {
    std::vector<Ride> rides;                        ///< By carrier.
    std::vector<PushingScratch::Origin> shortfalls; ///< Riders, each with what it still lacks of its carrier's move.
    std::vector<PushingScratch::Push> crushed;
    IndexSet waiting;                    ///< Kinematic bodies that have still to move in this step...
    IndexSet grouped;                    ///< ...and those that have been in a platform.
    std::vector<std::uint32_t> platform; ///< Kinematic bodies that touch, and make the same move.
    std::vector<Ride> platform_rides;
    std::vector<std::uint32_t> load; ///< Riders, and bodies that could not be pushed.
};

/// Settles who rides on which of the carriers, before any of them moves.
void find_rides(WorldState& world, const IndexSet& carriers);
[[nodiscard]] std::span<Ride> rides_on(WorldState& world, std::uint32_t carrier);
/// A rider that a wall holds back is left behind. The moves go in the journal.
void carry(WorldState& world, std::span<Ride> rides, Vec2 delta, Carrier carrier);

/// Moves the bodies of `load` by the whole of `delta`, and with them any that are in their way, which join it. False,
/// with nothing moved, if a solid is in the way.
bool carry_rigidly(WorldState& world, std::vector<std::uint32_t>& load, Vec2 delta);

void move_kinematics(WorldState& world, double dt);
void run_conveyors(WorldState& world, double dt);

} // namespace solid2d::detail
