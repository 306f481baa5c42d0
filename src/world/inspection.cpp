#include "world/inspection.hpp"

#include "world/state.hpp"

namespace solid2d::detail {

const Space& space_of(const World& world) {
    return WorldAccess::state(world).space;
}

const char* broken_invariant(const World& world) {
    const WorldState& state = WorldAccess::state(world);
    if (!state.log.empty() || state.pusher.has_work()) {
        return "no move is left half made between calls";
    }
    std::size_t pairs = 0;
    bool alive = true;
    state.triggers.pairs().for_each([&](const TriggerPairs::Pair& pair) {
        const OverlapKey& key = pair.key;
        ++pairs;
        alive = alive && state.space.identities[key.a].alive() &&
                (key.sort == OverlapKey::Sort::body ? state.space.identities[key.owner].alive()
                                                    : state.space.tile_layers[key.owner].tiles != nullptr);
    });
    if (!alive || pairs != state.triggers.pairs().size()) {
        return "each trigger pair is listed, and is of two things that exist";
    }
    return state.bodies.broken_invariant();
}

} // namespace solid2d::detail
