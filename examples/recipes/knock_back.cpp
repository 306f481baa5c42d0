#include <solid2d/solid2d.hpp>

#include <cstdio>

using namespace solid2d;

int main() {
    World world;
    const Runner runner = Runner::topdown();
    const double dt = 1.0 / 60;
    const BodyId hero = *world.add({.type = BodyType::character, .shape = Shape::circle(6)});
    const BodyId slime = *world.add({.type = BodyType::dynamic, .position = {42, 0}, .shape = Shape::circle(6)});
    double stun = 0;
    std::vector<Collision> collisions;
    for (int frame = 0; frame < 60; ++frame) {
        runner.move(world, hero, {.input_x = 1, .control = stun > 0 ? 0.0 : 1.0}, dt);
        world.step(dt);
        stun -= dt;
        world.collisions(collisions);
        for (const Collision& collision : collisions) {
            if (collision.a.body == hero && collision.b.body == slime && stun <= 0) {
                world.apply_impulse(hero, collision.normal * 400);
                stun = 1;
            }
        }
    }
    std::printf("Thrown back to %.0f\n", world.position(hero)->x);
    return 0;
}
