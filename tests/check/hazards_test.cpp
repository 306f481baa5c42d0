// A navigator among the hazards that a level marks.
#include "check/rooms.hpp"

#include <solid2d/navigator.hpp>
#include <solid2d/world.hpp>

namespace solid2d::detail::checker {

TEST(LevelHazards, BarTheWayUnlessANavigatorIsToldOtherwise) {
    const World world{Room{{"########", "#S..^..#", "########"}}.level()};
    for (const bool of_levels : {true, false}) {
        Navigator navigator(Shape::footprint(10, 14), {}, {.of_levels = of_levels});
        EXPECT_EQ(navigator.find_path(world, {24, 32}, {104, 32}).value().reached, !of_levels);
        EXPECT_EQ(navigator.find_path(world, {24, 32}, {104, 32}, Runner::precision(), frame_time).value().reached,
                  !of_levels);
    }
}

TEST(LevelHazards, AreNotTheSpawnNorWhatIsOnlyDamaged) {
    const auto is_crossed = [](const std::string& object) {
        const World world{Room{{"########", "#......#", "########"},
                               "<object x='64' y='16' width='16' height='16' " + object + "</object>"}
                              .level()};
        return Navigator(Shape::footprint(10, 14)).find_path(world, {24, 32}, {104, 32}).value().reached;
    };
    const std::string hits = "><properties><property name='damage' type='int' value='3'/></properties>";
    EXPECT_FALSE(is_crossed("name='slime'" + hits));
    EXPECT_TRUE(is_crossed("name='player'" + hits));
    EXPECT_FALSE(is_crossed("name='DamageDealer'>"));
    EXPECT_FALSE(is_crossed("name='floorspikes'>"));
    EXPECT_TRUE(is_crossed("name='Carpet_Damaged'>"));
}

} // namespace solid2d::detail::checker
