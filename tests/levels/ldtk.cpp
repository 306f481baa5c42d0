#include "drawn_levels.hpp"

namespace solid2d::level_tests {
namespace {

Result<Level> ldtk(const LevelOptions& options = {}) {
    return load_level(fixture("ldtk/game.ldtk"), options);
}

TEST(Ldtk, ValuesAndTagsMeanWhatTheySay) {
    EXPECT_THAT(verdicts(ldtk()),
                ElementsAre("solid: value name SlopeLeft", "ladder: value name ladder", "solid: layer name Collisions",
                            "solid: layer name Collisions", "ladder: value name ladder", "one_way: tile class OneWay",
                            "solid: tile class SlopeLeft", "ladder: tile class Ladder"));
}

TEST(Ldtk, OnASolidLayerPlatformsAreSolidAndSpikesAreSolidHazards) {
    const Rows rows{"#......#", "#==^^--#"};
    const Level level =
        load(drawn_project({rows}, "Collisions", {{"wall", "#"}, {"platform", "="}, {"spikes", "^"}, {"oneWay", "-"}}))
            .value();
    EXPECT_EQ(picture_of(level), (Rows{"#......#", "#####--#"}));
    for (const bool of_levels : {true, false}) {
        Navigator navigator(Shape::footprint(10, 14), {}, {.of_levels = of_levels});
        EXPECT_EQ(navigator.find_path(World{level}, {24, 16}, {64, 16}).value().reached, !of_levels);
    }
}

TEST(Ldtk, SlopesRiseAndAFlippedTileOffTheGridMirrorsIt) {
    const Level level = ldtk().value();
    EXPECT_TRUE(covers(level, {-18, 40}));
    EXPECT_FALSE(covers(level, {-30, 40}));
    EXPECT_THAT(boxes(level), Contains(Rect{-46, 32, 8, 8}));
    EXPECT_TRUE(covers(level, {-45, 36}));
    EXPECT_FALSE(covers(level, {-39, 36}));
}

TEST(Ldtk, ValuesAreSelectedByNameNumberOrGroup) {
    EXPECT_THAT(boxes(ldtk({.trigger = {"value:Water"}}).value(), ColliderKind::trigger),
                ElementsAre(Rect{-48, 48, 16, 16}));
    EXPECT_THAT(boxes(ldtk({.trigger = {"value:3"}}).value(), ColliderKind::trigger),
                ElementsAre(Rect{-48, 48, 16, 16}));
    EXPECT_EQ(boxes(ldtk({.trigger = {"value:rocks"}}).value(), ColliderKind::trigger).size(), 2);
    EXPECT_TRUE(ldtk({.trigger = {"value:lava", "class:Key"}}).ok()) << "defined, though not in this level";
    EXPECT_THAT(error_of(ldtk({.solid = {"value:9"}})), HasSubstr("\"dirt\""));
}

TEST(Ldtk, EntitiesHavePivotsFieldsAndTheirLayersOffset) {
    const Level level = ldtk().value();
    EXPECT_EQ(level.bounds(), (Rect{-64, 32, 64, 32}));
    EXPECT_EQ(level.spawn().value(), (Vec2{-54, 48}));
    const LevelObject& guard = level.objects().at(1);
    EXPECT_EQ(guard.bounds, (Rect{-30, 32, 16, 16}));
    EXPECT_EQ(guard.properties.at("life"), Property{3.0});
    EXPECT_THAT(guard.references.at("hunts"), ElementsAre(0));
    EXPECT_THAT(guard.path, ElementsAre(Vec2{-38, 40}, Vec2{-6, 40}));
}

TEST(Ldtk, ReadsTheSparseIntGridOfOldFiles) {
    EXPECT_THAT(boxes(ldtk({.level = "below/stairs"}).value()), ElementsAre(Rect{16, 16, 16, 16}));
}

TEST(Ldtk, AnExternalLevelFollowsItsNeighbourAndItsAutoTilesAddNoSecondCollider) {
    const Level level = ldtk({.level = "Cellar"}).value();
    EXPECT_THAT(verdicts(level), ElementsAre("ladder: value name ladder"));
    EXPECT_THAT(boxes(level, ColliderKind::ladder), ElementsAre(Rect{48, 0, 16, 16}));
    EXPECT_THAT(boxes(ldtk({.solid = {"layer:Collisions"}, .level = "Cellar"}).value()),
                ElementsAre(Rect{48, 0, 16, 16}));
}

TEST(Ldtk, AllLevelsLoadAtOnceAndASelectorNeedMatchInOnlyOne) {
    const std::vector<Level> levels = load_levels(fixture("ldtk/game.ldtk"), {.ignore = {"layer:Decor"}}).value();
    ASSERT_EQ(levels.size(), 3);
    EXPECT_EQ(levels[2].name(), "Cellar");
    EXPECT_EQ(levels[2].bounds(), (Rect{48, 0, 32, 16}));
    EXPECT_THAT(detail::LevelAccess::data(levels[2]).neighbours, ElementsAre(Rect{0, 0, 48, 32}));
    EXPECT_THAT(levels[1].objects(), IsEmpty());
    EXPECT_THAT(boxes(levels[1]), ElementsAre(Rect{16, 16, 16, 16}));
}

TEST(Ldtk, ALevelKeepsItsIidWorldAndDepth) {
    const Level cellar = load_levels(fixture("ldtk/floors.ldtk")).value().at(1);
    EXPECT_EQ(std::tuple(cellar.id(), cellar.world(), cellar.depth()), std::tuple("b", "House", -1));
}

TEST(Ldtk, AFlippedTileLargerThanItsGridIsMirroredAboutItsCellAndAnEntityNamesItsTile) {
    const Level level = load(R"({"defs": {"tilesets": [{"uid": 1, "relPath": "a.png", "__cWid": 2, "tileGridSize": 32,
                                                        "enumTags": [{"enumValueId": "Wall", "tileIds": [0]}]}]},
        "levels": [{"pxWid": 128, "pxHei": 64, "layerInstances": [
            {"__identifier": "a", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 1,
             "gridTiles": [{"px": [32, 0], "f": 1, "t": 0}, {"px": [96, 32], "f": 2, "t": 0}]},
            {"__identifier": "b", "__type": "Entities", "__gridSize": 16, "entityInstances": [{"__identifier": "Key",
             "px": [0, 0], "width": 8, "height": 8, "__tile": {"tilesetUid": 1, "x": 32, "y": 32, "w": 32, "h": 32}}]}]}]})")
                            .value();
    EXPECT_THAT(boxes(level), ElementsAre(Rect{16, 0, 32, 32}, Rect{96, 16, 32, 32}));
    EXPECT_EQ(level.objects().at(0).tile, 4);
}

TEST(Ldtk, APropertyIsReadByItsType) {
    const Properties fields = ldtk().value().objects().at(1).properties;
    EXPECT_EQ(solid2d::property<double>(fields, "life").value(), 3);
    EXPECT_EQ(error_of(solid2d::property<bool>(fields, "life")), "property \"life\" is a number, not a boolean");
    EXPECT_THAT(error_of(solid2d::property<double>(fields, "lives")), HasSubstr("\"life\""));
}

TEST(Ldtk, MistakesAreNamed) {
    EXPECT_THAT(error_of(ldtk({.level = "Attic"})), HasSubstr("\"Field\", \"Stairs\", \"Cellar\""));
    EXPECT_THAT(error_of(load_level(fixture("ldtk/game/Cellar.ldtkl"))), HasSubstr("load the .ldtk file"));
    EXPECT_THAT(error_of(load(replaced(fixture_bytes("ldtk/game.ldtk"), "[0, 0, 4, 2,", "["))),
                AllOf(HasSubstr("worlds[0].levels[0].layerInstances[2].intGridCsv"), HasSubstr("needs 8 cells")));
}

} // namespace
} // namespace solid2d::level_tests
