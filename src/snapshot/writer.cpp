// Writes snapshots, and digests the same bytes for World::hash().
#include "snapshot/format.hpp"
#include "snapshot/snapshot.hpp"

namespace solid2d::detail {
namespace {

class ToVector {
public:
    /// The vector keeps its size while it is filled, so that no byte is cleared and then written.
    explicit ToVector(std::vector<std::uint8_t>& out) : out_(out), next_(out.data()), end_(next_ + out.size()) {}

    /// Where the next `size` bytes go.
    SOLID2D_HOT std::uint8_t* room_for(std::size_t size) {
        if (size > static_cast<std::size_t>(end_ - next_)) [[unlikely]] {
            grow(size);
        }
        return std::exchange(next_, next_ + size);
    }
    void write(const void* bytes, std::size_t size) { std::memcpy(room_for(size), bytes, size); }

    [[nodiscard]] std::size_t written() const { return static_cast<std::size_t>(next_ - out_.data()); }

private:
    SOLID2D_COLD void grow(std::size_t size) {
        const std::size_t used = written();
        out_.reserve(used + size > out_.capacity() ? 2 * (used + size) : 0);
        out_.resize(smaller(out_.capacity(), used + size + 4096));
        next_ = out_.data() + used;
        end_ = out_.data() + out_.size();
    }
    std::vector<std::uint8_t>& out_;
    std::uint8_t* next_;
    std::uint8_t* end_;
};

class ToHasher {
public:
    /// For a record, which is far smaller than the buffer.
    std::uint8_t* room_for(std::size_t size) {
        if (size > buffer_.size() - used_) [[unlikely]] {
            flush();
        }
        return buffer_.data() + std::exchange(used_, used_ + size);
    }

    void write(const void* bytes, std::size_t size) {
        if (size < buffer_.size()) {
            std::memcpy(room_for(size), bytes, size);
        } else {
            flush();
            hasher_.add({static_cast<const std::byte*>(bytes), size});
        }
    }

    [[nodiscard]] std::uint64_t finish() {
        flush();
        return hasher_.value();
    }

private:
    void flush() { hasher_.add(std::as_bytes(std::span(buffer_).first(std::exchange(used_, 0)))); }

    Hasher hasher_;
    std::array<std::uint8_t, 4096> buffer_{};
    std::size_t used_ = 0;
};

template <class T> std::uint32_t count_of(const T& items) {
    return static_cast<std::uint32_t>(items.size());
}

template <class Flags> Flags flag_if(bool condition, Flags flag) {
    return condition ? flag : 0;
}

template <class T> std::uint8_t as_byte(T value) {
    return static_cast<std::uint8_t>(value);
}

stored::Collider to_stored(const Collider& c) {
    return {c.user_data,
            {c.body.index, c.body.generation},
            {c.tile_layer.index, c.tile_layer.generation},
            c.cell.column,
            c.cell.row,
            c.tile,
            static_cast<std::uint32_t>(c.kind)};
}

stored::Extras to_stored(const BodyExtras& e) {
    return {e.surface_velocity,
            e.anchor,
            e.gravity_scale,
            e.max_fall_speed,
            e.sort_offset,
            e.parent,
            e.level,
            e.level_object,
            as_byte(e.one_way),
            as_byte(e.ladder),
            as_byte(e.has_target),
            e.one_way_direction ? as_byte(*e.one_way_direction) : stored::Extras::no_direction};
}

template <class Sink> class Writer {
public:
    Writer(const SavedState& world, Sink& sink) : world_(world), space_(world.space), sink_(sink) {}

    void run() {
        put(summary());
        for (const TileLayerSlot& slot : space_.tile_layers) {
            put(slot.generation);
        }
        for (const LevelSlot& slot : world_.levels.slots()) {
            put(slot.generation);
        }
        for (std::uint32_t index = 0; index < space_.tile_layers.size(); ++index) {
            if (const TileLayer* layer = space_.tile_layers[index].tiles.get()) {
                layer->for_each_edit(
                    [&](Cell cell, std::uint32_t key) { put(stored::TileEdit{index, cell.column, cell.row, key}); });
            }
        }
        world_.bodies.snapshot_dirty().for_each([this](std::uint32_t slot) { put_slot(slot); });
        world_.bodies.overlap_dirty().for_each([this](std::uint32_t slot) { put(slot); });
        world_.triggers.pairs().for_each([this](const TriggerPairs::Pair& pair) {
            const OverlapKey& key = pair.key;
            put(stored::Overlap{key.a, static_cast<std::uint32_t>(key.sort), key.owner, key.row, key.column, 0,
                                to_stored(pair.entered)});
        });
        for (const Event& event : world_.events.pending().events) {
            put(stored::Event{static_cast<std::uint64_t>(event.kind), to_stored(event.a), to_stored(event.b)});
            put_name(event.a_name);
            put_name(event.b_name);
        }
        for (const Collision& collision : world_.events.pending().collisions) {
            put(stored::Collision{to_stored(collision.a), to_stored(collision.b), collision.normal});
        }
    }

private:
    template <class T> SOLID2D_HOT void put(const T& record) { sink_.write(&record, sizeof record); }

    /// Building the record first and copying it would stall on its narrow fields.
    template <class Record, class... Fields> SOLID2D_HOT void put_as(Fields... fields) {
        static_assert(sizeof(Record{fields...}) == (sizeof(Fields) + ...));
        std::uint8_t* next = sink_.room_for(sizeof(Record));
        (std::memcpy(std::exchange(next, next + sizeof(Fields)), &fields, sizeof(Fields)), ...);
    }

    void put_body(const Body& b, const Identity& identity) {
        using B = stored::Body;
        const auto flags = flag_if(b.pushable, B::pushable) | flag_if(b.outside, B::outside) |
                           flag_if(b.extras != no_index, B::has_extras) |
                           flag_if(b.shape.outline != nullptr, B::has_pieces) |
                           flag_if(b.runner != no_index, B::has_runner);
        put_as<B>(b.position, b.velocity, b.shape.a, b.shape.b, b.shape.radius, identity.user_data,
                  identity.creation_order, b.layer, b.mask, b.report_mask, as_byte(b.type), as_byte(b.response),
                  as_byte(b.shape.form == PieceForm::slanted), as_byte(flags));
    }

    void put_runner(const RunnerState& s) {
        using R = stored::Runner;
        const auto flags = flag_if(s.uses_ladders, R::uses_ladders) | flag_if(s.has_gravity, R::has_gravity) |
                           flag_if(s.top_down, R::top_down) | flag_if(s.jump_was_down, R::jump_was_down) |
                           flag_if(s.can_cut, R::can_cut) | flag_if(s.climbing, R::climbing) |
                           flag_if(s.supported, R::supported);
        put_as<R>(s.walk_limits.walk_cosine, s.walk_limits.step_height, s.walk_angle, s.coyote_left, s.buffer_left,
                  s.wall_jump_left, s.momentum, s.ground_velocity, s.air_jumps_used, flags);
    }

    void put_name(const Name& name) {
        put(count_of(name.view()));
        sink_.write(name.c_str(), name.view().size());
    }

    [[nodiscard]] stored::World summary() const {
        std::size_t edits = 0;
        for (const TileLayerSlot& slot : space_.tile_layers) {
            edits += slot.tiles ? slot.tiles->edit_count() : 0;
        }
        return {world_.levels.fingerprint(),
                world_.bodies.next_creation_order(),
                space_.gravity,
                world_.bounds.value_or(Rect{}),
                count_of(space_.bodies),
                static_cast<std::uint8_t>(space_.up),
                static_cast<std::uint8_t>(world_.bounds.has_value()),
                0,
                count_of(space_.tile_layers),
                count_of(world_.levels.slots()),
                static_cast<std::uint32_t>(edits),
                count_of(world_.bodies.snapshot_dirty()),
                count_of(world_.bodies.overlap_dirty()),
                count_of(world_.triggers.pairs()),
                count_of(world_.events.pending().events),
                count_of(world_.events.pending().collisions)};
    }

    void put_slot(std::uint32_t slot) {
        const Body& body = space_.bodies[slot];
        const Identity& identity = space_.identities[slot];
        put_as<stored::Slot>(slot, identity.generation);
        if (!identity.alive()) {
            return;
        }
        put_body(body, identity);
        if (body.extras != no_index) {
            put(to_stored(space_.extras[body.extras]));
            put_name(space_.extras[body.extras].name);
        }
        if (body.shape.outline != nullptr) {
            put(count_of(pieces_of(body.shape)));
            for (const Convex& piece : pieces_of(body.shape)) {
                const Ring ring(piece);
                put(stored::Piece{piece.radius, ring.points.size()});
                sink_.write(ring.points.data(), ring.points.size_bytes());
            }
        }
        if (body.runner != no_index) {
            put_runner(world_.bodies.runner_of(slot));
        }
    }

    const SavedState& world_;
    const Space& space_;
    Sink& sink_;
};

} // namespace

void write_snapshot(const SavedState& world, std::vector<std::uint8_t>& out) {
    ToVector sink(out);
    const stored::Header unsealed{};
    sink.write(&unsealed, sizeof unsealed);
    Writer(world, sink).run();
    out.resize(sink.written());
    stored::seal(out);
}

std::uint64_t hash_snapshot(const SavedState& world) {
    ToHasher sink;
    Writer(world, sink).run();
    return sink.finish();
}

} // namespace solid2d::detail
