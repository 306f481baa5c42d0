// Worlds whose cost could grow faster than their work. What is counted here, `make cliffs` times.
#include "core/oracle.hpp"

#include "world/state.hpp"

using namespace testing_support;

namespace {

std::vector<BodyId> drop_coins(World& world, int count, Vec2 at = {}) {
    std::vector<BodyId> coins;
    for (int i = 0; i < count; ++i) {
        const Vec2 position = at + Vec2{i % 10 / 2.0, i / 1000.0};
        coins.push_back(
            world.add({.type = BodyType::trigger, .position = position, .shape = Shape::circle(6)}).value());
    }
    return coins;
}

} // namespace

TEST(Scale, AmongManyLayersEachIsFoundWhereverItsTilesAre) {
    World world;
    std::vector<TileLayerId> rooms;
    rooms.reserve(100);
    for (int i = 0; i < 100; ++i) {
        rooms.push_back(add_tiles(world, {"####"}, {2000.0 * i, 0}));
    }
    const auto floor_under = [&](double x) {
        const auto hit = world.cast_ray({x, -10}, {0, 20}).value();
        return hit ? hit->collider.tile_layer : TileLayerId{};
    };
    std::vector<std::uint8_t> saved;
    world.save(saved);
    world.set_tile(rooms[3], {-9000, 0}, '#').value();
    EXPECT_EQ(floor_under(6000 - 9000 * 16 + 8), rooms[3]);
    world.restore(saved).value();
    world.remove_tile_layer(rooms[50]).value();
    for (int i = 0; i < 100; ++i) {
        EXPECT_EQ(floor_under(2000.0 * i + 8), i == 50 ? TileLayerId{} : rooms[i]);
    }
    const BodyId hero = add_hero(world, {2000 * 70 + 20, -20});
    for (int i = 0; i < 30; ++i) {
        run(world, hero);
    }
    EXPECT_EQ(where(world, hero).y, 0);
}

TEST(Scale, LayersThatAllLieInOnePlaceAreAllFound) {
    World world;
    for (int i = 0; i < 50; ++i) {
        add_tiles(world, {"#"});
    }
    std::vector<Collider> found;
    world.query_point({8, 8}, found).value();
    EXPECT_EQ(found.size(), 50U);
}

TEST(Scale, ClearedTilesGiveBackTheirMemory) {
    World world;
    const TileLayerId layer = add_tiles(world, {"#", "#"});
    for (int column = 0; column < 50000; ++column) {
        world.set_tile(layer, {column + 50, 0}, '#').value();
        world.set_tile(layer, {column, 0}, 0).value();
    }
    EXPECT_LT(detail::WorldAccess::state(world).space.tiles(layer.index).chunk_count(), 80U) << "of 783";
    EXPECT_EQ(world.tile(layer, {0, 0}).value(), 0U);
    EXPECT_EQ(world.tile(layer, {0, 1}).value(), '#');
    EXPECT_TRUE(world.cast_ray({50020 * 16, -10}, {0, 20}).value());
    EXPECT_FALSE(world.cast_ray({20000 * 16, -10}, {0, 20}).value());
}

TEST(Scale, EachPairOfAHeapOfCoinsHasOneEnterAndOneExit) {
    World world;
    std::vector<BodyId> coins = drop_coins(world, 100);
    step(world);
    EXPECT_EQ(world.events().size(), 4950U);
    std::shuffle(coins.begin(), coins.end(), std::mt19937(1));
    for (const BodyId coin : std::span(coins).first(50)) {
        world.remove(coin).value();
    }
    drop_coins(world, 50);
    step(world);
    EXPECT_EQ(std::ranges::count(world.events(), EventKind::exit, &Event::kind), 4950 - 1225);
    EXPECT_EQ(std::ranges::count(world.events(), EventKind::enter, &Event::kind), 4950 - 1225);
    std::vector<Collision> collisions;
    step(world);
    world.collisions(collisions);
    EXPECT_EQ(collisions.size(), 4950U);
}

TEST(Scale, AStepThatWouldMakeAMillionOverlapsIsRefusedUntilSomeBodiesGo) {
    World world;
    const BodyId ball = add_ball(world, {500, 0}, {60, 0});
    const std::vector<BodyId> coins = drop_coins(world, 1415); // 1,000,405 pairs.
    const std::uint64_t before = world.hash();
    EXPECT_TRUE(refused(world.step(frame), "1000000 or more overlaps"));
    EXPECT_TRUE(refused(FixedStep().advance(world, frame, 0, [](double, std::uint32_t) {}), "overlaps"));
    EXPECT_EQ(world.hash(), before);
    for (const BodyId coin : std::span(coins).subspan(10)) {
        world.remove(coin).value();
    }
    step(world);
    EXPECT_EQ(world.events().size(), 45U);
    EXPECT_EQ(where(world, ball).x, 501);
}

TEST(Scale, CharactersOnOnePointLeaveItAsFarAsThereIsRoomAndAreReportedWithSomeOfTheRest) {
    World world;
    add_floor(world);
    std::vector<BodyId> heap(200);
    std::ranges::generate(heap, [&] { return add_hero(world, {500, 160}); });
    EXPECT_FALSE(world.move(heap[0], {}).value().stuck);
    EXPECT_EQ(std::abs(where(world, heap[0]).x - 500), 12);
    step(world);
    std::vector<Collision> collisions;
    world.collisions(collisions);
    EXPECT_LE(collisions.size(), 2U * 64 * 200);
    for (const BodyId body : heap) {
        EXPECT_GT(std::ranges::count(collisions, body, [](const Collision& c) { return c.a.body; }), 0);
    }
}

TEST(Scale, RemovingAWaveOfParentsTakesEachOnesOwnChild) {
    World world;
    std::vector<BodyId> wave;
    std::vector<BodyId> hit_boxes;
    wave.reserve(300);
    hit_boxes.reserve(300);
    for (int i = 0; i < 300; ++i) {
        wave.push_back(add_hero(world, {50.0 * i, 0}));
    }
    for (const BodyId enemy : wave) {
        hit_boxes.push_back(add_block(world, {0, 0, 4, 4}, {.type = BodyType::trigger, .parent = enemy}));
    }
    for (std::size_t i = 0; i < wave.size(); i += 2) {
        world.remove(wave[i]).value();
    }
    for (std::size_t i = 0; i < wave.size(); ++i) {
        EXPECT_EQ(world.contains(hit_boxes[i]), i % 2 == 1);
    }
    EXPECT_EQ(detail::WorldAccess::state(world).bodies.broken_invariant(), nullptr);
}
