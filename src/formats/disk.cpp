// The one file of the readers that touches the disk.
#include "base/errors.hpp"
#include "formats/files.hpp"
#include "formats/native_path.hpp"
#include "level/limits.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace solid2d {
namespace detail {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

std::unique_ptr<std::FILE, FileCloser> open_to_read(const fs::path& path) {
#ifdef _WIN32
    return {_wfopen(path.c_str(), L"rb"), {}};
#else
    return {std::fopen(path.c_str(), "rb"), {}};
#endif
}

bool file_exists(const std::string& path) {
    std::error_code error;
    return fs::is_regular_file(native_path(path), error);
}

std::vector<std::string> list_folder(const std::string& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator it{native_path(folder.empty() ? "." : folder), error};
         !error && it != fs::directory_iterator{}; it.increment(error)) {
        const std::u8string name = it->path().filename().u8string();
        names.emplace_back(name.begin(), name.end());
    }
    return names;
}

} // namespace

Result<std::string> read_file(const std::string& path) {
    std::error_code error;
    // This also turns away folders, and devices and pipes, which might never end.
    const std::uintmax_t size = fs::file_size(native_path(path), error);
    if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory) {
        return Error{ErrorKind::missing_file, path + ": no such file"};
    }
    if (error) {
        return bad_data("{}: cannot be read as a file: {}", path, error.message());
    }
    if (size > max_file_bytes) {
        return bad_data("{}: the file is larger than the limit of {} MiB", path, max_file_bytes >> 20);
    }
    const auto file = open_to_read(native_path(path));
    std::string bytes(file ? static_cast<std::size_t>(size) : 0, '\0');
    if (!file || std::fread(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
        return bad_data("{}: cannot be read: {}", path, std::generic_category().message(errno));
    }
    return bytes;
}

FileSource disk_files() {
    return {read_file, list_folder, file_exists};
}

} // namespace detail

Result<Level> load_level(const std::string& path, const LevelOptions& options) {
    const Result<std::string> bytes = detail::read_file(path);
    if (!bytes) {
        return bytes.error();
    }
    return load_level(path, bytes.value(), detail::disk_files(), options);
}

Result<std::vector<Level>> load_levels(const std::string& path, const LevelOptions& options) {
    const Result<std::string> bytes = detail::read_file(path);
    return bytes ? load_levels(path, bytes.value(), detail::disk_files(), options) : bytes.error();
}

Result<BodyDef> load_character(const std::string& path) {
    const Result<std::string> bytes = detail::read_file(path);
    return bytes ? load_character(path, bytes.value()) : bytes.error();
}

} // namespace solid2d
