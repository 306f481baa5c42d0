// Dynamic bodies, the collision callback and the fixed step.
#include "core/oracle.hpp"

#include <set>

using namespace testing_support;

namespace {

double closest_two(const World& world, const std::vector<BodyId>& bodies) {
    std::vector<Vec2> at(bodies.size());
    world.positions(bodies, at).value();
    double least = 1e9;
    for (std::size_t i = 0; i < at.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            least = std::min(least, std::hypot(at[i].x - at[j].x, at[i].y - at[j].y));
        }
    }
    return least;
}

Lines calls_in_a_step(World& world) {
    Lines calls;
    world
        .on_collision([&](const Collision& c) {
            calls.push_back(std::string(world.name(c.a).value().view()) + world.name(c.b).value().c_str());
        })
        .value();
    step(world);
    world.on_collision(nullptr).value();
    return calls;
}

} // namespace

TEST(Dynamics, HaveTheirOwnGravityAndFallCap) {
    World world;
    world.set_gravity({0, 600}).value();
    const BodyId plain = add_ball(world, {}, {60, 0});
    const BodyId feather = add_ball(world, {100, 0}, {60, 0}, {.max_fall_speed = 30});
    const BodyId balloon = add_ball(world, {200, 0}, {}, {.gravity_scale = -0.5});
    step(world, 60);
    EXPECT_TRUE(close_to(where(world, plain), {60, 305}));
    EXPECT_TRUE(close_to(world.velocity(feather).value(), {60, 30}));
    EXPECT_TRUE(close_to(world.velocity(balloon).value(), {0, -300}));
}

TEST(Dynamics, SlideStopOrBounce) {
    for (const auto& [response, velocity] :
         {std::pair{Response::slide, Vec2{60, 0}}, {Response::stop, {}}, {Response::bounce, {60, -6000}}}) {
        World world;
        add_floor(world);
        const BodyId ball = add_ball(world, {0, 104}, {60, 6000}, {.response = response});
        step(world);
        EXPECT_EQ(world.velocity(ball).value(), velocity);
        EXPECT_NEAR(where(world, ball).y, response == Response::bounce ? 104 : 154, 1e-9);
    }
}

TEST(Dynamics, SayWhatTheirStepMet) {
    World world;
    world.set_gravity({0, 900}).value();
    add_tiles(world, {"..#####", "#######", "..#####", "..#####", "..#####"});
    const BodyId walker = add_ball(world, {25.5, 10}, {60, 0});
    const BodyId buried = add_ball(world, {72, 40}, {60, 0});
    step(world);
    const MoveFlags flags = *world.step_flags(walker);
    EXPECT_TRUE(flags.hit_wall_x && flags.hit_wall_y && flags.on_ground && !flags.stuck);
    EXPECT_TRUE(world.step_flags(buried)->stuck);
    EXPECT_EQ(*world.velocity(buried), Vec2{});
    step(world);
    EXPECT_FALSE(world.step_flags(walker)->hit_wall_x);
}

TEST(Dynamics, LoseClosingSpeedEachFromItsOwnPart) {
    for (const double scale : {1, 500}) {
        World world;
        const BodyId chaser = add_ball(world, {}, Vec2{100, 0} * scale);
        const BodyId chased = add_ball(world, {20, 0}, Vec2{60, 0} * scale);
        const BodyId left = add_ball(world, {0, 100}, Vec2{90, 0} * scale);
        const BodyId right = add_ball(world, {24, 100}, Vec2{-30, 0} * scale);
        step(world, 20);
        EXPECT_TRUE(close_to(world.velocity(chaser).value(), Vec2{60, 0} * scale));
        EXPECT_TRUE(close_to(where(world, chased) - where(world, chaser), {12, 0}));
        EXPECT_TRUE(close_to(where(world, left), {9, 100}));
        EXPECT_TRUE(close_to(where(world, right), {21, 100}));
    }
}

TEST(Dynamics, ABulletHitsTheFirstInLineAndNothingBehindAWall) {
    World world;
    add_ball(world, {}, {60000, 0}, {.name = "a"});
    add_ball(world, {500, 0}, {}, {.name = "far"});
    add_ball(world, {300, 0}, {}, {.name = "near"});
    add_ball(world, {0, 100}, {60000, 0}, {.name = "b"});
    add_block(world, {200, 50, 1, 100}, {.name = "wall"});
    add_ball(world, {300, 100}, {}, {.name = "safe"});
    EXPECT_EQ(calls_in_a_step(world), (Lines{"anear", "neara", "bwall"}));
}

TEST(Dynamics, AreHitOnTheWayBackFromABounce) {
    World world;
    add_block(world, {106, -500, 9, 999});
    const BodyId ball = add_ball(world, {}, {12000, 12000}, {.response = Response::bounce});
    add_ball(world, {50, 150});
    step(world);
    EXPECT_NEAR(where(world, ball).y, 150 - 6 * std::sqrt(2), 1e-5);
}

TEST(Dynamics, OverlappingOnesMoveHalfEachAndGainNoSpeed) {
    World world;
    const BodyId a = add_ball(world, {});
    const BodyId b = add_ball(world, {8, 0});
    step(world);
    EXPECT_EQ(where(world, a), (Vec2{-2, 0}));
    EXPECT_EQ(where(world, b), (Vec2{10, 0}));
    EXPECT_EQ(world.velocity(a).value(), Vec2{});
}

TEST(Dynamics, ANewBodyInAnOldSlotInheritsNoContact) {
    World world;
    const BodyDef ball{.type = BodyType::dynamic, .shape = Shape::circle(6)};
    const BodyId first = world.add(ball).value();
    world.add(ball).value();
    step(world);
    std::vector<Collision> collisions;
    world.collisions(collisions);
    EXPECT_EQ(collisions.size(), 2);
    world.remove(first).value();
    EXPECT_EQ(world.add(ball).value().index, first.index);
    world.collisions(collisions);
    EXPECT_EQ(collisions.size(), 0);
}

TEST(Dynamics, ThousandsFallOnAFloorWhicheverWayGravityPulls) {
    for (const Vec2 down : {Vec2{0, 1}, Vec2{0, -1}, Vec2{1, 0}, Vec2{-1, 0}}) {
        const auto at = [&](double across, double below) {
            return Vec2{-down.y, down.x} * across + down * below + Vec2{700, -300};
        };
        World world;
        world.set_gravity(down * 900).value();
        world.add({.shape = Shape::segment(at(-50, 0), at(2000, 0))}).value();
        std::vector<BodyId> crates;
        for (int i = 0; i < 2000; ++i) {
            const int row = i / 100;
            const Vec2 start = at(i % 100 * 18, -12 - row * 17);
            crates.push_back(
                world.add({.type = BodyType::dynamic, .position = start, .shape = Shape::box(-8, -8, 16, 16)}).value());
        }
        step(world, 25);
        for (int i = 0; i < 2000; ++i) {
            const int row = i / 100;
            ASSERT_TRUE(close_to(where(world, crates[i]), at(i % 100 * 18, -8 - row * 16))) << i;
        }
    }
}

TEST(Dynamics, ATallStackRestsWhicheverWayGravityPulls) {
    for (const Vec2 down : {Vec2{0, 1}, Vec2{0, -1}, Vec2{1, 0}, Vec2{-1, 0}}) {
        for (const double growth : {0, 5}) {
            World world;
            world.set_gravity(down * 900).value();
            world.add({.position = down * 500, .shape = Shape::box(-500, -500, 1000, 1000)}).value();
            BodyId top;
            double height = 0;
            for (int i = 0; i < 20; ++i) {
                const double side = 8 + growth * (i * 7 % 10);
                const Vec2 at = down * -(height + 3 * (i + 1) + side / 2);
                top = world
                          .add({.type = BodyType::dynamic,
                                .position = at,
                                .shape = Shape::box(-side / 2, -side / 2, side, side)})
                          .value();
                height += side;
            }
            step(world, 90);
            const Vec2 resting = where(world, top);
            step(world, 7);
            EXPECT_TRUE(close_to(where(world, top), resting, 1e-6));
            EXPECT_TRUE(close_to(resting, down * (world.body_bounds(top).value().width / 2 - height), 0.1));
        }
    }
}

TEST(Dynamics, APileOfBallsComesToRest) {
    World world;
    world.set_gravity({0, 900}).value();
    world.add({.shape = Shape::polyline({{0, -500}, {0, 0}, {75, 0}, {75, -500}})}).value();
    oracle::Random random(1);
    std::vector<BodyId> balls;
    for (int row = 0; row < 6; ++row) {
        for (int column = 0; column < 5; ++column) {
            balls.push_back(add_ball(world, {7 + 14.0 * column + random.between(-0.9, 0.9), -8 - 14.0 * row}));
        }
    }
    step(world, 600);
    const Vec2 resting = where(world, balls.back());
    step(world, 9);
    EXPECT_TRUE(close_to(where(world, balls.back()), resting, 0.01));
    EXPECT_GT(closest_two(world, balls), 11.9);
    for (const BodyId ball : balls) {
        EXPECT_LT(world.velocity(ball).value().length(), 2);
    }
}

TEST(Dynamics, AFastCrateSlidesOffOneThatRests) {
    World world;
    world.set_gravity({0, 800}).value();
    add_block(world, {-500, 0, 1000, 10});
    const BodyId lower = add_block(world, {0, -16, 16, 16}, {.type = BodyType::dynamic});
    const BodyId upper = add_block(world, {0, -32, 16, 16}, {.type = BodyType::dynamic, .velocity = {600, 0}});
    step(world, 30);
    EXPECT_TRUE(close_to(where(world, upper), {300, -16}));
    EXPECT_TRUE(close_to(where(world, lower), {0, -16}));
    EXPECT_EQ(world.velocity(lower).value(), Vec2{});
}

TEST(DynamicProperties, NothingInASettledPileGathersSpeed) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        World world;
        world.set_gravity({0, 800}).value();
        const double width = random.between(12, 60);
        const double dip = random.chance(0.5) ? 0 : random.between(0, 100);
        world.add({.shape = Shape::polyline({{0, -9000}, {0, 0}, {width / 2, dip}, {width, 0}, {width, -9000}})})
            .value();
        const Response response =
            random.one_of<Response>({Response::slide, Response::slide, Response::per_axis, Response::stop});
        std::vector<BodyId> bodies;
        for (int i = random.below(20); i >= 0; --i) {
            const Shape shape = random.one_of<Shape>({Shape::circle(4), Shape::circle(4), Shape::box(-3, -3, 6, 6)});
            const Vec2 at{random.between(4, width - 4), -10.0 - 20 * i};
            bodies.push_back(
                world.add({.type = BodyType::dynamic, .position = at, .shape = shape, .response = response}).value());
        }
        const double dt = random.one_of<double>({1.0 / 60, 1.0 / 60, 1.0 / 15});
        for (int i = 0; i < 4 / dt; ++i) {
            world.step(dt).value();
        }
        // Left to gather speed for this long, one would have over 2,000 px/s.
        for (const BodyId body : bodies) {
            RC_ASSERT(world.velocity(body).value().length() < 500);
        }
    }));
}

TEST(Dynamics, ACrateSlidesOverARowOfCrates) {
    World world;
    world.set_gravity({0, 900}).value();
    add_floor(world);
    for (int i = 0; i < 8; ++i) {
        add_block(world, {16.0 * i, 144, 16, 16}, {.type = BodyType::dynamic});
    }
    const BodyId crate = add_block(world, {0, 128, 16, 16}, {.type = BodyType::dynamic, .velocity = {7, 0}});
    step(world, 600);
    EXPECT_TRUE(close_to(where(world, crate), {70, 128}, 1e-4));
    EXPECT_TRUE(world.ground(crate).value());
}

TEST(Dynamics, AHeapOnOnePointSpreadsAndASqueezedLineBuckles) {
    World heap;
    World line;
    line.add({.shape = Shape::polyline({{-6, 99}, {-6, -99}, {86, -99}, {86, 99}})}).value();
    std::vector<BodyId> in_heap(100);
    std::vector<BodyId> in_line;
    std::generate(in_heap.begin(), in_heap.end(), [&] { return add_ball(heap, {}); });
    for (int i = 0; i <= 10; ++i) {
        in_line.push_back(add_ball(line, {8.0 * i, 0}));
    }
    step(heap, 90);
    step(line, 90);
    EXPECT_GT(closest_two(heap, in_heap), 11.8);
    EXPECT_GT(closest_two(line, in_line), 11.8);
}

TEST(Dynamics, NoCrowdPressesThroughAWall) {
    World world;
    world.add({.shape = Shape::polyline({{0, 0}, {200, 0}, {200, 60}, {0, 60}, {0, 0}})}).value();
    std::vector<BodyId> crowd(120);
    for (int i = 0; i < 120; ++i) {
        crowd[i] = add_ball(world, {10 + 1.5 * i, 7.0 + i * 11 % 46});
    }
    for (int i = 0; i < 40; ++i) {
        world.set_velocities(crowd, std::vector<Vec2>(crowd.size(), {i < 20 ? 300.0 : 30000.0, 100})).value();
        step(world);
        for (const BodyId body : crowd) {
            const Vec2 at = where(world, body);
            ASSERT_TRUE(at.x > 6 - 1e-5 && at.x < 194 + 1e-5 && at.y > 6 - 1e-5 && at.y < 54 + 1e-5);
        }
    }
}

TEST(DynamicProperties, AStepReportsEveryOverlapWhateverTheSizesAndDistances) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        // Pairs set well apart, so that parting one makes or mends no other.
        World world;
        const Vec2 pitch = random.one_of<Vec2>({{400, 400}, {150000, 400}, {400, 150000}});
        const int columns = 1 + random.below(40);
        std::size_t overlapping = 0;
        for (int i = 0; i < 40; ++i) {
            const int row = i / columns;
            const Vec2 at = Vec2{pitch.x * (i % columns), pitch.y * row} + random.point(-50, 50);
            const Shape a = random.shape(random.chance(0.8) ? 9 : 50, false);
            const Shape b = random.shape(random.chance(0.8) ? 9 : 2, false);
            const Vec2 offset{random.between(-9, 9), random.between(-9, 9)};
            world.add({.type = BodyType::dynamic, .position = at, .shape = a}).value();
            world.add({.type = BodyType::dynamic, .position = at + offset, .shape = b}).value();
            overlapping += static_cast<std::size_t>(oracle::depth(a, {}, b, offset) > 0);
        }
        step(world);
        std::vector<Collision> collisions;
        world.collisions(collisions);
        RC_ASSERT(collisions.size() <= 2 * overlapping + 2 && collisions.size() + 2 >= 2 * overlapping);
    }));
}

TEST(DynamicProperties, APairThatOverlapsBeforeAndAfterAStepIsReported) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        World world;
        for (int i = 0; i < 300; ++i) {
            add_ball(world, random.point(0, 140));
        }
        const auto pairs_in = [](const std::vector<Collision>& collisions) {
            std::set<std::pair<BodyId, BodyId>> pairs;
            for (const Collision& collision : collisions) {
                pairs.emplace(collision.a.body, collision.b.body);
            }
            return pairs;
        };
        std::vector<Collision> found;
        world.query_pairs(found);
        const auto before = pairs_in(found);
        step(world);
        world.collisions(found);
        const auto reported = pairs_in(found);
        world.query_pairs(found);
        for (const auto& pair : pairs_in(found)) {
            RC_ASSERT(!before.contains(pair) || reported.contains(pair));
        }
    }));
}

TEST(Callback, FollowsItsTable) {
    using enum BodyType;
    const auto calls = [](BodyType first, BodyType second) {
        World world;
        add_block(world, {0, 0, 16, 16}, {.type = first, .name = "a"});
        add_block(world, {14, 0, 16, 16}, {.type = second, .name = "b"});
        return calls_in_a_step(world);
    };
    for (const BodyType mover : {dynamic, character}) {
        EXPECT_EQ(calls(mover, dynamic), (Lines{"ab", "ba"}));
        EXPECT_EQ(calls(mover, character), (Lines{"ab", "ba"}));
        EXPECT_EQ(calls(mover, none), Lines{});
        for (const BodyType other : {static_, kinematic, trigger}) {
            EXPECT_EQ(calls(mover, other), Lines{"ab"});
            EXPECT_EQ(calls(other, mover), Lines{"ba"});
            EXPECT_EQ(calls(static_, other), Lines{});
        }
    }
    EXPECT_EQ(calls(trigger, trigger), Lines{"ab"});
}

TEST(Callback, HearsOnceOfAllTheMovesSinceTheLastStep) {
    World world;
    add_block(world, {6, -50, 9, 99}, {.name = "wall"});
    const BodyId hero = add_hero(world, {});
    world.move(hero, {1, 0}).value();
    world.move(hero, {1, 1}).value();
    EXPECT_EQ(calls_in_a_step(world), Lines{"herowall"});
    EXPECT_EQ(calls_in_a_step(world), Lines{});
}

TEST(Callback, MayAddAndRemoveButNotStep) {
    World world;
    for (int i = 0; i < 3; ++i) {
        add_ball(world, {1.0 * i, 0.5 * i * i});
    }
    int calls = 0;
    const auto callback = [&](const Collision& collision) {
        ++calls;
        world.remove(collision.a.body).value();
        for (int i = 0; i < 100; ++i) {
            add_ball(world, {500, 20.0 * i});
        }
        EXPECT_TRUE(refused(world.step(frame), "callback"));
    };
    world.on_collision(callback).value();
    step(world);
    EXPECT_EQ(calls, 2);
}

TEST(FixedStepping, IsTheSameAtAnyDisplayRate) {
    std::vector<std::uint64_t> hashes;
    for (const int rate : {24, 60, 144}) {
        World world;
        add_floor(world);
        const BodyId hero = add_hero(world, {});
        FixedStep clock;
        for (int i = 0; i < rate; ++i) {
            clock
                .advance(world, 1.0 / rate, 0,
                         [&](double dt, std::uint32_t) { Runner{}.move(world, hero, {.input_x = 1}, dt); })
                .value();
        }
        hashes.push_back(world.hash());
    }
    EXPECT_EQ(hashes, std::vector(3, hashes[0]));
}

TEST(FixedStepping, InterpolatesHoldsPressesKeepsEventsAndCapsCatchingUp) {
    World world;
    const BodyId ball = add_ball(world, {}, {600, 0});
    add_block(world, {30, 0, 1, 1}, {.type = BodyType::trigger});
    FixedStep clock;
    std::vector<std::uint32_t> seen;
    const auto update = [&](double, std::uint32_t buttons) { seen.push_back(buttons); };
    EXPECT_EQ(clock.advance(world, frame / 2, 4, update).value(), 0);
    EXPECT_EQ(clock.advance(world, frame * 1.75, 1, update).value(), 2);
    EXPECT_EQ(seen, (std::vector<std::uint32_t>{5, 1}));
    EXPECT_TRUE(close_to(clock.position(world, ball).value(), {12.5, 0}));
    world.teleport(ball, {5, 0}).value();
    EXPECT_EQ(clock.position(world, ball).value(), (Vec2{5, 0}));
    EXPECT_EQ(clock.advance(world, 100, 0, update).value(), 8);
    EXPECT_EQ(clock.events().size(), 2U);
    EXPECT_TRUE(refused(clock.advance(world, NAN, 0, update), "elapsed"));
}

TEST(FixedStepping, RefusesMillisecondsAndTakesPauses) {
    World world;
    const auto frames_taken = [&](FixedStep& clock, double elapsed) {
        int taken = 0;
        while (taken < 100 && clock.advance(world, elapsed, 0, [](double, std::uint32_t) {}).ok()) {
            ++taken;
        }
        return taken;
    };
    FixedStep mistaken;
    EXPECT_EQ(frames_taken(mistaken, 1000.0 / 240), 29);
    EXPECT_TRUE(refused(mistaken.advance(world, 16, 0, [](double, std::uint32_t) {}), "milliseconds"));
    FixedStep in_a_hidden_tab;
    EXPECT_EQ(frames_taken(in_a_hidden_tab, frame), 100);
    EXPECT_EQ(frames_taken(in_a_hidden_tab, 60), 100);
    FixedStep of_a_server{{.dt = 1, .max_steps = 10}};
    EXPECT_EQ(frames_taken(of_a_server, 5), 100);
}
