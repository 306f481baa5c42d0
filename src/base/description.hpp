// The public enums and plain structs, described for code that treats all their values or fields alike. The headers are
// the one source: `make generate` writes the descriptions from them.
#pragma once

#include "base/compiler.hpp"

#include <solid2d/check.hpp>
#include <solid2d/draw.hpp>
#include <solid2d/navigator.hpp>
#include <solid2d/runner.hpp>

#include <array>
#include <concepts>
#include <string_view>
#include <type_traits>

namespace solid2d::detail {

template <class T> struct Description;
template <class... Field> struct FieldList {};

} // namespace solid2d::detail

// NOLINTBEGIN(bugprone-macro-parentheses,readability-identifier-naming,*-avoid-c-arrays)
#define SOLID2D_ENUM(Type, ...)                                                                                        \
    template <> struct Description<Type> {                                                                             \
        static constexpr char name[] = #Type;                                                                          \
        static constexpr auto words = std::to_array<std::string_view>({__VA_ARGS__});                                  \
    }

#define SOLID2D_STRUCT(Type, options)                                                                                  \
    static constexpr char name[] = #Type;                                                                              \
    static constexpr bool is_options = options

/// `field(object)` is the member of that name in any struct that has one, which is how a setting gets from a
/// BodyChange to a BodyDef, and from there to where it is stored. The name is a literal, so it ends in a zero.
#define SOLID2D_FIELD(member, docstring)                                                                               \
    struct member##_field {                                                                                            \
        static constexpr std::string_view name = #member;                                                              \
        static constexpr const char* doc = docstring;                                                                  \
        template <class T> constexpr auto operator()(T& object) const -> decltype((object.member)) {                   \
            return object.member;                                                                                      \
        }                                                                                                              \
    }

#include "base/generated.hpp"
// NOLINTEND(bugprone-macro-parentheses,readability-identifier-naming,*-avoid-c-arrays)

namespace solid2d::detail {

template <class T>
concept Described = requires { typename Description<T>::Fields; };
/// A struct that a game gives, and whose fields it may leave out.
template <class T>
concept OptionStruct = Described<T> && Description<T>::is_options;

template <class Field, class T>
concept FieldOf = std::invocable<Field, T&>;
template <class Field, class T> using ValueOf = std::remove_cvref_t<std::invoke_result_t<Field, T&>>;

template <class T> inline constexpr bool is_optional = false;
template <class T> inline constexpr bool is_optional<std::optional<T>> = true;

template <class... Field> SOLID2D_HOT constexpr void visit_fields(FieldList<Field...> /*fields*/, auto& visit) {
    (visit(Field{}), ...);
}

/// Calls `visit(field)` for each of T's own fields, in the header's order.
template <Described T> SOLID2D_HOT constexpr void for_each_field(auto&& visit) {
    visit_fields(typename Description<T>::Fields{}, visit);
}

template <Described T>
inline constexpr std::size_t field_count =
    []<class... Field>(FieldList<Field...>) { return sizeof...(Field); }(typename Description<T>::Fields{});

/// `a == b`, for structs that lack the operator too.
template <class T> constexpr bool same_value(const T& a, const T& b) {
    if constexpr (is_optional<T>) {
        return a && b ? same_value(*a, *b) : !a && !b;
    } else if constexpr (Described<T>) {
        bool all = true;
        for_each_field<T>([&](auto field) { all = all && same_value(field(a), field(b)); });
        return all;
    } else {
        return a == b;
    }
}

/// The words for an enum's values, in their order.
using WordList = std::span<const std::string_view>;
template <class Enum> inline constexpr WordList words_of = Description<Enum>::words;

/// False for a number that was cast to the enum and is none of its values.
template <class Enum> constexpr bool is_named(Enum value) {
    return static_cast<std::size_t>(value) < words_of<Enum>.size();
}

template <class Enum> constexpr std::string_view word_for(Enum value) {
    return is_named(value) ? words_of<Enum>[static_cast<std::size_t>(value)] : "unknown";
}

} // namespace solid2d::detail
