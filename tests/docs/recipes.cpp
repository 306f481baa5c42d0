// Runs the C++ programs of docs/recipes.md, and compares what they print with what the page says.
#include <solid2d/solid2d.hpp>

#include <gtest/gtest.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <sstream>

// Each is a whole program. Compiled here together, they cost the time of one.
// NOLINTBEGIN(bugprone-suspicious-include)
namespace arrow_recipe {
#include "../../examples/recipes/arrow.cpp"
}
namespace carry_recipe {
#include "../../examples/recipes/carry.cpp"
}
namespace chase_recipe {
#include "../../examples/recipes/chase.cpp"
}
namespace dash_recipe {
#include "../../examples/recipes/dash.cpp"
}
namespace grenade_recipe {
#include "../../examples/recipes/grenade.cpp"
}
namespace ice_recipe {
#include "../../examples/recipes/ice.cpp"
}
namespace knock_back_recipe {
#include "../../examples/recipes/knock_back.cpp"
}
namespace lift_recipe {
#include "../../examples/recipes/lift.cpp"
}
namespace patrol_recipe {
#include "../../examples/recipes/patrol.cpp"
}
namespace save_file_recipe {
#include "../../examples/recipes/save_file.cpp"
}
namespace spikes_recipe {
#include "../../examples/recipes/spikes.cpp"
}
namespace stomp_recipe {
#include "../../examples/recipes/stomp.cpp"
}
namespace streaming_recipe {
#include "../../examples/recipes/streaming.cpp"
}
namespace sword_recipe {
#include "../../examples/recipes/sword.cpp"
}
namespace water_recipe {
#include "../../examples/recipes/water.cpp"
}
// NOLINTEND(bugprone-suspicious-include)

namespace solid2d {
namespace {

TEST(RecipesPage, EachProgramPrintsWhatThePageSays) {
    const std::map<std::string, int (*)()> programs{{"arrow", arrow_recipe::main},
                                                    {"carry", carry_recipe::main},
                                                    {"chase", chase_recipe::main},
                                                    {"dash", dash_recipe::main},
                                                    {"grenade", grenade_recipe::main},
                                                    {"ice", ice_recipe::main},
                                                    {"knock_back", knock_back_recipe::main},
                                                    {"lift", lift_recipe::main},
                                                    {"patrol", patrol_recipe::main},
                                                    {"save_file", save_file_recipe::main},
                                                    {"spikes", spikes_recipe::main},
                                                    {"stomp", stomp_recipe::main},
                                                    {"streaming", streaming_recipe::main},
                                                    {"sword", sword_recipe::main},
                                                    {"water", water_recipe::main}};
    std::ostringstream text;
    text << std::ifstream(SOLID2D_SOURCE_DIR "/docs/recipes.md").rdbuf();
    const std::string page = text.str();

    // They read a level from the checkout, and write a save file.
    namespace fs = std::filesystem;
    const fs::path before = fs::current_path();
    fs::create_directories("recipes/examples");
    fs::current_path("recipes");
    fs::copy(SOLID2D_SOURCE_DIR "/examples/assets", "examples/assets",
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    for (const fs::path& file : fs::directory_iterator(SOLID2D_SOURCE_DIR "/examples/recipes")) {
        const std::string name = file.stem().string();
        const std::size_t start = page.find('`', page.find("It prints", page.find("recipes/" + name + ".py -->"))) + 1;
        testing::internal::CaptureStdout();
        testing::internal::CaptureStderr();
        programs.at(name)();
        EXPECT_EQ(testing::internal::GetCapturedStderr(), "") << name;
        EXPECT_EQ(testing::internal::GetCapturedStdout(), page.substr(start, page.find('`', start) - start) + "\n")
            << name;
    }
    fs::current_path(before);
    fs::remove_all("recipes");
}

TEST(RecipesPage, ABallBreaksABrickAndThePaddleKeepsItsLine) {
    const double dt = 1.0 / 60;
    const double steer = 120;
    World world;
    const BodyId brick = *world.add({.position = {0, -40}, .shape = Shape::box(-500, -8, 1000, 8), .name = "brick"});
    const BodyId paddle = *world.add({.type = BodyType::character, .shape = Shape::capsule({-20, 0}, {20, 0}, 4)});
    const BodyId ball = *world.add({.type = BodyType::dynamic,
                                    .position = {26, -5},
                                    .shape = Shape::circle(3),
                                    .velocity = {0, -60},
                                    .response = Response::bounce});
    std::vector<Collision> collisions;
    for (int frame = 0; frame < 40; ++frame) {
        world.move(paddle, {steer * dt, 0}, Response::stop);
        world.step(dt);
        world.collisions(collisions);
        for (const Collision& collision : collisions) {
            if (collision.a.body == ball && world.name(collision.b).value() == "brick") {
                world.remove(collision.b.body);
            }
        }
    }
    EXPECT_FALSE(world.contains(brick));
    EXPECT_EQ(world.velocity(ball).value(), (Vec2{0, 60}));
    EXPECT_EQ(world.position(paddle)->y, 0);
}

TEST(RecipesPage, OneCrateIsPushedAndTwoAreNot) {
    const double dt = 1.0 / 60;
    const Vec2 step{16, 0};
    const Shape cell = Shape::box(-8, -8, 16, 16);
    World world;
    const BodyId hero = *world.add({.type = BodyType::character, .shape = cell});
    const BodyId crate = *world.add({.type = BodyType::dynamic, .position = step, .shape = cell, .pushable = true});
    world.add({.type = BodyType::dynamic, .position = step * 3, .shape = cell, .pushable = true});
    std::vector<Collider> next;
    std::vector<Collider> beyond;
    for (int turn = 0; turn < 3; ++turn) {
        const Vec2 here = world.position(hero).value();
        world.query_point(here + step, next, {.triggers = false});
        world.query_point(here + step * 2, beyond, {.triggers = false});
        if (next.empty() || beyond.empty()) {
            Runner::rpg().move(world, hero, {.displacement = step}, dt);
        }
    }
    EXPECT_EQ(world.position(hero).value(), step);
    EXPECT_EQ(world.position(crate).value(), step * 2);
}

} // namespace
} // namespace solid2d
