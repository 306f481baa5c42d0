// The tunables of game feel, alone and in pairs.
#include "core/support.hpp"

using namespace testing_support;

namespace {

/// Round numbers: 2 px a frame, and a jump that starts at 5 px a frame.
struct Player {
    World world;
    BodyId hero;
    Runner runner{.gravity = 900, .jump_strength = -300, .horizontal_speed = 120};
    int jumps = 0;
    double top = 1e9;
    MoveResult last;

    explicit Player(Vec2 feet) : hero(add_hero(world, feet)) {}

    [[nodiscard]] Vec2 at() const { return where(world, hero); }
    [[nodiscard]] Vec2 speed() const { return world.velocity(hero).value(); }

    Player& hold(int frames, const RunnerInput& input = {}, double dt = frame) {
        for (int i = 0; i < frames; ++i) {
            const double before = std::min(speed().y, 0.0);
            last = runner.move(world, hero, input, dt).value();
            jumps += static_cast<int>(speed().y < before - 1);
            top = std::min(top, last.position.y);
            world.step(dt).value();
        }
        return *this;
    }
    Player& tap(double input_x = 0) { return hold(1, {.input_x = input_x, .jump = true}); }
};

Player on_the_floor(Vec2 feet = {0, 160}) {
    Player player(feet);
    add_floor(player.world);
    return player;
}

/// One frame to the right takes it off.
Player on_a_ledge() {
    Player player({});
    add_block(player.world, {-100, 0, 95, 400});
    return player;
}

Player on_a_ladder_under(const std::string& top_row) {
    Player player({24, 80});
    add_tiles(player.world, {"...", top_row, ".H.", ".H.", ".H.", "==="});
    player.runner.climb_speed = 60;
    return player;
}

} // namespace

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
