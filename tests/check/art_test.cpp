#include "check/rooms.hpp"

namespace solid2d::detail::checker {

TEST(Ghost, IsWallArtWithNoCollider) {
    EXPECT_EQ(summary(check(hall)), "");
    const CheckReport report = check(hall.with(6, 3, "g"));
    ASSERT_EQ(summary(report), "ghost 6,3");
    EXPECT_EQ(report.findings[0].severity, Severity::error);
    EXPECT_EQ(report.findings[0].layer, "Art");
    EXPECT_EQ(report.findings[0].cell, (Cell{6, 3}));
}

TEST(Ghost, NeedsNoSolidBesideIt) {
    EXPECT_EQ(summary(check(hall.with(14, 3, "g"))), "ghost 14,3");
}

TEST(Ghost, APatchIsOneFindingAndDoesNotVouchForItself) {
    EXPECT_EQ(summary(check(hall.with(12, 2, "ggg").with(12, 3, "ggg").with(12, 4, "ggg"))), "ghost 13,3");
}

TEST(Ghost, ArtThatIsOftenFreeIsScenery) {
    EXPECT_EQ(summary(check(hall.with(11, 2, "g.g.g.g").with(11, 4, "g.g.g.g"))), "");
}

TEST(Ghost, MayBeOnTheWrongLayer) {
    const auto checked = [](const Room& room) {
        return check(room.level_of(room.layer("name='Walls'", "#", {2}) + room.layer("name='Front'", "g", {2})), {});
    };
    const CheckReport report = checked(hall.with(7, 3, "gg"));
    ASSERT_EQ(summary(report), "ghost 7,3");
    EXPECT_EQ(report.findings[0].layer, "Front");
    EXPECT_TRUE(report.findings[0].fix.starts_with("move it to the layer"));
    EXPECT_EQ(summary(checked(hall.with(11, 2, "g.g.g.g").with(11, 4, "g.g.g.g"))), "");
}

TEST(Ghost, BesideACollisionLayerArtOnAnotherLayerMustFillAHole) {
    const auto checked = [](Room room) {
        room.layers = room.layer("name='Behind'", "b", {2});
        return summary(check(room));
    };
    EXPECT_EQ(checked(hall.with(10, 3, "bbb#")), "ghost 11,3");
    EXPECT_EQ(checked(hall.with(10, 3, "bbb")), "");
}

TEST(Ghost, MayBeATileWhoseColliderIsThin) {
    const Room room = hall.with(11, 2, "====-==");
    const std::string plank = "<tile id='0'><objectgroup><object width='16' height='3'/></objectgroup></tile>";
    const std::string tileset =
        "<tileset firstgid='31' name='planks' tilewidth='16' tileheight='16' tilecount='1' columns='1'>";
    std::string layers = room.layer("name='Tiles'", "#=", {9, 31}) + room.layer("name='Front'", "-", {31});
    layers.insert(layers.rfind("<data"), "<properties><property name='solid' type='bool' value='false'/></properties>");
    EXPECT_EQ(summary(check(room.level_of(tileset + plank + "</tileset>" + layers), {})), "ghost 15,2");
}

TEST(Ghost, ArtInsideAHollowShellIsNone) {
    const Room shell = hall.with(6, 2, "####").with(7, 3, "gg");
    EXPECT_EQ(summary(check(shell)), "");
    EXPECT_EQ(summary(check(shell.with(2, 6, "."))), "");
    EXPECT_EQ(summary(check(shell.with(7, 2, "g"))), "ghost 7,2");
    EXPECT_EQ(summary(check(hall.with(6, 6, "###").with(7, 7, "g"))), "");
    EXPECT_EQ(summary(check(hall.with(2, 6, ".").with(6, 2, "####").with(7, 3, "gS"))), "ghost 7,3; unreachable 17,6");
}

TEST(Ghost, ADoorDrawnOverTheWallOpensIt) {
    Room room = hall.with(6, 3, "g");
    room.layers = room.layer("name='Doors'", "g", {15});
    EXPECT_EQ(summary(check(room)), "");
}

TEST(Ghost, MossOnSolidTilesMayHangOffThem) {
    const Room room = hall.with(6, 5, "g").with(1, 1, "abc");
    const std::string moss = room.layer("name='Moss'", "#g", {15, 15});
    const auto under_moss = [&](const std::string& name) {
        return summary(check(room.level_of(room.layer(name, "#abc", {9, 11, 12, 13}) + moss), {}));
    };
    EXPECT_EQ(under_moss("name='Stone'"), "");
    EXPECT_EQ(under_moss("name='Colliders: stone'"), "ghost 6,5");
}

TEST(Ghost, APropWhoseLikesAreSolidAtTheFoot) {
    Room room = hall.with(6, 3, "....").with(6, 4, "....");
    room.layers = "<objectgroup name='Walls'>";
    for (int i = 1; i <= 7; ++i) {
        const std::string x = std::to_string(32 * i);
        room.objects += "<object gid='23' x='" + x + "' y='64' width='16' height='32'/>";
        room.layers += i == 3 ? "" : "<object x='" + x + "' y='58' width='16' height='6'/>";
    }
    room.layers += "</objectgroup>";
    EXPECT_EQ(summary(check(room)), "ghost 6,3");
}

TEST(InvisibleWall, IsAColliderUnderFloorArt) {
    EXPECT_EQ(summary(check(hall.with(12, 2, "iii"))), "invisible_wall 13,2");
}

TEST(InvisibleWall, TheMapsEdgeMayHaveThem) {
    EXPECT_EQ(summary(check(hall.with(19, 2, "i"))), "");
}

TEST(InvisibleWall, ALayerWithNoArtAtAllIsLeftAlone) {
    EXPECT_EQ(summary(check(hall.level_of(hall.layer("name='Collision' visible='0'", "#", {3})), {})), "");
}

TEST(Gap, IsAnUnmarkedTileInASolidRun) {
    const auto gaps = [](const Room& room) {
        return summary(check(room.level_of(room.layer("name='Tiles'", "#x^op", {9, 15, 8, 4, 5})), {}));
    };
    EXPECT_EQ(gaps(hall.with(11, 2, "##x##")), "gap 13,2");
    EXPECT_EQ(gaps(hall.with(11, 2, "##x##").with(11, 3, "#####")), "gap 13,2");
    EXPECT_EQ(gaps(hall.with(11, 2, "#oxp#").with(11, 3, "#####")), "");
    EXPECT_EQ(gaps(hall.with(11, 2, "##^##")), "");
    EXPECT_EQ(gaps(hall.with(11, 2, "##x##").with(2, 2, "xxx")), "");
}

TEST(Lip, IsReportedOnceForEachPairOfTiles) {
    const Room room = hall.with(5, 7, "x").with(12, 7, "x");
    const CheckReport report = check(room.level_of(room.layer("name='Tiles'", "#x", {9, 10})), {});
    ASSERT_EQ(summary(report), "lip 5,7");
    EXPECT_EQ(report.findings[0].message,
              "the floor has a step of 0.5 px between tiles 9 and 10, here and in 3 other places");
}

TEST(Lip, BetweenObjects) {
    const auto lips = [](const std::string& second) {
        Room room = hall;
        room.objects = "<object type='wall' x='176' y='48' width='32' height='8'/><object type='wall' " + second +
                       " width='32' height='8'/>";
        return summary(check(room.level(), {.allowed = {FindingKind::invisible_wall}}));
    };
    EXPECT_EQ(lips("x='208' y='48'"), "");
    EXPECT_EQ(lips("x='208.5' y='48'"), "lip 13,3");
    EXPECT_EQ(lips("x='200' y='48.25'"), "lip 13,3");
    EXPECT_EQ(lips("x='208' y='49'"), "");
    EXPECT_EQ(lips("x='209' y='48'"), "");
}

TEST(Lip, SlopesHaveNone) {
    EXPECT_EQ(summary(check(hall.with(11, 6, "/##\\"), Runner::platformer())), "");
}

TEST(Canopy, IsReportedOnceForEachTileAndOnlyTopDown) {
    Room room = hall;
    room.objects = "<object gid='21' x='192' y='60' width='16' height='32'/>"
                   "<object gid='21' x='224' y='60' width='16' height='32'/>"
                   "<object gid='22' x='256' y='60' width='16' height='32'/>"
                   "<object gid='9' x='48' y='60' width='16' height='32'/>";
    EXPECT_EQ(summary(check(room)), "canopy 12,2");
    EXPECT_EQ(summary(check(room, Runner::platformer())), "");
}

TEST(Suppression, AcceptsItsKindsInItsPlace) {
    Room room = hall.with(6, 3, "g").with(14, 3, "g");
    const std::string box = "x='96' y='48' width='16' height='16'";
    for (const char* value : {"ghost", "leak, Ghost", "true"}) {
        room.objects = allowing(value, box);
        EXPECT_EQ(summary(check(room)), "ghost 14,3") << value;
    }
    room.objects = allowing("leak", box);
    EXPECT_EQ(summary(check(room)), "ghost 6,3; ghost 14,3");
    room.objects = "<object name='secret passage' " + box + "/>";
    EXPECT_EQ(summary(check(room)), "ghost 14,3");
    EXPECT_EQ(summary(check(room.level(), {.allowed = {FindingKind::ghost}})), "");
}

TEST(Suppression, AMisspeltKindIsAnError) {
    Room room = hall;
    room.objects = allowing("goast", "x='0' y='0'");
    const Result<CheckReport> report = check_level(room.level());
    ASSERT_FALSE(report.ok());
    EXPECT_TRUE(report.error().message.starts_with("property solid2d.allow: \"goast\" is not a kind"));
}

} // namespace solid2d::detail::checker
