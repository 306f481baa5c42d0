#include <solid2d/solid2d.hpp>

#include <algorithm>
#include <gtest/gtest.h>

namespace navigation_page {

using namespace solid2d;

constexpr double dt = 1.0 / 60;

class NavigationPage : public testing::Test {
protected:
    World world;
    BodyId wall = world.add({.shape = Shape::box(64, -100, 16, 148)}).value();
    BodyId guard = world.add({.type = BodyType::character, .position = {24, 24}, .shape = Shape::circle(4)}).value();
    BodyId hero = world.add({.type = BodyType::character, .position = {120, 24}, .shape = Shape::circle(4)}).value();
};

TEST_F(NavigationPage, Chases) {
    Navigator navigator = Navigator::for_body(world, guard).value();
    const Runner runner = Runner::topdown();
    for (int frame = 0; frame < 120; ++frame) {
        const RunnerInput input = navigator.steer(world, guard, *world.position(hero), runner, dt).value();
        runner.move(world, guard, input, dt).value();
        world.step(dt).value();
    }
    EXPECT_NEAR((*world.position(guard) - *world.position(hero)).length(), 8, 1e-5);
}

TEST_F(NavigationPage, FindsAndDrawsAPath) {
    Overlay overlay;
    Navigator navigator(Shape::box(-4, -4, 8, 8));
    const Path path = navigator.find_path(world, {24, 24}, {120, 24}).value();
    overlay.build(world, {.routes = {path.points}}).value();
    const auto drawn = overlay.points(*std::ranges::find(overlay.paths(), OverlayRole::route, &OverlayPath::role));
    EXPECT_EQ(std::vector(drawn.begin(), drawn.end()), (std::vector<Vec2>{{24, 24}, {60, 52}, {84, 52}, {120, 24}}));
}

TEST_F(NavigationPage, JumpsAPit) {
    for (const double x : {200, 312}) {
        world.add({.shape = Shape::box(x, 64, 64, 16)}).value();
    }
    const BodyId imp =
        *world.add({.type = BodyType::character, .position = {224, 64}, .shape = Shape::footprint(10, 14)});
    const Vec2 lair{350, 64};
    const Runner runner = Runner::precision();
    Navigator navigator = Navigator::for_body(world, imp).value();
    const Path route = navigator.find_path(world, *world.position(imp), lair, runner, dt).value();
    for (int frame = 0; route.reached && frame < 180; ++frame) {
        runner.move(world, imp, navigator.steer(world, imp, lair, runner, dt).value(), dt).value();
        world.step(dt).value();
    }
    EXPECT_NEAR((*world.position(imp) - lair).length(), 0, 1e-5);
    Overlay overlay;
    navigator.steer(world, imp, {330, 64}, runner, dt).value();
    overlay.build(world).value();
    const auto drawn = overlay.points(*std::ranges::find(overlay.paths(), OverlayRole::route, &OverlayPath::role));
    EXPECT_EQ(drawn.back(), (Vec2{330, 64}));
}

TEST_F(NavigationPage, KeepsOutOfAPit) {
    constexpr std::uint32_t pit_layer = 4, lava_tile = 7;
    world.add({.type = BodyType::trigger, .shape = Shape::box(64, 48, 16, 300), .layer = pit_layer}).value();
    Navigator wary = Navigator::for_body(world, guard, {.mask = pit_layer, .tiles = {lava_tile}}).value();
    EXPECT_LT(wary.find_path(world, {24, 24}, {120, 24}).value().points[1].y, -100);
}

} // namespace navigation_page
