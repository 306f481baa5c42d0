#include "level/words.hpp"

#include <algorithm>

namespace solid2d::detail {

std::string folded(std::string_view name) {
    std::string result;
    unsigned char previous = 0;
    for (const char character : name) {
        const auto byte = static_cast<unsigned char>(character);
        // In UTF-8, the accented capitals of Latin-1 are C3 80 to C3 9E, and fold as ASCII does.
        const bool capital = (byte >= 'A' && byte <= 'Z') || (previous == 0xC3 && byte >= 0x80 && byte <= 0x9E);
        if (byte != ' ' && byte != '_' && byte != '-') {
            result += static_cast<char>(capital ? byte + ('a' - 'A') : byte);
        }
        previous = byte;
    }
    return result;
}

bool is_setting(std::string_view property, std::string_view name) {
    const std::string plain = folded(property);
    return plain == format_text("solid2d.{}", name) || plain == format_text("solid2d{}", name);
}

std::optional<bool> truth_of(const Property& value) {
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag;
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return *number != 0;
    }
    return truth_of_word(*std::get_if<std::string>(&value));
}

std::optional<bool> truth_of_word(std::string_view characters) {
    const std::string word = folded(characters);
    if (word == "true" || word == "1" || word == "yes") {
        return true;
    }
    return word == "false" || word == "0" || word == "no" ? std::optional{false} : std::nullopt;
}

std::string counted(std::size_t count, std::string_view noun) {
    return format_text("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string_view>& names) {
    constexpr std::size_t most = 30;
    std::vector<std::string_view> shown;
    std::string result;
    for (const std::string_view name : names) {
        if (std::ranges::find(shown, name) != shown.end()) {
            continue;
        }
        if (shown.size() == most) {
            result += " and more";
            break;
        }
        result += format_text(shown.empty() ? "{q}" : ", {q}", name);
        shown.push_back(name);
    }
    return result;
}

} // namespace solid2d::detail
