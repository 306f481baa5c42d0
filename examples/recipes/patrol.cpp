#include <solid2d/solid2d.hpp>

#include <cstdio>

using namespace solid2d;

int main() {
    World world;
    const Runner walker{.mode = RunnerMode::grounded};
    const double dt = 1.0 / 60;
    world.add({.shape = Shape::box(-40, 0, 80, 16)});
    const BodyId enemy =
        *world.add({.type = BodyType::character, .shape = Shape::footprint(12, 12), .velocity = {30, 0}});
    int turns = 0;
    for (int frame = 0; frame < 600; ++frame) {
        const double speed = world.velocity(enemy)->x;
        const MoveResult moved = *walker.move(world, enemy, {}, dt);
        const MoveResult ahead = *walker.preview_move(world, enemy, {.velocity = Vec2{speed > 0 ? 12.0 : -12.0, 0}}, 1);
        if (moved.hit_wall_x || (moved.on_ground && !ahead.on_ground)) {
            world.set_velocity(enemy, {-speed, 0});
            ++turns;
        }
        world.step(dt);
    }
    std::printf("Turned %d times\n", turns);
    return 0;
}
