#include <solid2d/solid2d.hpp>

#include <cstdio>

using namespace solid2d;

int main() {
    World world;
    const Runner runner = Runner::precision();
    const double dt = 1.0 / 60;
    const BodyId hero =
        *world.add({.type = BodyType::character, .position = {0, -40}, .shape = Shape::footprint(12, 16)});
    const BodyId enemy = *world.add({.type = BodyType::character, .shape = Shape::footprint(12, 12)});
    std::vector<Collision> collisions;
    while (world.contains(enemy)) {
        runner.move(world, hero, {}, dt);
        world.step(dt);
        world.collisions(collisions);
        for (const Collision& collision : collisions) {
            if (collision.a.body == hero && collision.b.body == enemy && collision.normal.y < -0.5) {
                world.remove(enemy);
                world.set_velocity(hero, {world.velocity(hero)->x, -220});
            }
        }
    }
    std::printf("Bounced off at %.0f\n", world.position(hero)->y);
    return 0;
}
