#include <solid2d/solid2d.hpp>

#include <cstdio>

using namespace solid2d;

int main() {
    World world;
    world.set_gravity({0, 900});
    const Runner runner = Runner::precision();
    const double dt = 1.0 / 60;
    const Zone water{.gravity_scale = -1, .drag = 6, .swim = true};
    world.add({.type = BodyType::trigger, .shape = Shape::box(-200, 100, 400, 200), .zone = water});
    const BodyId crate =
        *world.add({.type = BodyType::dynamic, .position = {50, 0}, .shape = Shape::box(-8, -8, 16, 16)});
    const BodyId hero =
        *world.add({.type = BodyType::character, .position = {0, 250}, .shape = Shape::footprint(12, 16)});
    int strokes = 0;
    for (int frame = 0; frame < 480; ++frame) {
        const MoveResult moved = *runner.move(world, hero, {.jump = frame == 10}, dt);
        strokes += moved.jump_kind == JumpKind::swim ? 1 : 0;
        world.step(dt);
    }
    std::printf("%d stroke, and the crate's middle floats at %.0f\n", strokes, world.position(crate)->y);
    return 0;
}
