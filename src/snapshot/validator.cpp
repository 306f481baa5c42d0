#include "snapshot/validator.hpp"

#include "base/errors.hpp"
#include "snapshot/snapshot.hpp"

namespace solid2d::detail {
namespace {

Result<> check_header(std::span<const std::uint8_t> bytes) {
    Cursor cursor(bytes);
    const auto header = cursor.take<stored::Header>();
    if (cursor.overran()) {
        return bad_data("snapshot is cut off: it has only {} bytes", bytes.size());
    }
    if (header.magic != stored::magic) {
        return bad_data("snapshot does not start with S2DS: these bytes are not a snapshot");
    }
    if (header.version != stored::version) {
        return bad_data("snapshot has format version {}, and this library reads only up to {}: it is from a newer "
                        "version, or corrupted",
                        header.version, stored::version);
    }
    if (header.size != bytes.size()) {
        return bad_data("snapshot is {}: it has {} bytes, and should have {}",
                        header.size > bytes.size() ? "cut off" : "corrupted", bytes.size(), header.size);
    }
    return header.checksum == stored::checksum_of(bytes) ? Result<>{}
                                                         : bad_data("snapshot is corrupted: its checksum is wrong");
}

bool is_sound(const stored::Collider& collider) {
    return collider.kind <= static_cast<std::uint32_t>(ColliderKind::trigger);
}

SOLID2D_HOT bool is_sound(const stored::Runner& r) {
    return between(r.walk_cosine, 0.01, 1) && between(r.step_height, 0, max_coordinate) &&
           between(r.walk_angle, 0, 90) && between(r.coyote_left, 0, max_dt) && between(r.buffer_left, 0, max_dt) &&
           between(r.wall_jump_left, 0, max_dt) && within(r.momentum, 2 * max_speed) &&
           within(r.ground_velocity, 2 * max_speed) && r.air_jumps_used >= 0;
}

SOLID2D_HOT bool has_sound_shape(const stored::Body& body) {
    const Vec2 size = body.b - body.a;
    const bool is_box = body.slanted == 0 && size.x > 0 && size.y > 0;
    const bool has_size = body.radius == 0 ? extent(size) >= eps : body.radius >= min_size && !is_box;
    return has_size && within(body.a, max_coordinate - body.radius) && within(body.b, max_coordinate - body.radius) &&
           (body.slanted != 0 ? size.x > 0 && size.y != 0 && extent(size) >= eps : size.x >= 0 && size.y >= 0) &&
           (is_box || size == Vec2{} || extent(size) >= eps);
}

SOLID2D_HOT bool is_sound(const stored::Body& body) {
    return within(body.position, max_coordinate) && within(body.velocity, max_speed) &&
           body.type <= static_cast<std::uint8_t>(BodyType::trigger) &&
           body.response <= static_cast<std::uint8_t>(Response::bounce) &&
           ((body.flags & stored::Body::has_pieces) != 0 ? (body.flags & stored::Body::has_extras) != 0
                                                         : has_sound_shape(body));
}

class Validator {
public:
    Validator(const SavedState& world, Cursor cursor, CheckedSnapshot& checked)
        : world_(world), space_(world.space), cursor_(cursor), checked_(checked) {}

    Result<> run() {
        const stored::World& summary = checked_.world = cursor_.take<stored::World>();
        if (!cursor_.overran() && summary.fingerprint != world_.levels.fingerprint()) {
            return bad_data(
                "snapshot is from another level: a world must have the same levels and tile layers, added in the "
                "same way, as the one that saved it");
        }
        checked_.slots.clear();
        checked_.outlines.clear();
        checked_.revivals.clear();
        const bool sound = within(summary.gravity, max_speed) && valid_rect(summary.bounds) &&
                           summary.up <= static_cast<std::uint8_t>(Direction::right) && check_generations() &&
                           check_tile_edits() && all(summary.bodies, &Validator::check_slot) &&
                           check_unlisted_slots() && check_parents() && check_reports() && cursor_.at_end() &&
                           !cursor_.overran();
        return sound ? Result<>{} : bad_data("snapshot is corrupted: it describes no possible world");
    }

private:
    bool all(std::uint32_t count, bool (Validator::*check_one)()) {
        for (std::uint32_t i = 0; i < count; ++i) {
            if (!(this->*check_one)() || cursor_.overran()) {
                return false;
            }
        }
        return true;
    }

    /// Those in use must be as they are here, and the rest must be unused.
    bool check_generations() {
        checked_.generations = cursor_;
        const auto agree = [this](std::uint32_t count, const auto& slots) {
            for (std::size_t i = 0; i < std::max<std::size_t>(count, slots.size()); ++i) {
                const std::uint32_t saved = i < count ? cursor_.take<std::uint32_t>() : 0;
                const std::uint32_t here = i < slots.size() ? slots[i].generation : 0;
                if (cursor_.overran() || (saved != here && (saved | here) % 2 != 0)) {
                    return false;
                }
            }
            return true;
        };
        return agree(checked_.world.layer_slots, space_.tile_layers) &&
               agree(checked_.world.level_slots, world_.levels.slots());
    }

    [[nodiscard]] TileLayer* layer_in(std::uint32_t slot) const {
        return slot < space_.tile_layers.size() ? space_.tile_layers[slot].tiles.get() : nullptr;
    }

    bool check_tile_edits() {
        checked_.tile_edits = cursor_;
        return all(checked_.world.tile_edits, &Validator::check_tile_edit);
    }

    bool check_tile_edit() {
        const auto edit = cursor_.take<stored::TileEdit>();
        TileLayer* layer = layer_in(edit.layer);
        return layer != nullptr && layer->in_range({edit.column, edit.row}) && layer->palette_index(edit.key).ok();
    }

    bool check_slot() {
        const auto slot = cursor_.take<stored::Slot>();
        if (slot.index >= checked_.world.slots ||
            (!checked_.slots.empty() && slot.index <= checked_.slots.back().index)) {
            return false;
        }
        append_gently(checked_.slots) = {slot.index, slot.generation, no_index, cursor_};
        if (slot.generation % 2 == 0) {
            return true;
        }
        const auto body = cursor_.take<stored::Body>();
        return is_sound(body) &&
               ((body.flags & stored::Body::has_extras) == 0 || check_extras(static_cast<BodyType>(body.type))) &&
               ((body.flags & stored::Body::has_pieces) == 0 || check_pieces(slot.index)) &&
               ((body.flags & stored::Body::has_runner) == 0 || check_runner());
    }

    /// Inlined at the end of so many conditions, it would be taken for rare and compiled for size.
    SOLID2D_COLD bool check_runner() { return is_sound(cursor_.take<stored::Runner>()); }

    bool check_extras(BodyType type) {
        const auto e = cursor_.take<stored::Extras>();
        cursor_.take_name();
        CheckedSnapshot::Slot& slot = checked_.slots.back();
        slot.parent = e.parent;
        const bool has_source =
            e.level < world_.levels.slots().size() && e.level_object < world_.levels.slots()[e.level].bodies.size() &&
            world_.levels.slots()[e.level].bodies[e.level_object] == BodyId{slot.index, slot.generation};
        return within(e.surface_velocity, max_speed) &&
               within(e.anchor, e.has_target != 0 ? max_coordinate : 2 * max_coordinate) &&
               within(e.gravity_scale, max_speed) && between(e.max_fall_speed, 0, max_speed) &&
               within(e.sort_offset, max_coordinate) &&
               (e.one_way_direction <= static_cast<std::uint8_t>(Direction::right) ||
                e.one_way_direction == stored::Extras::no_direction) &&
               (e.level == no_index || has_source) &&
               (e.parent == no_index || type == BodyType::trigger || type == BodyType::none);
    }

    /// Whether the next pieces are those of this shape. Moves past them if they are.
    bool skip_pieces_of(const Convex& shape) {
        Cursor ahead = cursor_;
        const auto same = [&ahead](const Convex& piece) {
            const Ring ring(piece);
            const auto saved = ahead.take<stored::Piece>();
            return saved.radius == piece.radius && saved.points == ring.points.size() &&
                   std::ranges::equal(std::as_bytes(ahead.take_bytes(ring.points.size_bytes())),
                                      std::as_bytes(ring.points));
        };
        if (shape.outline == nullptr || ahead.take<std::uint32_t>() != pieces_of(shape).size() ||
            !std::ranges::all_of(pieces_of(shape), same)) {
            return false;
        }
        cursor_ = ahead;
        return true;
    }

    bool check_pieces(std::uint32_t slot) {
        if (slot < space_.bodies.size() && skip_pieces_of(space_.bodies[slot].shape)) {
            checked_.outlines.push_back(space_.shape_of(space_.bodies[slot]));
            return true;
        }
        std::vector<Piece> pieces;
        for (auto count = cursor_.take<std::uint32_t>(); count > 0 && !cursor_.overran(); --count) {
            const auto piece = cursor_.take<stored::Piece>();
            if (piece.points == 0 || piece.points > max_piece_points) {
                return false;
            }
            pieces.push_back({std::vector<Vec2>(static_cast<std::size_t>(piece.points)), piece.radius});
            std::ranges::generate(pieces.back().points, [this] { return cursor_.take<Vec2>(); });
        }
        checked_.outlines.push_back(ShapeAccess::from_pieces(pieces));
        return ShapeAccess::valid(checked_.outlines.back());
    }

    [[nodiscard]] const CheckedSnapshot::Slot* listed(std::uint32_t index) const {
        const auto found = std::ranges::lower_bound(checked_.slots, index, {}, &CheckedSnapshot::Slot::index);
        return found != checked_.slots.end() && found->index == index ? &*found : nullptr;
    }

    /// The last level to have put a body in a slot is the one whose body can still be there.
    bool plan_revival(std::uint32_t index) {
        std::optional<CheckedSnapshot::Revival> revival;
        for (std::uint32_t level = 0; level < world_.levels.slots().size(); ++level) {
            const std::vector<BodyId>& bodies = world_.levels.slots()[level].bodies;
            const auto found = std::ranges::lower_bound(bodies, index, {}, &BodyId::index);
            if (found != bodies.end() && found->index == index &&
                (!revival || world_.levels.slots()[level].first_creation_order >
                                 world_.levels.slots()[revival->level].first_creation_order)) {
                revival = {level, static_cast<std::uint32_t>(found - bodies.begin())};
            }
        }
        if (revival) {
            checked_.revivals.push_back(*revival);
        }
        return revival.has_value();
    }

    /// Each slot that the snapshot leaves out must hold a level's body, as the level made it.
    bool check_unlisted_slots() {
        const std::size_t slots = checked_.world.slots;
        const std::size_t here = space_.bodies.size();
        auto next = checked_.slots.begin();
        std::size_t surplus = 0;
        bool sound = true;
        world_.bodies.snapshot_dirty().for_each([&](std::uint32_t index) {
            for (; next != checked_.slots.end() && next->index < index; ++next) {
            }
            if (index >= slots) {
                ++surplus;
            } else if (next == checked_.slots.end() || next->index != index) {
                sound = plan_revival(index) && sound;
            }
        });
        const auto beyond =
            checked_.slots.end() - std::ranges::lower_bound(checked_.slots, here, {}, &CheckedSnapshot::Slot::index);
        return sound && here + static_cast<std::size_t>(beyond) == slots + surplus;
    }

    [[nodiscard]] bool is_alive(std::uint32_t index) const {
        const CheckedSnapshot::Slot* slot = listed(index);
        return slot != nullptr ? slot->generation % 2 != 0 : index < checked_.world.slots;
    }

    [[nodiscard]] bool check_parents() const {
        return std::ranges::all_of(checked_.slots, [this](const CheckedSnapshot::Slot& slot) {
            if (slot.parent == no_index) {
                return true;
            }
            const CheckedSnapshot::Slot* parent = listed(slot.parent);
            return is_alive(slot.parent) && (parent == nullptr || parent->parent == no_index);
        });
    }

    bool check_reports() {
        checked_.after_bodies = cursor_;
        const stored::World& summary = checked_.world;
        return all(summary.overlap_dirty, &Validator::check_overlap_dirty) &&
               all(summary.overlaps, &Validator::check_overlap) && all(summary.events, &Validator::check_event) &&
               all(summary.collisions, &Validator::check_collision);
    }

    bool check_overlap_dirty() { return is_alive(cursor_.take<std::uint32_t>()); }

    bool check_overlap() {
        const auto o = cursor_.take<stored::Overlap>();
        const OverlapKey key{o.a, static_cast<OverlapKey::Sort>(o.sort), o.owner, o.row, o.column};
        const bool in_order = std::exchange(last_overlap_, key) < key;
        if (!in_order || !is_alive(o.a) || !is_sound(o.entered) ||
            o.sort > static_cast<std::uint32_t>(OverlapKey::Sort::layer)) {
            return false;
        }
        if (key.sort == OverlapKey::Sort::body) {
            return is_alive(o.owner) && o.owner != o.a && o.row == 0 && o.column == 0;
        }
        return layer_in(o.owner) != nullptr && o.entered.body.generation == 0 && o.entered.tile_layer.index == o.owner;
    }

    bool check_event() {
        const auto event = cursor_.take<stored::Event>();
        cursor_.take_name();
        cursor_.take_name();
        return event.kind <= static_cast<std::uint64_t>(EventKind::out_of_bounds) && is_sound(event.a) &&
               is_sound(event.b);
    }

    bool check_collision() {
        const auto collision = cursor_.take<stored::Collision>();
        return is_sound(collision.a) && is_sound(collision.b) && collision.a.body.generation != 0 &&
               within(collision.normal, 2);
    }

    const SavedState& world_;
    Space& space_;
    Cursor cursor_;
    CheckedSnapshot& checked_;
    std::optional<OverlapKey> last_overlap_;
};

} // namespace

Result<> check_snapshot(const SavedState& world, std::span<const std::uint8_t> bytes, CheckedSnapshot& checked) {
    Result<> header = check_header(bytes);
    return header ? Validator(world, Cursor(bytes.subspan(sizeof(stored::Header))), checked).run() : std::move(header);
}

} // namespace solid2d::detail
