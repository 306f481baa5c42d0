// A version 1 snapshot has one fingerprint in place of a list of levels, and no names of layers or ids of objects. So
// its levels are taken to be the world's, in their order.
#include "base/errors.hpp"
#include "base/hasher.hpp"
#include "snapshot/version_1_fingerprint.hpp"
#include "store/level_digest.hpp"

#include <set>

namespace solid2d::detail {
namespace {

/// Version 1 has none. A body is taken for the one that has its id now, if their names and ages agree.
void make_up_births(const StateOwners& world, SavedBodies& saved) {
    InSlotOrder extras(saved.extras);
    for (SavedBody& body : saved.listed) {
        const BodyExtras* own = extras.take(body.slot);
        const std::string_view name = own != nullptr ? own->name.view() : "";
        if (own != nullptr && own->level < world.levels.slots().size() && world.levels.slots()[own->level].level) {
            body.birth = world.levels.slots()[own->level].birth_of_body(own->level_object);
        } else if (world.space.contains(BodyId{body.slot, body.generation}) &&
                   world.space.identities[body.slot].creation_order == body.creation_order &&
                   world.bodies.extras_of(body.slot).name == name) {
            body.birth = world.space.identities[body.slot].stamp.birth;
        } else {
            Hasher hasher;
            hasher.add(std::as_bytes(std::span(name)));
            body.birth = birth_of(hasher.value(), body.creation_order);
        }
    }
}

class LevelInference {
public:
    LevelInference(const StateOwners& world, std::uint64_t fingerprint, SavedWorld& saved)
        : world_(world), fingerprint_(fingerprint), saved_(saved), in_use_(world, saved.levels) {}

    Result<> run(bool allow_edited) {
        const bool has_as_many = in_use_.levels.size() == in_use_.saved_levels.size();
        const std::optional<FormerWorld> former = find_former_world(world_, saved_.levels, fingerprint_, allow_edited);
        if (!former && (!allow_edited || !has_as_many)) {
            return bad_data(
                "snapshot is from another level: for one of version 1, the world must have the same levels and "
                "tile layers, added in the same way{}",
                has_as_many ? ". If they have been edited since, restore with allow_edited" : "");
        }
        if (!check_body_slots(saved_)) {
            return impossible_world();
        }
        if (former) {
            in_use_.layers = former->layers;
        } else if (in_use_.layers.size() != in_use_.saved_layers.size()) {
            in_use_.layers.clear(); // There was only their number to go by.
        }
        list_levels();
        make_up_births(world_, saved_.bodies);
        if (former) {
            note_new_objects(former->levels);
        } else if (!in_use_.levels.empty() && !objects_fit()) {
            match_objects_by_name();
        }
        return {};
    }

private:
    /// Gives each of the world's layers the id that it had in the snapshot, or a new one.
    void give_saved_id(LayerRecord& layer) {
        std::vector<std::uint32_t>& generations = saved_.levels.layer_generations;
        if (!world_.space.contains(layer.id)) {
            layer.id = layer.id.index < generations.size() && generations[layer.id.index] > layer.id.generation
                           ? layer.id
                           : TileLayerId{no_index, 1};
        } else if (const auto found = std::ranges::find(in_use_.layers, layer.id.index);
                   found != in_use_.layers.end()) {
            const std::uint32_t slot = in_use_.saved_layers[static_cast<std::size_t>(found - in_use_.layers.begin())];
            layer.id = {slot, generations[slot]};
        } else {
            layer.id = {static_cast<std::uint32_t>(generations.size()), 1};
            generations.push_back(1);
        }
    }

    void list_levels() {
        for (std::size_t i = 0; i < in_use_.levels.size(); ++i) {
            LevelRecord& record = saved_.levels.levels.emplace_back(in_use_.levels[i]->record);
            record.slot = in_use_.saved_levels[i];
            std::ranges::for_each(record.layers, [this](LayerRecord& layer) { give_saved_id(layer); });
        }
        saved_.levels.arrays = world_.levels.arrays();
        std::ranges::for_each(saved_.levels.arrays, [this](LayerRecord& layer) { give_saved_id(layer); });
        std::ranges::sort(saved_.levels.arrays, {}, &LayerRecord::id);
        for (std::size_t i = in_use_.layers.size(); i < in_use_.saved_layers.size(); ++i) {
            saved_.lost_layers.push_back(
                {{in_use_.saved_layers[i], saved_.levels.layer_generations[in_use_.saved_layers[i]]}});
        }
    }

    /// Describes each level that has gained objects as one that has been edited, of which every old object is known.
    void note_new_objects(const std::vector<FormerLevel>& former) {
        for (std::size_t i = 0; i < in_use_.levels.size(); ++i) {
            LevelRecord& record = saved_.levels.levels[i];
            record.first_creation_order = former[i].first_creation_order;
            record.bodies.clear();
            for (const BodyId id : former[i].bodies) {
                extend(record.bodies, id.index, id.generation);
            }
            if (former[i].objects.size() != in_use_.levels[i]->bodies.size()) {
                record.content = record.object_ids = 0;
                for (std::uint32_t object = 0; const std::uint32_t now : former[i].objects) {
                    saved_.notes.push_back({.level = record.slot, .object = object++, .match = now});
                }
            }
        }
    }

    /// Whether each of the levels' bodies could have had the id that it has now.
    bool objects_fit() {
        if (!is_consistent(saved_)) {
            return false;
        }
        std::map<BodyId, std::pair<std::uint32_t, std::uint32_t>> sources;
        IndexSet slots;
        for (std::size_t i = 0; i < in_use_.levels.size(); ++i) {
            for (std::uint32_t object = 0; object < in_use_.levels[i]->bodies.size(); ++object) {
                sources[in_use_.levels[i]->bodies[object]] = {in_use_.saved_levels[i], object};
                slots.set(in_use_.levels[i]->bodies[object].index);
            }
        }
        InSlotOrder extras(saved_.bodies.extras);
        const auto fits = [&](const SavedBody& body) {
            const BodyExtras* own = extras.take(body.slot);
            const auto source = sources.find({body.slot, body.generation});
            return own == nullptr || own->level == no_index
                       ? source == sources.end()
                       : source != sources.end() && source->second == std::pair(own->level, own->level_object);
        };
        return std::ranges::all_of(saved_.bodies.listed, fits) &&
               std::ranges::all_of(ids_in(saved_.unlisted), [&](BodyId id) { return slots.contains(id.index); });
    }

    /// Describes each level as one that has been edited, of which only the bodies that the game had changed are known.
    void match_objects_by_name() {
        for (std::size_t i = 0; i < in_use_.levels.size(); ++i) {
            LevelRecord& record = saved_.levels.levels[i];
            record.content = record.object_ids = 0;
            record.bodies.clear();
            note_changed_bodies(*in_use_.levels[i], record);
            saved_.unmatched.push_back(
                {.level = record.name,
                 .message =
                     format_text("level {q} has other objects than it had, and a version 1 snapshot does not say "
                                 "which the game had removed: they are back",
                                 record.name)});
        }
        LevelRecord& first = saved_.levels.levels.front();
        auto object = static_cast<std::uint32_t>(ids_in(first.bodies).size());
        for (const BodyId id : ids_in(saved_.unlisted)) {
            extend(first.bodies, id.index, 1);
            saved_.notes.push_back({.level = first.slot, .object = object++, .match = no_index});
        }
    }

    /// An object is taken for the next of its name, from its old place on.
    void note_changed_bodies(const LevelSlot& level, LevelRecord& record) {
        std::set<std::pair<std::string_view, std::uint32_t>> unused;
        for (std::uint32_t object = 0; const ObjectCollider& collider : colliders_of(*level.level).objects) {
            unused.emplace(body_name_of(level.level->objects()[collider.object]), object++);
        }
        std::uint32_t count = 0;
        for (auto& [slot, extras] : saved_.bodies.extras) {
            if (extras.level != record.slot) {
                continue;
            }
            const std::string_view name = extras.name.view();
            auto found = unused.lower_bound({name, extras.level_object});
            found = found != unused.end() && found->first == name ? found : unused.lower_bound({name, 0});
            const bool is_found = found != unused.end() && found->first == name;
            saved_.notes.push_back({.level = record.slot,
                                    .object = count,
                                    .name = name,
                                    .match = is_found ? unused.extract(found).value().second : no_index});
            extras.level_object = count++;
            extend(record.bodies, slot,
                   std::ranges::lower_bound(saved_.bodies.listed, slot, {}, &SavedBody::slot)->generation);
        }
    }

    const StateOwners& world_;
    std::uint64_t fingerprint_;
    SavedWorld& saved_;
    SlotsInUse in_use_; ///< run() leaves only those of the world's layers that the snapshot is known to have had.
};

} // namespace

Result<> infer_levels(const StateOwners& world, std::uint64_t fingerprint, bool allow_edited, SavedWorld& saved) {
    return LevelInference(world, fingerprint, saved).run(allow_edited);
}

} // namespace solid2d::detail
