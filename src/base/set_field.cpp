#include "base/set_field.hpp"

#include <limits>

namespace solid2d::detail {
namespace {

Error wrong_value(std::string_view name, const char* wanted, const Property& value) {
    const auto* number = std::get_if<double>(&value);
    const auto* truth = std::get_if<bool>(&value);
    const std::string given = number  ? text(*number)
                              : truth ? (*truth ? "true" : "false")
                                      : in_quotes(std::get<std::string>(value));
    return bad_argument("{} must be {}, not {}", name, wanted, given);
}

template <class Integer> Result<> convert_integer(std::string_view name, const Property& value, Integer& out) {
    using Limits = std::numeric_limits<Integer>;
    const auto* number = std::get_if<double>(&value);
    if (number == nullptr || !between(*number, Limits::min(), Limits::max()) || *number != std::floor(*number)) {
        return wrong_value(name, "a whole number", value);
    }
    out = static_cast<Integer>(*number);
    return {};
}

} // namespace

Result<> convert_property(std::string_view name, const Property& value, bool& out) {
    const bool on = value == Property(true) || value == Property(1.0);
    if (!on && value != Property(false) && value != Property(0.0)) {
        return wrong_value(name, "true or false", value);
    }
    out = on;
    return {};
}

Result<> convert_property(std::string_view name, const Property& value, double& out) {
    if (!std::holds_alternative<double>(value)) {
        return wrong_value(name, "a number", value);
    }
    out = std::get<double>(value);
    return {};
}

Result<> convert_property(std::string_view name, const Property& value, std::int32_t& out) {
    return convert_integer(name, value, out);
}

Result<> convert_property(std::string_view name, const Property& value, std::uint32_t& out) {
    return convert_integer(name, value, out);
}

Result<std::size_t> find_word(std::string_view what, const Property& word, WordList words) {
    const auto* given = std::get_if<std::string>(&word);
    if (given == nullptr) {
        return wrong_value(what, format_text("one of {}", comma_separated(words)).c_str(), word);
    }
    const auto lower_case = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; };
    const auto found = std::ranges::find_if(
        words, [&](std::string_view one) { return std::ranges::equal(*given, one, {}, lower_case); });
    if (found == words.end()) {
        return unknown_name(what, *given, words);
    }
    return static_cast<std::size_t>(found - words.begin());
}

} // namespace solid2d::detail
