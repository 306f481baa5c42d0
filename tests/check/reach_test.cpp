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

TEST(Reach, DropsDashesCrawlsAndTakesSpringsAndWinds) {
    EXPECT_EQ(status(check(hall.with(2, 6, ".").with(1, 2, "==================").with(2, 1, "S"), {})), "reached");
    EXPECT_EQ(status(check(pit(17, 2, '.'), {.dash_speed = 600})), "reached");
    const Level tunnel = divided_hall().with(14, 6, ".").level();
    EXPECT_EQ(status(check(tunnel, {.body = {12, 24}})), "impossible");
    EXPECT_EQ(status(check(tunnel, {.body = {12, 24}, .crouch = Shape::footprint(12, 14)})), "reached");
    Room room = cliff(10);
    room.objects = R"(<object type="wall" x="180" y="232" width="16" height="8"><properties>
        <property name="solid2d.spring" type="float" value="600"/></properties></object>)";
    EXPECT_EQ(status(check(room, {})), "reached");
    room.objects = R"(<object x="160" y="40" width="64" height="200"><properties>
        <property name="solid2d.zone.gravity_scale" type="float" value="0.3"/></properties></object>)";
    EXPECT_EQ(status(check(room, {})), "reached");
}

TEST(Reach, AvoidsHazardsAndSaysWhenOnlyOneLeadsOn) {
    const CheckReport jumped = check(hall.with(11, 6, "^^"), {});
    ASSERT_EQ(status(jumped), "reached");
    for (const Vec2 feet : jumped.goals[0].route) {
        EXPECT_FALSE(feet.x > 174 && feet.x < 210 && feet.y > 100);
    }
    for (const Runner& runner : {Runner::platformer(), Runner::topdown()}) {
        const CheckReport waded = check(divided_hall().with(14, 6, "^"), runner);
        EXPECT_EQ(status(waded), "unknown");
        EXPECT_EQ(waded.notes.back(), "goal \"goal\": the only way that was found leads through a hazard");
    }
}

TEST(Reach, WhatOnlyTheGameCanDoIsUnknownAndIsNamed) {
    for (const std::string object :
         {"name='Magic' type='teleporter' width='8' height='8'>", "name='Magic' type='Door' width='8' height='8'>",
          "name='Magic' width='8' height='8'><properties><property name='path' type='object' "
          "value='8'/></properties>"}) {
        Room room = divided_hall();
        room.objects = "<object id='7' x='100' y='100' " + object + "</object>";
        room.objects += object.ends_with("properties>") ? "<object id='8'><polyline points='0,0 90,0'/></object>" : "";
        const CheckReport report = check(room, {});
        EXPECT_EQ(status(report) + summary(report), "unknown");
        EXPECT_NE(report.notes.back().find("\"Magic\" (object 7)"), std::string::npos) << report.notes.back();
    }
}

TEST(Reach, WhatThePlayerCannotGetToExplainsNothingUnlessItTravels) {
    const auto with = [](Room room, const std::string& type, const std::string& place) {
        room.objects += "<object type='" + type + "' " + place + " width='16' height='16'/>";
        return room;
    };
    const std::string beyond = "x='256' y='96'";
    for (const Runner& runner : {Runner::platformer(), Runner::topdown()}) {
        EXPECT_EQ(status(check(with(divided_hall(), "door", beyond), runner)), "impossible");
        EXPECT_EQ(status(check(with(divided_hall(), "door", "x='224' y='96'"), runner)), "unknown");
        EXPECT_EQ(status(check(with(divided_hall(), "boat", beyond), runner)), "unknown");
    }
    EXPECT_EQ(status(check(with(cliff(12), "key", "x='272' y='16'"), {})), "impossible");
    EXPECT_EQ(status(check(with(divided_hall(), "Outdoor_Properties", "x='32' y='96'"), {})), "impossible");
    const CheckReport both = check(with(with(divided_hall(), "door", beyond), "portal", "x='64' y='96'"), {});
    EXPECT_NE(both.notes.back().find("portal"), std::string::npos) << both.notes.back();
}

TEST(Reach, APlayerThatNobodyChoseRulesOutOnlyWhatIsWalledOff) {
    EXPECT_EQ(status(check_level(pit(17, 2, '.').level(), {}).value()), "unknown");
    EXPECT_EQ(status(check_level(divided_hall().level(), {}).value()), "impossible");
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
    const CheckReport report = check(hall.with(11, 6, "HH").level(), {.goals = {"class:ladder"}});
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
    const CheckReport unsearched = check(hall.level(), {.budget = 1});
    EXPECT_EQ(status(unsearched), "unknown");
    EXPECT_EQ(unsearched.notes.back(), "goal \"goal\": the search ran out before it got there");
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

TEST(Spawn, InAHazardIsAWarningAndReachesNothingUnlessItIsMeant) {
    Room room = hall;
    room.objects = "<object type='lava' x='16' y='104' width='48' height='8'/>";
    for (const Runner& runner : {Runner::platformer(), Runner::topdown()}) {
        const CheckReport report = check(room, runner);
        ASSERT_EQ(summary(report), "spawn_in_hazard 2,6");
        EXPECT_EQ(report.findings[0].severity, Severity::warning);
        EXPECT_EQ(report.notes.back(), "goal \"goal\": the only way that was found leads through a hazard");
        const CheckReport meant = check(room.level(), {.runner = runner, .allowed = {FindingKind::spawn_in_hazard}});
        EXPECT_EQ(status(meant) + summary(meant), "reached");
        EXPECT_EQ(summary(check(room.level(), {.runner = runner, .spawn = Vec2{70, 112}})), "");
    }
}

TEST(Trap, APitTooDeepToJumpOutOf) {
    EXPECT_EQ(summary(check(pit(3, 7), {})), "trap 6,14");
    EXPECT_EQ(summary(check(pit(3, 6), {})), "");
    EXPECT_EQ(summary(check(pit(3, 11), Runner::precision())), "");
    EXPECT_EQ(summary(check(pit(3, 7).with(5, 14, "^^^"), {})), "");
}

TEST(Trap, IsMeantIfASelectorPutsAHazardInIt) {
    Room room = pit(3, 7);
    room.objects = "<object type='goo' x='80' y='232' width='8' height='8'/>";
    EXPECT_EQ(summary(check(room, {})), "trap 6,14");
    room.options.hazard = {"class:goo"};
    EXPECT_EQ(summary(check(room, {})), "");
}

TEST(Trap, SlidingOnWallsGainsNoHeight) {
    Runner slider = Runner::precision();
    slider.wall_jump = {};
    EXPECT_EQ(summary(check(pit(3, 9), slider)), "trap 6,16");
    EXPECT_EQ(status(check(cliff(6), slider)), "impossible");
    EXPECT_EQ(status(check(cliff(3), slider)), "reached");
}

TEST(Trap, LedgesInOnePitAreOneFinding) {
    EXPECT_EQ(check(pit(6, 12).with(5, 17, "##"), {}).findings.size(), 1U);
}

} // namespace solid2d::detail::checker
