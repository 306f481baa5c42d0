#include "formats/files.hpp"

#include <solid2d/solid2d.hpp>

#include <gtest/gtest.h>

#include <map>
#include <string>

TEST(LevelsPage, LoadsALevelAndReadsItsObjects) {
    using namespace solid2d;
    const std::string path = SOLID2D_SOURCE_DIR "/tests/levels/files/tiled/cave.tmx";
    const Level level = load_level(path, {.trigger = {"property:spike"}}).value();
    World world{level};
    const Vec2 feet = level.spawn().value();
    EXPECT_EQ(world.tile_at(feet + Vec2{32, -1}).value()->kind, ColliderKind::trigger);

    double total_weight = 0;
    for (const LevelObject& object : level.objects()) {
        total_weight += property<double>(object.properties, "weight").value_or(0);
    }
    EXPECT_EQ(total_weight, 2.5);
}

TEST(LevelsPage, TakesThePlayerFromARulesFile) {
    using namespace solid2d;
    const std::string path = SOLID2D_SOURCE_DIR "/tests/levels/files/tiled/cave.tmx";
    const std::string rules_path = SOLID2D_SOURCE_DIR "/tests/docs/rules.json";
    const Level level = load_level(path, {.rules = rules_path}).value();
    World world{level};
    const Runner runner = level.runner().value();
    const BodyId hero =
        world.add({.type = BodyType::character, .position = *level.spawn(), .shape = level.body().value()}).value();
    EXPECT_TRUE(runner.move(world, hero, {}, 1.0 / 60).value().on_ground);
    EXPECT_EQ(runner.air_jumps, 1);
}

TEST(LevelsPage, LoadsFromAnArchive) {
    using namespace solid2d;
    std::map<std::string, std::string> archive;
    for (const std::string name : {"cave.tmx", "cave.tsx", "crate.tx"}) {
        archive["maps/" + name] = detail::read_file(SOLID2D_SOURCE_DIR "/tests/levels/files/tiled/" + name).value();
    }
    const FileSource files{.read = [&](const std::string& name) -> Result<std::string> {
        if (!archive.contains(name)) {
            return Error{ErrorKind::missing_file, "not in the archive"};
        }
        return archive.at(name);
    }};
    const Result<Level> level = load_level("maps/cave.tmx", archive.at("maps/cave.tmx"), files);
    EXPECT_EQ(level->objects().size(), 5);
}
