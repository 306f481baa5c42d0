#include "player_flags.hpp"

#include "base/errors.hpp"
#include "numbers.hpp"

#include <algorithm>

namespace solid2d::cli {

using detail::bad_argument;
using detail::in_quotes;

namespace {

Result<detail::TunableChange> parse_setting(const std::string& setting) {
    const std::string origin = "--set " + in_quotes(setting);
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) {
        return bad_argument("{}: write it as TUNABLE=VALUE, such as gravity=900", origin);
    }
    const std::string value = setting.substr(equals + 1);
    std::vector<Property> values{value == "true" || value == "false" ? Property(value == "true") : value};
    if (const auto numbers = parse_numbers(value, ',')) {
        values.assign(numbers->begin(), numbers->end());
    }
    return detail::TunableChange{setting.substr(0, equals), values, origin};
}

Result<Vec2> parse_pixels(const std::string& text, char separator, const std::string& expected) {
    const auto numbers = parse_numbers(text, separator);
    if (!numbers || numbers->size() != 2 || !detail::within({(*numbers)[0], (*numbers)[1]}, max_coordinate)) {
        return bad_argument("{}, not {q}", expected, text);
    }
    return Vec2{(*numbers)[0], (*numbers)[1]};
}

} // namespace

std::vector<Option> player_options(PlayerFlags& flags) {
    const auto option = [](const char* name, const char* value_name, const std::string& help, auto* target) {
        return Option{.names = name, .value_name = value_name, .help = help, .target = target, .group = "The player"};
    };
    return {
        option("--preset", "NAME",
               "platformer, precision, topdown or rpg. Default: the rules file's runner, the level's property "
               "solid2d.preset, or else precision, scaled to the tiles",
               &flags.preset),
        option("--set", "TUNABLE=VALUE", "Changes the preset: gravity=900, wall_jump=120,300, airJumps=1",
               &flags.settings),
        option("--body", "WxH",
               "The size of the body in pixels. Default: the rules file's, or one that suits the tiles", &flags.body),
        option("--spawn", "X,Y", "Where the feet start. Default: the level's spawn", &flags.spawn),
    };
}

Result<Vec2> parse_size(const std::string& flag, const std::string& text) {
    Result<Vec2> size = parse_pixels(text, 'x', flag + " must be a width and a height in pixels, such as 12x24");
    if (const Result<> valid = size ? Shape::footprint(size->x, size->y).validate() : Result<>(); !valid) {
        return detail::at(flag, valid.error());
    }
    return size;
}

Result<detail::PlayerChoice> parse_player(const PlayerFlags& flags) {
    detail::PlayerChoice choice{.preset = flags.preset};
    if (const Result<Runner> preset = flags.preset.empty() ? Runner{} : Runner::preset(flags.preset); !preset) {
        return detail::at("--preset", preset.error());
    }
    for (const std::string& setting : flags.settings) {
        const Result<detail::TunableChange> change = parse_setting(setting);
        if (!change) {
            return change.error();
        }
        choice.changes.push_back(change.value());
    }
    if (!flags.body.empty()) {
        const Result<Vec2> size = parse_size("--body", flags.body);
        if (!size) {
            return size.error();
        }
        choice.size = size.value();
    }
    if (!flags.spawn.empty()) {
        const Result<Vec2> spawn = parse_pixels(flags.spawn, ',', "--spawn must be a place in pixels, such as 64,128");
        if (!spawn) {
            return spawn.error();
        }
        choice.spawn = spawn.value();
    }
    return choice;
}

Result<Player> choose_player(const PlayerFlags& flags, const Level& level) {
    const Result<detail::PlayerChoice> choice = parse_player(flags);
    Result<Player> player = choice ? detail::choose_player(choice.value(), level) : choice.error();
    if (player) {
        std::ranges::for_each(player->warnings, warn);
    }
    return player;
}

} // namespace solid2d::cli
