#include <solid2d/solid2d.hpp>

#include <cstdio>

using namespace solid2d;

int main() {
    World world;
    Runner runner = Runner::topdown();
    runner.dash_speed = 400;
    runner.dash_time = 0.15;
    const double dt = 1.0 / 60;
    const BodyId hero = *world.add({.type = BodyType::character, .shape = Shape::circle(6)});
    double cooldown = 0;
    for (int frame = 0; frame < 60; ++frame) {
        const bool button = frame % 20 == 0; // The player presses it three times.
        const MoveResult moved = *runner.move(world, hero, {.dash = button && cooldown <= 0}, dt);
        world.step(dt);
        cooldown = moved.dashing ? 0.3 : cooldown - dt;
    }
    std::printf("Dashed %.0f px\n", world.position(hero)->x);
    return 0;
}
