// The public checker: slices, options and the default player. It has the examples of docs/check.md.
#include "check/player.hpp"
#include "check/rooms.hpp"

#include <cstdio>

namespace solid2d::detail::checker {
namespace {

Level with_properties(const std::string& properties, const std::string& layers = "") {
    return hall.level_of("<properties>" + properties + "</properties>" + layers + hall.layer("name='Walls'", "#", {3}));
}

} // namespace

TEST(CheckPage, ALevelIsCheckedInOneCall) {
    const Level level = hall.with(6, 3, "g").level();
    testing::internal::CaptureStdout();

    const CheckReport report = check_level(level, {.runner = Runner::precision()}).value();
    for (const auto& finding : report.findings) {
        std::printf("%g, %g: %s\n", finding.at.x, finding.at.y, finding.message.c_str());
    }

    EXPECT_TRUE(testing::internal::GetCapturedStdout().starts_with("104, 56: tile 2 has no collider here"));
}

TEST(Checker, SlicesChangeNoResult) {
    const Level level = pit(3, 7).with(2, 1, "g").level();
    const CheckReport whole = check_level(level, {.runner = Runner::platformer()}).value();
    for (const std::uint32_t slice : {0U, 37U}) {
        Checker checker = Checker::start(level, {.runner = Runner::platformer()}).value();
        for (std::uint32_t before = 0; !checker.advance(slice); before = checker.states()) {
            EXPECT_LT(checker.states() - before, whole.states / 2);
            checker = Checker(std::move(checker));
        }
        EXPECT_TRUE(checker.advance());
        EXPECT_EQ(summary(checker.report()), "ghost 2,1; trap 6,14");
        EXPECT_EQ(checker.states(), whole.states);
        EXPECT_EQ(checker.report().goals.at(0).route, whole.goals.at(0).route);
    }
}

TEST(Checker, NamesTheOptionThatIsWrong) {
    const std::vector<std::pair<CheckOptions, std::string>> cases{{{.runner = Runner{.gravity = -1}}, "gravity"},
                                                                  {{.body = Shape::footprint(-1, 4)}, "body"},
                                                                  {{.body = Shape::segment({0, 0}, {4, 0})}, "body"},
                                                                  {{.crouch = Shape::footprint(10, 20)}, "crouch"},
                                                                  {{.spawn = Vec2{1e30, 0}}, "spawn"},
                                                                  {{.goals = {"name:nobody"}}, "goal"},
                                                                  {{.allow = {static_cast<FindingKind>(99)}}, "allow"},
                                                                  {{.budget = 0}, "budget"}};
    for (const auto& [options, word] : cases) {
        const Result<CheckReport> report = check_level(hall.level(), options);
        ASSERT_FALSE(report.ok()) << word;
        EXPECT_NE(report.error().message.find(word), std::string::npos) << report.error().message;
    }
    EXPECT_EQ(summary(check_level(Level()).value()), "");
}

TEST(DefaultPlayer, TakesSettingsInEitherSpelling) {
    const Level level = with_properties("<property name='solid2d.airJumps' value='2'/>"
                                        "<property name='solid2d_wall_jump' value='10,20.5'/>");
    const Player player = choose_player({.changes = {{"wallJump.away", {30.0}}}}, level).value();
    EXPECT_EQ(player.runner.air_jumps, 2);
    EXPECT_EQ(player.runner.wall_jump.away, 30);
    EXPECT_EQ(player.runner.wall_jump.up, 20.5);

    const FileSource files{[](const std::string& path) -> Result<std::string> {
        return path == "rules.json"
                   ? Result<std::string>(R"({"runner": {"airJumps": 3, "wallJump": {"away": 1, "up": 2}}})")
                   : Error{ErrorKind::missing_file, path};
    }};
    const std::string map = "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'/>";
    const Runner runner = *load_level("a.tmx", map, files, {.rules = "rules.json"}).value().runner();
    EXPECT_EQ(runner.air_jumps, 3);
    EXPECT_EQ(runner.wall_jump.up, 2);
}

TEST(DefaultPlayer, IsTopDownOnAFloorThatFillsTheMapAndThenSeesNoLips) {
    const auto checked = [](const std::string& backdrop) {
        const Room room = hall.with(5, 7, "x");
        return check_level(room.level_of(room.layer(backdrop, "", {}, 1) + room.layer("name='Tiles'", "#x", {9, 10})))
            .value();
    };
    EXPECT_EQ(summary(checked("name='Sky'")), "lip 5,7");
    EXPECT_EQ(summary(checked("name='Ground'")), "");
    const Room no_spawn = hall.with(5, 7, "x").with(2, 6, ".");
    const Level level = no_spawn.level_of(no_spawn.layer("name='Tiles'", "#x", {9, 10}));
    EXPECT_EQ(summary(check_level(level).value()), "");
    EXPECT_EQ(summary(check(level, {})), "lip 5,7");
}

TEST(NoFloor, IsTheOneFindingAndSaysWhatToPass) {
    const Room room = hall.with(9, 5, "==");
    const Level level = room.level_of(room.layer("name='Calque 1'", "#", {2}) + room.layer("name='Planks'", "=", {6}));
    for (const std::optional<Vec2> spawn : {std::optional<Vec2>(), std::optional(Vec2{60, 100})}) {
        const CheckReport report = check(level, {.spawn = spawn});
        ASSERT_EQ(report.findings.size(), 1U);
        EXPECT_EQ(report.findings[0].kind, FindingKind::no_floor);
        EXPECT_EQ(report.findings[0].severity, Severity::error);
        EXPECT_EQ(report.findings[0].fix, "pass --solid 'layer:Calque 1'");
        EXPECT_EQ(report.states, 0U);
    }
    EXPECT_EQ(summary(check(level, {.runner = Runner::topdown()})), "");
    EXPECT_EQ(summary(check(level, {.allowed = {FindingKind::no_floor}})).find("no_floor"), std::string::npos);
}

TEST(NoFloor, IsNotASpawnAboveAPit) {
    const Room room = pit(3, 2, '.').with(1, 7, ".").with(6, 2, "S");
    EXPECT_EQ(summary(check(room.level_of(room.layer("name='Walls'", "#", {3})), {})), "");
}

} // namespace solid2d::detail::checker
