#include "load/rules_file.hpp"

#include "formats/files.hpp"
#include "formats/json.hpp"
#include "formats/load_context.hpp"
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
    const std::optional<Vec2> size = parse_pair(node.is_string() ? node.string() : "", 'x');
    if (!size) {
        node.fail("must be a width and a height in pixels, such as [12, 24]");
        return Shape::footprint(1, 1);
    }
    return Shape::footprint(size->x, size->y);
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
    if (Result<Selectors> selectors = parse_selectors(file.options); root.check(selectors)) {
        file.selectors = std::move(selectors).value();
    }
}

} // namespace

Result<Selectors> parse_selectors(const LevelOptions& options) {
    const Result<UserRules> rules = parse_user_rules(options);
    const Result<std::vector<BodyRule>> body_rules = rules ? parse_body_rules(options) : rules.error();
    if (!body_rules) {
        return body_rules.error();
    }
    Selectors selectors{rules.value(), body_rules.value()};
    for (const std::string& text : options.hazard) {
        const Result<LevelSelector> selector = LevelSelector::parse(text);
        if (!selector) {
            return at("hazard", selector.error());
        }
        selectors.hazards.push_back(selector.value());
    }
    return selectors;
}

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

} // namespace solid2d::detail
