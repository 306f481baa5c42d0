#include "scenes.hpp"

namespace scenes {

using Texts = std::vector<std::string>;

/// Two objects called "coin" and a "door", in a row at y = 0.
const Files room{{"levels/room.tmj", R"({"type": "map", "orientation": "orthogonal", "width": 8, "height": 1,
    "tilewidth": 16, "tileheight": 16, "tilesets": [], "layers": [{"type": "objectgroup", "name": "things", "objects": [
      {"id": 1, "name": "coin", "x": 20, "y": 0, "width": 4, "height": 16},
      {"id": 2, "name": "coin", "x": 40, "y": 0, "width": 4, "height": 16},
      {"id": 3, "name": "door", "x": 64, "y": 0, "width": 16, "height": 16}]}]})"}};
const std::string room_keys = R"({"path": "../levels/room.tmj", "solid": "name:door", "trigger": ["name:coin"]})";

TEST(Replay, PrintsTheDocumentedLine) {
    const Replayed run(with_p("", R"({"frames": 1, "do": [{"body": "p", "move": [20, 0.5]}]})",
                              R"(, {"name": "wall", "box": [20, -50, 10, 100]})"));
    ASSERT_EQ(run.lines.size(), 1U);
    std::string line = run.lines[0];
    line.replace(line.find("hash") + 8, 16, "H");
    EXPECT_EQ(line, R"({"frame": 1, "hash": "H", "bodies": {"p": {"at": [10, 0.5], "velocity": [0, 0], )"
                    R"("on_ground": false, "hit_wall_x": true, "hit_wall_y": false, "hit_ceiling": false, )"
                    R"("stuck": false}}, "collisions": [["p", "wall"]], "events": []})");
}

TEST(Replay, NumbersReadBackExactlyAndZeroHasNoSign) {
    Replayed run(with_p(R"(, "at": [0.30000000000000004, -0.0], "velocity": [-0.0, 1e-300])", R"({"frames": 1})"));
    EXPECT_EQ(run.at("p").x, 0.1 + 0.2);
    EXPECT_EQ(run.body("p")["velocity"].point().y, 1e-300);
    EXPECT_EQ(run.lines[0].find("-0"), std::string::npos);
}

TEST(Replay, NamesStayText) {
    Replayed run(R"("bodies": [{"name": "a\"\\\né", "type": "trigger", "circle": [0, 0, 1]}],
                    "script": [{"frames": 1}])");
    EXPECT_TRUE(run.body("a\"\\\né"));
}

TEST(Replay, OnceOnlyActionsHappenOnceAndMovesEachFrameInOrder) {
    Replayed run(with_p("", R"({"frames": 3, "do": [{"body": "p", "teleport": [100, 0], "move": [1, 0]},
                                                    {"body": "p", "move": [0, 2]}]}, {"frames": 2})"));
    EXPECT_EQ(run.at("p", 3), (Vec2{103, 6}));
    EXPECT_EQ(run.at("p", 5), (Vec2{103, 6}));
}

TEST(Replay, ARunnerRestsWhileItsBodyIsNoCharacter) {
    Replayed run(with_p(R"(, "runner": {"gravity": 3600})", R"({"frames": 1},
        {"frames": 2, "do": [{"body": "p", "type": "none", "input_x": 1}]},
        {"frames": 1, "do": [{"body": "p", "type": "character"}]})"));
    EXPECT_EQ(run.at("p", 3), (Vec2{0, 1}));
    EXPECT_GT(run.at("p", 4).y, 1);
}

TEST(Replay, RestoreBringsBackARemovedBodyWithItsRunnerAndTakesAwayAnAddedOne) {
    Replayed run(with_p(R"(, "runner": {"gravity": 3600})", R"({"frames": 2, "do": [{"save": true}]},
        {"frames": 1, "do": [{"body": "p", "remove": true},
                             {"add": {"name": "q", "type": "dynamic", "circle": [0, 0, 1]}}]},
        {"frames": 2, "do": [{"restore": true}]})"));
    EXPECT_FALSE(run.body("p", 3));
    EXPECT_TRUE(run.body("q", 3));
    EXPECT_FALSE(run.body("q", 4));
    EXPECT_EQ(run.at("p", 5), (Vec2{0, 3}));
    EXPECT_EQ(run.frame(5)["hash"].string(), run.frame(2)["hash"].string());
}

TEST(Replay, ATopDownRunnerComesToRestWhenItsInputEnds) {
    Replayed run(with_p(R"(, "runner": {"preset": "topdown", "horizontal_speed": 60})",
                        R"({"frames": 5, "do": [{"body": "p", "input_y": 1}]}, {"frames": 2})"));
    EXPECT_EQ(run.at("p"), (Vec2{0, 5}));
    EXPECT_EQ(run.body("p")["velocity"].point(), Vec2{});
}

TEST(Replay, TheExitOfARemovedBodyHasItsNameThoughAnotherTookItsSlot) {
    Replayed run(with_p("", R"({"frames": 1}, {"frames": 1, "do": [{"body": "zone", "remove": true},
                                {"add": {"name": "next", "type": "trigger", "circle": [99, 0, 1]}}]})",
                        R"(, {"name": "zone", "type": "trigger", "circle": [0, 0, 5]})"));
    EXPECT_EQ(run.events(), (Texts{"1 enter p zone", "2 exit p zone"}));
}

TEST(Replay, BoundsParentsAndReportMasks) {
    Replayed run(R"("bounds": [-50, -50, 100, 100], )" +
                 with_p(R"(, "mask": 1, "report_mask": 2)", R"({"frames": 3, "do": [{"body": "p", "move": [20, 0]}]})",
                        R"(, {"name": "grass", "box": [25, 0, 2, 10], "layer": 2},
                           {"name": "sword", "type": "trigger", "parent": "p", "at": [0, 20], "circle": [0, 0, 1]})"));
    EXPECT_EQ(run.events(), (Texts{"1 enter p grass", "2 exit p grass", "3 out_of_bounds p null"}));
    EXPECT_EQ(run.at("sword"), (Vec2{60, 20}));
}

TEST(Replay, ALegendAddsTilesThatCanBeSet) {
    Replayed run(R"("tiles": {"size": 10, "rows": ["", "#"],
                              "legend": {">": {"kind": "one_way", "one_way_direction": "left"}}}, )" +
                 with_p("", R"({"frames": 1, "do": [{"set_tile": [3, 0, ">"]}, {"body": "p", "move": [50, 0]}]})"));
    EXPECT_EQ(run.at("p"), (Vec2{20, 0}));
    EXPECT_EQ(run.frame(1)["collisions"].at(0).at(1).string(), "tiles");
}

TEST(Replay, QueriesAreAnsweredAfterEachFrame) {
    Replayed run(with_p("", R"({"frames": 2, "do": [{"body": "p", "move": [10, 0]}, {"query": [0, 5], "cast": [40, 0]},
                                {"query": [25, 5]}, {"query": [19, 5], "circle": [0, 0, 3]}]})"));
    const Node answers = run.frame(2)["queries"];
    EXPECT_EQ(answers.at(0).at(0)["time"].number(), 0.5);
    EXPECT_EQ(answers.at(1).at(0)["name"].string(), "p");
    EXPECT_EQ(answers.at(2).at(0)["depth"].number(), 2);
    EXPECT_EQ(run.frame(1)["queries"].at(1).size(), 0U);
}

TEST(Replay, ALevelsBodiesHaveDistinctNamesAndTakeActions) {
    const std::string script = R"({"frames": 1, "do": [{"body": "p", "move": [100, 0]}]},
        {"frames": 1, "do": [{"body": "door", "remove": true}, {"body": "p", "move": [100, 0]}]})";
    Replayed run(R"("level": )" + room_keys + ", " + with_p("", script), room);
    EXPECT_EQ(run.events(), (Texts{"1 enter p coin", "1 exit p coin", "1 enter p coin#2", "1 exit p coin#2"}));
    EXPECT_EQ(run.at("p", 1), (Vec2{54, 0}));
    EXPECT_EQ(run.at("p", 2), (Vec2{154, 0}));
}

TEST(Replay, LevelsCanBeStreamed) {
    const std::string move = R"({"body": "p", "move": [100, 0]}]})";
    const std::string add = R"({"frames": 1, "do": [{"add_level": )" + room_keys + "}, " + move;
    const std::string remove = R"({"frames": 1, "do": [{"remove_level": "../levels/room.tmj"}, )" + move;
    Replayed run(with_p("", add + ", " + remove + ", " + add), room);
    EXPECT_EQ(run.at("p", 1), (Vec2{54, 0}));
    EXPECT_EQ(run.at("p", 2), (Vec2{154, 0}));
    EXPECT_TRUE(run.body("coin", 3));
}

TEST(Replay, RestoreBringsBackTheLevelsThatWereThere) {
    const std::string add = R"({"frames": 1, "do": [{"add_level": )" + room_keys + R"(}, {"save": true}]})";
    const std::string remove = R"({"frames": 1, "do": [{"remove_level": "../levels/room.tmj"}]})";
    Replayed run(with_p("", add + ", " + remove + R"(, {"frames": 1, "do": [{"restore": true}]}, )" + remove), room);
    EXPECT_TRUE(run.body("coin", 3));
    EXPECT_FALSE(run.body("coin", 4));
    EXPECT_EQ(run.frame(3)["hash"].string(), run.frame(1)["hash"].string());
}

TEST(Replay, ARunnersWarningNamesItsBody) {
    const Replayed run(with_p(R"(, "runner": {"jump_strength": 5})", ""));
    ASSERT_EQ(run.warnings.size(), 1U);
    EXPECT_NE(run.warnings[0].find("(body \"p\")"), std::string::npos);
}

// Never edit this fixture: it stands for the scenes that users have kept.
TEST(Replay, AVersion1SceneStillOpens) {
    std::string last;
    const auto keep = [&](std::string_view line) { last = line; };
    ASSERT_TRUE(solid2d::run_scene(SOLID2D_SOURCE_DIR "/tests/scene/version_1.json", keep));
    EXPECT_TRUE(last.starts_with(R"({"frame": 125,)")) << last;
    EXPECT_NE(last.find(R"("hero": {"at": [116, 32])"), std::string::npos) << last;
}

} // namespace scenes
