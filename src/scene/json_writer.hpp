// Builds one line of JSON, for frames and for scene files.
#pragma once

#include "scene/keys.hpp"

namespace solid2d::detail {

class JsonWriter {
public:
    /// `bracket` is one of `{[`, and one of `}]` to close.
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    JsonWriter& key(std::string_view key);
    /// A value that is JSON already.
    JsonWriter& raw(std::string_view json);

    JsonWriter& value(bool flag) { return raw(flag ? "true" : "false"); }
    JsonWriter& value(double number);
    JsonWriter& value(std::int32_t number) { return value(static_cast<double>(number)); }
    JsonWriter& value(std::uint32_t number) { return value(static_cast<double>(number)); }
    JsonWriter& value(std::string_view characters);
    JsonWriter& value(Vec2 point) { return open('[').value(point.x).value(point.y).close(']'); }
    JsonWriter& value(WallJump jump) { return list(std::array{jump.away, jump.up}); }
    JsonWriter& value(const SeekTarget& target) {
        return target.body.empty() ? value(target.point) : value(target.body);
    }
    JsonWriter& value(const PathEnds& ends) { return list(std::array{ends.from, ends.to}); }
    JsonWriter& value(Rect box) { return list(std::array{box.x, box.y, box.width, box.height}); }
    JsonWriter& value(const std::vector<std::string>& texts) { return list(texts); }
    JsonWriter& value(const std::vector<Vec2>& points) { return list(points); }
    JsonWriter& value(const LayersByName& layers);
    JsonWriter& value(const char*) = delete; // It would be taken for a bool.

    template <class Enum>
        requires std::is_enum_v<Enum>
    JsonWriter& value(Enum choice) {
        return value(word_for(choice));
    }

    template <class T> JsonWriter& value(const std::optional<T>& present) {
        return present ? value(*present) : raw("null");
    }

    template <OptionStruct T> JsonWriter& value(const T& options) { return object(options); }
    /// With all of a struct's fields.
    template <Described T> JsonWriter& object(const T& whole) {
        open('{');
        for_each_field<T>([&](auto part) { field(part.name.data(), part(whole)); });
        return close('}');
    }

    template <class List> JsonWriter& list(const List& values) {
        open('[');
        for (const auto& element : values) {
            value(element);
        }
        return close(']');
    }

    template <class T> JsonWriter& field(const char* name, const T& content) { return key(name).value(content); }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    bool after_value_ = false;
};

} // namespace solid2d::detail
