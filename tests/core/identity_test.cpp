// Which body an id names, across worlds, restores and files.
#include "core/support.hpp"

#include "world/inspection.hpp"

#include <fstream>

using namespace testing_support;

namespace {

std::vector<std::uint8_t> file_of(const World& world) {
    std::vector<std::uint8_t> bytes;
    world.save(bytes);
    return bytes;
}

} // namespace

TEST(Identity, AnIdFromAnotherWorldIsAnErrorThoughItHasTheSameNumbers) {
    World one{Level()};
    World other{Level()};
    const BodyId hero = add_hero(one, {});
    const TileLayerId floor = add_floor(one);
    EXPECT_EQ(add_hero(other, {}), hero);
    add_floor(other);
    for (int round = 0; round < 2; ++round) {
        EXPECT_TRUE(refused(other.remove(hero), "another world"));
        EXPECT_TRUE(refused(other.remove_tile_layer(floor), "another world"));
        EXPECT_TRUE(refused(other.remove_level(one.levels()[0].id), "another world"));
        other.restore(file_of(one)).value();
    }
    EXPECT_EQ(other.hash(), one.hash());
}

TEST(Identity, AnIdThatARestoreMadeVoidIsNotThatOfWhatTheSameCallMakesNext) {
    World world;
    const auto empty = file_of(world);
    const BodyId first = add_hero(world, {});
    const TileLayerId floor = add_floor(world);
    const LevelId level = world.add_level(Level()).value().id;
    world.restore(empty).value();
    const BodyId second = add_hero(world, {});
    add_floor(world);
    world.add_level(Level()).value();
    EXPECT_TRUE(refused(world.remove(first), "stale"));
    EXPECT_TRUE(refused(world.remove_tile_layer(floor), "stale"));
    EXPECT_TRUE(refused(world.remove_level(level), "stale"));
    EXPECT_TRUE(world.contains(second));
}

TEST(Identity, ARestoreGivesEachIdBackToItsOwnBody) {
    World world;
    const auto empty = file_of(world);
    const BodyId orc = add_block(world, {0, 0, 8, 8}, {.name = "orc"});
    const auto with_orc = file_of(world);
    world.restore(empty).value();
    const BodyId knife = add_block(world, {0, 0, 8, 8}, {.name = "knife"});
    const auto with_knife = file_of(world);

    world.restore(with_orc).value();
    EXPECT_TRUE(world.contains(orc) && !world.contains(knife));
    EXPECT_EQ(detail::lifecycle_of(world).ended.at(0).stamp, knife.stamp);
    EXPECT_EQ(detail::lifecycle_of(world).revived, std::vector{orc});
    world.change(orc, {.name = "chief"}).value();
    world.restore(with_orc).value();
    EXPECT_TRUE(detail::lifecycle_of(world).ended.empty()) << "a body that has changed is still that body";
    world.restore(with_knife).value();
    EXPECT_TRUE(world.contains(knife) && !world.contains(orc));
}

TEST(Identity, ANumberNamesTheBodyInTheNextRun) {
    World world;
    world.remove(add_hero(world, {})).value();
    const BodyId hero = add_hero(world, {3, 4});
    World next_run;
    next_run.restore(file_of(world)).value();
    EXPECT_EQ(where(next_run, next_run.body(hero.number()).value()), (Vec2{3, 4}));
    EXPECT_TRUE(refused(next_run.body(BodyId{0, 1}.number()), "stale"));
    EXPECT_TRUE(refused(next_run.body(hero.number() + (1ULL << 56)), "stale"));
}

TEST(Identity, AUserValueIsSavedAndHashed) {
    World world;
    const BodyId hero = add_hero(world, {});
    const std::uint64_t plain = world.hash();
    for (const Property& value : {Property("orc"), Property(-1.5), Property(true), Property(0.0)}) {
        world.set_user_value(hero, value).value();
        World next_run;
        next_run.restore(file_of(world)).value();
        EXPECT_EQ(next_run.user_value(next_run.find("hero").value()).value(), value);
        EXPECT_EQ(world.hash() == plain, value == Property(0.0));
    }
    EXPECT_TRUE(refused(world.set_user_value(hero, std::nan("")), "NaN"));
}

// The tests of JavaScript and Python hold their own user data against the same file.
TEST(Identity, UserDataIsStoredAsInTheOtherLanguages) {
    World world;
    add_block(world, {0, 0, 8, 8}, {.user_data = 7});
    add_block(world, {0, 0, 8, 8});
    for (const Property& value : {Property(-3.0), Property(1.5), Property("orc"), Property(""), Property(true)}) {
        world.set_user_value(add_block(world, {0, 0, 8, 8}), value).value();
    }
    add_block(world, {0, 0, 8, 8});
    std::ifstream file(SOLID2D_SOURCE_DIR "/tests/core/fixtures/user-data.snapshot", std::ios::binary);
    World loaded;
    loaded.restore(std::vector<std::uint8_t>(std::istreambuf_iterator<char>(file), {})).value();
    EXPECT_EQ(loaded.hash(), world.hash());
}

TEST(ReEntry, TheCallbackMayReplaceItselfAndAnUpdateMayStep) {
    World world;
    add_hero(world, {4, 8});
    add_block(world, {0, 0, 8, 8}, {.type = BodyType::trigger, .mask = 1});
    add_block(world, {0, 0, 8, 8}, {.type = BodyType::trigger, .mask = 1});
    Lines calls;
    world
        .on_collision([&, text = std::string(99, 'x')](const Collision&) {
            world.on_collision(nullptr).value();
            calls.push_back(text);
        })
        .value();
    FixedStep clock;
    clock
        .advance(world, frame, 0,
                 [&](double dt, std::uint32_t) {
                     EXPECT_TRUE(world.step(dt).ok());
                     EXPECT_TRUE(
                         refused(clock.advance(world, frame, 0, [](double, std::uint32_t) {}), "its own update"));
                 })
        .value();
    EXPECT_EQ(calls, Lines{std::string(99, 'x')});
}

TEST(ReEntry, AFixedStepKeepsTheEventsOfAStepWhoseCallbackThrows) {
    World world;
    add_hero(world, {4, 8});
    add_block(world, {0, 0, 8, 8}, {.type = BodyType::trigger});
    world.on_collision([](const Collision&) { throw std::runtime_error("boom"); }).value();
    FixedStep clock;
    const auto rest = [](double, std::uint32_t) {};
    EXPECT_THROW(clock.advance(world, frame, 0, rest), std::runtime_error);
    EXPECT_EQ(clock.events().size(), 1U);
    world.on_collision(nullptr).value();
    EXPECT_EQ(clock.advance(world, frame, 0, rest).value(), 1);
}

TEST(ReEntry, AFixedStepKeepsTheCollisionsOfAllItsSteps) {
    World world;
    const BodyId hero = add_hero(world, {0, 8});
    const std::vector walls{add_block(world, {10, 0, 8, 8}), add_block(world, {30, 0, 8, 8}),
                            add_block(world, {50, 0, 8, 8})};
    FixedStep clock;
    std::size_t next = 0;
    const auto smash = [&](double, std::uint32_t) {
        if (next > 0) {
            world.remove(walls[next - 1]).value();
        }
        world.move(hero, {99, 0}).value();
        world.move(hero, {99, 0}).value();
        ++next;
    };
    clock.advance(world, 3 * frame, 0, smash).value();
    std::vector<Collision> collisions;
    clock.collisions(world, collisions);
    std::vector<BodyId> hit;
    std::ranges::transform(collisions, std::back_inserter(hit), [](const Collision& each) { return each.b.body; });
    EXPECT_EQ(hit, walls);
    clock.advance(world, 0, 0, smash).value();
    clock.collisions(world, collisions);
    EXPECT_TRUE(collisions.empty());
}
