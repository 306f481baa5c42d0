#include "check/rooms.hpp"

namespace solid2d::detail::checker {
namespace {

Room divided_hall() {
    Room room = hall;
    for (std::size_t row = 0; row < room.rows.size(); ++row) {
        room = room.with(14, row, "#");
    }
    return room;
}

} // namespace

TEST(Reach, EveryPresetCrossesAHall) {
    for (const Runner& runner : {Runner::platformer(), Runner::precision(), Runner::topdown(), Runner::rpg()}) {
        const CheckReport report = check(hall, runner);
        ASSERT_EQ(status(report), "reached");
        EXPECT_EQ(summary(report), "");
        EXPECT_NEAR(report.goals[0].route.back().x, 17 * 16 - 6, 24);
        EXPECT_EQ(summary(check(divided_hall(), runner)), "unreachable 17,6");
    }
}

TEST(Reach, AJumpOf103Pixels) {
    EXPECT_EQ(status(check(cliff(6), {})), "reached");
    EXPECT_EQ(status(check(cliff(8), {})), "impossible");
    EXPECT_EQ(status(check(cliff(10), {.air_jumps = 1})), "reached");
    EXPECT_EQ(status(check(cliff(10), {.wall_jump = {60, 400}})), "reached");
}

TEST(Reach, AJumpAcrossAPit) {
    EXPECT_EQ(status(check(pit(11, 2, '.'), {})), "reached");
    EXPECT_EQ(status(check(pit(17, 2, '.'), {})), "impossible");
    EXPECT_EQ(status(check(pit(17, 2, '.'), {.coyote_time = 0.1, .air_jumps = 1})), "reached");
}

TEST(Reach, UpAShaftThatIsHardlyWiderThanTheBody) {
    Room room = cliff(5);
    for (std::size_t row = 10; row < 14; ++row) {
        room = room.with(1, row, "#######.#####");
    }
    EXPECT_EQ(status(check(room, {})), "reached");
}

TEST(Reach, LaddersAndOneWays) {
    Room ladder = cliff(11);
    for (std::size_t row = 4; row < 15; ++row) {
        ladder = ladder.with(13, row, "H");
    }
    EXPECT_EQ(status(check(ladder, {.climb_speed = 20})), "reached");
    EXPECT_NE(check(ladder, {}).findings.at(0).fix.find("climb_speed"), std::string::npos);
    EXPECT_EQ(status(check(cliff(11).with(1, 9, "============="), {})), "reached");
}

TEST(Reach, WhatOnlyTheGameCanDoIsUnknown) {
    EXPECT_EQ(status(check(hall.with(2, 6, ".").with(1, 2, "==================").with(2, 1, "S"), {})), "unknown");
    Room room = cliff(10);
    room.objects = "<object type='lift' x='180' y='150' width='32' height='8'/>";
    EXPECT_EQ(status(check(room, {})), "unknown");
}

TEST(Reach, ADoorThatTheBodyOnlyJustFits) {
    const Level level = divided_hall().with(14, 3, ".").level();
    for (const Runner& runner : {Runner::topdown(), Runner::rpg()}) {
        EXPECT_EQ(status(check(level, {runner, {16, 16}, Vec2{43.7, 101.3}})), "reached");
        EXPECT_EQ(status(check(level, {runner, {16, 16.5}})), "impossible");
    }
}

TEST(Reach, ASlowStartIsNotADeadEnd) {
    EXPECT_EQ(status(check(hall, {.acceleration = 20, .air_acceleration = 1})), "reached");
    Runner walker = Runner::topdown();
    walker.acceleration = 50;
    EXPECT_EQ(status(check(hall, walker)), "reached");
}

TEST(Reach, GoalsMayBeTiles) {
    const CheckReport report = check(hall.with(11, 6, "^^").level(), {.goals = {"class:spikes"}});
    ASSERT_EQ(report.goals.size(), 1U);
    EXPECT_EQ(status(report), "reached");
}

TEST(Reach, ASearchThatRanOutClaimsNoLeakOrTrap) {
    for (const Room& room : {pit(3, 11), pit(4, 11)}) {
        const CheckReport whole = check(room, {});
        ASSERT_EQ(whole.findings.size(), 1U);
        const CheckReport cut = check(room.level(), {.budget = whole.states - 1});
        EXPECT_EQ(summary(cut), "");
        EXPECT_EQ(cut.states, whole.states - 1);
        EXPECT_TRUE(cut.notes.at(0).starts_with("the search ran out"));
    }
    EXPECT_EQ(status(check(hall.level(), {.budget = 1})), "unknown");
}

TEST(Reach, WithNoSpawnOrGoalTheRestIsChecked) {
    const CheckReport no_spawn = check(hall.with(2, 6, ".").with(6, 3, "g"));
    EXPECT_EQ(summary(no_spawn), "ghost 6,3");
    EXPECT_TRUE(no_spawn.notes.at(0).starts_with("the level has no spawn"));
    const CheckReport no_goal = check(hall.with(17, 6, ".").with(19, 2, "."));
    EXPECT_EQ(summary(no_goal), "leak 20,2");
    EXPECT_TRUE(no_goal.notes.at(0).starts_with("the level has no goal"));
}

TEST(Spawn, MayBeTwoPixelsInASolid) {
    EXPECT_EQ(summary(check(hall.level(), {.spawn = Vec2{40, 114}})), "");
    const CheckReport sunk = check(hall.level(), {.spawn = Vec2{40, 115}});
    EXPECT_EQ(summary(sunk), "spawn_in_solid 2,6");
    EXPECT_EQ(status(sunk), "reached");
}

TEST(Spawn, InASolidTouchesOnlyWhatItDoesOnceFreed) {
    Room room = hall.with(17, 6, ".");
    room.objects = "<object name='goal' x='40' y='90'><polyline points='0,24 60,24 60,0'/></object>";
    EXPECT_EQ(status(check(room.level(), {.runner = Runner::topdown(), .spawn = Vec2{40, 115}})), "reached");
}

TEST(Trap, APitTooDeepToJumpOutOf) {
    EXPECT_EQ(summary(check(pit(3, 7), {})), "trap 6,14");
    EXPECT_EQ(summary(check(pit(3, 6), {})), "");
    EXPECT_EQ(summary(check(pit(3, 11), Runner::precision())), "");
    EXPECT_EQ(summary(check(pit(3, 7).with(5, 14, "^^^"), {})), "");
}

TEST(Trap, LedgesInOnePitAreOneFinding) {
    EXPECT_EQ(check(pit(6, 12).with(5, 17, "##"), {}).findings.size(), 1U);
}

} // namespace solid2d::detail::checker
