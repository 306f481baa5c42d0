// From a Scene to a scene file's text, with a line for each body, row and stretch.
#include "movement/tunables.hpp"
#include "scene/json_writer.hpp"
#include "scene/tiles.hpp"

#include <algorithm>

namespace solid2d::detail {

namespace {

/// A visitor for the functions of keys.hpp, which writes the fields that are not at their defaults.
template <class T> auto changed_fields(JsonWriter& json, const T& object, const T& base = {}) {
    return [&json, &object, plain = base](const char* key, auto member) {
        if (!same_value(std::invoke(member, object), std::invoke(member, plain))) {
            json.field(key, std::invoke(member, object));
        }
    };
}

/// The box that these points are the corners of, if a file can give it exactly.
std::optional<Rect> as_box(const std::vector<Vec2>& points) {
    if (points.size() != 4) {
        return {};
    }
    const Vec2 low{std::min(points[0].x, points[2].x), std::min(points[0].y, points[2].y)};
    const Vec2 high{std::max(points[0].x, points[2].x), std::max(points[0].y, points[2].y)};
    const Vec2 size = high - low;
    const auto is_corner = [&](Vec2 p) { return (p.x == low.x || p.x == high.x) && (p.y == low.y || p.y == high.y); };
    if (low + size != high || !std::all_of(points.begin(), points.end(), is_corner)) {
        return {};
    }
    return Rect{low.x, low.y, size.x, size.y};
}

void write_piece(JsonWriter& json, const Piece& piece) {
    const Vec2 a = piece.points.front();
    const Vec2 b = piece.points.back();
    if (const std::optional<Rect> box = as_box(piece.points)) {
        json.field("box", box);
    } else if (piece.points.size() > 2) {
        json.key("polygon").list(piece.points);
    } else if (piece.points.size() == 1) {
        json.key("circle").list(std::array{a.x, a.y, piece.radius});
    } else if (piece.radius > 0) {
        json.key("capsule").list(std::array{a.x, a.y, b.x, b.y, piece.radius});
    } else {
        json.key("segment").list(std::array{a.x, a.y, b.x, b.y});
    }
}

void write_shape(JsonWriter& json, const std::optional<Shape>& shape) {
    if (!shape) {
        return;
    }
    const std::vector<Piece> pieces = shape->pieces();
    if (pieces.size() == 1) {
        write_piece(json, pieces[0]);
        return;
    }
    json.key("compound").open('[');
    for (const Piece& piece : pieces) {
        write_piece(json.open('{'), piece);
        json.close('}');
    }
    json.close(']');
}

/// The runner as its differences from a preset, or from the defaults if `preset` is empty.
std::string runner_text(const Runner& runner, std::string_view preset, const Runner& base) {
    JsonWriter json;
    json.open('{');
    if (!preset.empty()) {
        json.field("preset", preset);
    }
    for_each_tunable([changed = changed_fields(json, runner, base)](auto field) { changed(field.name.data(), field); });
    return json.close('}').text();
}

void write_runner(JsonWriter& json, const std::optional<Runner>& runner) {
    if (!runner) {
        return;
    }
    std::string shortest;
    for (const std::string_view preset : {"platformer", "precision", "topdown", "rpg"}) {
        const Runner base = Runner::preset(preset).value();
        const std::string text = runner_text(*runner, preset, base);
        if (base.preset_mode == runner->preset_mode && (shortest.empty() || text.size() < shortest.size())) {
            shortest = text;
        }
    }
    json.key("runner").raw(shortest.empty() ? runner_text(*runner, "", {}) : shortest);
}

std::string body_text(const SceneBody& body) {
    JsonWriter json;
    json.open('{').field("name", body.def.name);
    body_keys<BodyDef>(changed_fields(json, body.def));
    write_shape(json, body.def.shape);
    changed_fields(json, body)("parent", &SceneBody::parent);
    write_runner(json, body.runner);
    return json.close('}').text();
}

std::string level_text(const SceneLevel& level) {
    JsonWriter json;
    json.open('{').field("path", level.path);
    level_option_keys(changed_fields(json, level.options));
    placement_keys(changed_fields(json, level.placement));
    return json.close('}').text();
}

std::string tile_character(std::uint32_t id) {
    return {id == 0 ? empty_tile_character : static_cast<char>(id)};
}

void write_tile_edit(JsonWriter& json, const TileEdit& edit) {
    json.key("set_tile").open('[').value(edit.cell.column).value(edit.cell.row);
    if (edit.layer == scene_tiles_name) {
        json.value(tile_character(edit.tile)).close(']');
    } else {
        json.value(edit.tile).close(']').field("tile_layer", edit.layer);
    }
    if (edit.flips) {
        json.key("flips").object(*edit.flips);
    }
}

void write_action(JsonWriter& json, const Action& action) {
    const auto changed = changed_fields(json, action);
    json.open('{');
    changed("body", &Action::body);
    body_action_keys(changed);
    body_keys<BodyChange>(changed_fields(json, action.change));
    write_runner(json, action.runner);
    world_action_keys(changed);
    write_shape(json, action.shape);
    filter_keys(changed_fields(json, action.filter));
    settings_keys(changed_fields(json, action.settings));
    changed("remove_level", &Action::remove_level);
    if (action.add_level) {
        json.key("add_level").raw(level_text(*action.add_level));
    }
    if (action.set_tile) {
        write_tile_edit(json, *action.set_tile);
    }
    if (action.add) {
        json.key("add").raw(body_text(*action.add));
    }
    json.close('}');
}

std::string actions_text(const std::vector<Action>& actions) {
    JsonWriter json;
    json.open('[');
    for (const Action& action : actions) {
        write_action(json, action);
    }
    return json.close(']').text();
}

bool only_moves(const std::vector<Action>& actions) {
    std::vector<Action> moves;
    moves.reserve(actions.size());
    for (const Action& a : actions) {
        moves.push_back({a.body, a.move, a.response});
        input_keys([&](const char* /*key*/, auto field) { field(moves.back()) = field(a); });
    }
    return actions_text(moves) == actions_text(actions);
}

std::vector<std::string> stretch_lines(const std::vector<Stretch>& script) {
    std::vector<std::string> lines;
    for (auto stretch = script.begin(); stretch != script.end();) {
        const Stretch& first = *stretch;
        const std::string actions = actions_text(first.actions);
        const bool joinable = only_moves(first.actions);
        std::int32_t frames = first.frames;
        for (++stretch; joinable && stretch != script.end() && actions_text(stretch->actions) == actions; ++stretch) {
            frames += stretch->frames;
        }
        JsonWriter json;
        json.open('{').field("frames", frames);
        if (!first.actions.empty()) {
            json.key("do").raw(actions);
        }
        lines.push_back(json.close('}').text());
    }
    return lines;
}

std::string list_of_lines(const std::vector<std::string>& lines) {
    std::string text = "[";
    for (const std::string& line : lines) {
        text.append(&line == lines.data() ? "\n  " : ",\n  ").append(line);
    }
    return text + "\n]";
}

void write_tiles(JsonWriter& json, const SceneTiles& tiles) {
    json.key("tiles").open('{').field("size", tiles.size);
    tiles_keys(changed_fields(json, tiles));
    if (!tiles.legend.empty()) {
        json.key("legend").open('{');
        for (const TileDef& tile : tiles.legend) {
            json.key(tile_character(tile.id)).open('{');
            tile_keys(changed_fields(json, tile));
            write_shape(json, tile.shape);
            json.close('}');
        }
        json.close('}');
    }
    std::vector<std::string> rows(tiles.rows.size());
    std::transform(tiles.rows.begin(), tiles.rows.end(), rows.begin(),
                   [](const std::string& row) { return JsonWriter().value(row).text(); });
    json.key("rows").raw(list_of_lines(rows)).close('}');
}

} // namespace

std::string write_scene(const Scene& scene) {
    JsonWriter json;
    json.open('{').field("version", scene_version);
    changed_fields(json, scene)("dt", &Scene::dt);
    settings_keys(changed_fields(json, scene.settings));
    if (scene.level) {
        json.key("level").raw(level_text(*scene.level));
    }
    if (scene.tiles) {
        write_tiles(json, *scene.tiles);
    }
    if (scene.hazards.mask != 0 || !scene.hazards.tiles.empty() || !scene.hazards.of_levels) {
        json.key("hazards")
            .open('{')
            .field("mask", scene.hazards.mask)
            .field("of_levels", scene.hazards.of_levels)
            .key("tiles")
            .list(scene.hazards.tiles)
            .close('}');
    }
    std::vector<std::string> bodies(scene.bodies.size());
    std::transform(scene.bodies.begin(), scene.bodies.end(), bodies.begin(), body_text);
    json.key("bodies").raw(list_of_lines(bodies));
    json.key("script").raw(list_of_lines(stretch_lines(scene.script)));
    return json.close('}').text() + "\n";
}

} // namespace solid2d::detail
