#include <solid2d/solid2d.hpp>

#include <cstdio>

using namespace solid2d;

int main() {
    World world;
    const Runner runner = Runner::precision();
    const double dt = 1.0 / 60;
    const Rail rail{.points = {{0, 0}, {60, -80}}, .speed = 50, .wait = 1};
    world.add({.type = BodyType::kinematic, .shape = Shape::box(-24, 0, 48, 8), .path = rail});
    const BodyId hero = *world.add({.type = BodyType::character, .shape = Shape::footprint(12, 16)});
    for (int frame = 0; frame < 150; ++frame) {
        runner.move(world, hero, {}, dt);
        world.step(dt);
    }
    std::printf("Carried to %.0f, %.0f\n", world.position(hero)->x, world.position(hero)->y);
    return 0;
}
