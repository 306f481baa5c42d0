#include <solid2d/solid2d.hpp>

#include <cstdio>

using namespace solid2d;

int main() {
    World world;
    world.set_gravity({0, 900});
    const Runner runner = Runner::precision();
    const double dt = 1.0 / 60;
    world.add({.shape = Shape::box(-100, 0, 1000, 16)});
    const BodyId hero = *world.add({.type = BodyType::character, .shape = Shape::footprint(12, 16)});
    const Shape pot_shape = Shape::footprint(10, 10);
    const BodyId pot = *world.add({.type = BodyType::dynamic, .position = {12, 0}, .shape = pot_shape, .friction = 1});
    const Vec2 overhead = *world.position(hero) - Vec2{0, 16};
    std::vector<Overlap> in_the_way;
    world.query_shape(pot_shape, overhead, in_the_way, {.triggers = false});
    if (in_the_way.empty()) {
        world.teleport(pot, overhead);
        world.set_parent(pot, hero);
    }
    for (int frame = 0; frame < 180; ++frame) {
        runner.move(world, hero, {.input_x = frame <= 60 ? 1.0 : 0.0}, dt);
        if (frame == 60) {
            world.set_parent(pot, {});
            world.apply_impulse(pot, {120, -120});
        }
        world.step(dt);
    }
    std::printf("The hero stopped at %.0f, and the pot at %.0f\n", world.position(hero)->x, world.position(pot)->x);
    return 0;
}
