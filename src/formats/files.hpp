// Paths as level files write them, and the disk.
#pragma once

#include <solid2d/load.hpp>

namespace solid2d::detail {

/// Up to and including the last `/`; empty if there is none.
[[nodiscard]] std::string folder_of(std::string_view path);
[[nodiscard]] std::string file_name_of(std::string_view path);
/// The file's name without its last extension.
[[nodiscard]] std::string stem_of(std::string_view path);
/// Where `reference` leads from the folder `from`, which is empty or ends in `/`. Backslashes count as `/`.
[[nodiscard]] std::string resolve_path(std::string_view from, std::string_view reference);

/// The reference that leads from the folder `from` to `path`. If there is none, `path` itself.
[[nodiscard]] std::string relative_path(std::string_view from, std::string_view path);

/// From disk.cpp, which the browser build leaves out. Paths are UTF-8.
[[nodiscard]] Result<std::string> read_file(const std::string& path);
[[nodiscard]] FileSource disk_files();

} // namespace solid2d::detail
