#include "formats/tiled/properties.hpp"

#include "formats/files.hpp"
#include "formats/json.hpp"
#include "level/words.hpp"

#include <utility>

namespace solid2d::detail {
namespace {

constexpr int folders_searched_for_project = 5;

std::string find_project(const LoadContext& context, std::string folder) {
    for (int i = 0; i < folders_searched_for_project; ++i) {
        for (const std::string& name : context.list(folder)) {
            if (folded(name).ends_with(".tiledproject")) {
                return folder.append(name);
            }
        }
        folder = resolve_path(folder, "../");
    }
    return "";
}

/// For a value that was saved as text. Text that is not of its declared type stays text.
Property typed(std::string_view type, std::string_view characters) {
    if (const auto truth = type == "bool" ? truth_of_word(characters) : std::nullopt) {
        return *truth;
    }
    if (const auto number = type == "int" || type == "float" ? parse_number(characters) : std::nullopt) {
        return *number;
    }
    return std::string{characters};
}

} // namespace

std::vector<Node> children_of(Node parent, const char* key, const char* tag) {
    std::vector<Node> children;
    for (const Node child : parent.is_xml() ? parent : parent[key]) {
        if (!parent.is_xml() || (child.is_object() && child.key() == tag)) {
            children.push_back(child.object());
        }
    }
    if (parent.failed()) {
        children.clear();
    }
    return children;
}

std::string class_of(Node node) {
    return node[node["class"].says("") ? "type" : "class"].text_or_empty();
}

std::string object_id(Node node) {
    std::string id = node.is_string() ? node.text() : format_text("{}", node.integer_or(0, 0, INT32_MAX));
    return id == "0" ? "" : id;
}

void TiledProject::load(const Document& map) {
    const std::string& named = context_.options.project;
    Document document{named.empty() ? find_project(context_, folder_of(map.file_name())) : named};
    if (document.file_name().empty()) {
        return;
    }
    context_.load(document);
    read_classes(document.root().object());
    if (!named.empty()) {
        map.root().check(document.outcome());
    } else if (document.failed()) {
        context_.warn("the classes' defaults are left out: {}", document.error().message);
        classes_.clear();
    }
}

void TiledProject::read_classes(Node root) {
    for (const Node definition : root["propertyTypes"]) {
        if (definition["type"].says("class")) {
            std::optional<Node>& first = classes_[definition["name"].text()].unread;
            first = first.value_or(definition);
        }
    }
    for (const auto& entry : classes_) {
        define_class(entry.first, 0);
    }
}

void TiledProject::define_class(const std::string& name, int depth) {
    const auto found = classes_.find(name);
    const std::optional<Node> definition =
        found == classes_.end() ? std::nullopt : std::exchange(found->second.unread, {});
    if (!definition) {
        return;
    }
    if (depth > max_nesting) {
        definition->fail("classes are nested deeper than the limit of {}", max_nesting);
    }
    // Apart from the class until it is whole, since a class may name itself.
    Properties members;
    for (const Node member : (*definition)["members"]) {
        define_class(member["propertyType"].text_or_empty(), depth + 1);
        read_property(member, member["name"].text(), members, nullptr);
    }
    found->second.members.swap(members);
}

void TiledProject::read_property(Node property, const std::string& name, Properties& properties,
                                 std::vector<std::string>* references) {
    const std::string_view type = property["type"].string_or("string");
    const Node value = property.is_xml() && !property["value"] ? property["#text"] : property["value"];
    if (type == "list") {
        std::size_t index = 0;
        for (const Node item : children_of(property, "value", "item")) {
            read_property(item, format_text("{}.{}", name, index++), properties, references);
        }
    } else if (type == "class") {
        for (const Node member :
             property.is_xml() ? children_of(property["properties"], "", "property") : std::vector<Node>{}) {
            read_property(member, format_text("{}.{}", name, member["name"].string()), properties, references);
        }
        context_.set_property(properties, name, value);
        const Node class_name = property["propertytype"] ? property["propertytype"] : property["propertyType"];
        add_defaults(class_name.text_or_empty(), properties, property, format_text("{}.", name));
    } else if (type == "object") {
        context_.set_property(properties, name, object_id(value), property);
        if (references != nullptr) {
            references->push_back(name);
        }
    } else if (value.is_string() || !value) {
        context_.set_property(properties, name, typed(type, value.string_or("")), property);
    } else {
        context_.set_property(properties, name, value);
    }
}

void TiledProject::read_properties(Node owner, Properties& properties, std::vector<std::string>* references) {
    const Node list = owner["properties"];
    if (list.is_object() && !list.is_xml()) {
        // Before Tiled 1.2, JSON had an object of names and values.
        for (const Node value : list) {
            context_.set_property(properties, std::string{value.key()}, value);
        }
        return;
    }
    for (const Node property : children_of(list.is_xml() ? list : owner, "properties", "property")) {
        read_property(property, property["name"].text(), properties, references);
    }
}

void TiledProject::add_defaults(const std::string& class_name, Properties& properties, Node source,
                                std::string_view prefix) {
    const auto found = classes_.find(class_name);
    if (found == classes_.end() || source.failed() ||
        !source.check(context_.builder.grow(weight_of(found->second.members) +
                                            std::ssize(prefix) * std::ssize(found->second.members)))) {
        return;
    }
    for (const auto& [name, value] : found->second.members) {
        properties.try_emplace(format_text("{}{}", prefix, name), value);
    }
}

void TiledProject::read_with_defaults(Node owner, const std::string& class_name, Properties& properties) {
    read_properties(owner, properties);
    add_defaults(class_name, properties, owner);
}

} // namespace solid2d::detail
