// Files as people really save them, and files that are broken or hostile.
#include "support.hpp"

namespace solid2d::level_tests {
namespace {

Files cave_files(const std::string& folder) {
    return {{folder + "cave.tsx", fixture_bytes("tiled/cave.tsx")},
            {folder + "crate.tx", fixture_bytes("tiled/crate.tx")}};
}

TEST(Files, AByteOrderMarkAndCrlfChangeNothing) {
    for (const std::string name : {"tiled/cave.tmx", "tiled/game.world", "ldtk/game.ldtk", "tilemap_editor/map.json"}) {
        const auto as_on_windows = [](const std::string& path) -> Result<std::string> {
            const Result<std::string> bytes = detail::read_file(path);
            return bytes ? Result<std::string>{"\xEF\xBB\xBF" + replaced(bytes.value(), "\n", "\r\n")} : bytes.error();
        };
        const auto list = [](const std::string&) {
            return std::vector<std::string>{"room_1_-1.tmj", "game.tiled-project"};
        };
        const Level level =
            load_level(fixture(name), as_on_windows(fixture(name)).value(), {as_on_windows, list}).value();
        EXPECT_EQ(boxes(level), boxes(load_level(fixture(name)).value())) << name;
    }
}

TEST(Files, ReferencesMayHaveBackslashesSpacesAndAccents) {
    const std::string clean = fixture_bytes("tiled/cave.tmx");
    const std::string map =
        replaced(replaced(clean, "cave.tsx", "..\\Forêt 1\\cave.tsx"), "crate.tx", "./../Forêt 1//crate.tx");
    EXPECT_EQ(boxes(load_level("jeu/cartes/A.TMX", map, source_of(cave_files("jeu/Forêt 1/"))).value()),
              boxes(load(clean, {}, cave_files("")).value()));
}

TEST(Files, PathsResolveAsTheEditorsDo) {
    EXPECT_EQ(detail::resolve_path("", "../../a"), "../../a");
    EXPECT_EQ(detail::resolve_path("./", "../a"), "./../a");
    EXPECT_EQ(detail::resolve_path("https://example.org/maps/", "../a"), "https://example.org/a");
    EXPECT_EQ(detail::resolve_path("maps/", "C:\\art\\a"), "C:/art/a");
}

TEST(Files, AMissingFileCanBeFetchedAndTheLoadTriedAgain) {
    const Result<Level> level = load(fixture_bytes("tiled/cave.tmx"));
    ASSERT_FALSE(level.ok());
    EXPECT_EQ(level.error().kind, ErrorKind::missing_file);
    EXPECT_EQ(level.error().message, "map: line 3, <tileset> source: cave.tsx: not there");
    EXPECT_EQ(load_level(fixture("none.tmx")).error().kind, ErrorKind::missing_file);
}

TEST(Files, EveryCutOffFileIsRefused) {
    for (const std::string name : {"tiled/cave.tmx", "tilemap_editor/map.json"}) {
        const std::string bytes = fixture_bytes(name);
        for (std::size_t size = 0; size + 2 < bytes.size(); size += 7) {
            EXPECT_THAT(error_of(load(bytes.substr(0, size), {}, cave_files(""))), testing::StartsWith("map: "))
                << size;
        }
    }
}

TEST(Files, AWrongFileIsNamedForWhatItIs) {
    EXPECT_THAT(error_of(load_level(fixture("tiled/cave.tsx"))), HasSubstr("a Tiled tileset, not a level"));
    EXPECT_THAT(error_of(load_level(fixture("tiled"))), HasSubstr("cannot be read as a file"));
    EXPECT_THAT(error_of(load("[1, 2]")), HasSubstr("not a Tiled map"));
    EXPECT_THAT(error_of(load("\x89PNG")), HasSubstr("neither XML nor JSON"));
    EXPECT_THAT(error_of(load("{\n\"a\": ]")), HasSubstr("line 2, column 6"));
    EXPECT_THAT(error_of(load(tmx(""), {.level = "One"})), HasSubstr("`level` is for LDtk"));
}

TEST(Files, BadValuesAreNamedWithTheirPlace) {
    EXPECT_THAT(error_of(load(tmx("\n" + objects("a", "\n<object x='NaN'/>")))),
                HasSubstr("line 3, <object> x: must be a number, not \"NaN\""));
    EXPECT_THAT(error_of(load(tmx("", "tilewidth='0' tileheight='8'"))), HasSubstr("tilewidth"));
    EXPECT_THAT(error_of(load(tmx("", square_grid + " orientation='round'"))),
                HasSubstr("\"round\" is not orthogonal"));
    EXPECT_THAT(error_of(load(tmx(layer("Walls", "1,x")))), HasSubstr("layer \"Walls\": cell 1, \"x\""));
    EXPECT_THAT(error_of(load(tmx(replaced(layer("Walls", "1,1"), "height='1'", "height='2'")))),
                HasSubstr("needs 4 cells, but the data has 2"));
}

TEST(Files, ATemplateThatNamesItselfIsRefused) {
    EXPECT_THAT(error_of(load(tmx(objects("a", "<object template='t.tx'/>")), {},
                              {{"t.tx", "<template><object template='./t.tx'/></template>"}})),
                HasSubstr("t.tx names itself"));
}

std::string compressed_layer(const std::string& size, const std::string& base64) {
    return tmx("<layer name='Walls' " + size + "><data encoding='base64' compression='zlib'>" + base64 +
               "</data></layer>");
}

TEST(Files, CompressedDataMustBeWholeAndOfTheRightSize) {
    const std::string four_cells = "eNpjYEAFAAAQAAE=";
    const std::string ten_thousand_cells =
        "eNrtwTEBAAAAwqD1T+1lC6AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIAbnEAAAQ==";
    const std::string size = "width='2' height='2'";
    EXPECT_TRUE(load(compressed_layer(size, four_cells)).ok());
    EXPECT_THAT(error_of(load(compressed_layer(size, ten_thousand_cells))), HasSubstr("the data has more"));
    EXPECT_THAT(error_of(load(compressed_layer(size, four_cells.substr(0, 12)))), HasSubstr("damaged or cut off"));
    EXPECT_THAT(error_of(load(compressed_layer("width='8192' height='8192'", four_cells))),
                HasSubstr("the data has 4"));
}

TEST(Files, InputPastALimitIsRefusedAndTheLimitNamed) {
    EXPECT_THAT(error_of(load(compressed_layer("width='8193' height='8192'", ""))), HasSubstr("limit of 67108864"));
    EXPECT_THAT(error_of(load(repeated("[", 1000))), HasSubstr("limit of 128"));
    EXPECT_THAT(error_of(load(tmx(repeated("<group>", 200) + repeated("</group>", 200)))), HasSubstr("limit of 128"));
    EXPECT_THAT(
        error_of(load(tmx(objects("a", "<object><polygon points='" + repeated("1,2 ", 20001) + "'/></object>")))),
        HasSubstr("limit of 20000"));
    EXPECT_THAT(error_of(load(tmx(repeated("<objectgroup/>", 16385)))), HasSubstr("limit of 16384"));
    EXPECT_THAT(error_of(load(tmx(objects("Walls", "<object id='7' x='9e6' width='1' height='1'/>")))),
                AllOf(HasSubstr("object \"7\""), HasSubstr("8388608")));
}

TEST(Files, NoShapeIsLostSilently) {
    const auto wall = [](const std::string& points) {
        return load(tmx(objects("Walls", "<object id='7'><polygon points='" + points + "'/></object>")));
    };
    EXPECT_THAT(boxes(wall("0,0 5,5 10,10").value()), Contains(Rect{0, 0, 10, 10}));
    EXPECT_THAT(wall("3,3 3,3 3,3").value().warnings(), Contains(HasSubstr("object \"7\": a shape is left out")));
    EXPECT_THAT(error_of(wall("0,0 9e7,0 0,5")), AllOf(HasSubstr("object \"7\""), HasSubstr("8388608")));
}

TEST(Files, UnknownKeysAreIgnoredEvenIfOtherFormatsUseThem) {
    EXPECT_THAT(load(tmx("", square_grid + " layer='x' group='y'")).value().layers(), IsEmpty());
    EXPECT_TRUE(load(R"({"type": "map", "tilewidth": 8, "tileheight": 8, "maps": [1]})").ok());
}

TEST(Files, ASmallFileCannotAskForMuchMemory) {
    const Files large{
        {"t.tx", "<template><object>" + property("text", std::string(100000, 'a')) + "</object></template>"}};
    EXPECT_THAT(error_of(load(tmx(objects("a", repeated("<object template='t.tx'/>", 2000))), {}, large)),
                HasSubstr("limit of 48 MiB"));
    std::string chunks;
    for (int i = 0; i < 20000; ++i) {
        chunks += "<chunk x='" + std::to_string(i * 64) + "' width='1' height='1'>1</chunk>";
    }
    EXPECT_THAT(error_of(load(tmx("<layer><data>" + chunks + "</data></layer>"))), HasSubstr("limit of 48 MiB"));
}

TEST(Files, APatternThatIsNotUnderstoodOrNeverEndsIsRefused) {
    const auto world = [](const std::string& expression) {
        const FileSource files{.list = [](const std::string&) { return std::vector{std::string(100, 'a')}; }};
        return error_of(load_level("w", R"({"patterns": [{"regexp": ")" + expression + "\"}]}", files));
    };
    EXPECT_THAT(world("(a|b)(c)"), HasSubstr("patterns[0].regexp: a pattern needs two groups"));
    EXPECT_THAT(world("(a*a*a*a*)(a*a*a*b)"), HasSubstr("backtracks past the limit"));
    EXPECT_THAT(world("^([^a]{2})([0-9]+)$"), HasSubstr("no file beside it matches"));
}

} // namespace
} // namespace solid2d::level_tests
