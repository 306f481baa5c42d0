// The code of docs/forces.md.
#include <solid2d/solid2d.hpp>

#include <gtest/gtest.h>

namespace solid2d {
namespace {

World room() {
    World world;
    world.set_gravity({0, 900}).value();
    world.add({.shape = Shape::box(-1000, 200, 2000, 16)}).value();
    return world;
}

void wait_for(World& world, int seconds) {
    for (int frame = 0; frame < 60 * seconds; ++frame) {
        world.step(1.0 / 60).value();
    }
}

TEST(ForcesPage, AGrenadeBouncesAndStops) {
    World world = room();
    const BodyId grenade = *world.add({.type = BodyType::dynamic,
                                       .shape = Shape::circle(3),
                                       .velocity = {200, -150},
                                       .restitution = 0.4,
                                       .friction = 0.6});
    wait_for(world, 4);
    EXPECT_EQ(world.velocity(grenade).value(), Vec2{});
    EXPECT_EQ(world.position(grenade)->y, 197);
}

TEST(ForcesPage, ACrateFloatsHalfUnder) {
    World world = room();
    const Zone water{.gravity_scale = -1, .drag = 6, .swim = true};
    world.add({.type = BodyType::trigger, .shape = Shape::box(-200, 100, 400, 100), .zone = water});
    const BodyId crate = *world.add({.type = BodyType::dynamic, .shape = Shape::box(-8, -8, 16, 16)});
    wait_for(world, 8);
    EXPECT_NEAR(world.position(crate)->y, 100, 0.01);
}

} // namespace
} // namespace solid2d
