// Tells a level's format from its content, and hands it to that format's reader.
#pragma once

#include "formats/load_context.hpp"

namespace solid2d::detail {

/// One level at least, with no colliders yet.
[[nodiscard]] Result<std::vector<std::shared_ptr<LevelData>>>
read_levels(const std::string& path, std::string_view bytes, const FileSource& files, const LevelOptions& options,
            WantedLevels wanted);

} // namespace solid2d::detail
