// Which way bodies should go now. It is worked out afresh from where they are, so a follower has nothing to remember.
#pragma once

#include "navigation/flow_field.hpp"
#include "navigation/path_finder.hpp"

namespace solid2d::detail::navigation {

/// How a follower can move.
struct Gait {
    double speed = 0;   ///< px/s
    double braking = 0; ///< px/s²; 0 is instant.
    bool slides = true; ///< If not, a move that touches anything is not made at all.
    double dt = 0;
};

class Steering {
public:
    explicit Steering(const Agent& agent) : finder_(agent, Detail::coarse) {}

    /// The velocity of each body. The span lasts until the next call.
    std::span<const Vec2> steer(const Space& space, std::span<const BodyId> bodies, Vec2 target, const Gait& gait);

private:
    void find_starts();
    void find_courses(Vec2 target);
    /// Returns where its way ends.
    Vec2 find_course(Course& course, Vec2 target);
    [[nodiscard]] Vec2 velocity_along(const Course& course, Vec2 position, const Body& body, const Gait& gait) const;
    [[nodiscard]] Vec2 move_past_corner(const Course& course, Vec2 position, double step) const;
    /// What a character that is bound for `target` by way of `corner` should do in place of `velocity`.
    [[nodiscard]] Vec2 sidestep(const Space& space, std::uint32_t slot, Vec2 velocity, Vec2 target, Vec2 corner,
                                const Gait& gait) const;
    [[nodiscard]] bool can_sweep(Vec2 from, Vec2 to) const;

    PathFinder finder_;
    FlowField field_{finder_.graph};
    std::vector<Vec2> positions_;
    std::vector<std::uint32_t> leaves_;
    std::vector<Course> courses_;
    std::vector<std::uint32_t> waiting_;
    std::vector<Vec2> ends_;
    std::vector<Vec2> velocities_;
};

} // namespace solid2d::detail::navigation
