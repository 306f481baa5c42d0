// A level with a player and its props. All that it does to its world it does as a scene's actions, and keeps them, so
// that any run can be replayed.
#pragma once

#include "game/props.hpp"
#include "level_flags.hpp"
#include "picture/art_painter.hpp"
#include "player_flags.hpp"
#include "scene/navigators.hpp"
#include "scene/replay.hpp"

namespace solid2d::cli {

/// The name of the hero's body, in recordings too.
inline constexpr std::string_view player_name = "player";

using Buttons = std::uint32_t;
namespace button {
inline constexpr Buttons left = 1;
inline constexpr Buttons right = 2;
inline constexpr Buttons up = 4;
inline constexpr Buttons down = 8;
inline constexpr Buttons jump = 16;
inline constexpr Buttons dash = 32;
inline constexpr Buttons grab = 64;
} // namespace button

class Game {
public:
    static constexpr double dt = 1.0 / 60;

    /// The player starts at `feet`, or else at the spawn. A level with no spawn gets one near its middle.
    [[nodiscard]] static Result<Game> start(const Level& level, const Player& player, std::optional<Vec2> feet = {});

    /// Makes one frame's moves. The caller then steps the world by `dt`.
    Result<> act(Buttons buttons);

    [[nodiscard]] World& world() { return frame_.world; }
    [[nodiscard]] const World& world() const { return frame_.world; }
    [[nodiscard]] BodyId hero() const { return frame_.roster.performers.front().id; }
    [[nodiscard]] const Cast& cast() const { return cast_; }
    /// The run so far, up to the most frames that a scene may have.
    [[nodiscard]] detail::Scene recording(const LevelFlags& level) const;
    [[nodiscard]] std::int64_t frames() const { return frames_; }

    [[nodiscard]] int coins() const { return coins_; }
    [[nodiscard]] int coins_in_all() const;
    [[nodiscard]] bool reached_goal() const { return reached_goal_; }
    [[nodiscard]] bool stuck() const { return frame_.roster.performers.front().flags.stuck; }

private:
    Game(detail::Scene scene, detail::Frame frame, std::vector<Prop> props, Vec2 spawn);

    [[nodiscard]] std::optional<std::size_t> prop_of(BodyId body) const;
    void answer_events(std::vector<detail::Action>& actions);
    void steer_hero(Buttons buttons, std::vector<detail::Action>& actions);
    void steer_chasers(std::vector<detail::Action>& actions);
    Result<> perform(const std::vector<detail::Action>& actions);
    void record(std::vector<detail::Action> actions, bool goes_on);

    detail::Scene scene_;
    detail::Frame frame_; ///< Its roster starts with the player, and then the props in order.
    std::vector<Prop> props_;
    Cast cast_;
    detail::SceneNavigators navigators_{Hazards{}};
    Vec2 spawn_;
    Buttons last_buttons_ = 0;
    bool dropped_ = false; ///< The jump button, which is still down, was used to drop.
    std::int64_t frames_ = 0;
    int coins_ = 0;
    bool reached_goal_ = false;
};

/// Who has a picture in a scene: the body called "player", those named after the level's objects, and those
/// of the level's own that move.
[[nodiscard]] Cast cast_of(const detail::Frame& frame, const Level& level);

} // namespace solid2d::cli
