#include "window/watched_level.hpp"

#include "formats/files.hpp"
#include "formats/native_path.hpp"

#include <algorithm>

namespace solid2d::cli {

WatchedLevel::Stamp WatchedLevel::stamp_of(const std::string& path) {
    // On failure each call returns a fixed value, which stands for a missing file.
    std::error_code ignored;
    return {std::filesystem::last_write_time(detail::native_path(path), ignored),
            std::filesystem::file_size(detail::native_path(path), ignored)};
}

Result<Level> WatchedLevel::load() {
    files_.clear();
    const FileSource disk = detail::disk_files();
    FileSource watched = disk;
    watched.read = [&](const std::string& path) {
        // Before reading, so that a save which ends meanwhile counts as a change.
        files_.emplace(path, stamp_of(path));
        return disk.read(path);
    };
    const Result<std::string> bytes = watched.read(flags_.path);
    const auto load = [&](const LevelOptions& options) {
        return load_level(flags_.path, bytes.value(), watched, options);
    };
    Result<Level> level = bytes ? load_with_lifts(flags_.options, load) : bytes.error();
    if (level) {
        std::ranges::for_each(warnings_of(level.value()), warn);
        for (const LevelImage& image : level->images()) {
            files_.emplace(image.path, stamp_of(image.path));
        }
    }
    return level;
}

bool WatchedLevel::changed() const {
    return std::ranges::any_of(files_, [](const auto& file) { return stamp_of(file.first) != file.second; });
}

} // namespace solid2d::cli
