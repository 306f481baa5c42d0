#include "scene_file.hpp"

#include "formats/native_path.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace solid2d::cli {

namespace {

namespace fs = std::filesystem;

/// By names alone, as the reader joins them. Across Windows drives the path stays absolute.
void make_relative(std::string& path, const fs::path& folder) {
    if (!path.empty()) {
        path = fs::absolute(detail::native_path(path)).lexically_normal().lexically_proximate(folder).generic_string();
    }
}

} // namespace

Result<> save_scene(detail::Scene scene, const std::string& path) {
    std::ofstream file(path, std::ios::binary);
    if (file && scene.level) {
        const fs::path folder = fs::absolute(detail::native_path(path)).lexically_normal().parent_path();
        for (std::string* each : scene.level->paths()) {
            make_relative(*each, folder);
        }
    }
    if (!(file << detail::write_scene(scene) << std::flush)) {
        return Error{ErrorKind::bad_argument, path + ": cannot write it: " + std::strerror(errno)};
    }
    return {};
}

} // namespace solid2d::cli
