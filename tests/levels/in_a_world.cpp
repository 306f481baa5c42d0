// Levels once they are in a world: their bodies, streaming, and snapshots.
#include "levels/support.hpp"

namespace solid2d::level_tests {
namespace {

Level room_with_a_door() {
    return load(R"(<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="4" columns="4"/>
        <layer name="walls" width="4" height="1"><data encoding="csv">1,0,0,1</data></layer>
        <objectgroup name="collision">
          <object id="1" name="note" x="9" y="9"><point/></object>
          <object id="2" name="door" x="16" y="0" width="4" height="16">
            <properties><property name="key" value="gold"/></properties></object>
          <object id="3" type="rock" x="40" y="0"><polygon points="0,0 8,0 4,4 4,16"/></object>
        </objectgroup></map>)")
        .value();
}

std::vector<std::uint8_t> snapshot_of(const World& world) {
    std::vector<std::uint8_t> bytes;
    world.save(bytes);
    return bytes;
}

} // namespace

TEST(LevelInAWorld, SaysWhichBodyEachObjectBecame) {
    World world;
    const AddedLevel added =
        *world.add_level(room_with_a_door(), {.offset = {100, 0}, .layer_by_name = {{"collision", 4}}});
    EXPECT_THAT(added.bodies, ElementsAre(BodyId{}, *world.find("door"), *world.find("rock")));
    const Hit hit = **world.cast_ray({0, 8}, {200, 0}, {.mask = 4});
    EXPECT_EQ(hit.point, (Vec2{116, 8}));
    EXPECT_EQ(world.properties(hit.collider).value().at("key"), Property("gold"));
    EXPECT_EQ(world.object(hit.collider.body).value()->id, "2");
    EXPECT_THAT(*world.rule(hit.collider), HasSubstr("collision"));
    EXPECT_THAT(error_of(world.add_level(room_with_a_door(), {.layer_by_name = {{"pond", 4}}})), HasSubstr("pond"));
    EXPECT_THAT(error_of(world.add_level(room_with_a_door(), {.offset = {1e7, 0}})), HasSubstr("offset"));

    world.remove_level(added.id).value();
    EXPECT_FALSE(*world.cast_ray({0, 8}, {200, 0}));
    EXPECT_THAT(error_of(world.remove_level(added.id)), HasSubstr("stale"));
    EXPECT_TRUE(world.levels().empty());
}

TEST(LevelInAWorld, ATileThatIsPutBackKeepsItsFlipsAndOthersTakeThoseGiven) {
    World world{load(tmx(tileset("<tile id='0' type='slope up'/>") + layer("walls", "2147483649"))).value()};
    const TileLayerId walls = *world.find_tile_layer("walls");
    const std::uint64_t whole = world.hash();
    const std::uint32_t tile = *world.tile(walls, {0, 0});
    const TileFlips flips = *world.tile_flips(walls, {0, 0});
    EXPECT_EQ(std::pair(tile, flips), std::pair(1U, TileFlips{.horizontal = true}));
    world.set_tile(walls, {0, 0}, 0).value();
    world.set_tile(walls, {0, 0}, tile).value();
    EXPECT_EQ(world.hash(), whole);

    world.set_tile(walls, {1, 0}, tile, flips).value();
    world.set_tile(walls, {0, 0}, tile, TileFlips{}).value();
    EXPECT_EQ(world.cast_ray({4, -1}, {0, 20}).value()->point, (Vec2{4, 12}));
    EXPECT_EQ(world.cast_ray({20, -1}, {0, 20}).value()->point, (Vec2{20, 4}));

    const std::array<std::uint32_t, 1> cells{0x80000001};
    const TileLayerId array = *world.add_tile_layer({.columns = 1, .cells = cells});
    EXPECT_EQ(*world.tile_flips(array, {0, 0}), TileFlips{});
    EXPECT_THAT(error_of(world.set_tile(array, {0, 0}, 1, flips)), HasSubstr("flips"));
}

TEST(LevelInAWorld, ASceneMayGiveATileItsFlips) {
    const std::string scene = R"({"version": 1, "level": {"path": "map"}, "script": [{"frames": 1, "do": [
        {"set_tile": [0, 0, 1], "tile_layer": "walls", "flips": {"horizontal": true}}, {"query": [4, -1], "cast": [0, 20]}]}]})";
    const Files files{{"map", tmx(tileset("<tile id='0' type='slope up'/>") + layer("walls", "1"))}};
    std::string frame;
    run_scene("scene.json", scene, source_of(files), [&](std::string_view line) { frame = line; }).value();
    EXPECT_THAT(frame, HasSubstr("\"point\": [4, 4]"));
}

TEST(LevelInAWorld, ASnapshotBringsBackItsBodiesWithoutStoringThem) {
    World world{room_with_a_door()};
    world.step(0).value();
    const std::vector<std::uint8_t> untouched = snapshot_of(world);
    EXPECT_LT(untouched.size(), 300U);
    const BodyId door = *world.find("door");
    world.remove(door).value();
    world.add({.shape = Shape::circle(1)}).value();
    world.teleport(*world.find("rock"), {}).value();
    world.set_tile(*world.find_tile_layer("walls"), {1, 0}, 3).value();
    const std::vector<std::uint8_t> opened = snapshot_of(world);

    world.restore(untouched).value();
    EXPECT_EQ(world.cast_ray({30, 8}, {-20, 0}).value()->collider.body, door);
    EXPECT_EQ(snapshot_of(world), untouched);
    World elsewhere{room_with_a_door()};
    elsewhere.restore(opened).value();
    EXPECT_EQ(elsewhere.cast_ray({39, 8}, {-20, 0}).value()->collider.tile, 3U);
    EXPECT_EQ(snapshot_of(elsewhere), opened);
}

TEST(LevelInAWorld, ARestoreRemovesTheRoomsThatCameLater) {
    World world{room_with_a_door()};
    const std::vector<std::uint8_t> one_room = snapshot_of(world);
    world.remove(*world.find("door")).value();
    const LevelId second = world.add_level(room_with_a_door(), {.offset = {64, 0}}).value().id;
    world.restore(one_room).value();
    EXPECT_THAT(error_of(world.remove_level(second)), HasSubstr("stale"));
    EXPECT_EQ(snapshot_of(world), one_room);
}

// Stored snapshots name their level by a fingerprint of what the loader made, so a change to that must be noticed.
TEST(LevelInAWorld, TheStoredVersion1SnapshotOpens) {
    const std::string stored = fixture_bytes("version-1.snapshot");
    World world{room_with_a_door()};
    world.restore(std::vector<std::uint8_t>(stored.begin(), stored.end())).value();
    EXPECT_THAT(error_of(world.find("door")), HasSubstr("no body"));
    EXPECT_EQ(*world.position(*world.find("rock")), (Vec2{7, 9}));
}

} // namespace solid2d::level_tests
