// One-way surfaces made of many pieces, which must behave as one.
#include "core/player.hpp"

using namespace testing_support;

namespace {

constexpr int plank_kinds = 4;

/// From x = 0 to 96, with its top at y = 160: of thick tiles, of bodies, of bodies with gaps, or of ladders' tops.
void add_plank(Player& p, int kind) {
    p.runner.climb_speed = 60;
    if (kind < 2) {
        add_tiles(p.world, {kind == 0 ? "======" : "HHHHHH"}, {0, 160});
        return;
    }
    for (int i = 0; i < 6; ++i) {
        add_block(p.world, {16.0 * i, 160, kind == 2 ? 16 : 15.5, 2}, {.one_way = true});
    }
}

/// Falls to the right at 45 degrees, through (0, 0).
void add_slope_of_pieces(World& world) {
    for (int i = -4; i < 60; ++i) {
        world.add({.position = {16.0 * i, 16.0 * i}, .shape = Shape::segment({}, {16, 16}), .one_way = true}).value();
    }
}

} // namespace

TEST(OneWays, OfManyPiecesCanBeDroppedThroughAnywhere) {
    for (const Shape& shape : hero_shapes()) {
        for (int kind = 0; kind <= plank_kinds; ++kind) {
            for (int x = 32; x < 48; ++x) {
                Player p({x + 0.0, kind < plank_kinds ? 160.0 : 10.0}, shape);
                kind < plank_kinds ? add_plank(p, kind) : add_slope_of_pieces(p.world);
                const double from = p.hold(20).at().y;
                ASSERT_TRUE(p.world.drop(p.hero).value());
                ASSERT_GT(p.hold(30).at().y, from + 100) << "kind " << kind << " at " << x;
            }
        }
    }
}

TEST(OneWays, ABallDropsOffTheVeryEndOfASinkingLift) {
    Player player({-5.5, 8 - std::sqrt(64 - 5.5 * 5.5)}, Shape::circle(8, {0, -8}));
    const BodyId lift = add_block(player.world, {0, 0, 48, 8}, {.type = BodyType::kinematic, .one_way = true});
    player.runner = Runner::platformer();
    ASSERT_TRUE(player.hold(5).last.on_ground);
    player.world.set_velocity(lift, {0, 60}).value();
    player.hold(2);
    ASSERT_TRUE(player.world.drop(player.hero).value());
    for (int i = 0; i < 20; ++i) {
        EXPECT_FALSE(player.hold(1, {.input_x = -0.07}).last.on_ground) << i;
    }
}

TEST(OneWays, DoNotCatchAJumpThatFallsShortOnASeam) {
    for (const Shape& shape : hero_shapes()) {
        for (int kind = 0; kind < plank_kinds; ++kind) {
            for (int x = 32; x < 48; ++x) {
                Player p({x + 0.0, 217}, shape);
                add_block(p.world, {0, 217, 200, 8});
                add_plank(p, kind);
                p.runner.set_jump(56, 0.3).value();
                ASSERT_EQ(p.tap().hold(50).at(), (Vec2{x + 0.0, 217})) << "kind " << kind;
            }
        }
    }
}

TEST(OneWays, TheCellsOfALadderAreNoFootholdsAtItsSide) {
    Player p({18, 20}, hero_shapes()[2]);
    add_tiles(p.world, {"H", "H", "H", "H", "##"});
    p.runner.climb_speed = 60;
    EXPECT_EQ(p.hold(40).at(), (Vec2{18, 64}));
}

TEST(OneWays, ACrestHoldsUnderABranchThatIsBeingPassed) {
    for (const Shape& shape : hero_shapes()) {
        Player p({-40, 20}, shape);
        for (const Vec2 end : {Vec2{-60, 45}, Vec2{-60, -45}, Vec2{200, 0}}) {
            p.world.add({.shape = Shape::segment({}, end), .one_way = true}).value();
        }
        p.runner.horizontal_speed = 30;
        EXPECT_TRUE(close_to(p.hold(30).hold(120, {.input_x = 1}).at(), {20, 0}));
    }
}

TEST(OneWays, HaveNoSeamsToACastOrWhenTheyMove) {
    Player p({18, 161}, hero_shapes()[1]);
    for (const double x : {0, 16}) {
        add_block(p.world, {x, 160, 16, 2}, {.type = BodyType::kinematic, .velocity = {0, -60}, .one_way = true});
    }
    EXPECT_FALSE(p.world.cast_shape(hero_shapes()[1], {20, 161}, {0, 50}, {.ignore = p.hero}).value());
    p.world.teleport(p.hero, {20, 161}).value();
    step(p.world, 20);
    EXPECT_EQ(p.at(), (Vec2{20, 161}));
}

TEST(OneWays, RefuseAShapeThatWouldSinkIntoThemAndNoOther) {
    Player plank({40, 160});
    add_plank(plank, 0);
    add_block(plank.world, {0, 140, 96, 2}, {.one_way = true});
    EXPECT_FALSE(plank.world.set_shape(plank.hero, Shape::box(-6, -16, 12, 18)).value());
    EXPECT_TRUE(plank.world.set_shape(plank.hero, Shape::footprint(20, 30)).value()) << "its head may go through one";
    Player slope({40, 10});
    add_slope_of_pieces(slope.world);
    EXPECT_FALSE(slope.hold(30).world.set_shape(slope.hero, Shape::footprint(16, 8)).value());
    EXPECT_TRUE(slope.world.set_shape(slope.hero, Shape::footprint(12, 8)).value());
    EXPECT_TRUE(slope.world.set_shape(slope.hero, Shape::footprint(12, 16)).value());
}
