// Bodies on rails, and triggers that move by themselves.
#include "core/player.hpp"

using namespace testing_support;

namespace {

BodyId add_on_rail(World& world, const Rail& rail, BodyType type = BodyType::kinematic) {
    return add_block(world, {rail.points[0].x, rail.points[0].y, 48, 8}, {.type = type, .name = "lift", .path = rail});
}

Vec2 along_the_elbow(RailMode mode, double wait, double seconds, int steps) {
    World world;
    const BodyId lift = add_on_rail(world, {{{0, 0}, {30, 0}, {30, 40}}, 60, mode, wait});
    for (int i = 0; i < steps; ++i) {
        world.step(seconds / steps).value();
    }
    return where(world, lift);
}

} // namespace

TEST(Rails, GiveTheSamePlaceAtAnyRate) {
    for (const int steps : {1, 7, 300, 1200}) {
        // 300 px. There and back is 140, and a loop 120. Each wait of 0.25 s costs 15.
        EXPECT_TRUE(close_to(along_the_elbow(RailMode::once, 0, 5, steps), {30, 40}, 0));
        EXPECT_TRUE(close_to(along_the_elbow(RailMode::ping_pong, 0, 5, steps), {20, 0}));
        EXPECT_TRUE(close_to(along_the_elbow(RailMode::loop, 0, 5, steps), {30, 30}));
        EXPECT_TRUE(close_to(along_the_elbow(RailMode::ping_pong, 0.25, 5, steps), {25, 0}));
        EXPECT_TRUE(close_to(along_the_elbow(RailMode::loop, 0.25, 5, steps), {30, 0}));
    }
}

TEST(Rails, TakeARiderRoundACornerWithinAStep) {
    World world;
    add_on_rail(world, {{{0, 0}, {100, 0}, {100, -100}}, 12000, RailMode::once});
    add_block(world, {20, -80, 40, 40}); // On the straight line between the ends.
    const BodyId hero = add_hero(world, {10, 0});
    step(world);
    EXPECT_EQ(where(world, hero), (Vec2{110, -100}));
}

TEST(Rails, WaitWhileBlockedAndStallAsOnePlatform) {
    Player player = on_the_floor({30, 160});
    const BodyId left = add_on_rail(player.world, {{{0, 100}, {0, 152}}, 60, RailMode::once});
    const BodyId right = add_on_rail(player.world, {{{48, 100}, {48, 152}}, 60, RailMode::once});
    player.hold(80);
    EXPECT_TRUE(close_to(where(player.world, left), {0, 136}));
    EXPECT_TRUE(close_to(where(player.world, right), {48, 136}));
    EXPECT_EQ(news(player.world), Lines{"crush hero lift"});
    player.world.teleport(player.hero, {-100, 160}).value();
    player.hold(3);
    EXPECT_TRUE(close_to(where(player.world, left), {0, 139}));
}

TEST(Rails, SweepASawThereAndBackInOneStep) {
    World world;
    add_on_rail(world, {{{-200, -8}, {400, -8}}, 72000}, BodyType::trigger);
    add_hero(world, {100, 0});
    step(world);
    EXPECT_EQ(news(world), (Lines{"enter hero lift", "exit hero lift", "enter hero lift", "exit hero lift"}));
}

TEST(Rails, KeepTheirProgressThroughANewSpeedAndASnapshot) {
    World world;
    const BodyId lift = add_on_rail(world, {{{0, 0}, {30, 0}}, 60, RailMode::ping_pong, 0.1});
    step(world, 33);
    std::vector<std::uint8_t> saved;
    world.save(saved);
    Rail rail = *world.describe(lift).value().path;
    rail.speed = 120;
    world.change(lift, {.path = rail}).value();
    step(world, 8);
    EXPECT_TRUE(close_to(where(world, lift), {20, 0}));
    World other;
    other.restore(saved).value();
    step(other, 8);
    EXPECT_TRUE(close_to(where(other, other.find("lift").value()), {25, 0}));
}

TEST(Rails, AreJoinedWithoutAJumpAndLeftForAVelocity) {
    World world;
    const BodyId lift = add_block(world, {0, 10, 8, 8}, {.type = BodyType::kinematic, .path = Rail{{{0, 0}, {90, 0}}}});
    step(world, 15);
    EXPECT_TRUE(close_to(where(world, lift), {5, 0}));
    world.change(lift, {.path = std::make_optional(std::optional<Rail>())}).value();
    step(world);
    EXPECT_TRUE(close_to(where(world, lift), {5, 0}));
    world.change(lift, {.path = Rail{{{5, 0}, {90, 0}}}}).value();
    world.set_velocity(lift, {0, 60}).value();
    step(world, 2);
    EXPECT_TRUE(close_to(where(world, lift), {5, 2}));
}

TEST(Rails, RefuseWhatCannotBeFollowed) {
    World world;
    const auto add = [&](BodyType type, const Rail& rail) {
        return world.add({.type = type, .shape = Shape::circle(4), .path = rail});
    };
    EXPECT_TRUE(refused(add(BodyType::kinematic, {}), "path"));
    EXPECT_TRUE(refused(add(BodyType::kinematic, {{{1, 1}, {1, 1}}}), "path"));
    EXPECT_TRUE(refused(add(BodyType::kinematic, {{{0, 0}, {NAN, 1}}}), "points"));
    EXPECT_TRUE(refused(add(BodyType::kinematic, {{{0, 0}, {1, 1}}, -1}), "speed"));
    EXPECT_TRUE(refused(add(BodyType::static_, {{{0, 0}, {1, 1}}}), "path"));
    EXPECT_TRUE(refused(world.change(add_hero(world, {}), {.path = Rail{{{0, 0}, {1, 1}}}}), "path"));
}

TEST(MovingTriggers, TakeAVelocityOrATargetAndAreSwept) {
    World world;
    add_hero(world, {100, 8});
    const BodyId saw = world.add({.type = BodyType::trigger, .shape = Shape::circle(4), .name = "saw"}).value();
    step(world);
    world.set_velocity(saw, {12000, 0}).value();
    std::vector<std::uint8_t> saved;
    world.save(saved);
    step(world);
    EXPECT_EQ(news(world), (Lines{"enter hero saw", "exit hero saw"}));
    world.move_to(saw, {100, 0}).value();
    step(world, 3);
    EXPECT_EQ(where(world, saw), (Vec2{100, 0}));
    world.restore(saved).value();
    step(world);
    EXPECT_EQ(where(world, saw), (Vec2{200, 0}));
}

TEST(MovingTriggers, FollowARailAroundTheirParent) {
    World world;
    const BodyId lift = add_block(world, {0, 0, 8, 8}, {.type = BodyType::kinematic, .velocity = {0, 60}});
    const BodyId saw =
        add_block(world, {0, 0, 4, 4}, {.type = BodyType::trigger, .parent = lift, .path = Rail{{{0, 0}, {20, 0}}}});
    step(world, 25);
    EXPECT_TRUE(close_to(where(world, saw), {15, 25}));
    EXPECT_TRUE(refused(world.move_to(saw, {}), "parent"));
}
