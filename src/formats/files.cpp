#include "formats/files.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

std::string with_slashes(std::string_view path) {
    std::string result{path};
    std::ranges::replace(result, '\\', '/');
    return result;
}

bool is_absolute(std::string_view path) {
    return path.starts_with('/') || path.find(":/") != std::string_view::npos;
}

/// Symbolic links are not followed, as the editors do not follow them.
void go_up(std::string& folder) {
    const std::string_view bare = std::string_view{folder}.substr(0, folder.size() - 1);
    const std::size_t start = bare.rfind('/') + 1;
    const std::string_view last = bare.substr(start);
    if (last.empty() || last == "." || last == ".." || last.ends_with(':')) {
        folder += "../";
    } else {
        folder.resize(start);
    }
}

} // namespace

std::string folder_of(std::string_view path) {
    return with_slashes(path.substr(0, path.find_last_of("/\\") + 1));
}

std::string file_name_of(std::string_view path) {
    return std::string{path.substr(path.find_last_of("/\\") + 1)};
}

std::string stem_of(std::string_view path) {
    std::string name = file_name_of(path);
    name.resize(std::min(name.size(), name.rfind('.')));
    return name;
}

std::string resolve_path(std::string_view from, std::string_view reference) {
    std::string path = with_slashes(reference);
    if (is_absolute(path)) {
        return path;
    }
    std::string folder{from};
    std::string_view rest = path;
    for (std::size_t slash = rest.find('/'); slash != std::string_view::npos; slash = rest.find('/')) {
        const std::string_view step = rest.substr(0, slash + 1);
        if (step == "../") {
            go_up(folder);
        } else if (step != "./" && step != "/") {
            folder += step;
        }
        rest.remove_prefix(step.size());
    }
    folder += rest;
    return folder;
}

std::string relative_path(std::string_view from, std::string_view path) {
    if (is_absolute(from) != is_absolute(path)) {
        return std::string{path};
    }
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(from, path).in1 - from.begin());
    const std::size_t common = from.substr(0, shared).rfind('/') + 1;
    std::string reference;
    for (std::string_view rest = from.substr(common); !rest.empty(); rest.remove_prefix(rest.find('/') + 1)) {
        if (rest.starts_with("../")) {
            return std::string{path};
        }
        reference += rest.starts_with("./") || rest.starts_with('/') ? "" : "../";
    }
    return reference.append(path.substr(common));
}

} // namespace solid2d::detail
