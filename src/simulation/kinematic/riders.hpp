// Who rides on a kinematic body or a conveyor, and carrying them.
#pragma once

#include "simulation/pusher.hpp"

namespace solid2d::detail {

enum class Carrier : std::uint8_t { lift, belt };

struct Ride {
    std::uint32_t carrier = 0;
    std::uint32_t rider = 0;
    std::uint32_t support = 0; ///< The carrier, or another of its riders.
    std::uint32_t height = 0;  ///< The riders below it.
};

/// Its moves go in the log.
class Riders {
public:
    /// Past the slot of any body.
    static constexpr std::uint32_t first_belt = BodyStore::max_bodies;

    Riders(BodyStore& bodies, MoveLog& log, Pusher& pusher)
        : space_(bodies.space()), bodies_(bodies), log_(log), pusher_(pusher) {}

    /// Settles who rides on which of the carriers, before any of them moves.
    void find(const IndexSet& carriers);
    [[nodiscard]] std::span<Ride> on(std::uint32_t carrier);
    /// Adds those on conveyor tiles, and returns the tiles' velocities. The carrier of the i-th is `first_belt + i`.
    std::span<const Vec2> find_on_tiles();
    /// The carrier that find() gave a body, or no_index.
    [[nodiscard]] std::uint32_t carrier_of(std::uint32_t rider) const;
    /// A rider that a wall holds back is left behind, and what rides on it stays with it.
    void carry(std::span<Ride> rides, Vec2 delta, Carrier carrier);
    /// Moves the bodies of `load` by the whole of `delta`, and with them any that are in their way, which join it.
    /// False, with nothing moved, if a solid is in the way.
    bool carry_rigidly(std::vector<std::uint32_t>& load, Vec2 delta);

private:
    /// Moves riders that are all carried at once, the foremost first.
    void carry_row(std::span<Ride> rides, Vec2 delta, Carrier carrier, bool follow_supports);
    /// Returns what a solid or another body kept it from.
    Vec2 move(std::uint32_t rider, Vec2 by, bool on_belt);
    void add_riders_of(std::uint32_t support, std::uint32_t carrier, std::uint32_t height);
    /// For the rides from `first` on: adds those that stand on their riders, and so on up.
    void add_stacks(std::size_t first);

    const Space& space_;
    BodyStore& bodies_;
    MoveLog& log_;
    Pusher& pusher_;
    std::vector<Ride> rides_; ///< By carrier.
    std::vector<Ride> by_rider_;
    std::vector<Vec2> belts_;
    std::vector<Vec2> made_;                                 ///< By slot: how far each rider has been carried.
    std::vector<std::pair<std::uint32_t, Vec2>> shortfalls_; ///< Riders, and what they lack of their carrier's move.
};

} // namespace solid2d::detail
