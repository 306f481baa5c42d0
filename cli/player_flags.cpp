#include "player_flags.hpp"

#include "base/errors.hpp"
#include "level/model.hpp"
#include "level/words.hpp"
#include "movement/tunables.hpp"
#include "numbers.hpp"

#include <algorithm>

namespace solid2d::cli {

using detail::bad_argument;
using detail::in_quotes;

namespace {

/// The size of tile that the presets and the default bodies suit.
constexpr double usual_tile = 16;

/// The rest of a name that starts with `solid2d.`, in any case, or else nothing. LDtk allows no dot, so `_` will do.
std::string after_prefix(const std::string& property) {
    constexpr std::size_t length = std::string_view("solid2d.").size();
    const std::string prefix = detail::folded(property.substr(0, length));
    return property.size() > length && (prefix == "solid2d." || prefix == "solid2d") ? property.substr(length) : "";
}

/// The level's `solid2d.*` properties, as they would be written in flags.
PlayerFlags flags_in(const Level& level) {
    PlayerFlags flags;
    for (const auto& [key, property] : level.properties()) {
        std::string name = after_prefix(key);
        // These two are not about the player.
        if (name.empty() || detail::folded(name) == "allow" || detail::folded(name) == "rules") {
            continue;
        }
        const auto* number = std::get_if<double>(&property);
        const auto* truth = std::get_if<bool>(&property);
        const std::string value = number  ? detail::text(*number)
                                  : truth ? (*truth ? "true" : "false")
                                          : std::get<std::string>(property);
        if (detail::folded(name) == "preset") {
            flags.preset = value;
        } else if (detail::folded(name) == "body") {
            flags.body = value;
        } else {
            flags.settings.push_back(name.append("=").append(value));
        }
    }
    return flags;
}

Result<> apply_setting(Runner& runner, std::string_view setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
        return bad_argument("write it as TUNABLE=VALUE, such as gravity=900");
    }
    const std::string_view value = setting.substr(equals + 1);
    std::vector<Property> values{value == "true" || value == "false" ? Property(value == "true") : std::string(value)};
    if (const auto numbers = parse_numbers(value, ',')) {
        values.assign(numbers->begin(), numbers->end());
    }
    return detail::set_tunable(runner, setting.substr(0, equals), values);
}

Result<> apply_settings(Runner& runner, const std::vector<std::string>& settings, const std::string& source) {
    for (const std::string& setting : settings) {
        if (const Result<> applied = apply_setting(runner, setting); !applied) {
            return detail::at(source + in_quotes(setting), applied.error());
        }
    }
    return {};
}

double tile_factor(const Level& level) {
    return std::min(level.tile_size().x, level.tile_size().y) / usual_tile;
}

bool seen_from_above(const Level& level) {
    return std::ranges::any_of(detail::LevelAccess::data(level).layers, [](const detail::Layer& layer) {
        return layer.grid.orientation != detail::Orientation::orthogonal;
    });
}

/// Before any tunable is changed.
Result<Player> choose_preset(const PlayerFlags& flags, const PlayerFlags& saved, const Level& level, bool fit) {
    if (const std::optional<Runner> of_rules = flags.preset.empty() ? level.runner() : std::nullopt) {
        const std::string& preset = detail::LevelAccess::data(level).player.preset;
        return Player{.preset = preset.empty() ? "platformer" : preset, .runner = *of_rules};
    }
    Player player{.preset = flags.preset.empty() ? saved.preset : flags.preset};
    player.is_default = player.preset.empty() && flags.settings.empty() && saved.settings.empty();
    if (player.preset.empty()) {
        player.preset = !fit ? "platformer" : seen_from_above(level) ? "topdown" : "precision";
    }
    const Result<Runner> preset = Runner::preset(player.preset);
    if (!preset) {
        return detail::at(flags.preset.empty() ? "the level's property solid2d.preset" : "--preset", preset.error());
    }
    player.runner = preset.value();
    if (fit) {
        detail::enlarge(player.runner, tile_factor(level));
    }
    return player;
}

Result<Player> choose_runner(const PlayerFlags& flags, const PlayerFlags& saved, const Level& level,
                             DefaultRunner fallback) {
    const bool fit =
        flags.preset.empty() && saved.preset.empty() && !level.runner() && fallback == DefaultRunner::fitted;
    Result<Player> chosen = choose_preset(flags, saved, level, fit);
    if (!chosen) {
        return chosen;
    }
    Player& player = chosen.value();
    // The level's tunables were chosen for the level's preset.
    // The game knows only of the rules file's runner, so that one is taken as it is.
    const bool as_saved =
        flags.preset.empty() ? !level.runner() : detail::folded(flags.preset) == detail::folded(saved.preset);
    Result<> applied = as_saved ? apply_settings(player.runner, saved.settings, "the level's property ") : Result<>();
    applied = applied ? apply_settings(player.runner, flags.settings, "--set ") : applied;
    if (!applied) {
        return applied.error();
    }
    const Result<std::vector<std::string>> warnings = player.runner.validate();
    if (!warnings) {
        return warnings.error();
    }
    if (!fit || !flags.settings.empty()) {
        std::ranges::for_each(warnings.value(), warn);
    }
    return player;
}

Result<Vec2> parse_pair(const std::string& text, char separator, const std::string& expected) {
    const auto numbers = parse_numbers(text, separator);
    if (!numbers || numbers->size() != 2 || !detail::within({(*numbers)[0], (*numbers)[1]}, max_coordinate)) {
        return bad_argument(expected + ", not " + in_quotes(text));
    }
    return Vec2{(*numbers)[0], (*numbers)[1]};
}

Result<Vec2> parse_size(const std::string& text, const std::string& source) {
    Result<Vec2> size = parse_pair(text, 'x', source + " must be a width and a height in pixels, such as 12x24");
    if (const Result<> valid = size ? Shape::footprint(size->x, size->y).validate() : Result<>(); !valid) {
        return detail::at(source, valid.error());
    }
    return size;
}

} // namespace

std::vector<Option> player_options(PlayerFlags& flags, const std::string& default_preset) {
    const auto option = [](const char* name, const char* value_name, const std::string& help, auto* target) {
        return Option{.names = name, .value_name = value_name, .help = help, .target = target, .group = "The player"};
    };
    return {
        option("--preset", "NAME",
               "platformer, precision, topdown or rpg. Default: the rules file's runner, the level's property "
               "solid2d.preset, or else " +
                   default_preset,
               &flags.preset),
        option("--set", "TUNABLE=VALUE", "Changes the preset: gravity=900, wall_jump=120,300, auto_jump=false",
               &flags.settings),
        option("--body", "WxH",
               "The size of the body in pixels. Default: the rules file's, or one that suits the tiles", &flags.body),
        option("--spawn", "X,Y", "Where the feet start. Default: the level's spawn", &flags.spawn),
    };
}

Result<Player> choose_player(const PlayerFlags& flags, const Level& level, DefaultRunner fallback) {
    const PlayerFlags saved = flags_in(level);
    Result<Player> player = choose_runner(flags, saved, level, fallback);
    if (!player) {
        return player;
    }
    const Result<Vec2> size =
        !flags.body.empty()   ? parse_size(flags.body, "--body")
        : level.body()        ? Vec2{level.body()->bounds().width, level.body()->bounds().height}
        : !saved.body.empty() ? parse_size(saved.body, "the level's property solid2d.body")
                              : Vec2{10, detail::is_top_down(player->runner.mode) ? 6.0 : 14.0} * tile_factor(level);
    if (!size) {
        return size.error();
    }
    player->size = size.value();
    const Result<Vec2> spawn = flags.spawn.empty()
                                   ? level.spawn()
                                   : parse_pair(flags.spawn, ',', "--spawn must be a place in pixels, such as 64,128");
    if (spawn) {
        player->spawn = spawn.value();
    } else if (!flags.spawn.empty()) {
        return spawn.error();
    }
    return player;
}

} // namespace solid2d::cli
