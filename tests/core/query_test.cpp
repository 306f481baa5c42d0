#include "core/oracle.hpp"

#include <future>

using namespace testing_support;

TEST(Queries, FindTilesAndBodiesAndSayWhatTheyAre) {
    World world;
    const TileLayerId layer = add_tiles(world, {"#^=", "/.."});
    const BodyId rock = add_block(world, {20, 4, 8, 8}, {.name = "rock", .layer = 2});
    std::vector<Collider> found;
    world.query_point({24, 8}, found).value();
    ASSERT_EQ(found.size(), 2U);
    EXPECT_EQ(world.name(found[0]).value(), "rock");
    EXPECT_EQ(found[1], (Collider{{}, layer, {1, 0}, '^', ColliderKind::trigger}));
    EXPECT_EQ(world.properties(found[1]).value().at("damage"), Property(3.0));
    for (const Filter& filter : {Filter{.mask = 2}, Filter{.triggers = false}, Filter{.tiles = false}}) {
        world.query_point({24, 8}, found, filter).value();
        EXPECT_TRUE(found.size() == 1 && found[0].body == rock);
    }
    world.query_box({0, 16, 7, 7}, found).value();
    EXPECT_EQ(found.size(), 0U) << "above the slope, and only touching the block";
    EXPECT_EQ(world.tile_at({1, 17}).value()->tile, '/');
    EXPECT_FALSE(world.tile_at({17, 17}).value());
    EXPECT_EQ(world.cell_at(layer, {-0.5, 16}).value(), (Cell{-1, 1}));

    std::vector<Overlap> overlaps;
    world.query_shape(Shape::circle(3), {24, 14}, overlaps, {.triggers = false}).value();
    EXPECT_TRUE(overlaps.size() == 1 && overlaps[0].depth == 1 && overlaps[0].normal == (Vec2{0, 1}));
    std::vector<PlacedShape> outlines;
    world.query_outlines({-1e9, -1e9, 2e9, 2e9}, outlines, {.ignore = rock}).value();
    ASSERT_EQ(outlines.size(), 4U);
    EXPECT_EQ(outlines[3].shape.pieces()[0].points.size(), 3U);
    EXPECT_EQ(outlines[3].position, (Vec2{0, 16}));
}

TEST(Queries, SeeATileEditAtOnceEvenFarOutside) {
    World world;
    const TileLayerId layer = add_tiles(world, {"#"});
    world.set_tile(layer, {-60000, 0}, 5).value();
    world.set_tile(layer, {0, 0}, 0).value();
    EXPECT_EQ(world.cast_ray({100, 8}, {-1e6, 0}).value()->collider.cell, (Cell{-60000, 0}));
    EXPECT_EQ(world.tile(layer, {-60000, 0}).value(), 5U);
    EXPECT_TRUE(refused(world.set_tile(layer, {1 << 24, 0}, 1), "cell"));
    world.remove_tile_layer(layer).value();
    EXPECT_TRUE(refused(world.set_tile(layer, {}, 1), "stale"));
}

TEST(Queries, BadTileLayersAreRefused) {
    World world;
    const std::vector<std::uint32_t> cells{1, 1, 1};
    EXPECT_TRUE(refused(world.add_tile_layer({.columns = 2, .cells = cells}), "columns"));
    EXPECT_TRUE(refused(world.add_tile_layer({.tile_size = {0, 16}}), "tile_size"));
    EXPECT_TRUE(refused(world.add_tile_layer({.origin = {NAN, 0}}), "origin"));
    EXPECT_TRUE(refused(world.add_tile_layer({.tile_size = {8e6, 1}, .columns = 3, .cells = cells}), "far corner"));
    EXPECT_TRUE(refused(world.add_tile_layer({.tiles = {{.id = 4}, {.id = 4}}}), "twice"));
    EXPECT_TRUE(
        refused(world.add_tile_layer({.tiles = {{.id = 4, .shape = Shape::circle(0)}}}), "tile 4: circle radius"));
    EXPECT_TRUE(refused(world.find_tile_layer("walls"), "walls"));
}

TEST(Rays, CannotSlipAlongASeamOrThroughACorner) {
    World world;
    add_tiles(world, {"##.#", "###."});
    EXPECT_EQ(world.cast_ray({16, -10}, {0, 100}).value()->point, (Vec2{16, 0}));
    EXPECT_TRUE(close_to(world.cast_ray({40, 8}, {16, 16}).value()->point, {48, 16}));
}

TEST(Rays, CannotSlipBetweenTwoBodies) {
    World world;
    world.add({.shape = Shape::polygon({{0, 0}, {30, 0}, {30, 70}})}).value();
    world.add({.shape = Shape::polygon({{0, 0}, {30, 70}, {0, 70}})}).value();
    add_block(world, {30, 0, 9, 70});
    EXPECT_TRUE(close_to(world.cast_ray({-3, -7}, {90, 210}).value().value_or(Hit{.point = {9, 9}}).point, {}));
    EXPECT_TRUE(*world.cast_ray({30, -7}, {0, 99}));
}

TEST(Rays, HitWhatTheyStartInButNotWhatTheyLeave) {
    World world;
    add_tiles(world, {"#=^"});
    EXPECT_EQ(world.cast_ray({8, 8}, {0, -100}).value()->time, 0);
    EXPECT_EQ(world.cast_ray({8, 0}, {0, 100}).value()->time, 0);
    EXPECT_FALSE(world.cast_ray({8, 0}, {0, -100}).value());
    EXPECT_TRUE(world.cast_ray({24, -9}, {0, 100}).value());
    EXPECT_FALSE(world.cast_ray({24, 50}, {0, -100}).value()) << "a one-way, from below";
    EXPECT_FALSE(world.cast_ray({40, -9}, {0, 100}).value());
    EXPECT_TRUE(world.cast_ray({40, -9}, {0, 100}, {.triggers = true}).value());
    EXPECT_TRUE(refused(world.cast_ray({}, {NAN, 0}), "delta"));
}

TEST(Queries, BatchesEqualSingleCalls) {
    World world;
    add_tiles(world, {"#/"});
    const std::vector<Vec2> origins{{8, -9}, {24, -9}, {99, -9}};
    const std::vector<Vec2> deltas(3, {0, 50});
    std::vector<Hit> rays(3);
    std::vector<Hit> balls(3);
    world.cast_rays(origins, deltas, rays).value();
    world.cast_shapes(Shape::circle(2), origins, deltas, balls).value();
    for (std::size_t i = 0; i < 2; ++i) {
        EXPECT_EQ(rays[i].point, world.cast_ray(origins[i], deltas[i]).value()->point);
        EXPECT_EQ(balls[i].point, world.cast_shape(Shape::circle(2), origins[i], deltas[i]).value()->point);
    }
    EXPECT_TRUE(rays[2].time == 1 && rays[2].collider.kind == ColliderKind::none);
    EXPECT_TRUE(refused(world.cast_rays(origins, deltas, {}), "out"));
}

TEST(QueryProperties, CastsFindTheNearestOfAllSolids) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        const Lines rows = random.cave(10, "#/\\......");
        const Vec2 origin = random.point(-80, 0);
        std::vector<oracle::Solid> solids = oracle::solids_of(rows, origin);
        World world;
        // Shifted by empty cells, so that the cave straddles four chunks.
        Lines padded(59);
        for (const std::string& row : rows) {
            padded.push_back(std::string(59, '.') + row);
        }
        add_tiles(world, padded, origin - Vec2{59 * 16, 59 * 16});
        for (int i = 0; i < 30; ++i) {
            solids.push_back({random.shape(i % 10 == 0 ? 90 : 8), random.point(-400, 400)});
            world.add({.position = solids.back().position, .shape = solids.back().shape}).value();
        }
        for (int i = 0; i < 20; ++i) {
            const bool is_ray = random.chance(0.5);
            const Shape shape = is_ray ? Shape::circle(1e-4) : random.shape(6);
            const Vec2 from = Vec2{random.between(-1, 1), random.between(-1, 1)} * (i % 2 == 0 ? 80 : 2000);
            const Vec2 delta = (Vec2{random.between(-99, 99), random.between(-99, 99)} - from) * random.between(0.1, 2);
            double nearest = 1;
            for (const oracle::Solid& solid : solids) {
                const auto impact = sweep(shape, from, delta, solid.shape, solid.position).value();
                nearest = std::min(nearest, impact ? impact->time : 1);
            }
            const auto hit = (is_ray ? world.cast_ray(from, delta) : world.cast_shape(shape, from, delta)).value();
            const Vec2 end = from + delta * (hit ? hit->time : 1);
            if (is_ray) {
                RC_ASSERT(nearest <= (hit ? hit->time : 1));
                RC_ASSERT(!hit.has_value() || oracle::depth(shape, end, end, solids) > 0);
                RC_ASSERT(end == from || oracle::depth(shape, from, end, solids) < 1.1e-4);
            } else {
                RC_ASSERT(static_cast<bool>(close_to(end, from + delta * nearest, 1e-4)));
            }
        }
    }));
}

TEST(Queries, ManyThreadsGetTheAnswersOfOneAndChangeNothing) {
    oracle::Random layout(3);
    World world;
    add_tiles(world, layout.cave(20, "#/=^........"));
    for (int i = 0; i < 100; ++i) {
        world.add({.type = BodyType::dynamic, .position = layout.point(20, 300), .shape = layout.shape(8)}).value();
    }
    const BodyId hero = add_hero(world, {160, 160});
    const auto ask = [&shared = std::as_const(world), hero] {
        oracle::Random random(4);
        std::vector<Overlap> found;
        std::vector<double> answers;
        for (int i = 0; i < 500; ++i) {
            const Vec2 at = random.point(0, 320);
            shared.query_shape(Shape::circle(9), at, found).value();
            answers.push_back(static_cast<double>(found.size()));
            answers.push_back(shared.cast_ray(at, random.move(2)).value().value_or(Hit{}).time);
            answers.push_back(shared.preview_move(hero, random.move(2)).value().position.x);
            answers.push_back(Runner::precision().preview_move(shared, hero, {.input_x = 9}, 0.1).value().position.y);
        }
        return std::pair(answers, shared.hash());
    };
    const auto alone = ask();
    std::array<std::future<decltype(ask())>, 4> threads;
    std::ranges::generate(threads, [&] { return std::async(std::launch::async, ask); });
    for (auto& thread : threads) {
        EXPECT_TRUE(thread.get() == alone);
    }
}

TEST(Queries, ACastHitsTriggersWhenItsMaskNamesNothingElse) {
    World world;
    const BodyId coin =
        world.add({.type = BodyType::trigger, .position = {10, 0}, .shape = Shape::circle(2), .layer = 2}).value();
    const auto hit = [&](const Filter& filter) {
        return world.cast_ray({0, 0}, {100, 0}, filter).value().value_or(Hit{}).collider;
    };
    EXPECT_FALSE(hit({}).body);
    EXPECT_EQ(hit({.mask = 2}).body, coin);
    EXPECT_FALSE(hit({.mask = 2, .triggers = false}).body);

    std::vector<std::uint8_t> snapshot;
    world.save(snapshot);
    const BodyId rock = add_block(world, {50, -5, 10, 10}, {.layer = 2});
    EXPECT_EQ(hit({.mask = 2}).body, rock);
    world.restore(snapshot).value();
    EXPECT_EQ(hit({.mask = 2}).body, coin);

    const std::vector<std::uint32_t> cells{1};
    const TileLayerId spikes = *world.add_tile_layer({.origin = {30, -8},
                                                      .columns = 1,
                                                      .cells = cells,
                                                      .tiles = {{.id = 1, .kind = ColliderKind::trigger}},
                                                      .layer = 4});
    const TileLayerId walls = add_tiles(world, {"o#"}, {60, -8});
    EXPECT_EQ(hit({.mask = 4}).tile_layer, spikes);
    EXPECT_EQ(hit({.mask = 1 | 2 | 4}), (Collider{{}, walls, {1, 0}, '#', ColliderKind::solid}));
}

TEST(Queries, ACastFromABodysOwnPositionDoesNotHitIt) {
    World world;
    const BodyId wall = add_block(world, {50, -50, 10, 100});
    const Shape ball = Shape::circle(4);
    const BodyId hero = world.add({.type = BodyType::character, .shape = ball}).value();
    EXPECT_EQ(world.cast_ray({0, 0}, {100, 0}).value()->collider.body, wall);
    EXPECT_EQ(world.cast_shape(ball, {0, 0}, {100, 0}).value()->time, 0.46);
    EXPECT_EQ(world.cast_ray({1, 0}, {100, 0}).value()->collider.body, hero) << "a shot at point-blank range";
}
