#include "core/oracle.hpp"

using namespace testing_support;

namespace {

MoveResult hit_a_wall(Response response) {
    World world;
    add_block(world, {36, -100, 16, 300}, {.user_data = 7});
    return world.move(add_hero(world, {}), {100, 50}, response).value();
}

} // namespace

TEST(Move, EachResponseSpendsTheRestItsOwnWay) {
    const MoveResult slid = hit_a_wall(Response::slide);
    EXPECT_EQ(slid.position, (Vec2{30, 50}));
    EXPECT_EQ(slid.slide_vector, (Vec2{0, 50}));
    EXPECT_EQ(slid.remainder, Vec2{});
    EXPECT_TRUE(slid.collided && slid.hit_wall_x && !slid.hit_wall_y && !slid.hit_ceiling && !slid.on_ground);
    const MoveResult stopped = hit_a_wall(Response::stop);
    EXPECT_EQ(stopped.position, (Vec2{30, 15}));
    EXPECT_TRUE(close_to(stopped.remainder, {70, 35}));
    EXPECT_TRUE(close_to(hit_a_wall(Response::bounce).position, {-40, 50}));
    EXPECT_EQ(hit_a_wall(Response::per_axis).position, (Vec2{30, 50}));
}

TEST(Move, AHitSaysWhenWhereAndWhat) {
    const MoveResult result = hit_a_wall(Response::slide);
    ASSERT_EQ(result.hits.size(), 1U);
    EXPECT_DOUBLE_EQ(result.hits[0].time, 0.3);
    EXPECT_EQ(result.hits[0].point, (Vec2{36, 7}));
    EXPECT_EQ(result.hits[0].normal, (Vec2{-1, 0}));
    EXPECT_EQ(result.hits[0].collider.user_data, 7U);
}

TEST(Move, NamesTheTileUnderItsMiddle) {
    World world;
    const TileLayerId floor = add_floor(world);
    const MoveResult result = world.move(add_hero(world, {50, 100}), {0, 900}).value();
    EXPECT_EQ(result.ground->collider, (Collider{{}, floor, {23, 0}, '#', ColliderKind::solid}));
    EXPECT_EQ(result.hits[0].collider, result.ground->collider);
}

TEST(Move, APreviewChangesNothing) {
    World world;
    add_floor(world);
    const BodyId hero = add_hero(world, {0, 100});
    const std::uint64_t before = world.hash();
    EXPECT_EQ(world.preview_move(hero, {5, 900}).value().position, (Vec2{5, 160}));
    EXPECT_EQ(Runner::platformer().preview_move(world, hero, {.input_x = 3}, frame).value().position.x, 10);
    EXPECT_EQ(world.hash(), before);
}

TEST(Move, SeamsAreNeverFelt) {
    for (const Shape& shape : hero_shapes()) {
        for (const Vec2 delta : {Vec2{2, 0.25}, Vec2{2, 2}, Vec2{1, 9}, Vec2{0.1, 0.1}, Vec2{16, 16}, Vec2{-2, 2}}) {
            World world;
            add_tiles(world, {"##..##..##..##..##.."}, {-160, 160});
            for (int i = 0; i < 5; ++i) {
                add_block(world, {-128.0 + 64 * i, 160, 16, 3});
                world.add({.position = {-112.0 + 64 * i, 160}, .shape = Shape::polygon({{0, 0}, {16, 0}, {8, 9}})})
                    .value();
            }
            const BodyId hero = add_hero(world, {0, 160}, shape);
            const int moves = static_cast<int>(std::min(144 / std::abs(delta.x), 300.0));
            for (int i = 0; i < moves; ++i) {
                const MoveResult result = world.move(hero, delta).value();
                ASSERT_TRUE(result.on_ground && !result.hit_wall_x) << "at " << result.position.x;
            }
            EXPECT_TRUE(close_to(where(world, hero), {delta.x * moves, 160}, 1e-6));
        }
    }
}

TEST(Move, AWallsSeamIsNoFloorEvenOnAnExactDiagonal) {
    World world;
    for (int i = 0; i < 10; ++i) {
        add_block(world, {6, 128.0 - 16 * i, 16, 16});
    }
    const BodyId hero = add_hero(world, {});
    for (int i = 0; i < 60; ++i) {
        ASSERT_FALSE(world.move(hero, {2, 2}).value().hit_wall_y);
    }
    EXPECT_EQ(where(world, hero), (Vec2{0, 120}));
}

TEST(Move, ABodyPassesAGapOfExactlyItsSize) {
    for (const Shape& shape : {Shape::footprint(16, 16), Shape::circle(8, {0, -8})}) {
        World world;
        add_tiles(world, {"#.#", "#.#", "#.#", "###"});
        EXPECT_EQ(world.move(add_hero(world, {24, 0}, shape), {0, 500}).value().position, (Vec2{24, 48}));
    }
    World world;
    add_tiles(world, {"#.#"});
    EXPECT_EQ(world.move(add_hero(world, {24, -9}, Shape::footprint(16.001, 16)), {0, 500}).value().position,
              (Vec2{24, 0}));
}

TEST(Move, RoundingDoesNotKeepABodyFromRestingExactly) {
    World world;
    add_floor(world);
    const BodyId hero = add_hero(world, {0, 159});
    for (int i = 0; i < 10; ++i) {
        world.move(hero, {0, 0.1}).value();
    }
    EXPECT_EQ(where(world, hero), (Vec2{0, 160}));
}

TEST(Move, ABodyThatHasCreptIntoASlopeIsLifted) {
    World world;
    world.add({.shape = Shape::segment({-50, -50}, {50, 50})}).value();
    const Vec2 resting = Vec2{6, -6} / std::sqrt(2);
    const BodyId ball = add_hero(world, resting * (1 - 0.9e-6 / 6), Shape::circle(6));
    const MoveResult result = world.move(ball, {}).value();
    EXPECT_TRUE(close_to(result.position, resting, 1e-12));
    EXPECT_FALSE(result.collided);
}

TEST(Move, ABoxGetsOverTheTopOfARamp) {
    World world;
    add_tiles(world, {"..../###########", "################"}, {0, 144});
    const BodyId hero = add_hero(world, {38, 160 + 4.4e-7});
    for (int i = 0; i < 60; ++i) {
        world.move(hero, {2, 0}).value();
    }
    EXPECT_TRUE(close_to(where(world, hero), {142, 144}));
}

TEST(Move, TwoOpposingPlanesStopIt) {
    World world;
    world.add({.shape = Shape::polyline({{4, 40}, {100, 0}, {4, -40}})}).value();
    const MoveResult result = world.move(add_hero(world, {40, 3}, Shape::circle(5)), {500, 0}).value();
    EXPECT_TRUE(close_to(result.position, {87, 0}));
    EXPECT_FALSE(result.slide_vector);
    EXPECT_GT(result.remainder.x, 400);
}

TEST(Move, FromInsideItGoesToTheNearestFreePlace) {
    World world;
    add_tiles(world, {"#....", "#....", "#####", "#####"});
    EXPECT_EQ(world.move(add_hero(world, {20, 35}), {}).value().position, (Vec2{22, 32})) << "out of a corner";
    World pocket;
    add_tiles(pocket, {"#####", "#####", "##.##", "#####", "#####"});
    EXPECT_EQ(pocket.move(add_hero(pocket, {31, 41}, Shape::footprint(16, 16)), {}).value().position, (Vec2{40, 48}));
}

TEST(Move, WalledInItIsStuckAndGathersNoSpeed) {
    World world;
    add_tiles(world, Lines(5, "#####"));
    const BodyId hero = add_hero(world, {40, 48});
    EXPECT_TRUE(world.move(hero, {1, 1}).value().stuck);
    EXPECT_TRUE(Runner::platformer().move(world, hero, {.input_x = 1}, frame).value().stuck);
    EXPECT_EQ(where(world, hero), (Vec2{40, 48}));
    EXPECT_EQ(world.velocity(hero).value(), Vec2{});
}

TEST(Move, ABoxPressedOnTheFlatDoesNotSnagOnTheTopOfARamp) {
    for (const double way : {-1, 1}) {
        for (const double pressure : {0.25, 2.0, 5.0}) {
            World world;
            add_tiles(world, {"/####\\"}, {-48, 0});
            const BodyId crate = add_hero(world, {}, Shape::footprint(16, 16));
            for (int i = 0; i < 18; ++i) {
                ASSERT_FALSE(world.move(crate, {2 * way, pressure}).value().hit_wall_x) << way << " " << pressure;
            }
            EXPECT_EQ(where(world, crate), (Vec2{36 * way, 0}));
        }
    }
}

TEST(Move, OneWaysBlockOnlyFromTheirOwnSide) {
    for (const Shape& shape : hero_shapes()) {
        World world;
        add_block(world, {-20, 100, 40, 8}, {.one_way = true});
        add_block(world, {300, -50, 8, 100}, {.one_way = true, .one_way_direction = Direction::right});
        const BodyId hero = add_hero(world, {0, 140}, shape);
        EXPECT_EQ(world.move(hero, {0, -100}).value().position, (Vec2{0, 40}));
        EXPECT_EQ(world.move(hero, {0, 100}).value().position, (Vec2{0, 100}));
        world.teleport(hero, {-40, 101}).value();
        for (int i = 0; i < 80; ++i) {
            ASSERT_FALSE(world.move(hero, {1, 0.01}).value().collided) << "its side";
        }
        world.teleport(hero, {200, 0}).value();
        EXPECT_EQ(world.move(hero, {200, 0}).value().position.x, 400);
        EXPECT_EQ(world.move(hero, {-200, 0}).value().position.x, 314);
    }
}

TEST(Move, BothMasksMustAgree) {
    World world;
    const BodyId wall = add_block(world, {36, -100, 16, 300}, {.layer = 2, .mask = 4});
    const BodyId hero = add_hero(world, {});
    EXPECT_FALSE(world.preview_move(hero, {100, 0}).value().collided);
    world.change(wall, {.mask = 1}).value();
    EXPECT_TRUE(world.preview_move(hero, {100, 0}).value().collided);
    world.change(hero, {.mask = 1}).value();
    EXPECT_FALSE(world.preview_move(hero, {100, 0}).value().collided);
}

TEST(Move, CrouchingFitsWhereStandingDoesNot) {
    World world;
    add_block(world, {20, 140, 40, 10});
    const BodyId hero = add_hero(world, {0, 160});
    EXPECT_TRUE(world.set_shape(hero, Shape::footprint(12, 10)).value());
    EXPECT_EQ(world.move(hero, {40, 0}).value().position.x, 40);
    EXPECT_FALSE(world.fits(hero, Shape::footprint(12, 16)).value());
    EXPECT_FALSE(world.set_shape(hero, Shape::footprint(12, 16)).value());
    EXPECT_EQ(world.body_bounds(hero).value().height, 10);
}

TEST(Move, BadArgumentsChangeNothing) {
    World world;
    const BodyId hero = add_hero(world, {});
    const BodyId rock = add_block(world, {50, 50, 5, 5});
    const BodyId gone = add_hero(world, {99, 99});
    world.remove(gone).value();
    add_hero(world, {99, 99});
    const std::uint64_t before = world.hash();
    EXPECT_TRUE(refused(world.move(hero, {NAN, 0}), "body 'hero': delta"));
    EXPECT_TRUE(refused(world.move(hero, {-1e8, 0}), "position"));
    EXPECT_TRUE(refused(world.move(rock, {1, 0}), "cannot be moved"));
    EXPECT_EQ(world.move(gone, {1, 0}).error().kind, ErrorKind::stale_id);
    EXPECT_TRUE(refused(world.move_many(std::vector{hero, gone}, std::vector<Vec2>(2, {1, 1})), "entry 1"));
    EXPECT_TRUE(refused(world.move_many(std::vector{hero}, {}), "deltas"));
    EXPECT_TRUE(
        refused(world.set_velocities(std::vector{hero, hero}, std::vector<Vec2>{{1, 1}, {0, NAN}}), "velocities[1]"));
    EXPECT_TRUE(refused(world.teleport(hero, {0, INFINITY}), "position"));
    EXPECT_TRUE(refused(world.set_velocity(hero, {2e9, 0}), "velocity"));
    EXPECT_TRUE(refused(world.move_to(hero, {}), "kinematic"));
    EXPECT_TRUE(refused(world.change(hero, {.name = "new", .gravity_scale = NAN}), "gravity_scale"));
    EXPECT_TRUE(
        refused(world.add({.position = {1e300, 0}, .shape = Shape::circle(1), .name = "far"}), "body 'far': position"));
    EXPECT_TRUE(refused(world.add({.shape = Shape::circle(1), .parent = hero}), "only a trigger"));
    EXPECT_TRUE(refused(world.add({.shape = Shape::circle(1), .max_fall_speed = -1}), "max_fall_speed"));
    EXPECT_TRUE(refused(world.set_shape(hero, Shape::circle(0)), "radius"));
    EXPECT_TRUE(refused(world.set_gravity({NAN, 0}), "gravity"));
    EXPECT_TRUE(refused(world.set_bounds(Rect{0, 0, -1, 5}), "bounds"));
    EXPECT_TRUE(refused(world.step(NAN), "dt"));
    EXPECT_TRUE(refused(world.remove({}), "empty id"));
    EXPECT_EQ(world.hash(), before);
}

TEST(MoveProperties, NoShapeAtAnySpeedEntersOrCrossesASolid) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        const Vec2 origin = random.chance(0.3) ? random.point(-8e6, 8e6) : Vec2{};
        std::vector<oracle::Solid> solids{{Shape::polyline({{0, 0}, {160, 0}, {160, 160}, {0, 160}, {0, 0}}), origin}};
        while (solids.size() < 14) {
            if (const Vec2 at = random.point(0, 160); std::max(std::abs(at.x - 80), std::abs(at.y - 80)) > 36) {
                solids.push_back({random.shape(20), origin + at});
            }
        }
        World world;
        for (const oracle::Solid& solid : solids) {
            world.add({.position = solid.position, .shape = solid.shape}).value();
        }
        const Shape shape = random.shape(9);
        const BodyId hero = add_hero(world, origin + Vec2{80, 80}, shape);
        for (int i = 0; i < 40; ++i) {
            const Vec2 delta = random.move(6);
            const auto response = static_cast<Response>(random.below(4));
            for (int again = random.below(3); again >= 0; --again) {
                const Vec2 from = where(world, hero);
                const MoveResult result = world.move(hero, delta, response).value();
                const Vec2 inside = result.position + shape.bounds().center() - origin;
                RC_ASSERT(!result.stuck && inside.x > -1 && inside.x < 161 && inside.y > -1 && inside.y < 161);
                const bool straight =
                    response == Response::stop || (result.hits.empty() && response != Response::per_axis);
                RC_ASSERT(oracle::depth(shape, straight ? from : result.position, result.position, solids) < 1e-5);
                const Vec2 moved = result.position - from;
                RC_ASSERT(std::hypot(moved.x, moved.y) < std::hypot(delta.x, delta.y) + 1e-5);
            }
        }
    }));
}

// The same cave as rows of bits, and as one body a cell, each with a second piece so that it is not seen as a box.
TEST(MoveProperties, TheTunedPathEqualsTheGeneralOne) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        const Lines rows = random.cave(12, "#....");
        const Vec2 origin = random.point(-1100, 1100);
        World tuned;
        World general;
        add_tiles(tuned, rows, {std::round(origin.x), std::round(origin.y)});
        for (const oracle::Solid& cell : oracle::solids_of(rows, {std::round(origin.x), std::round(origin.y)})) {
            general.add({.position = cell.position, .shape = Shape::compound({cell.shape, Shape::circle(8, {8, 8})})})
                .value();
        }
        const Shape box = Shape::footprint(2.0 * (1 + random.below(10)), 1 + random.below(20));
        const BodyId a = add_hero(tuned, origin + Vec2{96, 100}, box);
        const BodyId b = add_hero(general, origin + Vec2{96, 100}, box);
        const Runner runner = random.chance(0.5) ? Runner::platformer() : Runner::precision();
        for (int stretch = 0; stretch < 20; ++stretch) {
            const RunnerInput input{.input_x = random.below(3) - 1.0, .jump = random.chance(0.5)};
            const Vec2 delta = random.move(3);
            const bool runs = random.chance(0.7);
            for (int i = random.below(20); i >= 0; --i) {
                const MoveResult x = (runs ? runner.move(tuned, a, input, frame) : tuned.move(a, delta)).value();
                const MoveResult y = (runs ? runner.move(general, b, input, frame) : general.move(b, delta)).value();
                RC_ASSERT(static_cast<bool>(close_to(x.position, y.position, 1e-5)));
                RC_ASSERT(x.on_ground == y.on_ground && x.hit_wall_x == y.hit_wall_x && x.hit_ceiling == y.hit_ceiling);
            }
        }
    }));
}
