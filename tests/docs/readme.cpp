// The example of README.md.
#include <solid2d/solid2d.hpp>

#include <gtest/gtest.h>

#include <filesystem>

using namespace solid2d;

TEST(Readme, TheHeroRunsAndJumps) {
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(SOLID2D_SOURCE_DIR);

    // clang-format off
    const Level level = *load_level("demo/cliffs.tmx");
    World world{level};
    const BodyId hero = *world.add({.type = BodyType::character, .position = *level.spawn(), .shape = Shape::footprint(12, 24)});
    Runner::precision().move(world, hero, {.input_x = 1, .jump = true}, 1.0 / 60);
    world.step(1.0 / 60);
    // clang-format on

    EXPECT_GT(world.position(hero)->x, level.spawn()->x);
    EXPECT_LT(world.position(hero)->y, level.spawn()->y);
    std::filesystem::current_path(before);
}
