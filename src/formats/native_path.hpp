#pragma once

#include <filesystem>
#include <string>

namespace solid2d::detail {

/// On Windows, a path that is made from a plain string takes it to be in some other encoding than UTF-8.
inline std::filesystem::path native_path(const std::string& utf8) {
#ifdef _WIN32
    return std::u8string{utf8.begin(), utf8.end()};
#else
    return utf8;
#endif
}

} // namespace solid2d::detail
