#include "formats/tiled/properties.hpp"

#include "formats/files.hpp"
#include "formats/json.hpp"
#include "level/vocabulary.hpp"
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

bool is_in_a_list(const NameSet& lists, std::string_view name) {
    for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
        if (lists.contains(name.substr(0, dot))) {
            return true;
        }
    }
    return false;
}

std::string enum_word(const std::vector<std::string>& words, bool is_flags, double number) {
    const auto value = static_cast<std::uint32_t>(std::clamp<double>(number, 0, UINT32_MAX));
    std::string word;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (is_flags ? i < 32 && (value >> i & 1) != 0 : value == i) {
            word += format_text(word.empty() ? "{}" : ",{}", words[i]);
        }
    }
    return is_flags && value == 0 ? "none" : word;
}

} // namespace

void TiledProperties::inherit(const TiledProperties& base, std::string_view prefix) {
    for (const auto& [own_name, value] : base.values) {
        const std::string name = format_text("{}{}", prefix, own_name);
        if (!is_in_a_list(lists, name) && values.try_emplace(name, value).second &&
            base.references.contains(own_name)) {
            references.insert(name);
        }
    }
    for (const std::string& list : base.lists) {
        lists.insert(format_text("{}{}", prefix, list));
    }
}

std::int64_t TiledProperties::weight() const {
    return weight_of(values) + weight_of(std::vector<std::string>(lists.begin(), lists.end()));
}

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
    read_types(document.root().object(), folder_of(document.file_name()));
    if (!named.empty()) {
        map.root().check(document.outcome());
    } else if (document.failed()) {
        context_.warn("the classes' defaults are left out: {}", document.error().message);
        classes_.clear();
    }
}

void TiledProject::read_types(Node root, const std::string& folder) {
    for (const Node definition : root["propertyTypes"]) {
        if (definition["type"].says("class")) {
            std::optional<Node>& first = classes_[definition["name"].text()].unread;
            first = first.value_or(definition);
        } else if (definition["type"].says("enum")) {
            Enum& made =
                enums_[definition["name"].text()] = {.is_flags = definition["valuesAsFlags"].boolean_or(false)};
            for (const Node word : definition["values"]) {
                made.words.push_back(word.text());
            }
        }
    }
    for (const auto& entry : classes_) {
        define_class(entry.first, folder, 0);
    }
    if (const Node reference = root["objectTypesFile"]; !reference.says("")) {
        read_object_types(reference, folder);
    }
}

// Where Tiled kept the classes of objects before 1.9. A project may name one that has since been deleted.
void TiledProject::read_object_types(Node reference, const std::string& folder) {
    Document document{resolve_path(folder, reference.string())};
    context_.load(document);
    const Node root = document.root();
    const std::string own_folder = folder_of(document.file_name());
    for (const Node type : root) {
        if (!type.is_object()) {
            continue;
        }
        TiledProperties members;
        for (const Node member : children_of(type, "properties", "property")) {
            const Node value = member["default"] ? member["default"] : member["value"];
            read_value(value, type_of(member), member["name"].text(), {members, own_folder});
        }
        classes_.try_emplace(type["name"].text(), Class{.members = std::move(members)});
    }
    if (document.failed()) {
        context_.warn("the object types' defaults are left out: {}", document.error().message);
    }
}

void TiledProject::define_class(const std::string& name, const std::string& folder, int depth) {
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
    TiledProperties members;
    for (const Node member : (*definition)["members"]) {
        const Type& type = found->second.member_types[member["name"].text()] = type_of(member);
        define_class(type.custom, folder, depth + 1);
        for (const Node item : type.kind == "list" ? children_of(member, "value", "item") : std::vector<Node>{}) {
            define_class(type_of(item).custom, folder, depth + 1);
        }
        read_property(member, member["name"].text(), {members, folder});
    }
    found->second.members = std::move(members);
}

TiledProject::Type TiledProject::type_of(Node property) {
    return {std::string{property["type"].string_or("string")},
            property[property["propertytype"] ? "propertytype" : "propertyType"].text_or_empty()};
}

void TiledProject::read_property(Node property, const std::string& name, Target target) {
    const Type type = type_of(property);
    const bool holds_elements = property.is_xml() && (type.kind == "list" || type.kind == "class");
    const bool holds_text = property.is_xml() && !property["value"];
    read_value(holds_elements ? property : property[holds_text ? "#text" : "value"], type, name, target);
}

void TiledProject::read_value(Node value, const Type& type, const std::string& name, Target target) {
    if (type.kind == "class") {
        read_members(value, type.custom, name, target);
        add_defaults(type.custom, target.properties, value, format_text("{}.", name));
    } else if (type.kind == "list") {
        target.properties.lists.insert(name);
        std::size_t index = 0;
        for (const Node item : value) {
            if (item.is_object() && (item.is_xml() ? item.key() == "item" : item["type"] && item["value"])) {
                read_property(item, format_text("{}.{}", name, index++), target);
            } else if (!item.is_xml()) {
                context_.set_property(target.properties.values, format_text("{}.{}", name, index++), item);
            }
        }
    } else if (type.kind == "object") {
        context_.set_property(target.properties.values, name, object_id(value), value);
        target.properties.references.insert(name);
    } else {
        read_scalar(value, type, name, target);
    }
}

void TiledProject::read_members(Node value, const std::string& class_name, const std::string& name, Target target) {
    if (value.is_xml()) {
        for (const Node member : children_of(value["properties"], "", "property")) {
            read_property(member, format_text("{}.{}", name, member["name"].string()), target);
        }
        return;
    }
    if (!value.is_object()) {
        context_.set_property(target.properties.values, name, value);
        return;
    }
    // JSON gives a member's value alone, and leaves its type to the class.
    const auto definition = classes_.find(class_name);
    for (const Node member : value) {
        Type type{member.is_array() ? "list" : member.is_object() ? "class" : "string"};
        if (definition != classes_.end()) {
            const auto declared = definition->second.member_types.find(member.key());
            type = declared != definition->second.member_types.end() ? declared->second : type;
        }
        read_value(member, type, format_text("{}.{}", name, member.key()), target);
    }
}

void TiledProject::read_scalar(Node value, const Type& type, const std::string& name, Target target) {
    Properties& values = target.properties.values;
    const bool is_file = type.kind == "file" || is_setting(name, "rules");
    if (is_file && value.is_string() && !value.string().empty() && target.folder != home_) {
        context_.set_property(values, name, relative_path(home_, resolve_path(target.folder, value.string())), value);
    } else if (value.is_string() || !value) {
        context_.set_property(values, name, typed(type.kind, value.string_or("")), value);
    } else {
        context_.set_property(values, name, value);
    }
    const auto set = values.find(name);
    const double* number = set != values.end() ? std::get_if<double>(&set->second) : nullptr;
    if (number != nullptr && (type.kind == "int" || type.kind == "float")) {
        context_.declare_number(name, type.kind == "float");
    }
    if (const auto known = enums_.find(type.custom);
        number != nullptr && known != enums_.end() && meaning_of_property(name) != Meaning::nothing) {
        const std::string word = enum_word(known->second.words, known->second.is_flags, *number);
        context_.set_property(values, name + enum_word_suffix, word, value);
    }
}

TiledProperties TiledProject::read_properties(Node owner, const std::string& folder) {
    TiledProperties properties;
    const Node list = owner["properties"];
    if (list.is_object() && !list.is_xml()) {
        // Before Tiled 1.2, JSON had an object of names and values.
        properties.values = context_.properties_from(list);
        return properties;
    }
    for (const Node property : children_of(list.is_xml() ? list : owner, "properties", "property")) {
        read_property(property, property["name"].text(), {properties, folder});
    }
    return properties;
}

void TiledProject::add_defaults(const std::string& class_name, TiledProperties& properties, Node source,
                                std::string_view prefix) {
    const auto found = classes_.find(class_name);
    if (found == classes_.end() || source.failed()) {
        return;
    }
    const TiledProperties& members = found->second.members;
    const std::int64_t names = std::ssize(members.values) + std::ssize(members.lists);
    if (source.check(context_.builder.grow(members.weight() + std::ssize(prefix) * names))) {
        properties.inherit(members, prefix);
    }
}

Properties TiledProject::read_with_defaults(Node owner, const std::string& class_name, const std::string& folder) {
    TiledProperties properties = read_properties(owner, folder);
    add_defaults(class_name, properties, owner);
    return std::move(properties.values);
}

} // namespace solid2d::detail
