// Restitution, friction, drag, mass, springs and zones on dynamic bodies.
#include "core/oracle.hpp"

#include "base/decay.hpp"

using namespace testing_support;

namespace {

constexpr std::array rates{30, 60, 240};

World falling_world(BodyDef floor = {}) {
    World world;
    world.set_gravity({0, 1000}).value();
    add_block(world, {-2000, 0, 4000, 50}, std::move(floor));
    return world;
}

/// Plays so many seconds, and returns the least y that the body had.
double play_for(World& world, BodyId body, double seconds, int rate) {
    double top = where(world, body).y;
    for (int i = 0; i < std::lround(seconds * rate); ++i) {
        world.step(1.0 / rate).value();
        top = std::min(top, where(world, body).y);
    }
    return top;
}

} // namespace

TEST(Decay, AgreesWithTheExponential) {
    for (const double rate : {1e-9, 0.3, 8.0, 90.0, 1e5}) {
        const auto [left, travel, drift] = detail::decay(rate, 0.1);
        EXPECT_NEAR(left, std::exp(-rate * 0.1), 1e-13);
        EXPECT_NEAR(travel, -std::expm1(-rate * 0.1) / rate, 1e-13);
        EXPECT_NEAR(drift, rate < 1e-6 ? 0.005 : (0.1 - travel) / rate, 1e-12);
    }
}

TEST(Restitution, ALosslessBallKeepsItsEnergyWithAnyClock) {
    oracle::Random random(1);
    World world = falling_world();
    world.add({.shape = Shape::polyline({{-70, -300}, {-70, -30}, {0, 0}, {90, -20}, {60, -300}})}).value();
    const BodyId ball = add_ball(world, {10, -120}, {50, 0}, {.response = Response::bounce});
    const auto energy = [&] { return std::pow(world.velocity(ball)->length(), 2) / 2 - 1000 * where(world, ball).y; };
    const double at_first = energy();
    for (int i = 0; i < 2000; ++i) {
        world.step(random.between(0.002, 0.04)).value();
        ASSERT_LE(energy(), at_first * (1 + 1e-9)) << i;
    }
    EXPECT_GT(energy(), at_first * 0.97);
}

TEST(Restitution, GivesTheSameBounceAtAnyRateAndEndsInRest) {
    for (const int rate : rates) {
        World world = falling_world();
        const BodyId ball = add_ball(world, {0, -206}, {}, {.restitution = 0.6});
        play_for(world, ball, 0.7, rate);
        EXPECT_NEAR(play_for(world, ball, 0.6, rate), -6 - 200 * 0.36, 0.2);
        play_for(world, ball, 2, rate);
        EXPECT_EQ(where(world, ball), (Vec2{0, -6}));
        EXPECT_EQ(world.velocity(ball).value(), Vec2{});
    }
}

TEST(Restitution, ABallThatHasComeToRestRidesALift) {
    for (const double speed : {-80, 80}) {
        World world = falling_world({.type = BodyType::kinematic, .velocity = {20, speed}});
        const BodyId ball = add_ball(world, {0, -40}, {}, {.restitution = 0.5});
        step(world, 180);
        const Vec2 before = where(world, ball);
        step(world, 60);
        EXPECT_TRUE(close_to(where(world, ball) - before, {20, speed}));
        EXPECT_NEAR(where(world, ball).y, 4 * speed - 6, 1e-5);
    }
}

TEST(Restitution, ASqueezedBallGathersNoSpeed) {
    World world;
    add_block(world, {20, -50, 9, 99});
    add_lift(world, {-20, -50, 9, 99}, {100, 0});
    const BodyId ball = add_ball(world, {}, {}, {.response = Response::bounce});
    step(world, 60);
    EXPECT_TRUE(close_to(where(world, ball), {14, 0}));
    EXPECT_LT(world.velocity(ball)->length(), 1);
}

TEST(Restitution, BouncesABodyOffOneThatItCannotKnockAway) {
    World world = falling_world();
    const BodyId crate = add_crate(world, {-8, -16});
    const BodyId ball = add_ball(world, {0, -72}, {}, {.restitution = 0.8});
    play_for(world, ball, 0.4, 60);
    EXPECT_NEAR(play_for(world, ball, 0.3, 60), -22 - 50 * 0.64, 3);
    step(world, 400);
    EXPECT_TRUE(close_to(where(world, ball), {0, -22}));
    EXPECT_EQ(where(world, crate), (Vec2{-8, -16}));
}

TEST(Friction, SkidsTheSameWayAtAnyRateByTheFloorsGrip) {
    for (const int rate : rates) {
        for (const double grip : {1.0, 0.2}) {
            World world = falling_world({.grip = grip});
            const BodyId ball = add_ball(world, {0, -6}, {-200, 0}, {.friction = 0.4});
            play_for(world, ball, 3, rate);
            EXPECT_TRUE(close_to(where(world, ball), {-50 / grip, -6}));
            EXPECT_EQ(world.velocity(ball).value(), Vec2{});
        }
    }
}

TEST(Friction, HoldsOnASlopeUpToItsTangent) {
    for (const double friction : {0.75, 0.7}) {
        World world = falling_world();
        world.add({.shape = Shape::polygon({{0, -300}, {400, 0}, {0, 0}})}).value();
        const BodyId crate = add_block(world, {40, -280, 10, 10}, {.type = BodyType::dynamic, .friction = friction});
        step(world, 60);
        // Along the slope it gains g (sin - µ cos), and four fifths of that way is across.
        EXPECT_NEAR(where(world, crate).x, 40 + 0.8 * 500 * (0.6 - friction * 0.8), 1e-4);
    }
}

TEST(Friction, StopsACrateOnTopOfAnother) {
    for (const double speed : {100, 700}) {
        World world = falling_world();
        add_block(world, {-10, -16, 900, 16}, {.type = BodyType::dynamic});
        const BodyId crate =
            add_block(world, {0, -32, 16, 16}, {.type = BodyType::dynamic, .velocity = {speed, 0}, .friction = 0.5});
        step(world, 120);
        EXPECT_NEAR(where(world, crate).x, speed * speed / 1000, speed / 60);
        EXPECT_TRUE(close_to(world.velocity(crate).value(), {}));
    }
}

TEST(Drag, CoastsAndFallsTheSameAtAnyRate) {
    for (const int rate : rates) {
        World world;
        world.set_gravity({0, 500}).value();
        const BodyId ball = add_ball(world, {}, {400, 0}, {.drag = 5});
        play_for(world, ball, 5, rate);
        EXPECT_TRUE(close_to(where(world, ball), {80, 480}));
    }
}

TEST(MassProperties, ContactsKeepMomentumAndAddNoEnergy) {
    int knocks = 0;
    EXPECT_TRUE(oracle::for_all_seeds([&](oracle::Random& random) {
        World world;
        std::vector<BodyId> bodies;
        const double fastest = random.one_of<double>({100, 2000});
        for (int i = 0; i < 9; ++i) {
            const std::div_t place = std::div(i, 3);
            const Vec2 at{20.0 * place.rem - 20, 20.0 * place.quot - 20};
            bodies.push_back(world
                                 .add({.type = BodyType::dynamic,
                                       .position = at,
                                       .shape = random.shape(7, false),
                                       .velocity = random.point(-fastest, fastest),
                                       .restitution = random.between(0, 1),
                                       .friction = random.between(0, 0.5),
                                       .mass = random.between(1, 5)})
                                 .value());
        }
        const auto totals = [&] {
            std::pair<Vec2, double> sums;
            for (const BodyId body : bodies) {
                const BodyDef def = world.describe(body).value();
                sums = {sums.first + def.velocity * *def.mass,
                        sums.second + std::pow(def.velocity.length(), 2) * *def.mass};
            }
            return sums;
        };
        const auto [momentum, energy] = totals();
        step(world, 20);
        RC_ASSERT(close_to(totals().first, momentum, 1e-6));
        RC_ASSERT(totals().second <= energy * (1 + 1e-12));
        knocks += static_cast<int>(totals().second < energy * 0.99);
    }));
    EXPECT_GT(knocks, 5);
}

TEST(Mass, AHeavyBodyRestsOnALightOneAndPloughsThroughOthers) {
    World world = falling_world();
    const BodyId light = add_block(world, {0, -16, 16, 16}, {.type = BodyType::dynamic, .mass = 1});
    const BodyId heavy = add_block(world, {0, -40, 16, 16}, {.type = BodyType::dynamic, .mass = 500});
    const BodyId ox =
        add_block(world, {100, -16, 16, 16}, {.type = BodyType::dynamic, .velocity = {100, 0}, .mass = 9});
    add_block(world, {120, -16, 16, 16}, {.type = BodyType::dynamic, .mass = 1});
    step(world, 60);
    EXPECT_TRUE(close_to(where(world, light), {0, -16}));
    EXPECT_TRUE(close_to(where(world, heavy), {0, -32}));
    EXPECT_TRUE(close_to(world.velocity(ox).value(), {90, 0}));
}

TEST(Springs, ThrowAnyDynamicBodyToOneHeight) {
    for (const int rate : rates) {
        for (const double friction : {0.0, 0.5}) {
            World world = falling_world({.spring = 400});
            const BodyId ball = add_ball(world, {0, -10}, {}, {.friction = friction});
            EXPECT_NEAR(play_for(world, ball, 0.7, rate), -86, 0.2) << rate;
        }
    }
}

TEST(Zones, ActByTheShareOfTheBoundsWhateverTheirShape) {
    const Zone wind{.current = {0, 60}};
    const std::vector<std::pair<Shape, double>> cases{{Shape::box(0, -500, 50, 999), 0.5},
                                                      {Shape::box(-50, -500, 99, 999), 1},
                                                      {Shape::polygon({{-99, -99}, {99, 99}, {99, -99}}), 0.5},
                                                      {Shape::circle(900, {903, 0}), 0.25}};
    for (const auto& [shape, share] : cases) {
        World world;
        world.add({.type = BodyType::trigger, .shape = shape, .zone = wind}).value();
        const BodyId ball = add_ball(world, {});
        step(world);
        EXPECT_TRUE(close_to(where(world, ball), {0, share}));
        EXPECT_EQ(world.velocity(ball).value(), Vec2{});
    }
}

TEST(Zones, FloatACrateThatNeverBobsHigher) {
    for (const double drag : {0, 5}) {
        World world;
        world.set_gravity({0, 1000}).value();
        const std::vector<std::uint32_t> cells(40, 1);
        const TileDef water{.id = 1, .kind = ColliderKind::trigger, .zone = Zone{.gravity_scale = -1, .drag = drag}};
        world.add_tile_layer({.columns = 4, .cells = cells, .tiles = {water}}).value();
        const BodyId crate = add_crate(world, {20, -14});
        EXPECT_GT(play_for(world, crate, 20, 30), -14.2);
        EXPECT_TRUE(drag == 0 || close_to(where(world, crate), {20, -8}));
    }
}

TEST(Materials, AreRefusedWhereTheyWouldDoNothing) {
    World world;
    const Shape dot = Shape::circle(1);
    EXPECT_TRUE(refused(world.add({.shape = dot, .friction = 1}), "friction is for bodies of type dynamic"));
    EXPECT_TRUE(refused(world.add({.type = BodyType::dynamic, .shape = dot, .grip = 0.5}), "grip"));
    EXPECT_TRUE(refused(world.add({.shape = dot, .zone = Zone{}}), "zone is for bodies of type trigger"));
    EXPECT_TRUE(refused(world.add({.type = BodyType::dynamic, .shape = dot, .mass = 0}), "mass"));
    EXPECT_TRUE(refused(world.add({.type = BodyType::dynamic, .shape = dot, .restitution = 1.5}), "restitution"));
    EXPECT_TRUE(refused(world.change(add_hero(world, {}), {.drag = 2}), "drag is for bodies of type dynamic"));
    EXPECT_TRUE(refused(world.add_tile_layer({.tiles = {{.id = 1, .zone = Zone{}}}}), "zone"));
    EXPECT_TRUE(
        refused(world.add_tile_layer({.tiles = {{.id = 1, .kind = ColliderKind::trigger, .spring = 5}}}), "spring"));
}

TEST(Mass, ALightCrateAgainstAWallStopsAHeavyOne) {
    for (const int rate : rates) {
        World world = falling_world();
        add_block(world, {48, -100, 50, 100});
        const auto crate = [&](double x, double speed, double mass) {
            return add_block(world, {x, -16, 16, 16},
                             {.type = BodyType::dynamic, .velocity = {speed, 0}, .mass = mass});
        };
        const BodyId heavy = crate(0, 150, 40);
        const BodyId light = crate(32, 0, 1);
        play_for(world, heavy, 0.3, rate);
        EXPECT_TRUE(close_to(where(world, heavy), {16, -16})) << rate;
        EXPECT_TRUE(close_to(*world.velocity(heavy), {})) << rate;
        EXPECT_TRUE(close_to(*world.velocity(light), {})) << rate;
    }
}

TEST(Springs, DoNotShootOneCrateThroughAnother) {
    World world = falling_world({.spring = 900});
    const BodyId lower = add_block(world, {0, -9, 8, 8}, {.type = BodyType::dynamic, .friction = 0.5});
    const BodyId upper = add_block(world, {0, -19, 8, 8}, {.type = BodyType::dynamic, .friction = 0.5});
    for (int i = 0; i < 10; ++i) {
        world.step(1.0 / 30).value();
        EXPECT_GT(where(world, lower).y - where(world, upper).y, 7.9) << i;
    }
}

TEST(Restitution, ABodyThatBouncesBackMeetsWhatWasBehindIt) {
    World world;
    add_block(world, {16.5, -50, 10, 100});
    const BodyId behind = add_block(world, {-18, 0, 16, 16}, {.type = BodyType::dynamic});
    const BodyId ball =
        add_block(world, {0, 0, 16, 16}, {.type = BodyType::dynamic, .velocity = {450, 0}, .restitution = 1});
    step(world);
    EXPECT_NEAR(where(world, ball).x - where(world, behind).x, 16, 1e-5);
}

TEST(Friction, ChangesWhereTheMiddleComesOnToIce) {
    for (const int rate : rates) {
        World world;
        world.set_gravity({0, 800}).value();
        add_block(world, {25, 0, 900, 20}, {.grip = 0.1});
        add_block(world, {-100, 0, 125, 20});
        const BodyId crate =
            add_block(world, {-8, -16, 16, 16}, {.type = BodyType::dynamic, .velocity = {200, 0}, .friction = 0.5});
        play_for(world, crate, 5, rate);
        EXPECT_NEAR(where(world, crate).x + 8, 25 + 250, 0.01) << rate;
    }
}

TEST(Restitution, IsTheSameOffARestingCrateAsOffTheFloor) {
    for (const int rate : rates) {
        for (const std::optional<double> mass : {std::optional<double>(), std::optional(1.0)}) {
            World world = falling_world();
            add_block(world, {-20, -16, 40, 16}, {.type = BodyType::dynamic, .mass = mass});
            const BodyId ball = add_ball(world, {0, -122}, {}, {.restitution = 0.5, .mass = mass});
            play_for(world, ball, 0.5, rate);
            EXPECT_NEAR(-22 - play_for(world, ball, 0.4, rate), 25, 0.3) << rate;
        }
    }
}

TEST(Mass, ARowOfLightCratesAtAWallStopsAHeavyOne) {
    for (const int rate : rates) {
        World world;
        add_block(world, {100, -100, 4, 200});
        const BodyId heavy =
            add_block(world, {0, 0, 16, 16}, {.type = BodyType::dynamic, .velocity = {100, 0}, .mass = 100});
        for (const double x : {52, 68, 84}) {
            add_block(world, {x, 0, 16, 16}, {.type = BodyType::dynamic, .mass = 1});
        }
        play_for(world, heavy, 2, rate);
        EXPECT_NEAR(where(world, heavy).x, 36, 0.5) << rate;
    }
}

TEST(Friction, SlowsAFastCrateThatCarriesAnother) {
    for (const int rate : rates) {
        World world = falling_world();
        const BodyId crate = add_block(world, {0, -16, 16, 16}, {.type = BodyType::dynamic, .friction = 0.5});
        const BodyId rider = add_block(world, {0, -32, 16, 16}, {.type = BodyType::dynamic});
        world.apply_impulse(crate, {600, 0}).value();
        play_for(world, crate, 2, rate);
        EXPECT_NEAR(where(world, crate).x, 360, 0.01) << rate;
        EXPECT_NEAR(where(world, rider).x, 360, 0.01) << rate;
    }
}

TEST(Springs, ThrowACrateThatABeltDelivers) {
    World world;
    world.set_gravity({0, 1000}).value();
    add_block(world, {-50, 0, 80, 10}, {.surface_velocity = {120, 0}});
    add_block(world, {30, 0, 80, 10}, {.spring = 400});
    EXPECT_NEAR(play_for(world, add_crate(world, {0, -16}), 1, 60), -16 - 80, 0.2);
}
