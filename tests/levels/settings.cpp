// Surfaces, zones and materials that are given as properties.
#include <solid2d/solid2d.hpp>

#include <gmock/gmock.h>

namespace solid2d {
namespace {

std::string float_property(const std::string& name, const std::string& value) {
    return R"(<property name=")" + name + R"(" type="float" value=")" + value + R"("/>)";
}

/// Tile 1 and then tile 2 in a row, and a 16 px object called "wall" at (100, 0).
Result<Level> level_with(const std::string& on_tile, const std::string& on_layer, const std::string& on_object) {
    const auto properties = [](const std::string& list) { return "<properties>" + list + "</properties>"; };
    return load_level("map.tmx",
                      R"(<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="2" columns="2"><tile id="1" type="moss">)" +
                          properties(on_tile) + R"(</tile></tileset><layer name="walls" width="2" height="1">)" +
                          properties(on_layer) + R"(<data encoding="csv">1,2</data></layer>
        <objectgroup name="things"><object id="1" name="wall" x="100" y="0" width="16" height="16">)" +
                          properties(on_object) + "</object></objectgroup></map>",
                      {});
}

/// How far a crate on the middle of this column has gone after a step of one second.
Vec2 drift_at(const Level& level, int column, double y) {
    World world{level};
    world.set_gravity({0, y < 0 ? 1.0 : 0.0}).value();
    const Vec2 start{8 + 16.0 * column, y};
    const BodyId crate = *world.add({.type = BodyType::dynamic, .position = start, .shape = Shape::box(-1, 0, 2, 2)});
    world.step(1).value();
    return *world.position(crate) - start;
}

TEST(LevelSettings, OfATileComeBeforeThoseOfItsLayer) {
    const Level level = level_with(float_property("solid2d_surface_velocity_x", "-2"),
                                   float_property("solid2d.surface_velocity", "3"), "")
                            .value();
    EXPECT_EQ(drift_at(level, 0, -2), (Vec2{3, 0}));
    EXPECT_EQ(drift_at(level, 1, -2), (Vec2{-2, 0}));
}

TEST(LevelSettings, ATilesColliderGivesItsClass) {
    const World world{level_with("", "", "").value()};
    EXPECT_EQ(world.class_name(world.tile_at({20, 8}).value().value()).value(), "moss");
    EXPECT_EQ(world.class_name(world.tile_at({4, 8}).value().value()).value(), "");
}

TEST(LevelSettings, AZoneMakesATrigger) {
    const Level level =
        level_with(float_property("solid2d.zone.current.y", "2"), "", float_property("Solid2D.Zone.Drag", "4")).value();
    EXPECT_EQ(drift_at(level, 1, 6), (Vec2{0, 2}));
    const World world{level};
    const BodyDef def = world.describe(*world.find("wall")).value();
    EXPECT_EQ(def.type, BodyType::trigger);
    EXPECT_EQ(def.zone, Zone{.drag = 4});
}

TEST(LevelSettings, AnObjectKeepsItsMaterialForWhenItIsDynamic) {
    World world{
        level_with("", "", float_property("solid2d.mass", "5") + float_property("solid2d.grip", "0.5")).value()};
    const BodyId crate = *world.find("wall");
    EXPECT_EQ(world.describe(crate).value().grip, 0.5);
    world.change(crate, {.type = BodyType::dynamic}).value();
    EXPECT_EQ(world.describe(crate).value().mass, 5);
}

TEST(LevelSettings, ThatAreWrongNameTheirPlace) {
    const auto message = [](const std::string& on_tile) { return level_with(on_tile, "", "").error().message; };
    using testing::AllOf;
    using testing::HasSubstr;
    EXPECT_THAT(message(float_property("solid2d.grip", "-1")), AllOf(HasSubstr("tile 2"), HasSubstr("grip")));
    EXPECT_THAT(message(R"(<property name="solid2d.spring" value="high"/>)"), HasSubstr("a number"));
    EXPECT_THAT(message(float_property("solid2d.friction", "1")), HasSubstr("A tile has grip"));
    EXPECT_THAT(message(float_property("solid2d.zone.wind", "1")), HasSubstr("zone.current"));
}

} // namespace
} // namespace solid2d
