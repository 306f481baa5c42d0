#include "window.hpp"

#include <SDL.h>
#include <SDL_image.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numbers>
#include <sstream>

using namespace solid2d;

namespace example {
namespace {

struct Binding {
    std::uint32_t button;
    std::string_view name;
    SDL_Scancode key;
};

constexpr std::array<Binding, 10> bindings{{{Button::left, "left", SDL_SCANCODE_LEFT},
                                            {Button::right, "right", SDL_SCANCODE_RIGHT},
                                            {Button::up, "up", SDL_SCANCODE_UP},
                                            {Button::down, "down", SDL_SCANCODE_DOWN},
                                            {Button::jump, "jump", SDL_SCANCODE_SPACE},
                                            {Button::sword, "sword", SDL_SCANCODE_X},
                                            {Button::shoot, "shoot", SDL_SCANCODE_C},
                                            {Button::rewind, "rewind", SDL_SCANCODE_R},
                                            {Button::save, "save", SDL_SCANCODE_S},
                                            {Button::load, "load", SDL_SCANCODE_L}}};
constexpr Vec2 figure_size{16, 24};

[[noreturn]] void fail(const std::string& message) {
    std::fprintf(stderr, "error: %s\n", message.c_str());
    std::exit(EXIT_FAILURE);
}

template <class T> T* checked(T* made) {
    if (made == nullptr) {
        fail(SDL_GetError());
    }
    return made;
}

int whole(double value) {
    return static_cast<int>(std::floor(value + 0.5));
}

SDL_Rect on_screen(Rect box, Rect view) {
    return {whole(box.x - view.x), whole(box.y - view.y), whole(box.width), whole(box.height)};
}

void set_color(SDL_Renderer* renderer, std::uint32_t color) {
    SDL_SetRenderDrawColor(renderer, color >> 16 & 0xFF, color >> 8 & 0xFF, color & 0xFF, 0xFF);
}

/// Whether a status has this fact. "kills 10+" is met by ten kills or more.
bool states(const std::string& status, const std::string& fact) {
    const std::string facts = ", " + status + ",";
    if (!fact.ends_with('+')) {
        return facts.find(", " + fact + ",") != std::string::npos;
    }
    const std::size_t number = fact.rfind(' ') + 1;
    const std::size_t found = facts.find(", " + fact.substr(0, number));
    return found != std::string::npos && std::stoi(facts.substr(found + 2 + number)) >= std::stoi(fact.substr(number));
}

} // namespace

Vec2 axes(std::uint32_t buttons) {
    const auto amount = [&](std::uint32_t button) { return (buttons & button) != 0 ? 1.0 : 0.0; };
    return {amount(Button::right) - amount(Button::left), amount(Button::down) - amount(Button::up)};
}

std::string asset(const std::string& name) {
    return EXAMPLE_ASSETS "/" + name;
}

Window::Window(std::string title, Vec2 view_size, int argc, char** argv)
    : title_(std::move(title)), view_{0, 0, view_size.x, view_size.y}, picture_path_(argc > 2 ? argv[2] : "") {
    const int width = whole(view_size.x);
    const int height = whole(view_size.y);
    if (argc > 1) {
        script_.open(argv[1]);
        if (!script_) {
            fail(std::string("cannot read the script ") + argv[1]);
        }
        surface_ = checked(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888));
        renderer_ = checked(SDL_CreateSoftwareRenderer(surface_));
        return;
    }
    const int zoom = 1280 / width;
    window_ = checked(SDL_CreateWindow(title_.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width * zoom,
                                       height * zoom, SDL_WINDOW_RESIZABLE));
    renderer_ = checked(SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC));
    SDL_RenderSetLogicalSize(renderer_, width, height);
    SDL_RenderSetIntegerScale(renderer_, SDL_TRUE);
    last_tick_ = SDL_GetPerformanceCounter();
}

Window::~Window() {
    SDL_DestroyRenderer(renderer_);
    SDL_FreeSurface(surface_);
    SDL_Quit();
}

bool Window::next_frame() {
    SDL_RenderPresent(renderer_);
    if (!(script_.is_open() ? read_script() : read_keyboard())) {
        return false;
    }
    if (drawing_) {
        set_color(renderer_, 0x1A1428);
        SDL_RenderClear(renderer_);
    }
    return true;
}

bool Window::read_keyboard() {
    buttons_ = 0;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        const bool is_press = event.type == SDL_KEYDOWN && event.key.repeat == 0;
        const SDL_Scancode key = is_press ? event.key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDL_SCANCODE_ESCAPE) {
            return false;
        }
        shows_overlay_ = shows_overlay_ != (key == SDL_SCANCODE_TAB);
        // A tap counts even if it ended within the frame.
        const auto tapped = std::ranges::find(bindings, key, &Binding::key);
        buttons_ |= tapped == bindings.end() ? 0 : tapped->button;
    }
    for (const Binding& binding : bindings) {
        buttons_ |= SDL_GetKeyboardState(nullptr)[binding.key] != 0 ? binding.button : 0;
    }
    const std::uint64_t now = SDL_GetPerformanceCounter();
    elapsed_ = static_cast<double>(now - last_tick_) / static_cast<double>(SDL_GetPerformanceFrequency());
    last_tick_ = now;
    return true;
}

bool Window::read_script() {
    for (std::string line; frames_left_ <= 0;) {
        if (!std::getline(script_, line)) {
            std::puts(status_.c_str());
            if (!picture_path_.empty() && IMG_SavePNG(surface_, picture_path_.c_str()) != 0) {
                fail(SDL_GetError());
            }
            return false;
        }
        if (line.starts_with("expect ")) {
            if (!states(status_, line.substr(7))) {
                fail("the script says '" + line + "', but the game says '" + status_ + "'");
            }
        } else if (!line.empty() && line[0] != '#') {
            std::istringstream words(line);
            if (!(words >> frames_left_)) {
                fail("'" + line + "' does not start with a number of frames");
            }
            buttons_ = 0;
            for (std::string word; words >> word;) {
                const auto named = std::ranges::find(bindings, word, &Binding::name);
                if (named == bindings.end()) {
                    fail("there is no button '" + word + "'");
                }
                buttons_ |= named->button;
            }
        }
    }
    drawing_ = --frames_left_ == 0;
    return true;
}

void Window::look_at(Vec2 point, Rect limits) {
    view_.x = whole(std::max(limits.x, std::min(point.x - view_.width / 2, limits.x + limits.width - view_.width)));
    view_.y = whole(std::max(limits.y, std::min(point.y - view_.height / 2, limits.y + limits.height - view_.height)));
}

void Window::draw(const Level& level, Sprite sprite, Vec2 shift) {
    if (sprite.image >= 0) {
        sprite.origin += shift;
        draw_sprite(level.images()[static_cast<std::size_t>(sprite.image)].path, sprite);
    }
}

void Window::draw_scenery(const Level& level) {
    level.sprites(view_, scenery_);
    for (const Sprite& sprite : scenery_) {
        if (sprite.object < 0) {
            draw(level, sprite);
        }
    }
}

void Window::draw_hero(Vec2 feet, bool faces_left, bool crouches) {
    const Figure upright = whole((feet.x + feet.y) / 10) % 2 == 0 ? Figure::standing : Figure::striding;
    draw_figure(crouches ? Figure::crouching : upright, feet - Vec2{0, figure_size.y / 2}, {faces_left ? -1.0 : 1.0, 0},
                {0, 1});
}

void Window::draw(Figure figure, Vec2 middle, Vec2 direction) {
    draw_figure(figure, middle, direction, {-direction.y, direction.x});
}

void Window::draw_figure(Figure figure, Vec2 middle, Vec2 across, Vec2 down) {
    static const std::string sheet = asset("art/figures.png");
    const Vec2 x_edge = across * figure_size.x;
    const Vec2 y_edge = down * figure_size.y;
    draw_sprite(sheet, {.source = {static_cast<int>(figure) * figure_size.x, 0, figure_size.x, figure_size.y},
                        .origin = middle - (x_edge + y_edge) / 2,
                        .x_edge = x_edge,
                        .y_edge = y_edge});
}

void Window::draw_sprite(const std::string& image, const Sprite& sprite) {
    const Vec2 size{sprite.x_edge.length(), sprite.y_edge.length()};
    const Vec2 corner = sprite.origin + (sprite.x_edge + sprite.y_edge - size) / 2;
    const Rect box{corner.x, corner.y, size.x, size.y};
    if (!drawing_ || !box.overlaps(view_)) {
        return;
    }
    SDL_Texture*& texture = textures_[image];
    if (texture == nullptr) {
        texture = checked(IMG_LoadTexture(renderer_, image.c_str()));
    }
    const SDL_Rect source = on_screen(sprite.source, {});
    const SDL_Rect target = on_screen(box, view_);
    const double degrees = std::atan2(-sprite.y_edge.x, sprite.y_edge.y) * 180 / std::numbers::pi;
    const bool mirrored = sprite.x_edge.x * sprite.y_edge.y < sprite.x_edge.y * sprite.y_edge.x;
    SDL_RenderCopyEx(renderer_, texture, &source, &target, degrees, nullptr,
                     mirrored ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}

void Window::fill(Rect box, std::uint32_t color) {
    if (drawing_) {
        const SDL_Rect target = on_screen(box, view_);
        set_color(renderer_, color);
        SDL_RenderFillRect(renderer_, &target);
    }
}

void Window::draw_overlay(const World& world) {
    if (!shows_overlay_) {
        return;
    }
    overlay_.build(world, {.view = view_});
    for (const OverlayPath& path : overlay_.paths()) {
        const OverlayStyle& style = overlay_style(path.role);
        SDL_SetRenderDrawColor(renderer_, style.red, style.green, style.blue, 0xFF);
        const std::span<const Vec2> points = overlay_.points(path);
        for (std::size_t i = 1; i < points.size() && path.filled == 0; ++i) {
            SDL_RenderDrawLine(renderer_, whole(points[i - 1].x - view_.x), whole(points[i - 1].y - view_.y),
                               whole(points[i].x - view_.x), whole(points[i].y - view_.y));
        }
    }
}

void Window::set_status(const std::string& status) {
    if (window_ != nullptr && status != status_) {
        SDL_SetWindowTitle(window_, (title_ + ": " + status).c_str());
    }
    status_ = status;
}

} // namespace example
