// Fuzzes World::restore(). A snapshot that is refused must change nothing, and one that is taken must be safe to step.
// With SOLID2D_FUZZ_SEED set, the program writes a first input to that file.
#include "snapshot/format.hpp"

#include <solid2d/solid2d.hpp>

#include <cstdlib>
#include <fstream>

namespace {

using namespace solid2d;

constexpr double frame_seconds = 1.0 / 60;

World cave() {
    static const Level level =
        load_level(SOLID2D_SOURCE_DIR "/tests/levels/files/tiled/cave.tmx", {.trigger = {"property:spike"}}).value();
    return World{level};
}

void play(World& world, int frames) {
    std::vector<BodyId> bodies;
    for (int frame = 0; frame < frames; ++frame) {
        world.bodies(bodies);
        for (const BodyId body : bodies) {
            (void)Runner::precision().move(world, body, {.input_x = 1}, frame_seconds).ok();
        }
        (void)world.step(frame_seconds).ok();
    }
}

/// One of each thing that a snapshot holds.
std::vector<std::uint8_t> busy_snapshot() {
    World world = cave();
    world.set_gravity({0, 800}).value();
    world.set_bounds(Rect{0, 0, 96, 64}).value();
    world.set_tile(world.find_tile_layer("Ground").value(), {0, 2}, 1).value();
    const Shape box = Shape::footprint(8, 12);
    const BodyId hero =
        world.add({.type = BodyType::character, .position = {50, 48}, .shape = box, .name = "hero"}).value();
    (void)world.add({.type = BodyType::trigger, .shape = Shape::circle(9), .parent = hero}).value();
    (void)world.add({.type = BodyType::dynamic, .position = {30, 44}, .shape = Shape::circle(4), .pushable = true})
        .value();
    const Shape dent = Shape::polygon({{0, 0}, {4, 2}, {8, 0}, {4, 6}});
    (void)world.add({.type = BodyType::kinematic, .shape = dent, .velocity = {5, 0}, .one_way = true}).value();
    world.remove(world.add({.shape = box}).value()).value();
    play(world, 1);
    std::vector<std::uint8_t> bytes;
    world.save(bytes);
    return bytes;
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    if (const char* path = std::getenv("SOLID2D_FUZZ_SEED")) {
        const std::vector<std::uint8_t> bytes = busy_snapshot();
        std::ofstream{path, std::ios::binary} << std::string(bytes.begin(), bytes.end());
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::vector<std::uint8_t> bytes(data, data + size);
    if (size >= sizeof(detail::stored::Header)) {
        detail::stored::seal(bytes);
    }
    World world = cave();
    const std::uint64_t before = world.hash();
    if (world.restore(bytes)) {
        play(world, 3);
        world.save(bytes);
        world.restore(bytes).value();
    } else if (world.hash() != before) {
        std::abort();
    }
    return 0;
}
