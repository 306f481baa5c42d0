#include <solid2d/solid2d.hpp>

#include <cstdio>

using namespace solid2d;

int main() {
    World world;
    world.set_gravity({0, 900});
    const double dt = 1.0 / 60;
    const std::uint32_t crates = 2;
    world.add({.shape = Shape::box(-500, 8, 1000, 16)});
    const BodyId crate = *world.add({.type = BodyType::dynamic,
                                     .position = {130, 0},
                                     .shape = Shape::box(-8, -8, 16, 16),
                                     .layer = crates,
                                     .friction = 0.6});
    const BodyId grenade = *world.add({.type = BodyType::dynamic,
                                       .shape = Shape::circle(3),
                                       .velocity = {200, -150},
                                       .restitution = 0.4,
                                       .friction = 0.6});
    std::vector<Overlap> caught;
    for (int frame = 0; frame < 240; ++frame) {
        world.step(dt);
        if (frame == 120) {
            const Vec2 blast = *world.position(grenade);
            world.query_shape(Shape::circle(60), blast, caught, {.mask = crates});
            for (const Overlap& overlap : caught) {
                const BodyId body = overlap.collider.body;
                world.apply_impulse(body, (*world.position(body) - blast).normalized() * 300);
            }
            world.remove(grenade);
        }
    }
    std::printf("The crate was blown to %.0f\n", world.position(crate)->x);
    return 0;
}
