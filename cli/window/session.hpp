// What `play` does between one showing of its window and the next.
#pragma once

#include "game/game.hpp"
#include "picture/overlay_painter.hpp"
#include "window/tracking_camera.hpp"
#include "window/watched_level.hpp"
#include "window/window.hpp"

#include <solid2d/fixed_step.hpp>

namespace solid2d::cli {

inline constexpr std::string_view play_keys = "Arrows or WASD: move and climb\n"
                                              "Space: jump; with Down, drop through\n"
                                              "X or Shift: dash    C: hold a wall (if the runner can)\n"
                                              "Tab: overlay\n"
                                              "+, - or the wheel: zoom\n"
                                              "P: pause    N: one frame\n"
                                              "R: restart    H: these keys    Esc: quit\n"
                                              "Point at a collider for its rule; click to print it";

class Session {
public:
    [[nodiscard]] static Result<Session> start(const LevelFlags& level_flags, const PlayerFlags& player_flags);

    /// Obeys the input, reloads the level if it was saved, and lets `elapsed` seconds pass.
    Result<> update(const Input& input, double elapsed);
    void paint(Canvas& canvas);

    [[nodiscard]] bool ended() const { return ended_; }
    [[nodiscard]] const Game& game() const { return stage_.game; }
    /// Seconds until the next frame of the game is due.
    [[nodiscard]] double time_to_spare() const { return (1 - clock_.alpha()) * Game::dt; }

private:
    /// All that is made from one version of the level.
    struct Stage {
        Level level;
        Player player;
        Game game;
        ArtPainter art;
    };

    Session(WatchedLevel files, PlayerFlags player_flags, Stage stage);
    [[nodiscard]] static Result<Stage> load(WatchedLevel& files, const PlayerFlags& flags, std::optional<Vec2> feet);
    void reload();
    Result<> obey(Request request, Buttons buttons);
    Result<> advance(double elapsed, Buttons buttons);
    [[nodiscard]] std::string pointed_at() const;
    [[nodiscard]] std::string status() const;

    WatchedLevel files_;
    PlayerFlags player_flags_;
    Stage stage_;
    FixedStep clock_{{.dt = Game::dt}};
    TrackingCamera tracking_;
    Camera camera_;
    OverlayPainter overlay_;
    std::optional<Vec2> pointer_;
    std::string load_error_;
    double elapsed_ = 0;
    double since_checking_files_ = 0;
    bool shows_overlay_ = true;
    bool shows_keys_ = true;
    bool has_been_steered_ = false;
    bool paused_ = false;
    bool ended_ = false;
};

} // namespace solid2d::cli
