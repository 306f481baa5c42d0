#include <solid2d/solid2d.hpp>

#include <cstdio>

using namespace solid2d;

int main() {
    World world;
    const double dt = 1.0 / 60;
    const std::uint32_t hero_layer = 2;
    world.add({.shape = Shape::box(300, -50, 1, 100), .name = "fence"});
    world.add({.type = BodyType::character, .shape = Shape::circle(6), .layer = hero_layer});
    const BodyId arrow = *world.add({.type = BodyType::dynamic,
                                     .shape = Shape::circle(2),
                                     .velocity = {5000, 0},
                                     .mask = all_layers & ~hero_layer,
                                     .response = Response::stop});
    std::vector<Collision> collisions;
    while (world.contains(arrow)) {
        world.step(dt);
        world.collisions(collisions);
        for (const Collision& collision : collisions) {
            if (collision.a.body == arrow && collision.b.kind != ColliderKind::trigger) {
                std::printf("Hit the %s at %.0f\n", world.name(collision.b).value().c_str(), collision.point.x);
                world.remove(arrow);
                break;
            }
        }
    }
    return 0;
}
