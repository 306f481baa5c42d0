// The code of docs/recipes.md that is in no example game.
#include <solid2d/solid2d.hpp>

#include <gtest/gtest.h>

namespace solid2d {
namespace {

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
