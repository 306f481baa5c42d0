// Tiled's classes and typed properties, resolved as Tiled resolves them.
#include "support.hpp"

namespace solid2d::level_tests {
namespace {

const std::string project = R"({"objectTypesFile": "../old/types", "propertyTypes": [
  {"name": "Crate", "type": "class", "members": [{"name": "solid", "type": "bool", "value": true},
    {"name": "sound", "type": "file", "value": "thud.wav"},
    {"name": "loot", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "int", "value": 2}]}]},
  {"name": "Backdrop", "type": "class", "members": [{"name": "solid", "type": "bool", "value": false}]},
  {"name": "Lock", "type": "class", "members": [{"name": "key", "type": "object", "value": 0},
    {"name": "tune", "type": "list", "value": [{"type": "string", "value": "a"}, {"type": "string", "value": "b"}]}]},
  {"name": "Kind", "type": "enum", "storageType": "int", "values": ["Solid", "OneWay", "None"]}]})";

Level with_classes(const std::string& map, Files files = {}) {
    files.insert({{"game/project", project}, {"old/types", "<objecttypes/>"}});
    return load_level("maps/a", map, source_of(files), {.project = "game/project"}).value();
}

std::string json_map(const std::string& objects) {
    return R"({"type": "map", "width": 4, "height": 4, "tilewidth": 16, "tileheight": 16,
               "layers": [{"type": "objectgroup", "name": "a", "objects": [)" +
           objects + "]}]}";
}

TEST(TiledClasses, AnObjectsClassBeatsItsTilesClassButNotItsTilesProperties) {
    const std::string set = tileset("<tile id='0' type='Crate'/><tile id='1' type='Backdrop'/><tile id='2'>" +
                                    property("solid", "true") + "</tile>");
    const Level level = with_classes(
        tmx(set + objects("a", "<object gid='1' type='Backdrop' y='16'/><object gid='2' type='Crate' x='16' y='16'/>"
                               "<object gid='3' type='Backdrop' x='32' y='16'/><object gid='1' x='48' y='16'/>")));
    EXPECT_THAT(boxes(level), ElementsAre(Rect{16, 0, 16, 16}, Rect{32, 0, 16, 16}, Rect{48, 0, 16, 16}));
    EXPECT_FALSE(level.objects()[0].properties.contains("sound"));
}

TEST(TiledClasses, JsonAndXmlAgreeOnReferencesAndListsInsideAClassValue) {
    const std::string json =
        json_map(R"({"id": 7}, {"id": 8, "properties": [{"name": "lock", "type": "class", "propertytype": "Lock",
        "value": {"key": 7, "tune": [{"type": "int", "value": 5}]}}]})");
    const std::string xml = tmx(objects(
        "a", R"(<object id="7"/><object id="8"><properties><property name="lock" type="class" propertytype="Lock">
        <properties><property name="key" type="object" value="7"/><property name="tune" type="list"><item type="int" value="5"/></property>
        </properties></property></properties></object>)"));
    for (const std::string& map : {json, xml}) {
        const LevelObject door = with_classes(map).objects().at(1);
        EXPECT_EQ(door.properties, (Properties{{"lock.key", "7"}, {"lock.tune.0", 5.0}}));
        EXPECT_THAT(door.references.at("lock.key"), ElementsAre(0));
    }
}

TEST(TiledClasses, AListReplacesItsDefault) {
    const Level level =
        with_classes(json_map(R"({"type": "Crate", "properties": [{"name": "loot", "type": "list", "value": []}]},
                                                 {"type": "Crate"})"));
    EXPECT_FALSE(level.objects()[0].properties.contains("loot.0"));
    EXPECT_EQ(level.objects()[1].properties.at("loot.1"), Property{2.0});
}

TEST(TiledClasses, AnEnumThatIsSavedAsANumberStillSaysWhatCollides) {
    const std::string object =
        R"({"width": 8, "height": 8, "properties": [{"name": "collision", "type": "int", "propertytype": "Kind", "value": 0}]})";
    EXPECT_THAT(verdicts(with_classes(
                    json_map(object + "," + replaced(object, "0}", "1}") + "," + replaced(object, "0}", "2}")))),
                ElementsAre("solid: object property collision=Solid", "one_way: object property collision=OneWay"));
}

TEST(TiledClasses, TheObjectTypesOfOlderVersionsAreRead) {
    for (
        const char* types :
        {R"(<objecttypes><objecttype name="Rock"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>)",
         R"([{"name": "Rock", "properties": [{"name": "solid", "type": "bool", "value": true}]}])"}) {
        EXPECT_THAT(
            verdicts(with_classes(json_map(R"({"type": "Rock", "width": 8, "height": 8})"), {{"old/types", types}})),
            ElementsAre("solid: object property solid"));
    }
    EXPECT_THAT(with_classes(json_map(""), {{"old/types", "?"}}).warnings(), Contains(HasSubstr("old/types")));
}

TEST(TiledClasses, ATemplatesFilesAndTileAreGivenInTheMapsTerms) {
    const Files files{
        {"maps/parts/bell.tx", R"(<template><tileset firstgid="1" source="../set.tsx"/><object gid="2" type="Crate">
                         <properties><property name="ring" type="file" value="../../sounds/ring.wav"/></properties></object></template>)"},
        {"maps/set.tsx", "<tileset tilewidth='16' tileheight='16'/>"}};
    const std::string map = tmx(tileset() + "<tileset firstgid='10' source='set.tsx'/>" +
                                objects("a", "<object template='parts/bell.tx'/>"));
    const LevelObject bell = with_classes(map, files).objects().at(0);
    EXPECT_EQ(bell.properties.at("ring"), Property{"../sounds/ring.wav"});
    EXPECT_EQ(bell.properties.at("sound"), Property{"../game/thud.wav"});
    EXPECT_EQ(bell.tile, 11);
}

TEST(TiledClasses, SidecarsHideNeitherTheProjectNorAWorldsMaps) {
    const std::string room = json_map(R"({"type": "Crate", "width": 8, "height": 8})");
    FileSource files = source_of({{"a.tiled-project", project}, {"r_0_0.tmj", room}, {"r_1_0.tmj", room}});
    files.list = [](const std::string&) {
        return std::vector<std::string>{"._a.tiled-project", "a.tiled-project", "._r_0_0.tmj", "r_0_0.tmj",
                                        "r_0_0.tmj.meta",    "r_1_0.tmj",       "r_1_0.png"};
    };
    const std::string world =
        R"json({"patterns": [{"regexp": "r_(\\d+)_(\\d+)", "multiplierX": 64, "multiplierY": 64}]})json";
    EXPECT_THAT(boxes(load_level("all.world", world, files).value()), ElementsAre(Rect{0, 0, 8, 8}, Rect{64, 0, 8, 8}));
}

} // namespace
} // namespace solid2d::level_tests
