#include <solid2d/solid2d.hpp>

#include <cstdio>

using namespace solid2d;

int main() {
    World world;
    world.set_bounds(Rect{0, -100, 96, 200});
    const Runner runner = Runner::precision();
    const double dt = 1.0 / 60;
    const TileDef spikes{.id = 2, .kind = ColliderKind::trigger, .shape = Shape::box(2, 10, 12, 6)};
    const std::vector<std::uint32_t> cells{0, 0, 0, 0, 2, 0, //
                                           1, 1, 1, 1, 1, 1};
    world.add_tile_layer({.columns = 6, .cells = cells, .tiles = {spikes}});
    const BodyId hero =
        *world.add({.type = BodyType::character, .position = {8, 16}, .shape = Shape::footprint(12, 16)});
    int deaths = 0;
    for (int frame = 0; frame < 70; ++frame) {
        runner.move(world, hero, {.input_x = 1}, dt);
        world.step(dt);
        for (const Event& event : world.events()) {
            const bool spiked = event.kind == EventKind::enter && event.b.tile == spikes.id;
            if (event.a.body == hero && (spiked || event.kind == EventKind::out_of_bounds)) {
                world.teleport(hero, {8, 16}, Vec2{0, 0});
                ++deaths;
            }
        }
    }
    std::printf("%d deaths\n", deaths);
    return 0;
}
