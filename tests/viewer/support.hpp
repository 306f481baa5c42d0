#pragma once

#include "game/game.hpp"
#include "picture/image_file.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>

namespace solid2d::cli {

inline const std::string demo_folder = SOLID2D_SOURCE_DIR "/demo/";

/// A folder of the test's own, with a picture of four 16 px squares: red and green above blue and white.
class InFolder : public testing::Test {
protected:
    static constexpr Argb red = 0xFFFF0000;
    static constexpr Argb green = 0xFF00FF00;
    static constexpr Argb blue = 0xFF0000FF;
    static constexpr Argb white = 0xFFFFFFFF;
    static constexpr Argb black = 0xFF000000;

    void SetUp() override {
        std::filesystem::create_directory(folder_);
        Canvas image(32, 32, white);
        image.fill_rect({0, 0, 16, 16}, red);
        image.fill_rect({16, 0, 16, 16}, green);
        image.fill_rect({0, 16, 16, 16}, blue);
        save_png(image, path("four.png")).value();
    }
    void TearDown() override { std::filesystem::remove_all(folder_); }

    [[nodiscard]] std::string path(const std::string& name) const { return (folder_ / name).generic_string(); }

    std::string write(const std::string& name, const std::string& text) {
        std::ofstream(path(name)) << text;
        return path(name);
    }

    /// 20 by 10 cells of 16 px, on black. Gids 1 to 4 are the squares, and gid 5 is the whole picture.
    std::string write_map(const std::string& layers) {
        const std::string opening = R"(
            <map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16"
                 backgroundcolor="#000000">
            <tileset firstgid="1" name="small" tilewidth="16" tileheight="16" tilecount="4" columns="2">
              <image source="four.png" width="32" height="32"/></tileset>
            <tileset firstgid="5" name="large" tilewidth="32" tileheight="32" tilecount="1" columns="1">
              <image source="four.png" width="32" height="32"/></tileset>)";
        return write("map.tmx", opening + layers + "</map>");
    }

    /// A layer whose first cell has this gid.
    static std::string one_tile(const std::string& attributes, std::uint32_t gid) {
        std::string cells = std::to_string(gid);
        for (int i = 1; i < 200; ++i) {
            cells += ",0";
        }
        return R"(<layer width="20" height="10" )" + attributes + R"(><data encoding="csv">)" + cells +
               "</data></layer>";
    }

private:
    std::filesystem::path folder_ =
        std::filesystem::temp_directory_path() / ("solid2d-test-" + std::to_string(std::random_device()()));
};

inline Game start_game(const std::string& path, const PlayerFlags& flags = {}) {
    const Level level = load_and_warn({path, {}}).value();
    return Game::start(level, choose_player(flags, level).value()).value();
}

inline void hold(Game& game, Buttons buttons, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
        game.act(buttons).value();
        game.world().step(Game::dt).value();
    }
}

} // namespace solid2d::cli
