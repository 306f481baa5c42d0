// What a player would see of paths, followers and sight.
#include "core/support.hpp"

#include <thread>

namespace {

using namespace testing_support;
using Points = std::vector<Vec2>;

const Shape small_box = Shape::box(-4, -4, 8, 8);
const std::vector<std::string> two_rooms{"#########", //
                                         "#...#...#", //
                                         "#...#...#", //
                                         "#.......#", //
                                         "#########"};

bool reaches(const World& world, const Shape& shape, Vec2 from, Vec2 to) {
    return Navigator(shape).find_path(world, from, to).value().reached;
}

TEST(Paths, TurnAtTheCornersOfTheGrownWalls) {
    World world;
    add_tiles(world, two_rooms);
    const Path path = Navigator(small_box).find_path(world, {24, 22}, {120, 22}).value();
    EXPECT_EQ(path.points, (Points{{24, 22}, {60, 52}, {84, 52}, {120, 22}}));
    EXPECT_DOUBLE_EQ(path.length, 24 + 2 * std::hypot(36, 30));
    EXPECT_TRUE(path.reached);
}

TEST(Paths, PassAGapOfTheirOwnSizeAndNoSmaller) {
    World world;
    add_tiles(world, two_rooms);
    EXPECT_TRUE(reaches(world, Shape::box(-8, -8, 16, 16), {32, 32}, {112, 32}));
    EXPECT_FALSE(reaches(world, Shape::box(-8, -8, 16, 16.001), {32, 32}, {112, 32}));
    EXPECT_TRUE(reaches(world, Shape::circle(8), {32, 32}, {112, 32}));
    EXPECT_FALSE(reaches(world, Shape::circle(8.001), {32, 32}, {112, 32}));
}

TEST(Paths, TakeACircleBetweenTwoCornersAtAnyAngle) {
    for (const Vec2 gap : {Vec2{6, 8}, Vec2{9.6, 2.8}, Vec2{2.8, 9.6}}) {
        World world;
        add_block(world, {-200, -200, 200, 200});
        add_block(world, {gap.x, gap.y, 200, 200});
        const auto length_for = [&](double radius) {
            return Navigator(Shape::circle(radius)).find_path(world, {-60, 10}, {20, -60}).value().length;
        };
        EXPECT_LT(length_for(5), 150);
        EXPECT_GT(length_for(5.001), 600);
    }
}

TEST(Paths, FollowEditsDoorsAndLayersAtOnce) {
    World world;
    const TileLayerId layer = add_tiles(world, two_rooms);
    Navigator navigator(small_box);
    const auto is_open = [&] { return navigator.find_path(world, {24, 24}, {120, 24}).value().reached; };
    EXPECT_TRUE(is_open());
    world.set_tile(layer, {4, 3}, '#').value();
    EXPECT_FALSE(is_open());
    world.set_tile(layer, {4, 2}, 0).value();
    EXPECT_TRUE(is_open());
    const BodyId door = add_block(world, {64, 32, 16, 16});
    EXPECT_FALSE(is_open());
    world.remove(door).value();
    EXPECT_TRUE(is_open());
    const TileLayerId rubble = add_tiles(world, {"="}, {64, 32});
    EXPECT_FALSE(is_open());
    world.remove_tile_layer(rubble).value();
    EXPECT_TRUE(is_open());
    world.set_tile(layer, {4, 2}, '#').value();
    for (int column = 0; column < 2000; ++column) {
        world.set_tile(layer, {column, 500}, '#').value();
    }
    EXPECT_FALSE(is_open()) << "after more edits than the world remembers";
}

TEST(Paths, EndAtTheNearestPlaceWhenThereIsNoWay) {
    World world;
    add_tiles(world, two_rooms);
    add_block(world, {64, 48, 16, 16});
    Navigator navigator(small_box);
    const Path path = navigator.find_path(world, {24, 24}, {120, 40}).value();
    EXPECT_FALSE(path.reached || path.out_of_budget);
    EXPECT_EQ(path.points, (Points{{24, 24}, {60, 40}}));
    EXPECT_EQ(navigator.find_path(world, {24, 24}, {-5000, 9000}).value().points.back(), (Vec2{20, 60}));
}

TEST(Paths, StartAndEndBesideAWallThatTheyAreIn) {
    World world;
    add_tiles(world, two_rooms);
    const Path path = Navigator(small_box).find_path(world, {19, 24}, {125, 24}).value();
    EXPECT_EQ(path.points, (Points{{20, 24}, {60, 52}, {84, 52}, {124, 24}}));
    EXPECT_FALSE(path.reached);
}

/// A pillar in every fourth cell of every fourth row, and a shut closet whose middle is at (168, 168).
void add_hall(World& world, std::size_t side) {
    std::vector<std::string> rows(side, std::string(side, '.'));
    for (std::size_t cell = 0; cell < side * side / 16; ++cell) {
        rows[cell / (side / 4) * 4][cell % (side / 4) * 4 + cell / (side / 4) % 3] = '#';
    }
    rows[9].replace(9, 3, "###");
    rows[10].replace(9, 3, "#.#");
    rows[11].replace(9, 3, "###");
    add_tiles(world, rows);
}

TEST(Paths, SayWhenTheirBudgetRunsOut) {
    World world;
    add_hall(world, 64);
    Navigator navigator(small_box);
    const Vec2 goal{1000, 936};
    const Path part = navigator.find_path(world, {40, 40}, goal, {.budget = 5}).value();
    EXPECT_TRUE(part.out_of_budget && !part.reached);
    EXPECT_LT((part.points.back() - goal).length(), (part.points.front() - goal).length());
    const Path whole = navigator.find_path(world, {40, 40}, goal, {.budget = 5000}).value();
    EXPECT_TRUE(whole.reached && !whole.out_of_budget);
}

TEST(Paths, ToAShutRoomDoNotSearchTheWholeMap) {
    World world;
    add_hall(world, 512); // It has 65,000 corners.
    const Path path = Navigator(small_box).find_path(world, {600, 170}, {170, 168}, {.budget = 500}).value();
    EXPECT_FALSE(path.reached || path.out_of_budget);
    EXPECT_EQ(path.points.back(), (Vec2{196, 168}));
}

TEST(Paths, AreTheSameOnEachThreadsNavigator) {
    World world;
    add_hall(world, 64);
    const auto ask = [&] { return Navigator(Shape::circle(5)).find_path(world, {40, 40}, {1000, 936}).value().points; };
    Points other;
    std::thread thread([&] { other = ask(); });
    const Points own = ask();
    thread.join();
    EXPECT_EQ(own, other);
}

TEST(Paths, KeepOutOfHazardsAndLeadOutOfThem) {
    World world;
    add_tiles(world, {"#########", "#.o.^...#", "#.o.^...#", "#.o.....#", "#########"});
    const Points round{{24, 24}, {60, 52}, {84, 52}, {120, 24}};
    EXPECT_EQ(Navigator(small_box).find_path(world, round[0], round[3]).value().length, 96);
    Navigator wary(small_box, {}, {.mask = 4, .tiles = {'^'}});
    EXPECT_EQ(wary.find_path(world, round[0], round[3]).value().points, round);
    EXPECT_EQ(wary.find_path(world, {78, 24}, {120, 40}).value().points, (Points{{78, 24}, {84, 24}, {120, 40}}));
    const BodyId pit = add_block(world, {64, 48, 16, 16}, {.type = BodyType::trigger, .layer = 4});
    EXPECT_FALSE(wary.find_path(world, round[0], round[3]).value().reached);
    world.move(pit, {0, 100}).value();
    EXPECT_TRUE(wary.find_path(world, round[0], round[3]).value().reached);
}

TEST(Paths, NeverLeaveAHazardThroughAWall) {
    const auto path_in = [](const std::vector<std::string>& rows) {
        World world;
        add_tiles(world, rows);
        return Navigator(small_box, {}, {.tiles = {'^'}}).find_path(world, {24, 24}, {56, 24}).value();
    };
    const Path shut_in = path_in({"#####", "#^#.#", "#^#.#", "#####"});
    EXPECT_EQ(shut_in.points, (Points{{24, 24}}));
    EXPECT_FALSE(shut_in.reached);
    const Path round = path_in({"#####", "#^#.#", "#^#^#", "#^^^#", "#####"});
    EXPECT_EQ(round.points, (Points{{24, 24}, {28, 52}, {52, 52}, {52, 24}, {56, 24}}));
    EXPECT_TRUE(round.reached);
}

TEST(Paths, AreBlockedByWhatWouldBlockTheBodyButNotByMovers) {
    World world;
    add_tiles(world, two_rooms);
    const BodyId ghost =
        world.add({.type = BodyType::character, .shape = small_box, .layer = 2, .mask = 7, .report_mask = 4}).value();
    Navigator navigator = Navigator::for_body(world, ghost).value();
    const auto passes = [&](const BodyDef& def) {
        const BodyId door = add_block(world, {64, 48, 16, 16}, def);
        const bool reached = navigator.find_path(world, {24, 24}, {120, 24}).value().reached;
        world.remove(door).value();
        return reached;
    };
    EXPECT_FALSE(passes({.type = BodyType::kinematic}));
    EXPECT_TRUE(passes({.type = BodyType::character}) && passes({.type = BodyType::dynamic}));
    EXPECT_TRUE(passes({.layer = 8}) && passes({.layer = 4}) && passes({.mask = 1}) && passes({.report_mask = 2}));
}

TEST(Steering, BringsARunnerToRestOnItsTargetThroughAGapOfItsOwnSize) {
    for (const double acceleration : {0, 400, 3000}) {
        World world;
        add_tiles(world, {"#######", "#.....#", "###.###", "#.....#", "#.....#", "#######"});
        const BodyId hero = add_hero(world, {24, 32}, Shape::footprint(16, 16));
        Navigator navigator = Navigator::for_body(world, hero).value();
        Runner runner = Runner::topdown();
        runner.acceleration = acceleration;
        double farthest = 0;
        for (int i = 0; i < 150; ++i) {
            runner.move(world, hero, navigator.steer(world, hero, {80, 70}, runner, frame).value(), frame).value();
            farthest = std::max(farthest, where(world, hero).x);
        }
        EXPECT_TRUE(close_to(where(world, hero), {80, 70})) << acceleration;
        EXPECT_LT(farthest, 80.1) << acceleration;
    }
}

TEST(Steering, TakesACharacterRoundACrateOnTheSideThatIsOpen) {
    for (const Runner& runner :
         {Runner::topdown(), Runner::rpg(), Runner{.mode = RunnerMode::slide, .acceleration = 600}}) {
        for (const Shape& shape : hero_shapes()) {
            for (const double y : {0, 3, 8, 13}) {
                World world;
                add_block(world, {-50, -30, 300, 10});
                add_block(world, {40, -14, 16, 24}, {.type = BodyType::dynamic});
                const BodyId guard = add_hero(world, {0, y}, shape);
                Navigator navigator = Navigator::for_body(world, guard).value();
                for (int i = 0; i < 200; ++i) {
                    run(world, guard, navigator.steer(world, guard, {100, 0}, runner, frame).value(), runner);
                }
                EXPECT_TRUE(close_to(where(world, guard), {100, 0}, 0.01)) << y << " " << static_cast<int>(runner.mode);
            }
        }
    }
}

TEST(Steering, LetsTwoGuardsSwapPlacesAndOneWalkUpToTheHero) {
    World world;
    const Runner runner = Runner::topdown();
    const std::array guards{add_hero(world, {0, 0}), add_hero(world, {100, 0})};
    Navigator navigator = Navigator::for_body(world, guards[0]).value();
    const auto walk = [&](BodyId guard, Vec2 to) {
        run(world, guard, navigator.steer(world, guard, to, runner, frame).value(), runner);
    };
    for (int i = 0; i < 90; ++i) {
        walk(guards[0], {100, 0});
        walk(guards[1], {0, 0});
    }
    EXPECT_TRUE(close_to(where(world, guards[0]), {100, 0}) && close_to(where(world, guards[1]), {0, 0}));
    for (int i = 0; i < 90; ++i) {
        walk(guards[0], {0, 0});
    }
    EXPECT_TRUE(close_to(where(world, guards[0]), {12, 0}));
}

TEST(Steering, TakesEachOfAHordeAsNearAsItCanGet) {
    World world;
    add_tiles(world, {"#############", "#...#...#...#", "#...#...#...#", "#.......#...#", "#############"});
    std::vector<BodyId> imps;
    for (const double x : {24, 30, 36, 42, 48, 170, 174, 178, 182, 186}) {
        imps.push_back(
            world
                .add({.type = BodyType::dynamic, .position = {x, 30}, .shape = Shape::circle(4), .layer = 2, .mask = 1})
                .value());
    }
    Navigator navigator = Navigator::for_body(world, imps[0]).value();
    Points velocities(imps.size());
    for (int i = 0; i < 120; ++i) {
        navigator.steer_many(world, imps, {100, 18}, 80, frame, velocities).value();
        world.set_velocities(imps, velocities).value();
        step(world);
    }
    for (std::size_t i = 0; i < imps.size(); ++i) {
        EXPECT_TRUE(close_to(where(world, imps[i]), {i < 5 ? 100.0 : 148.0, 20})) << i;
    }
}

TEST(Sight, IsBlockedByWallsAndNotByBodies) {
    World world;
    add_tiles(world, two_rooms);
    const BodyId guard = add_hero(world, {24, 64});
    const BodyId chest = add_block(world, {112, 48, 16, 16});
    add_hero(world, {72, 64});
    const Navigator navigator(small_box);
    EXPECT_TRUE(*navigator.can_see(world, guard, chest) && *navigator.can_see(world, chest, guard));
    world.teleport(guard, {24, 32}).value();
    EXPECT_FALSE(*navigator.can_see(world, guard, chest) || *navigator.can_see(world, chest, guard));
}

TEST(Navigator, RefusesBadInputByName) {
    World world;
    const BodyId hero = add_hero(world, {});
    Navigator navigator(small_box);
    EXPECT_TRUE(refused(navigator.find_path(world, {NAN, 0}, {}), "from"));
    EXPECT_TRUE(refused(navigator.find_path(world, {}, {1e9, 0}), "to"));
    EXPECT_TRUE(refused(Navigator(Shape::circle(-1)).find_path(world, {}, {}), "radius"));
    EXPECT_TRUE(refused(Navigator(small_box, {.ignore = {9, 1}}).find_path(world, {}, {}), "filter.ignore"));
    EXPECT_TRUE(refused(navigator.steer(world, hero, {}, Runner{.mode = RunnerMode::grounded}, frame), "grounded"));
    EXPECT_TRUE(refused(navigator.steer(world, hero, {}, -1, frame), "speed"));
    EXPECT_TRUE(refused(navigator.steer(world, hero, {}, 1, -1), "dt"));
    EXPECT_TRUE(refused(navigator.steer(world, {}, {}, 1, frame), "body"));
    EXPECT_TRUE(refused(navigator.steer_many(world, {&hero, 1}, {}, 1, frame, {}), "out"));
    EXPECT_TRUE(refused(navigator.can_see(world, hero, {}), "b"));
    EXPECT_TRUE(refused(Navigator::for_body(world, {}), "body"));
}

} // namespace
