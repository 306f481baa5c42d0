#include "window/session.hpp"

#include "base/errors.hpp"
#include "geometry/math.hpp"
#include "window/pointing.hpp"

#include <cmath>
#include <cstdio>

namespace solid2d::cli {

namespace {

constexpr double seconds_between_file_checks = 0.2;

void say(const std::string& text) {
    std::puts(text.c_str());
    std::fflush(stdout);
}

Vec2 to_hundredths(Vec2 value) {
    return Vec2{std::round(value.x * 100), std::round(value.y * 100)} / 100;
}

} // namespace

Result<Session::Stage> Session::load(WatchedLevel& files, const PlayerFlags& flags, std::optional<Vec2> feet) {
    const Result<Level> level = files.load();
    const Result<Player> player = level ? choose_player(flags, level.value()) : level.error();
    Result<Game> game = player ? Game::start(level.value(), player.value(), feet) : player.error();
    if (!game) {
        return game.error();
    }
    return Stage{level.value(), player.value(), std::move(game).value(), ArtPainter(level.value())};
}

Result<Session> Session::start(const LevelFlags& level_flags, const PlayerFlags& player_flags) {
    WatchedLevel files(level_flags);
    Result<Stage> stage = load(files, player_flags, std::nullopt);
    if (!stage) {
        return stage.error();
    }
    if (!stage->player.spawn) {
        warn("the level has no spawn, so the player starts at " +
             detail::text(stage->game.world().position(stage->game.hero()).value()) +
             ". Add an object called \"spawn\", or give --spawn X,Y");
    }
    return Session(std::move(files), player_flags, std::move(stage).value());
}

Session::Session(WatchedLevel files, PlayerFlags player_flags, Stage stage)
    : files_(std::move(files)), player_flags_(std::move(player_flags)), stage_(std::move(stage)),
      tracking_(stage_.level.tile_size()) {}

void Session::reload() {
    Result<Stage> stage = load(files_, player_flags_, game().world().position(game().hero()).value());
    if (stage) {
        stage_ = std::move(stage).value();
        overlay_ = {};
        load_error_.clear();
        say("Reloaded the level.");
    } else {
        load_error_ = "The level is kept as it was, because this save does not load.\n" + stage.error().message;
        warn("keeping the level as it was: " + stage.error().message);
    }
}

Result<> Session::advance(double elapsed, Buttons buttons) {
    Result<> acted;
    const Result<std::int32_t> steps = clock_.advance(stage_.game.world(), elapsed, buttons, [&](double, Buttons held) {
        acted = acted ? stage_.game.act(held) : acted;
    });
    return steps ? acted : steps.error();
}

Result<> Session::obey(Request request, Buttons buttons) {
    switch (request) {
    case Request::quit:
        ended_ = true;
        break;
    case Request::overlay:
        shows_overlay_ = !shows_overlay_;
        break;
    case Request::help:
        shows_keys_ = !shows_keys_;
        break;
    case Request::pause:
        paused_ = !paused_;
        break;
    case Request::step: {
        paused_ = true;
        const Result<> acted = stage_.game.act(buttons);
        return acted ? stage_.game.world().step(Game::dt) : acted;
    }
    case Request::restart: {
        Result<Game> game = Game::start(stage_.level, stage_.player);
        if (!game) {
            return game.error();
        }
        stage_.game = std::move(game).value();
        break;
    }
    case Request::zoom_in:
    case Request::zoom_out:
        tracking_.zoom(request == Request::zoom_in ? 1 : -1);
        break;
    case Request::print_pointed:
        if (pointer_) {
            say(pointed_at());
        }
        break;
    }
    return {};
}

Result<> Session::update(const Input& input, double elapsed) {
    elapsed_ = elapsed;
    pointer_ = input.pointer;
    if (input.buttons != 0 && !std::exchange(has_been_steered_, true)) {
        shows_keys_ = false;
    }
    for (const Request request : input.requests) {
        if (Result<> obeyed = obey(request, input.buttons); !obeyed) {
            return obeyed;
        }
    }
    since_checking_files_ += elapsed;
    if (since_checking_files_ >= seconds_between_file_checks) {
        since_checking_files_ = 0;
        if (files_.changed()) {
            reload();
        }
    }
    return paused_ ? Result<>() : advance(elapsed, input.buttons);
}

std::string Session::pointed_at() const {
    return describe_point(game().world(), camera_.to_world(*pointer_), 4 / camera_.scale);
}

std::string Session::status() const {
    const Player& player = stage_.player;
    std::string text = detail::format_text("{}, {}x{}    H: keys", player.preset, player.size.x, player.size.y);
    if (game().coins_in_all() > 0) {
        text += detail::format_text("    coins {}/{}", game().coins(), game().coins_in_all());
    }
    if (paused_) {
        const World& world = game().world();
        text += detail::format_text("\nPaused after frame {}, at {}, velocity {}", game().frames(),
                                    to_hundredths(world.position(game().hero()).value()),
                                    to_hundredths(world.velocity(game().hero()).value()));
    }
    return text;
}

void Session::paint(Canvas& canvas) {
    const Font font{canvas.width() < 800 ? 1 : 2};
    const std::vector<LegendEntry> legend = shows_overlay_ ? overlay_.legend() : std::vector<LegendEntry>();
    const World& world = game().world();
    const Vec2 screen{1.0 * canvas.width(),
                      std::max(1.0, 1.0 * canvas.height() - legend_height(legend, font, canvas.width()))};
    const Vec2 hero = detail::Aabb::of(world.body_bounds(game().hero()).value()).center();
    camera_ = tracking_.follow(hero, stage_.level.bounds(), screen, elapsed_);

    stage_.art.paint(canvas, camera_, world, game().cast());
    if (shows_overlay_) {
        overlay_.paint(canvas, camera_, world, game().cast().top_down);
    }
    draw_legend(canvas, legend, font);

    Vec2 pen{8, 8};
    const auto note = [&](bool shown, std::string_view text, Argb color) {
        pen.y += shown ? font.draw_note(canvas, pen, text, color).height + 4 : 0;
    };
    note(true, status(), colors::text);
    note(!load_error_.empty(), load_error_, colors::error);
    note(game().stuck(), "Stuck inside a solid. R restarts; --spawn and --body may help.", colors::warning);
    note(game().reached_goal(), "You reached the goal! R restarts.", colors::success);
    note(shows_keys_, play_keys, colors::dim_text);
    if (pointer_) {
        const std::string text = pointed_at();
        const double height = font.note_size(canvas, text).y;
        const double below = pointer_->y + 20;
        font.draw_note(canvas, {pointer_->x + 12, below + height > screen.y ? pointer_->y - 12 - height : below}, text,
                       colors::text);
    }
}

} // namespace solid2d::cli
