// From a scene file's text to a Scene.
#include "base/errors.hpp"
#include "formats/files.hpp"
#include "formats/json.hpp"
#include "level/advice.hpp"
#include "scene/fields.hpp"
#include "scene/tiles.hpp"

#include <limits>

namespace solid2d::detail {

namespace {

class SceneReader {
public:
    SceneReader(const std::string& path, const FileSource& files) : document_(path), files_(files) {}

    Result<Scene> read(std::string_view bytes) {
        if (first_character(bytes) != '{') {
            document_.fail("a scene is a JSON object, and this file does not start with {");
        }
        parse_json(bytes, document_);
        if (!document_.failed()) {
            read_root(document_.root());
        }
        if (document_.failed()) {
            Error error = document_.error();
            error.message += culprit_;
            return error;
        }
        return std::move(scene_);
    }

private:
    void read_root(Node root) {
        Fields fields(root);
        const Node version = fields.take("version");
        // A later version has keys that this one does not know, so this is judged first.
        if (version && version.number() != scene_version) {
            version.fail("this solid2d reads scenes of version {}, not {}", scene_version, version.number());
        }
        const Node dt = fields.take("dt");
        settings_keys(fields.into(scene_.settings));
        const Node tiles = fields.take("tiles");
        const Node level = fields.take("level");
        const Node hazards = fields.take("hazards");
        const Node bodies = fields.take("bodies");
        const Node script = fields.take("script");
        fields.refuse_other_keys();
        if (!version) {
            root.fail("a scene needs \"version\": {}", scene_version);
        }
        if (dt) {
            scene_.dt = dt.number(0, max_dt);
        }
        if (tiles) {
            read_tiles(tiles, scene_.tiles.emplace());
        }
        if (level) {
            read_level(level, scene_.level.emplace());
        }
        if (hazards) {
            read_hazards(hazards);
        }
        if (bodies.size() > max_scene_bodies) {
            bodies.fail("there are more bodies than the limit of {}", max_scene_bodies);
        }
        read_list(bodies, scene_.bodies, &SceneReader::read_body);
        read_list(script, scene_.script, &SceneReader::read_stretch);
    }

    template <class T> void read_list(Node list, std::vector<T>& out, void (SceneReader::*read_one)(Node, T&)) {
        for (const Node element : list ? list.array() : list) {
            (this->*read_one)(element, out.emplace_back());
        }
    }

    void read_tiles(Node node, SceneTiles& tiles) {
        Fields fields(node);
        if (const Node size = fields.take("size")) {
            tiles.size = size.is_array() ? size.point() : Vec2{size.number(), size.number()};
            if (!(tiles.size.x > 0 && tiles.size.y > 0)) {
                size.fail("must be more than 0");
            }
        }
        tiles_keys(fields.into(tiles));
        read_legend(fields.take("legend"), tiles);
        const Node rows = fields.take("rows");
        fields.refuse_other_keys();
        for (const Node row : rows.array()) {
            tiles.rows.emplace_back(read_tile_characters(row, tiles));
        }
        if (tiles.rows.size() > max_scene_cells / column_count(tiles)) {
            rows.fail("there are more cells than the limit of {}", max_scene_cells);
        }
    }

    static void read_legend(Node legend, SceneTiles& tiles) {
        for (const Node entry : legend ? legend.object() : legend) {
            if (entry.key().size() != 1 || is_tile_character(tiles, entry.key()[0])) {
                entry.fail("a legend's key must be one ASCII character that has no meaning yet");
                return;
            }
            TileDef& tile = tiles.legend.emplace_back();
            tile.id = tile_id_of(entry.key()[0]);
            Fields fields(entry);
            tile_keys(fields.into(tile));
            tile.shape = fields.shape();
            fields.refuse_other_keys();
        }
    }

    static std::string_view read_tile_characters(Node node, const SceneTiles& tiles) {
        const std::string_view characters = node.string();
        for (std::size_t column = 0; column < characters.size(); ++column) {
            if (!is_tile_character(tiles, characters[column])) {
                node.fail("{} in column {} is no tile: use one of {} or a \"legend\"",
                          json_string(characters.substr(column, 1)), column, built_in_tile_characters);
                break;
            }
        }
        return characters;
    }

    void read_hazards(Node node) {
        Fields fields(node);
        fields.read("mask", scene_.hazards.mask);
        fields.read("of_levels", scene_.hazards.of_levels);
        const Node tiles = fields.take("tiles");
        fields.refuse_other_keys();
        for (const Node tile : tiles ? tiles.array() : tiles) {
            if (tile.is_number() || !scene_.tiles) {
                read_value(tile, scene_.hazards.tiles.emplace_back());
                continue;
            }
            for (const char character : read_tile_characters(tile, *scene_.tiles)) {
                scene_.hazards.tiles.push_back(tile_id_of(character));
            }
        }
    }

    [[nodiscard]] std::string beside_scene(std::string_view path) const {
        return path.empty() ? "" : resolve_path(folder_of(document_.file_name()), path);
    }

    void read_level(Node node, SceneLevel& out) {
        Fields fields(node);
        const Node path = fields.take("path");
        level_option_keys(fields.into(out.options));
        placement_keys(fields.into(out.placement));
        fields.refuse_other_keys();
        out.path = path.string();
        for (std::string* each : out.paths()) {
            *each = beside_scene(*each);
        }
        if (document_.failed()) {
            return;
        }
        const Result<std::string> bytes =
            files_.read ? files_.read(out.path)
                        : Error{ErrorKind::missing_file, format_text("{}: no such file", out.path)};
        const Result<Level> level = bytes ? load_level(out.path, bytes.value(), files_, out.options) : bytes.error();
        if (!node.check(level)) {
            return;
        }
        out.level = level.value();
        std::ranges::copy(warnings_in(Terms::json, out.level), std::back_inserter(scene_.warnings));
    }

    /// Call it once all about a body has been read, so that an error or warning among that names the body.
    void attribute_to(const std::string& body, const std::optional<Runner>& runner) {
        const std::string attribution = attribution_to(body);
        if (document_.failed()) {
            culprit_ = attribution;
        } else if (runner) {
            for (const std::string& warning : runner->validate().value()) {
                scene_.warnings.push_back(format_text("{}: {}{}", document_.file_name(), warning, attribution));
            }
        }
    }

    void read_body(Node node, SceneBody& body) {
        Fields fields(node);
        fields.read("name", body.def.name);
        body_keys<BodyDef>(fields.into(body.def));
        const std::optional<Shape> shape = fields.shape();
        fields.read("parent", body.parent);
        fields.read("runner", body.runner);
        fields.refuse_other_keys();
        if (body.def.name.empty()) {
            node.fail("a body needs a \"name\"");
        } else if (!shape) {
            node.fail("a body needs a shape: box, circle, capsule, segment, polygon, polyline or compound");
        } else if (body.runner && body.def.type != BodyType::character && body.def.type != BodyType::none) {
            node.fail("a runner needs \"type\": \"character\"");
        } else {
            body.def.shape = *shape;
        }
        attribute_to(body.def.name, body.runner);
    }

    void read_stretch(Node node, Stretch& stretch) {
        Fields fields(node);
        const Node frames = fields.take("frames");
        const Node actions = fields.take("do");
        fields.refuse_other_keys();
        stretch.frames = static_cast<std::int32_t>(frames.integer(0, max_scene_frames));
        frames_ += stretch.frames;
        if (frames_ > max_scene_frames) {
            frames.fail("the script has more frames than the limit of {}", max_scene_frames);
        }
        read_list(actions, stretch.actions, &SceneReader::read_action);
    }

    void read_action(Node node, Action& action) {
        Fields fields(node);
        const Node body = fields.take("body");
        if (!body) {
            read_world_action(node, fields, action);
            return;
        }
        action.body = body.string();
        body_action_keys(fields.into(action));
        body_keys<BodyChange>(fields.into(action.change));
        fields.read("runner", action.runner);
        action.shape = fields.shape();
        fields.refuse_other_keys();
        if (action.body.empty()) {
            body.fail("must be a body's name");
        } else if (action.response && !action.move) {
            node.fail("\"response\" needs a \"move\"; \"set_response\" changes a dynamic body's own");
        } else if (action.speed && !action.seek) {
            node.fail("\"speed\" needs a \"seek\"");
        }
        attribute_to(action.body, action.runner);
    }

    void read_world_action(Node node, Fields& fields, Action& action) {
        world_action_keys(fields.into(action));
        settings_keys(fields.into(action.settings));
        fields.read("remove_level", action.remove_level);
        action.remove_level = beside_scene(action.remove_level);
        if (action.query || action.find_path) {
            filter_keys(fields.into(action.filter));
            action.shape = fields.shape();
        }
        if (action.find_path) {
            fields.read("runner", action.runner);
        }
        if (action.cast && !action.query) {
            node.fail("\"cast\" needs \"query\", the point that it starts from");
        }
        if (const Node edit = fields.take("set_tile")) {
            fields.read("tile_layer", action.set_tile.emplace().layer);
            if (const Node flips = fields.take("flips")) {
                read_struct(flips, action.set_tile->flips.emplace());
            }
            read_tile_edit(edit, *action.set_tile);
        }
        const Node level = fields.take("add_level");
        const Node body = fields.take("add");
        fields.refuse_other_keys();
        if (action.find_path ? !action.shape : action.budget.has_value()) {
            node.fail(action.find_path ? "\"find_path\" needs a shape, such as \"box\""
                                       : "\"budget\" needs a \"find_path\"");
        }
        if (level) {
            read_level(level, action.add_level.emplace());
        }
        if (body && !document_.failed()) {
            read_body(body, action.add.emplace());
        }
    }

    void read_tile_edit(Node node, TileEdit& edit) const {
        if (node.array().size() != 3) {
            node.fail("expected [column, row, tile]");
        }
        const auto index = [](Node number) {
            constexpr std::int32_t limit = std::numeric_limits<std::int32_t>::max();
            return static_cast<std::int32_t>(number.integer(-limit, limit));
        };
        edit.cell = {index(node.at(0)), index(node.at(1))};
        const Node tile = node.at(2);
        if (edit.layer != scene_tiles_name || (!scene_.tiles && tile.is_number())) {
            read_value(tile, edit.tile);
        } else if (!scene_.tiles) {
            node.fail("the scene has no \"tiles\"; for a level's, give \"tile_layer\" and a tile's id");
        } else if (read_tile_characters(tile, *scene_.tiles).size() != 1) {
            tile.fail("expected one character");
        } else {
            edit.tile = tile_id_of(tile.string()[0]);
        }
    }

    Document document_;
    const FileSource& files_;
    Scene scene_;
    std::int32_t frames_ = 0;
    std::string culprit_;
};

} // namespace

std::string attribution_to(std::string_view body) {
    return body.empty() ? "" : format_text(" (body {})", json_string(body));
}

Result<Scene> read_scene(const std::string& path, std::string_view bytes, const FileSource& files) {
    return SceneReader(path, files).read(bytes);
}

} // namespace solid2d::detail
