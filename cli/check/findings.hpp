// What `check` prints about one level.
#pragma once

#include <solid2d/check.hpp>

namespace solid2d::cli {

struct CheckedLevel {
    std::string path{};
    Level level{};
    bool is_one_of_many = false; ///< In its file.
    CheckReport report{};
    std::vector<std::string> replays{}; ///< For each goal, the file that was written, or nothing.

    /// Its path, and its name if that is needed.
    [[nodiscard]] std::string title() const;
};

/// Lines like a compiler's.
[[nodiscard]] std::string plain_report(const CheckedLevel& checked);
/// One line.
[[nodiscard]] std::string json_report(const CheckedLevel& checked);
/// The plain report, with each finding as a workflow command of GitHub Actions.
[[nodiscard]] std::string github_report(const CheckedLevel& checked);

} // namespace solid2d::cli
