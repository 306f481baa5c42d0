#include "window/window.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace solid2d::cli {

namespace {

/// By place on the keyboard, so that WASD is the same four keys in every layout.
constexpr std::array<std::pair<SDL_Scancode, Buttons>, 12> button_keys{{
    {SDL_SCANCODE_LEFT, button::left},
    {SDL_SCANCODE_A, button::left},
    {SDL_SCANCODE_RIGHT, button::right},
    {SDL_SCANCODE_D, button::right},
    {SDL_SCANCODE_UP, button::up},
    {SDL_SCANCODE_W, button::up},
    {SDL_SCANCODE_DOWN, button::down},
    {SDL_SCANCODE_S, button::down},
    {SDL_SCANCODE_SPACE, button::jump},
    {SDL_SCANCODE_X, button::dash},
    {SDL_SCANCODE_LSHIFT, button::dash},
    {SDL_SCANCODE_C, button::grab},
}};

constexpr std::array<std::pair<SDL_Keycode, Request>, 11> request_keys{{
    {SDLK_ESCAPE, Request::quit},
    {SDLK_TAB, Request::overlay},
    {SDLK_h, Request::help},
    {SDLK_p, Request::pause},
    {SDLK_n, Request::step},
    {SDLK_r, Request::restart},
    {SDLK_PLUS, Request::zoom_in},
    {SDLK_EQUALS, Request::zoom_in},
    {SDLK_KP_PLUS, Request::zoom_in},
    {SDLK_MINUS, Request::zoom_out},
    {SDLK_KP_MINUS, Request::zoom_out},
}};

void read_key(const SDL_KeyboardEvent& key, Input& input) {
    for (const auto& [scancode, bit] : button_keys) {
        input.buttons |= key.keysym.scancode == scancode ? bit : 0;
    }
    for (const auto& [keycode, request] : request_keys) {
        // Alt+Tab is the desktop's.
        if (key.keysym.sym == keycode && (key.repeat == 0 || request == Request::step) &&
            (key.keysym.mod & (KMOD_LALT | KMOD_GUI)) == 0) {
            input.requests.push_back(request);
        }
    }
}

Error window_error(const std::string& cause) {
    return {ErrorKind::bad_argument, "cannot show a window: " + cause + ". `solid2d render` needs no display"};
}

} // namespace

void Window::Close::operator()(SDL_Window* window) const {
    SDL_DestroyWindow(window);
    SDL_Quit();
}

Result<Window> Window::open(const std::string& title) {
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return window_error(SDL_GetError());
    }
    // With no display SDL falls back on a driver that shows nothing, and the game would run unseen for ever.
    if (const std::string_view driver = SDL_GetCurrentVideoDriver(); driver == "offscreen" || driver == "dummy") {
        SDL_Quit();
        return window_error("there is no display");
    }
    SDL_Rect screen{0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &screen);
    Window window;
    window.window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          std::min(1280, screen.w), std::min(720, screen.h), SDL_WINDOW_RESIZABLE));
    if (!window.window_) {
        return window_error(SDL_GetError());
    }
    // Otherwise holding a letter opens the accent menu or an input method.
    SDL_StopTextInput();
    return window;
}

Input Window::poll() {
    Input input;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) {
            input.requests.push_back(Request::quit);
        } else if (event.type == SDL_KEYDOWN) {
            read_key(event.key, input);
        } else if (event.type == SDL_MOUSEWHEEL && event.wheel.y != 0) {
            input.requests.push_back(event.wheel.y > 0 ? Request::zoom_in : Request::zoom_out);
        } else if (event.type == SDL_MOUSEMOTION) {
            pointer_ = Vec2{event.motion.x + 0.5, event.motion.y + 0.5};
        } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) {
            pointer_ = Vec2{event.button.x + 0.5, event.button.y + 0.5};
            input.requests.push_back(Request::print_pointed);
        } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE) {
            pointer_.reset();
        }
    }
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    for (const auto& [scancode, bit] : button_keys) {
        input.buttons |= held[scancode] != 0 ? bit : 0;
    }
    if (input.buttons != 0) {
        pointer_.reset();
    }
    input.pointer = pointer_;
    return input;
}

Canvas& Window::canvas() {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window_.get(), &width, &height);
    if (width != canvas_.width() || height != canvas_.height()) {
        canvas_ = Canvas(width, height);
    }
    return canvas_;
}

Result<> Window::show() {
    SDL_Surface* surface = SDL_GetWindowSurface(window_.get());
    if (surface == nullptr ||
        SDL_ConvertPixels(std::min(canvas_.width(), surface->w), std::min(canvas_.height(), surface->h),
                          SDL_PIXELFORMAT_RGB888, canvas_.row(0), canvas_.width() * 4, surface->format->format,
                          surface->pixels, surface->pitch) != 0 ||
        SDL_UpdateWindowSurface(window_.get()) != 0) {
        return window_error(SDL_GetError());
    }
    return {};
}

} // namespace solid2d::cli
