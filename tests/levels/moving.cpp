// Objects that move: lifts, what turns, and other types of body.
#include "levels/support.hpp"

namespace solid2d::level_tests {
namespace {

std::string yard(const std::string& things) {
    return tmx(objects("Things",
                       R"(<object id="1" name="ferry" x="7" y="9"><polyline points="0,0 60,0"/></object>)" + things));
}

std::string ferry(const std::string& properties = "") {
    return R"(<object id="2" name="ferry" x="0" y="40" width="32" height="8"><properties>
              <property name="path" type="object" value="1"/>)" +
           properties + "</properties></object>";
}

} // namespace

TEST(LevelLifts, FollowTheirPathFromWhereTheyAreAndAreInSnapshots) {
    const Level level = load(yard(ferry()), {.lift = {"name:ferry"}}).value();
    World world;
    const AddedLevel added = world.add_level(level, {.offset = {100, 0}}).value();
    EXPECT_FALSE(added.bodies[0]) << "a rail is no lift, whatever it is called";
    std::vector<std::uint8_t> at_first;
    world.save(at_first);
    world.step(1).value();
    EXPECT_EQ(*world.position(added.bodies[1]), (Vec2{116 + 24, 48})); // Half a second's rest, at 3 tiles a second.
    EXPECT_EQ(*world.rule({.body = added.bodies[1]}), "--lift name:ferry");
    world.restore(at_first).value();
    world.step(0.75).value();
    EXPECT_EQ(*world.position(added.bodies[1]), (Vec2{116 + 12, 48}));
}

TEST(LevelLifts, TakeTheirSettingsFromPropertiesAndKeepTheirKind) {
    const std::string settings = R"(<property name="speed" type="int" value="20"/><property name="mode" value="once"/>
                                    <property name="solid2d.wait" type="float" value="0"/>)";
    World world{load(yard(ferry(settings)), {.trigger = {"property:speed"}, .lift = {"layer:Things"}}).value()};
    const BodyId saw = world.levels()[0].bodies[1];
    world.step(1).value();
    EXPECT_EQ(world.describe(saw).value().type, BodyType::trigger);
    EXPECT_EQ(*world.position(saw), (Vec2{36, 48}));
    world.step(9).value();
    EXPECT_EQ(*world.position(saw), (Vec2{76, 48}));
}

TEST(LevelLifts, SayWhyTheyStayStill) {
    const Level level = load(yard(ferry(R"(<property name="speed" value="fast"/>)")), {.lift = {"name:ferry"}}).value();
    EXPECT_THAT(level.warnings(), testing::Contains(HasSubstr("speed")));
    EXPECT_THAT(error_of(load(yard(ferry()), {.lift = {"name:airship"}})), HasSubstr("airship"));
}

TEST(LevelObjects, AreAddedWithTheTypeThatARuleGives) {
    const std::string things = R"(<object id="2" type="slime" x="40" y="40"><point/></object>
                                  <object id="3" type="box" x="0" y="0" width="8" height="8" rotation="30"/>)";
    World world{load(yard(things), {.dynamic = {"class:box"}, .character = {"class:slime"}}).value()};
    EXPECT_EQ(world.describe(*world.find("slime")).value().type, BodyType::character);
    EXPECT_EQ(*world.body_bounds(*world.find("slime")), (Rect{32, 24, 16, 16}));
    EXPECT_EQ(world.describe(*world.find("box")).value().type, BodyType::dynamic);
    EXPECT_EQ(*world.angle(*world.find("box")), 0);
}

TEST(LevelObjects, KeepTheirRotationAsAnAngle) {
    const std::string door = R"(<object id="2" type="wall" x="0" y="0" width="40" height="4" rotation="30"/>)";
    World world{load(yard(door)).value()};
    const BodyId body = *world.find("wall");
    const Rect drawn = *world.body_bounds(body);
    std::vector<std::uint8_t> at_first;
    world.save(at_first);
    EXPECT_EQ(*world.angle(body), 30);
    EXPECT_EQ(world.describe(body).value().shape.bounds().width, 40);
    world.change(body, {.angle = 90}).value();
    EXPECT_NEAR(world.body_bounds(body)->width, 4, 1e-9);
    EXPECT_EQ(world.cast_ray(world.body_bounds(body)->center() - Vec2{50, 0}, {50, 0}).value()->normal, (Vec2{-1, 0}));
    world.restore(at_first).value();
    EXPECT_EQ(*world.body_bounds(body), drawn);
    world.change(body, {.type = BodyType::dynamic}).value();
    EXPECT_EQ(std::pair(*world.angle(body), *world.body_bounds(body)), std::pair(0.0, drawn));
}

TEST(LevelObjects, TurnByAProperty) {
    const std::string wheel = R"(<object id="2" type="wall" x="0" y="0" width="40" height="4"><properties>
        <property name="solid2d.angular_velocity" type="float" value="45"/></properties></object>)";
    World world{load(yard(wheel)).value()};
    world.step(2).value();
    EXPECT_EQ(*world.body_bounds(*world.find("wall")), (Rect{20, -16, 4, 40}));
}

} // namespace solid2d::level_tests
