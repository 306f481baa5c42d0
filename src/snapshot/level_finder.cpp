// Finds, among the levels that the world has or is given, those that a snapshot lists.
#include "base/errors.hpp"
#include "snapshot/stages.hpp"
#include "store/level_digest.hpp"

#include <numeric>

namespace solid2d::detail {
namespace {

class LevelFinder {
public:
    LevelFinder(const StateOwners& world, std::span<const Level> given, SavedWorld& saved)
        : world_(world), given_(given), saved_(saved.levels), plan_(saved.plan), lost_layers_(saved.lost_layers) {}

    Result<> run() {
        plan_.brought.clear();
        plan_.brought.resize(saved_.level_generations.size());
        plan_.layers.clear();
        plan_.layers.resize(saved_.layer_generations.size());
        for (const LayerRecord& lost : lost_layers_) {
            plan_.layers[lost.id.index].made =
                std::make_unique<TileLayer>(TileLayerColliders{lost.name}, LevelPlacement{});
        }
        for (const LevelRecord& record : saved_.levels) {
            if (Result<> planned = plan_level(record); !planned) {
                return planned;
            }
        }
        return plan_arrays();
    }

private:
    Result<> plan_level(const LevelRecord& record) {
        const std::vector<LevelSlot>& slots = world_.levels.slots();
        if (record.slot < slots.size() && slots[record.slot].record == record &&
            slots[record.slot].generation == saved_.level_generations[record.slot]) {
            return plan_layers(slots[record.slot], true);
        }
        const Level* level = with_content(record, true);
        level = level != nullptr ? level : with_content(record, false);
        if (level == nullptr) {
            return not_found(record);
        }
        const auto add_count = [](std::size_t sum, const SlotRun& run) { return sum + run.count; };
        const LevelColliders& colliders = colliders_of(*level);
        if (std::accumulate(record.bodies.begin(), record.bodies.end(), std::size_t{0}, add_count) !=
                colliders.objects.size() ||
            record.layers.size() != colliders.tile_layers.size() || !fits_in_range(*level, record.offset)) {
            return impossible_world();
        }
        return plan_layers(plan_.brought[record.slot] = LevelSlot::from(*level, record), false);
    }

    /// Two rooms may differ only in their art, so the name is tried first.
    const Level* with_content(const LevelRecord& record, bool and_name) {
        for (const LevelSlot& slot : world_.levels.slots()) {
            if (slot.level && slot.record.content == record.content && (!and_name || slot.record.name == record.name)) {
                return &*slot.level;
            }
        }
        digests_.resize(given_.size());
        for (std::size_t i = 0; i < given_.size(); ++i) {
            if (!and_name || given_[i].name() == record.name) {
                digests_[i] = digests_[i] ? *digests_[i] : digest_of(given_[i]);
                if (digests_[i] == record.content) {
                    return &given_[i];
                }
            }
        }
        return nullptr;
    }

    [[nodiscard]] Error not_found(const LevelRecord& record) const {
        const auto is_it = [&](const LevelSlot& slot) { return slot.level && slot.record.name == record.name; };
        if (std::ranges::any_of(world_.levels.slots(), is_it) ||
            std::ranges::any_of(given_, [&](const Level& level) { return level.name() == record.name; })) {
            return bad_data("snapshot is from another level: the colliders of {q} differ from those that it was saved "
                            "with. If it has been edited since, restore with allow_edited",
                            record.name);
        }
        return bad_data("snapshot is from another level: it needs {q}, which the world does not have. Give it to "
                        "restore among the levels",
                        record.name);
    }

    Result<> plan_layers(const LevelSlot& level, bool stays) {
        for (std::size_t i = 0; i < level.record.layers.size(); ++i) {
            const TileLayerId id = level.record.layers[i].id;
            if (!saved_.has(id)) {
                continue;
            }
            LevelPlan::Layer& layer = plan_.layers[id.index];
            if (is_planned(layer)) {
                return impossible_world();
            }
            layer.birth = birth_of_layer(level, i);
            if (stays && world_.space.contains(TileLayerId{id.index, id.generation})) {
                layer.taken_from = id.index;
            } else {
                layer.made = std::make_unique<TileLayer>(colliders_of(*level.level).tile_layers[i], level.placement);
            }
        }
        return {};
    }

    Result<> plan_arrays() {
        const std::vector<LayerRecord>& own = world_.levels.arrays();
        const bool all_stay = own == saved_.arrays;
        std::multimap<std::uint64_t, std::uint32_t> unused;
        for (std::size_t i = 0; !all_stay && i < own.size(); ++i) {
            unused.emplace(own[i].content, own[i].id.index);
        }
        for (const LayerRecord& array : saved_.arrays) {
            LevelPlan::Layer& layer = plan_.layers[array.id.index];
            if (is_planned(layer)) {
                return impossible_world();
            }
            const auto found = unused.lower_bound(array.content);
            if (!all_stay && (found == unused.end() || found->first != array.content)) {
                return bad_data("snapshot is from another level: it needs the tile layer {q} as it was then. Add that "
                                "to the world first",
                                array.name);
            }
            layer.taken_from = all_stay ? array.id.index : unused.extract(found).mapped();
            layer.birth = birth_of(array.content, 0);
        }
        return {};
    }

    static bool is_planned(const LevelPlan::Layer& layer) { return layer.made || layer.taken_from != no_index; }

    const StateOwners& world_;
    std::span<const Level> given_;
    const SavedLevels& saved_;
    LevelPlan& plan_;
    const std::vector<LayerRecord>& lost_layers_;
    std::vector<std::optional<std::uint64_t>> digests_; ///< Of `given_`, as far as they have been needed.
};

} // namespace

Result<> find_levels(const StateOwners& world, std::span<const Level> given, SavedWorld& saved) {
    return LevelFinder(world, given, saved).run();
}

} // namespace solid2d::detail
