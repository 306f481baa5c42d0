#include <solid2d/solid2d.hpp>

#include <cstdio>

using namespace solid2d;

int main() {
    World world;
    const double dt = 1.0 / 60;
    const std::uint32_t enemies = 2;
    const BodyId hero = *world.add({.type = BodyType::character, .shape = Shape::circle(6)});
    for (const Vec2 place : {Vec2{16, -10}, Vec2{16, 10}, Vec2{-16, 0}}) {
        world.add({.type = BodyType::dynamic, .position = place, .shape = Shape::circle(4), .layer = enemies});
    }
    const BodyId sword = *world.add({.type = BodyType::trigger,
                                     .shape = Shape::box(6, -1, 18, 2),
                                     .mask = enemies,
                                     .parent = hero,
                                     .angle = -70,
                                     .angular_velocity = 700});
    int hits = 0;
    for (int frame = 0; frame < 12; ++frame) {
        world.step(dt);
        for (const Event& event : world.events()) {
            hits += event.kind == EventKind::enter && event.b.body == sword ? 1 : 0;
        }
    }
    world.remove(sword);
    std::printf("Hit %d of 3\n", hits);
    return 0;
}
