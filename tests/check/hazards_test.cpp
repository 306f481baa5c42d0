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

} // namespace solid2d::detail::checker
