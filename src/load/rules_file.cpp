#include "load/rules_file.hpp"

#include "formats/files.hpp"
#include "formats/json.hpp"
#include "formats/load_context.hpp"
#include "level/hazards.hpp"
#include "level/words.hpp"
#include "scene/fields.hpp"

namespace solid2d::detail {
namespace {

/// "12x24", [12, 24], or a scene's {"box": [x, y, width, height]}.
Shape read_player_body(Node node) {
    if (node.is_object()) {
        Fields fields(node);
        const std::vector<double> box = fields.take("box").numbers(4);
        fields.refuse_other_keys();
        return Shape::box(box[0], box[1], box[2], box[3]);
    }
    if (node.is_array()) {
        return Shape::footprint(node.point().x, node.point().y);
    }
    const std::string_view size = node.is_string() ? node.string() : "";
    const std::size_t cross = size.find('x');
    const auto width = parse_number(size.substr(0, cross));
    const auto height = cross == std::string_view::npos ? std::nullopt : parse_number(size.substr(cross + 1));
    if (!width || !height) {
        node.fail("must be a width and a height in pixels, such as [12, 24]");
    }
    return Shape::footprint(width.value_or(1), height.value_or(1));
}

void read_rules(Node root, const std::string& folder, RulesFile& file) {
    Fields fields(root);
    level_option_keys(fields.into(file.options));
    placement_keys(fields.into(file.placement));
    fields.read("runner", file.player.runner);
    if (const Node body = fields.take("body")) {
        body.check(file.player.body.emplace(read_player_body(body)).validate());
    }
    fields.refuse_other_keys();
    file.player.preset = root["runner"]["preset"].text_or_empty();
    if (root["rules"]) {
        root["rules"].fail("a rules file cannot name another");
    }
    if (!within(file.placement.offset, max_coordinate)) {
        root["offset"].fail(out_of_range("offset", file.placement.offset, max_coordinate));
    }
    for (std::string* path : {&file.options.collision, &file.options.project}) {
        *path = path->empty() ? "" : resolve_path(folder, *path);
    }
    if (const Result<UserRules> rules = parse_user_rules(file.options); root.check(rules)) {
        file.rules = rules.value();
    }
    if (const Result<std::vector<BodyRule>> rules = parse_body_rules(file.options); root.check(rules)) {
        file.body_rules = rules.value();
    }
    if (const Result<std::vector<LevelSelector>> hazards = parse_hazards(file.options.hazard); root.check(hazards)) {
        file.hazards = hazards.value();
    }
}

void shift(Rect& box, Vec2 offset) {
    box = {box.x + offset.x, box.y + offset.y, box.width, box.height};
}

} // namespace

Result<RulesFile> read_rules_file(const std::string& path, const FileSource& files) {
    Document document{path};
    if (const std::optional<std::string> bytes = read_file_of(document, files)) {
        if (first_character(*bytes) != '{') {
            document.fail("a rules file is a JSON object, and this file does not start with {");
        }
        parse_json(*bytes, document);
    }
    RulesFile file;
    if (!document.failed()) {
        read_rules(document.root(), folder_of(path), file);
    }
    return document.failed() ? Result<RulesFile>{document.error()} : file;
}

std::string level_setting(const LevelData& level, std::string_view name) {
    for (const auto& [key, value] : level.properties) {
        const auto* characters = std::get_if<std::string>(&value);
        if (characters != nullptr && is_setting(key, name)) {
            return *characters;
        }
    }
    return "";
}

void shift_level(LevelData& level, Vec2 offset) {
    shift(level.bounds, offset);
    for (Rect& neighbour : level.neighbours) {
        shift(neighbour, offset);
    }
    for (Layer& layer : level.layers) {
        layer.grid.layout.origin += offset;
        for (ArtStamp& stamp : layer.stamps) {
            stamp.sprite.origin += offset;
            stamp.sprite.baseline += offset.y;
        }
    }
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        LevelObject& object = level.objects[i];
        object.position += offset;
        shift(object.bounds, offset);
        for (Vec2& point : object.path) {
            point += offset;
        }
        level.object_models[i].geometry.place.origin += offset;
    }
}

} // namespace solid2d::detail
