// Reads the values in a scene file's objects, and refuses any key that nobody asked for.
#pragma once

#include "formats/document.hpp"
#include "scene/keys.hpp"

namespace solid2d::detail {

void read_value(Node node, bool& out);
void read_value(Node node, double& out);
void read_value(Node node, std::int32_t& out);
void read_value(Node node, std::uint32_t& out);
void read_value(Node node, Vec2& out);
void read_value(Node node, std::vector<Vec2>& out);
void read_value(Node node, Rect& out);
void read_value(Node node, std::string& out);
/// One text counts as a list of one.
void read_value(Node node, std::vector<std::string>& out);
void read_value(Node node, LayersByName& out);
void read_value(Node node, WallJump& out);
void read_value(Node node, Runner& out);
void read_value(Node node, SeekTarget& out);
void read_value(Node node, PathEnds& out);
/// Any case will do.
void read_value(Node node, RunnerMode& out);
/// An object, with any of the fields.
template <OptionStruct T> void read_value(Node node, T& out);
[[nodiscard]] std::size_t read_word(Node node, WordList words);

template <class Enum>
    requires std::is_enum_v<Enum>
void read_value(Node node, Enum& out) {
    out = static_cast<Enum>(read_word(node, words_of<Enum>));
}

template <class T> void read_value(Node node, std::optional<T>& out) {
    read_value(node, out.emplace());
}

class Fields {
public:
    explicit Fields(Node node) : node_(node.object()) {}

    /// The value of a key that this object may have.
    [[nodiscard]] Node take(const char* key);

    template <class T> void read(const char* key, T& out) {
        if (const Node value = take(key)) {
            read_value(value, out);
        } else if constexpr (requires { out->reset(); }) {
            // A change to a setting that can be cleared.
            if (value.type() == Node::Type::null) {
                out.emplace();
            }
        }
    }

    /// A visitor for the functions of keys.hpp.
    template <class T> auto into(T& out) {
        return [this, &out](const char* key, auto member) { this->read(key, std::invoke(member, out)); };
    }

    /// Empty if the object has none of the shapes' keys.
    [[nodiscard]] std::optional<Shape> shape();
    /// Call it before judging what is missing: a misspelt key is the likelier cause.
    void refuse_other_keys() const;

private:
    Node node_;
    std::vector<std::string_view> known_;
};

/// An object with any of a struct's fields, and no other key.
template <Described T> void read_struct(Node node, T& out) {
    Fields fields(node);
    for_each_field<T>([&](auto field) { fields.read(field.name.data(), field(out)); });
    fields.refuse_other_keys();
}

template <OptionStruct T> void read_value(Node node, T& out) {
    read_struct(node, out);
}

} // namespace solid2d::detail
