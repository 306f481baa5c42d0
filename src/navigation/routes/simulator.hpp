// One frame of a game with one character in it: the real controller's move, and then the step that carries it.
#pragma once

#include "movement/controller.hpp"
#include "navigation/routes/keys.hpp"
#include "navigation/routes/stage.hpp"

namespace solid2d::detail::routes {

/// All that decides what a body does next.
struct Pose {
    Vec2 position{};
    Vec2 velocity{};
    RunnerState state{};
    double time = 0;               ///< On the stage's clock.
    std::uint32_t lift = no_index; ///< That it stands on.
    bool on_ground = false;
    bool crouched = false;
    bool in_hazard = false;

    [[nodiscard]] bool on_ladder() const { return state.climbing && !on_ground; }
    friend bool operator==(const Pose&, const Pose&) = default;
};

/// What the ground and the zones do to a walk.
struct Footing {
    double grip = 1;
    double drift = 0; ///< px/s across `up`, by belts and currents.
    Zone zone{};
};

class Simulator {
public:
    /// `crouching` is a second shape, or null.
    Simulator(Stage& used, const navigation::Agent& agent, const Runner& settings, double seconds,
              const navigation::Agent* crouching = nullptr);

    Stage& stage;
    const Runner runner;
    const double dt;
    /// Around the positions of all frames since it was last emptied.
    Aabb visited = Aabb::none();
    /// Set by a frame that a lift or a saw could come near.
    bool met_lift = false;

    [[nodiscard]] Axes axes() const { return Axes(stage.space().up); }
    [[nodiscard]] bool can_crouch() const { return crouching_ != nullptr; }
    [[nodiscard]] const CollisionFilter& filter() const { return filter_; }
    [[nodiscard]] CollisionFilter filter_for(EnumSet<ColliderKind> kinds) const {
        CollisionFilter narrowed = filter_;
        narrowed.kinds = kinds;
        return narrowed;
    }
    /// px across `up`, standing.
    [[nodiscard]] double width() const { return dot(bounds().size(), axes().side); }
    [[nodiscard]] const Aabb& bounds(bool crouched = false) const { return bounds_[crouched ? 1 : 0]; }
    [[nodiscard]] Aabb bounds_of(const Pose& pose) const { return bounds(pose.crouched).moved(pose.position); }
    /// All that a frame at one of these positions could have looked at.
    [[nodiscard]] Aabb surroundings(const Aabb& positions) const;
    [[nodiscard]] Sweeper sweeper(const Pose& pose) const;

    /// At time 0.
    [[nodiscard]] Pose pose_of(Vec2 position, Vec2 velocity = {}, const RunnerState& state = {});
    /// False if the body enters a hazard, is squeezed or is stuck. One that began in a hazard may stay in it.
    [[nodiscard]] bool advance(Pose& pose, const Keys& keys);

    [[nodiscard]] Footing footing_of(const Pose& pose);
    /// What it stands on, if it is on the ground.
    [[nodiscard]] ColliderRef support_of(const Pose& pose) const;
    /// The side of the wall that it touches in the air, if the runner has a use for walls, or else 0.
    [[nodiscard]] int wall_of(const Pose& pose) const {
        return pose.state.wall_coyote_left == runner.wall_coyote_time && !pose.on_ladder() ? pose.state.wall : 0;
    }

private:
    bool show_lifts(const Pose& pose);
    void find_ground(Pose& pose) const;
    [[nodiscard]] bool run(Pose& pose, const RunnerInput& input, bool& harmed);
    [[nodiscard]] bool move_lifts(Pose& pose);
    void ride_belt(Pose& pose) const;
    void carry(Pose& pose, Vec2 delta, std::uint32_t carrier) const;
    [[nodiscard]] bool harms(const Pose& pose, Vec2 from, Vec2 to) const;

    const navigation::Agent& standing_;
    const navigation::Agent* crouching_;
    std::array<Body, 2> bodies_; ///< Standing and crouching.
    std::array<Aabb, 2> bounds_;
    CollisionFilter filter_;
    double reach_; ///< px beyond the body that a frame may look.
};

} // namespace solid2d::detail::routes
