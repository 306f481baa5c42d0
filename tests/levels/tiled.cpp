#include "support.hpp"

namespace solid2d::level_tests {
namespace {

const std::string corner_shape =
    "<tile id='0'><objectgroup><object x='4' y='6' width='1' height='1'/></objectgroup></tile>";
const std::string tall_tiles = tileset("<tileoffset x='3' y='-2'/>" + corner_shape, "tilewidth='16' tileheight='32'");

TEST(Tiled, ReadsAWholeMap) {
    const Level level = load_level(fixture("tiled/cave.tmx")).value();
    EXPECT_EQ(level.spawn().value(), (Vec2{24, 48}));
    EXPECT_EQ(level.bounds(), (Rect{0, 0, 96, 64}));
    EXPECT_EQ(level.background_color(), 0x102030);
    EXPECT_THAT(boxes(level, ColliderKind::one_way),
                ElementsAre(Rect{16, 16, 16, 16}, Rect{32, 16, 16, 16}, Rect{104, 22, 20, 0}));
    EXPECT_THAT(verdicts(level), Contains("solid: tile property solid").Times(7)) << "from the project's class Rock";
    EXPECT_THAT(boxes(level), Contains(Rect{104, 0, 10, 10})) << "in a hidden group, with both offsets";
    EXPECT_TRUE(covers(level, {78, 46}));
    EXPECT_FALSE(covers(level, {65, 33})) << "above the slope, where only its anchor is";
    EXPECT_THAT(level.warnings(), Contains(HasSubstr("art/cave.png is missing")));
}

TEST(Tiled, ObjectsHaveTheirPropertiesReferencesAndPaths) {
    const Level level = load_level(fixture("tiled/cave.tmx")).value();
    const LevelObject& lever = level.objects().at(4);
    EXPECT_EQ(lever.position, (Vec2{10, 48}));
    EXPECT_EQ(lever.properties, (Properties{{"opens", "4"},
                                            {"note", "two\nlines"},
                                            {"loot.0", 3.0},
                                            {"loot.1", "key"},
                                            {"lock.turns", 2.0},
                                            {"lock.rusty", true}}));
    EXPECT_THAT(lever.references.at("opens"), ElementsAre(3));
    EXPECT_THAT(level.objects().at(1).path, ElementsAre(Vec2{104, 22}, Vec2{124, 22}));
}

TEST(Tiled, ATemplateUsesItsOwnTilesetsAndYieldsToAnExplicitZero) {
    const Level level = load_level(fixture("tiled/cave.tmx")).value();
    const LevelObject& crate = level.objects().at(3);
    EXPECT_EQ(crate.name, "crate");
    EXPECT_EQ(crate.properties, (Properties{{"weight", 2.5}}));
    EXPECT_EQ(crate.bounds, (Rect{64, 0, 32, 32}));
    EXPECT_THAT(boxes(level), Contains(Rect{68, 8, 24, 24}));
}

TEST(Tiled, EveryEncodingGivesTheSameCells) {
    const Level level = load_level(fixture("tiled/encodings.tmx")).value();
    const auto& layers = detail::colliders_of(level).tile_layers;
    ASSERT_EQ(layers.size(), 6);
    for (const auto& tiles : layers) {
        std::vector<std::tuple<int, int, std::uint32_t>> cells;
        detail::for_each_cell(*tiles.chunks.at(0), [&](Cell cell, std::uint16_t index) {
            cells.emplace_back(cell.column, cell.row, tiles.palette[index].key);
        });
        EXPECT_EQ(cells, (decltype(cells){{0, 0, 1}, {2, 0, 0x80000002}, {1, 1, 1}, {2, 1, 1}})) << tiles.name;
    }
}

TEST(Tiled, ShapesFollowFlipsOnAnOversizedTileWithAnOffset) {
    const std::vector<std::pair<std::uint32_t, Vec2>> cases{{0x0, {7, -12}}, {0x8, {14, -12}}, {0x4, {7, 7}},
                                                            {0xC, {14, 7}},  {0x2, {9, 2}},    {0xA, {28, 2}},
                                                            {0x6, {9, 9}},   {0xE, {28, 9}}};
    for (const auto& [flips, corner] : cases) {
        const Level level = load(tmx(tall_tiles + layer("art", std::to_string(flips << 28 | 1)))).value();
        EXPECT_THAT(boxes(level), ElementsAre(Rect{corner.x, corner.y, 1, 1})) << flips;
    }
}

TEST(Tiled, TileObjectsScaleFlipTurnAndAlign) {
    const auto box = [](const std::string& tiles, const std::string& attributes) {
        return boxes(
            load(tmx(tiles + objects("props", "<object x='96' y='96' width='32' height='48' " + attributes + "/>")))
                .value());
    };
    EXPECT_THAT(box(tall_tiles, "gid='1'"), ElementsAre(Rect{110, 54, 2, 1.5}));
    EXPECT_THAT(box(tall_tiles, "gid='2147483649' rotation='90'"), ElementsAre(Rect{136.5, 124, 1.5, 2}));
    EXPECT_THAT(box(replaced(tall_tiles, "firstgid", "objectalignment='center' firstgid"), "gid='1'"),
                ElementsAre(Rect{94, 78, 2, 1.5}));
}

TEST(Tiled, TilesCanBeFittedToTheGrid) {
    const std::string large = "tilewidth='32' tileheight='64' tilerendersize='grid'";
    EXPECT_THAT(boxes(load(tmx(tileset(corner_shape, large) + layer("art", "1"))).value()),
                ElementsAre(Rect{2, 1.5, 0.5, 0.25}));
    EXPECT_THAT(boxes(load(tmx(tileset("", large + " fillmode='preserve-aspect-fit'") + layer("Walls", "1"))).value()),
                ElementsAre(Rect{4, 0, 8, 16}));
}

TEST(Tiled, AGidIsLookedUpOnlyInItsOwner) {
    const std::string second = replaced(tileset(), "firstgid='1'", "firstgid='3'");
    EXPECT_THAT(boxes(load(tmx(second + tileset(corner_shape) + layer("art", "3,1"))).value()),
                ElementsAre(Rect{20, 6, 1, 1}));
}

TEST(Tiled, AShapeThatFillsItsCellTakesTheFastPath) {
    const std::string full =
        "<tile id='0'><objectgroup><object><polygon points='0,0 0,16 16,16 16,0'/></object></objectgroup></tile>";
    const Level level = load(tmx(tileset(full) + layer("art", "1"))).value();
    EXPECT_FALSE(detail::colliders_of(level).tile_layers.at(0).palette.at(1).parts.at(0).shape);
}

Level walls(const std::string& content, const std::string& grid = square_grid) {
    return load(tmx(objects("Walls", content), grid)).value();
}

TEST(Tiled, EveryKindOfObjectKeepsItsShape) {
    EXPECT_THAT(boxes(walls("<object x='10' y='10' width='20' height='4' rotation='90'/>")),
                ElementsAre(Rect{6, 10, 4, 20}));
    EXPECT_EQ(colliders(walls("<object width='20' height='20'><ellipse/></object>")).at(0).pieces.at(0).radius, 10);
    EXPECT_EQ(colliders(walls("<object width='30' height='8'><capsule/></object>")).at(0).pieces.at(0).radius, 4);
    EXPECT_THAT(boxes(walls("<object x='1' y='2' width='20'/>")), ElementsAre(Rect{1, 2, 20, 0}));
    EXPECT_THAT(colliders(walls("<object x='1'/><object width='9' height='9'><text>hi</text></object>")), IsEmpty());

    const Level oval = walls("<object width='200' height='20'><ellipse/></object>");
    EXPECT_THAT(boxes(oval), ElementsAre(Rect{0, 0, 200, 20}));
    EXPECT_TRUE(covers(oval, {160, 17.9})) << "the curve passes (160, 18)";
    EXPECT_FALSE(covers(oval, {160, 18.1}));

    const Level cup = walls("<object><polygon points='0,0 10,0 10,20 20,20 20,0 30,0 30,30 0,30'/></object>");
    EXPECT_TRUE(covers(cup, {15, 25}));
    EXPECT_FALSE(covers(cup, {15, 10}));
}

TEST(Tiled, ANegativeSizeReachesTheOtherWay) {
    const auto bounds = [](const std::string& size, const std::string& form) {
        return boxes(walls("<object x='8' y='8' " + size + ">" + form + "</object>"));
    };
    for (const std::string form : {"", "<ellipse/>", "<capsule/>"}) {
        EXPECT_THAT(bounds("width='-8' height='-8'", form), ElementsAre(Rect{0, 0, 8, 8})) << form;
        EXPECT_THAT(bounds("width='-4' height='8'", form), ElementsAre(Rect{4, 8, 4, 8})) << form;
    }
}

TEST(Tiled, AClosedPolylineIsFilledOnATileButNotAsAnObject) {
    const std::string ring = "<object><polyline points='0,0 16,0 16,16 0,0'/></object>";
    EXPECT_FALSE(covers(walls(ring), {12, 4}));
    EXPECT_TRUE(covers(load(tmx(tileset("<tile id='0'>" + objects("", ring) + "</tile>") + layer("art", "1"))).value(),
                       {12, 4}));
}

TEST(Tiled, EachOrientationPutsItsCellsWhereTiledDrawsThem) {
    const auto cell_1_1 = [](const std::string& attributes) {
        const std::string cells =
            "<layer name='Walls' width='2' height='2'><data encoding='csv'>0,0,0,1</data></layer>";
        const Found found =
            colliders(load(tmx(tileset() + cells, "width='2' height='2' tilewidth='32' tileheight='16' " + attributes))
                          .value())
                .at(0);
        return std::pair{found.bounds, static_cast<int>(found.pieces.at(0).points.size())};
    };
    EXPECT_EQ(cell_1_1("orientation='isometric'"), (std::pair{Rect{16, 16, 32, 16}, 4}));
    EXPECT_EQ(cell_1_1("orientation='staggered' staggerindex='odd'"), (std::pair{Rect{48, 8, 32, 16}, 4}));
    EXPECT_EQ(cell_1_1("orientation='staggered' staggerindex='even'"), (std::pair{Rect{32, 8, 32, 16}, 4}));
    EXPECT_EQ(cell_1_1("orientation='hexagonal' staggeraxis='x' hexsidelength='16'"),
              (std::pair{Rect{24, 24, 32, 16}, 6}));
    EXPECT_EQ(cell_1_1("orientation='oblique' skewx='4'"), (std::pair{Rect{36, 16, 36, 16}, 4}));
}

TEST(Tiled, IsometricObjectsAndTileShapesAreProjected) {
    const std::string grid = "orientation='isometric' width='2' height='2' tilewidth='32' tileheight='16'";
    EXPECT_THAT(boxes(walls("<object x='16' y='16' width='16' height='16'/>", grid)),
                ElementsAre(Rect{16, 16, 32, 16}));
    const std::string block = tileset("<grid orientation='isometric' width='32' height='16'/><tile id='0'>" +
                                          objects("", "<object width='16' height='16'/>") + "</tile>",
                                      "tilewidth='32' tileheight='48'");
    EXPECT_THAT(boxes(load(tmx(block + layer("art", "1"), grid)).value()), ElementsAre(Rect{16, 0, 32, 16}));
}

TEST(Tiled, ReadsJsonFromBeforeVersion12) {
    const Result<Level> level = load(R"({"version": 1, "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tileproperties": {"0": {"collides": "true"}},
                      "tiles": {"1": {"objectgroup": {"objects": [{"width": 4, "height": 4, "properties": {"ladder": true}}]}}}}],
        "layers": [{"type": "tilelayer", "name": "a", "width": 2, "height": 1, "data": [1, 2]}]})");
    EXPECT_THAT(verdicts(level), ElementsAre("solid: tile property collides", "ladder: shape property ladder"));
}

TEST(Tiled, AWorldPlacesItsMapsAndThoseThatItsPatternsMatch) {
    const Level world = load_level(fixture("tiled/game.world")).value();
    EXPECT_EQ(world.spawn().value(), (Vec2{-176, 48}));
    // Row -1 of the infinite hexagonal map is odd, and so is shifted.
    EXPECT_THAT(boxes(world), AllOf(Contains(Rect{650 - 24, -480 - 12, 16, 16}), Contains(Rect{686, -452, 8, 24})));
    EXPECT_EQ(load_levels(fixture("tiled/game.world")).value().at(1).name(), "room_1_-1");
    EXPECT_EQ(load_level(fixture("tiled/game.world"), {.level = "cave"}).value().bounds(), (Rect{-200, 0, 96, 64}));
    EXPECT_THAT(error_of(load_level(fixture("tiled/game.world"), {.level = "attic"})), HasSubstr("room_1_-1.tmj"));
}

} // namespace
} // namespace solid2d::level_tests
