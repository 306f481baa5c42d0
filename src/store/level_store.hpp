// The levels and tile layers of a world.
#pragma once

#include "store/body_store.hpp"

#include <solid2d/world.hpp>

namespace solid2d::detail {

struct LevelSlot {
    std::uint32_t generation = 0; ///< Odd while the slot holds a level.
    std::optional<Level> level;
    LevelPlacement placement;
    std::vector<TileLayerId> tile_layers;
    std::vector<BodyId> bodies; ///< One for each of LevelColliders::objects, in rising order.
    std::uint64_t first_creation_order = 0;
    std::uint64_t fingerprint = 0;
};

/// Callers have checked their arguments.
class LevelStore {
public:
    LevelStore(Space& space, BodyStore& bodies) : space_(space), bodies_(bodies) {}

    [[nodiscard]] const std::vector<LevelSlot>& slots() const { return slots_; }
    [[nodiscard]] bool contains(LevelId id) const {
        return id.index < slots_.size() && slots_[id.index].generation == id.generation && id.generation % 2 != 0;
    }
    [[nodiscard]] AddedLevel summary_of(std::uint32_t level) const;
    /// Names the levels and tile layers, as they were added.
    [[nodiscard]] std::uint64_t fingerprint() const;

    std::uint32_t add(const Level& level, const LevelPlacement& placement);
    /// Its bodies and layers must have been removed.
    void free_slot(std::uint32_t level);
    /// Brings back one of a level's bodies as the level made it.
    void recreate_body(std::uint32_t level, std::uint32_t object);

    TileLayerId add_layer(const TileLayerColliders& source, const LevelPlacement& placement);
    /// The overlaps with its tiles must have been ended.
    void remove_layer(std::uint32_t layer);
    void set_tile(std::uint32_t layer, Cell cell, std::uint16_t palette_index);

    /// Takes the generations of the slots from a snapshot, in which the same ones are in use.
    template <class Next> void rewind(std::uint32_t layer_slots, std::uint32_t level_slots, Next&& next_generation) {
        space_.tile_layers.resize(layer_slots);
        slots_.resize(level_slots);
        for (TileLayerSlot& slot : space_.tile_layers) {
            slot.generation = next_generation();
        }
        for (LevelSlot& slot : slots_) {
            slot.generation = next_generation();
        }
    }

private:
    Space& space_;
    BodyStore& bodies_;
    std::vector<LevelSlot> slots_;
};

} // namespace solid2d::detail
