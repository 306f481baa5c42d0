// What the controller reports, its inputs, and what it can do beyond running and jumping.
#include "core/player.hpp"

using namespace testing_support;

namespace {

constexpr std::array frame_rates{30, 60, 240};

/// In the air, touching a wall on its right whose top is at y = -100.
Player beside_a_wall(const BodyDef& wall = {}, const Shape& shape = Shape::footprint(12, 16)) {
    Player p({}, shape);
    add_block(p.world, {6, -100, 64, 900}, wall);
    p.runner.wall_slide_speed = 60;
    p.runner.wall_jump = {150, 250};
    return p;
}

Player a_dasher(Vec2 feet) {
    Player p = on_the_floor(feet);
    p.runner.dash_speed = 400;
    p.runner.auto_jump = false;
    return p;
}

} // namespace

TEST(Results, SayWhichJumpBeganAndHowHardItLanded) {
    for (const int rate : frame_rates) {
        Player p = on_the_floor();
        p.runner.exact_arcs = true;
        EXPECT_FALSE(p.hold(1).last.landed) << "it began there";
        EXPECT_EQ(p.hold(1, {.jump = true}, 1.0 / rate).last.jump_kind, JumpKind::ground);
        EXPECT_TRUE(p.last.jumped);
        while (!p.hold(1, {}, 1.0 / rate).last.on_ground) {
            ASSERT_FALSE(p.last.jumped || p.last.landed);
        }
        EXPECT_TRUE(p.last.landed);
        EXPECT_NEAR(p.last.landing_speed, 300, 1e-3);
        EXPECT_FALSE(p.hold(1).last.landed);
    }
    Player wall = beside_a_wall();
    wall.runner.air_jumps = 1;
    EXPECT_EQ(wall.tap().last.jump_kind, JumpKind::wall);
    EXPECT_EQ(wall.hold(5).tap().last.jump_kind, JumpKind::air);
    Player ladder = on_a_ladder_under("#H#");
    EXPECT_TRUE(ladder.hold(5, {.input_y = -1}).last.on_ladder);
    EXPECT_EQ(ladder.tap().last.jump_kind, JumpKind::ladder);
    EXPECT_FALSE(ladder.last.on_ladder);
}

TEST(Results, NameAWallThatIsTouchedWhetherPressedOrNot) {
    for (const Shape& shape : hero_shapes()) {
        Player p = beside_a_wall({}, shape);
        EXPECT_EQ(p.hold(5).last.wall, 1);
        EXPECT_FALSE(p.last.wall_sliding);
        EXPECT_TRUE(p.hold(1, {.input_x = 1}).last.wall_sliding);
        EXPECT_EQ(p.hold(1, {.input_x = -1}).last.wall, 0);

        Player slopes({24, 0}, shape);
        add_tiles(slopes.world, {"..", "./", "##"});
        slopes.world.add({.shape = Shape::polygon({{-20, -168}, {0, 32}, {-20, 32}})}).value();
        EXPECT_EQ(slopes.hold(30).last.wall, 0);
        EXPECT_EQ(slopes.hold(30, {.input_x = -1}).last.wall, -1) << "one that leans a little";
    }
}

TEST(Walls, ThatRecedeCanBeSlidDownAndJumpedOff) {
    for (const double speed : {-30.0, 0.01, 30.0, 90.0}) {
        for (const double acceleration : {0, 1000}) {
            Player p = beside_a_wall({.type = BodyType::kinematic, .velocity = {speed, 0}});
            p.runner.air_acceleration = acceleration;
            EXPECT_EQ(p.hold(40, {.input_x = 1}).speed().y, 60) << speed;
            EXPECT_EQ(p.tap(1).speed(), (Vec2{-150, -250})) << speed;
        }
    }
}

TEST(Walls, CanBeJumpedOffForTheirCoyoteTimeOnce) {
    for (const auto& [wait, jumps] : {std::pair{5, 1}, {6, 0}}) {
        Player p = beside_a_wall();
        p.runner.wall_coyote_time = 0.1;
        EXPECT_EQ(p.hold(5, {.input_x = 1}).hold(wait, {.input_x = -1}).tap(-1).hold(1).tap().jumps, jumps);
    }
    Player over = beside_a_wall();
    over.runner.wall_coyote_time = 0.1;
    over.world.teleport(over.hero, {0, -95}, Vec2{0, -200}).value();
    EXPECT_FALSE(over.hold(3).tap().last.jumped) << "it has risen past the top";
}

TEST(Walls, LockTheJumpAwayForTheSameDistanceAtAnyRate) {
    for (const int rate : frame_rates) {
        Player p = beside_a_wall();
        p.runner.wall_jump_lock = 0.25;
        p.hold(1, {.jump = true}, 0).hold(rate / 2, {}, 1.0 / rate);
        EXPECT_NEAR(p.at().x, -37.5, 1e-6);
    }
}

TEST(Walls, AreOnlyThoseOfTheMask) {
    Player p = beside_a_wall({.layer = 2});
    p.runner.wall_mask = 1;
    EXPECT_EQ(p.hold(10, {.input_x = 1}).tap(1).jumps, 0);
    EXPECT_EQ(p.last.wall, 0);
    add_block(p.world, {6, -100, 4, 900});
    EXPECT_EQ(p.hold(1).tap(1).jumps, 1);
}

TEST(WallClimbing, HoldsClimbsAndGetsOverTheTop) {
    for (const Shape& shape : hero_shapes()) {
        Player p = beside_a_wall({}, shape);
        EXPECT_FALSE(p.hold(1, {.grab = true}, 0).last.wall_climbing) << "it is off";
        p.runner.wall_climb_speed = 60;
        EXPECT_EQ(p.hold(20, {.input_x = -1, .grab = true}).at(), Vec2{});
        EXPECT_TRUE(p.last.wall_climbing);
        EXPECT_TRUE(close_to(p.hold(30, {.input_y = 1, .grab = true}).at(), {0, 30}));
        EXPECT_TRUE(close_to(p.hold(200, {.input_y = -1, .grab = true}).at(), {6, -100}, 0.1));
        EXPECT_TRUE(p.last.on_ground && !p.last.wall_climbing);
    }
}

TEST(WallClimbing, EndsWithTheButtonAJumpOrAKnock) {
    const auto clinging = [] {
        Player p = beside_a_wall();
        p.runner.wall_climb_speed = 60;
        p.hold(2, {.grab = true});
        return p;
    };
    EXPECT_EQ(clinging().hold(2).speed().y, 30);
    EXPECT_EQ(clinging().hold(1, {.jump = true, .grab = true}).speed(), (Vec2{-150, -250}));
    Player knocked = clinging();
    knocked.world.apply_impulse(knocked.hero, {-80, 0}).value();
    EXPECT_NEAR(knocked.hold(60, {.grab = true}).at().x, -10, 1e-9);
}

TEST(Ledges, AreGrabbedLevelAtAnySpeedOfFall) {
    for (const Shape& shape : hero_shapes()) {
        for (const double speed : {0, 400, 1800}) {
            Player p({-6, 2}, shape);
            add_tiles(p.world, {"##", "##", "##", "##", "##", "##"});
            p.runner.ledge_grab = true;
            p.runner.max_fall_speed = 2000;
            p.world.teleport(p.hero, {-6, shape.bounds().height - 2}, Vec2{0, speed}).value();
            EXPECT_EQ(p.hold(30, {.input_x = 1}).hold(9).at(), (Vec2{-6, shape.bounds().height})) << speed;
            EXPECT_TRUE(p.last.on_ledge);
        }
    }
}

TEST(Ledges, AreLeftByAJumpOrByDownAndSeamsAreNone) {
    const auto hanging = [] {
        Player p({-6, 8});
        add_tiles(p.world, Lines(30, "####"));
        p.runner.ledge_grab = true;
        p.runner.wall_jump = {150, 250};
        p.hold(20, {.input_x = 1});
        return p;
    };
    Player jumper = hanging();
    EXPECT_EQ(jumper.tap().last.jump_kind, JumpKind::ledge);
    EXPECT_EQ(jumper.hold(15, {.input_x = 1}).hold(30).at().y, 0);
    EXPECT_GT(hanging().hold(1, {.input_y = 1}).hold(40, {.input_x = 1}).at().y, 200);
    Player robbed = hanging();
    robbed.world
        .set_tile(robbed.world.cast_ray({-0.5, 8}, {4, 0}, {.bodies = false}).value()->collider.tile_layer, {0, 0}, 0)
        .value();
    EXPECT_FALSE(robbed.hold(1).last.on_ledge);
}

TEST(MovingWalls, CarryOneWhoClingsOrHangs) {
    for (const Vec2 velocity : {Vec2{30, -45}, Vec2{-30, 45}, Vec2{30, 0}}) {
        for (const bool hangs : {false, true}) {
            Player p({0, 12});
            const BodyId wall =
                add_block(p.world, {6, 0, 64, 900}, {.type = BodyType::kinematic, .velocity = velocity});
            p.runner.ledge_grab = hangs;
            p.runner.wall_climb_speed = 60;
            p.hold(30, {.input_x = 1, .grab = !hangs}).hold(60, {.grab = !hangs});
            EXPECT_TRUE(close_to(p.at() - where(p.world, wall), {-6, hangs ? 16.0 : 12.0}));
        }
    }
}

TEST(Ladders, AreClimbedNoFasterByJumping) {
    for (const int period : {2, 5, 12, 25}) {
        Player p({8, 1600});
        add_tiles(p.world, Lines(101, "H"));
        p.runner = Runner::precision();
        p.hold(1, {.input_y = -1});
        for (int i = 0; i < 600; ++i) {
            p.hold(1, {.input_y = -1, .jump = i % period < (period + 1) / 2});
        }
        EXPECT_GT(1600 - p.hold(60, {.input_y = -1}).at().y, 600) << period;
        EXPECT_LE(1600 - p.at().y, 70 * 661 / 60.0 + 1e-6);
    }
}

TEST(Dashes, GoTheirLengthAtAnyRateInAnyMode) {
    for (const int rate : frame_rates) {
        Player ground = a_dasher({0, 160});
        EXPECT_TRUE(ground.hold(1, {.input_x = -1, .dash = true}, 1.0 / rate).last.dashing);
        EXPECT_TRUE(close_to(ground.hold(rate, {.dash = true}, 1.0 / rate).at(), {-60, 160}));
        EXPECT_TRUE(close_to(ground.hold(1).hold(rate, {.dash = true}, 1.0 / rate).at(), {-120, 160}))
            << "the way it last went";

        Player up = a_dasher({0, 160});
        up.hold(1, {.input_x = 0.6, .input_y = -0.8, .dash = true}, 1.0 / rate).hold(rate, {}, 1.0 / rate);
        EXPECT_NEAR(up.at().x, 36, 1e-6);
        EXPECT_NEAR(up.top, 112, 0.3);

        for (const Runner& preset : {Runner::topdown(), Runner::rpg()}) {
            Player flat({});
            flat.runner = preset;
            flat.runner.dash_speed = 400;
            const Vec2 from = flat.hold(1, {.input_y = -1}).hold(1).at();
            EXPECT_TRUE(close_to(flat.hold(rate, {.dash = true}, 1.0 / rate).at() - from, {0, -60}));
        }
    }
}

TEST(Dashes, InTheAirAreCountedAndRefilled) {
    Player p = a_dasher({0, -400});
    const auto dashes = [&] { return p.hold(10).hold(1, {.dash = true}).last.dashing; };
    EXPECT_TRUE(dashes());
    EXPECT_FALSE(dashes());
    p.world.refill(p.hero).value();
    EXPECT_TRUE(dashes());
    p.hold(90).tap();
    EXPECT_TRUE(dashes());
    EXPECT_TRUE(refused(p.world.refill(add_block(p.world, {0, 0, 1, 1})), "character"));
}

TEST(Dashes, KeepAJumpPressForTheirEnd) {
    Player p = a_dasher({0, 0});
    p.runner.air_jumps = 1;
    p.hold(1, {.dash = true}).hold(8, {.jump = true});
    EXPECT_EQ(p.jumps, 0);
    EXPECT_EQ(p.tap().last.jump_kind, JumpKind::air);
}

TEST(Dashes, AreNudgedRoundCorners) {
    for (const auto& [top, y] : {std::pair{-3.0, -3.0}, {-113.0, 3.0}}) {
        Player p = a_dasher({});
        add_block(p.world, {20, top, 100, 100});
        EXPECT_TRUE(close_to(p.hold(9, {.dash = true}).at(), {60, y}));
    }
    Player flat({});
    add_block(flat.world, {20, -3, 100, 100});
    flat.runner = Runner::topdown();
    flat.runner.dash_speed = 400;
    EXPECT_TRUE(close_to(flat.hold(20, {.dash = true}).at(), {60, -3}));
}

TEST(Knocks, CarryEveryPresetTheSameWayAndEndAtAWall) {
    for (const char* preset : {"platformer", "precision", "topdown", "rpg"}) {
        for (const int rate : frame_rates) {
            Player p = on_the_floor();
            p.runner = Runner::preset(preset).value();
            p.world.apply_impulse(p.hero, {400, 0}).value();
            EXPECT_TRUE(close_to(p.hold(2 * rate, {}, 1.0 / rate).at(), {50, 160})) << preset;
            const BodyId wall = add_block(p.world, {60, 100, 9, 60});
            p.world.apply_impulse(p.hero, {400, 0}).value();
            p.hold(2).world.remove(wall).value();
            EXPECT_EQ(p.hold(9).at().x, 54) << preset;
        }
    }
}

TEST(Knocks, UpwardAreALaunchThatIsNotCut) {
    for (const int rate : frame_rates) {
        Player p = on_the_floor();
        p.runner.jump_cut = 0.5;
        p.world.apply_impulse(p.hero, {0, -600}).value();
        EXPECT_NEAR(p.hold(rate, {}, 1.0 / rate).top, -40, 1e-6);
    }
}

TEST(Knocks, GiveADynamicBodyTheirVelocityAndRefuseOthers) {
    World world;
    const BodyId ball = add_block(world, {0, 0, 4, 4}, {.type = BodyType::dynamic, .velocity = {1, 2}});
    world.apply_impulse(ball, {10, 20}).value();
    EXPECT_EQ(world.velocity(ball).value(), (Vec2{11, 22}));
    EXPECT_TRUE(refused(world.apply_impulse(ball, {NAN, 0}), "velocity"));
    EXPECT_TRUE(refused(world.apply_impulse(add_block(world, {9, 9, 1, 1}), {1, 0}), "characters and dynamic"));
}

TEST(Inputs, AccelerationAndGravityScaleAreExact) {
    for (const int rate : frame_rates) {
        const double dt = 1.0 / rate;
        EXPECT_TRUE(close_to(on_the_floor().hold(rate, {.acceleration = {100, -1100}}, dt).at(), {50, 60}));
        EXPECT_TRUE(close_to(Player({}).hold(rate, {.gravity_scale = 0.5}, dt).at(), {0, 225}));
        Player flat({});
        flat.runner = Runner::topdown();
        EXPECT_TRUE(close_to(flat.hold(rate, {.acceleration = {60, -80}}, dt).at(), {30, -40}));
    }
}

TEST(Inputs, ControlWeakensTheStickAndAtZeroTheButtons) {
    Player p = a_dasher({0, 160});
    EXPECT_TRUE(close_to(p.hold(10, {.input_x = 1, .control = 0.5}).at(), {10, 160}));
    EXPECT_TRUE(close_to(p.hold(10, {.input_x = 1, .jump = true, .dash = true, .control = 0}).at(), {10, 160}));
    EXPECT_TRUE(close_to(p.hold(2, {.jump = true, .dash = true}).at(), {10, 160})) << "held buttons are no new presses";
    EXPECT_TRUE(refused(p.runner.move(p.world, p.hero, {.control = 2}, frame), "control"));
}

TEST(Inputs, ADropThroughASlopeIsForGoodHoweverItRuns) {
    for (const Shape& shape : hero_shapes()) {
        for (const bool by_input : {false, true}) {
            for (const double x : {-2, 100}) {
                Player p({x, x - 20}, shape);
                p.world.add({.shape = Shape::polyline({{-50, 0}, {0, 0}, {900, 900}}), .one_way = true}).value();
                p.runner.horizontal_speed = 300;
                p.hold(30);
                ASSERT_TRUE(by_input || p.world.drop(p.hero).value());
                for (int i = 0; i < 90; ++i) {
                    ASSERT_FALSE(p.hold(1, {.input_x = 1, .drop = by_input && i == 0}).last.on_ground) << x << " " << i;
                }
            }
        }
    }
}

TEST(Tunables, DecelerationSetsTheSkidAndNeverSlowsATurn) {
    for (const int rate : frame_rates) {
        for (const Runner& preset : {Runner::platformer(), Runner::topdown()}) {
            Player p = on_the_floor();
            p.runner = preset;
            p.runner.acceleration = 400;
            p.runner.deceleration = 2000;
            EXPECT_NEAR(p.hold(rate, {.input_x = 1}, 1.0 / rate).at().x, 150, 1e-6);
            EXPECT_NEAR(p.hold(rate, {.input_x = -1}, 1.0 / rate).at().x, 150 + 10 - 130, 1e-6);
            EXPECT_NEAR(p.hold(rate, {}, 1.0 / rate).at().x, 20, 1e-6);
        }
    }
}

TEST(Tunables, FallGravityScaleActsFromTheTopOfAJump) {
    for (const int rate : frame_rates) {
        Player p = on_the_floor();
        p.runner.set_jump(50, 0.31).value();
        p.runner.fall_gravity_scale = 2;
        EXPECT_NEAR(p.hold(rate / 2, {.jump = true}, 1.0 / rate).at().y, 110 + p.runner.gravity * 0.19 * 0.19, 1e-6);
    }
}

TEST(Abilities, GoOnAlikeAfterARestore) {
    const auto play = [](bool restores) {
        Player p = a_dasher({0, 160});
        add_block(p.world, {60, 100, 30, 60});
        add_block(p.world, {-60, 60, 30, 100});
        p.runner.ledge_grab = true;
        p.runner.wall_climb_speed = 60;
        p.runner.wall_coyote_time = 0.1;
        p.runner.wall_jump = {150, 250};
        std::vector<Vec2> path;
        for (int i = 0; i < 900; ++i) {
            if (i % 97 == 0) {
                p.world.apply_impulse(p.hero, {-90, -50}).value();
            }
            if (restores) {
                std::vector<std::uint8_t> bytes;
                p.world.save(bytes);
                p.hold(1, {.input_x = -1, .jump = true, .dash = true}).world.restore(bytes).value();
            }
            const RunnerInput input{.input_x = i / 70 % 3 - 1.0,
                                    .input_y = i / 45 % 3 - 1.0,
                                    .jump = i % 31 < 12,
                                    .dash = i % 53 < 4,
                                    .grab = i % 200 > 120};
            path.push_back(p.hold(1, input).at());
        }
        return path;
    };
    EXPECT_EQ(play(true), play(false));
}

TEST(WallClimbing, AWalkerDoesNotGrabTheWallThatItIsLeaving) {
    Player player = on_the_floor({6, 160});
    player.runner.wall_climb_speed = 50;
    add_block(player.world, {-20, 0, 20, 160});
    player.hold(5, {.input_x = 1, .input_y = -1, .grab = true});
    EXPECT_TRUE(close_to(player.at(), {16, 160}));
}

TEST(Wedges, HoldUpABodyThoughTheirSidesAreAllButUpright) {
    Player player({0, -20}, Shape::circle(8));
    add_block(player.world, {-28, 0, 20.00005, 50});
    add_block(player.world, {7.99995, 0, 20, 50});
    player.hold(30);
    EXPECT_TRUE(player.last.on_ground);
    EXPECT_EQ(player.speed().y, 0);
}

TEST(MovingWalls, OneThatHasStalledStopsARunner) {
    Player player = on_the_floor({-10, 160});
    add_lift(player.world, {0, 120, 20, 39}, {45, 0});
    add_crate(player.world, {20, 144});
    add_block(player.world, {36, 100, 20, 60});
    player.hold(10, {.input_x = 1});
    EXPECT_EQ(player.speed().x, 0);
}
