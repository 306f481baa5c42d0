#include "command.hpp"

#include <cstdio>

namespace solid2d::cli {

void print(std::string_view characters) {
    std::fwrite(characters.data(), 1, characters.size(), stdout);
}

void warn(const std::string& message) {
    std::fprintf(stderr, "solid2d: warning: %s\n", message.c_str());
}

ExitStatus report_error(const std::string& message) {
    std::fprintf(stderr, "solid2d: error: %s\n", message.c_str());
    return ExitStatus::bad_input;
}

} // namespace solid2d::cli
