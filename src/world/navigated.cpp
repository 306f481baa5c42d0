#include "world/navigated.hpp"

#include "world/inspection.hpp"
#include "world/state.hpp"

namespace solid2d::detail {

bool update_levels(const World& world, std::vector<PlacedLevel>& levels) {
    const std::vector<LevelSlot>& slots = WorldAccess::state(world).levels.slots();
    const auto slot_of = [](const LayerRecord& layer) { return layer.id.index; };
    const auto is_same = [&](const PlacedLevel& known, const LevelSlot& slot) {
        return known.level && slot.level
                   ? is_same_level(*known.level, *slot.level) && known.offset == slot.record.offset &&
                         std::ranges::equal(known.layers, slot.record.layers, {}, {}, slot_of)
                   : !known.level && !slot.level;
    };
    if (std::ranges::equal(levels, slots, is_same)) {
        return false;
    }
    levels.clear();
    for (const LevelSlot& slot : slots) {
        levels.push_back({slot.level, slot.record.offset, {}});
        std::ranges::transform(slot.record.layers, std::back_inserter(levels.back().layers), slot_of);
    }
    return true;
}

const RunnerState& runner_state_of(const World& world, BodyId body) {
    return WorldAccess::state(world).bodies.runner_of(body.index);
}

Follower& follower_of(World& world, BodyId body) {
    return WorldAccess::state(world).bodies.follower(body.index);
}

} // namespace solid2d::detail
