#include "core/oracle.hpp"

#include "snapshot/format.hpp"

#include <cstdlib>
#include <fstream>
#include <iterator>

using namespace testing_support;

namespace {

using Bytes = std::vector<std::uint8_t>;

World empty_room() {
    World world;
    add_tiles(world, {"#....oo^^#", "#........#", "##########"});
    return world;
}

/// Something of every kind that a snapshot holds, caught between a move and the step that would publish it.
World busy_room() {
    World world = empty_room();
    world.set_gravity({0, 900}).value();
    world.set_bounds(Rect{0, 0, 160, 48}).value();
    world.set_tile(world.find_tile_layer("tiles").value(), {1, 1}, 77).value();
    const BodyId hero = add_hero(world, {50, 32}, Shape::capsule({0, -14}, {0, -6}, 6));
    world
        .add({.type = BodyType::trigger,
              .position = {8, -8},
              .shape = Shape::segment({}, {9, -3}),
              .name = "sword",
              .parent = hero})
        .value();
    world.remove(add_block(world, {0, 0, 1, 1})).value();
    world
        .add({.type = BodyType::dynamic,
              .position = {136, 20},
              .shape = Shape::circle(3),
              .user_data = 1ULL << 60,
              .gravity_scale = 0.5})
        .value();
    const Shape arrow = Shape::polygon({{0, 0}, {8, 4}, {16, 0}, {8, 9}});
    const BodyId lift =
        world.add({.type = BodyType::kinematic, .position = {20, -20}, .shape = arrow, .name = "lift", .one_way = true})
            .value();
    world.remove(add_block(world, {0, 0, 1, 1})).value();
    world.move_to(lift, {25, -20}).value();
    world.move(hero, {30, 1}).value();
    Runner::precision().move(world, hero, {.input_x = 1, .jump = true}, frame).value();
    return world;
}

Bytes saved(const World& world) {
    Bytes bytes;
    world.save(bytes);
    return bytes;
}

} // namespace

TEST(Snapshots, TheStoredVersion1OpensWhole) {
    std::ifstream file(SOLID2D_SOURCE_DIR "/tests/core/fixtures/version-1.snapshot", std::ios::binary);
    const Bytes stored(std::istreambuf_iterator<char>(file), {});
    World world = empty_room();
    world.restore(stored).value();

    const BodyId hero = world.find("hero").value();
    EXPECT_TRUE(close_to(where(world, hero), {80 + 14.0 / 36, 26.54}));
    EXPECT_TRUE(close_to(world.velocity(hero).value(), {140.0 / 6, -319.2}));
    EXPECT_EQ(world.describe(world.find("sword").value()).value().parent, hero);
    EXPECT_EQ(world.describe({2, 3}).value().user_data, 1ULL << 60);
    EXPECT_EQ(world.tile(world.find_tile_layer("tiles").value(), {1, 1}).value(), 77U);
    EXPECT_EQ(world.gravity(), (Vec2{0, 900}));
    EXPECT_EQ(add_block(world, {0, 0, 1, 1}), (BodyId{4, 3}));
    step(world);
    EXPECT_EQ(news(world).at(0), "enter hero tiles");
    EXPECT_EQ(where(world, world.find("lift").value()), (Vec2{25, -20}));
    EXPECT_NEAR(Runner::precision().move(world, hero, {}, frame).value().position.y, 24.02, 1e-9) << "the jump is cut";
}

TEST(Snapshots, RestoringGivesTheSameBytesAndNoEvents) {
    World world = busy_room();
    const Bytes before = saved(world);
    const std::uint64_t hash = world.hash();
    world.remove(world.find("hero").value()).value();
    world.set_tile(world.find_tile_layer("tiles").value(), {-900, 1}, 1).value();
    step(world);
    EXPECT_NE(world.hash(), hash);
    world.restore(before).value();
    EXPECT_EQ(saved(world), before);
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(news(world), Lines{});
}

TEST(Snapshots, DoNotGrowWithTheLevel) {
    World small;
    World large;
    add_tiles(small, {"#"});
    add_tiles(large, Lines(300, std::string(300, '#')));
    EXPECT_EQ(saved(small).size(), saved(large).size());
}

TEST(Snapshots, ThatAreCutCorruptedNewerOrForeignAreRefused) {
    const Bytes good = saved(busy_room());
    World world = empty_room();
    const std::uint64_t hash = world.hash();
    for (std::size_t size = 0; size < good.size(); ++size) {
        ASSERT_TRUE(refused(world.restore(std::span(good).first(size)), "cut off"));
        Bytes changed = good;
        changed[size] ^= 1U << size % 8;
        ASSERT_FALSE(world.restore(changed).ok()) << "byte " << size;
    }
    Bytes newer = good;
    newer[4] = 3;
    EXPECT_TRUE(refused(world.restore(newer), "newer version"));
    EXPECT_EQ(world.hash(), hash);
    World other;
    add_tiles(other, {"#....oo^^#", "#.......##", "##########"});
    EXPECT_TRUE(refused(other.restore(good), "another level"));
}

TEST(Snapshots, WithASectionOrAFieldThatThisVersionLacksAreFromANewerOne) {
    World world;
    Bytes with_section = saved(world);
    Bytes with_field = with_section;
    with_section.insert(with_section.end(), {'N', 'E', 'X', 'T', 1, 0, 0, 0, 7});
    with_field[sizeof(detail::stored::Header) + 8 + 7] = 0x40;
    for (Bytes* bytes : {&with_section, &with_field}) {
        detail::stored::seal(*bytes);
        EXPECT_TRUE(refused(world.restore(*bytes), "newer version"));
    }
}

TEST(Snapshots, TellOneSlopeFromTheOtherAndFindALayerThatWasAddedAgain) {
    const auto with = [](const Shape& slope) {
        World world;
        const std::vector<std::uint32_t> cells{1};
        world.add_tile_layer({.name = "hill", .columns = 1, .cells = cells, .tiles = {{.id = 1, .shape = slope}}})
            .value();
        return world;
    };
    const World rising = with(Shape::polygon({{0, 16}, {16, 0}, {16, 16}}));
    World falling = with(Shape::polygon({{0, 0}, {16, 16}, {0, 16}}));
    EXPECT_NE(rising.hash(), falling.hash());
    EXPECT_TRUE(refused(falling.restore(saved(rising)), "hill"));

    World world = busy_room();
    const Bytes before = saved(world);
    add_floor(world);
    add_tiles(world, {"#....oo^^#", "#........#", "##########"});
    world.remove_tile_layer(world.find_tile_layer("tiles").value()).value();
    world.restore(before).value();
    EXPECT_EQ(saved(world), before);
}

TEST(Snapshots, WithARightChecksumAndWrongContentsAreRefusedOrHarmless) {
    const Bytes good = saved(busy_room());
    World world = busy_room();
    int refusals = 0;
    for (std::size_t place = sizeof(detail::stored::Header); place < good.size(); ++place) {
        for (const int value : {0, 1, 0x7F, 0xFF}) {
            Bytes forged = good;
            forged[place] = static_cast<std::uint8_t>(value);
            detail::stored::seal(forged);
            const std::uint64_t hash = world.hash();
            if (world.restore(forged).ok()) {
                step(world);
                ASSERT_TRUE(world.restore(saved(world)).ok()) << "byte " << place << " = " << value;
            } else {
                ++refusals;
                ASSERT_EQ(world.hash(), hash);
            }
        }
    }
    EXPECT_GT(refusals, 500);
}
