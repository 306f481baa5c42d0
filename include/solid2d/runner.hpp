// The character controller: settings in, one call a frame.
#pragma once

#include <solid2d/contact.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace solid2d {

class World;

enum class RunnerMode : std::uint8_t {
    slide,      ///< Top-down. Slides along any wall; one-ways are solid.
    rpg,        ///< Top-down. All of a move or none, so grid steps stay on the grid; one-ways are solid.
    grounded,   ///< Gravity and the body's velocity, with no input, jump or step-up: crates and enemies.
    platformer, ///< Running, jumping, slopes, steps, one-ways and ladders.
};

/// What a character is told to do for one frame.
struct RunnerInput {
    double input_x = 0; ///< -1 to 1. Right, or down the screen if the world's `up` is left or right.
    double input_y = 0; ///< -1 (up) to 1 (down). Walks in the top-down modes and climbs ladders in `platformer`.
    bool jump = false;  ///< Whether the button is down.
    std::optional<Vec2> displacement{}; ///< px. In the top-down modes, the move to make in place of input.
    std::optional<Vec2> velocity{};     ///< px/s. Taken as it is, in place of gravity, input and jump.

    bool dash = false;        ///< Whether the button is down. A press starts a dash.
    bool grab = false;        ///< Whether the button is down. It holds on to a wall.
    bool drop = false;        ///< Falls through the one-way underfoot.
    Vec2 acceleration{};      ///< px/s² of the game's own: a jetpack or a magnet.
    double gravity_scale = 1; ///< Multiplies the runner's gravity.
    double control = 1;       ///< 0 to 1. Multiplies `input_x` and `input_y`, and at 0 the buttons do nothing: a stun.
};

/// The speeds of a jump off a wall, in px/s. Zero for both means no wall jumps.
struct WallJump {
    double away = 0;
    double up = 0;
};

/// Plain settings, which many bodies can share: timers and the like live with each body, in the world.
struct Runner {
    RunnerMode mode = RunnerMode::platformer; ///< How it moves: `slide` and `rpg` are top-down.
    double gravity = 800;                     ///< px/s²
    double max_fall_speed = 600;              ///< px/s
    double jump_strength = -400;              ///< px/s at take-off; negative is up.
    double horizontal_speed = 200;            ///< px/s at full input, in any direction when top-down.
    double step_height = 4;                   ///< px of ledge that a walker steps up.
    double ground_snap_tolerance = 2;         ///< px of drop that a walker follows without leaving the ground.
    double max_walk_angle = 60;               ///< Degrees. Steeper faces are walls.
    bool slope_slide = true;                  ///< In `slide` mode; false moves along x and then y.
    bool auto_jump = true;                    ///< A held button jumps again on landing.

    double coyote_time = 0;         ///< Seconds after leaving the ground in which a fresh press still jumps.
    double jump_buffer = 0;         ///< Seconds before landing in which a press still counts.
    double jump_cut = 0;            ///< Share of upward speed lost on release, 0 to 1.
    std::int32_t air_jumps = 0;     ///< Extra jumps, refilled by the ground.
    double corner_correction = 0;   ///< Most px of nudge round a ceiling's corner or into a doorway or a shaft.
    double wall_slide_speed = 0;    ///< px/s of fall while pressing a wall; 0 is off.
    WallJump wall_jump{};           ///< px/s away from the wall and up; zero for both is off.
    double acceleration = 0;        ///< px/s² on the ground and top-down; 0 is instant.
    double air_acceleration = 0;    ///< px/s²; 0 is instant.
    double climb_speed = 0;         ///< px/s on ladders; 0 ignores them.
    bool platform_momentum = false; ///< Keeps a platform's velocity from leaving it until landing.
    bool exact_arcs = false;        ///< Makes a jump's height the same at any frame rate.

    std::optional<double> deceleration{}; ///< px/s² of slowing down, if not `acceleration`; 0 is instant.
    double fall_gravity_scale = 1;        ///< Multiplies gravity on the way down.
    double wall_coyote_time = 0;          ///< Seconds after leaving a wall in which a press still jumps off it.
    double wall_jump_lock = 0.15;         ///< Seconds after a wall jump in which input cannot cancel the speed away.
    std::uint32_t wall_mask = all_layers; ///< The layers that count as walls to slide down, jump off and hold.
    double wall_climb_speed = 0;          ///< px/s on a wall while `grab` is held; 0 is off.
    bool ledge_grab = false;              ///< A falling body that presses toward a wall hangs from its top.
    double dash_speed = 0;                ///< px/s; 0 is off.
    double dash_time = 0.15;              ///< Seconds that a dash lasts.
    std::int32_t air_dashes = 1;          ///< Dashes that may start in the air, refilled by the ground.
    double impulse_drag = 8;              ///< Per second: a knock carries its speed divided by this.

    bool strict = false;                     ///< Makes warnings errors.
    std::optional<RunnerMode> preset_mode{}; ///< Set by the presets, so that validate() can warn of a changed mode.

    [[nodiscard]] static Runner platformer();
    [[nodiscard]] static Runner topdown();
    [[nodiscard]] static Runner rpg();
    /// A platformer with all the game feel on, tuned for 16 px tiles.
    [[nodiscard]] static Runner precision();
    /// One of the four above, by its name in any case.
    [[nodiscard]] static Result<Runner> preset(std::string_view name);

    /// Sets gravity and jump_strength for a jump of `height` px that peaks after `time_to_apex` seconds, and turns
    /// on exact_arcs, without which the height would depend on the frame rate.
    Result<> set_jump(double height, double time_to_apex);
    /// The warnings, or one error that lists all that is wrong. move() refuses what this refuses.
    [[nodiscard]] Result<std::vector<std::string>> validate() const;

    /// Moves a character through `dt` seconds.
    Result<MoveResult> move(World& world, BodyId body, const RunnerInput& input, double dt) const;
    /// What move() would return, with pushable bodies taken as fixed.
    [[nodiscard]] Result<MoveResult> preview_move(const World& world, BodyId body, const RunnerInput& input,
                                                  double dt) const;
    /// The batch form: one input for each body, all checked before any moves. `out` may be empty.
    Result<> move_many(World& world, std::span<const BodyId> bodies, std::span<const RunnerInput> inputs, double dt,
                       std::span<MoveFlags> out = {}) const;
};

} // namespace solid2d
