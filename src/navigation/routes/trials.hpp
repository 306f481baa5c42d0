// Plays steps from one pose, and notes where they lead: to a rest, or to a point in the air at which there is a choice.
#pragma once

#include "navigation/routes/lattice.hpp"

namespace solid2d::detail::routes {

/// The seconds that a jump rises, and its height, as rough measures of a runner.
struct JumpSize {
    explicit JumpSize(const Runner& runner);

    double speed;
    double seconds;
    double height;
};

class Trials {
public:
    Trials(Simulator& simulator, const Lattice& lattice, const Watcher& watcher, const Pose& from, bool start,
           std::vector<Arrival>& out);

    /// A `go` or a `ride`. False if it falls short of `to`.
    bool go(Step step);
    /// Any other step. Returns the seconds from the end of its run-up to its end.
    double fly(Step step);
    /// All that has been looked at.
    [[nodiscard]] Aabb area() const { return simulator_.surroundings(simulator_.visited).united(looked_at_); }
    [[nodiscard]] bool touches_ladder(const Aabb& area) const;

private:
    /// What a flight has passed so far.
    struct Flight {
        Step step;
        double choice_height = 0; ///< Where it last had a choice, or looked for one...
        double choice_time = 0;   ///< ...and when.
        double wall_height = infinity;
        bool at_ladder = false;
    };

    bool watch_flight(Flight& flight, const Pose& before, const Pose& pose, double elapsed);
    bool offer_choice(Flight& flight, const Pose& before, const Pose& pose, double elapsed);
    bool watch_fall(Flight& flight, const Pose& pose, double elapsed);
    void look_for_ladder(Flight& flight, const Pose& pose, double elapsed);
    void look_for_lifts(const Step& step, const Pose& before, const Pose& pose);
    [[nodiscard]] bool is_near_anything(const Pose& pose);
    void finish(const Step& step);

    void pause(Step step, Pose pose, double elapsed);
    void land(Step step, const Pose& pose, double elapsed);
    [[nodiscard]] bool has_cheaper_link(Pose pose, Vec2 place, double cost) const;
    [[nodiscard]] double cost_of(const Step& step, const Pose& pose) const;
    void add(const Step& step, const Pose& pose, double cost);

    Simulator& simulator_;
    const Lattice& lattice_;
    const Watcher& watcher_;
    const Pose& from_;
    const bool start_;
    std::vector<Arrival>& out_;
    const Axes axes_;
    const JumpSize jump_;
    const std::uint64_t own_key_;
    Aabb looked_at_ = Aabb::none();
    std::vector<Step> branches_;        ///< Steps that leave the flight in hand for a ladder or a lift.
    std::vector<std::uint64_t> sought_; ///< The stations that a branch has been tried for.
};

} // namespace solid2d::detail::routes
