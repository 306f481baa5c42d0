// Warnings about a level's solids, and that the rule which each suggests works.
#include "level/advice.hpp"
#include "drawn_levels.hpp"
#include "level/summary.hpp"

namespace solid2d::level_tests {
namespace {

/// The level's colliders once its advice is taken, which must be `expected` and leave no warning.
Rows advised(const std::string& bytes, const std::string& expected) {
    const std::optional<LevelAdvice> advice = load(bytes).value().advice();
    if (!advice) {
        return {"no advice"};
    }
    EXPECT_EQ(advice->option + " " + advice->selector, expected);
    LevelOptions options;
    (advice->option == "solid" ? options.solid : options.ignore) = {advice->selector};
    const Result<Level> mended = load(bytes, options);
    EXPECT_THAT(mended->warnings(), IsEmpty());
    return picture_of(mended);
}

TEST(Advice, OnePlankDoesNotSilenceIt) {
    const Legend layers{{"Sky", ".S"}, {"Calque 1", "#"}, {"Walls", "="}};
    for (const Rows& rows :
         {side_view, Rows{".S......", ".=......", "........", "########"}, Rows{".=......", "........", "########"}}) {
        EXPECT_EQ(advised(drawn_map(rows, layers), "solid layer:Calque 1"), with_solid(rows, "#="));
    }
    const Level level = load(drawn_map(side_view, layers)).value();
    EXPECT_EQ(detail::LevelAccess::data(level).fault->kind, detail::LevelFault::Kind::no_floor);
}

TEST(Advice, NamesTheFloorAndNotTheGrassOrTheSky) {
    const Rows rows{"..S.....", ",,,,,...", "########", "########"};
    EXPECT_EQ(advised(drawn_map(rows, {{"a", ".S,#"}, {"b", "#"}, {"c", ","}}), "solid layer:b"),
              with_solid(rows, "#"));
}

TEST(Advice, LeavesLaddersAndWaterAlone) {
    const Rows rows{".S.H....", "#a#H~~a#"};
    const Legend values{{"Sol", "#"}, {"Mur", "a"}, {"Ladder", "H"}, {"Water", "~"}};
    EXPECT_EQ(advised(drawn_project({rows}, "Grid", values), "solid unmarked:Grid"), (Rows{"...H....", "###H..##"}));
}

TEST(Advice, BringsBackShapesThatALayersNameDropped) {
    const std::string drawn_tile = "<tile id='0'>" + objects("", "<object width='16' height='16'/>") + "</tile>";
    EXPECT_EQ(advised(drawn_map(side_view, {{"Actors", "#"}}, "", drawn_tile), "solid shapes:Actors"),
              with_solid(side_view, "#"));
}

TEST(Advice, AGuessWithNoSureWordForItIsMadeAndTold) {
    const std::string project = drawn_project({side_view}, "IntGrid", {{"", "#"}, {"Stone", "="}});
    EXPECT_EQ(picture_of(load(project)), with_solid(side_view, "#="));
    EXPECT_EQ(advised(project, "solid layer:IntGrid"), with_solid(side_view, "#="));
}

TEST(Advice, FreesASpawnThatIsBuried) {
    const std::string drawn_tile = "<tile id='0'>" + objects("", "<object width='16' height='16'/>") + "</tile>";
    EXPECT_EQ(advised(drawn_map(from_above, {{"Tiles", ",S#"}, {"Walls", "#"}}, "", drawn_tile), "ignore layer:Tiles"),
              with_solid(from_above, "#"));
    const Rows hut{"#####...", "#,,,#...", "#,S,#...", "#####..."};
    EXPECT_EQ(advised(drawn_project({hut}, "Collisions", {{"", "#"}, {"Planks", ",S"}}), "ignore value:2"),
              with_solid(hut, "#"));
}

TEST(Advice, NoRuleIsSuggestedThatWouldBuryThePlayer) {
    const Level level = load(drawn_map(from_above, {{"Ground", ",S#"}, {"Over", "#"}},
                                       objects("Things", "<object type='exit' width='8' height='8'/>")))
                            .value();
    EXPECT_FALSE(level.advice());
    EXPECT_THAT(level.warnings(), ElementsAre(HasSubstr("nothing is solid")));
    EXPECT_EQ(advised(drawn_map(from_above, {{"Ground", ",S"}, {"Hedge", "#"}}), "solid layer:Hedge"),
              with_solid(from_above, "#"));
}

TEST(Advice, IsInTheTermsOfWhereItIsRead) {
    using detail::Terms;
    const auto rule = [](Terms terms) { return detail::rule_in(terms, "solid", R"x(layer:$(a) 'b' "c")x"); };
    EXPECT_EQ(rule(Terms::command), R"x(--solid 'layer:$(a) '\''b'\'' "c"')x");
    EXPECT_EQ(rule(Terms::cpp), R"x(.solid = {"layer:$(a) 'b' \"c\""})x");
    EXPECT_EQ(rule(Terms::python), R"x(solid="layer:$(a) 'b' \"c\"")x");
    EXPECT_EQ(rule(Terms::javascript), R"x(solid: ['layer:$(a) \'b\' "c"'])x");
    EXPECT_EQ(rule(Terms::json), R"x("solid": ["layer:$(a) 'b' \"c\""])x");
}

TEST(Advice, EveryCellAndShapeWithNoColliderHasAReason) {
    const std::string tiles =
        "<tile id='0' type='water'/><tile id='1' type='coin'>" + objects("", "<object width='8' height='8'/>") +
        "</tile><tile id='2'>" +
        objects("", "<object width='8' height='8'/><object type='anchor' width='2' height='2'/>") + "</tile>";
    const Level level = load(tmx(tileset(tiles) + layer("Art", "1,2,3,4,4") + objects("Marks", "<object/>"))).value();
    std::vector<std::string> lines;
    for (const detail::LayerSummary& summary : detail::summarize(detail::LevelAccess::data(level))) {
        for (const detail::LayerOutcome& one : summary.outcomes) {
            lines.push_back(
                detail::format_text("{} {}{}|{}", one.count, one.of_shapes ? "shape: " : "", one.rule, one.selector));
        }
    }
    EXPECT_THAT(lines, ElementsAre("1 tile shape|", "2 no rule speaks of it|unmarked:Art", "1 tile class coin|tile:2",
                                   "1 tile class water|tile:1", "1 shape: shape class anchor|", "1 a point or text|"));
}

TEST(Advice, ABlockUnderTheSpawnDoesNotHideTheFloorBesideIt) {
    const Rows rows{"............", ".S..........", "===#########", "===#########"};
    for (const std::string name : {"Ground", "Terrain", "Floor", "Main"}) {
        EXPECT_EQ(advised(drawn_map(rows, {{name, "#"}, {"Walls", "="}}), "solid layer:" + name),
                  with_solid(rows, "#="));
    }
    EXPECT_EQ(advised(drawn_project({rows}, "Grid", {{"Dirt", "#"}, {"Wall", "="}}), "solid unmarked:Grid"),
              with_solid(rows, "#="));
    const Rows islands{".S..........", "===..##..##.", "............"};
    EXPECT_EQ(advised(drawn_map(islands, {{"Ground", "#"}, {"Walls", "="}}), "solid layer:Ground"),
              with_solid(islands, "#="));
}

TEST(Advice, SaysWhyASelectorDoesNothing) {
    const std::string map = drawn_map(side_view, {{"Walls", "#"}, {"Lifts", "="}},
                                      objects("Coins", "<object type='coin' x='40' y='8'><point/></object>") +
                                          objects("Doors", "<object type='door' width='8' height='8'/>"),
                                      "<tile id='0' type='wall'/><tile id='1' type='crate'/><tile id='2' type='key'/>");
    const auto warnings = [&](const LevelOptions& options) { return load(map, options).value().warnings(); };
    EXPECT_THAT(warnings({.trigger = {"class:coin"}}),
                ElementsAre(R"("class:coin" does nothing: it picks only points or texts, which have no area)"));
    EXPECT_THAT(warnings({.hazard = {"layer:Coins"}}), ElementsAre(HasSubstr("only points")));
    EXPECT_THAT(warnings({.lift = {"layer:Lifts"}}), ElementsAre(HasSubstr("only objects can move")));
    EXPECT_THAT(warnings({.dynamic = {"class:crate"}}), ElementsAre(HasSubstr("only objects can move")));
    EXPECT_THAT(warnings({.solid = {"shapes:Lifts"}}), ElementsAre(HasSubstr("has collision shapes")));
    EXPECT_THAT(warnings({.solid = {"unmarked:Walls"}}), ElementsAre(HasSubstr("a word of its own")));
    EXPECT_THAT(warnings({.trigger = {"class:door", "class:key", "layer:Lifts"}}), IsEmpty());
    EXPECT_THAT(warnings({.ignore = {"class:coin"}}), IsEmpty());
    EXPECT_THAT(warnings({.dynamic = {"class:coin"}}), IsEmpty());
}

} // namespace
} // namespace solid2d::level_tests
