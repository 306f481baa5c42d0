// Makes the bodies what a checked snapshot says. The cost follows the snapshot and what differs from it.
#include "store/body_store.hpp"

#include "space/is_same.hpp"

#include <tuple>

namespace solid2d::detail {
namespace {

PieceForm form_of(const SavedBody& saved) {
    return saved.slanted != 0 ? PieceForm::slanted : PieceForm::upright;
}

SOLID2D_HOT bool has_same_filter(const Body& body, const SavedBody& saved) {
    return body.type != BodyType::none && body.type == saved.type && body.layer == saved.layer &&
           body.mask == saved.mask && body.report_mask == saved.report_mask;
}

SOLID2D_HOT bool has_same_shape(const Body& body, const SavedBody& saved) {
    return body.shape.a == saved.a && body.shape.b == saved.b && body.shape.radius == saved.radius &&
           body.shape.form == form_of(saved);
}

/// The extras that an index, a field of Body or a navigator's cache follows from, but for the outline and the path.
auto indexed_fields(const BodyExtras& of) {
    return std::tie(of.parent, of.anchor, of.level, of.level_object, of.one_way, of.one_way_direction, of.ladder,
                    of.surface_velocity, of.grip, of.spring, of.zone, of.restitution, of.friction, of.drag, of.mass,
                    of.progress.leg, of.progress.wait_left, of.angle, of.outline_angle, of.angular_velocity);
}

/// Whether the body can stay indexed as it is, as in a rollback most can.
SOLID2D_HOT bool only_moved(const Body& body, const SavedBody& saved) {
    return body.extras == no_index && has_same_filter(body, saved) && has_same_shape(body, saved);
}

/// The same for one with extras. What is held is always listed again, which rebuilds its holder's load.
bool only_moved(const Body& body, const BodyExtras& own, const SavedBody& saved, const BodyExtras& extras) {
    if (body.extras == no_index || body.holder != no_index || !has_same_filter(body, saved) ||
        indexed_fields(own) != indexed_fields(extras) || !is_same(own.path, extras.path) ||
        ShapeAccess::valid(own.outline) != ShapeAccess::valid(extras.outline)) {
        return false;
    }
    return ShapeAccess::valid(own.outline) ? is_same(ShapeAccess::view(own.outline), ShapeAccess::view(extras.outline))
                                           : has_same_shape(body, saved);
}

} // namespace

void BodyStore::restore(const SavedBodies& saved) {
    restoring_ = true;
    resize(saved.counts.slots);
    next_creation_order_ = saved.counts.next_creation_order;
    for (const SlotRun& run : saved.free) {
        if (space_.identities[run.first].generation != run.generation || run_starts_.next(run.first + 1) < run.end()) {
            for (std::uint32_t slot = run.first; slot < run.end(); ++slot) {
                free_slot(slot, run.generation);
            }
        }
    }
    InSlotOrder extras(saved.extras);
    InSlotOrder runners(saved.runners);
    for (const SavedBody& record : saved.listed) {
        const std::uint32_t slot = record.slot;
        Body& body = space_.bodies[slot];
        Identity& identity = space_.identities[slot];
        const BodyExtras* saved_extras = extras.take(slot);
        const bool stays = identity.generation == record.generation && identity.stamp.birth == record.birth;
        if (saved_extras == nullptr && stays && only_moved(body, record)) [[likely]] {
            space_.place(slot, record.position);
        } else if (saved_extras != nullptr && stays &&
                   only_moved(body, space_.extras_of(body), record, *saved_extras)) {
            space_.place(slot, record.position);
            restore_extras(slot, *saved_extras);
            snapshot_dirty_.set(slot);
        } else {
            reindex(record, saved_extras);
        }
        body.velocity = record.velocity;
        if (body.type == BodyType::trigger && is_driven(body)) {
            driven_.set(slot);
        }
        body.response = record.response;
        body.pushable = (record.flags & SavedBody::pushable) != 0;
        body.outside = (record.flags & SavedBody::outside) != 0;
        ++identity.teleports;
        identity.creation_order = record.creation_order;
        identity.user_data = record.user_data;
        controllers.restore(slot, runners.take(slot));
    }
}

void BodyStore::restore_overlap_dirty(const SavedBodies& saved) {
    restoring_ = false;
    update_loads();
    overlap_dirty_.clear();
    for (const SlotRun& run : saved.overlap_dirty) {
        for (std::uint32_t slot = run.first; slot < run.end(); ++slot) {
            overlap_dirty_.set(slot);
        }
    }
}

void BodyStore::reindex(const SavedBody& saved, const BodyExtras* extras) {
    edit(saved.slot, [&](Body& body) {
        revive({saved.slot, saved.generation}, saved.birth);
        body.position = saved.position;
        body.shape = {saved.a, saved.b, saved.radius, nullptr, 0, 0, form_of(saved)};
        body.layer = saved.layer;
        body.mask = saved.mask;
        body.report_mask = saved.report_mask;
        body.type = saved.type;
        if (extras == nullptr) {
            space_.extras.release(body.extras);
            return;
        }
        restore_extras(saved.slot, *extras);
        orient(body);
    });
}

void BodyStore::restore_extras(std::uint32_t slot, const BodyExtras& saved) {
    BodyExtras& own = edit_extras(space_.bodies[slot]);
    TurnedShape memory = std::move(own.turned);
    own = saved;
    own.turned = std::move(memory);
}

void BodyStore::revive(BodyId id, std::uint32_t birth) {
    if (const Identity& now = space_.identities[id.index];
        now.generation != id.generation || now.stamp.birth != birth) {
        set_identity(id.index, id.generation, space_.stamps.revive(birth));
        lifecycle_.revived.push_back(space_.id_of(id.index));
    }
}

void BodyStore::recreate(BodyId id, std::uint32_t birth, std::uint64_t creation_order, const BodyDef& def) {
    clear(id.index);
    revive(id, birth);
    space_.identities[id.index].creation_order = creation_order;
    ++space_.identities[id.index].teleports;
    define(id.index, def);
}

void BodyStore::resize(std::uint32_t slots) {
    const auto before = static_cast<std::uint32_t>(space_.bodies.size());
    for (std::uint32_t slot = slots; slot < before; ++slot) {
        free_slot(slot, 0);
        free_slots_.set(slot, false);
        run_starts_.set(slot, false);
    }
    resize_gently(space_.bodies, slots);
    resize_gently(space_.identities, slots);
    for (std::uint32_t slot = before; slot < slots; ++slot) {
        set_identity(slot, 0, {});
    }
}

} // namespace solid2d::detail
