#include <solid2d/solid2d.hpp>

#include <cstdio>
#include <fstream>
#include <iterator>

using namespace solid2d;

int main() {
    const std::vector<Level> rooms = *load_levels("examples/assets/adventure.ldtk");
    World world{rooms[1]};
    world.add({.type = BodyType::character,
               .position = {400, 100},
               .shape = Shape::footprint(10, 6),
               .name = "hero",
               .user_data = 3});
    std::vector<std::uint8_t> snapshot;
    world.save(snapshot);
    std::ofstream("game.save", std::ios::binary) << std::string(snapshot.begin(), snapshot.end());

    // In a later run:
    std::ifstream file("game.save", std::ios::binary);
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    World later;
    later.restore(bytes, {.levels = rooms, .allow_edited = true}).value();
    const BodyDef hero = *later.describe(*later.find("hero"));
    std::printf("In the %s at %.0f, with %d lives\n", later.levels()[0].level.name().c_str(), hero.position.x,
                static_cast<int>(hero.user_data));
    return 0;
}
