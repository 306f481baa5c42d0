// Checks that the records of a snapshot describe a world that could exist.
#include "base/description.hpp"
#include "base/errors.hpp"
#include "snapshot/stages.hpp"

namespace solid2d::detail {
namespace {

SOLID2D_HOT bool has_sound_shape(const SavedBody& body) {
    const Vec2 size = body.b - body.a;
    const bool is_box = body.slanted == 0 && size.x > 0 && size.y > 0;
    const bool has_size = body.radius == 0 ? extent(size) >= eps : body.radius >= min_size && !is_box;
    return has_size && within(body.a, max_coordinate - body.radius) && within(body.b, max_coordinate - body.radius) &&
           (body.slanted != 0 ? size.x > 0 && size.y != 0 && extent(size) >= eps : size.x >= 0 && size.y >= 0) &&
           (is_box || size == Vec2{} || extent(size) >= eps);
}

SOLID2D_HOT bool is_sound(const SavedBody& body, const BodyExtras* extras) {
    const bool may_follow =
        body.type == BodyType::dynamic || body.type == BodyType::trigger || body.type == BodyType::none;
    return body.generation % 2 != 0 && within(body.position, max_coordinate) && within(body.velocity, max_speed) &&
           is_named(body.type) && is_named(body.response) &&
           (extras == nullptr || extras->parent == no_index || may_follow) &&
           ((extras != nullptr && ShapeAccess::valid(extras->outline)) || has_sound_shape(body));
}

bool lies_within(const SlotRun& run, std::uint32_t first, std::uint32_t end) {
    return run.first >= first && run.first < end && run.count > 0 && run.count <= end - run.first;
}

/// The first of these sorted runs that ends after the slot.
auto run_from(const std::vector<SlotRun>& runs, std::uint32_t slot) {
    return std::ranges::upper_bound(runs, slot, {}, &SlotRun::end);
}

bool are_alive(const SavedBodies& saved, const SlotRun& run) {
    const auto free = run_from(saved.free, run.first);
    return lies_within(run, 0, saved.counts.slots) && (free == saved.free.end() || free->first >= run.end());
}

bool is_alive(const SavedBodies& saved, std::uint32_t slot) {
    return are_alive(saved, {slot, 1});
}

/// No slot is described twice. Those that are not described are put in `unlisted`.
bool check_slots(const SavedBodies& saved, std::vector<SlotRun>& unlisted) {
    unlisted.clear();
    std::uint32_t next = 0;
    const auto describe = [&](const SlotRun& run) {
        if (run.first > next) [[unlikely]] {
            unlisted.push_back({next, run.first - next});
        }
        return lies_within(run, std::exchange(next, run.end()), saved.counts.slots);
    };
    auto free = saved.free.begin();
    const auto describe_free_before = [&](std::uint32_t slot) {
        for (; free != saved.free.end() && free->first < slot; ++free) {
            if (!describe(*free) || free->generation % 2 != 0 || free->count > BodyStore::longest_free_run) {
                return false;
            }
        }
        return true;
    };
    InSlotOrder extras(saved.extras);
    InSlotOrder runners(saved.runners);
    for (const SavedBody& body : saved.listed) {
        if (!describe_free_before(body.slot) || !describe({body.slot, 1}) || !is_sound(body, extras.take(body.slot))) {
            return false;
        }
        runners.take(body.slot);
    }
    const bool sound = describe_free_before(no_index) && free == saved.free.end();
    if (next < saved.counts.slots) {
        unlisted.push_back({next, saved.counts.slots - next});
    }
    return sound && extras.all_taken() && runners.all_taken();
}

bool check_parents(const SavedBodies& saved) {
    return std::ranges::all_of(saved.extras, [&](const OfBody<BodyExtras>& child) {
        const std::uint32_t slot = child.value.parent;
        if (slot == no_index) {
            return true;
        }
        const auto parent = std::ranges::lower_bound(saved.extras, slot, {}, &OfBody<BodyExtras>::slot);
        return is_alive(saved, slot) &&
               (parent == saved.extras.end() || parent->slot != slot || parent->value.parent == no_index);
    });
}

bool check_overlap_dirty(const SavedBodies& saved) {
    std::uint32_t next = 0;
    return std::ranges::all_of(saved.overlap_dirty, [&](const SlotRun& run) {
        return run.first >= std::exchange(next, run.end()) && are_alive(saved, run);
    });
}

bool is_in_use(const std::vector<std::uint32_t>& generations, std::uint32_t slot) {
    return slot < generations.size() && generations[slot] % 2 != 0;
}

bool check_overlaps(const SavedWorld& saved) {
    std::optional<OverlapKey> last;
    return std::ranges::all_of(saved.overlaps, [&](const TriggerPairs::Pair& pair) {
        const OverlapKey& key = pair.key;
        if (std::exchange(last, key) >= key || !is_alive(saved.bodies, key.a)) {
            return false;
        }
        if (key.sort == OverlapKey::Sort::body) {
            return is_alive(saved.bodies, key.owner) && key.owner != key.a && key.row == 0 && key.column == 0;
        }
        return is_in_use(saved.levels.layer_generations, key.owner) && pair.entered.body.generation == 0 &&
               pair.entered.tile_layer.index == key.owner;
    });
}

/// Each level slot in use has one record, whose bodies lie in slots that exist, as the layers from arrays do.
bool check_levels(const SavedLevels& saved, std::uint32_t body_slots) {
    std::uint32_t next = 0;
    for (const LevelRecord& level : saved.levels) {
        std::uint64_t bodies = 0;
        const auto is_sound_run = [&](const SlotRun& run) {
            return lies_within(run, 0, body_slots) && run.generation % 2 != 0 && (bodies += run.count) <= body_slots;
        };
        if (level.slot < std::exchange(next, level.slot + 1) || !is_in_use(saved.level_generations, level.slot) ||
            !std::ranges::all_of(level.bodies, is_sound_run)) {
            return false;
        }
    }
    next = 0;
    const auto is_sound_array = [&](const LayerRecord& array) {
        return array.id.index >= std::exchange(next, array.id.index + 1) && saved.has(array.id);
    };
    const auto is_odd = [](std::uint32_t generation) { return generation % 2 != 0; };
    return std::ranges::count_if(saved.level_generations, is_odd) == std::ssize(saved.levels) &&
           std::ranges::all_of(saved.arrays, is_sound_array);
}

bool check_layers(const Space& space, const SavedWorld& saved) {
    for (std::uint32_t slot = 0; slot < saved.plan.layers.size(); ++slot) {
        if (is_in_use(saved.levels.layer_generations, slot) != (saved.plan.layer_in(space, slot) != nullptr)) {
            return false;
        }
    }
    return std::ranges::all_of(saved.levels.edits, [&](const CellEdit& edit) {
        TileLayer* layer = saved.plan.layer_in(space, edit.layer);
        return layer != nullptr && layer->in_range(edit.cell) && layer->palette_index(edit.key).ok();
    });
}

/// A body that says that a level made it has the id that the level gave it.
bool check_level_bodies(const StateOwners& world, const SavedWorld& saved) {
    return std::ranges::all_of(saved.bodies.extras, [&](const OfBody<BodyExtras>& each) {
        const std::uint32_t level = each.value.level;
        if (!is_in_use(saved.levels.level_generations, level)) {
            return level == no_index;
        }
        const LevelSlot& brought = saved.plan.brought[level];
        const std::vector<BodyId>& ids = brought.level ? brought.bodies : world.levels.slots()[level].bodies;
        const SavedBody& body = *std::ranges::lower_bound(saved.bodies.listed, each.slot, {}, &SavedBody::slot);
        return each.value.level_object < ids.size() &&
               ids[each.value.level_object] == BodyId{body.slot, body.generation};
    });
}

/// The unlisted slots that may not hold now what they should. While the levels stay, those are few.
void list_revivals(const StateOwners& world, SavedWorld& saved) {
    std::vector<LevelPlan::Revival>& revivals = saved.plan.revivals;
    revivals.clear();
    if (saved.unlisted.empty()) {
        return;
    }
    const auto add_unlisted = [&](const SlotRun& run) {
        for (auto gap = run_from(saved.unlisted, run.first); gap != saved.unlisted.end() && gap->first < run.end();
             ++gap) {
            for (std::uint32_t slot = larger(gap->first, run.first); slot < smaller(gap->end(), run.end()); ++slot) {
                revivals.push_back({slot});
            }
        }
    };
    const auto has_level = [](const LevelSlot& slot) { return slot.level.has_value(); };
    const bool levels_stay = std::ranges::none_of(saved.plan.brought, has_level) &&
                             std::ranges::count_if(world.levels.slots(), has_level) == std::ssize(saved.levels.levels);
    const auto known = static_cast<std::uint32_t>(levels_stay ? world.space.bodies.size() : 0);
    if (levels_stay) {
        world.bodies.snapshot_dirty().for_each([&](std::uint32_t slot) { add_unlisted({slot, 1}); });
        world.bodies.for_each_free_run(add_unlisted);
        std::ranges::sort(revivals, {}, &LevelPlan::Revival::slot);
    }
    add_unlisted({known, no_index - known});
}

/// Of the levels that have had a body in a slot, only the last can have it there still.
bool find_owners(SavedWorld& saved) {
    std::vector<LevelPlan::Revival>& revivals = saved.plan.revivals;
    for (const LevelRecord& level : saved.levels.levels) {
        std::uint32_t object = 0;
        for (const SlotRun& run : level.bodies) {
            auto each = std::ranges::lower_bound(revivals, run.first, {}, &LevelPlan::Revival::slot);
            for (; each != revivals.end() && each->slot < run.end(); ++each) {
                if (run.generation > each->generation) {
                    *each = {each->slot, run.generation, level.slot, object + (each->slot - run.first)};
                }
            }
            object += run.count;
        }
    }
    return std::ranges::find(revivals, no_index, &LevelPlan::Revival::level) == revivals.end();
}

} // namespace

bool check_body_slots(SavedWorld& saved) {
    return check_slots(saved.bodies, saved.unlisted);
}

bool is_consistent(SavedWorld& saved) {
    return check_body_slots(saved) && check_parents(saved.bodies) && check_overlap_dirty(saved.bodies) &&
           check_overlaps(saved) && check_levels(saved.levels, saved.bodies.counts.slots);
}

bool fits_its_levels(const StateOwners& world, SavedWorld& saved) {
    list_revivals(world, saved);
    return check_layers(world.space, saved) && check_level_bodies(world, saved) && find_owners(saved);
}

} // namespace solid2d::detail
