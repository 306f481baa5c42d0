// solid2d render: a level or a scene as a PNG file.
#include "base/errors.hpp"
#include "commands.hpp"
#include "formats/files.hpp"
#include "formats/json.hpp"
#include "game/game.hpp"
#include "game/scene_pictures.hpp"
#include "level_flags.hpp"
#include "numbers.hpp"
#include "picture/image_file.hpp"

#include <algorithm>
#include <memory>

namespace solid2d::cli {

using detail::bad_argument;

namespace {

struct RenderFlags {
    LevelFlags level;
    PlayerFlags player;
    std::string output;
    std::string region;
    std::optional<double> scale;
    SceneShots shots;
    bool no_overlay = false;
    bool no_legend = false;
    bool no_paths = false;
};

Result<PictureOptions> picture_options(const RenderFlags& flags) {
    if (const Result<> named = check_png_name("--output", flags.output); !named) {
        return named.error();
    }
    PictureOptions options{.scale = flags.scale, .overlay = !flags.no_overlay, .legend = !flags.no_legend};
    if (!flags.region.empty()) {
        const std::vector<double> n = parse_numbers(flags.region, ',').value_or(std::vector<double>());
        const auto in_range = [](double value) { return detail::within(value, 2 * max_coordinate); };
        if (n.size() != 4 || n[2] < 1 || n[3] < 1 || !std::ranges::all_of(n, in_range)) {
            return bad_argument("--region must be X,Y,WIDTH,HEIGHT in the level's pixels, such as 0,0,320,180, not {q}",
                                flags.region);
        }
        options.region = Rect{n[0], n[1], n[2], n[3]};
    }
    return options;
}

/// By the keys that no level format has at its top.
bool is_scene(const std::string& path) {
    detail::Document document(path);
    detail::parse_json(detail::read_file(path).value_or(""), document);
    if (document.failed()) {
        return false;
    }
    const detail::Node root = document.root();
    return root["bodies"] || root["script"] || root["level"] || root["tiles"]["rows"];
}

bool any_given(const std::vector<Option>& options) {
    return std::ranges::any_of(options, [](const Option& option) {
        const auto* const* text = std::get_if<std::string*>(&option.target);
        const auto* const* list = std::get_if<std::vector<std::string>*>(&option.target);
        return !option.required && ((text != nullptr && !(*text)->empty()) || (list != nullptr && !(*list)->empty()));
    });
}

Result<> render_scene(RenderFlags flags, const PictureOptions& options) {
    if (any_given(level_options(flags.level)) || any_given(player_options(flags.player))) {
        return bad_argument("{} is a scene, which has its own rules and bodies: leave out those flags",
                            flags.level.path);
    }
    Result<detail::Scene> scene = detail::read_scene(flags.level.path);
    if (!scene) {
        return scene.error();
    }
    std::ranges::for_each(scene->warnings, warn);
    flags.shots.paths = !flags.no_paths;
    const Result<> saved = save_scene_pictures(std::move(scene).value(), flags.shots, options, flags.output);
    return saved ? saved : detail::at(flags.level.path, saved.error());
}

/// As `play` shows it at the start, but with no player unless there is a spawn.
Result<> render_level(const RenderFlags& flags, PictureOptions options) {
    if (flags.shots.frame || flags.shots.every) {
        return bad_argument("--frame and --every are for scenes, and {} is not one", flags.level.path);
    }
    const Result<Level> level = load_and_warn(flags.level);
    const Result<Player> player = level ? choose_player(flags.player, level.value()) : level.error();
    Result<Game> game = player ? Game::start(level.value(), player.value()) : player.error();
    if (!game) {
        return game.error();
    }
    if (!player->spawn) {
        game->world().remove(game->hero()).value();
    }
    options.cast = game->cast();
    return save_picture(level.value(), game->world(), options, flags.output);
}

Result<ExitStatus> render(const RenderFlags& flags) {
    const Result<PictureOptions> options = picture_options(flags);
    const Result<> rendered = !options                     ? options.error()
                              : is_scene(flags.level.path) ? render_scene(flags, options.value())
                                                           : render_level(flags, options.value());
    return rendered ? Result(ExitStatus::done) : rendered.error();
}

} // namespace

Command render_command() {
    const auto flags = std::make_shared<RenderFlags>();
    Command command{.name = "render",
                    .summary = "Draw a level with its colliders, or a scene with its paths; needs no display",
                    .footer = "LEVEL may also be a scene file. A picture may have " + std::to_string(max_picture_side) +
                              " pixels a side and " + std::to_string(max_picture_pixels) + " in all.",
                    .run = [flags] { return render(*flags); }};
    const std::string scenes = "Scenes";
    command.options = {
        {"-o,--output", "FILE.png", "The picture to write", &flags->output, true},
        {"--scale", "NUMBER",
         "Picture pixels to a level pixel. Default: enlarge a small level, and shrink a large one to " +
             std::to_string(default_picture_side) + " pixels",
         &flags->scale},
        {"--region", "X,Y,W,H", "Draw only this part, given in level pixels", &flags->region},
        {"--no-overlay", "", "Leave out the colliders", &flags->no_overlay},
        {"--no-legend", "", "Leave out the legend", &flags->no_legend},
        {"--frame", "N", "Show the world after this frame. Default: the last", &flags->shots.frame, false, scenes},
        {"--every", "N", "Write every Nth frame, as FILE-0004.png and so on", &flags->shots.every, false, scenes},
        {"--no-paths", "", "Leave out the paths", &flags->no_paths, false, scenes},
    };
    command.add(player_options(flags->player));
    command.add(level_options(flags->level));
    return command;
}

} // namespace solid2d::cli
