// Names of files, from names in levels.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace solid2d::cli {

/// Makes names safe on any system, and tells apart those that would be the same.
class FileNames {
public:
    /// With no extension.
    [[nodiscard]] std::string for_name(std::string_view name);

private:
    std::set<std::string> taken_;
};

} // namespace solid2d::cli
