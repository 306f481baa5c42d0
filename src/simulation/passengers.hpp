// What stands on a character or a dynamic body, and is carried by it.
#pragma once

#include "events/move_log.hpp"

namespace solid2d::detail {

/// Riders are found before their carrier moves, and make up whatever they lack of its move afterwards. So one that was
/// pushed along with it, or has the same velocity, is not moved twice.
class Passengers {
public:
    Passengers(BodyStore& bodies, MoveLog& log) : space_(bodies.space()), bodies_(bodies), log_(log) {}

    [[nodiscard]] bool empty() const { return seats_.empty(); }
    [[nodiscard]] bool contains(std::uint32_t slot) const { return riders_.contains(slot); }

    /// Finds what rides on a body that is about to move, and what rides on that.
    void board(std::uint32_t carrier);
    /// The same, and raises the characters among them by `rise` px, since they would stop a dynamic body's sweep.
    void board_and_raise(std::uint32_t carrier, double rise);
    /// The moves go in the log. `seconds` is how long they took, or 0. `driver` has made its own move, and is left
    /// alone.
    void carry(double seconds, std::uint32_t driver);
    void clear();

private:
    struct Seat {
        std::uint32_t carrier = 0;
        std::uint32_t rider = 0;
        Vec2 carrier_start;
        Vec2 rider_start;
    };

    void seat_riders_of(std::uint32_t carrier);
    void make_up(const Seat& seat);
    void move(std::uint32_t rider, Vec2 delta);
    /// The part of a carrier's move that a wind gives its rider too.
    [[nodiscard]] double shared_drift(const Seat& seat, double seconds) const;

    const Space& space_;
    BodyStore& bodies_;
    MoveLog& log_;
    std::vector<Seat> seats_; ///< Each comes after that of its carrier.
    IndexSet riders_;
};

} // namespace solid2d::detail
