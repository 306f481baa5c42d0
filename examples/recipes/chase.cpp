#include <solid2d/solid2d.hpp>

#include <cstdio>

using namespace solid2d;

int main() {
    World world;
    Runner runner = Runner::topdown();
    runner.horizontal_speed = 80;
    const double dt = 1.0 / 60;
    world.add({.shape = Shape::box(40, -40, 16, 60)});
    const BodyId hero = *world.add({.type = BodyType::character, .position = {20, 60}, .shape = Shape::circle(6)});
    const BodyId guard = *world.add({.type = BodyType::character, .shape = Shape::circle(6)});
    Navigator navigator = *Navigator::for_body(world, guard);
    bool alert = false;
    for (int frame = 0; frame < 300; ++frame) {
        if (frame == 5) {
            world.teleport(hero, {100, 0}); // Behind the wall.
        }
        alert = alert || *navigator.can_see(world, guard, hero);
        if (alert) {
            runner.move(world, guard, *navigator.steer(world, guard, *world.position(hero), runner, dt), dt);
        }
        world.step(dt);
    }
    std::printf("The guard is %.0f px from the hero\n", (*world.position(hero) - *world.position(guard)).length());
    return 0;
}
