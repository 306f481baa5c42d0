// What `check` prints about one level.
#pragma once

#include "check/report.hpp"

#include <solid2d/level.hpp>

namespace solid2d::cli {

struct CheckedLevel {
    std::string path{};
    Level level{};
    detail::checker::Report report{};
    std::vector<std::string> replays{}; ///< For each goal, the file that was written, or nothing.
};

[[nodiscard]] std::size_t error_count(const CheckedLevel& checked);
/// Lines like a compiler's.
[[nodiscard]] std::string plain_report(const CheckedLevel& checked);
/// One line.
[[nodiscard]] std::string json_report(const CheckedLevel& checked);

} // namespace solid2d::cli
