#include "check/file_names.hpp"

#include <algorithm>
#include <cctype>

namespace solid2d::cli {

namespace {

std::string lower_case(std::string name) {
    std::ranges::transform(name, name.begin(), [](unsigned char byte) { return std::tolower(byte); });
    return name;
}

/// On Windows, whatever the extension.
bool is_device(const std::string& name) {
    const std::string start = lower_case(name.substr(0, 3));
    return name.size() == 3 ? start == "con" || start == "prn" || start == "aux" || start == "nul"
                            : name.size() == 4 && (start == "com" || start == "lpt") && std::isdigit(name[3]) != 0;
}

} // namespace

std::string FileNames::for_name(std::string_view name) {
    constexpr std::size_t longest = 80;
    std::string stem(name.empty() ? "goal" : name.substr(0, longest));
    std::ranges::replace_if(stem, [](unsigned char byte) { return std::isalnum(byte) == 0 && byte != '-'; }, '_');
    stem.front() = stem.front() == '-' ? '_' : stem.front();
    std::string unique = stem;
    for (int number = 2; is_device(unique) || !taken_.insert(lower_case(unique)).second; ++number) {
        unique = stem + "-" + std::to_string(number);
    }
    return unique;
}

} // namespace solid2d::cli
