// Canvases to and from files, by SDL2_image.
#pragma once

#include "picture/canvas.hpp"

#include <string>

namespace solid2d::cli {

[[nodiscard]] Result<Canvas> load_image(const std::string& path);
/// An error, which names the flag, unless the path ends in `.png`.
[[nodiscard]] Result<> check_png_name(const std::string& flag, const std::string& path);
/// The canvas is taken to be opaque.
[[nodiscard]] Result<> save_png(const Canvas& canvas, const std::string& path);

} // namespace solid2d::cli
