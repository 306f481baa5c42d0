// The code of docs/moving.md.
#include <solid2d/solid2d.hpp>

#include <gtest/gtest.h>

namespace solid2d {

TEST(MovingDoc, ALiftFollowsItsRail) {
    World world;
    const Rail rail{.points = {{0, 160}, {50, 160}, {50, 60}}, .speed = 90, .wait = 0.5};
    const BodyId lift = *world.add(
        {.type = BodyType::kinematic, .position = rail.points[0], .shape = Shape::box(0, 0, 48, 8), .path = rail});
    world.step(1).value();
    EXPECT_NEAR(world.position(lift)->y, 120, 1e-9);
}

TEST(MovingDoc, ASwordIsSweptThroughItsArc) {
    World world;
    const BodyId hero = *world.add({.type = BodyType::character, .shape = Shape::footprint(12, 16)});
    world.add({.type = BodyType::dynamic, .position = {20, -8}, .shape = Shape::circle(1)}).value();
    const BodyId sword = *world.add({.type = BodyType::trigger,
                                     .position = {0, -8}, // The hand, about which it turns.
                                     .shape = Shape::box(4, -1, 20, 2),
                                     .parent = hero,
                                     .angle = -60,
                                     .angular_velocity = 1200});
    world.step(0.1).value();
    EXPECT_NEAR(*world.angle(sword), 60, 1e-9);
    EXPECT_EQ(world.events().size(), 2U);
}

} // namespace solid2d
