// Save files: old ones, those of a game that streams rooms, and those of levels that have been edited since.
#include "levels/saved_game.hpp"
#include "levels/support.hpp"
#include "snapshot/format.hpp"
#include "world/inspection.hpp"

#include <random>

namespace solid2d::saved_game {
namespace {

using level_tests::error_of;
using level_tests::replaced;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Bytes = std::vector<std::uint8_t>;

Bytes bytes_of(const World& world) {
    Bytes bytes;
    world.save(bytes);
    return bytes;
}

Bytes stored(int version) {
    const std::string bytes = level_tests::fixture_bytes("saves/version-" + std::to_string(version) + ".snapshot");
    return {bytes.begin(), bytes.end()};
}

std::vector<std::string> next_events(World& world) {
    world.step(1.0 / 60).value();
    std::vector<std::string> lines;
    for (const Event& event : world.events()) {
        lines.push_back((event.kind == EventKind::exit ? "exit " : "other ") + std::string(event.a_name.view()) + " " +
                        event.b_name.c_str());
    }
    return lines;
}

std::vector<std::string> names_in(const World& world) {
    std::vector<BodyId> bodies;
    world.bodies(bodies);
    std::vector<std::string> names;
    names.reserve(bodies.size());
    for (const BodyId body : bodies) {
        names.push_back(world.describe(body).value().name);
    }
    std::ranges::sort(names);
    return names;
}

std::vector<std::string> messages(const Result<std::vector<Unmatched>>& restored) {
    std::vector<std::string> lines;
    std::ranges::transform(restored.value(), std::back_inserter(lines), &Unmatched::message);
    return lines;
}

auto settings_of(const BodyDef& d) {
    return std::tuple(d.type, d.position, d.velocity, d.user_data, d.layer, d.mask, d.report_mask, d.one_way,
                      d.one_way_direction, d.ladder, d.surface_velocity, d.pushable, d.gravity_scale, d.max_fall_speed,
                      d.response, d.sort_offset, d.shape.bounds(), d.shape.pieces().size());
}

/// What played() did to its levels.
void expect_the_changes_to_the_hall(const World& world) {
    EXPECT_FALSE(world.find("key").ok());
    EXPECT_EQ(*world.position(*world.find("rock")), (Vec2{200, -40}));
    EXPECT_EQ(world.object(*world.find("rock")).value()->id, "5");
    EXPECT_EQ(*world.tile(*world.find_tile_layer("walls"), {0, -5}), 4U);
    EXPECT_EQ(*world.tile(*world.find_tile_layer("floor"), {15, 0}), 0U);
    EXPECT_EQ(world.describe(*world.find("lamp")).value().parent, *world.find("post"));
    EXPECT_EQ(detail::broken_invariant(world), nullptr);
}

class StoredSave : public testing::TestWithParam<int> {
protected:
    StoredSave() { world_.restore(stored(GetParam())).value(); }
    World world_ = fresh();
};

INSTANTIATE_TEST_SUITE_P(Version, StoredSave, testing::Values(1, 2));

TEST_P(StoredSave, HasTheWorldsSettings) {
    EXPECT_EQ(world_.gravity(), (Vec2{0, 900}));
    EXPECT_EQ(world_.bounds(), (Rect{-50, -200, 600, 500}));
}

TEST_P(StoredSave, HasEverySettingAndShapeOfABody) {
    for (const BodyDef& def : odd_bodies()) {
        EXPECT_EQ(settings_of(*world_.describe(*world_.find(def.name))), settings_of(def)) << def.name;
    }
}

TEST_P(StoredSave, HasWhatWasDoneToItsLevels) {
    expect_the_changes_to_the_hall(world_);
    EXPECT_TRUE(world_.find("door").ok());
}

TEST_P(StoredSave, HasItsIdsAndFreeSlots) {
    EXPECT_EQ(*world_.find("hero"), (BodyId{6, 1}));
    EXPECT_EQ(*world_.add({.shape = Shape::circle(1)}), (BodyId{13, 3}));
}

TEST_P(StoredSave, HasARunnerInTheMiddleOfAJump) {
    const BodyId hero = *world_.find("hero");
    EXPECT_DOUBLE_EQ(world_.velocity(hero)->y, -327.6);
    Runner::precision().move(world_, hero, {}, 1.0 / 120).value();
    EXPECT_DOUBLE_EQ(world_.velocity(hero)->y, -155.4) << "letting go cuts it short";
}

TEST_P(StoredSave, HasWhatTheNextStepWasToDoAndToReport) {
    EXPECT_THAT(next_events(world_), ElementsAre("exit thief key")) << "and no enter or out_of_bounds comes again";
    EXPECT_EQ(*world_.position(*world_.find("belt")), (Vec2{305, 0}));
    std::vector<Collision> collisions;
    world_.collisions(collisions);
    EXPECT_EQ(collisions.back().b.body, *world_.find("post"));
    world_.teleport(*world_.find("hero"), {44, -100}).value();
    EXPECT_THAT(next_events(world_), testing::UnorderedElementsAre("exit hero gem", "exit hero lava"));
}

TEST_P(StoredSave, OpensWithALayerMoreOnlyIfTheGameAsks) {
    World world = fresh(room("hall", all_objects, tiles("solid", "0,1,0,0,0,0,0,0") + walls + lava));
    const std::uint64_t before = world.hash();
    EXPECT_THAT(error_of(world.restore(stored(GetParam()))), HasSubstr("allow_edited"));
    EXPECT_EQ(world.hash(), before);
    EXPECT_THAT(messages(world.restore(stored(GetParam()), {.allow_edited = true})), IsEmpty());
    expect_the_changes_to_the_hall(world);
    EXPECT_EQ(world.cast_ray({22, -20}, {0, 30}).value()->point, (Vec2{22, 0}));
    EXPECT_THAT(next_events(world), ElementsAre("exit thief key"));
}

TEST_P(StoredSave, OpensWithAnObjectMoved) {
    World world = fresh(room("hall", replaced(all_objects, "x='16'", "x='18'")));
    EXPECT_THAT(messages(world.restore(stored(GetParam()), {.allow_edited = true})), IsEmpty());
    expect_the_changes_to_the_hall(world);
    EXPECT_EQ(world.body_bounds(*world.find("door"))->x, 18);
}

TEST_P(StoredSave, DamagedUnderARightChecksumIsRefusedOrHarmless) {
    const Bytes good = stored(GetParam());
    const RestoreOptions options{{room("hall", post + rock + door)}, true};
    for (std::size_t place = sizeof(detail::stored::Header); place < good.size(); ++place) {
        Bytes forged = good;
        forged[place] ^= place % 3 == 0 ? 0xFF : 1U << place % 2;
        detail::stored::seal(forged, static_cast<std::uint32_t>(GetParam()));
        const std::uint64_t hash = world_.hash();
        if (world_.restore(forged, options).ok()) {
            ASSERT_EQ(detail::broken_invariant(world_), nullptr) << place;
            ASSERT_TRUE(world_.restore(bytes_of(world_)).ok()) << place;
        } else {
            ASSERT_EQ(world_.hash(), hash) << place;
        }
    }
}

TEST(EditedLevel, AVersion1SaveSaysThatItCannotTellWhichObjectsWereRemoved) {
    World world = fresh(room("hall", replaced(door, "id='2' name='door'", "id='9' name='gate'") + all_objects));
    EXPECT_THAT(messages(world.restore(stored(1), {.allow_edited = true})),
                testing::Contains(HasSubstr("they are back")));
    EXPECT_EQ(*world.position(*world.find("rock")), (Vec2{200, -40}));
    EXPECT_EQ(world.object(*world.find("rock")).value()->id, "5");
    EXPECT_EQ(*world.find("hero"), (BodyId{6, 1}));
    EXPECT_THAT(names_in(world), testing::IsSupersetOf({"gate", "door", "gem", "post", "crate"}));
}

TEST(EditedLevel, AVersion1SaveOpensWholeWhereARuleHasFoundMoreObjectsAndLayers) {
    const std::string found = "<objectgroup name='props'><object id='9' name='Red_Wall' type='Red_Wall' x='60' "
                              "y='-40' width='4' height='4'/></objectgroup>";
    World world = fresh(room("hall", all_objects, tiles("solid", "0,0,0,0,0,0,0,1") + walls + lava + found));
    ASSERT_TRUE(world.find("Red_Wall").ok());
    EXPECT_THAT(error_of(world.restore(stored(1))), HasSubstr("allow_edited"));
    EXPECT_THAT(messages(world.restore(stored(1), {.allow_edited = true})), IsEmpty());
    expect_the_changes_to_the_hall(world);
    EXPECT_EQ(*world.find("hero"), (BodyId{6, 1}));
    EXPECT_EQ(world.object(*world.find("Red_Wall")).value()->id, "9");
    EXPECT_THAT(next_events(world), testing::Contains("exit thief key"));
}

TEST(Streaming, OnePlacementServesARoomWhoseLayerIsEmpty) {
    const Level dry = room("dry", post, walls + tiles("pond", "0,0,0,0,0,0,0,0"));
    EXPECT_TRUE(World().add_level(dry, {.layer_by_name = {{"pond", 4}}}).ok());
}

TEST(Streaming, WhatTheHeroHoldsOutlivesItsRoom) {
    const Level hall = room("hall");
    World world;
    const AddedLevel added = *world.add_level(hall);
    const BodyId hero = *world.add({.type = BodyType::character, .shape = Shape::circle(1), .name = "hero"});
    const BodyId held = *world.find("key");
    world.set_parent(held, hero).value();
    world.set_parent(*world.find("gem"), *world.find("post")).value();
    const Bytes before = bytes_of(world);
    world.remove_level(added.id).value();
    EXPECT_THAT(names_in(world), ElementsAre("hero", "key"));

    World loaded;
    loaded.restore(bytes_of(world)).value();
    EXPECT_EQ(loaded.hash(), world.hash());
    world.restore(before, {.levels = {hall}}).value();
    EXPECT_EQ(world.object(held).value()->id, "4");
    EXPECT_EQ(detail::broken_invariant(world), nullptr);
}

TEST(EditedLevel, ObjectsMatchByIdWhereverTheyAreInTheFile) {
    const World before = played();
    const std::string gate = replaced(door, "id='2' name='door'", "id='9' name='gate'");
    World world = fresh();
    const RestoreOptions patch{{room("hall", post + gate + key + gem + rock + door)}, true};
    EXPECT_THAT(messages(world.restore(bytes_of(before), patch)), IsEmpty());
    expect_the_changes_to_the_hall(world);
    EXPECT_TRUE(world.find("gate").ok() && world.find("door").ok());
    EXPECT_EQ(*world.body(before.find("gem")->number()), *world.find("gem"));
    EXPECT_THAT(error_of(world.body(before.find("door")->number())), HasSubstr("stale")) << "and never another body";
    EXPECT_THAT(next_events(world), ElementsAre("exit thief key"));
}

TEST(EditedLevel, WhatIsGoneIsListedAndItsOverlapsGetTheirExits) {
    World world = fresh(room("hall", door + post, walls, 2));
    const Bytes bytes = bytes_of(played());
    EXPECT_THAT(error_of(world.restore(bytes)), AllOf(HasSubstr("hall"), HasSubstr("differ")));
    const std::vector<Unmatched> unmatched = *world.restore(bytes, {.allow_edited = true});
    std::vector<std::string> what;
    what.reserve(unmatched.size());
    for (const Unmatched& each : unmatched) {
        what.push_back(each.level + " " + each.object + each.layer + (each.cell ? " cell" : ""));
    }
    EXPECT_THAT(what, testing::IsSupersetOf({"hall 3", "hall 4", "hall 5", "hall lava"}));
    EXPECT_FALSE(world.find("rock").ok() || world.find("gem").ok() || world.find_tile_layer("lava").ok());
    EXPECT_THAT(next_events(world),
                testing::UnorderedElementsAre("exit thief key", "exit hero gem", "exit gem lava", "exit hero lava"));
}

TEST(EditedLevel, TilesSetOnALayerThatIsGoneAreListed) {
    World world = fresh(room("hall", all_objects, lava));
    const std::vector<Unmatched> unmatched = *world.restore(bytes_of(played()), {.allow_edited = true});
    ASSERT_EQ(unmatched.size(), 2U);
    EXPECT_EQ(unmatched[1].layer, "walls");
    EXPECT_EQ(unmatched[1].cell, (Cell{0, -5}));
}

TEST(EditedLevel, IsNotMistakenForARoomWithItsOldColliders) {
    const Bytes bytes = bytes_of(World{room("inn")});
    World world;
    world.restore(bytes, {{room("shop"), room("inn", door)}, true}).value();
    EXPECT_EQ(world.levels().at(0).level.name(), "inn");
}

TEST(EditedLevel, IsNotGuessedAmongLevelsOfOneName) {
    const Bytes bytes = bytes_of(World{room("forest/one")});
    const RestoreOptions both{{room("forest/one", door), room("cave/one", post)}, true};
    EXPECT_THAT(error_of(World{}.restore(bytes, both)), HasSubstr("Give restore only that one"));
}

TEST(Streaming, ASaveFileBringsItsRoomsIntoAnEmptyWorld) {
    const Level hall = room("hall");
    const Level cellar = room("cellar", post + gem);
    World world{hall};
    world.add_level(cellar, {.offset = {128, 0}, .layer_by_name = {{"walls", 4}}}).value();
    world.remove_level(world.levels()[0].id).value();
    world.remove(*world.find("gem")).value();
    const Bytes bytes = bytes_of(world);

    World next_run;
    EXPECT_THAT(error_of(next_run.restore(bytes, {.levels = {hall}})), HasSubstr("cellar"));
    next_run.restore(bytes, {.levels = {hall, room("cellar", post + gem)}}).value();
    EXPECT_EQ(bytes_of(next_run), bytes);
    EXPECT_THAT(names_in(next_run), ElementsAre("post"));
    const AddedLevel added = next_run.levels().at(0);
    EXPECT_EQ(added.level.name(), "cellar");
    EXPECT_EQ(added.placement.offset, (Vec2{128, 0}));
    EXPECT_EQ(next_run.cast_ray({100, 8}, {99, 0}, {.mask = 4}).value()->collider.tile_layer, added.tile_layers[0]);
    EXPECT_TRUE(next_run.remove_level(added.id).ok());
}

TEST(Streaming, TheNameOfALevelIsNoPartOfTheHashAndItsShapesAre) {
    const World world{room("hall")};
    EXPECT_EQ(world.hash(), World{room("copy")}.hash());
    World mirrored{room("hall", replaced(all_objects, "4,4 4,16", "6,4 4,16"))};
    EXPECT_NE(world.hash(), mirrored.hash());
    EXPECT_FALSE(mirrored.restore(bytes_of(world)).ok());
}

TEST(Streaming, ASnapshotDoesNotGrowWithTheObjectsOfRoomsThatAreOrWereLoaded) {
    const auto size_with = [](int objects) {
        const Level big = room("big", level_tests::repeated(door, objects));
        World world{big};
        world.add_level(big, {.offset = {128, 0}}).value();
        world.remove_level(world.levels()[0].id).value();
        return bytes_of(world).size();
    };
    EXPECT_EQ(size_with(2), size_with(1000));
}

TEST(Streaming, AnyHistoryOfRoomsAndBodiesCanBeGoneBackTo) {
    const RestoreOptions rooms{{room("a"), room("b", post), room("c", gem + key + rock, lava)}};
    std::mt19937 random(1); // NOLINT(cert-msc*)
    World world;
    std::vector<std::tuple<Bytes, std::vector<BodyId>, std::vector<std::string>>> saves;
    std::vector<BodyId> bodies;
    for (int i = 0; i < 4000; ++i) {
        world.bodies(bodies);
        const std::vector<AddedLevel> levels = world.levels();
        const auto choice = random() % 9;
        if (choice == 0 && levels.size() < 4) {
            world.add_level(rooms.levels[random() % 3], {.offset = {static_cast<double>(random() % 2 * 64), 0}})
                .value();
        } else if (choice == 1 && !levels.empty()) {
            world.remove_level(levels[random() % levels.size()].id).value();
        } else if (choice == 2) {
            world.add({.type = BodyType::dynamic, .position = {44, 8}, .shape = Shape::circle(2), .name = "ball"})
                .value();
        } else if (choice == 3 && !bodies.empty()) {
            world.remove(bodies[random() % bodies.size()]).value();
        } else if (choice == 4 && !bodies.empty()) {
            world.teleport(bodies[random() % bodies.size()], {40, 8}).value();
        } else if (choice == 5) {
            world.step(1.0 / 60).value();
        } else if (choice == 6) {
            saves.emplace_back(bytes_of(world), bodies, names_in(world));
        } else if (choice == 7 && !saves.empty()) {
            const auto& [bytes, ids, names] =
                saves[saves.size() - 1 - random() % std::min<std::size_t>(saves.size(), 5)];
            world.restore(bytes, rooms).value();
            ASSERT_EQ(bytes_of(world), bytes) << i;
            ASSERT_EQ(names_in(world), names) << i;
            ASSERT_TRUE(std::ranges::all_of(ids, [&](BodyId id) { return world.contains(id); })) << i;
            ASSERT_EQ(detail::broken_invariant(world), nullptr) << i;
        }
    }
}

} // namespace
} // namespace solid2d::saved_game
