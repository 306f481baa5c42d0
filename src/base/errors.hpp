// Checks on arguments, and the words for when they fail.
#pragma once

#include "base/numbers.hpp"

#include <solid2d/collider.hpp>

#include <cmath>
#include <concepts>
#include <string>
#include <string_view>
#include <type_traits>

namespace solid2d::detail {

/// The longest move or cast, in px. Longer than any world, so that "as far as it goes" can be asked for.
inline constexpr double max_delta = 1e13;
/// The longest step, in seconds.
inline constexpr double max_dt = 3600;
inline constexpr double max_angle = 1e9;
inline constexpr double max_angular_velocity = 1e6;

/// False for NaN too.
SOLID2D_HOT bool within(double value, double limit) {
    return std::abs(value) <= limit;
}

SOLID2D_HOT bool within(Vec2 value, double limit) {
    return within(value.x, limit) && within(value.y, limit);
}

SOLID2D_HOT bool between(double value, double low, double high) {
    return value >= low && value <= high;
}

inline bool valid_rect(Rect rect) {
    return within({rect.x, rect.y}, max_delta) && within({rect.width, rect.height}, max_delta) && rect.width >= 0 &&
           rect.height >= 0;
}

inline bool valid_dt(double dt) {
    return dt >= 0 && dt <= max_dt;
}

/// A number for a message: short, and the same in every locale.
[[nodiscard]] std::string text(double value);
[[nodiscard]] std::string text(Vec2 value);

/// The work of format_text().
class TextFormatter {
public:
    explicit TextFormatter(const char* pattern) : rest_(pattern) {}

    void fill(std::string_view part);
    void fill(const char* part);
    void fill(const std::string& part);
    void fill(double part);
    void fill(Vec2 part);
    void fill(std::int64_t part);
    void fill(std::uint64_t part);
    template <std::integral T> void fill(T part) {
        fill(std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>{part});
    }
    [[nodiscard]] std::string finish();

private:
    const char* rest_;
    std::string done_;
};

/// With commas between.
[[nodiscard]] std::string comma_separated(std::span<const std::string_view> words);
/// An author's text for a message: in quotes, on one line and cut short.
[[nodiscard]] std::string in_quotes(std::string_view name);

/// The pattern, with a part in place of each `{}`, and a part in_quotes() in place of each `{q}`. It stands in
/// for std::format, which GCC 12 lacks.
template <class... Part> [[nodiscard]] SOLID2D_COLD std::string format_text(const char* pattern, const Part&... parts) {
    TextFormatter made(pattern);
    (made.fill(parts), ...);
    return made.finish();
}

template <class... Part> [[nodiscard]] SOLID2D_COLD Error bad_argument(const char* pattern, const Part&... parts) {
    return {ErrorKind::bad_argument, format_text(pattern, parts...)};
}

template <class... Part> [[nodiscard]] SOLID2D_COLD Error bad_data(const char* pattern, const Part&... parts) {
    return {ErrorKind::bad_data, format_text(pattern, parts...)};
}

template <class Tag> [[nodiscard]] Error stale(std::string_view argument, Id<Tag> id) {
    return {ErrorKind::stale_id,
            format_text(id ? "{} is stale: what it named (index {}) was removed, or is in another world"
                           : "{} is an empty id, which names nothing",
                        argument, id.index)};
}

[[nodiscard]] Error bad_argument(std::string message);
[[nodiscard]] Error wrong_length(std::string_view argument, std::size_t size, std::size_t wanted);
[[nodiscard]] Error out_of_range(std::string_view argument, double value, double lowest, double highest);
[[nodiscard]] Error out_of_range(std::string_view argument, Vec2 value, double limit);
/// "unknown `what` '`name`'", and the known ones.
[[nodiscard]] Error unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> known);
[[nodiscard]] Error bad_rect(std::string_view argument, Rect rect);
/// The error, if there is one, of the first of `values` that is not within `limit`.
[[nodiscard]] Result<> check_all(std::string_view argument, std::span<const Vec2> values, double limit);
/// For a public call that returns a helper's result: the error is then that call's, and has not yet been looked at.
[[nodiscard]] inline Result<> pass_on(const Result<>& result, const char* call = __builtin_FUNCTION()) {
    return result ? Result<>() : Result<>(result.error(), call);
}
/// Makes `outcome` hold the error, unless it holds one already. Its owner need not look at it.
void keep_first(Outcome& outcome, const Error& error);
/// The same error, with "`place`: " before its message.
[[nodiscard]] Error at(std::string_view place, const Error& error);

} // namespace solid2d::detail
