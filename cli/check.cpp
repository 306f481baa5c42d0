// solid2d check, on this machine's disk and terminal, and with pictures.
#include "base/description.hpp"
#include "base/errors.hpp"
#include "check/host.hpp"
#include "commands.hpp"
#include "formats/files.hpp"
#include "formats/native_path.hpp"
#include "picture/image_file.hpp"
#include "picture/picture.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace solid2d::cli {
namespace {

/// A line on a terminal that counts the search's states, once a level has taken a second.
class ProgressLine {
public:
    void operator()(std::uint32_t states, bool done) {
        const auto now = std::chrono::steady_clock::now();
        if (done) {
            if (width_ > 0) {
                std::fprintf(stderr, "\r%*s\r", width_, "");
            }
            *this = {};
        } else if (now > next_ && isatty(fileno(stderr)) != 0) {
            width_ = std::fprintf(stderr, "\rsearching: %u states", states);
            next_ = now + std::chrono::milliseconds(100);
        }
    }

private:
    std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    int width_ = 0;
};

std::string write_with_folders(const std::string& path, const std::string& text) {
    std::error_code error;
    if (std::filesystem::create_directories(detail::native_path(path).parent_path(), error); error) {
        return error.message();
    }
    return std::ofstream(path, std::ios::binary) << text << std::flush ? "" : std::strerror(errno);
}

Result<> draw_report(const Level& level, const CheckReport& report, const std::string& path) {
    PictureOptions options;
    for (const Finding& finding : report.findings) {
        options.markers.push_back({finding.at, std::string(detail::word_for(finding.kind)),
                                   finding.severity == Severity::error ? colors::error : colors::warning});
    }
    for (const CheckedGoal& goal : report.goals) {
        if (goal.status == GoalStatus::reached) {
            options.routes.push_back({"route to " + detail::in_quotes(goal.name), goal.route});
            options.markers.push_back({goal.at, "reached", colors::success});
        } else if (goal.status == GoalStatus::unknown) {
            options.markers.push_back({goal.at, "unknown", colors::text});
        }
    }
    return save_picture(level, World{level}, options, path);
}

} // namespace

Command check_command() {
    std::error_code no_folder;
    Command command = check_command({.files = detail::disk_files(),
                                     .working_folder = std::filesystem::current_path(no_folder).generic_string(),
                                     // Flushed, so that a report comes before the next level's warnings.
                                     .print = [](const std::string& text) { print(text), std::fflush(stdout); },
                                     .print_error = [](const std::string& text) { std::fputs(text.c_str(), stderr); },
                                     .write_file = write_with_folders,
                                     .progress = ProgressLine(),
                                     .draw = draw_report});
    const std::string* image =
        std::get<std::string*>(std::ranges::find(command.options, "--image", &Option::names)->target);
    command.run = [image, run = command.run]() -> Result<ExitStatus> {
        const Result<> named = image->empty() ? Result<>() : check_png_name("--image", *image);
        return named ? run() : named.error();
    };
    return command;
}

} // namespace solid2d::cli
