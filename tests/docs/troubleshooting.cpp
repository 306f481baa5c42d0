// The example of docs/troubleshooting.md.
#include <solid2d/solid2d.hpp>

#include <gtest/gtest.h>

#include <cstdio>

using namespace solid2d;

TEST(Troubleshooting, AHitNamesItsLayerAndRule) {
    World world{load_level(SOLID2D_SOURCE_DIR "/examples/assets/platformer.tmx").value()};
    const BodyId hero =
        world.add({.type = BodyType::character, .position = {220, 192}, .shape = Shape::footprint(8, 8)}).value();
    testing::internal::CaptureStdout();

    const MoveResult moved = world.move(hero, {50, 0}).value();
    for (const Hit& hit : moved.hits) {
        const Name name = world.name(hit.collider).value();
        std::printf("%s, because of %s\n", name.c_str(), world.rule(hit.collider).value().c_str());
    }

    EXPECT_EQ(testing::internal::GetCapturedStdout(), "terrain, because of layer property solid\n");
}
