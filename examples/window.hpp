// What the games share: a window, the keyboard and a camera. Nothing here knows about collision.
#pragma once

#include <solid2d/solid2d.hpp>

#include <cstdint>
#include <fstream>
#include <map>
#include <string>
#include <vector>

struct SDL_Renderer;
struct SDL_Surface;
struct SDL_Texture;
struct SDL_Window;

namespace example {

/// One bit each, as FixedStep takes them.
struct Button {
    static constexpr std::uint32_t left = 1, right = 2, up = 4, down = 8;
    static constexpr std::uint32_t jump = 16, sword = 32, shoot = 64, rewind = 128, save = 256, load = 512;
};

/// The arrow keys, from -1 to 1 on each axis.
solid2d::Vec2 axes(std::uint32_t buttons);
/// The path of a file in examples/assets.
std::string asset(const std::string& name);

/// The cells of art/figures.png.
enum class Figure : std::uint8_t { standing, striding, crouching, sword, arrow, imp };

/// With the arguments `SCRIPT [PICTURE.png]` it opens no window, takes its buttons from the script, and draws the
/// last frame of each line alone. Lines are `FRAMES BUTTON...`, `expect FACT`, or comments that start with `#`.
class Window {
public:
    Window(std::string title, solid2d::Vec2 view_size, int argc, char** argv);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Shows what was drawn and reads the input. False when the player has quit or the script has ended.
    bool next_frame();
    [[nodiscard]] double elapsed() const { return elapsed_; }
    [[nodiscard]] std::uint32_t buttons() const { return buttons_; }

    /// Centres the view on a point, as far as it can without leaving `limits`.
    void look_at(solid2d::Vec2 point, solid2d::Rect limits);
    [[nodiscard]] solid2d::Rect view() const { return view_; }

    void draw(const solid2d::Level& level, solid2d::Sprite sprite, solid2d::Vec2 shift = {});
    /// All of the level's art that is in view, but for its objects.
    void draw_scenery(const solid2d::Level& level);
    /// A figure of the hero, by its feet. It strides by the distance walked.
    void draw_hero(solid2d::Vec2 feet, bool faces_left, bool crouches = false);
    /// Any figure, by its middle, turned to a direction of unit length.
    void draw(Figure figure, solid2d::Vec2 middle, solid2d::Vec2 direction = {1, 0});
    void fill(solid2d::Rect box, std::uint32_t color);
    /// The colliders, if the player has turned them on with Tab.
    void draw_overlay(const solid2d::World& world);
    /// Facts such as "coins 2, deaths 0", for the title bar and for a script's `expect`.
    void set_status(const std::string& status);

private:
    bool read_keyboard();
    bool read_script();
    void draw_figure(Figure figure, solid2d::Vec2 middle, solid2d::Vec2 across, solid2d::Vec2 down);
    void draw_sprite(const std::string& image, const solid2d::Sprite& sprite);

    std::string title_;
    std::string status_;
    solid2d::Rect view_;
    double elapsed_ = 1.0 / 60;
    std::uint64_t last_tick_ = 0;
    std::uint32_t buttons_ = 0;
    bool drawing_ = true;
    bool shows_overlay_ = false;
    solid2d::Overlay overlay_;
    std::vector<solid2d::Sprite> scenery_;

    std::ifstream script_;
    std::string picture_path_;
    int frames_left_ = 0;

    SDL_Window* window_ = nullptr;
    SDL_Surface* surface_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    std::map<std::string, SDL_Texture*> textures_;
};

} // namespace example
