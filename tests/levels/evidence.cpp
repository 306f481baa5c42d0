// What a level's layout settles, where its words leave it open.
#include "drawn_levels.hpp"

namespace solid2d::level_tests {
namespace {

TEST(Evidence, GroundUnderASideViewSpawnIsSolidAndSoArePlatformsBesideIt) {
    const Result<Level> level = load(drawn_map(side_view, {{"Sky", ".S=#"}, {"Terrain", "#"}, {"Platforms", "="}}));
    EXPECT_EQ(picture_of(level), with_solid(side_view, "#="));
    EXPECT_THAT(level->warnings(), IsEmpty());
    EXPECT_THAT(verdicts(level), Contains("solid: layer name Terrain, seen from the side"));
    EXPECT_EQ(picture_of(load(drawn_project({side_view}, "Grid", {{"Ground", "#"}, {"Lava", "="}}))),
              with_solid(side_view, "#"));
}

TEST(Evidence, GroundMayBeObjects) {
    const std::string ground =
        objects("Ground", "<object y='48' width='192' height='32'/><object type='Door' width='16' height='16'/>");
    EXPECT_THAT(boxes(load(drawn_map(side_view, {}, ground)).value()), ElementsAre(Rect{0, 48, 192, 32}));
}

TEST(Evidence, APlankUnderTheSpawnDoesNotHideTheGround) {
    const Rows rows{".S......", ".=......", "........", "########"};
    EXPECT_EQ(picture_of(load(drawn_map(rows, {{"Ground", "#"}, {"Walls", "="}}))), with_solid(rows, "#="));
}

TEST(Evidence, PlatformsBesideWallsAreSolidOnlyFromTheSide) {
    EXPECT_EQ(picture_of(load(drawn_map(side_view, {{"Walls", "#"}, {"Platforms", "="}}))),
              with_solid(side_view, "#="));
    EXPECT_EQ(picture_of(load(drawn_map(side_view, {{"Floor", ".S"}, {"Walls", "#"}, {"Platforms", "="}}))),
              with_solid(side_view, "#"));
}

TEST(Evidence, GroundThatIsSeenFromAboveStaysFree) {
    const Result<Level> room = load(drawn_map(from_above, {{"Ground", ",S"}, {"Walls", "#"}}));
    EXPECT_EQ(picture_of(room), with_solid(from_above, "#"));
    EXPECT_THAT(room->warnings(), IsEmpty());
    const Rows path{"########", "#..S...#", "#.,,,,.#", "#......#", "########"};
    for (const char* base : {"Floor", "Layer 1", "Background"}) {
        const Result<Level> level = load(drawn_map(path, {{base, ".,S"}, {"Terrain", ","}, {"Walls", "#"}}));
        EXPECT_EQ(picture_of(level), with_solid(path, "#")) << base;
        EXPECT_THAT(level->warnings(), IsEmpty()) << base;
    }
    const std::string declared = drawn_map(side_view, {{"Terrain", "#"}}, property("solid2d.preset", "topdown"));
    EXPECT_EQ(picture_of(load(declared)), with_solid(side_view, ""));
}

TEST(Evidence, GroundThatHasOtherCollidersStaysFree) {
    const Result<Level> level = load(
        drawn_map(side_view, {{"Terrain", "#"}}, objects("Collisions", "<object y='48' width='192' height='16'/>")));
    EXPECT_THAT(verdicts(level), ElementsAre("solid: layer name Collisions"));
    EXPECT_THAT(level->warnings(), IsEmpty());
}

TEST(Evidence, NothingIsGuessedForAUserWhoNamesTheSolids) {
    const std::string map = drawn_map(side_view, {{"Terrain", "#"}, {"Planks", "="}});
    EXPECT_EQ(picture_of(load(map, {.solid = {"layer:Planks"}})), with_solid(side_view, "="));
    EXPECT_EQ(picture_of(load(map, {.ignore = {"layer:Planks"}})), with_solid(side_view, "#"));
}

TEST(Evidence, TheValueThatTheSpawnStandsInIsNoWallIfValuesFillTheMap) {
    const std::string project = drawn_project({from_above}, "Walls", {{"", "#"}, {"", ",S"}});
    EXPECT_EQ(picture_of(load(project)), with_solid(from_above, "#"));
    EXPECT_EQ(picture_of(load(project, {.solid = {"layer:Walls"}})), with_solid(from_above, "#,S"));
}

TEST(Evidence, ARoomWithNoSpawnFollowsTheOneThatHasItHoweverItIsLoaded) {
    const Rows cave{"##..", "####"};
    const Rows closet{"#,,#", "####"};
    for (const auto& [room, project] :
         {std::pair{cave, drawn_project({cave, side_view}, "Grid", {{"Ground", "#"}})},
          std::pair{closet, drawn_project({closet, from_above}, "Walls", {{"", "#"}, {"", ",S"}})}}) {
        EXPECT_EQ(picture_of(load(project)), with_solid(room, "#"));
        EXPECT_EQ(picture_of(load_levels("map", project, {}).value()[0]), with_solid(room, "#"));
    }
}

TEST(Evidence, AProjectOpensAtItsFirstLevelWithSomethingInIt) {
    const Rows empty{".."};
    EXPECT_EQ(load(drawn_project({empty, side_view, side_view}, "Walls", {{"", "#"}})).value().name(), "L1");
    EXPECT_EQ(load(drawn_project({empty, empty}, "Walls", {{"", "#"}})).value().name(), "L0");
}

TEST(Evidence, SlopesRiseTowardTheirSolidNeighbours) {
    const Rows hills{"........ab.", ".a#ba#b.##.", "###########"};
    const Rows wanted{R"(......../\.)", R"(./#\/#\.##.)", "###########"};
    for (const Legend& values :
         {Legend{{"SlopeLeft", "a"}, {"SlopeRight", "b"}, {"Wall", "#"}},
          Legend{{"SlopeRight", "a"}, {"Left_Slope", "b"}, {"Wall", "#"}}, Legend{{"Slope", "ab"}, {"Wall", "#"}}}) {
        EXPECT_EQ(picture_of(load(drawn_project({hills}, "Collisions", values))), wanted) << values[0].first;
    }
    EXPECT_EQ(picture_of(load(drawn_project({{"####", "#aa#"}}, "Walls", {{"Slope", "a"}, {"", "#"}}))),
              (Rows{"####", "#pq#"}));
    EXPECT_EQ(picture_of(load(drawn_project({{"#a.b.c"}}, "Walls",
                                            {{"SlopeUp", "a"}, {"SlopeRight", "b"}, {"Slope", "c"}, {"", "#"}}))),
              Rows{R"(#/.\.#)"});
}

TEST(Evidence, ASlopesArtGoesOneWaySoItsCellsVote) {
    const std::string map = tmx(tileset("<tile id='0' type='SlopeRight'/>") + layer("Walls", "1,2,2147483649,0,1"),
                                "width='5' height='1' tilewidth='16' tileheight='16'");
    EXPECT_EQ(picture_of(load(map)), Rows{R"(/#\./)"});
}

TEST(Evidence, WhatIsOnlyCalledASlopeIsSolidAmongSolidsUnlessSeenFromAbove) {
    const Rows hill{"......", ".S.a##", "######"};
    const Rows wanted{"......", ".../##", "######"};
    const Legend values{{"slope", "a"}, {"wall", "#"}};
    EXPECT_EQ(picture_of(load(drawn_project({hill}, "Grid", values))), wanted);
    EXPECT_EQ(picture_of(load(drawn_project({{"......", "...a##", "######"}}, "Grid", values))), wanted);
    const auto tiled = [&](const Legend& layers) {
        return picture_of(load(drawn_map(hill, layers, "", "<tile id='0' type='slope'/>")));
    };
    EXPECT_EQ(tiled({{"Main", "a"}, {"Walls", "#"}}), wanted);
    EXPECT_EQ(tiled({{"Decor", "a"}, {"Walls", "#"}}), with_solid(hill, "#"));
    EXPECT_EQ(tiled({{"Main", "a"}, {"Walls", "#"}, {"Floor", ".Sa"}}), with_solid(hill, "#"));
}

} // namespace
} // namespace solid2d::level_tests
