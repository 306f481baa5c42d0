// What the search tries for a top-down player. A navigator needs none of it, since it only has to find one way, and
// not all that a player could get into.
#pragma once

#include "navigation/routes/link_graph.hpp"

namespace solid2d::detail::checker {

class TopDownMoves final : public routes::MoveSet {
public:
    /// Called after each frame. Returning false ends the step.
    using Watch = std::function<bool(const routes::Pose&, const routes::Keys&)>;

    /// Each doubling of `fineness` halves the distance between the poses that are told apart.
    TopDownMoves(routes::Simulator& simulator, Vec2 tile, int fineness);

    Aabb add_moves(const routes::Pose& from, bool start, std::vector<routes::Arrival>& out) override;
    /// A stride the way of `x` and `y`. With a `then_x`, the body first lines up with the low or the high end of what
    /// is in its way. False if it comes to nothing.
    [[nodiscard]] bool play(routes::Pose& pose, const routes::Step& step, const Watch& watch) const;

private:
    [[nodiscard]] bool go_to(routes::Pose& pose, Vec2 target, const Watch& watch) const;

    routes::Simulator& simulator_;
    Vec2 grain_;
};

} // namespace solid2d::detail::checker
