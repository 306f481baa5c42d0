// Compound names, and properties that say what they mean in words.
#include "drawn_levels.hpp"
#include "level/hazards.hpp"

namespace solid2d::level_tests {
namespace {

/// The kind of the one collider, or "none".
std::string kind_in(const std::string& content) {
    const std::vector<std::string> found = verdicts(load(tmx(tileset() + content)));
    return found.empty() ? "none" : found[0].substr(0, found[0].find(':'));
}

std::string object_called(const std::string& name, const std::string& content = "") {
    return "<object name='" + name + "' width='8' height='8'>" + content + "</object>";
}

TEST(Words, CountInsideALayersName) {
    for (const char* name :
         {"Outer walls", "Walls level 2", "WALLS_dungeon", "Wall_Red", "SolidTiles", "Collide", "Obstacles"}) {
        EXPECT_EQ(kind_in(layer(name, "1")), "solid") << name;
    }
    EXPECT_EQ(kind_in(layer("Rope_Ladders", "1")), "ladder");
    EXPECT_EQ(kind_in(layer("JumpThrough", "1")), "one_way");
    EXPECT_EQ(kind_in(layer("Wooden one-way platforms", "1")), "one_way");
}

TEST(Words, DoNotCountAsPartOfAWordOrOfAnotherThingsName) {
    for (const char* name :
         {"Wallpaper", "WallPaper", "Background walls", "BGWalls", "BackGround Wall", "walls_decor", "Wall tops",
          "Wall hangings", "NonSolid", "Enemy walls", "Walls and ladders", "Floor and walls", "Moving Platforms"}) {
        EXPECT_EQ(kind_in(layer(name, "1")), "none") << name;
    }
    for (const char* name : {"WallText", "wall torch", "OneWayDoor", "SecretWall"}) {
        EXPECT_EQ(kind_in(objects("Things", object_called(name))), "none") << name;
    }
    for (const char* name : {"Red_Wall", "wall_left", "SolidBlock", "Wall 3"}) {
        EXPECT_EQ(kind_in(objects("Things", object_called(name))), "solid") << name;
    }
}

TEST(Words, ACompoundTakesNothingFromWhatItsAuthorMarked) {
    const std::string drawn_tile = "<tile id='0'>" + objects("", "<object width='8' height='8'/>") + "</tile>";
    const std::string two = tileset(drawn_tile + replaced(drawn_tile, "id='0'", "id='1'"));
    EXPECT_THAT(verdicts(load(tmx(two + layer("Shallow water", "1")))), ElementsAre("solid: tile shape"));
    EXPECT_THAT(verdicts(load(tmx(two + layer("Obstacles", "1,2,3")))),
                ElementsAre("solid: tile shape", "solid: tile shape"));
    EXPECT_EQ(verdicts(load(tmx(tileset() + layer("Platforms", "1") + layer("Side walls", "1")))).size(), 2);
}

TEST(Words, ALayersStrayPropertyMakesNoActorsOfItsTiles) {
    const std::string set = tileset("<tile id='0'>" + objects("", "<object width='8' height='8'/>") + "</tile>");
    EXPECT_THAT(verdicts(load(tmx(set + layer("Front", "1", property("actor", "toad"))))),
                ElementsAre("solid: tile shape"));
}

TEST(Words, CollisionMayBeSpeltAsText) {
    for (const auto& [text, kind] : std::map<std::string, std::string>{{"Solid", "solid"},
                                                                       {"wall", "solid"},
                                                                       {"one-way", "one_way"},
                                                                       {"Platform", "one_way"},
                                                                       {"ladder", "ladder"},
                                                                       {"sensor", "trigger"},
                                                                       {"mauve", "none"}}) {
        EXPECT_EQ(kind_in(objects("Things", object_called("", property("collision", text)))), kind) << text;
    }
    EXPECT_EQ(kind_in(objects("Walls", object_called("", property("collision", "None")))), "none");
}

bool has_a_spawn(const std::string& content, const std::string& layer_name = "Things") {
    return load(tmx(objects(layer_name, content))).value().spawn().ok();
}

TEST(Words, TheSpawnIsThePlayersAndNoOneElses) {
    for (const char* name :
         {"Start_Point", "hero-spawn", "PlayerSpawnPos", "Starting position", "Player 1", "knight-spawn"}) {
        EXPECT_TRUE(has_a_spawn(object_called(name))) << name;
    }
    for (const char* name :
         {"potion spawner", "enemy spawn", "FireStarter", "Start button", "Player death zone", "path start"}) {
        EXPECT_FALSE(has_a_spawn(object_called(name))) << name;
    }
    EXPECT_FALSE(has_a_spawn(repeated(object_called("wolf spawn"), 2)));
    EXPECT_FALSE(has_a_spawn(object_called("start"), "Buttons"));
    EXPECT_TRUE(has_a_spawn(object_called(""), "Player"));
    EXPECT_FALSE(has_a_spawn(repeated(object_called(""), 2), "Player"));
}

TEST(Words, AValueThatNamesAnAreaIsNoWallOnACollisionLayer) {
    const auto picture = [](const char* name) {
        return picture_of(load(drawn_project({{"#a."}}, "Collisions", {{"", "#"}, {name, "a"}})));
    };
    for (const char* name : {"lava", "Pit", "CheckPoint", "Level_Exit", "Trigger2", "KillZone"}) {
        EXPECT_EQ(picture(name), Rows{"#.."}) << name;
    }
    for (const char* name : {"Spikes", "SpikePit", "LavaRock", "Pit_Edge", "Exit_Wall", "Pulpit"}) {
        EXPECT_EQ(picture(name), Rows{"##."}) << name;
    }
}

TEST(Words, ArtAndDenialsAreNoHazards) {
    const auto harms = [](const char* name) { return detail::is_hazard({}, {.name = name}); };
    for (const char* name : {"Lava Background", "BGLava", "spikes_decor", "no damage", "nonlethal", "Fake spikes"}) {
        EXPECT_FALSE(harms(name)) << name;
    }
    for (const char* name : {"Lava", "floorspikes", "Spikes no collision", "NonSolid lava", "Volcano lava"}) {
        EXPECT_TRUE(harms(name)) << name;
    }
}

} // namespace
} // namespace solid2d::level_tests
