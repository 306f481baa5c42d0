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

/// Flattened properties, with what that loses of them.
struct TiledProperties {
    Properties values{};
    NameSet lists{};      ///< The names before the items' numbers.
    NameSet references{}; ///< Those that hold an object's id.

    /// Adds what these lack, each with `prefix` before its name. A list is inherited whole or not at all.
    void inherit(const TiledProperties& base, std::string_view prefix = "");
    /// About how many bytes a copy takes.
    [[nodiscard]] std::int64_t weight() const;
};

/// The classes and enums that are kept in the project file and not in maps.
class TiledProject {
public:
    /// Every property that names a file is made to start from `home`.
    TiledProject(LoadContext& context, std::string home) : context_(context), home_(std::move(home)) {}

    /// Reads the project that the options name, whose errors are the map's, or else the nearest in or above its folder.
    void load(const Document& map);

    /// Those that `owner` states, in a file in `folder`.
    [[nodiscard]] TiledProperties read_properties(Node owner, const std::string& folder);
    /// Adds the members of a class that `properties` lacks, each with `prefix` before its name.
    void add_defaults(const std::string& class_name, TiledProperties& properties, Node source,
                      std::string_view prefix = "");
    /// Of a map or a layer: what it states, and then its class's defaults.
    [[nodiscard]] Properties read_with_defaults(Node owner, const std::string& class_name, const std::string& folder);

private:
    struct Type {
        std::string kind{};   ///< "int", "class", "list" and so on.
        std::string custom{}; ///< The name of its class or enum.
    };
    struct Class {
        std::optional<Node> unread{}; ///< Its definition, until that is first needed.
        std::map<std::string, Type, std::less<>> member_types{};
        TiledProperties members{};
    };
    struct Enum {
        std::vector<std::string> words{};
        bool is_flags = false;
    };
    /// Where values are put, and the folder of the file that they come from.
    struct Target {
        TiledProperties& properties;
        const std::string& folder;
    };

    void read_types(Node root, const std::string& folder);
    void read_object_types(Node reference, const std::string& folder);
    void define_class(const std::string& name, const std::string& folder, int depth);
    [[nodiscard]] static Type type_of(Node property);
    void read_property(Node property, const std::string& name, Target target);
    void read_value(Node value, const Type& type, const std::string& name, Target target);
    void read_members(Node value, const std::string& class_name, const std::string& name, Target target);
    void read_scalar(Node value, const Type& type, const std::string& name, Target target);

    LoadContext& context_;
    std::string home_;
    std::map<std::string, Class> classes_;
    std::map<std::string, Enum> enums_;
};

} // namespace solid2d::detail
