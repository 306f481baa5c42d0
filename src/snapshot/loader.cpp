// Makes a world what a checked snapshot describes. Its cost follows the snapshot, not the level.
#include "snapshot/snapshot.hpp"

namespace solid2d::detail {
namespace {

Collider from_stored(const stored::Collider& c) {
    return {{c.body.index, c.body.generation},
            {c.tile_layer.index, c.tile_layer.generation},
            {c.column, c.row},
            c.tile,
            static_cast<ColliderKind>(c.kind),
            c.user_data};
}

SOLID2D_HOT RunnerState from_stored(const stored::Runner& r) {
    using R = stored::Runner;
    const auto has = [&r](std::uint32_t flag) { return (r.flags & flag) != 0; };
    return {{r.walk_cosine, r.step_height},
            r.walk_angle,
            has(R::uses_ladders),
            has(R::has_gravity),
            has(R::top_down),
            has(R::jump_was_down),
            has(R::can_cut),
            has(R::climbing),
            has(R::supported),
            r.air_jumps_used,
            r.coyote_left,
            r.buffer_left,
            r.wall_jump_left,
            r.momentum,
            r.ground_velocity};
}

void read_extras(Cursor& cursor, BodyExtras& extras) {
    const auto e = cursor.take<stored::Extras>();
    const std::string_view name = cursor.take_name();
    const bool has_direction = e.one_way_direction != stored::Extras::no_direction;
    extras = {e.surface_velocity,
              e.anchor,
              e.gravity_scale,
              e.max_fall_speed,
              e.sort_offset,
              e.parent,
              e.level,
              e.level_object,
              e.one_way != 0,
              e.ladder != 0,
              e.has_target != 0,
              has_direction ? std::optional(static_cast<Direction>(e.one_way_direction)) : std::nullopt,
              extras.name == name ? extras.name : Name(name),
              {}};
}

void skip_pieces(Cursor& cursor) {
    for (auto count = cursor.take<std::uint32_t>(); count > 0; --count) {
        cursor.take_bytes(static_cast<std::size_t>(cursor.take<stored::Piece>().points) * sizeof(Vec2));
    }
}

PieceForm form_of(const stored::Body& saved) {
    return saved.slanted != 0 ? PieceForm::slanted : PieceForm::upright;
}

/// Whether the body can stay indexed as it is, as in a rollback most can.
SOLID2D_HOT bool only_moved(const Body& body, const stored::Body& saved) {
    return body.type != BodyType::none && body.extras == no_index && (saved.flags & stored::Body::has_extras) == 0 &&
           static_cast<std::uint8_t>(body.type) == saved.type && body.layer == saved.layer && body.mask == saved.mask &&
           body.report_mask == saved.report_mask && body.shape.a == saved.a && body.shape.b == saved.b &&
           body.shape.radius == saved.radius && body.shape.form == form_of(saved);
}

class Loader {
public:
    Loader(const SavedState& world, CheckedSnapshot& snapshot)
        : world_(world), space_(world.space), snapshot_(snapshot) {}

    void run() {
        const stored::World& summary = snapshot_.world;
        space_.gravity = summary.gravity;
        world_.bounds = summary.has_bounds != 0 ? std::optional(summary.bounds) : std::nullopt;

        space_.up = static_cast<Direction>(summary.up);
        world_.levels.rewind(summary.layer_slots, summary.level_slots,
                             [this] { return snapshot_.generations.take<std::uint32_t>(); });
        restore_tiles();
        world_.triggers.edit_pairs().clear();
        restore_bodies();
        restore_reports();
        snapshot_.outlines.clear();
    }

private:
    void restore_tiles() {
        for (const TileLayerSlot& slot : space_.tile_layers) {
            if (slot.tiles && slot.tiles->edit_count() > 0) {
                slot.tiles->undo_edits();
            }
        }
        for (std::uint32_t i = 0; i < snapshot_.world.tile_edits; ++i) {
            const auto edit = snapshot_.tile_edits.take<stored::TileEdit>();
            TileLayer& layer = *space_.tile_layers[edit.layer].tiles;
            layer.set({edit.column, edit.row}, layer.palette_index(edit.key).value());
            space_.has_trigger_tiles = space_.has_trigger_tiles || layer.has_triggers();
        }
    }

    void restore_bodies() {
        world_.bodies.rewind(snapshot_.world.slots, snapshot_.world.next_creation_order);
        for (const auto [level, object] : snapshot_.revivals) {
            world_.levels.recreate_body(level, object);
        }
        for (const CheckedSnapshot::Slot& slot : snapshot_.slots) {
            if (slot.generation % 2 != 0) {
                restore_body(slot);
            } else {
                world_.bodies.free_slot(slot.index, slot.generation);
            }
        }
    }

    void restore_body(const CheckedSnapshot::Slot& slot) {
        Cursor cursor = slot.body;
        const auto saved = cursor.take<stored::Body>();
        if (only_moved(space_.bodies[slot.index], saved)) {
            restore_unindexed(slot, saved, cursor);
            world_.bodies.place(slot.index, saved.position);
            return;
        }
        world_.bodies.edit(slot.index, [&](Body& body) {
            body.position = saved.position;
            body.shape = {saved.a, saved.b, saved.radius, nullptr, 0, 0, form_of(saved)};
            body.layer = saved.layer;
            body.mask = saved.mask;
            body.report_mask = saved.report_mask;
            body.type = static_cast<BodyType>(saved.type);
            restore_unindexed(slot, saved, cursor);
        });
    }

    /// All of a body that only_moved() does not compare, but for its position.
    SOLID2D_HOT void restore_unindexed(const CheckedSnapshot::Slot& slot, const stored::Body& saved, Cursor& cursor) {
        const auto has = [&saved](std::uint8_t flag) { return (saved.flags & flag) != 0; };
        Body& body = space_.bodies[slot.index];
        body.velocity = saved.velocity;
        body.response = static_cast<Response>(saved.response);
        body.pushable = has(stored::Body::pushable);
        body.outside = has(stored::Body::outside);
        Identity& identity = space_.identities[slot.index];
        identity = {slot.generation, static_cast<std::uint16_t>(identity.teleports + 1), saved.creation_order,
                    saved.user_data};
        if (has(stored::Body::has_extras)) {
            read_extras(cursor, world_.bodies.edit_extras(body));
        } else {
            space_.extras.release(body.extras);
        }
        if (has(stored::Body::has_pieces)) {
            skip_pieces(cursor);
            world_.bodies.give_shape(body, snapshot_.outlines[next_outline_++]);
        }
        if (has(stored::Body::has_runner)) {
            world_.bodies.controllers.edit(slot.index) = from_stored(cursor.take<stored::Runner>());
        } else {
            world_.bodies.controllers.forget(slot.index);
        }
    }

    void restore_reports() {
        Cursor& cursor = snapshot_.after_bodies;
        const stored::World& summary = snapshot_.world;
        world_.bodies.clear_overlap_dirty();
        world_.events.clear();
        for (std::uint32_t i = 0; i < summary.overlap_dirty; ++i) {
            world_.bodies.set_overlap_dirty(cursor.take<std::uint32_t>(), true);
        }
        for (std::uint32_t i = 0; i < summary.overlaps; ++i) {
            const auto o = cursor.take<stored::Overlap>();
            world_.triggers.edit_pairs().add({o.a, static_cast<OverlapKey::Sort>(o.sort), o.owner, o.row, o.column},
                                             from_stored(o.entered));
        }
        for (std::uint32_t i = 0; i < summary.events; ++i) {
            const auto e = cursor.take<stored::Event>();
            const Name a_name(cursor.take_name());
            world_.events.add(Event{static_cast<EventKind>(e.kind), from_stored(e.a), from_stored(e.b), a_name,
                                    Name(cursor.take_name())});
        }
        for (std::uint32_t i = 0; i < summary.collisions; ++i) {
            const auto c = cursor.take<stored::Collision>();
            world_.events.add(Collision{from_stored(c.a), from_stored(c.b), c.normal});
        }
    }

    const SavedState& world_;
    Space& space_;
    CheckedSnapshot& snapshot_;
    std::size_t next_outline_ = 0;
};

} // namespace

void load_snapshot(const SavedState& world, CheckedSnapshot& checked) {
    Loader(world, checked).run();
}

} // namespace solid2d::detail
