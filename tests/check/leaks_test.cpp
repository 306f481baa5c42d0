#include "check/rooms.hpp"

#include <algorithm>

namespace solid2d::detail::checker {

TEST(Leak, OneForEachOpening) {
    const CheckReport report = check(hall.with(19, 2, ".").with(19, 4, ".").with(3, 0, "....."));
    EXPECT_EQ(summary(report), "leak 5,0; leak 20,2; leak 20,4");
    EXPECT_EQ(report.findings.at(0).severity, Severity::error);
    EXPECT_EQ(check(hall.with(17, 6, ".").with(19, 2, ".")).findings.at(0).severity, Severity::warning);
}

TEST(Leak, AnEdgeWithNoWallIsOneNote) {
    for (const Room& room : {Room{{"....", ".SG.", "...."}}, hall.with(1, 0, std::string(18, '.')).with(19, 3, ".")}) {
        const CheckReport report = check(room);
        EXPECT_EQ(summary(report), "");
        ASSERT_EQ(report.notes.size(), 1U);
        EXPECT_TRUE(report.notes[0].starts_with("the player can leave the map by pits or open edges: "));
    }
}

TEST(Leak, WithGravityPitsAreOneNoteAndTheSkyIsNothing) {
    const CheckReport report = check(hall.with(5, 7, "..").with(12, 7, ".."), {});
    EXPECT_EQ(summary(report), "");
    ASSERT_EQ(report.notes.size(), 1U);
    EXPECT_EQ(std::ranges::count(report.notes[0], '('), 2);
    const Room open_sky = cliff(1).with(1, 0, std::string(18, '.'));
    EXPECT_TRUE(check(open_sky.with(3, 11, "########").with(9, 6, "#"), {.horizontal_speed = 60}).notes.empty());
    EXPECT_EQ(check(open_sky.with(5, 9, "##").with(8, 4, "##"), {}).notes.size(), 1U);
}

TEST(Leak, AGoalOrASuppressionInTheOpeningAcceptsIt) {
    EXPECT_EQ(summary(check(hall.with(18, 2, "G."))), "");
    EXPECT_EQ(summary(check(hall.with(19, 6, "."))), "leak 20,6");
    Room room = pit(3, 2, '.');
    room.objects = allowing("leak", "x='96' y='160' width='16' height='16'");
    EXPECT_TRUE(check(room, {}).notes.empty());
}

TEST(Leak, ASpawnFarOutsideIsNoDoorway) {
    const CheckReport report = check(hall.level(), {.runner = Runner::topdown(), .spawn = Vec2{900, 112}});
    ASSERT_FALSE(report.findings.empty());
    EXPECT_EQ(report.findings[0].kind, FindingKind::leak);
    EXPECT_EQ(report.findings[0].fix, "move the spawn, which is outside the map");
}

} // namespace solid2d::detail::checker
