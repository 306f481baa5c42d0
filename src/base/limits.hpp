// Checks the numbers and enums of a described struct against a table of ranges.
#pragma once

#include "base/description.hpp"
#include "base/errors.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace solid2d::detail {

/// The range of the field of this name. That of a Vec2 is for x and y, and must be symmetric. A struct in a field has
/// either one row for all its numbers, or one for each by its own name.
struct Limit {
    std::string_view name;
    double lowest = 0;
    double highest = 0;
    std::string_view unit{};
};

/// Its place in the table, or else the table's size.
constexpr std::size_t row_named(const auto& table, std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(table, name, [](const auto& row) { return row.name; }) -
                                    table.begin());
}

template <const auto& table, class Field> inline constexpr bool has_row = row_named(table, Field::name) < table.size();

template <const auto& table, class Field> consteval bool has_range() {
    return std::ranges::any_of(table, [](const auto& row) { return row.name == Field::name && row.highest != 0; });
}

template <const auto& table, class Field> consteval Limit limit_of() {
    static_assert(has_row<table, Field>, "every number needs a row in its table of limits");
    const auto& row = table[row_named(table, Field::name)];
    return {row.name, row.lowest, row.highest};
}

/// These bits rise with a number, and put what is negative or NaN above all else. So one instruction can pass a usual
/// value, which matters since a runner's settings are checked in every move.
template <class T> SOLID2D_HOT constexpr std::uint32_t high_word(const T& number) {
    const auto words = std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(number);
    return std::endian::native == std::endian::little ? words.back() : words.front();
}

template <const auto& table, class Field, class T> SOLID2D_HOT void check_limit(const T& value, auto& report);

/// `Row` is the field whose row serves for all, or void.
template <const auto& table, class Row, class... Field>
SOLID2D_HOT void check_fields(const auto& object, auto& report, FieldList<Field...> /*fields*/) {
    (check_limit<table, std::conditional_t<std::is_void_v<Row>, Field, Row>>(Field{}(object), report), ...);
}

template <const auto& table, class Field, class T> SOLID2D_HOT void check_limit(const T& value, auto& report) {
    if constexpr (is_optional<T>) {
        if (value) {
            check_limit<table, Field>(*value, report);
        }
    } else if constexpr (std::is_same_v<T, double> || std::is_same_v<T, std::int32_t>) {
        constexpr Limit limit = limit_of<table, Field>();
        constexpr std::uint32_t sign = limit.lowest == -limit.highest && std::is_same_v<T, double> ? 1U << 31 : 0;
        constexpr std::uint32_t highest = high_word(static_cast<T>(limit.highest));
        if (limit.lowest <= 0 && (high_word(value) & ~sign) < highest) [[likely]] {
            return;
        }
        if (const auto number = static_cast<double>(value); !between(number, limit.lowest, limit.highest)) {
            report([&] { return out_of_range(limit.name, number, limit.lowest, limit.highest); });
        }
    } else if constexpr (std::is_same_v<T, Vec2>) {
        constexpr Limit limit = limit_of<table, Field>();
        if (!within(value, limit.highest)) [[unlikely]] {
            report([&] { return out_of_range(limit.name, value, limit.highest); });
        }
    } else if constexpr (std::is_enum_v<T>) {
        if (!is_named(value)) [[unlikely]] {
            report([] { return bad_argument("{} is none of {}", Field::name, comma_separated(words_of<T>)); });
        }
    } else if constexpr (Described<T>) {
        if constexpr (has_range<table, Field>()) {
            check_fields<table, Field>(value, report, typename Description<T>::Fields{});
        } else {
            auto report_part = [&](const auto& make) { report([&] { return at(Field::name, make()); }); };
            check_fields<table, void>(value, report_part, typename Description<T>::Fields{});
        }
    } else if constexpr (std::is_same_v<T, std::vector<Vec2>>) {
        std::ranges::for_each(value, [&](const auto& item) { check_limit<table, Field>(item, report); });
    }
}

/// Calls `report(make)` for each field that is out of range, where `make()` is the Error. So a caller that only asks
/// whether there is one builds no message. A number that has no row in the table does not compile.
template <const auto& table, Described T> SOLID2D_HOT void check_limits(const T& object, auto&& report) {
    check_fields<table, void>(object, report, typename Description<T>::Fields{});
}

template <const auto& table> SOLID2D_HOT bool within_limits(const auto& object) {
    bool all = true;
    check_limits<table>(object, [&](const auto& /*make*/) { all = false; });
    return all;
}

/// For an object that is not within_limits().
template <const auto& table> SOLID2D_COLD Error first_beyond_limits(const auto& object) {
    std::vector<Error> errors;
    check_limits<table>(object, [&](const auto& make) { errors.push_back(make()); });
    return errors.front();
}

} // namespace solid2d::detail
