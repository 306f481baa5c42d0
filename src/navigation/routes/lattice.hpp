// The places at which routes come to rest, and how finely poses are told apart.
#pragma once

#include "navigation/routes/link_graph.hpp"

namespace solid2d::detail::routes {

class Lattice {
public:
    /// Each doubling of `fineness` halves the grain.
    Lattice(Simulator& simulator, int fineness);

    /// px between places. It is less than the body's width, so that even a post has one.
    const double grain;

    [[nodiscard]] std::uint64_t key_of(const Pose& pose) const;
    /// Seconds between the stations of a lift: the phases from which moves are tried.
    [[nodiscard]] double station_gap(const Lift& lift) const;

    /// The step to the next place that way: along the ground, or on a ladder upward.
    [[nodiscard]] Step step_along(const Pose& pose, int way) const;
    /// For a body on the ground or a ladder, steps to the places at which it might stop, the likeliest first.
    [[nodiscard]] std::array<Step, 3> steps_to_rest(const Pose& pose) const;
    /// Plays a `go` or a `ride`, and cuts its `to` short if something is in the way. The pose is then the same for
    /// every body that has come to rest there.
    [[nodiscard]] bool come_to_rest(Step& step, Pose& pose, const Watcher& watcher) const;

private:
    /// px across `up`, from the body's position to its middle.
    [[nodiscard]] double middle() const { return dot(simulator_.bounds().center(), simulator_.axes().side); }
    [[nodiscard]] double across_ladder(const Pose& pose) const;
    void make_plain(Step& step, Pose& pose) const;

    Simulator& simulator_;
};

} // namespace solid2d::detail::routes
