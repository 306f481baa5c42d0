// The navigators behind a scene's `seek` and `find_path`: one for each shape and filter, made when first needed.
#pragma once

#include "scene/roster.hpp"

namespace solid2d::detail {

class SceneNavigators {
public:
    explicit SceneNavigators(Hazards hazards) : hazards_(std::move(hazards)) {}

    [[nodiscard]] Result<Path> find_path(const World& world, const Action& action);
    /// The `seek` as the plain action that it comes to in this frame: a runner's input, or a velocity.
    [[nodiscard]] Result<Action> steer(const World& world, Roster& roster, const Performer& performer,
                                       const Action& action, double dt);

private:
    /// A shape's numbers, after those of a filter.
    using Key = std::vector<double>;

    Navigator& navigator_for(Key key, const Shape& shape, auto&& make);

    Hazards hazards_;
    std::map<Key, Navigator> navigators_;
};

} // namespace solid2d::detail
