// The examples of docs/bodies.md and docs/snapshots.md.
#include <solid2d/solid2d.hpp>

#include <gtest/gtest.h>

using namespace solid2d;

TEST(BodiesPage, ACoinIsTakenAtAnySpeed) {
    World world;
    const BodyId hero = *world.add({.type = BodyType::character, .shape = Shape::circle(6)});
    const double dt = 1.0 / 60;
    int score = 0;

    world.add({.type = BodyType::trigger, .position = {500, 0}, .shape = Shape::circle(4), .name = "coin"});
    world.move(hero, {1000, 0});
    world.step(dt);
    for (const Event& event : world.events()) {
        if (event.kind == EventKind::enter && event.b_name == "coin") {
            world.remove(event.b.body);
            ++score;
        }
    }
    EXPECT_EQ(score, 1);
}

TEST(BodiesPage, ARayFromTheHeroHitsTheWall) {
    World world;
    const BodyId hero = *world.add({.type = BodyType::character, .shape = Shape::circle(6)});
    world.add({.shape = Shape::box(50, -10, 10, 20)}).value();
    Vec2 sparks;

    const Vec2 muzzle = world.body_bounds(hero)->center();
    if (const auto hit = *world.cast_ray(muzzle, {200, 0}, {.ignore = hero})) {
        sparks = hit->point;
    }
    EXPECT_EQ(sparks, (Vec2{50, 0}));
}

TEST(BodiesPage, ATileLayerComesFromAnArray) {
    World world;
    const std::vector<std::uint32_t> cells{0, 0, 2, //
                                           1, 1, 1};
    const TileDef ramp{.id = 2, .shape = Shape::polygon({{0, 16}, {16, 0}, {16, 16}})};
    const TileLayerId ground = *world.add_tile_layer({.columns = 3, .cells = cells, .tiles = {ramp}});
    world.set_tile(ground, {0, 1}, 0); // Dig a hole.

    EXPECT_FALSE(*world.cast_ray({8, 0}, {0, 50}));
    EXPECT_EQ(world.cast_ray({40, 0}, {0, 50}).value()->collider.tile, 2U);
}

TEST(BodiesPage, AFixedStepDrivesTheGame) {
    World world;
    const BodyId hero = *world.add({.type = BodyType::character, .shape = Shape::circle(6)});
    const Runner runner = Runner::platformer();
    const double elapsed = 2.5 / 60;
    const double axis = 1;
    const bool jump_is_down = false;
    FixedStep clock;

    clock.advance(world, elapsed, jump_is_down ? 1 : 0, [&](double dt, std::uint32_t buttons) {
        runner.move(world, hero, {.input_x = axis, .jump = (buttons & 1) != 0}, dt);
    });
    const Vec2 draw_at = *clock.position(world, hero);
    EXPECT_NEAR(draw_at.x, 5, 1e-9);
}

TEST(SnapshotsPage, ARollbackReplaysTheSameFuture) {
    World world;
    world.add({.type = BodyType::dynamic, .shape = Shape::circle(6), .velocity = {60, 0}}).value();
    const double dt = 1.0 / 60;

    std::vector<std::uint8_t> snapshot; // Keep it, and saving allocates nothing.
    world.save(snapshot);
    world.step(dt);
    const std::uint64_t future = world.hash();

    world.restore(snapshot).value();
    world.step(dt);
    const bool in_step = world.hash() == future; // Always true.
    EXPECT_TRUE(in_step);
}
