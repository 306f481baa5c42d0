// Lifts, pistons and crates where they meet each other, steps and one-ways.
#include "core/support.hpp"

using namespace testing_support;

namespace {

BodyId add_one_way_lift(World& world, Rect rect, Vec2 velocity) {
    return add_block(world, rect, {.type = BodyType::kinematic, .velocity = velocity, .name = "lift", .one_way = true});
}

} // namespace

TEST(Pistons, AreStoppedByARowOfAnyLength) {
    for (const Shape& shape : {Shape::box(0, -10, 10, 10), Shape::circle(5, {5, -5})}) {
        World world;
        const BodyId piston = add_lift(world, {-10, -10, 10, 10}, {180, 0});
        add_block(world, {3007, -10, 10, 10});
        for (int i = 0; i < 300; ++i) {
            world.add({.type = BodyType::dynamic, .position = {10.0 * i, 0}, .shape = shape}).value();
        }
        step(world, 6);
        EXPECT_TRUE(close_to(where(world, piston), {-3, -10}));
        EXPECT_EQ(world.events().at(0).kind, EventKind::crush);
    }
}

TEST(Pistons, PushAWalkerOverAStepThatItWouldClimbAndNoHigher) {
    for (const Shape& shape : {Shape::footprint(12, 16), Shape::capsule({0, -14}, {0, -6}, 6)}) {
        for (const double height : {1.0, 4.0, 9.0}) {
            World world;
            add_floor(world);
            add_block(world, {-300, 160 - height, 260, height});
            add_lift(world, {20, 100, 10, 50}, {-90, 0});
            const BodyId hero = add_hero(world, {0, 160}, shape);
            bool crushed = false;
            for (int i = 0; i < 60; ++i) {
                run(world, hero);
                crushed = crushed || !world.events().empty();
            }
            EXPECT_EQ(crushed, height > 4) << height;
            EXPECT_TRUE(crushed || close_to(where(world, hero), {-76, 160 - height}));
        }
    }
}

TEST(Pistons, PressNoTopDownBodyThroughAOneWay) {
    World world;
    add_block(world, {-20, -34, 40, 4}, {.one_way = true});
    const BodyId piston = add_lift(world, {-20, 4, 40, 8}, {0, -90});
    const BodyId hero = add_hero(world, {});
    for (int i = 0; i < 30; ++i) {
        run(world, hero, {}, Runner::topdown());
    }
    EXPECT_TRUE(close_to(where(world, hero), {0, -14}));
    EXPECT_TRUE(close_to(where(world, piston), {-20, -14}));
}

TEST(Cabins, OfPartsThatDoNotTouchNeitherCrushNorShift) {
    const std::vector<Rect> parts{{-5, 0, 10, 4}, {-5, -20, 10, 4}, {6, -14, 4, 12}, {-10, -14, 4, 12}};
    for (const Vec2 velocity : {Vec2{0, -180}, Vec2{0, 180}, Vec2{120, -60}, Vec2{-120, 60}}) {
        for (std::size_t first = 0; first < parts.size(); ++first) {
            World world;
            for (std::size_t i = 0; i < parts.size(); ++i) {
                add_lift(world, parts[(first + i) % parts.size()], velocity);
            }
            const BodyId hero = add_hero(world, {});
            for (int i = 0; i < 30; ++i) {
                run(world, hero);
                ASSERT_EQ(news(world), Lines{});
            }
            EXPECT_TRUE(close_to(where(world, hero), velocity / 2));
        }
    }
}

TEST(Lifts, ThatCrossMoveARiderOnceWhicheverIsOlder) {
    for (const bool own_first : {false, true}) {
        World world;
        for (const bool own : {own_first, !own_first}) {
            add_one_way_lift(world, {-20, own ? 0 : 0.5, 40, 4}, own ? Vec2{60, -180} : Vec2{0, -120});
        }
        const BodyId hero = add_hero(world, {});
        step(world);
        EXPECT_TRUE(close_to(where(world, hero), {1, -3}));
    }
}

TEST(Lifts, GroundWhatTheyCatchUpWith) {
    World world;
    world.set_gravity({0, 800}).value();
    const BodyId lift = add_lift(world, {-200, 0, 400, 8}, {60, -300});
    const BodyId hero = add_hero(world, {0, -1});
    const BodyId crate = add_crate(world, {50, -17});
    world.set_velocities(std::vector{hero, crate}, std::vector(2, Vec2{0, -200})).value();
    run(world, hero);
    run(world, hero);
    for (const BodyId body : {hero, crate}) {
        EXPECT_EQ(world.ground(body).value().value().collider.body, lift);
    }
}

TEST(Lifts, ThatAreOneWayDropARiderThatMeetsACeiling) {
    World world;
    add_floor(world);
    add_block(world, {-30, 80, 60, 10});
    const BodyId lift = add_one_way_lift(world, {-20, 130, 40, 4}, {0, -60});
    const BodyId hero = add_hero(world, {0, 130});
    for (int i = 0; i < 90; ++i) {
        run(world, hero);
        ASSERT_EQ(news(world), Lines{});
    }
    EXPECT_TRUE(close_to(where(world, lift), {-20, 40}));
    EXPECT_EQ(where(world, hero), (Vec2{0, 160}));
}

TEST(Crates, GoUpARampWithAHeroOfAnyHeight) {
    for (const double height : {10, 14, 16, 24}) {
        for (const double way : {-1, 1}) {
            World world;
            world.set_gravity({0, 900}).value();
            add_floor(world);
            world.add({.shape = Shape::polygon({{60 * way, 160}, {460 * way, -240}, {460 * way, 160}})}).value();
            add_crate(world, {30 * way - 8, 144});
            const BodyId hero = add_hero(world, {0, 160}, Shape::footprint(10, height));
            for (int i = 0; i < 60; ++i) {
                run(world, hero, {.input_x = way});
            }
            EXPECT_GT(where(world, hero).x * way, 190) << height;
        }
    }
}

TEST(Riders, GoWhereTheirMountWalksClimbsAndJumps) {
    World world;
    world.set_gravity({0, 800}).value();
    add_floor(world);
    world.add({.shape = Shape::polygon({{40, 160}, {120, 120}, {200, 160}})}).value();
    const BodyId mount = add_hero(world, {0, 160});
    const BodyId crate = add_block(world, {-8, 128, 16, 16}, {.type = BodyType::dynamic});
    const BodyId rider = add_hero(world, {0, 128});
    for (int i = 0; i < 130; ++i) {
        Runner::platformer().move(world, rider, {}, frame).value();
        run(world, mount, {.input_x = i > 0 ? 1.0 : 0.0, .jump = i == 70});
        ASSERT_TRUE(close_to(where(world, crate) - where(world, mount), {-8, -32})) << i;
        ASSERT_TRUE(close_to(where(world, rider) - where(world, mount), {0, -32})) << i;
    }
    EXPECT_GT(where(world, mount).x, 400);
}

TEST(Riders, StayOnACrateThatIsPushedOrSlidesUnlessItOptsOut) {
    for (const bool carries : {true, false}) {
        for (const bool pushed : {true, false}) {
            World world;
            world.set_gravity({0, 800}).value();
            add_floor(world);
            const BodyId crate = add_crate(world, {6, 144});
            world.change(crate, {.carries = carries}).value();
            const BodyId load = add_crate(world, {6, 128});
            const BodyId hero = add_hero(world, {0, 160}, Shape::footprint(12, 12));
            world.set_velocity(crate, {pushed ? 0.0 : 60.0, 0}).value();
            for (int i = 0; i < 10; ++i) {
                run(world, hero, {.input_x = pushed ? 0.3 : 0});
            }
            EXPECT_TRUE(close_to(where(world, crate), {16, 144}));
            EXPECT_TRUE(close_to(where(world, load), {carries ? 16.0 : 6.0, 128})) << pushed;
        }
    }
}

TEST(Riders, BounceStraightUpFromAStomp) {
    World world;
    add_floor(world);
    const BodyId enemy = add_hero(world, {0, 160});
    const BodyId hero = add_hero(world, {0, 144});
    run(world, hero, {}, Runner::precision());
    run(world, enemy, {.input_x = 1});
    const double across = where(world, hero).x;
    EXPECT_GT(across, 0);
    std::vector<std::uint8_t> landed;
    world.save(landed);
    for (const bool kills : {false, true}) {
        world.restore(landed).value();
        if (kills) {
            world.remove(enemy).value();
        }
        world.set_velocity(hero, {0, -220}).value();
        for (int i = 0; i < 10; ++i) {
            run(world, hero, {}, Runner::precision());
        }
        EXPECT_EQ(where(world, hero).x, across);
    }
}

TEST(Riders, AreNotCharactersThatOnlyStandToTheNorth) {
    World world;
    const BodyId south = add_hero(world, {});
    const BodyId north = add_hero(world, {0, -16});
    world.move(south, {5, 0}).value();
    EXPECT_EQ(where(world, north), (Vec2{0, -16}));
}

TEST(HeldBodies, BlockTheirHolderAndKeepItsVelocityWhenLetGo) {
    World world;
    world.set_gravity({0, 800}).value();
    add_floor(world);
    add_block(world, {100, 100, 50, 30});
    const BodyId hero = add_hero(world, {0, 160});
    const BodyId crate = add_crate(world, {-8, 126});
    world.set_parent(crate, hero).value();
    std::vector<std::uint8_t> holding;
    world.save(holding);
    for (int round = 0; round < 2; ++round) {
        for (int i = 0; i < 40; ++i) {
            run(world, hero, {.input_x = 1});
        }
        EXPECT_EQ(where(world, hero), (Vec2{92, 160}));
        EXPECT_EQ(where(world, crate), (Vec2{84, 126}));
        EXPECT_TRUE(refused(world.move(crate, {1, 0}), "held"));
        run(world, hero, {.input_x = -1});
        world.set_parent(crate, {}).value();
        EXPECT_EQ(world.velocity(crate).value(), (Vec2{-200, 0}));
        world.restore(holding).value();
    }
    world.remove(hero).value();
    step(world, 30);
    EXPECT_EQ(where(world, crate), (Vec2{-8, 144})) << "it outlives its holder";
}

TEST(HeldBodies, AreThrownAlikeBeforeAndAfterTheyAreLetGo) {
    World world;
    const BodyId hero = add_hero(world, {});
    const BodyId crate = add_crate(world, {-8, -40});
    world.set_velocity(hero, {100, 0}).value();
    world.set_parent(crate, hero).value();
    world.apply_impulse(crate, {30, -50}).value();
    step(world, 5);
    EXPECT_EQ(where(world, crate), (Vec2{-8, -40}));
    world.set_parent(crate, {}).value();
    EXPECT_EQ(world.velocity(crate).value(), (Vec2{130, -50}));
}

TEST(HeldBodies, LetGoOnARunnersHeadKeepPaceWithIt) {
    World world;
    world.set_gravity({0, 800}).value();
    add_floor(world);
    const BodyId hero = add_hero(world, {0, 160});
    const BodyId crate = add_crate(world, {-8, 128});
    world.set_parent(crate, hero).value();
    run(world, hero, {.input_x = 1});
    world.set_parent(crate, {}).value();
    for (int i = 0; i < 60; ++i) {
        run(world, hero, {.input_x = 1});
    }
    EXPECT_TRUE(close_to(where(world, crate), where(world, hero) + Vec2{-8, -32}));
}

TEST(HeldBodies, AreDroppedByAHolderThatTheyWouldLeaveStuck) {
    World world;
    add_floor(world);
    add_block(world, {-300, 40, 600, 100});
    const BodyId hero = add_hero(world, {0, 160});
    const BodyId crate = add_crate(world, {-8, 128});
    world.set_parent(crate, hero).value();
    EXPECT_TRUE(world.move(hero, {-5, 0}).value().stuck);
    EXPECT_FALSE(world.describe(crate).value().parent);
    EXPECT_EQ(world.move(hero, {-5, 0}).value().position, (Vec2{-5, 160}));
}

TEST(HeldBodies, DoNotShoveTheirHolderThroughAWall) {
    World world;
    world.add({.shape = Shape::segment({-6, -99}, {-6, 99})}).value();
    add_block(world, {30, -99, 99, 198});
    const BodyId hero = add_hero(world, {}, Shape::footprint(12, 32));
    world.set_parent(add_crate(world, {27, -16}), hero).value();
    world.move(hero, {}).value();
    EXPECT_EQ(where(world, hero), Vec2{});
}

TEST(HeldBodies, LeaveNoHandForAWall) {
    for (const bool holds : {false, true}) {
        World world;
        add_block(world, {6, -200, 16, 400});
        const BodyId hero = add_hero(world, {});
        world.set_parent(add_crate(world, {-10, -32}), holds ? hero : BodyId{}).value();
        const MoveResult moved = *Runner{.wall_climb_speed = 50}.move(world, hero, {.input_x = 1, .grab = true}, frame);
        EXPECT_EQ(moved.wall_climbing, !holds);
    }
}

TEST(HeldBodies, GoThroughAOneWayWithTheirHolder) {
    for (const Shape& shape : hero_shapes()) {
        World world;
        add_floor(world);
        add_block(world, {-50, 60, 100, 4}, {.one_way = true});
        const BodyId hero = add_hero(world, {0, 60}, shape);
        world.set_parent(add_crate(world, {-8, 20}), hero).value();
        run(world, hero);
        EXPECT_TRUE(world.drop(hero).value());
        for (int i = 0; i < 60; ++i) {
            run(world, hero);
        }
        EXPECT_TRUE(close_to(where(world, hero), {0, 160}));
    }
}

TEST(HeldBodies, PassAPushOnToTheirHolder) {
    World world;
    const BodyId hero = add_hero(world, {});
    world.set_parent(add_crate(world, {-8, -40}), hero).value();
    add_lift(world, {-30, -40, 10, 10}, {60, 0});
    step(world, 30);
    EXPECT_TRUE(close_to(where(world, hero), {18, 0}));
}

TEST(Parents, AreRefusedWhereTheyCouldNotWork) {
    World world;
    const BodyId hero = add_hero(world, {});
    const BodyId crate = add_crate(world, {20, 0});
    const BodyId sword = add_block(world, {0, 0, 4, 4}, {.type = BodyType::trigger});
    EXPECT_TRUE(refused(world.set_parent(hero, crate), "parent"));
    EXPECT_TRUE(refused(world.set_parent(sword, sword), "itself"));
    EXPECT_TRUE(refused(world.set_parent(crate, add_lift(world, {50, 0, 9, 9}, {})), "character"));
    world.set_parent(sword, crate).value();
    EXPECT_TRUE(refused(world.set_parent(crate, hero), "children"));
    world.set_parent(sword, hero).value();
    world.move(hero, {0, -7}).value();
    EXPECT_EQ(where(world, sword), (Vec2{0, -7}));
}

TEST(Conveyors, OfTilesCarryByTheTileUnderTheMiddle) {
    World world;
    world.set_gravity({0, 800}).value();
    const std::vector<std::uint32_t> cells{2, 2, 2, 1, 1};
    world.add_tile_layer({.columns = 5, .cells = cells, .tiles = {{.id = 2, .surface_velocity = {90, 0}}}}).value();
    const BodyId crate = add_crate(world, {1, -16});
    const BodyId rider = add_hero(world, {9, -16});
    step(world, 60);
    EXPECT_NEAR(where(world, crate).x + 8, 48.75, 0.75);
    EXPECT_EQ(where(world, rider).x, where(world, crate).x + 8);
}

TEST(Crushes, SpareABallThatCanGoAlongUnderARoof) {
    World world;
    world.set_gravity({0, 900}).value();
    add_block(world, {-100, -20, 120, 8.1});
    const BodyId lift = add_lift(world, {0, 0, 48, 8}, {-100, 0});
    const BodyId wedged = add_ball(world, {-1.09, -5.9});
    add_block(world, {21, -16, 16, 16}, {.type = BodyType::dynamic});
    step(world, 3);
    EXPECT_TRUE(close_to(where(world, lift), {-5, 0}));
    EXPECT_LT(where(world, wedged).x, -6);
}

TEST(Conveyors, LeaveARiderOnACrateThatAWallHasStoppedAndReportTheWall) {
    World world;
    world.set_gravity({0, 800}).value();
    add_block(world, {-100, 0, 300, 10}, {.surface_velocity = {120, 0}});
    const BodyId wall = add_block(world, {17, -10, 10, 10});
    const BodyId crate = add_crate(world, {0, -16});
    const BodyId rider = add_hero(world, {8, -16});
    step(world, 20);
    EXPECT_EQ(where(world, rider).x, 9);
    std::vector<Collision> collisions;
    world.collisions(collisions);
    const auto hit = std::ranges::find(collisions, wall, [](const Collision& c) { return c.b.body; });
    ASSERT_TRUE(hit != collisions.end());
    EXPECT_EQ(hit->a.body, crate);
    EXPECT_NEAR(hit->speed, 120, 1e-9);
}

TEST(Conveyors, KeepARiderAheadOfASawThatIsAsFast) {
    World world;
    world.set_gravity({0, 800}).value();
    add_block(world, {-100, 0, 900, 10}, {.surface_velocity = {200, 0}});
    add_crate(world, {0, -16});
    add_block(world, {-10, -10, 8, 8}, {.type = BodyType::trigger, .velocity = {200, 0}});
    for (int i = 0; i < 30; ++i) {
        step(world);
        ASSERT_EQ(news(world), Lines{}) << i;
    }
}

TEST(Pistons, ReportThePlaceWhereTheyMetABody) {
    World world;
    add_hero(world, {47, 0});
    add_lift(world, {20, -12, 10, 8}, {1800, 0});
    step(world);
    std::vector<Collision> collisions;
    world.collisions(collisions);
    ASSERT_EQ(collisions.size(), 1U);
    EXPECT_NEAR(collisions[0].point.x, 41, 1e-9);
}
