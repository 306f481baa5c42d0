// The navigators behind a scene's `seek` and `find_path`: one for each shape and filter, made when first needed.
#pragma once

#include "scene/roster.hpp"

namespace solid2d::detail {

class SceneNavigators {
public:
    explicit SceneNavigators(Hazards hazards) : hazards_(std::move(hazards)) {}

    [[nodiscard]] Result<Path> find_path(const World& world, const Action& action, double dt);
    /// Makes one body's move for this frame, as move_performer() does, after any `seek` among the actions.
    [[nodiscard]] Result<> move(World& world, Roster& roster, Performer& performer,
                                std::span<const Action* const> actions, double dt);

private:
    /// A shape's numbers, after those of a filter.
    using Key = std::vector<double>;

    /// Gives a runner's input, or else sets a dynamic body's velocity.
    [[nodiscard]] Result<std::optional<RunnerInput>> steer(World& world, Roster& roster, const Performer& performer,
                                                           const Action& action, double dt);
    Navigator& navigator_for(Key key, const Shape& shape, auto&& make);

    Hazards hazards_;
    std::map<Key, Navigator> navigators_;
};

} // namespace solid2d::detail
