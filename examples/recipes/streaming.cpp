#include <solid2d/solid2d.hpp>

#include <cstdio>
#include <map>

using namespace solid2d;

int main() {
    const std::vector<Level> rooms = *load_levels("examples/assets/adventure.ldtk");
    World world;
    const Runner runner = Runner::topdown();
    const double dt = 1.0 / 60;
    const BodyId hero =
        *world.add({.type = BodyType::character, .position = *rooms[0].spawn(), .shape = Shape::footprint(10, 6)});
    for (int frame = 0; frame < 240; ++frame) {
        const Vec2 feet = *world.position(hero);
        const Rect nearby{feet.x - 200, feet.y - 200, 400, 400};
        std::map<std::string, LevelId> present;
        for (const AddedLevel& added : world.levels()) {
            present[added.level.name()] = added.id;
        }
        for (const Level& room : rooms) {
            if (room.bounds().overlaps(nearby) && !present.contains(room.name())) {
                world.add_level(room);
            } else if (!room.bounds().overlaps(nearby) && present.contains(room.name())) {
                world.remove_level(present[room.name()]);
            }
        }
        runner.move(world, hero, {.input_x = 1}, dt);
        world.step(dt);
    }
    std::printf("%zu of %zu rooms are in the world\n", world.levels().size(), rooms.size());
    return 0;
}
