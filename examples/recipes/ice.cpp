#include <solid2d/solid2d.hpp>

#include <cstdio>

using namespace solid2d;

int main() {
    World world;
    const Runner runner = Runner::precision();
    const double dt = 1.0 / 60;
    world.add({.shape = Shape::box(-100, 0, 1000, 16), .grip = 0.1});
    const BodyId hero =
        *world.add({.type = BodyType::character, .shape = Shape::footprint(12, 16), .velocity = {130, 0}});
    for (int frame = 0; frame < 120; ++frame) {
        runner.move(world, hero, {}, dt);
        world.step(dt);
    }
    std::printf("Skidded %.0f px\n", world.position(hero)->x);
    return 0;
}
