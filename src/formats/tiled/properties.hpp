// Tiled's custom properties and classes, in XML and in old and new JSON.
#pragma once

#include "formats/load_context.hpp"

namespace solid2d::detail {

/// The elements of the JSON list `key`, or the XML children called `tag`.
[[nodiscard]] std::vector<Node> children_of(Node parent, const char* key, const char* tag);

/// Of a tile or an object. Tiled has saved it under two names.
[[nodiscard]] std::string class_of(Node node);

/// As LevelObject::id has it. Empty for 0, which names no object.
[[nodiscard]] std::string object_id(Node node);

/// The defaults of classes, which are kept in the project file and not in maps.
class TiledProject {
public:
    explicit TiledProject(LoadContext& context) : context_(context) {}

    /// Reads the project that the options name, whose errors are the map's, or else the nearest in or above its folder.
    void load(const Document& map);

    /// Sets the properties that `owner` states. Those that point at an object are also named in `references`.
    void read_properties(Node owner, Properties& properties, std::vector<std::string>* references = nullptr);
    /// Adds the members of a class that `properties` lacks, each with `prefix` before its name.
    void add_defaults(const std::string& class_name, Properties& properties, Node source, std::string_view prefix = "");
    /// Of a map, layer or tile: what it states, and then its class's defaults.
    void read_with_defaults(Node owner, const std::string& class_name, Properties& properties);

private:
    struct Class {
        std::optional<Node> unread{}; ///< Its definition, until that is first needed.
        Properties members{};
    };

    void read_classes(Node root);
    void define_class(const std::string& name, int depth);
    void read_property(Node property, const std::string& name, Properties& properties,
                       std::vector<std::string>* references);

    LoadContext& context_;
    std::map<std::string, Class> classes_;
};

} // namespace solid2d::detail
