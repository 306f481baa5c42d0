// The levels and tile layers of a world.
#pragma once

#include "store/body_store.hpp"

#include <solid2d/world.hpp>

namespace solid2d::detail {

struct LayerRecord {
    TileLayerId id{};
    std::string name{};
    std::uint64_t content = 0; ///< Of a layer from an array. A level's digest covers its layers.

    friend bool operator==(const LayerRecord&, const LayerRecord&) = default;
};

struct NamedBits {
    std::string name{};
    std::uint32_t bits = 0;

    friend bool operator==(const NamedBits&, const NamedBits&) = default;
};

/// A level as a snapshot lists it: which it is, where it lies, and the ids that it was given.
struct LevelRecord {
    std::uint32_t slot = 0;
    std::uint64_t content = 0;
    std::string name{};
    Vec2 offset{};
    std::uint32_t layer = 1;
    std::uint32_t mask = all_layers;
    std::vector<NamedBits> layer_by_name{};
    std::uint64_t first_creation_order = 0;
    std::vector<SlotRun> bodies{}; ///< In the order of LevelColliders::objects, with those removed since.
    std::vector<LayerRecord> layers{};
    std::uint64_t object_ids = 0; ///< A digest. An edit that leaves it as it is leaves the bodies their ids.

    friend bool operator==(const LevelRecord&, const LevelRecord&) = default;
};

struct LevelSlot {
    std::uint32_t generation = 0; ///< Odd while the slot holds a level.
    std::optional<Level> level{};
    LevelRecord record{};
    // These follow from those.
    IdStamp stamp{};
    LevelPlacement placement{};
    std::vector<BodyId> bodies{}; ///< One for each of LevelColliders::objects.

    /// `record` must have as many bodies and layers as `level`.
    [[nodiscard]] static LevelSlot from(const Level& level, const LevelRecord& record);
    [[nodiscard]] BodyDef def_of(std::uint32_t object) const;
    [[nodiscard]] std::uint32_t birth_of_body(std::uint32_t object) const;
};

/// Stored as it lies in memory.
struct CellEdit {
    std::uint32_t layer = 0;
    Cell cell{};
    std::uint32_t key = 0;
};

/// A world's levels and tile layers as a snapshot has them.
struct SavedLevels {
    std::vector<std::uint32_t> level_generations;
    std::vector<std::uint32_t> layer_generations;
    std::vector<LevelRecord> levels; ///< In order of slot, as are the next.
    std::vector<LayerRecord> arrays;
    std::vector<CellEdit> edits;

    [[nodiscard]] bool has(TileLayerId id) const {
        return id.index < layer_generations.size() && layer_generations[id.index] == id.generation &&
               id.generation % 2 != 0;
    }
};

/// Where each level and layer of a snapshot is to come from. Making one changes nothing in the world.
struct LevelPlan {
    struct Layer {
        std::uint32_t taken_from = no_index; ///< A slot of the world, unless it is `made`.
        std::shared_ptr<TileLayer> made{};
        std::uint32_t birth = 0;
    };
    struct Revival {
        std::uint32_t slot = 0;
        std::uint32_t generation = 0;
        std::uint32_t level = no_index;
        std::uint32_t object = 0;
    };

    std::vector<LevelSlot> brought; ///< By slot. Empty where the world's level stays, or there is none.
    std::vector<Layer> layers;      ///< By slot.
    std::vector<Revival> revivals;  ///< Slots that are to hold a level's body as the level made it, and may not now.

    /// Null if the slot is to have none.
    [[nodiscard]] TileLayer* layer_in(const Space& space, std::uint32_t slot) const;
};

/// Whether a level at this offset lies within the range of coordinates.
[[nodiscard]] bool fits_in_range(const Level& level, Vec2 offset);

/// Callers have checked their arguments.
class LevelStore {
public:
    LevelStore(Space& space, BodyStore& bodies) : space_(space), bodies_(bodies) {}

    [[nodiscard]] const std::vector<LevelSlot>& slots() const { return slots_; }
    /// The tile layers that came from arrays, in order of slot.
    [[nodiscard]] const std::vector<LayerRecord>& arrays() const { return arrays_; }
    [[nodiscard]] bool contains(LevelId id) const {
        return id.index < slots_.size() && slots_[id.index].generation == id.generation && id.generation % 2 != 0 &&
               space_.stamps.accepts(slots_[id.index].stamp, id.stamp);
    }
    [[nodiscard]] AddedLevel summary_of(std::uint32_t level) const;

    std::uint32_t add(const Level& level, const LevelPlacement& placement);
    /// Its bodies and layers must have been removed.
    void free_slot(std::uint32_t level);

    TileLayerId add_array(const TileLayerColliders& source, const LevelPlacement& placement);
    /// The overlaps with its tiles must have been ended.
    void remove_layer(std::uint32_t layer);
    void set_tile(std::uint32_t layer, Cell cell, std::uint16_t palette_index);

    /// Comes before the bodies are restored, and takes what it needs out of `plan`.
    void restore(const SavedLevels& saved, LevelPlan& plan);
    /// Comes after.
    void revive_bodies(const LevelPlan& plan);

private:
    TileLayerId add_layer(std::shared_ptr<TileLayer> tiles, std::uint32_t birth);
    void restore_layers(const SavedLevels& saved, LevelPlan& plan);

    Space& space_;
    BodyStore& bodies_;
    std::vector<LevelSlot> slots_;
    std::vector<LayerRecord> arrays_;
};

/// The birth of one of a level's tile layers.
[[nodiscard]] std::uint32_t birth_of_layer(const LevelSlot& level, std::size_t layer);

} // namespace solid2d::detail
