// What a player would see of a platformer's enemies.
#include "navigation/route_support.hpp"

namespace {

using namespace testing_support;

const Rows pits{"......................", //
                "..................G...", //
                "................####..", //
                ".S........###.........", //
                "######................"};

/// The goal is on top of a wall of so many cells.
Rows cliff(std::size_t height) {
    Rows rows{"..........", ".......G.."};
    rows.insert(rows.end(), height - 1, "......####");
    rows.insert(rows.end(), {".S....####", "##########"});
    return rows;
}

Rows gap(std::size_t width) {
    return {"..S." + std::string(width, '.') + ".G.", "####" + std::string(width, '.') + "###"};
}

BodyId add_lift(World& world, const Rail& rail, bool one_way = false) {
    return *world.add({.type = BodyType::kinematic,
                       .position = rail.points[0],
                       .shape = Shape::box(0, 0, 48, 8),
                       .one_way = one_way,
                       .path = rail});
}

TEST(Routes, CrossPitsWithEitherPresetAtAnyFrameRate) {
    for (const Runner& runner : {Runner::precision(), Runner::platformer()}) {
        for (const double dt : {1.0 / 30, frame, 1.0 / 240, 0.0123}) {
            EXPECT_TRUE(Course(pits, runner).arrives(6, dt)) << dt;
        }
    }
}

TEST(Routes, AreFollowedWhenNoTwoFramesAreAlike) {
    Course course(pits);
    for (int i = 0; i < 400; ++i) {
        course.play_frame(0.012 + 0.0017 * (i * 5 % 7));
    }
    EXPECT_TRUE(course.arrives(0.1));
}

TEST(Routes, AreTheVeryWayThatAFollowerGoes) {
    Course course(pits);
    const Path path = course.path();
    ASSERT_TRUE(path.reached);
    for (const Vec2 point : path.points) {
        ASSERT_TRUE(close_to(course.feet(), point));
        course.play_frame();
    }
    EXPECT_TRUE(close_to(course.feet(), course.goal));
}

TEST(Routes, RunWithNoHopAndNoTurnAlongAFloor) {
    Course course({"......./##\\.........", ".S..../####\\......G.", "####################"});
    int frames = 0;
    for (; !close_to(course.feet(), course.goal) && frames < 600; ++frames) {
        EXPECT_GE(course.play_frame().input_x, 0);
    }
    EXPECT_EQ(course.jumps, 0);
    EXPECT_LT(frames, 1.1 * 17 * 16 / 130 * 60);
}

TEST(Routes, UseOnlyWhatTheRunnerCanDo) {
    const auto with = [](auto change) {
        Runner runner = plain_runner();
        change(runner);
        return runner;
    };
    const Rows shaft{"......G.", "##..####", "##..####", "##..####", "##..####",
                     "##..####", "##..####", "##S.####", "########"};
    for (const auto& [rows, runner] :
         std::vector<std::pair<Rows, Runner>>{{cliff(6), with([](Runner& r) { r.air_jumps = 1; })},
                                              {gap(10), with([](Runner& r) { r.air_jumps = 1; })},
                                              {gap(9), with([](Runner& r) { r.dash_speed = 400; })},
                                              {cliff(4), with([](Runner& r) { r.ledge_grab = true; })},
                                              {cliff(9), with([](Runner& r) { r.wall_climb_speed = 60; })},
                                              {shaft, Runner::precision()}}) {
        EXPECT_FALSE(Course(rows, plain_runner()).path().reached) << testing::PrintToString(rows);
        EXPECT_TRUE(Course(rows, runner).arrives()) << testing::PrintToString(rows);
    }
}

TEST(Routes, TakeTheLongestLeapThatThereIs) {
    EXPECT_TRUE(Course(gap(6), plain_runner()).arrives());
}

TEST(Routes, ClimbLaddersAndDropThroughPlanks) {
    const Rows rows{"############", "#..........#", "#H#####====#", "#H....#....#", "#H....#....#",
                    "#H....#....#", "#H....#....#", "#H..S.#..G.#", "############"};
    EXPECT_TRUE(Course(rows, plain_runner()).arrives());
    Course down({".S....", "###H##", "...H..", "...H..", "...H..", "...H..", "...H..", "G..H..", "######"});
    EXPECT_TRUE(down.arrives());
    down.goal = {56, 70};
    EXPECT_TRUE(down.arrives());
}

TEST(Routes, TakeSpringsAndSwim) {
    Course sprung(cliff(8), plain_runner());
    sprung.world.add({.position = {48, 152}, .shape = Shape::box(0, 0, 16, 8), .spring = 600}).value();
    EXPECT_TRUE(sprung.arrives());
    Course flooded(cliff(8), plain_runner());
    const Zone water{.gravity_scale = 0.4, .drag = 3, .swim = true};
    flooded.world.add({.type = BodyType::trigger, .shape = Shape::box(0, 40, 96, 120), .zone = water}).value();
    EXPECT_TRUE(flooded.arrives());
}

TEST(Routes, StopOnIceAndOnBelts) {
    for (const BodyDef& floor : {BodyDef{.grip = 0.1}, BodyDef{.surface_velocity = {-50, 0}}}) {
        Course course({".S............G.", "###............."});
        BodyDef def = floor;
        def.shape = Shape::box(96, 16, 150, 16);
        course.world.add(def).value();
        EXPECT_TRUE(course.arrives());
    }
}

TEST(Routes, WaitForLiftsAndRideThem) {
    Course ferried(gap(19));
    add_lift(ferried.world, {{{250, 16}, {64, 16}, {320, 16}}, 80, RailMode::loop});
    EXPECT_TRUE(ferried.path().reached);
    EXPECT_TRUE(ferried.arrives());
    for (const bool one_way : {false, true}) {
        Course raised(cliff(12), plain_runner());
        add_lift(raised.world, {.points = {{48, 40}, {48, 200}}, .wait = 0.5}, one_way);
        EXPECT_TRUE(raised.arrives());
    }
    Course relayed(gap(30));
    add_lift(relayed.world, {{{70, 16}, {240, 16}}, 70});
    add_lift(relayed.world, {{{490, 16}, {310, 16}}, 50});
    EXPECT_TRUE(relayed.arrives(60));
}

TEST(Routes, CatchALiftThatLeavesOnce) {
    for (const double speed : {20, 50, 70}) {
        Rows rows(5, "#..........................#");
        rows.insert(rows.end(), {"#S........................G#", "###......................###", std::string(28, '#')});
        Course course(rows, plain_runner());
        course.world.add({.type = BodyType::trigger, .shape = Shape::box(50, 106, 348, 6), .layer = 4}).value();
        const Rail rail{{{50, 96}, {365, 96}}, speed, RailMode::once};
        course.world
            .add({.type = BodyType::kinematic, .position = {50, 96}, .shape = Shape::box(0, 0, 32, 6), .path = rail})
            .value();
        EXPECT_TRUE(course.path().reached) << speed;
        EXPECT_TRUE(course.arrives(25)) << speed;
    }
}

TEST(Routes, BoardARaftThatLiesLevelWithTheLava) {
    Course course({".S........................G.", "###^^^^^^^^^^^^^^^^^^^^^^###"}, Runner::platformer());
    add_lift(course.world, {{{100, 16}, {300, 16}}, 60});
    EXPECT_TRUE(course.arrives());
}

TEST(Routes, GoDownAShaftThatIsHardlyWiderThanTheBody) {
    const Rows rows{"#######", "#....S#", "###.###", "###.###", "###.###", "#G....#", "#######"};
    for (const Runner& runner : {Runner::platformer(), Runner::precision()}) {
        for (const double width : {14.0, 15.0, 15.9}) {
            EXPECT_TRUE(Course(rows, runner, Shape::footprint(width, 16)).arrives(6)) << width;
        }
    }
}

TEST(Routes, KeepOutOfHazards) {
    Course spiked({"................", ".S....^^^.....G.", "################"});
    EXPECT_TRUE(spiked.arrives());
    Course barred({"################", ".S..^^^^^^^^..G.", "################"});
    barred.world.add({.shape = Shape::box(-16, -200, 16, 300)}).value();
    const Path path = barred.path();
    EXPECT_FALSE(path.reached);
    EXPECT_NEAR(path.points.back().x, 56, 4);
    Course sawn({"################", ".S............G.", "################"});
    const Rail rail{{{128, 24}, {128, -40}}, 40};
    sawn.world
        .add({.type = BodyType::trigger, .position = {128, 0}, .shape = Shape::circle(14), .layer = 4, .path = rail})
        .value();
    EXPECT_TRUE(sawn.arrives());
}

/// With so many cells of headroom, and a saw that runs along the floor, whose top is at 80.
Course sawmill(std::size_t headroom, double from, double to, double speed) {
    Rows rows(4 - headroom, std::string(20, '#'));
    rows.insert(rows.end(), headroom, "#..................#");
    rows.insert(rows.end(), {"#S................G#", std::string(20, '#')});
    Course course(rows, plain_runner());
    const Rail rail{{{from, 72}, {to, 72}}, speed};
    course.world
        .add({.type = BodyType::trigger, .position = {from, 72}, .shape = Shape::circle(8), .layer = 4, .path = rail})
        .value();
    return course;
}

int harms_in(Course& course, int frames) {
    for (int i = 0; i < frames; ++i) {
        course.play_frame();
    }
    return course.harms;
}

TEST(Saws, AreJumped) {
    for (const double length : {60, 120, 170}) {
        for (const double speed : {40, 80, 150}) {
            Course course = sawmill(3, 68, 68 + length, speed);
            EXPECT_TRUE(course.path().reached) << length << " px at " << speed;
            EXPECT_TRUE(course.arrives()) << length << " px at " << speed;
        }
    }
}

TEST(Saws, ThatCannotBePassedAreKeptOutOf) {
    for (const double speed : {40, 150}) {
        Course course = sawmill(0, 68, 188, speed);
        EXPECT_FALSE(course.path().reached) << speed;
        EXPECT_EQ(harms_in(course, 1800), 0) << speed;
    }
}

TEST(Saws, AreDodgedByOneWhoStandsInTheirWay) {
    for (const double from : {108, 24}) {
        Course course = sawmill(3, 298, from, 80);
        EXPECT_EQ(harms_in(course, 600), 0) << from;
    }
}

TEST(Saws, ThatTurnAreKeptOutOf) {
    for (const std::size_t headroom : {0U, 3U}) {
        Course course = sawmill(headroom, -99, -50, 40);
        const Shape bar = Shape::box(0, 0, headroom == 0 ? 50 : 14, 4);
        course.world
            .add({.type = BodyType::trigger, .position = {140, 70}, .shape = bar, .layer = 4, .angular_velocity = 120})
            .value();
        EXPECT_EQ(course.path().reached, headroom > 0);
        EXPECT_EQ(harms_in(course, 600), 0);
        EXPECT_EQ(course.feet().x > 200, headroom > 0);
    }
}

TEST(Routes, DoNotReachAGoalInAWall) {
    Course course({"........", ".S....#.", "########"});
    for (const Vec2 goal : {Vec2{104, 32}, Vec2{98, 32}, Vec2{104, 26}, Vec2{60, 40}}) {
        course.goal = goal;
        EXPECT_FALSE(course.path().reached) << testing::PrintToString(goal);
    }
    for (const Vec2 goal : {Vec2{94, 32}, Vec2{60, 22}, Vec2{104, 16}}) {
        course.goal = goal;
        EXPECT_TRUE(course.path().reached) << testing::PrintToString(goal);
    }
}

TEST(Routes, FollowAWorldWhoseUpIsDown) {
    Course course({"######...###", "............", "............"});
    course.world.set_up(Direction::down).value();
    course.world.teleport(course.body, {24, 30}).value();
    course.goal = {168, 30};
    EXPECT_TRUE(course.arrives());
}

TEST(Followers, RecoverFromAKnockAtAnyMoment) {
    Rows rows = pits;
    rows.insert(rows.end(), {"......................", "######################"});
    for (int moment = 5; moment < 140; moment += 9) {
        Course course(rows);
        for (int i = 0; i < moment; ++i) {
            course.play_frame();
        }
        course.world.apply_impulse(course.body, {moment % 2 == 0 ? -150.0 : 150.0, -120}).value();
        EXPECT_TRUE(course.arrives(8)) << moment;
    }
}

TEST(Followers, KeepUpWithATargetThatRunsAway) {
    Course course({".S......G" + std::string(40, '.'), std::string(49, '#')});
    for (int i = 0; i < 300; ++i) {
        course.goal.x += 1.5;
        EXPECT_GE(course.play_frame().input_x, 0);
    }
    EXPECT_NEAR(course.feet().x, course.goal.x, 8);
}

TEST(Followers, HopOverACrate) {
    Course course({".S............G.", "################"});
    course.world.add({.type = BodyType::dynamic, .position = {100, 16}, .shape = Shape::footprint(32, 16)}).value();
    EXPECT_TRUE(course.arrives(5));
}

TEST(Followers, HeedAnEditAtOnce) {
    Course course({".S............G.", "################"});
    while (course.feet().x < 100) {
        course.play_frame();
    }
    course.world.set_tile(course.tiles, {8, 0}, '^').value();
    EXPECT_TRUE(course.arrives());
    Course shut(cliff(6), plain_runner());
    EXPECT_FALSE(shut.arrives(3));
    shut.world.set_tile(shut.tiles, {5, 5}, '#').value();
    EXPECT_TRUE(shut.arrives(4));
}

TEST(Followers, GoOnAlikeFromASnapshotWithANewNavigator) {
    Course course(pits);
    for (int i = 0; i < 150; ++i) {
        std::vector<std::uint8_t> saved;
        course.world.save(saved);
        course.play_frame();
        const std::uint64_t hash = course.world.hash();
        if (i % 10 == 0) {
            course.world.restore(saved).value();
            course.navigator = Navigator(Shape::footprint(10, 14), {}, Course::hazards());
            course.play_frame();
            ASSERT_EQ(course.world.hash(), hash) << i;
        }
    }
}

TEST(Routes, SayWhenTheBudgetRanOutAndRefuseBadInput) {
    Course course(pits);
    const Path cut =
        course.navigator.find_path(course.world, course.feet(), course.goal, course.runner, frame, {3}).value();
    EXPECT_TRUE(cut.out_of_budget && !cut.reached);
    const BodyId wall = course.world.add({.shape = Shape::box(-99, 0, 8, 8)}).value();
    const std::uint64_t hash = course.world.hash();
    EXPECT_TRUE(refused(course.navigator.steer(course.world, wall, {}, course.runner, frame), "character"));
    EXPECT_TRUE(refused(course.navigator.steer(course.world, course.body, {}, Runner{.gravity = 0}, frame), "gravity"));
    EXPECT_TRUE(refused(course.navigator.find_path(course.world, {}, {}, course.runner, -1), "dt"));
    EXPECT_EQ(course.world.hash(), hash);
}

// Random courses.

class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed * 2654435761U + 1) {}

    std::size_t below(std::size_t count) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::size_t>(state_ >> 33) % count;
    }
    double between(double low, double high) { return low + (high - low) * static_cast<double>(below(1001)) / 1000; }
    /// Off, two times in three.
    double maybe(double low, double high) { return below(3) == 0 ? between(low, high) : 0; }

private:
    std::uint64_t state_;
};

Runner any_runner(Dice& dice) {
    Runner runner = dice.below(3) == 0 ? Runner::platformer() : Runner::precision();
    runner.horizontal_speed *= dice.between(0.6, 1.3);
    runner.air_jumps = static_cast<std::int32_t>(dice.maybe(1, 2.2));
    runner.dash_speed = dice.maybe(250, 450);
    runner.ledge_grab = dice.below(4) == 0;
    runner.wall_climb_speed = dice.below(2) == 0 ? dice.maybe(40, 90) : 0;
    runner.deceleration = dice.below(3) == 0 ? std::optional(dice.maybe(500, 3000)) : std::nullopt;
    return runner;
}

Rows any_rows(Dice& dice) {
    Rows rows(14, std::string(28, '.'));
    for (std::size_t left = 10 + dice.below(20); left > 0; --left) {
        const char cell = "######==H^/\\"[dice.below(12)];
        const bool upright = cell == 'H' || (cell == '#' && dice.below(4) == 0);
        std::size_t column = dice.below(28);
        std::size_t row = 2 + dice.below(12);
        for (std::size_t run = 1 + dice.below(6); run > 0 && column < 28 && row < 14; --run) {
            rows[row][column] = cell;
            ++(upright ? row : column);
        }
    }
    for (const char mark : {'S', 'G'}) {
        const std::size_t column = dice.below(7) + (mark == 'S' ? 0 : 21);
        const std::size_t row = 2 + dice.below(11);
        rows[row - 1][column] = '.';
        rows[row][column] = mark;
        rows[row + 1][column] = '#';
    }
    return rows;
}

void add_any_bodies(Dice& dice, World& world) {
    const auto anywhere = [&] { return Vec2{dice.between(120, 280), dice.between(30, 200)}; };
    if (dice.below(3) == 0) {
        const Vec2 first = anywhere();
        add_lift(world, {{first, anywhere()}, dice.between(30, 90), RailMode::ping_pong, dice.maybe(0, 1)},
                 dice.below(2) == 0);
    }
    if (dice.below(2) == 0) {
        world
            .add({.position = anywhere(),
                  .shape = Shape::box(0, 0, 40, 8),
                  .surface_velocity = {dice.maybe(-60, 60), 0},
                  .grip = 1 - dice.maybe(0, 0.9),
                  .spring = dice.maybe(300, 600)})
            .value();
    }
}

std::uint64_t course_count() {
    const char* asked = std::getenv("SOLID2D_COURSES");
    return asked != nullptr ? std::stoull(asked) : 36;
}

TEST(RouteProperty, EveryRouteThatIsPlannedReplaysToItsGoal) {
    std::uint64_t planned = 0;
    for (std::uint64_t seed = 0; seed < course_count(); ++seed) {
        Dice dice(seed);
        const Rows rows = any_rows(dice);
        const Runner runner = any_runner(dice);
        Course course(rows, runner, hero_shapes()[dice.below(2) == 0 ? 0 : dice.below(4)]);
        add_any_bodies(dice, course.world);
        const double dt = std::array{frame, frame, 1.0 / 30, 1.0 / 120}[dice.below(4)];
        if (const Path path = course.path(dt); path.reached) {
            ++planned;
            EXPECT_TRUE(course.arrives(static_cast<double>(path.points.size()) * dt + 15, dt)) << "seed " << seed;
        }
    }
    EXPECT_GT(planned, course_count() / 2);
    std::printf("%d routes\n", static_cast<int>(planned));
}

TEST(RouteProperty, AnswersDoNotDependOnWhatWasAskedBefore) {
    for (std::uint64_t seed = 0; seed < course_count() / 6; ++seed) {
        Dice dice(seed);
        const Rows rows = any_rows(dice);
        Course course(rows, any_runner(dice));
        for (int edits = 0; edits < 5; ++edits) {
            const Vec2 from{dice.between(0, 448), dice.between(0, 100)};
            course.navigator.find_path(course.world, from, course.feet(), course.runner, frame).value();
            const Cell cell{static_cast<std::int32_t>(dice.below(28)), static_cast<std::int32_t>(dice.below(14))};
            course.world.set_tile(course.tiles, cell, std::array<std::uint32_t, 4>{0, '#', '=', '^'}[dice.below(4)])
                .value();
            add_any_bodies(dice, course.world);
            step(course.world, 7);
            Navigator fresh(Shape::footprint(10, 14), {}, Course::hazards());
            EXPECT_EQ(course.path().points,
                      fresh.find_path(course.world, course.feet(), course.goal, course.runner, frame).value().points)
                << "seed " << seed;
        }
    }
}

} // namespace

TEST(Routes, StepOutFromUnderALiftThatHasComeDownOnTheBody) {
    Course course({"............", "....S.......", "############"});
    course.goal = course.feet();
    const BodyId press = add_lift(course.world, {40, 0, 30, 8}, {0, 60});
    for (int i = 0; i < 120; ++i) {
        course.play_frame();
    }
    EXPECT_GT(where(course.world, press).y, 100);
}
