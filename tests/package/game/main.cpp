#include <solid2d/solid2d.hpp>

#include <cstdio>

int main() {
    using namespace solid2d;
    const Level level = load_level("level.tmx").value();
    World world{level};
    const BodyDef def{
        .type = BodyType::character, .position = level.spawn().value(), .shape = Shape::footprint(12, 24)};
    const BodyId hero = world.add(def).value();
    const Runner runner = Runner::precision();
    for (int frame = 0; frame < 180; ++frame) {
        runner.move(world, hero, {.input_x = 1}, 1.0 / 60);
        world.step(1.0 / 60);
    }
    const Vec2 feet = world.position(hero).value();
    std::printf("The hero stands at %g, %g\n", feet.x, feet.y);
    return check_level(level).value().goals.at(0).status == GoalStatus::reached ? 0 : 1;
}
