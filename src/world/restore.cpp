// Makes a world what a checked snapshot describes. Its cost follows the snapshot, not the level.
#include "world/state.hpp"

namespace solid2d {
namespace detail {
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

/// Whether the body can stay enrolled as it is, as in a rollback most can.
SOLID2D_HOT bool only_moved(const Body& body, const stored::Body& saved) {
    return body.type != BodyType::none && body.extras == no_index && (saved.flags & stored::Body::has_extras) == 0 &&
           static_cast<std::uint8_t>(body.type) == saved.type && body.layer == saved.layer && body.mask == saved.mask &&
           body.report_mask == saved.report_mask && body.shape.a == saved.a && body.shape.b == saved.b &&
           body.shape.radius == saved.radius && body.shape.form == form_of(saved);
}

class Restorer {
public:
    explicit Restorer(WorldState& world) : world_(world), space_(world.space), snapshot_(world.restoring) {}

    void run() {
        const stored::World& summary = snapshot_.world;
        world_.gravity = summary.gravity;
        world_.bounds = summary.has_bounds != 0 ? std::optional(summary.bounds) : std::nullopt;
        world_.next_creation_order = summary.next_creation_order;
        space_.up = static_cast<Direction>(summary.up);
        restore_generations(summary.layer_slots, space_.tile_layers);
        restore_generations(summary.level_slots, world_.levels);
        restore_tiles();
        world_.overlaps.clear(space_);
        restore_bodies();
        restore_news();
        snapshot_.outlines.clear();
    }

private:
    template <class Slot> void restore_generations(std::uint32_t count, std::vector<Slot>& slots) {
        slots.resize(count);
        for (Slot& slot : slots) {
            slot.generation = snapshot_.generations.take<std::uint32_t>();
        }
    }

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
            world_.has_trigger_tiles = world_.has_trigger_tiles || layer.has_triggers();
        }
    }

    void restore_bodies() {
        for (std::uint32_t slot = snapshot_.world.slots; slot < space_.bodies.size(); ++slot) {
            withdraw(world_, slot);
            vacate(world_, slot, 0);
            world_.free_slots.set(slot, false);
            world_.tracked.set(slot, false);
        }
        resize_gently(space_.bodies, snapshot_.world.slots);
        resize_gently(space_.identities, snapshot_.world.slots);
        for (const auto [level, object] : snapshot_.revivals) {
            const std::uint32_t slot = world_.levels[level].bodies[object].index;
            withdraw(world_, slot);
            define_level_body(world_, level, object);
            enrol(world_, slot);
        }
        for (const CheckedSnapshot::Slot& slot : snapshot_.slots) {
            if (slot.generation % 2 != 0) {
                restore_body(slot);
            } else {
                withdraw(world_, slot.index);
                vacate(world_, slot.index, slot.generation);
            }
        }
    }

    void restore_body(const CheckedSnapshot::Slot& slot) {
        Cursor cursor = slot.body;
        const auto saved = cursor.take<stored::Body>();
        const auto has = [&saved](std::uint8_t flag) { return (saved.flags & flag) != 0; };
        Body& body = space_.bodies[slot.index];
        const bool stays_enrolled = only_moved(body, saved);
        if (!stays_enrolled) {
            withdraw(world_, slot.index);
            body.shape = {saved.a, saved.b, saved.radius, nullptr, 0, 0, form_of(saved)};
            body.layer = saved.layer;
            body.mask = saved.mask;
            body.report_mask = saved.report_mask;
            body.type = static_cast<BodyType>(saved.type);
        }
        body.velocity = saved.velocity;
        body.response = static_cast<Response>(saved.response);
        body.pushable = has(stored::Body::pushable);
        body.outside = has(stored::Body::outside);
        Identity& identity = space_.identities[slot.index];
        identity = {slot.generation, static_cast<std::uint16_t>(identity.teleports + 1), saved.creation_order,
                    saved.user_data};
        if (has(stored::Body::has_extras)) {
            read_extras(cursor, world_.edit_extras(body));
        } else {
            space_.extras.release(body.extras);
        }
        if (has(stored::Body::has_pieces)) {
            skip_pieces(cursor);
            give_shape(world_, body, snapshot_.outlines[next_outline_++]);
        }
        if (has(stored::Body::has_runner)) {
            world_.edit_runner(body) = from_stored(cursor.take<stored::Runner>());
        } else {
            world_.runners.release(body.runner);
        }
        if (stays_enrolled) {
            space_.place(slot.index, saved.position);
        } else {
            body.position = saved.position;
            enrol(world_, slot.index);
            world_.tracked.set(slot.index);
        }
    }

    void restore_news() {
        Cursor& cursor = snapshot_.after_bodies;
        const stored::World& summary = snapshot_.world;
        world_.unjudged.clear();
        world_.published.clear();
        world_.contacts.clear();
        world_.step_flags.clear();
        world_.pending.clear();
        for (std::uint32_t i = 0; i < summary.unjudged; ++i) {
            world_.unjudged.set(cursor.take<std::uint32_t>());
        }
        for (std::uint32_t i = 0; i < summary.overlaps; ++i) {
            const auto o = cursor.take<stored::Overlap>();
            world_.overlaps.add(space_, {o.a, static_cast<OverlapKey::Sort>(o.sort), o.owner, o.row, o.column},
                                from_stored(o.entered));
        }
        for (std::uint32_t i = 0; i < summary.events; ++i) {
            const auto e = cursor.take<stored::Event>();
            const Name a_name(cursor.take_name());
            world_.pending.events.push_back(
                {static_cast<EventKind>(e.kind), from_stored(e.a), from_stored(e.b), a_name, Name(cursor.take_name())});
        }
        for (std::uint32_t i = 0; i < summary.collisions; ++i) {
            const auto c = cursor.take<stored::Collision>();
            world_.pending.collisions.push_back({from_stored(c.a), from_stored(c.b), c.normal});
        }
    }

    WorldState& world_;
    Space& space_;
    CheckedSnapshot& snapshot_;
    std::size_t next_outline_ = 0;
};

} // namespace
} // namespace detail

using namespace detail;

Result<> World::restore(std::span<const std::uint8_t> snapshot) {
    if (state_->in_callback) {
        return bad_argument("restore() cannot be called from the collision callback");
    }
    Result<> checked = check_snapshot(*state_, snapshot, state_->restoring);
    if (checked) {
        Restorer(*state_).run();
    }
    return checked;
}

} // namespace solid2d
