// Solids and triggers that turn.
#include "core/oracle.hpp"
#include "core/player.hpp"

using namespace testing_support;

namespace {

Vec2 at_angle(Vec2 point, double degrees) {
    const double radians = degrees * std::numbers::pi / 180;
    return {point.x * std::cos(radians) - point.y * std::sin(radians),
            point.x * std::sin(radians) + point.y * std::cos(radians)};
}

/// By the oracle, which does its own turning.
double depth_at_angle(const Shape& shape, Vec2 position, const Shape& turning, Vec2 pivot, double degrees) {
    double deepest = -1e9;
    for (Piece piece : turning.pieces()) {
        std::ranges::for_each(piece.points, [&](Vec2& point) { point = at_angle(point, degrees); });
        for (const Piece& own : shape.pieces()) {
            deepest = std::max(deepest, oracle::depth(own, position, position, piece, pivot));
        }
    }
    return deepest;
}

BodyId add_turning(World& world, const Shape& shape, double angular_velocity, BodyDef def = {}) {
    def.type = def.type == BodyType::static_ ? BodyType::kinematic : def.type;
    def.shape = shape;
    def.name = "bar";
    def.angular_velocity = angular_velocity;
    return world.add(def).value();
}

} // namespace

TEST(Angles, TurnWhatQueriesSeeAndNotWhatIsDescribed) {
    World world;
    const BodyId door = add_block(world, {100, 0, 40, 4}, {.angle = 90});
    EXPECT_EQ(world.body_bounds(door).value(), (Rect{96, 0, 4, 40}));
    EXPECT_EQ(world.describe(door).value().shape.bounds(), (Rect{0, 0, 40, 4}));
    world.change(door, {.angle = 45}).value();
    EXPECT_TRUE(close_to(world.cast_ray({110, -50}, {0, 100}).value()->point, {110, 10}));
    std::vector<PlacedShape> found;
    world.query_outlines({0, 0, 200, 200}, found).value();
    const Rect before = found[0].shape.bounds();
    const std::vector<Vec2> corners = found[0].shape.pieces()[0].points;
    world.change(door, {.angle = 10}).value();
    EXPECT_EQ(found[0].shape.bounds(), before);
    EXPECT_EQ(found[0].shape.pieces()[0].points, corners) << "a shape that was handed out never changes";
    world.set_shape(door, Shape::box(0, 0, 8, 2)).value();
    world.change(door, {.angle = 180}).value();
    EXPECT_EQ(world.body_bounds(door).value(), (Rect{92, -2, 8, 2}));
}

TEST(Angles, AreRefusedWhereTheyWouldDoNothing) {
    World world;
    const Shape shape = Shape::circle(4);
    EXPECT_TRUE(refused(world.add({.type = BodyType::character, .shape = shape, .angle = 5}), "angle"));
    EXPECT_TRUE(refused(world.add({.shape = shape, .angular_velocity = 5}), "angular_velocity"));
    EXPECT_TRUE(refused(world.add({.shape = shape, .angle = NAN}), "angle"));
    EXPECT_TRUE(refused(world.change(add_hero(world, {}), {.angle = 5}), "angle"));
    EXPECT_TRUE(refused(world.change(add_hero(world, {}), {.angular_velocity = 5}), "angular_velocity"));
    EXPECT_TRUE(
        refused(world.change(add_block(world, {0, 0, 4, 4}, {.angle = 5}), {.type = BodyType::dynamic}), "upright"));
}

TEST(TurningSolids, CarryAStackByThePointThatItStandsOn) {
    for (const double speed : {30.0, -30.0}) {
        Player player({36, 0});
        add_turning(player.world, Shape::box(-64, 0, 128, 4), speed);
        const BodyId top = add_hero(player.world, {36, -16});
        for (int i = 0; i < 40; ++i) {
            ASSERT_TRUE(player.hold(1).last.on_ground);
        }
        // It stands on its uphill corner.
        const double corner = speed > 0 ? -6 : 6;
        EXPECT_TRUE(close_to(player.at() + Vec2{corner, 0}, at_angle({36 + corner, 0}, speed * 2 / 3), 0.01));
        EXPECT_TRUE(close_to(where(player.world, top) - player.at(), {0, -16}));
    }
}

TEST(TurningSolids, CanBeWalkedAlongAtFullSpeed) {
    for (const Shape& shape : hero_shapes()) {
        for (const bool one_way : {false, true}) {
            Player player({-50, 0}, shape);
            add_turning(player.world, Shape::polyline({{-80, 0}, {-9, 0}, {9, 0}, {80, 0}}), -20, {.one_way = one_way});
            for (int i = 0; i < 50; ++i) {
                ASSERT_TRUE(player.hold(1, {.input_x = 1}).last.on_ground) << i;
            }
            EXPECT_NEAR(player.at().x, 48, 3);
        }
    }
}

TEST(TurningSolids, SweepAsideEvenASpeckAtAnySpeed) {
    for (const double speed : {3600.0, 21600.0, 1e6}) {
        World world;
        const BodyId bar = add_turning(world, Shape::segment({}, {120, 0}), speed);
        const BodyId speck = add_hero(world, {45, 25}, Shape::circle(0.01));
        step(world);
        const Vec2 end = where(world, speck);
        EXPECT_TRUE(end.length() > 119.9 || at_angle(end, -world.angle(bar).value()).y > 0);
        EXPECT_GT((end - Vec2{45, 25}).length(), 20);
    }
}

TEST(TurningSolids, StopShortOfCrushingAndGoOn) {
    Player player = on_the_floor({100, 160});
    const BodyId lid =
        add_turning(player.world, Shape::segment({}, {120, 0}), 600, {.position = {0, 144}, .angle = -45});
    player.hold(10);
    EXPECT_NEAR(player.world.angle(lid).value(), 0, 1e-4);
    EXPECT_TRUE(close_to(player.at(), {100, 160}));
    EXPECT_EQ(news(player.world), Lines{"crush hero bar"});
    player.world.remove(player.hero).value();
    step(player.world);
    EXPECT_NEAR(player.world.angle(lid).value(), 10, 1e-4);
}

TEST(TurningSolids, BatABallWithTheSpeedOfThePointThatHitsIt) {
    World world;
    add_turning(world, Shape::box(0, -2, 120, 2), 90);
    const BodyId ball = world
                            .add({.type = BodyType::dynamic,
                                  .position = {100, 2},
                                  .shape = Shape::circle(2),
                                  .response = Response::bounce})
                            .value();
    step(world, 3);
    EXPECT_NEAR(world.velocity(ball)->length(), 2 * 100 * std::numbers::pi / 2, 1);
}

TEST(TurningSolids, TumbleWhatIsInADrumWithoutStalling) {
    World world;
    world.set_gravity({0, 900}).value();
    const Shape drum = Shape::polyline({{-60, 40}, {0, -60}, {60, 40}, {-60, 40}});
    const BodyId solid = add_turning(world, drum, 90);
    for (const Shape& shape : hero_shapes()) {
        const BodyId body = world.add({.type = BodyType::dynamic, .shape = shape}).value();
        step(world, 240);
        EXPECT_LT(where(world, body).length(), 75);
        EXPECT_NEAR(std::remainder(world.angle(solid).value(), 360), 0, 1e-6);
        world.remove(body).value();
    }
}

TEST(TurningSolids, NeverEndWithABodyInThem) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        World world;
        world.set_gravity({0, random.chance(0.5) ? 900.0 : 0}).value();
        const std::vector<std::string> rows = random.cave(12, "#/\\..............");
        add_tiles(world, rows, {-96, -96});
        const Shape shape = random.shape(70);
        const double speed = std::pow(10, random.between(1, 4.5)) * (random.chance(0.5) ? 1 : -1);
        const BodyId solid =
            add_turning(world, shape, speed, {.velocity = random.chance(0.5) ? Vec2{} : random.point(-90, 90)});
        std::vector<std::pair<BodyId, Shape>> movers;
        for (int i = 0; i < 8; ++i) {
            const BodyDef def{random.chance(0.5) ? BodyType::dynamic : BodyType::character, random.point(-70, 70),
                              random.shape(8)};
            std::vector<Overlap> found;
            world.query_shape(def.shape, def.position, found).value();
            if (found.empty()) {
                movers.emplace_back(world.add(def).value(), def.shape);
            }
        }
        const std::vector<oracle::Solid> tiles = oracle::solids_of(rows, {-96, -96});
        for (int i = 0; i < 6; ++i) {
            step(world);
            for (const auto& [body, own] : movers) {
                const Vec2 at = where(world, body);
                RC_ASSERT(depth_at_angle(own, at, shape, where(world, solid), world.angle(solid).value()) <= 1e-5);
                RC_ASSERT(oracle::depth(own, at, at, tiles) <= 1e-5);
            }
        }
    }));
}

TEST(TurningTriggers, ReportEachPassOfAChildsArc) {
    World world;
    const BodyId hero = add_hero(world, {});
    add_turning(world, Shape::segment({}, {40, 0}), 2 * 21600, {.type = BodyType::trigger, .parent = hero});
    add_block(world, {0, 30, 1, 1}, {.type = BodyType::dynamic, .name = "near"});
    add_block(world, {29, 29, 1, 1}, {.type = BodyType::dynamic, .name = "far"});
    step(world);
    EXPECT_EQ(news(world), (Lines{"enter near bar", "exit near bar", "enter near bar", "exit near bar"}));
    const Event& first = world.events()[0];
    EXPECT_TRUE(close_to(first.point, {1, 30}, 1e-3));
    EXPECT_NEAR(first.time, std::atan2(30, 1) / (4 * std::numbers::pi), 1e-5);
    EXPECT_NEAR(first.speed, std::hypot(1, 30) * 240 * std::numbers::pi, 1);
}

TEST(TurningTriggers, MeetTilesAndAreHeardAsSolidsAre) {
    World world;
    add_tiles(world, {"o"}, {20, 20});
    add_turning(world, Shape::segment({}, {40, 0}), 5400, {.type = BodyType::trigger});
    add_turning(world, Shape::segment({}, {40, 0}), 5400, {.position = {500, 0}, .layer = 2});
    add_block(world, {520, 20, 1, 1}, {.type = BodyType::dynamic, .name = "ear", .report_mask = 2});
    step(world);
    EXPECT_EQ(news(world), (Lines{"enter bar tiles", "enter ear bar", "exit ear bar", "exit bar tiles"}));
}

TEST(TurningTriggers, MissNothingThatSamplingFinds) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        World world;
        const Shape blade = random.shape(50);
        const Shape target = random.shape(6);
        const Vec2 at = random.point(-45, 45);
        const Vec2 delta = random.chance(0.5) ? Vec2{} : random.point(-60, 60);
        const double turn = random.between(-400, 400);
        add_turning(world, blade, turn, {.type = BodyType::trigger, .velocity = delta});
        add_hero(world, at, target);
        world.step(1).value();
        double deepest = -1e9;
        for (int i = 0; i <= 50; ++i) {
            deepest = std::max(deepest, depth_at_angle(target, at, blade, delta * (i / 50.0), turn * i / 50));
        }
        RC_ASSERT((world.events().empty() ? deepest < 0.01 : deepest > -5));
        const double at_the_end = depth_at_angle(target, at, blade, delta, turn);
        RC_ASSERT((world.events().size() % 2 == 1 ? at_the_end > 0 : at_the_end < 1e-5));
    }));
}

TEST(TurningSolids, GoOnAlikeFromASnapshot) {
    Player player({20, 0});
    add_turning(player.world, Shape::polygon({{-64, 0}, {64, 0}, {64, 30}, {0, 8}, {-64, 30}}), 25);
    add_turning(player.world, Shape::box(0, 0, 9, 2), 70, {.type = BodyType::trigger});
    player.hold(20);
    std::vector<std::uint8_t> saved;
    player.world.save(saved);
    World other;
    other.restore(saved).value();
    step(other, 30);
    step(player.world, 30);
    EXPECT_EQ(other.hash(), player.world.hash());
}

TEST(TurningSolids, DoNotWorkABodyIntoAWedgeLittleByLittle) {
    World world;
    add_block(world, {-192, 0, 16, 400});
    const Shape ball = Shape::circle(7);
    const BodyId hero = add_hero(world, {-169, 96.3}, ball);
    world.add({.position = {-136, 86}, .shape = Shape::box(-30, -2, 60, 4), .angle = 149.3}).value();
    world.move(hero, {0, -4}).value();
    world
        .add({.type = BodyType::kinematic,
              .position = {-162, 89},
              .shape = Shape::segment({0, 0}, {36, 0}),
              .angle = -120,
              .angular_velocity = -200})
        .value();
    std::vector<Overlap> overlaps;
    for (int i = 0; i < 120; ++i) {
        world.step(frame).value();
        EXPECT_FALSE(world.move(hero, {1, 0}, Response::stop).value().stuck) << i;
        world.query_shape(ball, where(world, hero), overlaps, {.ignore = hero}).value();
        EXPECT_TRUE(std::ranges::all_of(overlaps, [](const Overlap& overlap) { return overlap.depth < 1e-5; })) << i;
    }
    EXPECT_EQ(news(world), Lines{"crush hero "});
}

TEST(TurningSolids, StayStalledWhileWhatTheyPressSlidesAlongThem) {
    World world;
    add_block(world, {-192, 0, 16, 400});
    const BodyId hero = add_hero(world, {-169, 134}, Shape::footprint(14, 30));
    world
        .add({.type = BodyType::kinematic,
              .position = {-152, 143},
              .shape = Shape::box(-10, -10, 20, 20),
              .angular_velocity = -200})
        .value();
    std::vector<Overlap> overlaps;
    for (int i = 0; i < 60; ++i) {
        world.step(1.0 / 144).value();
        world.move(hero, {0, 0.5}).value();
        world.query_shape(Shape::footprint(14, 30), where(world, hero), overlaps, {.ignore = hero}).value();
        EXPECT_TRUE(std::ranges::all_of(overlaps, [](const Overlap& overlap) { return overlap.depth < 2e-5; })) << i;
    }
}

TEST(TurningSolids, PloughThroughAHeapWithoutCrushing) {
    World world;
    world.set_gravity({0, 900}).value();
    world.add({.shape = Shape::polyline({{-8, -300}, {-8, 0}, {176, 0}, {176, -300}})}).value();
    const BodyDef def{.type = BodyType::kinematic,
                      .position = {84, -40},
                      .shape = Shape::box(-25, -2, 50, 4),
                      .angular_velocity = 90};
    const BodyId paddle = world.add(def).value();
    for (int row = 0; row < 8; ++row) {
        for (int column = 0; column < 9; ++column) {
            add_ball(world, {30.0 + column * 13 + row % 2 * 3, -80.0 - row * 13});
        }
    }
    step(world, 120);
    EXPECT_NEAR(world.angle(paddle).value(), 180, 1e-6);
}
