// Runners on ice and springs, and in wind and water.
#include "core/player.hpp"

using namespace testing_support;

namespace {

/// Its top is at y = 160.
Player on_tiles_of(TileDef tile, Vec2 feet = {0, 160}) {
    Player p(feet);
    tile.id = 1;
    const std::vector<std::uint32_t> cells(100, 1);
    const std::vector<TileDef> tiles{tile};
    p.world.add_tile_layer({.origin = {-320, 160}, .columns = 100, .cells = cells, .tiles = tiles}).value();
    return p;
}

void fill_with(World& world, const Zone& zone, double top = -4000) {
    add_block(world, {-4000, top, 8000, 8000}, {.type = BodyType::trigger, .zone = zone});
}

} // namespace

TEST(RunnerGrip, LengthensASkidOnTheGroundAlone) {
    for (const int rate : {30, 60, 240}) {
        for (const auto& [acceleration, skid] : {std::pair{600.0, 48.0}, {0.0, 24.0}}) {
            Player p = on_tiles_of({.grip = 0.25});
            p.runner.acceleration = acceleration;
            const double from = p.hold(rate, {.input_x = 1}, 1.0 / rate).at().x;
            EXPECT_NEAR(p.hold(rate, {}, 1.0 / rate).at().x - from, skid, 1e-6);
            EXPECT_EQ(p.tap().hold(1, {.input_x = 1}).speed().x, 120);
        }
    }
    Player frictionless({0, 160});
    add_block(frictionless.world, {-100, 160, 400, 9}, {.grip = 0});
    frictionless.world.set_velocity(frictionless.hero, {60, 0}).value();
    EXPECT_NEAR(frictionless.hold(60, {.input_x = -1}).at().x, 60, 1e-9);
}

TEST(RunnerGrip, IsThatUnderTheMiddleFromEitherSide) {
    const auto skid = [](double way) {
        Player p({-40 * way, 160});
        add_block(p.world, {-120, 160, 100, 9});
        add_block(p.world, {-20, 160, 40, 9}, {.grip = 0.05});
        add_block(p.world, {20, 160, 100, 9});
        return p.hold(15, {.input_x = way}).hold(60).at().x * way;
    };
    EXPECT_NEAR(skid(1), 20, 2);
    EXPECT_EQ(skid(1), skid(-1));
}

TEST(RunnerSprings, LaunchToTheirHeightAndRefill) {
    for (const int rate : {30, 60, 240}) {
        Player p = on_tiles_of({.spring = 600}, {0, 150});
        p.runner.jump_cut = 0.5;
        p.runner.air_jumps = 1;
        p.tap();
        while (!p.hold(1, {}, 1.0 / rate).last.landed) {
        }
        EXPECT_FALSE(p.last.on_ground);
        EXPECT_FALSE(p.hold(1, {.jump = true}, 1.0 / rate).last.jumped) << "which would slow it";
        EXPECT_NEAR(p.hold(rate, {}, 1.0 / rate).top, -40, 1e-6);
        EXPECT_EQ(p.tap().last.jump_kind, JumpKind::air);
    }
}

TEST(RunnerSprings, InAWallKnockItBackAlsoTopDown) {
    for (const Runner& preset : {Runner::platformer(), Runner::topdown()}) {
        Player p = on_the_floor();
        add_block(p.world, {8, 100, 9, 60}, {.spring = 400});
        p.runner = preset;
        EXPECT_NEAR(p.hold(1, {.input_x = 1}).hold(90).at().x, 2 - 50, 1e-6);
    }
}

TEST(RunnerZones, ACurrentMovesEveryModeAndLiftsNoWalker) {
    for (const char* preset : {"platformer", "precision", "topdown", "rpg"}) {
        Player p = on_the_floor();
        p.runner = Runner::preset(preset).value();
        fill_with(p.world, {.current = {90, -30}});
        EXPECT_TRUE(close_to(p.hold(60).at(), {90, p.runner.gravity > 0 ? 160.0 : 130.0})) << preset;
        EXPECT_EQ(p.speed(), Vec2{});
    }
}

TEST(RunnerZones, DragAndGravityGiveTheSamePathAtAnyRate) {
    for (const int rate : {30, 60, 240}) {
        Player p({});
        fill_with(p.world, {.gravity_scale = 0.5, .drag = 5});
        EXPECT_TRUE(close_to(p.hold(rate, {.input_x = 1}, 1.0 / rate).at(), {80, 90 - 18 * (1 - std::exp(-5.0))}));
    }
}

TEST(RunnerZones, WaterLetsItSwimAndCanFloatIt) {
    Player p = on_the_floor();
    fill_with(p.world, {.gravity_scale = -1, .drag = 6, .swim = true}, 60);
    EXPECT_NEAR(p.hold(600).at().y, 68, 0.01);
    EXPECT_EQ(p.tap().last.jump_kind, JumpKind::swim);
    EXPECT_FALSE(p.hold(8).tap().last.jumped) << "it has left the water";
}

TEST(SpringPads, ThrowARoundWalkerStraightUp) {
    for (const int rate : {30, 60, 144}) {
        for (const double height : {2.0, 4.0}) {
            Player player({0, 160}, Shape::capsule({0, -6}, {0, -18}, 6));
            add_floor(player.world);
            add_block(player.world, {30, 160 - height, 16, height}, {.spring = 450});
            player.hold(rate, {.input_x = 1}, 1.0 / rate);
            EXPECT_NEAR(160 - player.top, 112.5 + height / 2, height / 2 + 0.2) << rate;
        }
    }
}

TEST(Updrafts, LiftARunnerAlikeAtAnyRate) {
    for (const int rate : {30, 60, 144}) {
        Player player({0, 160}, Shape::footprint(12, 24));
        add_floor(player.world);
        add_block(player.world, {-50, 60, 100, 100}, {.type = BodyType::trigger, .zone = Zone{.gravity_scale = -1}});
        player.runner.exact_arcs = true;
        player.hold(2 * rate, {}, 1.0 / rate);
        EXPECT_NEAR(160 - player.top, 176, 2) << rate;
    }
}

TEST(Wind, MovesARiderAndItsCarrierOnce) {
    for (const bool on_a_crate : {true, false}) {
        Player player({0, 144});
        World& world = player.world;
        add_floor(world);
        world.set_gravity({0, 900}).value();
        add_block(world, {-300, 0, 600, 160}, {.type = BodyType::trigger, .zone = Zone{{60, 0}}});
        const BodyId carrier = on_a_crate ? add_crate(world, {-8, 144}) : add_hero(world, {0, 160});
        player.runner.move(world, player.hero, {}, 0).value();
        for (int i = 0; i < 20; ++i) {
            if (!on_a_crate) {
                player.runner.move(world, carrier, {}, frame).value();
            }
            player.hold(1);
        }
        EXPECT_NEAR(player.at().x, 20, 1e-5);
    }
}

TEST(Rafts, RiseWithAHeroAboard) {
    Player player({0, 30});
    player.world.set_gravity({0, 900}).value();
    add_block(player.world, {-300, 0, 600, 400},
              {.type = BodyType::trigger, .zone = Zone{.gravity_scale = -1, .drag = 3}});
    add_block(player.world, {-24, 30, 48, 16}, {.type = BodyType::dynamic});
    player.hold(600);
    EXPECT_NEAR(player.at().y, -8, 0.1);
}

TEST(Rafts, ThatAreKnockedUpTakeTheirRiderAlong) {
    Player player = on_the_floor({0, 144});
    player.world.set_gravity({0, 800}).value();
    const BodyId crate = add_block(player.world, {-8, 144, 16, 16}, {.type = BodyType::dynamic, .friction = 0.5});
    player.hold(2);
    player.world.apply_impulse(crate, {0, -400}).value();
    player.hold(60);
    EXPECT_NEAR(144 - player.top, 100, 0.1);
}

TEST(Crates, ArePushedUpARampByARoundHeroAtFullSpeed) {
    for (const int rate : {30, 60, 144}) {
        for (const Shape& shape : {Shape::capsule({0, -6}, {0, -18}, 6), Shape::circle(8, {0, -8})}) {
            Player player({}, shape);
            add_tiles(player.world, {"...../##############", "..../###############", "####################"},
                      {-24, -32});
            player.world.set_gravity({0, 800}).value();
            add_crate(player.world, {14, -16});
            player.runner.acceleration = 1200;
            player.hold(2 * rate, {.input_x = 1}, 1.0 / rate);
            EXPECT_NEAR(player.at().x, 234, 1) << rate;
        }
    }
}

TEST(Rafts, KeepTheirRiderOnTheGroundAsTheyBob) {
    Player player({0, -8});
    player.world.set_gravity({0, 900}).value();
    add_block(player.world, {-300, 0, 600, 400},
              {.type = BodyType::trigger, .zone = Zone{.gravity_scale = -1, .drag = 6}});
    const BodyId raft = add_block(player.world, {-24, -8, 48, 16}, {.type = BodyType::dynamic});
    player.hold(5).world.apply_impulse(raft, {0, 40}).value();
    for (int i = 0; i < 120; ++i) {
        const MoveResult& moved = player.hold(1).last;
        ASSERT_TRUE(moved.on_ground && !moved.landed) << i;
    }
}

TEST(Landings, OnARisingLiftSayHowFastTheyWere) {
    for (int drop = 0; drop < 20; ++drop) {
        Player player({0, -50.0 - drop});
        add_lift(player.world, {-20, 0, 40, 8}, {0, -100});
        for (int i = 0; i < 60 && !player.last.landed; ++i) {
            player.hold(1);
        }
        EXPECT_GT(player.last.landing_speed, 200) << drop;
    }
}
