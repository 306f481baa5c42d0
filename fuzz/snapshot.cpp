// Fuzzes World::restore(), in both versions of the format, with and without an edited level. A snapshot that is refused
// must change nothing, and one that is taken must leave a sound world. fuzz/run starts it from the stored save files.
#include "../tests/levels/saved_game.hpp"
#include "snapshot/format.hpp"
#include "world/inspection.hpp"

#include <cstdlib>

namespace {

using namespace solid2d;
using namespace solid2d::saved_game;

constexpr double frame_seconds = 1.0 / 60;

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

void try_on(World world, std::vector<std::uint8_t> bytes, const RestoreOptions& options) {
    const std::uint64_t before = world.hash();
    if (!world.restore(bytes, options)) {
        return world.hash() == before ? void() : std::abort();
    }
    if (detail::broken_invariant(world) != nullptr) {
        std::abort();
    }
    play(world, 3);
    world.save(bytes);
    world.restore(bytes).value();
    for (const AddedLevel& added : world.levels()) {
        world.remove_level(added.id).value();
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Level hall = room("hall");
    static const Level edited = room("hall", post + rock + door, tiles("solid", "0,1,0,0,0,0,0,0") + walls);
    std::vector<std::uint8_t> bytes(data, data + size);
    if (size >= sizeof(detail::stored::Header)) {
        detail::stored::seal(bytes, bytes[4] == 1 ? 1 : detail::stored::version);
    }
    try_on(fresh(hall), bytes, {});
    try_on(fresh(edited), bytes, {.levels = {hall}});
    try_on(fresh(edited), bytes, {.allow_edited = true});
    return 0;
}
