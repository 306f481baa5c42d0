// Moving solids, conveyors and crates.
#include "core/oracle.hpp"

using namespace testing_support;

TEST(Lifts, CarryAWholeStackAndItsNeighboursInTheSameStep) {
    for (const Vec2 velocity : {Vec2{180, 300}, Vec2{-180, -300}, Vec2{600, -60}, Vec2{0, 6000}}) {
        World world;
        world.set_gravity({0, 900}).value();
        const BodyId hero = add_hero(world, {8, -32});
        const std::vector crates{add_crate(world, {0, -32}), add_crate(world, {0, -16}), add_crate(world, {16, -16})};
        add_lift(world, {0, 0, 64, 8}, velocity);
        step(world, 60);
        EXPECT_TRUE(close_to(where(world, hero), velocity + Vec2{8, -32}));
        EXPECT_TRUE(close_to(where(world, crates[0]), velocity + Vec2{0, -32}));
        EXPECT_TRUE(close_to(where(world, crates[2]), velocity + Vec2{16, -16}));
        EXPECT_TRUE(world.ground(hero).value());
    }
}

TEST(Lifts, BounceABallWhicheverOfThemReachesTheOther) {
    for (int phase = 0; phase < 100; ++phase) {
        World world;
        add_lift(world, {-30, -50, 10, 100}, {60, 0});
        const BodyId ball = world
                                .add({.type = BodyType::dynamic,
                                      .position = {phase * 0.037, 0},
                                      .shape = Shape::circle(3),
                                      .velocity = {-100, 20},
                                      .response = Response::bounce})
                                .value();
        step(world, 20);
        ASSERT_EQ(world.velocity(ball).value(), (Vec2{60 + 160, 20})) << phase;
    }
}

TEST(Lifts, CarryByOneSupportOnly) {
    World world;
    add_lift(world, {-50, 0, 48, 8}, {60, 0});
    add_lift(world, {-2, 0, 50, 8}, {120, 0});
    const BodyId hero = add_hero(world, {});
    step(world);
    EXPECT_EQ(where(world, hero), (Vec2{2, 0})) << "that under its middle";
}

TEST(Lifts, OfSeveralBodiesHaveNoSeams) {
    for (const Vec2 velocity : {Vec2{-50, 50}, Vec2{0, 60}, Vec2{50, -50}, Vec2{-50, -50}}) {
        for (const double x : {-3.0, 0.0, 3.0}) {
            World world;
            add_lift(world, {-16, 0, 16, 16}, velocity);
            add_lift(world, {0, 0, 16, 16}, velocity);
            add_lift(world, {16, -20, 4, 20}, velocity);
            add_lift(world, {-16, -20, 32, 3.5}, velocity);
            const BodyId hero = add_hero(world, {x, 0});
            for (int i = 0; i < 60; ++i) {
                Runner::platformer().move(world, hero, {}, frame).value();
                step(world);
                ASSERT_EQ(news(world), Lines{});
            }
            EXPECT_TRUE(close_to(where(world, hero), velocity + Vec2{x, 0}));
        }
    }
}

TEST(Lifts, ThatTouchStopTogether) {
    World world;
    add_floor(world);
    const BodyId blocked = add_lift(world, {-8, 100, 16, 16}, {0, 60});
    const BodyId free = add_lift(world, {8, 100, 16, 16}, {0, 60});
    add_hero(world, {0, 160});
    step(world, 40);
    EXPECT_TRUE(close_to(where(world, blocked), {-8, 128}));
    EXPECT_TRUE(close_to(where(world, free), {8, 128}));
}

TEST(Lifts, ThatAreLaddersCarryAClimber) {
    World world;
    add_block(world, {-8, -100, 16, 200}, {.type = BodyType::kinematic, .velocity = {40, 0}, .ladder = true});
    const BodyId hero = add_hero(world, {});
    for (int i = 0; i < 60; ++i) {
        Runner::precision().move(world, hero, {.input_y = i == 0 ? -1.0 : 0.0}, frame).value();
        step(world);
    }
    EXPECT_TRUE(close_to(where(world, hero), {40, -70 * frame}));
}

TEST(Lifts, ThatAreOneWayCanBeDroppedThroughAtAnySpeedAndMoment) {
    for (const double speed : {-100.0, -20.0, 20.0, 100.0}) {
        for (int kind = 0; kind < 6; ++kind) {
            World world;
            world.set_gravity({0, 800}).value();
            const BodyId lift = add_block(world, {-20, 0, 40, 4},
                                          {.type = BodyType::kinematic, .velocity = {0, speed}, .one_way = true});
            const BodyId body = kind < 4 ? add_hero(world, {}) : add_crate(world, {0, -16});
            for (int i = 0; i < 60; ++i) {
                ASSERT_TRUE(i != 5 || kind % 2 != 0 || world.drop(body).value());
                if (kind < 4) {
                    (kind < 2 ? Runner::platformer() : Runner::precision()).move(world, body, {}, frame).value();
                }
                ASSERT_TRUE(i != 5 || kind % 2 == 0 || world.drop(body).value());
                step(world);
            }
            EXPECT_GT(where(world, body).y, where(world, lift).y + 100) << speed << " " << kind;
        }
    }
}

TEST(OneWaySlopes, CanBeDroppedThroughOnTheWayDown) {
    World world;
    world.add({.shape = Shape::segment({-3000, 1500}, {300, -150}), .one_way = true}).value();
    const BodyId hero = add_hero(world, {0, -4});
    for (int i = 0; i < 60; ++i) {
        ASSERT_TRUE(i != 20 || world.drop(hero).value());
        Runner::platformer().move(world, hero, {.input_x = -1}, frame).value();
    }
    EXPECT_GT(where(world, hero).y, -where(world, hero).x / 2 + 100);
}

TEST(Conveyors, HoldTheirRidersDownASlopeAsUpIt) {
    for (const double speed : {-60.0, 60.0}) {
        World world;
        world.add({.shape = Shape::polygon({{0, 100}, {400, 0}, {400, 100}}), .surface_velocity = {speed, 0}}).value();
        const BodyId hero = add_hero(world, {200, 48.5});
        for (int i = 0; i < 60; ++i) {
            Runner::platformer().move(world, hero, {}, frame).value();
            step(world);
            ASSERT_TRUE(world.ground(hero).value());
        }
        EXPECT_NEAR(where(world, hero).x, 200 + speed * 16 / 17, 1e-6) << "the part of it that lies along the belt";
    }
}

TEST(LiftProperties, APistonSqueezesNothingOutBehindItself) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        World world;
        const double lean = random.between(5, 30);
        world.add({.shape = Shape::polyline({{-random.between(15, 100), 60}, {60, 60}, {60 - lean, -10}, {-100, -10}})})
            .value();
        const BodyId piston = add_lift(world, {-15, -10, random.between(1, 5), 70}, {random.between(100, 600), 0});
        std::vector<BodyId> balls(static_cast<std::size_t>(6 + random.below(8)));
        for (BodyId& ball : balls) {
            ball = world.add({.type = BodyType::dynamic, .position = random.point(10, 25), .shape = Shape::circle(8)})
                       .value();
        }
        for (int i = 0; i < 15; ++i) {
            step(world);
            for (const BodyId ball : balls) {
                const auto [x, y] = where(world, ball);
                RC_ASSERT(x > where(world, piston).x && x < 60 && y > -10 && y < 60);
            }
        }
    }));
}

TEST(Lifts, PushARowOfCratesInsideAFastCabin) {
    World world;
    const Shape cabin =
        Shape::compound({Shape::box(-2, 0, 2, 16), Shape::box(33, 0, 2, 16), Shape::box(-2, 16, 37, 2)});
    world.add({.type = BodyType::kinematic, .shape = cabin, .velocity = {6000, 0}}).value();
    add_crate(world, {0, 0});
    const BodyId front = add_crate(world, {16, 0});
    step(world);
    EXPECT_EQ(news(world), Lines{});
    EXPECT_TRUE(close_to(where(world, front), {116, 0}));
}

TEST(LiftProperties, ABucketInTheOpenAirCrushesNothing) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        World world;
        world.set_gravity({0, 800}).value();
        const double flare = random.chance(0.5) ? 0 : random.between(0, 30);
        const Shape shape = Shape::polyline({{-30 - flare, -400}, {-30, 0}, {30, 0}, {30 + flare, -400}});
        const BodyId bucket = world.add({.type = BodyType::kinematic, .shape = shape}).value();
        for (int i = random.below(16); i >= 0; --i) {
            const Shape load = random.chance(0.7) ? Shape::circle(6) : Shape::box(-6, -6, 12, 12);
            world.add({.type = BodyType::dynamic, .position = {random.between(-24, 24), -7.0 - 13 * i}, .shape = load})
                .value();
        }
        step(world, 45);
        const Vec2 velocity = random.point(-100, 100);
        world.set_velocity(bucket, velocity).value();
        step(world, 15);
        RC_ASSERT(close_to(where(world, bucket), velocity / 4));
    }));
}

TEST(LiftProperties, AFloorOfManyBodiesRaisesAPileUpAShaft) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        World world;
        world.set_gravity({0, 800}).value();
        add_block(world, {-10, -5000, 10, 6000});
        add_block(world, {60, -5000, 10, 6000});
        std::vector<BodyId> floor(random.one_of<std::size_t>({1, 3, 12}));
        const double width = 60.0 / static_cast<double>(floor.size());
        for (double x = 0; BodyId & part : floor) {
            part = add_lift(world, {std::exchange(x, x + width), 0, width, 8}, {});
        }
        std::vector<BodyId> balls(12);
        for (double y = 6; BodyId & ball : balls) {
            ball = world
                       .add({.type = BodyType::dynamic,
                             .position = {random.between(6, 54), y -= 13},
                             .shape = Shape::circle(6)})
                       .value();
        }
        step(world, 45);
        world.set_velocities(floor, std::vector(floor.size(), Vec2{0, -60})).value();
        step(world, 15);
        RC_ASSERT(std::ranges::all_of(floor, [&](BodyId part) { return std::abs(where(world, part).y + 15) < 1e-6; }));
        RC_ASSERT(std::ranges::all_of(balls, [&](BodyId ball) { return where(world, ball).y < -21 + 1e-5; }));
    }));
}

TEST(Lifts, LeaveBehindARiderThatAWallHolds) {
    World world;
    add_lift(world, {-100, 0, 200, 8}, {60, 0});
    add_block(world, {10, -50, 9, 50});
    const BodyId hero = add_hero(world, {});
    step(world, 30);
    EXPECT_EQ(where(world, hero), (Vec2{4, 0}));
    EXPECT_EQ(news(world), Lines{});
}

TEST(Lifts, StopRatherThanSqueezeAndGoOnWhenFree) {
    World world;
    const BodyId lift = add_lift(world, {-50, 0, 100, 8}, {60, -420});
    add_block(world, {-50, -50, 100, 24});
    const BodyId hero = add_hero(world, {});
    step(world, 3);
    EXPECT_EQ(news(world), Lines{"crush hero lift"});
    EXPECT_TRUE(close_to(where(world, lift), {-50 + 10.0 / 7, -10}));
    EXPECT_TRUE(close_to(where(world, hero), {10.0 / 7, -10}));
    world.remove(hero).value();
    step(world);
    EXPECT_NEAR(where(world, lift).y, -17, 1e-9);
}

TEST(Pushers, PushARowUpARampAndTakeOnlyInwardSpeed) {
    World world;
    add_tiles(world, {"...../##", "########"}, {0, 144});
    add_lift(world, {0, 60, 16, 84}, {60, 0});
    add_lift(world, {0, 0, 16, 20}, {60, 0});
    const BodyId climber = add_hero(world, {22, 160}, Shape::footprint(12, 24));
    const BodyId pushed = add_hero(world, {22, 18});
    const BodyId crate = add_crate(world, {28, 2});
    world.set_velocity(pushed, {-50, 7}).value();
    step(world, 90);
    EXPECT_TRUE(close_to(where(world, climber), {112, 144}));
    EXPECT_TRUE(close_to(where(world, crate), {118, 2}));
    EXPECT_EQ(world.velocity(pushed).value(), (Vec2{0, 7}));
}

TEST(Pushers, MoveToArrivesInOneStepAndStays) {
    World world;
    const BodyId lift = add_lift(world, {-20, 0, 40, 8}, {});
    const BodyId hero = add_hero(world, {});
    world.move_to(lift, {13.3, -7}).value();
    step(world);
    EXPECT_TRUE(close_to(world.velocity(lift).value(), {33.3 * 60, -420}));
    step(world);
    EXPECT_EQ(where(world, lift), (Vec2{13.3, -7}));
    EXPECT_TRUE(close_to(where(world, hero), {33.3, -7}));
    EXPECT_EQ(world.velocity(lift).value(), Vec2{});
}

TEST(Pushers, DoNotDragATopDownHero) {
    World world;
    add_lift(world, {-20, 0, 40, 8}, {60, 0});
    const BodyId hero = add_hero(world, {});
    Runner::topdown().move(world, hero, {.input_y = 1}, frame).value();
    step(world);
    EXPECT_EQ(where(world, hero), Vec2{});
}

TEST(Conveyors, CarryFromTheStepOfLanding) {
    World world;
    world.set_gravity({0, 900}).value();
    add_block(world, {-99, 0, 200, 8}, {.surface_velocity = {60, 0}});
    const BodyId crate = add_crate(world, {0, -16.1});
    step(world);
    EXPECT_EQ(where(world, crate), (Vec2{1, -16}));
}

TEST(Crates, AreShovedInARowUpToAWall) {
    World world;
    add_floor(world);
    add_block(world, {100, 0, 9, 160});
    const std::vector crates{add_crate(world, {20, 144}), add_crate(world, {50, 144})};
    const BodyId hero = add_hero(world, {0, 160});
    EXPECT_TRUE(close_to(Runner{}.move(world, hero, {.input_x = 1}, 0.2).value().position, {40, 160}));
    EXPECT_TRUE(Runner{}.move(world, hero, {.input_x = 1}, 0.2).value().hit_wall_x);
    EXPECT_EQ(where(world, hero), (Vec2{62, 160}));
    EXPECT_EQ(where(world, crates[1]), (Vec2{84, 144}));
}

TEST(Crates, OnAGridMoveAWholeCellOrNotAtAll) {
    World world;
    add_block(world, {56, -16, 9, 16});
    const BodyId crate = add_crate(world, {16, -16});
    const BodyId hero = add_hero(world, {8, 0}, Shape::footprint(16, 16));
    for (int i = 0; i < 2; ++i) {
        Runner::rpg().move(world, hero, {.displacement = Vec2{16, 0}}, frame).value();
        EXPECT_EQ(where(world, hero), (Vec2{24, 0}));
        EXPECT_EQ(where(world, crate), (Vec2{32, -16}));
    }
}
