// The tunables of game feel, alone and in pairs.
#include "core/player.hpp"

using namespace testing_support;

TEST(Feel, SetJumpGivesThatHeightAtAnyFrameRate) {
    for (const int rate : {30, 60, 240, 1000}) {
        Player p = on_the_floor();
        p.runner.set_jump(64, 0.4).value();
        p.hold(rate * 2 / 5, {.jump = true}, 1.0 / rate);
        EXPECT_NEAR(p.at().y, 96, 1e-9);
        EXPECT_NEAR(p.speed().y, 0, 1e-9);
    }
    EXPECT_TRUE(refused(Runner{}.set_jump(64, 0), "time_to_apex"));
    EXPECT_TRUE(refused(Runner{}.set_jump(NAN, 1), "height"));
}

TEST(Feel, ExactArcsHoldThroughTheFallCap) {
    Player p({});
    p.runner.exact_arcs = true;
    EXPECT_NEAR(p.hold(7, {}, 1.0 / 7).at().y, 400, 1e-9);
}

TEST(Feel, AHeldButtonJumpsAgainUnlessAutoJumpIsOff) {
    EXPECT_EQ(on_the_floor().hold(60, {.jump = true}).jumps, 2);
    Player p = on_the_floor();
    p.runner.auto_jump = false;
    EXPECT_EQ(p.hold(60, {.jump = true}).jumps, 1);
}

TEST(Feel, CoyoteTimeLastsItsSecondsAndGivesOneJump) {
    for (const auto& [wait, jumps] : {std::pair{6, 1}, {7, 0}}) {
        Player p = on_a_ledge();
        p.runner.coyote_time = 0.1;
        EXPECT_EQ(p.hold(wait, {.input_x = 1}).tap().hold(1).tap().jumps, jumps);
    }
}

TEST(Feel, CoyoteTimeComesBeforeAWallJumpAndAnAirJump) {
    Player p = on_a_ledge();
    p.runner.coyote_time = 0.1;
    p.runner.wall_jump = {150, 100};
    p.runner.air_jumps = 1;
    p.hold(1, {.input_x = 1}).hold(2).hold(1, {.input_x = -1}).tap();
    EXPECT_EQ(p.speed(), (Vec2{0, -300}));
    EXPECT_EQ(p.hold(9).tap().hold(9).tap().jumps, 2);
}

TEST(Feel, ABufferedPressJumpsOnLandingAndIsCutIfReleased) {
    Player p = on_the_floor({0, 100});
    p.runner.jump_buffer = 0.1;
    p.runner.jump_cut = 0.5;
    p.hold(18).tap().hold(3).top = 160;
    EXPECT_EQ(p.hold(60).jumps, 1);
    EXPECT_NEAR(160 - p.top, 16.25, 1e-9);
    Player early = on_the_floor({0, 100});
    early.runner.jump_buffer = 0.1;
    EXPECT_EQ(early.hold(12).tap().hold(30).jumps, 0);
}

TEST(Feel, AJumpIsCutOnce) {
    Player p = on_the_floor();
    p.runner.jump_cut = 0.5;
    EXPECT_EQ(p.tap().hold(1).speed().y, -135);
    EXPECT_EQ(p.tap().hold(1).speed().y, -105);
}

TEST(Feel, AirJumpsNeedFreshPressesAndOnlyGroundRefillsThem) {
    Player p = on_the_floor();
    add_block(p.world, {30, -400, 9, 560});
    p.runner.air_jumps = 1;
    p.runner.wall_jump = {150, 250};
    EXPECT_EQ(p.hold(10, {.jump = true}).jumps, 1);
    EXPECT_EQ(p.hold(1).tap().hold(14, {.input_x = 1}).tap(1).jumps, 3) << "in the air, then off the wall";
    EXPECT_EQ(p.hold(9).tap().jumps, 3);
    EXPECT_EQ(p.hold(90).tap().hold(5).tap().jumps, 5);
}

TEST(Feel, AWallSlowsAFallOnlyWhilePressedAndItsJumpIsNotCancelled) {
    Player p({});
    add_block(p.world, {6, -400, 9, 900});
    p.runner.wall_slide_speed = 60;
    p.runner.wall_jump = {150, 250};
    p.runner.jump_buffer = 0.1;
    EXPECT_EQ(p.hold(10).speed().y, 150);
    EXPECT_EQ(p.hold(1, {.input_x = 1}).speed().y, 60);
    EXPECT_NEAR(p.hold(8, {.input_x = 1, .jump = true}).at().x, -20, 1e-9);
    EXPECT_EQ(p.hold(10, {.input_x = 1}).tap(1).hold(5, {.input_x = 1}).jumps, 2) << "pressed just before the wall";
}

TEST(Feel, ACornerIsRoundedByTheLeastNudge) {
    for (const auto& [correction, x] : {std::pair{4.0, 3.0}, {2.0, 0.0}}) {
        Player p = on_the_floor();
        add_block(p.world, {-50, 110, 47, 16});
        p.runner.corner_correction = correction;
        EXPECT_EQ(p.tap().hold(20).at().x, x);
        EXPECT_NEAR(p.top, x == 0 ? 142 : 107.5, 1e-9);
    }
    Player walled = on_the_floor();
    add_block(walled.world, {-50, 110, 47, 16});
    add_block(walled.world, {8, 100, 9, 60});
    walled.runner.corner_correction = 4;
    EXPECT_EQ(walled.tap().hold(20).at().x, 0) << "the nudge is swept";
}

TEST(Feel, ADoorwayOfExactlyItsWidthIsFound) {
    Player p({22, 0});
    add_block(p.world, {-50, 10, 68, 16});
    add_block(p.world, {30, 10, 50, 16});
    p.runner = Runner::topdown();
    p.runner.corner_correction = 4;
    EXPECT_TRUE(close_to(p.hold(30, {.input_y = 1}).at(), {24, 100}));
}

TEST(Feel, GroundAndAirHaveTheirOwnAcceleration) {
    Player p = on_the_floor();
    p.runner.acceleration = 600;
    p.runner.air_acceleration = 60;
    EXPECT_EQ(p.hold(5, {.input_x = 1}).speed().x, 50);
    EXPECT_EQ(p.tap(1).hold(5, {.input_x = -1}).speed().x, 55);
    p.runner = Runner::topdown();
    p.runner.acceleration = 600;
    p.world.set_velocity(p.hero, {}).value();
    EXPECT_TRUE(close_to(p.hold(3, {.input_y = -1}).speed(), {0, -30}));
}

TEST(Feel, ADiagonalWalkTurnsIntoEveryDoorwayThatItFits) {
    for (const double width : {12, 15, 16}) {
        for (int variant = 0; variant < 48; ++variant) {
            const double way = variant % 2 == 0 ? 1 : -1;
            Player p({136 - way * (40 + variant / 7.0), 16 + width}, Shape::footprint(width, width));
            add_tiles(p.world, {"########.########"});
            p.runner = Runner::topdown();
            p.runner.acceleration = variant % 4 < 2 ? 0 : 900;
            p.runner.slope_slide = variant % 8 < 4;
            const int rate = variant % 3 == 0 ? 10 : 60;
            ASSERT_LT(p.hold(2 * rate, {.input_x = way, .input_y = -1}, 1.0 / rate).at().y, 0)
                << width << " " << variant;
        }
    }
    Player glancing({101, 32}, Shape::footprint(16, 16));
    add_tiles(glancing.world, {"########.########"});
    glancing.runner = Runner::topdown();
    EXPECT_EQ(glancing.hold(30, {.input_x = 1, .input_y = -0.2}).at().y, 32);
}

TEST(Feel, AJumpIntoANarrowingGapFallsAtOnce) {
    for (const Shape& shape : hero_shapes()) {
        for (const double input_x : {-1, 0, 1}) {
            Player p({94, 160}, shape);
            add_floor(p.world);
            add_block(p.world, {100, 0, 16, 160});
            p.world.add({.shape = Shape::polygon({{60, 150}, {100, 40}, {60, 40}})}).value();
            p.runner.jump_strength = -500;
            int still = 0;
            for (p.tap(); !p.last.on_ground;) {
                const double before = p.at().y;
                still += static_cast<int>(std::abs(p.hold(1, {.input_x = input_x}).at().y - before) < 0.01);
            }
            EXPECT_LE(still, 1);
        }
    }
}

TEST(Feel, APressDuringAVelocityInputIsBufferedForItsTime) {
    for (const auto& [frames, jumps] : {std::pair{3, 1}, {9, 0}}) {
        Player p = on_the_floor();
        p.runner = Runner::precision();
        EXPECT_EQ(p.hold(frames, {.jump = true, .velocity = Vec2{200, 0}}).tap().jumps, jumps);
    }
}

TEST(Feel, ASkidIsAsLongAtAnyFrameRate) {
    for (const int rate : {7, 30, 60, 240}) {
        for (const Runner& preset : {Runner::platformer(), Runner::topdown()}) {
            Player p = on_the_floor();
            p.runner = preset;
            p.runner.acceleration = 600;
            p.world.set_velocity(p.hero, {300, 0}).value();
            EXPECT_NEAR(p.hold(rate, {}, 1.0 / rate).at().x, 75, 1e-9);
        }
    }
}

TEST(Feel, WalkingOnToAMoverOrUpOnToAnyBodyIsOneHit) {
    const auto hits = [](const Shape& shape, BodyType type, double top) {
        Player p({30, 160}, shape);
        p.runner.step_height = 4;
        add_block(p.world, {0, 160, 64, 16});
        const BodyId other = add_block(p.world, {64, top, 64, 16}, {.type = type});
        int count = 0;
        for (int i = 0; i < 30; ++i) {
            for (const Hit& hit : p.hold(1, {.input_x = 1}).last.hits) {
                count += static_cast<int>(hit.collider.body == other && hit.normal.y <= -0.5);
            }
        }
        EXPECT_EQ(p.at(), (Vec2{90, top}));
        return count;
    };
    for (const Shape& shape : {hero_shapes()[0], hero_shapes()[2]}) {
        for (const double top : {156, 158, 160, 161}) {
            EXPECT_EQ(hits(shape, BodyType::character, top), 1) << top;
            EXPECT_EQ(hits(shape, BodyType::static_, top), top < 160 ? 1 : 0) << top;
        }
    }
}

TEST(Feel, ADryRunTellsALedgeFromAHilltop) {
    Player p({8, 32});
    add_tiles(p.world, {"../\\..", "./##\\.", "######"});
    p.runner.mode = RunnerMode::grounded;
    p.world.set_velocity(p.hero, {30, 0}).value();
    while (p.hold(1).runner.preview_move(p.world, p.hero, {.velocity = Vec2{12, 0}}, 1).value().on_ground) {
    }
    EXPECT_NEAR(p.at().x, 90, 0.5);
}

TEST(Feel, PlatformMomentumLastsUntilLandingAlsoThroughCoyoteTime) {
    Player p = on_the_floor({0, 100});
    add_block(p.world, {-100, 100, 95, 4}, {.type = BodyType::kinematic, .velocity = {60, 0}});
    p.runner.platform_momentum = true;
    p.runner.coyote_time = 0.1;
    p.runner.air_acceleration = 6000;
    const double left_at = p.hold(1).hold(1, {.input_x = 1}).hold(2).tap().at().x;
    EXPECT_NEAR(p.hold(20).at().x - left_at, 20, 1e-9);
    const Vec2 landed = p.hold(90).at();
    EXPECT_EQ(p.hold(5).at(), landed);
}

TEST(Ladders, AreHeldOnlyOnRequestAndEndInAFloor) {
    Player p = on_a_ladder_under("#H#");
    EXPECT_EQ(p.hold(20, {.input_y = -1}).hold(20).at(), (Vec2{24, 60}));
    EXPECT_EQ(p.hold(90, {.input_y = -1}).at(), (Vec2{24, 16}));
    EXPECT_TRUE(p.last.on_ground);
    EXPECT_GE(p.top, 16) << "no hop at the top";
    EXPECT_EQ(p.hold(200, {.input_y = 1}).at(), (Vec2{24, 80})) << "and not through the platform at its foot";
    EXPECT_EQ(p.tap().hold(60).at(), (Vec2{24, 80})) << "its rungs are not floors";
    p.runner.climb_speed = 0;
    p.world.teleport(p.hero, {24, 0}).value();
    EXPECT_EQ(p.hold(60, {.input_y = -1}).at().y, 80);
}

TEST(Ladders, LeadThroughAOneWayAboveThem) {
    Player p = on_a_ladder_under("===");
    EXPECT_EQ(p.hold(90, {.input_y = -1}).at(), (Vec2{24, 16}));
    EXPECT_EQ(p.hold(30, {.input_y = 1}).hold(9).at(), (Vec2{24, 46}));
}

TEST(Ladders, CanBeJumpedOffWithUpStillHeld) {
    Player p = on_a_ladder_under("#H#");
    p.hold(5, {.input_y = -1}).hold(3, {.input_y = -1, .jump = true});
    EXPECT_EQ(p.speed().y, -270);
}

TEST(Ladders, InAFloorAreTakenAlikeFromBothSides) {
    const auto depth = [](double way) {
        Player p({24 - 22 * way, 16});
        add_tiles(p.world, {".....", "##H##", "..H..", "..H.."}, {-16, 0});
        p.runner.climb_speed = 60;
        return p.hold(30, {.input_x = way, .input_y = 1}).at().y;
    };
    EXPECT_GT(depth(1), 30);
    EXPECT_EQ(depth(1), depth(-1));
}

TEST(Ladders, NudgeAClimberIntoTheirShaftAndNeverOffTheirFoot) {
    for (const double x : {19, 29}) {
        Player p = on_a_ladder_under("#H#");
        p.world.teleport(p.hero, {x, 80}).value();
        EXPECT_EQ(p.hold(90, {.input_y = -1}).at(), (Vec2{x, 48}));
        p.runner.corner_correction = 4;
        EXPECT_EQ(p.hold(90, {.input_y = -1}).at(), (Vec2{x < 24 ? 22.0 : 26.0, 16}));
        p.world.teleport(p.hero, {x, 16}).value();
        EXPECT_EQ(p.hold(90, {.input_y = 1}).at().y, 80);
    }
    Player edge({20, 32});
    add_tiles(edge.world, {"H", "H", "#"});
    edge.runner = Runner::precision();
    EXPECT_EQ(edge.hold(9, {.input_y = -1}).hold(30, {.input_y = 1}).at(), (Vec2{20, 32}));
}

TEST(Springs, AreNeitherReplacedNorCutByTheJumpButton) {
    const Runner runner = Runner::precision();
    for (const bool held_before : {false, true}) {
        World world;
        add_floor(world);
        const BodyId hero = add_hero(world, {0, 160});
        runner.move(world, hero, {.jump = held_before}, frame).value();
        world.set_velocity(hero, {0, -600}).value();
        runner.move(world, hero, {.jump = !held_before}, frame).value();
        EXPECT_TRUE(close_to(world.velocity(hero).value(), {0, -600 + runner.gravity * frame}));
    }
}

TEST(Springs, AreNotCutEvenIfWeakerThanTheJumpThatTheyReplace) {
    Player p = on_the_floor();
    p.runner.jump_cut = 0.5;
    p.tap().world.set_velocity(p.hero, {0, -200}).value();
    EXPECT_EQ(p.hold(1).speed().y, -185);
    p.hold(60).tap().world.set_velocity(p.hero, {50, p.speed().y}).value();
    EXPECT_EQ(p.hold(1).speed().y, -135) << "a sideways change leaves the jump a jump";
}

TEST(Springs, KnockAClimberOffALadder) {
    World world;
    add_block(world, {-8, -100, 16, 200}, {.ladder = true});
    const BodyId hero = add_hero(world, {});
    Runner::precision().move(world, hero, {.input_y = -1}, frame).value();
    world.set_velocity(hero, {300, 0}).value();
    EXPECT_GT(Runner::precision().move(world, hero, {}, frame).value().position.x, 4);
}

TEST(Momentum, DoesNotGlueABodyToAWallThatItCanOutrun) {
    World world;
    add_block(world, {-100, 0, 100, 8}, {.surface_velocity = {100, 0}});
    add_block(world, {10, -500, 10, 3000});
    const BodyId hero = add_hero(world, {-10, 0});
    for (int i = 0; i < 35; ++i) {
        Runner::precision().move(world, hero, {.input_x = i < 20 ? 0.0 : -1.0, .jump = i > 0}, frame).value();
        step(world);
        ASSERT_TRUE(i != 19 || where(world, hero).x == 4);
    }
    EXPECT_LT(where(world, hero).x, 2);
}

TEST(Momentum, IsTheSpeedAtWhichTheBodyWasReallyCarried) {
    const auto drift = [](bool stalled, int idle_steps) {
        Player p({10, 144});
        p.runner.platform_momentum = true;
        add_block(p.world, {0, 160, 64, 8}, {.type = BodyType::kinematic, .velocity = {120, 0}});
        add_block(p.world, {0, 144, 16, 16}, {.type = BodyType::dynamic});
        p.world.set_gravity({0, 900}).value();
        if (stalled) {
            add_block(p.world, {64, 160, 16, 8}, {.type = BodyType::dynamic, .gravity_scale = 0});
            add_block(p.world, {80, 150, 16, 30});
        }
        step(p.hold(5).world, idle_steps);
        const double from = p.at().x;
        return p.hold(20, {.jump = true}).at().x - from;
    };
    EXPECT_NEAR(drift(false, 0), 40, 1e-9);
    EXPECT_NEAR(drift(false, 9), 40, 1e-9) << "steps in which it was not run do not add up";
    EXPECT_EQ(drift(true, 0), 0);
}

TEST(Momentum, ASinkingLiftTakesNothingFromAJump) {
    for (const auto& [lift, jump] : {std::pair{200.0, -300.0}, {-60.0, -360.0}}) {
        Player p({10, 160});
        p.runner.platform_momentum = true;
        add_block(p.world, {0, 160, 64, 8}, {.type = BodyType::kinematic, .velocity = {0, lift}});
        EXPECT_NEAR(p.hold(5).tap().speed().y, jump, 1e-9);
    }
}
