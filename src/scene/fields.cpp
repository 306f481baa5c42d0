#include "scene/fields.hpp"

#include "base/set_field.hpp"
#include "formats/json.hpp"
#include "movement/tunables.hpp"

#include <algorithm>

namespace solid2d::detail {

namespace {

/// As JavaScript spells a setting, so that a game's own object of settings can be saved as it is.
std::string camel_case(std::string_view name) {
    std::string camel;
    for (std::size_t i = 0; i < name.size(); ++i) {
        camel += name[i] == '_' ? static_cast<char>(name[++i] - 'a' + 'A') : name[i];
    }
    return camel;
}

constexpr std::array shape_keys{"box", "circle", "capsule", "segment", "polygon", "polyline", "compound"};

Shape read_compound(Node node) {
    std::vector<Shape> parts;
    for (const Node part : node.array()) {
        Fields fields(part);
        const std::optional<Shape> shape = fields.shape();
        fields.refuse_other_keys();
        parts.push_back(shape.value_or(Shape()));
    }
    return Shape::compound(parts);
}

Shape read_shape(Node node) {
    const std::string_view kind = node.key();
    if (kind == "compound") {
        return read_compound(node);
    }
    if (kind == "polygon" || kind == "polyline") {
        std::vector<Vec2> points;
        read_value(node, points);
        return kind == "polygon" ? Shape::polygon(points) : Shape::polyline(points);
    }
    if (kind == "circle") {
        const std::vector<double> n = node.numbers(3);
        return Shape::circle(n[2], {n[0], n[1]});
    }
    if (kind == "capsule") {
        const std::vector<double> n = node.numbers(5);
        return Shape::capsule({n[0], n[1]}, {n[2], n[3]}, n[4]);
    }
    const std::vector<double> n = node.numbers(4);
    return kind == "box" ? Shape::box(n[0], n[1], n[2], n[3]) : Shape::segment({n[0], n[1]}, {n[2], n[3]});
}

/// Records the error of a failed call at this place in the file.
bool check_call(Node node, const Outcome& outcome) {
    if (!outcome) {
        node.fail("{}", outcome.error().message);
    }
    return outcome.ok();
}

} // namespace

void read_value(Node node, bool& out) {
    out = node.boolean();
}

void read_value(Node node, double& out) {
    out = node.number();
}

void read_value(Node node, std::int32_t& out) {
    out = static_cast<std::int32_t>(node.integer(INT32_MIN, INT32_MAX));
}

void read_value(Node node, std::uint32_t& out) {
    out = static_cast<std::uint32_t>(node.integer(0, all_layers));
}

void read_value(Node node, Vec2& out) {
    out = node.point();
}

void read_value(Node node, std::vector<Vec2>& out) {
    for (const Node point : node.array()) {
        out.push_back(point.point());
    }
}

void read_value(Node node, Rect& out) {
    const std::vector<double> n = node.numbers(4);
    out = {n[0], n[1], n[2], n[3]};
}

void read_value(Node node, std::string& out) {
    out = node.string();
}

void read_value(Node node, std::vector<std::string>& out) {
    if (node.is_string()) {
        out.emplace_back(node.string());
        return;
    }
    for (const Node element : node.array()) {
        out.emplace_back(element.string());
    }
}

void read_value(Node node, LayersByName& out) {
    for (const Node member : node.object()) {
        read_value(member, out[std::string(member.key())]);
    }
}

void read_value(Node node, SeekTarget& out) {
    if (node.type() != Node::Type::string) {
        out.point = node.point();
    } else if (out.body = node.string(); out.body.empty()) {
        node.fail("must be [x, y] or a body's name");
    }
}

void read_value(Node node, PathEnds& out) {
    if (node.array().size() != 2) {
        node.fail("expected [[x1, y1], [x2, y2]]");
    }
    out = {node.at(0).point(), node.at(1).point()};
}

void read_value(Node node, WallJump& out) {
    if (node.is_object()) {
        read_struct(node, out);
        return;
    }
    const std::vector<double> speeds = node.numbers(2);
    out = {speeds[0], speeds[1]};
}

void read_value(Node node, RunnerMode& out) {
    const Property word = std::string(node.string());
    check_call(node, set_value(out, "mode", "", {&word, 1}));
}

void read_value(Node node, Runner& out) {
    Fields fields(node);
    if (const Node name = fields.take("preset")) {
        if (const Result<Runner> preset = Runner::preset(name.string()); check_call(name, preset)) {
            out = preset.value();
        }
    }
    for_each_tunable([&](auto field) {
        static const std::string camel = camel_case(field.name);
        fields.read(node[camel.c_str()] ? camel.c_str() : field.name.data(), field(out));
    });
    fields.refuse_other_keys();
    check_call(node, out.validate());
}

std::size_t read_word(Node node, WordList words) {
    const auto found = std::find(words.begin(), words.end(), node.string());
    if (found == words.end()) {
        node.fail("{} is not one of {}", json_string(node.string()), comma_separated(words));
        return 0;
    }
    return static_cast<std::size_t>(found - words.begin());
}

Node Fields::take(const char* key) {
    known_.emplace_back(key);
    return node_[key];
}

std::optional<Shape> Fields::shape() {
    std::optional<Shape> shape;
    for (const char* key : shape_keys) {
        if (const Node value = take(key)) {
            if (shape) {
                value.fail("there is a shape already; list several under \"compound\"");
            }
            shape = read_shape(value);
            check_call(value, shape->validate());
        }
    }
    return shape;
}

void Fields::refuse_other_keys() const {
    if (!node_.is_object()) {
        return;
    }
    for (const Node member : node_) {
        const auto known = std::ranges::find(known_, member.key());
        if (known == known_.end()) {
            node_.fail("unknown key {}; the keys here are {}", json_string(member.key()), comma_separated(known_));
        } else if (node_[known->data()] != member) {
            node_.fail("the key {} is given twice", json_string(member.key()));
        }
    }
}

} // namespace solid2d::detail
