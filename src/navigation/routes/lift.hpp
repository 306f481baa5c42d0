// Where a body on a rail is at any time.
#pragma once

#include "space/body.hpp"

namespace solid2d::detail::routes {

/// Any body on a rail: a platform or a saw. A phase is a time within a round, in seconds from when the body leaves the
/// rail's first point.
class Lift {
public:
    /// Whether the body has a rail, and some of it still to go.
    [[nodiscard]] static bool moves(const Body& body, const BodyExtras& extras);

    Lift(std::uint32_t body_slot, const Body& body, const BodyExtras& extras);
    /// Takes note of how far the body has got.
    void catch_up(const Body& body, const BodyExtras& extras);

    std::uint32_t slot;
    bool bears; ///< It can be stood on.
    bool harms; ///< It is a saw.
    Aabb shape; ///< Its bounds, from its position.
    Aabb round; ///< All that it covers on its rail...
    Aabb sweep; ///< ...and on its way there.
    bool repeats = true;
    double speed;

    [[nodiscard]] double period() const { return stops_.back().time; }
    /// Whether its bounds come into the area at some time in its round.
    [[nodiscard]] bool passes(const Aabb& area) const;
    [[nodiscard]] double wrapped(double phase) const;
    [[nodiscard]] Vec2 place_at(double phase) const;
    /// `seconds` from now, if nothing blocks it. A body that has yet to join its round has a phase all the same.
    [[nodiscard]] Vec2 place_after(double seconds) const;
    [[nodiscard]] double phase_after(double seconds) const { return joins_at_ - lead_in_.back().time + seconds; }

private:
    struct Stop {
        double time = 0;
        Vec2 place;
    };
    [[nodiscard]] static Vec2 between(std::span<const Stop> stops, double time);

    std::vector<Stop> stops_;
    std::vector<double> leg_ends_; ///< Phases, by RailProgress::leg.
    std::array<Stop, 3> lead_in_;  ///< From now to the end of the leg that it is on.
    double joins_at_ = 0;          ///< The phase there.
};

} // namespace solid2d::detail::routes
