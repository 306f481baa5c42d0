#include "drawn_levels.hpp"

namespace solid2d::level_tests {
namespace {

const std::string planks = drawn_map(side_view, {{"a", "#"}, {"b", "="}});

Result<Level> with_rules(const std::string& rules, LevelOptions options = {}) {
    options.rules = "rules.json";
    return load(planks, options, {{"rules.json", rules}});
}

TEST(RulesFile, ItsSelectorsNeedNotMatchAndTheOptionsOverruleThem) {
    const std::string rules = R"({"solid": ["layer:a", "class:Door"], "ignore": "layer:b"})";
    EXPECT_EQ(picture_of(with_rules(rules)), with_solid(side_view, "#"));
    EXPECT_THAT(with_rules(rules).value().warnings(), IsEmpty());
    EXPECT_EQ(picture_of(with_rules(rules, {.solid = {"layer:b"}})), with_solid(side_view, "#="));
}

TEST(RulesFile, GivesThePlayer) {
    for (const std::string body : {R"("6x9")", "[6, 9]", R"({"box": [-3, -9, 6, 9]})"}) {
        const Level level =
            with_rules(R"({"runner": {"preset": "precision", "air_jumps": 2}, "body": )" + body + "}").value();
        EXPECT_EQ(level.body()->bounds(), (Rect{-3, -9, 6, 9}));
        EXPECT_EQ(level.runner()->air_jumps, 2);
        EXPECT_EQ(level.runner()->coyote_time, Runner::precision().coyote_time);
    }
}

TEST(RulesFile, PlacesTheLevelUnlessTheCallDoes) {
    const Level level = with_rules(R"({"solid": ["layer:a", "layer:b"], "offset": [100, 0], "layer": 2,
                                       "layer_by_name": {"b": 4, "absent": 8}})")
                            .value();
    EXPECT_EQ(level.spawn().value(), (Vec2{124, 48}));
    const auto floor_for = [&](const LevelPlacement& placement, std::uint32_t mask) {
        World world;
        world.add_level(level, placement).value();
        return world.cast_ray({188, 0}, {0, 100}, {.mask = mask}).value().value_or(Hit{}).point.y;
    };
    EXPECT_EQ(floor_for({}, 4), 16);
    EXPECT_EQ(floor_for({}, 2), 64);
    EXPECT_EQ(floor_for({.layer = 8}, 8), 64);
}

TEST(RulesFile, ALevelMayNameItAndItMayNameTheProject) {
    const std::string map = tmx(property("solid2d.rules", "../game/rules.json") +
                                objects("a", "<object type='Crate' width='8' height='8'/>"));
    const FileSource files = source_of({{"game/rules.json", R"({"project": "types"})"},
                                        {"game/types", R"({"propertyTypes": [{"name": "Crate", "type": "class",
                                           "members": [{"name": "solid", "type": "bool", "value": true}]}]})"},
                                        {"other.json", R"({"ladder": "class:Crate"})"}});
    EXPECT_THAT(verdicts(load_level("maps/a.tmx", map, files)), ElementsAre("solid: object property solid"));
    EXPECT_THAT(verdicts(load_level("maps/a.tmx", map, files, {.rules = "other.json"})),
                ElementsAre("ladder: --ladder class:Crate"));
    EXPECT_THAT(error_of(load(map)), AllOf(HasSubstr("solid2d.rules"), HasSubstr("game/rules.json")));
}

TEST(RulesFile, AScenesLevelMayNameIt) {
    const std::string scene = R"({"version": 1, "level": {"path": "map", "rules": "rules.json"}})";
    const auto warnings = [&](const std::string& rules) {
        return run_scene("in/scene.json", scene, source_of({{"in/map", planks}, {"in/rules.json", rules}}),
                         [](std::string_view) {})
            .value();
    };
    EXPECT_THAT(warnings(R"({"solid": "layer:a"})"), IsEmpty());
    EXPECT_THAT(warnings("{}"), ElementsAre(HasSubstr(R"(add "solid": ["layer:a"])")));
}

TEST(RulesFile, MistakesAreNamed) {
    for (const auto& [rules, cause] :
         std::map<std::string, std::string>{{R"({"soild": []})", "unknown key \"soild\""},
                                            {R"({"solid": "Ground"})", "is not a selector"},
                                            {R"({"body": "tall"})", "body"},
                                            {R"({"body": [0, 4]})", "body"},
                                            {R"({"offset": [1e99, 0]})", "offset"},
                                            {R"({"runner": {"gravty": 1}})", "gravty"},
                                            {R"({"rules": "rules.json"})", "another"},
                                            {"<map/>", "JSON object"}}) {
        EXPECT_THAT(error_of(with_rules(rules)), AllOf(HasSubstr("rules.json"), HasSubstr(cause)));
    }
}

} // namespace
} // namespace solid2d::level_tests
