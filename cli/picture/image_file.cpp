#include "picture/image_file.hpp"

#include "base/errors.hpp"
#include "formats/native_path.hpp"
#include "level/words.hpp"

#include <SDL.h>
#include <SDL_image.h>

#include <memory>

namespace solid2d::cli {

namespace {

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

} // namespace

Result<Canvas> load_image(const std::string& path) {
    const Surface file(IMG_Load(path.c_str()), SDL_FreeSurface);
    const Surface argb(file ? SDL_ConvertSurfaceFormat(file.get(), SDL_PIXELFORMAT_ARGB8888, 0) : nullptr,
                       SDL_FreeSurface);
    if (!argb) {
        return detail::bad_data("{}: cannot read the image: {}", path, SDL_GetError());
    }
    Canvas canvas(argb->w, argb->h);
    SDL_ConvertPixels(argb->w, argb->h, SDL_PIXELFORMAT_ARGB8888, argb->pixels, argb->pitch, SDL_PIXELFORMAT_ARGB8888,
                      canvas.row(0), canvas.width() * 4);
    return canvas;
}

Result<> check_png_name(const std::string& flag, const std::string& path) {
    if (detail::folded(detail::native_path(path).extension().string()) != ".png") {
        return detail::bad_argument("{} must name a .png file, not {q}", flag, path);
    }
    return {};
}

Result<> save_png(const Canvas& canvas, const std::string& path) {
    // SDL only reads the pixels, but has no const surface.
    const Surface surface(SDL_CreateRGBSurfaceWithFormatFrom(const_cast<Argb*>(canvas.row(0)), canvas.width(),
                                                             canvas.height(), 32, canvas.width() * 4,
                                                             SDL_PIXELFORMAT_ARGB8888),
                          SDL_FreeSurface);
    if (!surface || IMG_SavePNG(surface.get(), path.c_str()) != 0) {
        return Error{ErrorKind::missing_file, path + ": cannot write the picture: " + SDL_GetError()};
    }
    return {};
}

} // namespace solid2d::cli
