// All that a runner remembers of a body between frames.
#pragma once

#include "movement/ground.hpp"

namespace solid2d::detail {

enum class WallHold : std::uint8_t { none, climbing, ledge };

struct RunnerState {
    // The last runner's idea of ground, so that World::ground() agrees with it.
    WalkLimits walk_limits;
    double walk_angle = 60;
    bool uses_ladders = false;
    bool has_gravity = false;
    bool top_down = false;

    bool jump_was_down = false;
    bool can_cut = false;    ///< In the rise of a jump whose button has not been released.
    bool climbing = false;   ///< On a ladder.
    bool supported = false;  ///< Stood on something in the last frame, and has not been told that it left it.
    bool faces_back = false; ///< It last ran left, or up the screen.
    std::int32_t air_jumps_used = 0;
    std::int32_t air_dashes_used = 0;
    double coyote_left = 0; ///< Seconds, as are all that end in `_left`.
    double buffer_left = 0;
    double wall_jump_left = 0;
    double momentum = 0;  ///< px/s across `up`, kept from a platform.
    Vec2 ground_velocity; ///< At which the last step carried it. Zeroed once a frame has used it or has no use for it.

    /// Some field below is in use. The fast path looks at this one alone.
    bool busy = false;
    bool dash_was_down = false;
    bool press_waiting = false; ///< Jump was pressed while a dash or the game was moving the body.
    bool launched = false;      ///< By a spring or a knock, and not yet down again.
    bool dropping = false;      ///< Still in the one-way that it dropped through.
    WallHold hold = WallHold::none;
    std::int8_t wall = 0; ///< The side of the wall that it touches, or may still jump off.
    double wall_coyote_left = 0;
    double dash_left = 0;
    double ladder_lead = 0; ///< px by which a jump off a ladder has put it ahead of one who climbed on.
    Vec2 impulse;           ///< px/s, kept apart from its own velocity.

    Vec2 heading{1, 0}; ///< The way of the dash, and top-down the way that it last moved. Not of unit length.

    [[nodiscard]] bool is_busy() const {
        return dash_was_down || press_waiting || launched || dropping || wall != 0 || dash_left > 0 ||
               ladder_lead > 0 || impulse != Vec2{};
    }
    [[nodiscard]] bool holds_on() const { return climbing || hold != WallHold::none; }
    [[nodiscard]] double facing() const { return faces_back ? -1 : 1; }

    SOLID2D_HOT void face(double way) { faces_back = way == 0 ? faces_back : way < 0; }
    SOLID2D_HOT void refill() { air_jumps_used = air_dashes_used = 0; }
    /// Ends a climb, a hang or a dash.
    void interrupt() {
        climbing = false;
        hold = WallHold::none;
        dash_left = 0;
    }

    friend bool operator==(const RunnerState&, const RunnerState&) = default;
};

/// Rounding must not give a timer an extra frame.
[[nodiscard]] SOLID2D_HOT double count_down(double seconds, double dt) {
    return seconds - dt > 1e-9 ? seconds - dt : 0;
}

} // namespace solid2d::detail
