// Rewrites a snapshot so that it is one of levels that have been edited since: objects match by id, and layers by name.
#include "base/errors.hpp"
#include "snapshot/stages.hpp"
#include "store/level_digest.hpp"

#include <numeric>
#include <set>

namespace solid2d::detail {
namespace {

/// Finds the collider of an edited level that a note means.
class ObjectIndex {
public:
    explicit ObjectIndex(const Level& level) : level_(level), colliders_(colliders_of(level).objects) {
        for (std::uint32_t object = 0; object < colliders_.size(); ++object) {
            by_id_.emplace(std::pair(std::string_view(about(object).id), colliders_[object].kind), object);
        }
    }

    [[nodiscard]] std::uint32_t find(const ObjectNote& note) const {
        if (note.match) {
            return *note.match;
        }
        if (note.id.empty()) {
            const bool is_there = note.object < colliders_.size() && about(note.object).id.empty() &&
                                  body_name_of(about(note.object)) == note.name;
            return is_there ? note.object : no_index;
        }
        // An object with shapes of several kinds has a collider for each.
        auto found = by_id_.find({note.id, note.kind});
        found = found != by_id_.end() ? found : by_id_.lower_bound({note.id, ColliderKind::none});
        return found != by_id_.end() && found->first.first == note.id ? found->second : no_index;
    }

private:
    [[nodiscard]] const LevelObject& about(std::uint32_t object) const {
        return level_.objects()[colliders_[object].object];
    }

    const Level& level_;
    const std::vector<ObjectCollider>& colliders_;
    std::map<std::pair<std::string_view, ColliderKind>, std::uint32_t> by_id_;
};

class LevelAdapter {
public:
    explicit LevelAdapter(SavedWorld& saved) : saved_(saved), bodies_(saved.bodies), slots_(bodies_.counts.slots) {
        for (const LevelRecord& level : saved.levels.levels) {
            for (const BodyId id : ids_in(level.bodies)) {
                slots_[id.index].generation = larger(slots_[id.index].generation, id.generation);
            }
        }
        for (const BodyId id : ids_in(bodies_.free)) {
            slots_[id.index].generation = id.generation;
        }
        for (const SavedBody& body : bodies_.listed) {
            slots_[body.slot] = {body.generation, true};
        }
        for (const BodyId id : ids_in(bodies_.overlap_dirty)) {
            slots_[id.index].overlap_dirty = true;
        }
    }

    void adapt(LevelRecord& record, const Level& level) {
        const std::vector<BodyId> old_ids = ids_in(record.bodies);
        std::vector<BodyId> ids(colliders_of(level).objects.size());
        std::vector<std::uint32_t> renumbered(old_ids.size(), no_index);
        if (record.object_ids == digest_of_object_ids(level) && ids.size() == old_ids.size()) {
            ids = old_ids;
            std::iota(renumbered.begin(), renumbered.end(), 0);
        } else {
            match_objects(record, level, ids, renumbered);
        }
        for (std::size_t object = 0; object < old_ids.size(); ++object) {
            if (renumbered[object] == no_index && is_untouched(old_ids[object])) {
                ++slots_[old_ids[object].index].generation;
            }
        }
        make_room_in_the_order(record, old_ids.size(), ids.size());
        give_ids(record, ids);
        adapt_layers(record, level);
        record.content = digest_of(level);
        record.object_ids = digest_of_object_ids(level);
        renumber_bodies(LevelSlot::from(level, record), renumbered);
    }

    void finish() {
        bodies_.counts.slots = static_cast<std::uint32_t>(slots_.size());
        bodies_.free.clear();
        bodies_.overlap_dirty.clear();
        for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
            if (slots_[slot].generation % 2 == 0) {
                extend(bodies_.free, slot, slots_[slot].generation, BodyStore::longest_free_run);
            } else if (slots_[slot].overlap_dirty || slots_[slot].listed) {
                extend(bodies_.overlap_dirty, slot, 0);
            }
        }
    }

private:
    struct Slot {
        std::uint32_t generation = 0;
        bool listed = false;
        bool overlap_dirty = false;
    };

    [[nodiscard]] bool is_untouched(BodyId id) const {
        return slots_[id.index].generation == id.generation && !slots_[id.index].listed;
    }

    void match_objects(const LevelRecord& record, const Level& level, std::vector<BodyId>& ids,
                       std::vector<std::uint32_t>& renumbered) {
        const std::vector<BodyId> old_ids = ids_in(record.bodies);
        const ObjectIndex index(level);
        IndexSet seen;
        for (const ObjectNote& note : saved_.notes) {
            if (note.level != record.slot || note.object >= old_ids.size() || seen.contains(note.object)) {
                continue;
            }
            seen.set(note.object);
            if (const std::uint32_t match = index.find(note); match != no_index && !ids[match]) {
                ids[match] = old_ids[note.object];
                renumbered[note.object] = match;
                continue;
            }
            if (!note.id.empty() || !note.name.empty()) {
                saved_.unmatched.push_back(
                    {.level = record.name,
                     .object = std::string(note.id),
                     .message = format_text("level {q} no longer has a collider for object {q} ({})", record.name,
                                            note.name, note.id)});
            }
            if (is_untouched(old_ids[note.object])) {
                add_stand_in(old_ids[note.object], note);
            }
        }
        std::ranges::sort(bodies_.listed, {}, &SavedBody::slot);
        std::ranges::sort(bodies_.extras, {}, &OfBody<BodyExtras>::slot);
    }

    /// It is removed as soon as it is restored, which gives its overlaps their exits and takes its children.
    void add_stand_in(BodyId id, const ObjectNote& note) {
        const BodyType type = note.kind == ColliderKind::trigger ? BodyType::trigger : BodyType::static_;
        bodies_.listed.push_back({.slot = id.index, .generation = id.generation, .radius = 1, .type = type});
        bodies_.extras.push_back({id.index});
        bodies_.extras.back().value.name = Name(note.name);
        slots_[id.index].listed = true;
        saved_.lost_bodies.push_back(id);
    }

    /// Keeps the level's bodies older than all that came after it.
    void make_room_in_the_order(const LevelRecord& record, std::size_t before, std::size_t after) {
        const std::uint64_t more = after - smaller(before, after);
        const auto shift = [&](std::uint64_t& order) {
            order += order >= record.first_creation_order + before ? more : 0;
        };
        for (SavedBody& body : bodies_.listed) {
            shift(body.creation_order);
        }
        for (LevelRecord& other : saved_.levels.levels) {
            if (&other != &record) {
                shift(other.first_creation_order);
            }
        }
        bodies_.counts.next_creation_order += more;
    }

    /// To each that has none, one that nothing has had.
    void give_ids(LevelRecord& record, std::vector<BodyId>& ids) {
        slots_.resize(larger(slots_.size(), ids.size()));
        record.bodies.clear();
        std::uint32_t next = 0;
        for (BodyId& id : ids) {
            if (!id) {
                while (next < slots_.size() && slots_[next].generation % 2 != 0) {
                    ++next;
                }
                slots_.resize(larger<std::size_t>(slots_.size(), next + 1));
                id = {next, ++slots_[next].generation};
            }
            slots_[id.index].overlap_dirty = true;
            extend(record.bodies, id.index, id.generation);
        }
    }

    void renumber_bodies(const LevelSlot& level, const std::vector<std::uint32_t>& renumbered) {
        for (auto& [slot, extras] : bodies_.extras) {
            if (extras.level != level.record.slot) {
                continue;
            }
            SavedBody& body = *std::ranges::lower_bound(bodies_.listed, slot, {}, &SavedBody::slot);
            extras.level_object = extras.level_object < renumbered.size() ? renumbered[extras.level_object] : no_index;
            if (extras.level_object == no_index) {
                extras.level = no_index;
                saved_.lost_bodies.push_back({slot, body.generation});
            } else {
                body.birth = level.birth_of_body(extras.level_object);
                body.creation_order = level.record.first_creation_order + extras.level_object;
            }
        }
    }

    void adapt_layers(LevelRecord& record, const Level& level) {
        std::vector<std::uint32_t>& generations = saved_.levels.layer_generations;
        std::vector<LayerRecord> old = std::exchange(record.layers, {});
        for (const TileLayerColliders& layer : colliders_of(level).tile_layers) {
            if (const auto match = std::ranges::find(old, layer.name, &LayerRecord::name); match != old.end()) {
                record.layers.push_back(*match);
                old.erase(match);
            } else {
                record.layers.push_back({{static_cast<std::uint32_t>(generations.size()), 1}, layer.name});
                generations.push_back(1);
            }
        }
        for (const LayerRecord& layer : old) {
            if (saved_.levels.has(layer.id)) {
                saved_.lost_layers.push_back(layer);
                saved_.unmatched.push_back({.level = record.name,
                                            .layer = layer.name,
                                            .message = format_text("level {q} no longer has colliders on layer {q}",
                                                                   record.name, layer.name)});
            }
        }
    }

    SavedWorld& saved_;
    SavedBodies& bodies_;
    std::vector<Slot> slots_;
};

/// Says what has become of each level of a snapshot. It goes by name, and takes a level that is given before one that
/// the world has.
class Successors {
public:
    Successors(const StateOwners& world, std::span<const Level> given, const SavedLevels& saved)
        : world_(world), given_(given), saved_(saved.levels) {
        std::ranges::transform(given, std::back_inserter(digests_),
                               [](const Level& level) { return digest_of(level); });
    }

    /// Null if it is not to be adapted.
    Result<const Level*> of(const LevelRecord& record) {
        found_.clear();
        bool is_unchanged = false;
        for (std::size_t i = 0; i < given_.size(); ++i) {
            is_unchanged = consider(record, given_[i], digests_[i]) || is_unchanged;
        }
        const bool is_given = !found_.empty();
        for (const LevelSlot& slot : world_.levels.slots()) {
            is_unchanged =
                (!is_given && slot.level && consider(record, *slot.level, slot.record.content)) || is_unchanged;
        }
        if (!is_unchanged && found_.size() > 1) {
            return bad_data("snapshot is from another level: {} levels are called {q}, and any could be the one that "
                            "was edited. Give restore only that one",
                            found_.size(), record.name);
        }
        return is_unchanged || found_.empty() ? nullptr : found_.begin()->second;
    }

private:
    bool consider(const LevelRecord& record, const Level& level, std::uint64_t content) {
        const auto is_it = [&](const LevelRecord& other) {
            return other.content == content && other.name == level.name();
        };
        if (level.name() == record.name && std::ranges::none_of(saved_, is_it)) {
            found_.emplace(content, &level);
        }
        // Another room may have the walls that this one had.
        return level.name() == record.name && content == record.content;
    }

    const StateOwners& world_;
    std::span<const Level> given_;
    const std::vector<LevelRecord> saved_; ///< A copy, as they were before any was adapted.
    std::vector<std::uint64_t> digests_;
    std::map<std::uint64_t, const Level*> found_;
};

void adapt_arrays(const std::vector<LayerRecord>& own, std::vector<LayerRecord>& saved) {
    std::vector<LayerRecord> unused = own;
    std::vector<LayerRecord*> edited;
    for (LayerRecord& array : saved) {
        const auto same = std::ranges::find(unused, array.content, &LayerRecord::content);
        same == unused.end() ? edited.push_back(&array) : void(unused.erase(same));
    }
    for (LayerRecord* array : edited) {
        if (const auto named = std::ranges::find(unused, array->name, &LayerRecord::name); named != unused.end()) {
            array->content = named->content;
            unused.erase(named);
        }
    }
}

} // namespace

Result<> adapt_to_edited_levels(const StateOwners& world, std::span<const Level> given, SavedWorld& saved) {
    Successors successors(world, given, saved.levels);
    std::optional<LevelAdapter> adapter;
    for (LevelRecord& record : saved.levels.levels) {
        const Result<const Level*> level = successors.of(record);
        if (!level) {
            return level.error();
        }
        if (*level != nullptr) {
            (adapter ? *adapter : adapter.emplace(saved)).adapt(record, **level);
        }
    }
    if (adapter) {
        adapter->finish();
    }
    adapt_arrays(world.levels.arrays(), saved.levels.arrays);
    return is_consistent(saved) ? Result<>{} : impossible_world();
}

void drop_unmatched_tiles(const Space& space, SavedWorld& saved) {
    std::vector<std::string> level_of(saved.plan.layers.size());
    for (const LevelRecord& level : saved.levels.levels) {
        for (const LayerRecord& layer : level.layers) {
            if (saved.levels.has(layer.id)) {
                level_of[layer.id.index] = level.name;
            }
        }
    }
    std::erase_if(saved.levels.edits, [&](const CellEdit& edit) {
        TileLayer* layer = saved.plan.layer_in(space, edit.layer);
        const auto is_it = [&](const LayerRecord& lost) { return lost.id.index == edit.layer; };
        if (layer == nullptr || (std::ranges::none_of(saved.lost_layers, is_it) && layer->in_range(edit.cell) &&
                                 layer->palette_index(edit.key).ok())) {
            return false;
        }
        saved.unmatched.push_back({level_of[edit.layer],
                                   {},
                                   std::string(layer->name().view()),
                                   edit.cell,
                                   format_text("tile {} can no longer be set at ({}, {}) on layer {q}", edit.key,
                                               edit.cell.column, edit.cell.row, layer->name().view())});
        return true;
    });
}

void regroup_tile_overlaps(const Space& space, SavedWorld& saved) {
    std::set<OverlapKey> keys;
    for (const TriggerPairs::Pair& pair : saved.overlaps) {
        keys.insert(pair.key);
    }
    for (TriggerPairs::Pair& pair : saved.overlaps) {
        const TileLayer* layer =
            pair.key.sort == OverlapKey::Sort::group ? saved.plan.layer_in(space, pair.key.owner) : nullptr;
        const PaletteEntry* entry = layer != nullptr ? layer->entry_with_id(pair.entered.tile) : nullptr;
        for (const PartShape& part : entry != nullptr ? std::span(entry->parts) : std::span<const PartShape>()) {
            OverlapKey key = pair.key;
            key.column = static_cast<std::int32_t>(part.trigger_group);
            pair.key = part.kind == ColliderKind::trigger && keys.insert(key).second ? key : pair.key;
        }
    }
    std::ranges::sort(saved.overlaps, {}, &TriggerPairs::Pair::key);
}

} // namespace solid2d::detail
