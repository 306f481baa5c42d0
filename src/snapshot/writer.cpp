// Writes snapshots, and digests the same sections for World::hash().
#include "snapshot/format.hpp"
#include "snapshot/stored_fields.hpp"

namespace solid2d::detail {
namespace {

using stored::Section;

class SnapshotWriter {
public:
    SnapshotWriter(const StateOwners& world, RecordWriter& out) : world_(world), space_(world.space), out_(out) {}

    void run() {
        section(Section::settings, [&] { item(SavedSettings{space_.gravity, space_.up, world_.bounds}); });
        write_levels();
        write_bodies();
        section(Section::overlaps, [&] { world_.triggers.pairs().for_each([&](const auto& pair) { item(pair); }); });
        list(Section::events, world_.events.pending().events);
        list(Section::collisions, world_.events.pending().collisions);
        if (!out_.is_hashing()) {
            list(Section::departed_values, world_.events.pending().values);
            section(Section::objects, [&] { write_notes(); });
        }
    }

private:
    void section(Section tag, auto&& write_items) {
        const std::size_t start = out_.position();
        out_.write_raw(tag, std::uint32_t{0});
        const std::size_t before = out_.total();
        write_items();
        if (out_.total() == before) {
            out_.rewind(start);
        } else if (!out_.is_hashing()) {
            out_.overwrite(start + sizeof tag, static_cast<std::uint32_t>(out_.total() - before));
        }
    }

    template <class... T> SOLID2D_HOT void item(const T&... values) {
        (out_.write(values), ...);
        out_.end_item();
    }

    void list(Section tag, const auto& items, auto part) {
        section(tag, [&] { std::ranges::for_each(items, [&](const auto& each) { item(each); }, part); });
    }
    void list(Section tag, const auto& items) { list(tag, items, std::identity()); }

    void write_levels() {
        list(Section::level_generations, world_.levels.slots(), &LevelSlot::generation);
        list(Section::layer_generations, space_.tile_layers, &TileLayerSlot::generation);
        section(Section::levels, [&] {
            for (const LevelSlot& slot : world_.levels.slots()) {
                if (slot.level) {
                    item(slot.record);
                }
            }
        });
        list(Section::arrays, world_.levels.arrays());
        section(Section::tile_edits, [&] {
            for (std::uint32_t index = 0; index < space_.tile_layers.size(); ++index) {
                if (const TileLayer* layer = space_.tile_layers[index].tiles.get()) {
                    layer->for_each_edit([&](Cell cell, std::uint32_t key) { item(index, cell, key); });
                }
            }
        });
    }

    void write_bodies() {
        const BodyStore& bodies = world_.bodies;
        const IndexSet& listed = bodies.snapshot_dirty();
        const auto slots = static_cast<std::uint32_t>(space_.bodies.size());
        section(Section::slots, [&] { item(SlotCounts{slots, bodies.next_creation_order()}); });
        section(Section::free, [&] { bodies.for_each_free_run([&](const SlotRun& run) { item(run); }); });
        section(Section::bodies, [&] { listed.for_each([&](std::uint32_t slot) { write_body(slot); }); });
        if (any_extras_) {
            section(Section::extras, [&] { listed.for_each([&](std::uint32_t slot) { write_extras(slot); }); });
        }
        section(Section::runners, [&] {
            listed.for_each([&](std::uint32_t slot) {
                if (bodies[slot].runner != no_index) {
                    item(slot, bodies.runner_of(slot));
                }
            });
        });
        section(Section::overlap_dirty, [&] { write_runs(bodies.overlap_dirty()); });
    }

    /// Before its angle, by which a restore turns it again.
    [[nodiscard]] Convex shape_as_given(const Body& body) const {
        const BodyExtras& extras = space_.extras_of(body);
        return extras.angle == extras.outline_angle ? body.shape : ShapeAccess::view(extras.outline);
    }

    /// Field by field: building a SavedBody first and copying it would stall on its narrow ones.
    SOLID2D_HOT void write_body(std::uint32_t slot) {
        const Body& b = space_.bodies[slot];
        const Identity& identity = space_.identities[slot];
        const int flags = (b.pushable ? SavedBody::pushable : 0) | (b.outside ? SavedBody::outside : 0);
        any_extras_ |= b.extras != no_index;
        const Convex shape = b.extras == no_index ? b.shape : shape_as_given(b);
        out_.write_raw(slot, identity.generation, b.position, b.velocity, shape.a, shape.b, shape.radius,
                       identity.user_data, identity.creation_order, b.layer, b.mask, b.report_mask, b.type, b.response,
                       shape.form == PieceForm::slanted, static_cast<std::uint8_t>(flags),
                       std::uint64_t{out_.is_hashing() ? 0 : identity.stamp.birth});
        out_.end_item();
    }

    void write_extras(std::uint32_t slot) {
        if (space_.bodies[slot].extras != no_index) {
            const std::size_t start = out_.position();
            out_.write(slot);
            out_.write_record(world_.bodies.extras_of(slot), defaults_of<BodyExtras>()) ? out_.end_item()
                                                                                        : out_.rewind(start);
        }
    }

    void write_runs(const IndexSet& slots) {
        for (std::uint32_t first = slots.next(0); first != no_index;) {
            std::uint32_t end = first + 1;
            while (slots.contains(end)) {
                ++end;
            }
            item(SlotRun{first, end - first});
            first = slots.next(end);
        }
    }

    void write_note(std::uint32_t level, std::uint32_t object) {
        const Level& source = *world_.levels.slots()[level].level;
        const ObjectCollider& collider = colliders_of(source).objects[object];
        const LevelObject& about = source.objects()[collider.object];
        item(ObjectNote{level, object, collider.kind, about.id, body_name_of(about)});
    }

    void note_body(std::uint32_t slot) {
        if (const BodyExtras& extras = world_.bodies.extras_of(slot); extras.level != no_index) {
            write_note(extras.level, extras.level_object);
        }
    }

    /// An object may get several.
    void write_notes() {
        for (const LevelSlot& slot : world_.levels.slots()) {
            if (const std::uint32_t level = slot.record.slot; slot.level) {
                world_.bodies.removed_objects(level).for_each([&](std::uint32_t object) { write_note(level, object); });
            }
        }
        if (any_extras_) {
            world_.bodies.snapshot_dirty().for_each([&](std::uint32_t slot) { note_body(slot); });
        }
        world_.bodies.parents().for_each([&](std::uint32_t slot) { note_body(slot); });
        world_.triggers.pairs().for_each([&](const TriggerPairs::Pair& pair) {
            note_body(pair.key.a);
            if (pair.key.sort == OverlapKey::Sort::body) {
                note_body(pair.key.owner);
            }
        });
        for (const Event& event : world_.events.pending().events) {
            for (const BodyId body : {event.a.body, event.b.body}) {
                if (space_.contains(body)) {
                    note_body(body.index);
                }
            }
        }
    }

    const StateOwners& world_;
    const Space& space_;
    RecordWriter& out_;
    bool any_extras_ = false;
};

} // namespace

void write_snapshot(const StateOwners& world, std::vector<std::uint8_t>& out) {
    RecordWriter writer(out);
    writer.write_raw(stored::Header{});
    SnapshotWriter(world, writer).run();
    out.resize(writer.position());
    stored::seal(out);
}

std::uint64_t hash_snapshot(const StateOwners& world) {
    RecordWriter writer;
    SnapshotWriter(world, writer).run();
    return writer.finish_hash();
}

} // namespace solid2d::detail
