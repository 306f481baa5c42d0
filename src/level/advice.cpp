#include "level/advice.hpp"

#include "base/errors.hpp"

#include <algorithm>
#include <array>

namespace solid2d::detail {
namespace {

bool is_plain_in_a_shell(char character) {
    const auto byte = static_cast<unsigned char>(character);
    const int lower = byte | 0x20;
    return byte >= 0x80 || (lower >= 'a' && lower <= 'z') || (byte >= '-' && byte <= ':') || byte == '_';
}

std::string as_a_literal(Terms terms, std::string_view selector) {
    const bool for_shell = terms == Terms::command;
    if (for_shell && std::ranges::all_of(selector, is_plain_in_a_shell)) {
        return std::string{selector};
    }
    const char quote = for_shell || terms == Terms::javascript ? '\'' : '"';
    std::string literal{quote};
    for (const char character : selector) {
        if (for_shell && character == quote) {
            literal += "'\\'";
        } else if (!for_shell && (character == quote || character == '\\')) {
            literal += '\\';
        }
        literal += character;
    }
    return literal + quote;
}

} // namespace

std::string rule_in(Terms terms, std::string_view option, std::string_view selector) {
    const std::string literal = as_a_literal(terms, selector);
    constexpr std::array patterns{".{} = {}", "{}={}", "{}: [{}]", "\"{}\": [{}]", "--{} {}"};
    return format_text(patterns[static_cast<std::size_t>(terms)], option,
                       terms == Terms::cpp ? "{" + literal + "}" : literal);
}

std::string advice_in(Terms terms, const LevelAdvice& advice) {
    constexpr std::array verbs{"load it with", "load it with", "load it with", "add", "pass"};
    return format_text("{}, {} {}", advice.problem, verbs[static_cast<std::size_t>(terms)],
                       rule_in(terms, advice.option, advice.selector));
}

std::vector<std::string> warnings_in(Terms terms, const Level& level) {
    std::vector<std::string> warnings = level.warnings();
    if (const std::optional<LevelAdvice> advice = level.advice()) {
        warnings.front() = advice_in(terms, *advice);
    }
    return warnings;
}

} // namespace solid2d::detail
