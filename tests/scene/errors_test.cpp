#include "scenes.hpp"

namespace scenes {

void expect_refused(const std::string& keys, std::initializer_list<const char*> words) {
    const Replayed run(keys);
    EXPECT_TRUE(run.lines.empty()) << keys;
    EXPECT_TRUE(run.error.message.starts_with("tests/a.json: ")) << run.error.message;
    for (const char* word : words) {
        EXPECT_NE(run.error.message.find(word), std::string::npos) << word << " is not in: " << run.error.message;
    }
}

/// After a frame that is in order.
std::string then(const std::string& actions) {
    return with_p("", R"({"frames": 1}, {"frames": 1, "do": [)" + actions + "]}");
}

TEST(SceneErrors, UnknownKeysAtEveryDepth) {
    expect_refused(R"("gravty": [0, 1])", {"gravty", "gravity"});
    expect_refused(R"("tiles": {"row": []})", {"tiles", "\"row\""});
    expect_refused(R"("level": {"path": "a", "solids": []})", {"level", "solids"});
    expect_refused(R"("bodies": [{"name": "rock", "boxx": [0, 0, 1, 1]}])", {"bodies[0]", "boxx", "rock"});
    expect_refused(with_p(R"(, "runner": {"coyote": 1})", ""), {"runner", "\"coyote\"", "coyote_time", "\"p\""});
    expect_refused(with_p("", R"({"frames": 1, "does": []})"), {"script[0]", "does"});
    expect_refused(then(R"({"body": "p", "save": true})"), {"script[1].do[0]", "save"});
    expect_refused(then(R"({"jump": true})"), {"jump", "body"});
    expect_refused(with_p(R"(, "mask": 1, "mask": 2)", ""), {"mask", "twice"});
}

TEST(SceneErrors, OfSeekAndFindPath) {
    expect_refused(then(R"({"body": "p", "seek": [0, 0]})"), {"seek", "runner", "speed", "\"p\""});
    expect_refused(then(R"({"body": "p", "seek": "q", "runner": {"preset": "topdown"}})"), {"no body \"q\""});
    expect_refused(then(R"({"body": "p", "speed": 5})"), {"speed", "seek"});
    expect_refused(then(R"({"find_path": [[0, 0], [1, 1]]})"), {"find_path", "shape"});
    expect_refused(then(R"({"find_path": [[0, 0]], "circle": [0, 0, 1]})"), {"find_path", "x2"});
    expect_refused(then(R"({"budget": 3})"), {"budget", "find_path"});
    expect_refused(R"("hazards": {"layers": 1})", {"hazards", "mask"});
}

TEST(SceneErrors, BadValuesNameThePlaceAndTheBody) {
    expect_refused(with_p(R"(, "at": [1])", ""), {"bodies[0].at", "\"p\""});
    expect_refused(with_p(R"(, "at": [1e300, 0])", ""), {"bodies[0]", "\"p\""});
    expect_refused(with_p(R"(, "layer": -1)", ""), {"layer", "\"p\""});
    expect_refused(with_p(R"(, "circle": [0, 0, 1])", ""), {"compound", "\"p\""});
    expect_refused(with_p(R"(, "runner": {"preset": "racing"})", ""), {"racing", "\"p\""});
    expect_refused(with_p(R"(, "runner": {"gravity": 0})", ""), {"gravity", "\"p\""});
    expect_refused(R"("bodies": [{"name": "o", "circle": [0, 0, -1]}])", {"radius", "\"o\""});
    expect_refused(R"("bodies": [{"name": "o", "circle": [0, 0, 1], "type": "ghost"}])", {"ghost", "kinematic"});
    expect_refused(R"("bodies": [{"name": "o", "circle": [0, 0, 1], "runner": {}}])", {"character", "\"o\""});
    expect_refused(R"("bodies": [{"name": "o"}])", {"shape", "\"o\""});
    expect_refused(R"("bodies": [{"circle": [0, 0, 1]}])", {"name"});
    expect_refused(R"("bodies": {})", {"bodies"});
    expect_refused(with_p("", "", R"(, {"name": "p", "circle": [0, 0, 1]})"), {"bodies[1]", "already", "\"p\""});
    expect_refused(R"("tiles": {"rows": ["##", "#x"]})", {"rows[1]", "\"x\"", "column 1"});
    expect_refused(R"("tiles": {"size": 0, "rows": []})", {"size"});
    expect_refused(R"("dt": -1)", {"dt"});
}

TEST(SceneErrors, ALateErrorGivesNoFrames) {
    expect_refused(then(R"({"body": "q", "move": [1, 0]})"), {"script[1].do[0]", "no such body", "\"q\""});
    expect_refused(then(R"({"body": "p", "remove": true}, {"body": "p", "drop": true})"), {"do[1]", "removed"});
    expect_refused(then(R"({"body": "p", "input_x": 1})"), {"runner", "\"p\""});
    expect_refused(then(R"({"body": "p", "move": [1e300, 0]})"), {"frame 2", "\"p\""});
    expect_refused(then(R"({"body": "p", "response": "stop"})"), {"move"});
    expect_refused(then(R"({"restore": true})"), {"save"});
    expect_refused(then(R"({"set_tile": [0, 0, "#"]})"), {"tiles"});
    expect_refused(then(R"({"remove_level": "gone.tmx"})"), {"gone.tmx"});
}

TEST(SceneErrors, LimitsAreNamed) {
    expect_refused(R"("script": [{"frames": 1e12}])", {"frames", "1000000"});
    expect_refused(R"("script": [{"frames": 600000}, {"frames": 600000}])", {"limit", "1000000"});
    std::string rows = '"' + std::string(5000, '#') + '"';
    std::string bodies = "0";
    for (int i = 0; i < 100000; ++i) {
        rows += i < 5000 ? ", \"\"" : "";
        bodies += ",0";
    }
    expect_refused(R"("tiles": {"rows": [)" + rows + "]}", {"limit", "16777216"});
    expect_refused(R"("bodies": [)" + bodies + "]", {"limit", "100000"});
}

TEST(SceneErrors, VersionsAndFilesThatAreNoScene) {
    const auto message = [](const char* text) { return solid2d::run_scene("a.json", text, {}, {}).error().message; };
    EXPECT_NE(message(R"({"version": 2, "new": 1})").find("version 1, not 2"), std::string::npos);
    EXPECT_NE(message("{}").find("version"), std::string::npos);
    for (const char* text : {"", "[]", "7", "null", R"({"version": 1, "bodies": [)"}) {
        EXPECT_TRUE(message(text).starts_with("a.json: ")) << text;
    }
}

TEST(SceneErrors, AMissingFileKeepsItsKind) {
    const Replayed run(R"("level": {"path": "../levels/gone.tmx"})");
    EXPECT_EQ(run.error.kind, solid2d::ErrorKind::missing_file);
    EXPECT_NE(run.error.message.find("levels/gone.tmx"), std::string::npos);
    EXPECT_EQ(solid2d::run_scene("no/such/scene.json", {}).error().kind, solid2d::ErrorKind::missing_file);
}

} // namespace scenes
