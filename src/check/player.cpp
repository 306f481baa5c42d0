#include "check/player.hpp"

#include "base/errors.hpp"
#include "formats/json.hpp"
#include "level/model.hpp"
#include "level/words.hpp"
#include "load/evidence.hpp"
#include "movement/tunables.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

/// The size of tile that the presets and the default bodies suit.
constexpr double usual_tile = 16;

/// The rest of a name that starts with `solid2d.`, in any case, or else nothing. LDtk allows no dot, so `_` will do.
std::string after_prefix(const std::string& property) {
    constexpr std::size_t length = std::string_view("solid2d.").size();
    const std::string prefix = folded(property.substr(0, length));
    return property.size() > length && (prefix == "solid2d." || prefix == "solid2d") ? property.substr(length) : "";
}

/// Editors save whatever is typed into a new property as text.
std::vector<Property> values_of(const Property& property) {
    const auto* characters = std::get_if<std::string>(&property);
    if (characters == nullptr) {
        return {property};
    }
    if (const std::optional<Vec2> pair = parse_pair(*characters, ',')) {
        return {pair->x, pair->y};
    }
    if (const std::optional<double> number = parse_number(*characters)) {
        return {*number};
    }
    return {*characters == "true" || *characters == "false" ? Property(*characters == "true") : property};
}

std::vector<TunableChange> changes_in(const Level& level) {
    constexpr std::array<std::string_view, 5> others{"", "allow", "body", "preset", "rules"};
    std::vector<TunableChange> changes;
    for (const auto& [key, property] : level.properties()) {
        if (const std::string name = after_prefix(key); std::ranges::count(others, folded(name)) == 0) {
            changes.push_back({name, values_of(property), "the level's property " + in_quotes(key)});
        }
    }
    return changes;
}

Result<> apply_changes(Runner& runner, const std::vector<TunableChange>& changes) {
    for (const TunableChange& change : changes) {
        std::string path = change.name;
        const std::size_t length = std::min(path.find('.'), path.size());
        const std::string wanted = folded(path.substr(0, length));
        for_each_tunable([&](auto field) {
            if (folded(field.name) == wanted) {
                path.replace(0, length, field.name);
            }
        });
        if (const Result<> done = set_tunable(runner, path, change.values); !done) {
            return at(change.origin, done.error());
        }
    }
    return {};
}

double tile_factor(const Level& level) {
    return std::min(level.tile_size().x, level.tile_size().y) / usual_tile;
}

/// Seen from the side, ground is solid and leaves most of the map open. Seen from above, it is free and is everywhere.
bool looks_top_down(const LevelData& level) {
    const auto surrounds_spawn = [&](const Layer& layer) {
        return level.spawn &&
               std::ranges::all_of(
                   std::array<Vec2, 5>{{{0, -0.5}, {-1, -1.5}, {1, -1.5}, {-1, 0.5}, {1, 0.5}}}, [&](Vec2 side) {
                       const Vec2 offset{side.x * level.tile_size.x, side.y * level.tile_size.y};
                       return palette_index_under(layer, level.objects[*level.spawn].position + offset) != 0;
                   });
    };
    const auto is_floor = [&](const Layer& layer) {
        const Statements said{subject_of(layer)};
        return said.name({Meaning::ground, Meaning::floor}) != nullptr && said.name(Meaning::scenery) == nullptr &&
               !layer.colliders && (fills_the_map(level, layer) || surrounds_spawn(layer));
    };
    return is_declared_top_down(level) || (!level.is_seen_from_the_side && std::ranges::any_of(level.layers, is_floor));
}

Result<Player> level_runner(const Level& level) {
    const LevelData& data = LevelAccess::data(level);
    // The game knows only of the rules file's runner, so the level's properties do not change that one.
    if (data.player.runner) {
        return Player{.preset = data.player.preset.empty() ? "platformer" : data.player.preset,
                      .runner = *data.player.runner};
    }
    const std::string named = level_setting(data, "preset");
    Player player{.preset = !named.empty() ? named : looks_top_down(data) ? "topdown" : "precision"};
    const Result<Runner> preset = Runner::preset(player.preset);
    if (!preset) {
        return at("the level's property solid2d.preset", preset.error());
    }
    player.runner = preset.value();
    enlarge(player.runner, named.empty() ? tile_factor(level) : 1);
    const std::vector<TunableChange> changes = changes_in(level);
    player.is_default = named.empty() && changes.empty();
    const Result<> applied = apply_changes(player.runner, changes);
    return applied ? Result<Player>(player) : applied.error();
}

Result<Player> base_runner(const PlayerChoice& choice, const Level& level) {
    if (choice.runner) {
        return Player{.runner = *choice.runner};
    }
    if (choice.preset.empty()) {
        return level_runner(level);
    }
    Player player{.preset = choice.preset, .runner = Runner::preset(choice.preset).value()};
    // The level's tunables were chosen for the level's preset.
    const bool is_levels = folded(choice.preset) == folded(level_setting(LevelAccess::data(level), "preset"));
    const Result<> applied = is_levels ? apply_changes(player.runner, changes_in(level)) : Result<>();
    return applied ? Result<Player>(player) : applied.error();
}

Result<Vec2> level_size(const Level& level, const Runner& runner) {
    if (const std::optional<Shape> body = level.body()) {
        return Vec2{body->bounds().width, body->bounds().height};
    }
    const std::string saved = level_setting(LevelAccess::data(level), "body");
    if (saved.empty()) {
        return Vec2{10, is_top_down(runner.mode) ? 6.0 : 14.0} * tile_factor(level);
    }
    const std::optional<Vec2> size = parse_pair(saved, 'x');
    if (!size || !Shape::footprint(size->x, size->y).validate().ok()) {
        return bad_argument(
            "the level's property solid2d.body must be a width and a height in pixels, such as 12x24, not {q}", saved);
    }
    return *size;
}

} // namespace

Result<Player> choose_player(const PlayerChoice& choice, const Level& level) {
    Result<Player> chosen = base_runner(choice, level);
    if (const Result<> applied = chosen ? apply_changes(chosen->runner, choice.changes) : chosen.error(); !applied) {
        return applied.error();
    }
    Player& player = chosen.value();
    player.is_default = player.is_default && choice.changes.empty();
    const Result<std::vector<std::string>> warnings = player.runner.validate();
    const Result<Vec2> size = !warnings     ? warnings.error()
                              : choice.size ? *choice.size
                                            : level_size(level, player.runner);
    if (!size) {
        return size.error();
    }
    player.warnings = warnings.value();
    player.size = size.value();
    const Result<Vec2> spawn = choice.spawn ? *choice.spawn : level.spawn();
    player.spawn = spawn ? std::optional(spawn.value()) : std::nullopt;
    return chosen;
}

std::uint32_t player_layer(const Level& level) {
    const std::uint32_t mask = LevelAccess::data(level).colliders.mask;
    return mask == 0 ? BodyDef{}.layer : mask & (~mask + 1);
}

} // namespace solid2d::detail
