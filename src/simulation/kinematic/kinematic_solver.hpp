// Kinematic bodies, moving triggers and conveyors in a step.
#pragma once

#include "simulation/kinematic/riders.hpp"
#include "space/rail.hpp"

namespace solid2d::detail {

[[nodiscard]] inline CollisionFilter pushed_by(const Space& space, std::uint32_t solid) {
    CollisionFilter filter = CollisionFilter::blockers_of(space.bodies[solid], solid);
    filter.groups = space.bodies[solid].kind == ColliderKind::ladder ? EnumSet<Group>{} : mover_groups;
    return filter;
}

[[nodiscard]] inline bool is_one_way_to(const BodyStore& bodies, std::uint32_t solid, const Body& body) {
    return bodies[solid].kind == ColliderKind::one_way && !bodies.controllers.of(body).top_down;
}

/// Holds only working memory.
class KinematicSolver {
public:
    KinematicSolver(BodyStore& bodies, MoveLog& log, EventQueue& events, Pusher& pusher)
        : space_(bodies.space()), bodies_(bodies), log_(log), events_(events), pusher_(pusher),
          riders_(bodies, log, pusher) {}

    void move_platforms(double dt);
    void run_conveyors(double dt);

private:
    class PlatformMove;
    class TurningMove;

    /// A part of the step in which a body goes straight. Only one on a rail has more than one.
    struct Stretch {
        std::uint32_t slot = 0;
        Vec2 to{};
        double turn = 0; ///< Degrees.
        double seconds = 0;
        double left = 0; ///< Seconds of the step that come after it.
        RailProgress after{};
    };

    /// What has been made room for: a share of the move, or nothing until another body has moved.
    struct Clearance {
        double share = 0;
        std::uint32_t goes_first = no_index;
    };

    /// Also gives the body the velocity that it will have.
    Stretch plan_stretch(std::uint32_t slot, double seconds);
    void make_stretches();
    void move_trigger(const Stretch& stretch);
    /// For a body that has come from `start`, and made this share of its stretch.
    void end_stretch(Stretch& stretch, Vec2 start, double share);
    /// For a body that is waiting.
    Stretch& stretch_of(std::uint32_t slot) { return stretches_[stretch_by_slot_[slot]]; }
    [[nodiscard]] Vec2 move_of(std::uint32_t slot) {
        return waiting_.contains(slot) ? stretch_of(slot).to - bodies_[slot].position : Vec2{};
    }
    [[nodiscard]] bool can_go_first(std::uint32_t slot) const {
        return waiting_.contains(slot) && !started_.contains(slot);
    }
    /// Moves the platform that `first` is part of, and before it any that it has to wait for.
    void move_platform(std::uint32_t first);
    void gather_platform(std::uint32_t first);
    Clearance clear_the_way(Vec2 delta);
    void finish_move(Vec2 delta, double share);
    /// Returns the share of the stretch that it has made.
    double turn_solid(const Stretch& stretch);
    void report_crushes();

    const Space& space_;
    BodyStore& bodies_;
    MoveLog& log_;
    EventQueue& events_;
    Pusher& pusher_;
    Riders riders_;
    double dt_ = 0;
    std::vector<Stretch> stretches_; ///< The next of each body that has one, by slot.
    std::vector<std::uint32_t> stretch_by_slot_;
    IndexSet waiting_;                    ///< Kinematic bodies that have still to move in this step...
    IndexSet started_;                    ///< ...and those that have tried to, so that two never wait for each other.
    std::vector<std::uint32_t> order_;    ///< Each waits for the next.
    std::vector<std::uint32_t> platform_; ///< Kinematic bodies that touch, and make the same move.
    IndexSet in_platform_;
    std::vector<Pusher::Push> crushed_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> let_through_; ///< Bodies, and the one-ways that drop them.
    std::vector<Ride> platform_rides_;
    std::vector<std::uint32_t> load_; ///< Riders, and bodies that could not be pushed.
    TurnedShape next_shape_;
    std::vector<std::pair<std::uint32_t, Vec2>> carried_; ///< The riders of a turning solid, and their moves.
};

} // namespace solid2d::detail
