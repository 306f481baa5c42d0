#include "support.hpp"

namespace solid2d::level_tests {
namespace {

const std::string drawn = objects("", "<object width='8' height='8'/>");

/// The verdicts on one tile, given its attributes and content, on a layer with this name and content.
std::vector<std::string> judged(const std::string& tile, const std::string& layer_name,
                                const std::string& on_layer = "", const LevelOptions& options = {}) {
    return verdicts(load(tmx(tileset("<tile id='0' " + tile + "</tile>") + layer(layer_name, "1", on_layer)), options));
}

TEST(Rules, EachPropertyWordMakesASolid) {
    for (const std::string word : {"solid", "Collides", "collide", "collidable", "collision", "BLOCKED"}) {
        EXPECT_THAT(judged(">" + property(word, "true"), "art"), ElementsAre("solid: tile property " + word));
        EXPECT_THAT(judged(">" + property(word, "False") + drawn, "Walls"), IsEmpty());
    }
    EXPECT_THAT(judged(">" + property("bodyType", "static"), "art"),
                ElementsAre("solid: tile property bodyType=static"));
    EXPECT_THAT(judged(">" + property("bodyType", "dynamic") + drawn, "art"), IsEmpty());
}

TEST(Rules, ATilesPropertiesBeatItsLayersWhichBeatNames) {
    EXPECT_THAT(judged(">" + property("one_way", "1"), "art", property("solid", "true")),
                ElementsAre("one_way: tile property one_way"));
    EXPECT_THAT(judged(">" + property("solid", "true"), "art", property("solid", "false")),
                ElementsAre("solid: tile property solid"));
    EXPECT_THAT(judged("type='wall'>" + drawn, "Walls", property("solid", "false")), IsEmpty());
}

TEST(Rules, DenyingOneKindLeavesAWallSolid) {
    EXPECT_THAT(judged(">" + property("ladder", "false"), "Walls"), ElementsAre("solid: layer name Walls"));
    EXPECT_THAT(judged(">" + property("ladder", "false"), "Ladders"), IsEmpty());
    EXPECT_THAT(judged(">" + property("oneway", "false"), "One-Ways"), ElementsAre("solid: layer name One-Ways"));
}

TEST(Rules, AClassBeatsItsLayersName) {
    EXPECT_THAT(judged("type='Ladder'>", "My collision 2"), ElementsAre("ladder: tile class Ladder"));
    EXPECT_THAT(judged("class='water'>" + drawn, "Walls"), IsEmpty());
    EXPECT_THAT(judged("type='platform'>", "Collisions"), ElementsAre("one_way: tile class platform"));
    EXPECT_THAT(judged("type='platform'>", "art"), IsEmpty());
    EXPECT_THAT(judged(">", "Wall shadows"), IsEmpty());
    EXPECT_THAT(judged(">", "No collision"), IsEmpty());
}

TEST(Rules, DrawnShapesAreSolidExceptOnCoinsAndActors) {
    EXPECT_THAT(judged(">" + drawn, "art"), ElementsAre("solid: tile shape"));
    EXPECT_THAT(judged(">" + drawn, "Coins"), IsEmpty());
    EXPECT_THAT(judged("type='Enemy'>" + drawn, "art"), IsEmpty());
    EXPECT_THAT(
        judged(">" + property("actor", "bat") + replaced(drawn, "<object ", "<object type='collision' "), "art"),
        IsEmpty());
}

TEST(Rules, TheShapesOfOneTileMayDifferInKind) {
    const std::string shapes =
        objects("", "<object type='one_way' width='16' height='2'/><object y='8' width='8' height='8'/>");
    EXPECT_THAT(judged(">" + shapes, "art"), ElementsAre("solid: tile shape", "one_way: shape class one_way"));
}

TEST(Rules, AOneWayMayNameItsDirection) {
    const Level level = load(tmx(tileset() + layer("art", "1", property("oneway", "left")))).value();
    EXPECT_EQ(detail::colliders_of(level).tile_layers.at(0).palette.at(1).parts.at(0).one_way_direction,
              Direction::left);
}

TEST(Rules, PlatformsAreSolidOnlyIfNothingElseIsMarked) {
    const std::string platforms = tileset() + layer("Platforms", "1");
    EXPECT_THAT(verdicts(load(tmx(platforms + layer("Ladders", "1")))),
                ElementsAre("solid: layer name Platforms", "ladder: layer name Ladders"));
    EXPECT_THAT(verdicts(load(tmx(platforms + layer("Walls", "1")))), ElementsAre("solid: layer name Walls"));
    EXPECT_THAT(verdicts(load(tmx(platforms + layer("Rocks", "1")), {.solid = {"layer:rocks"}})),
                ElementsAre("solid: layer name Platforms", "solid: --solid layer:rocks"));
}

TEST(Rules, WhenNothingIsSolidTheWarningGivesARuleThatWorks) {
    const std::string map = tmx(tileset() + layer("Sky", "1") + layer("Ground", "1"));
    EXPECT_THAT(load(map).value().warnings(),
                ElementsAre(AllOf(HasSubstr("\"Sky\", \"Ground\""), HasSubstr(R"(.solid = {"layer:Ground"})"))));
    EXPECT_THAT(load(map, {.solid = {"layer:Ground"}}).value().warnings(), IsEmpty());
}

TEST(Rules, TheUserOverrulesTheFile) {
    const std::string spike = "type='Spike'>" + property("solid", "false");
    EXPECT_THAT(judged(spike, "Big Rocks", "", {.solid = {"layer:big_rocks"}}),
                ElementsAre("solid: --solid layer:big_rocks"));
    EXPECT_THAT(judged(spike, "a", "", {.solid = {"layer:a"}, .trigger = {"class:spike"}}),
                ElementsAre("trigger: --trigger class:spike"));
    EXPECT_THAT(judged(spike, "a", "", {.solid = {"tile:1"}, .ignore = {"layer:a"}}), IsEmpty());
    EXPECT_THAT(judged(">" + property("stuff", "Ice"), "a", "", {.one_way = {"property:stuff=ice"}}),
                ElementsAre("one_way: --one-way property:stuff=ice"));
    EXPECT_THAT(judged(">", "Forêt", "", {.ladder = {"layer:FORÊT"}}), ElementsAre("ladder: --ladder layer:FORÊT"));
    EXPECT_THAT(verdicts(load(tmx(tileset() + "<group name='Cliffs'>" + layer("a", "1") + "</group>"),
                              {.solid = {"layer:cliffs"}})),
                ElementsAre("solid: --solid layer:cliffs"));
}

TEST(Rules, ASelectorMayPickALayersTilesWithShapesOrWithNoMarks) {
    const std::string map = tmx(tileset("<tile id='0'>" + drawn + "</tile><tile id='1' type='ladder'/>") +
                                layer("Coins", "1,2,3") + layer("Walls", "1,3"));
    EXPECT_THAT(
        verdicts(load(map, {.solid = {"unmarked:Coins"}, .trigger = {"shapes:Coins"}, .ignore = {"unmarked:Walls"}})),
        ElementsAre("trigger: --trigger shapes:Coins", "ladder: tile class ladder", "solid: --solid unmarked:Coins",
                    "solid: layer name Walls"));
    EXPECT_EQ(boxes(load(map, {.trigger = {"shapes:*"}}).value(), ColliderKind::trigger).size(), 2);
    EXPECT_THAT(error_of(load(map, {.solid = {"shapes:Wals"}})), HasSubstr("choose a layer from \"Coins\", \"Walls\""));
}

TEST(Rules, ASelectorMayGiveAOneWayItsDirection) {
    const auto direction = [](const std::string& selector) {
        const Level level =
            load(tmx(tileset() + layer("Gates", "1", property("oneway", "down"))), {.one_way = {selector}}).value();
        return detail::colliders_of(level).tile_layers.at(0).palette.at(1).parts.at(0).one_way_direction;
    };
    EXPECT_EQ(direction("left:layer:Gates"), Direction::left);
    EXPECT_EQ(direction("layer:Gates"), Direction::down);
}

TEST(Rules, ASelectorThatMatchesNothingListsWhatThereIs) {
    EXPECT_THAT(judged(">", "Ground", "", {.solid = {"layer:Wals"}}),
                ElementsAre(AllOf(HasSubstr("Wals"), HasSubstr("\"Ground\""))));
    EXPECT_THAT(judged("type='Rock'>", "a", "", {.ignore = {"class:x"}}), ElementsAre(HasSubstr("\"Rock\"")));
    EXPECT_THAT(judged(">", "Ground", "", {.solid = {"Ground"}}), ElementsAre(HasSubstr("is not a selector")));
}

TEST(Rules, AnUnmatchedSelectorCanBeAllowed) {
    const Level level =
        load(tmx(tileset() + layer("Walls", "1")), {.trigger = {"class:Coin"}, .allow_unmatched = true}).value();
    EXPECT_THAT(level.warnings(), ElementsAre(HasSubstr("class:Coin")));
}

TEST(Rules, TheSurestSpawnWinsAndIsNoWall) {
    const Level level = load(tmx(objects("Collision", "<object name='hero' width='4' height='4'/><object "
                                                      "type='Player_Start' x='10' width='8' height='20'/>")))
                            .value();
    EXPECT_EQ(level.spawn().value(), (Vec2{14, 20}));
    EXPECT_THAT(colliders(level), IsEmpty());
    EXPECT_THAT(error_of(load(tmx("")).value().spawn()), HasSubstr("no spawn"));
}

int triggers_entered(const LevelOptions& options) {
    World world{load(tmx(tileset() + layer("Gold", "1,1,1")), options).value()};
    const BodyId hero =
        world.add({.type = BodyType::character, .position = {-20, 12}, .shape = Shape::footprint(4, 4)}).value();
    world.move(hero, {64, 0}).value();
    world.step(0.01).value();
    return static_cast<int>(std::ranges::count(world.events(), EventKind::enter, &Event::kind));
}

TEST(Rules, TriggerTilesAreOneTriggerOrOneEach) {
    EXPECT_EQ(triggers_entered({.trigger = {"layer:Gold"}}), 1);
    EXPECT_EQ(triggers_entered({.trigger_per_cell = {"layer:Gold"}}), 3);
}

TEST(Rules, ATileSetLaterIsJudgedLikeTheOthers) {
    World world{load_level(fixture("tiled/cave.tmx")).value()};
    world.set_tile(world.find_tile_layer("Ground").value(), {0, 0}, 6).value();
    EXPECT_EQ(world.cast_ray({8, -10}, {0, 20}).value()->point, (Vec2{8, 4}));
}

TEST(Rules, TheSeamBetweenTwoLevelsIsNotFelt) {
    const Level strip = load(tmx(tileset() + layer("Walls", "1,1"))).value();
    World world{strip};
    world.add_level(strip, {.offset = {32, 0}}).value();
    const BodyId hero =
        world.add({.type = BodyType::character, .position = {8, 0}, .shape = Shape::footprint(8, 8)}).value();
    world.move(hero, {48, 5}).value();
    EXPECT_EQ(world.position(hero).value(), (Vec2{56, 0}));
}

} // namespace
} // namespace solid2d::level_tests
