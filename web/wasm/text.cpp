// Numbers and JSON as text. JavaScript has these conversions, and the C library's own would be a tenth of the module.
#include "wire.hpp"

#include "formats/json.hpp"

#include <cerrno>

IMPORT(parseNumber) double host_parse_number(const char* characters, std::size_t size);
/// These write at most `room` bytes to `json`, and return how many.
IMPORT(numberAsJson) std::size_t host_number_as_json(double value, char* json, std::size_t room);
IMPORT(textAsJson)
std::size_t host_text_as_json(const char* characters, std::size_t size, char* json, std::size_t room);

namespace solid2d::detail {

std::string json_number(double value) {
    constexpr std::size_t longest = 32;
    std::string json(longest, '\0');
    json.resize(host_number_as_json(value, json.data(), json.size()));
    return json;
}

std::string json_string(std::string_view characters) {
    constexpr std::size_t longest_escape = 6;
    std::string json(characters.size() * longest_escape + 2, '\0');
    json.resize(host_text_as_json(characters.data(), characters.size(), json.data(), json.size()));
    return json;
}

} // namespace solid2d::detail

// The rest stands in for what nlohmann-json's parser calls, by the linker option --wrap.
// It passes only whole tokens that are JSON numbers.
// NOLINTBEGIN(bugprone-reserved-identifier)
std::string size_as_text(std::size_t value) asm("__wrap__ZNSt3__29to_stringEm");
std::string size_as_text(std::size_t value) {
    return solid2d::detail::format_text("{}", value);
}

std::string int_as_text(int value) asm("__wrap__ZNSt3__29to_stringEi");
std::string int_as_text(int value) {
    return solid2d::detail::format_text("{}", value);
}

extern "C" {

double __wrap_strtod(const char* token, char** /*end*/) {
    return host_parse_number(token, std::strlen(token));
}

/// A number that is too long is given to strtod() next.
long long __wrap_strtoll(const char* token, char** /*end*/, int /*base*/) {
    std::string_view rest = token;
    const std::optional<std::int64_t> value = solid2d::detail::take_integer(rest);
    errno = value ? 0 : ERANGE;
    return value.value_or(0);
}

unsigned long long __wrap_strtoull(const char* token, char** end, int base) {
    return static_cast<unsigned long long>(__wrap_strtoll(token, end, base));
}

/// Only to spell a control character after "last read", which our messages leave out.
int __wrap_snprintf(char* /*zeroed*/, std::size_t /*room*/, const char* /*format*/, ...) {
    return 0;
}

} // extern "C"
// NOLINTEND(bugprone-reserved-identifier)
