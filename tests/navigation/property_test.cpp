// Random shapes in random worlds.
#include "navigation/shortest_ways.hpp"

namespace {

using namespace testing_support;
using oracle::Random;

/// A walled room of tiles and slopes, with some bodies of any shape in it.
struct Scenery {
    Scenery(Random& random, int cells, int body_count)
        : side(16.0 * cells), origin(random.chance(0.2) ? random.point(-4e6, 4e6) : Vec2{}) {
        const std::vector<std::string> rows =
            random.cave(cells, random.one_of<std::string>({".", "..#", "....#", "......#/\\"}));
        layer = add_tiles(world, rows, origin);
        solids = oracle::solids_of(rows, origin);
        for (int i = 0; i < body_count; ++i) {
            solids.push_back({random.shape(random.between(6, 30)), anywhere(random)});
            bodies.push_back(world.add({.position = solids.back().position, .shape = solids.back().shape}).value());
        }
    }

    [[nodiscard]] Vec2 anywhere(Random& random) const { return origin + random.point(16, side - 16); }

    /// Half of them touch something.
    [[nodiscard]] std::optional<Vec2> free_place(Random& random, const Shape& shape) const {
        for (int tries = 0; tries < 100; ++tries) {
            if (const Vec2 at = anywhere(random); oracle::depth(shape, at, at, solids) < -1e-3) {
                const Vec2 delta = random.point(-20, 20);
                const std::optional<Hit> hit = world.cast_shape(shape, at, delta).value();
                const bool is_thin = shape.pieces()[0].points.size() == 2 && shape.pieces()[0].radius == 0;
                return hit && !is_thin ? at + delta * hit->time : at;
            }
        }
        return std::nullopt;
    }

    double side;
    Vec2 origin;
    World world;
    TileLayerId layer;
    std::vector<oracle::Solid> solids;
    std::vector<BodyId> bodies;
};

Shape any_agent(Random& random) {
    const std::vector<Shape> exact_fits{Shape::box(-8, -8, 16, 16), Shape::circle(8), Shape::footprint(16, 8)};
    return random.chance(0.4) ? random.one_of(exact_fits) : random.shape(random.between(3, 10));
}

void assert_clear(const Scenery& scenery, const Shape& shape, const Path& path) {
    for (std::size_t i = 1; i < path.points.size(); ++i) {
        const Vec2 from = path.points[i - 1];
        RC_ASSERT(oracle::depth(shape, from, path.points[i], scenery.solids) <= 1e-5);
        RC_ASSERT(!scenery.world.cast_shape(shape, from, path.points[i] - from).value());
    }
}

TEST(NavigationProperty, PathsAreClearAndWithinOnePercentOfTheShortest) {
    EXPECT_TRUE(oracle::for_all_seeds([](Random& random) {
        const Scenery scenery(random, 9 + random.below(4), random.below(5));
        const Shape shape = any_agent(random);
        const std::optional<Vec2> start = scenery.free_place(random, shape);
        RC_PRE(start.has_value());
        const oracle::ShortestWays ways(shape, scenery.solids, *start);
        Navigator navigator(shape);
        std::vector<Vec2> reachable{*start};
        for (int i = 0; i < 12; ++i) {
            const Vec2 goal = i < 8 ? scenery.free_place(random, shape).value_or(*start) : scenery.anywhere(random);
            const Path path = navigator.find_path(scenery.world, *start, goal).value();
            RC_LOG() << testing::PrintToString(path.points) << " toward " << testing::PrintToString(goal) << "\n";
            RC_ASSERT(path.points.front() == *start);
            RC_ASSERT(path.reached == (path.points.back() == goal));
            assert_clear(scenery, shape, path);
            const double shortest = ways.length_to(goal);
            RC_ASSERT(path.length <= 1.01 * shortest);
            if (shortest != oracle::ShortestWays::none) {
                RC_ASSERT(path.reached);
                RC_ASSERT(path.length >= 0.99 * shortest);
                reachable.push_back(goal);
            }
            for (const Vec2 place : reachable) {
                RC_ASSERT((path.points.back() - goal).length() <= (place - goal).length() + 0.6);
            }
        }
    }));
}

void edit(Scenery& scenery, Random& random, std::vector<std::uint8_t>& saved) {
    World& world = scenery.world;
    const BodyId body = random.one_of(scenery.bodies);
    const int kind = random.below(8);
    if (kind < 3) {
        const Cell cell = world.cell_at(scenery.layer, scenery.anywhere(random)).value();
        world.set_tile(scenery.layer, cell, random.one_of<std::uint32_t>({0, 0, '#', '/', '^'})).value();
    } else if (kind == 3 && !saved.empty()) {
        world.restore(saved).value();
    } else if (kind == 4) {
        world.save(saved);
    } else if (kind == 5) {
        world.teleport(body, scenery.anywhere(random)).value();
    } else if (kind == 6) {
        const std::vector types{BodyType::none, BodyType::static_, BodyType::trigger, BodyType::kinematic};
        world.change(body, {.type = random.one_of(types)}).value();
    } else {
        world.change(body, {.type = BodyType::kinematic}).value();
        world.set_velocity(body, random.point(-600, 600)).value();
        step(world);
    }
}

TEST(NavigationProperty, AnswersDoNotDependOnWhatWasAskedBefore) {
    EXPECT_TRUE(oracle::for_all_seeds([](Random& random) {
        std::array sceneries{Scenery(random, 24, 12), Scenery(random, 12, 4)};
        std::array<std::vector<std::uint8_t>, 2> saved;
        std::array<std::vector<BodyId>, 2> chasers;
        const Shape shape = any_agent(random);
        for (std::size_t i = 0; i < 12; ++i) {
            const BodyDef chaser{
                .type = BodyType::character, .position = sceneries[i % 2].anywhere(random), .shape = shape, .mask = 0};
            chasers[i % 2].push_back(sceneries[i % 2].world.add(chaser).value());
        }
        const Hazards hazards{.mask = random.chance(0.5) ? 1U : 0U};
        Navigator veteran(shape, {}, hazards);
        for (int round = 0; round < 8; ++round) {
            const std::size_t which = random.chance(0.1) ? 1 : 0;
            const World& world = sceneries[which].world;
            edit(sceneries[which], random, saved[which]);
            const Vec2 from = sceneries[which].anywhere(random);
            const Vec2 to = sceneries[which].anywhere(random);
            const PathOptions options = random.chance(0.2) ? PathOptions{random.below(40)} : PathOptions{};
            Navigator novice(shape, {}, hazards);
            const Path old = veteran.find_path(world, from, to, options).value();
            const Path fresh = novice.find_path(world, from, to, options).value();
            RC_ASSERT(old.points == fresh.points);
            RC_ASSERT(old.out_of_budget == fresh.out_of_budget);
            std::array velocities{std::vector<Vec2>(6), std::vector<Vec2>(6)};
            veteran.steer_many(world, chasers[which], to, 100, frame, velocities[0]).value();
            novice.steer_many(world, chasers[which], to, 100, frame, velocities[1]).value();
            RC_ASSERT(velocities[0] == velocities[1]);
        }
    }));
}

TEST(NavigationProperty, FollowersArriveInTheTimeOfTheirPathsAloneOrTogether) {
    EXPECT_TRUE(oracle::for_all_seeds([](Random& random) {
        Scenery scenery(random, 12, random.below(6));
        World& world = scenery.world;
        const Shape shape = any_agent(random);
        const std::optional<Vec2> target = scenery.free_place(random, shape);
        RC_PRE(target.has_value());
        Runner runner = random.chance(0.2) ? Runner::rpg() : Runner::topdown();
        runner.horizontal_speed = random.between(150, 600);
        Navigator navigator(shape);
        std::vector<BodyId> bodies;
        double longest = 0;
        for (int i = random.chance(0.3) ? 7 : 0; i < 8; ++i) {
            const Vec2 start = scenery.free_place(random, shape).value_or(*target);
            if (const Path path = navigator.find_path(world, start, *target).value(); path.reached) {
                bodies.push_back(
                    world.add({.type = BodyType::character, .position = start, .shape = shape, .layer = 2, .mask = 1})
                        .value());
                longest = std::max(longest, path.length);
            }
        }
        std::vector<RunnerInput> inputs(bodies.size());
        for (int i = 0; i < 30 + 1.2 * longest / (runner.horizontal_speed * frame); ++i) {
            navigator.steer_many(world, bodies, *target, runner, frame, inputs).value();
            runner.move_many(world, bodies, inputs, frame).value();
        }
        for (const BodyId body : bodies) {
            RC_ASSERT((where(world, body) - *target).length() < 1e-3);
        }
    }));
}

} // namespace
