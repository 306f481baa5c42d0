// What a route comes to, frame by frame.
#pragma once

#include <solid2d/runner.hpp>

namespace solid2d::detail::routes {

/// The controls in one frame.
struct Keys {
    Vec2 stick{};
    bool jump = false;
    bool dash = false;
    bool grab = false;
    bool drop = false;
    bool crouch = false; ///< A body that has crouched stands up when this is let go and there is room.

    [[nodiscard]] RunnerInput input() const {
        return {.input_x = stick.x, .input_y = stick.y, .jump = jump, .dash = dash, .grab = grab, .drop = drop};
    }
    friend bool operator==(const Keys&, const Keys&) = default;
};

} // namespace solid2d::detail::routes
