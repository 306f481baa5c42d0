#include "core/support.hpp"

using namespace testing_support;

namespace {

BodyId add_zone(World& world, Rect rect, const char* name = "zone") {
    return add_block(world, rect, {.type = BodyType::trigger, .name = name, .user_data = 9});
}

Lines after_a_step(World& world) {
    step(world);
    return news(world);
}

Lines after_a_move(World& world, BodyId body, Vec2 delta, Response response = Response::slide) {
    world.move(body, delta, response).value();
    return after_a_step(world);
}

} // namespace

TEST(Triggers, AreSweptAlongThePathReallyTakenInOrderOfTime) {
    World world;
    add_block(world, {106, -500, 9, 999});
    add_zone(world, {100, 170, 1, 1}, "second");
    add_zone(world, {50, 45, 1, 1}, "first");
    add_zone(world, {50, 95, 1, 1}, "on the chord");
    add_zone(world, {150, 145, 1, 1}, "behind the wall");
    EXPECT_EQ(after_a_move(world, add_hero(world, {}), {200, 200}),
              (Lines{"enter hero first", "exit hero first", "enter hero second", "exit hero second"}));
}

TEST(Triggers, CanBeEnteredTwiceInOneMove) {
    World world;
    add_block(world, {106, -50, 9, 99});
    add_zone(world, {50, -9, 1, 1});
    EXPECT_EQ(after_a_move(world, add_hero(world, {}), {150, 0}, Response::bounce),
              (Lines{"enter hero zone", "exit hero zone", "enter hero zone"}));
}

TEST(Triggers, TouchingIsNotOverlapping) {
    World world;
    add_zone(world, {-50, 0, 100, 9});
    const BodyId hero = add_hero(world, {-99, 0});
    EXPECT_EQ(after_a_move(world, hero, {99, 0}), Lines{});
    EXPECT_EQ(after_a_move(world, hero, {0, 0.01}), Lines{"enter hero zone"});
    EXPECT_EQ(after_a_move(world, hero, {0, -0.01}), Lines{"exit hero zone"});
}

TEST(Triggers, ManyPiecesOrCellsAreOneUnlessAskedOtherwise) {
    World world;
    add_tiles(world, {"..^^^..oo"});
    world
        .add({.type = BodyType::trigger,
              .shape = Shape::polygon({{200, 0}, {220, 5}, {240, 0}, {240, 16}, {200, 16}}),
              .name = "zone"})
        .value();
    const BodyId hero = add_hero(world, {8, 16});
    EXPECT_EQ(after_a_move(world, hero, {30, 0}), Lines{"enter hero tiles"});
    EXPECT_EQ(after_a_move(world, hero, {36, 0}), Lines{});
    EXPECT_EQ(after_a_move(world, hero, {54, 0}), (Lines{"exit hero tiles", "enter hero tiles", "enter hero tiles"}));
    EXPECT_EQ(world.events()[0].b.cell, (Cell{2, 0})) << "an exit names the cell that was entered";
    const Collider coin = world.events()[1].b;
    world.set_tile(coin.tile_layer, coin.cell, 0).value();
    EXPECT_EQ(after_a_step(world), Lines{"exit hero tiles"});
    EXPECT_EQ(world.events()[0].b, coin);
    world.remove_tile_layer(coin.tile_layer).value();
    EXPECT_EQ(after_a_move(world, hero, {200, 0}), (Lines{"exit hero tiles", "enter hero zone", "exit hero zone"}));
}

TEST(Triggers, TheExitOfARemovedBodyHasItsNameAndUserData) {
    World world;
    const BodyId zone = add_zone(world, {-9, -9, 18, 18}, "a name too long for a short string");
    add_hero(world, {});
    step(world);
    world.remove(zone).value();
    add_zone(world, {500, 0, 1, 1}, "heir");
    EXPECT_EQ(after_a_step(world), Lines{"exit hero a name too long for a short string"});
    EXPECT_EQ(world.events()[0].b.user_data, 9U);
    EXPECT_EQ(world.events()[0].b.body, zone);
}

TEST(Triggers, ChangesAreJudgedOnlyAtTheNextMoveOrStep) {
    World world;
    const BodyId hero = add_hero(world, {});
    const BodyId zone = add_zone(world, {-9, -9, 18, 18});
    world.teleport(hero, {-100, 0}).value();
    world.teleport(hero, {100, 0}).value();
    EXPECT_EQ(after_a_step(world), Lines{});
    world.teleport(zone, {95, -5}).value();
    EXPECT_EQ(after_a_step(world), Lines{"enter hero zone"});
    world.change(zone, {.mask = 0}).value();
    world.change(zone, {.mask = 1}).value();
    EXPECT_EQ(after_a_step(world), Lines{});
    world.change(hero, {.type = BodyType::static_}).value();
    EXPECT_EQ(after_a_step(world), Lines{"exit hero zone"});
}

TEST(Triggers, FollowTheirParentSweptAndGoWithIt) {
    World world;
    const BodyId hero = add_hero(world, {10, 0});
    const BodyId sword = world
                             .add({.type = BodyType::trigger,
                                   .position = {0, -8},
                                   .shape = Shape::box(0, -30, 4, 30),
                                   .name = "sword",
                                   .parent = hero})
                             .value();
    add_block(world, {100, -35, 4, 4}, {.type = BodyType::dynamic, .name = "bat"});
    EXPECT_EQ(after_a_move(world, hero, {200, 0}), (Lines{"enter bat sword", "exit bat sword"}));
    world.teleport(hero, {}).value();
    EXPECT_EQ(where(world, sword), (Vec2{0, -8}));
    EXPECT_EQ(after_a_step(world), Lines{});
    world.remove(hero).value();
    EXPECT_FALSE(world.contains(sword));
}

TEST(Triggers, OnAFastLiftKeepTheirRider) {
    World world;
    const BodyId lift = add_block(world, {-20, 0, 40, 4}, {.type = BodyType::kinematic, .velocity = {6000, -600}});
    world.add({.type = BodyType::trigger, .shape = Shape::box(18, -4, 4, 4), .name = "plate", .parent = lift}).value();
    add_hero(world, {});
    EXPECT_EQ(after_a_step(world), Lines{"enter hero plate"});
    EXPECT_EQ(after_a_step(world), Lines{});
}

TEST(ReportMask, PassesThroughAndHearsInRelativeMotion) {
    World world;
    const auto add = [&](const char* name, Vec2 at, Vec2 velocity, std::uint32_t layer, std::uint32_t report_mask) {
        return world
            .add({.type = BodyType::dynamic,
                  .position = at,
                  .shape = Shape::circle(2),
                  .velocity = velocity,
                  .name = name,
                  .layer = layer,
                  .report_mask = report_mask})
            .value();
    };
    add("crossing", {50, -50}, {0, 6000}, 2, 0);
    add("late", {20, -90}, {0, 6000}, 2, 0);
    const BodyId bullet = add("bullet", {}, {6000, 0}, 4, 2);
    add("still", {80, 0}, {}, 2, 0);
    EXPECT_EQ(after_a_step(world),
              (Lines{"enter bullet crossing", "exit bullet crossing", "enter bullet still", "exit bullet still"}));
    EXPECT_TRUE(close_to(where(world, bullet), {100, 0}));
}

TEST(ReportMask, HearsOfWhatWalksIntoIt) {
    World world;
    add_block(world, {50, -9, 9, 9}, {.name = "spikes", .report_mask = 1});
    const BodyId hero = add_hero(world, {});
    EXPECT_EQ(after_a_move(world, hero, {54, 0}), Lines{"enter spikes hero"});
    std::vector<Collision> collisions;
    world.collisions(collisions);
    EXPECT_TRUE(collisions.size() == 1 && collisions[0].a.body == hero);
}

TEST(Bounds, LeavingIsReportedOnceEachTime) {
    World world;
    world.set_bounds(Rect{0, 0, 100, 100}).value();
    const BodyId hero = add_hero(world, {50, 50});
    EXPECT_EQ(after_a_move(world, hero, {55, 0}), Lines{});
    EXPECT_EQ(after_a_move(world, hero, {5, 0}), Lines{"out_of_bounds hero "});
    EXPECT_EQ(after_a_move(world, hero, {5, 0}), Lines{});
    EXPECT_EQ(after_a_move(world, hero, {-50, 0}), Lines{});
    EXPECT_EQ(after_a_move(world, hero, {0, 500}), Lines{"out_of_bounds hero "});
}

TEST(Triggers, OfOneParentKeepTheirPlacesOnABentPath) {
    World world;
    add_floor(world);
    add_tiles(world, {"..../#\\..."}, {0, 144});
    const BodyId hero = add_hero(world, {8, 160});
    const auto attach = [&](const char* name, const Shape& shape) {
        world.add({.type = BodyType::trigger, .shape = shape, .name = name, .parent = hero}).value();
    };
    attach("hurt", Shape::box(-6, -16, 12, 16));
    attach("sword", Shape::box(6, -12, 10, 4));
    attach("feet", Shape::box(-6, -1, 12, 2));
    step(world);
    EXPECT_EQ(news(world), Lines{"enter hurt feet"});
    for (int i = 0; i < 60; ++i) {
        Runner::platformer().move(world, hero, {.input_x = 1}, frame).value();
        step(world);
        ASSERT_EQ(news(world), Lines{}) << i;
    }
    EXPECT_GT(where(world, hero).x, 150);
}

TEST(MovingTriggers, AreHitByABulletThatCrossesTheirWay) {
    for (int shot = 0; shot < 20; ++shot) {
        World world;
        const double lead = 90 + shot * 1.5;
        add_ball(world, {-lead, 0}, {900, 0}, {.name = "bullet"});
        world.add({.type = BodyType::trigger, .position = {0, -lead}, .shape = Shape::circle(1), .velocity = {0, 900}})
            .value();
        std::ptrdiff_t enters = 0;
        for (int i = 0; i < 10; ++i) {
            world.step(1.0 / 30).value();
            enters += std::ranges::count(world.events(), EventKind::enter, &Event::kind);
        }
        EXPECT_EQ(enters, 1) << shot;
    }
}

TEST(MovingTriggers, CloseOnARunnerWithBothTheirSpeeds) {
    for (const double start : {95.0, 97.0, 99.0}) {
        World world;
        add_floor(world);
        const BodyId hero = add_hero(world, {0, 160});
        add_block(world, {start, 150, 8, 8}, {.type = BodyType::trigger, .velocity = {-130, 0}});
        for (int i = 0; i < 60 && world.events().empty(); ++i) {
            run(world, hero, {.input_x = 1});
        }
        ASSERT_EQ(world.events().size(), 1U);
        EXPECT_NEAR(world.events()[0].speed, 330, 1e-6) << start;
    }
}
