// Sets a described struct's field by its name, from a level's property or a command's flag.
#pragma once

#include "base/description.hpp"
#include "base/errors.hpp"

#include <algorithm>

namespace solid2d::detail {

[[nodiscard]] Result<> convert_property(std::string_view name, const Property& value, bool& out);
[[nodiscard]] Result<> convert_property(std::string_view name, const Property& value, double& out);
[[nodiscard]] Result<> convert_property(std::string_view name, const Property& value, std::int32_t& out);
[[nodiscard]] Result<> convert_property(std::string_view name, const Property& value, std::uint32_t& out);
/// The place among `words` of this one, in any case.
[[nodiscard]] Result<std::size_t> find_word(std::string_view what, const Property& word, WordList words);

template <class T>
inline constexpr bool is_settable =
    std::is_enum_v<T> || Described<T> || requires(T& out) { convert_property("", Property(), out); };
template <class T> inline constexpr bool is_settable<std::optional<T>> = is_settable<T>;

template <Described T>
Result<> set_field(T& object, std::string_view what, std::string_view path, std::span<const Property> values,
                   std::string_view hidden = {});

/// `rest` is what the path has after this field's name.
template <class T>
Result<> set_value(T& out, std::string_view name, std::string_view rest, std::span<const Property> values) {
    if constexpr (is_optional<T>) {
        if (rest.empty() && values.size() == 1 && values[0] == Property("none")) {
            out.reset();
            return {};
        }
        return set_value(out ? *out : out.emplace(), name, rest, values);
    } else if constexpr (Described<T>) {
        if (!rest.empty()) {
            return set_field(out, format_text("part of {}", name), rest, values);
        }
        if (values.size() != field_count<T>) {
            return bad_argument("{} takes {} values", name, field_count<T>);
        }
        Result<> done;
        std::size_t next = 0;
        for_each_field<T>(
            [&](auto field) { done = done ? set_value(field(out), name, "", values.subspan(next++, 1)) : done; });
        return done;
    } else if (!rest.empty() || values.size() != 1) {
        return bad_argument("{} takes one value", name);
    } else if constexpr (std::is_enum_v<T>) {
        const Result<std::size_t> index = find_word(name, values[0], words_of<T>);
        out = static_cast<T>(index.value_or(static_cast<std::size_t>(out)));
        return index ? Result<>() : index.error();
    } else {
        return convert_property(name, values[0], out);
    }
}

/// `path` is a field's name, or leads into a struct: `wall_jump.up`. A struct also takes a value for each of its
/// fields, and an optional takes `none`. An unknown name is an error that lists the known ones, as `what`, but for
/// `hidden`. Ranges are not checked, and an error may leave the field partly set.
template <Described T>
Result<> set_field(T& object, std::string_view what, std::string_view path, std::span<const Property> values,
                   std::string_view hidden) {
    const std::string_view name = path.substr(0, path.find('.'));
    const std::string_view rest = path.substr(std::min(name.size() + 1, path.size()));
    std::optional<Result<>> done;
    std::vector<std::string_view> known;
    for_each_field<T>([&]<class Field>(Field field) {
        if constexpr (is_settable<ValueOf<Field, T>>) {
            if (Field::name != hidden && known.emplace_back(Field::name) == name) {
                done.emplace(set_value(field(object), name, rest, values));
            }
        }
    });
    return done ? std::move(*done) : unknown_name(what, name, known);
}

} // namespace solid2d::detail
