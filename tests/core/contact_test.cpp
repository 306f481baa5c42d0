// Where, when and how hard things meet, and contacts that must not be lost.
#include "core/support.hpp"

using namespace testing_support;

namespace {

std::vector<Collision> collisions_of(const World& world, BodyId body) {
    std::vector<Collision> all;
    world.collisions(all);
    std::erase_if(all, [&](const Collision& collision) { return collision.a.body != body; });
    return all;
}

template <class Report> void expect_contact(const Report& got, Vec2 point, Vec2 normal, double time, double speed) {
    EXPECT_TRUE(close_to(got.point, point));
    EXPECT_TRUE(close_to(got.normal, normal));
    EXPECT_NEAR(got.time, time, 1e-5);
    EXPECT_NEAR(got.speed, speed, 1e-3);
}

} // namespace

TEST(Contacts, OfABulletAreAlikeWhateverItHits) {
    using enum BodyType;
    for (const BodyType target : {static_, dynamic, character, trigger}) {
        for (const double speed : {240, 6000}) {
            World world;
            const BodyId bullet = add_ball(world, {-6 - speed * frame / 4, 3}, {speed, 0});
            add_block(world, {0, -20, 200, 40}, {.type = target});
            step(world);
            expect_contact(collisions_of(world, bullet).at(0), {0, 3}, {-1, 0}, 0.25, speed);
        }
    }
}

TEST(Contacts, OfAnEnterCountTheMotionOfBoth) {
    World world;
    add_ball(world, {}, {600, 0}, {.layer = 2, .report_mask = 1});
    add_ball(world, {20, 0}, {-360, 0});
    step(world);
    expect_contact(world.events().at(0), {11, 0}, {-1, 0}, 0.5, 960);
}

TEST(Contacts, OfAPlainMoveTakeTheirSpeedFromTheStepThatFollows) {
    World world;
    add_block(world, {16, -50, 4, 99}, {.type = BodyType::trigger});
    add_block(world, {36, -50, 4, 99});
    const BodyId hero = add_hero(world, {});
    world.move(hero, {40, 0}).value();
    std::vector<std::uint8_t> snapshot;
    world.save(snapshot);
    world.restore(snapshot).value();
    world.step(0.1).value();
    expect_contact(world.events().at(0), {16, -8}, {-1, 0}, 0.25, 400);
    expect_contact(collisions_of(world, hero).at(1), {36, -8}, {-1, 0}, 0.75, 400);
}

TEST(Contacts, OfAPushAreThePushers) {
    World world;
    add_lift(world, {-17, -50, 10, 99}, {120, 0});
    const BodyId hero = add_hero(world, {});
    step(world);
    expect_contact(collisions_of(world, hero).at(0), {-6, -8}, {1, 0}, 0.5, 120);
}

TEST(Contacts, ListEachBounceOfAStep) {
    World world;
    add_block(world, {16, -50, 4, 99});
    add_block(world, {-20, -50, 4, 99});
    const BodyId ball = add_ball(world, {}, {6000, 0}, {.response = Response::bounce});
    step(world);
    std::vector<long> times;
    for (const Collision& collision : collisions_of(world, ball)) {
        times.push_back(std::lround(collision.time * 100));
    }
    EXPECT_EQ(times, (std::vector<long>{10, 50, 90, 30, 70}));
}

TEST(Contacts, AMovingListenerHearsWhatBouncesThroughIt) {
    World world;
    add_block(world, {60, -500, 4, 999});
    add_ball(world, {}, {6000, 0}, {.name = "ball", .layer = 2, .response = Response::bounce});
    add_ball(world, {30, 0}, {0, -30}, {.name = "ear", .layer = 4, .report_mask = 2});
    step(world);
    EXPECT_EQ(news(world), (Lines{"enter ear ball", "exit ear ball", "enter ear ball", "exit ear ball"}));
}

TEST(Contacts, EveryPelletOfALargeBurstHitsItsTarget) {
    World world;
    std::vector<BodyId> pellets;
    for (int i = -150; i < 150; ++i) {
        pellets.push_back(add_ball(world, {}, {6000, 5.0 * i}));
    }
    const BodyId target = add_block(world, {50, -200, 2, 400}, {.type = BodyType::dynamic});
    step(world);
    EXPECT_EQ(collisions_of(world, target).size(), pellets.size());
    for (const BodyId pellet : pellets) {
        EXPECT_LT(where(world, pellet).x, where(world, target).x);
    }
}

TEST(Contacts, AFastBodyThatMeetsManyKeepsTheSpeedOfTheSlowest) {
    for (const int count : {6, 11}) {
        World world;
        const BodyId plough = add_block(world, {0, 0, 8, 200}, {.type = BodyType::dynamic, .velocity = {3000, 0}});
        for (int i = 0; i < count; ++i) {
            add_block(world, {8.2 + 0.2 * i, 10.0 * i, 8, 8},
                      {.type = BodyType::dynamic, .velocity = {2900 - 30.0 * i, 0}});
        }
        step(world, 2);
        EXPECT_TRUE(close_to(world.velocity(plough).value(), {2930 - 30.0 * count, 0}));
    }
}

TEST(Contacts, EveryPairOfAHeapIsReported) {
    for (const Shape& shape : {Shape::circle(3), Shape::box(0, 0, 5, 5)}) {
        World world;
        for (int i = 0; i < 100; ++i) {
            world.add({.type = BodyType::dynamic, .shape = shape}).value();
        }
        step(world);
        std::vector<Collision> all;
        world.collisions(all);
        EXPECT_EQ(all.size(), 100U * 99);
    }
}

TEST(Dynamics, ADeepPileComesToRest) {
    World world;
    world.set_gravity({0, 900}).value();
    world.add({.shape = Shape::polyline({{0, -2000}, {0, 0}, {450, 0}, {450, -2000}})}).value();
    std::vector<BodyId> balls;
    for (int row = 0; row < 56; ++row) {
        for (int column = 0; column < 34; ++column) {
            balls.push_back(add_ball(world, {7 + 13.0 * column + row % 3 * 2, -7 - 13.0 * row}));
        }
    }
    step(world, 240);
    std::vector<Vec2> before(balls.size());
    world.positions(balls, before).value();
    step(world, 30);
    for (std::size_t i = 0; i < balls.size(); ++i) {
        ASSERT_TRUE(close_to(where(world, balls[i]), before[i], 0.01));
    }
}

TEST(Contacts, OfPairsThatOverlapHaveAPoint) {
    World world;
    add_ball(world, {100, 50});
    add_ball(world, {110, 50});
    std::vector<Collision> pairs;
    world.query_pairs(pairs);
    ASSERT_EQ(pairs.size(), 1U);
    EXPECT_EQ(pairs[0].normal, (Vec2{-1, 0}));
    EXPECT_TRUE(close_to(pairs[0].point, {104, 50}));
}
