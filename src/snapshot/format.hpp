// Version 1 of the snapshot format, which docs/snapshots.md describes. These records are written as they lie in
// memory, so none has padding, and none may ever change: a new format is a new version, read beside this one.
//
// A fuzzer that has changed a snapshot calls seal() on it, or it would never get past the checksum.
#pragma once

#include "base/hasher.hpp"

#include <cstdint>
#include <span>

namespace solid2d::detail {

namespace stored {

inline constexpr std::uint32_t magic = 0x53443253; // "S2DS"
inline constexpr std::uint32_t version = 1;

struct Header {
    std::uint32_t magic;
    std::uint32_t version;
    std::uint64_t size;     ///< Of the whole snapshot.
    std::uint64_t checksum; ///< Of all that follows the header.
};

struct World {
    std::uint64_t fingerprint;
    std::uint64_t next_creation_order;
    Vec2 gravity;
    Rect bounds;
    std::uint32_t slots;
    std::uint8_t up;
    std::uint8_t has_bounds;
    std::uint16_t unused;
    // The lengths of the lists that follow, in their order.
    std::uint32_t layer_slots;
    std::uint32_t level_slots;
    std::uint32_t tile_edits;
    std::uint32_t bodies;
    std::uint32_t overlap_dirty;
    std::uint32_t overlaps;
    std::uint32_t events;
    std::uint32_t collisions;
};

struct TileEdit {
    std::uint32_t layer;
    std::int32_t column;
    std::int32_t row;
    std::uint32_t key;
};

/// If its generation is odd, a Body follows.
struct Slot {
    std::uint32_t index;
    std::uint32_t generation;
};

/// Then, as `flags` says: Extras and a name; pieces; a Runner.
struct Body {
    static constexpr std::uint8_t pushable = 1, outside = 2, has_extras = 4, has_pieces = 8, has_runner = 16;

    Vec2 position;
    Vec2 velocity;
    Vec2 a;
    Vec2 b;
    double radius;
    std::uint64_t user_data;
    std::uint64_t creation_order;
    std::uint32_t layer;
    std::uint32_t mask;
    std::uint32_t report_mask;
    std::uint8_t type;
    std::uint8_t response;
    std::uint8_t slanted;
    std::uint8_t flags;
};

struct Extras {
    static constexpr std::uint8_t no_direction = 255;

    Vec2 surface_velocity;
    Vec2 anchor;
    double gravity_scale;
    double max_fall_speed;
    double sort_offset;
    std::uint32_t parent;
    std::uint32_t level;
    std::uint32_t level_object;
    std::uint8_t one_way;
    std::uint8_t ladder;
    std::uint8_t has_target;
    std::uint8_t one_way_direction;
};

/// Its points follow.
struct Piece {
    double radius;
    std::uint64_t points;
};

struct Runner {
    static constexpr std::uint32_t uses_ladders = 1, has_gravity = 2, top_down = 4, jump_was_down = 8, can_cut = 16,
                                   climbing = 32, supported = 64;

    double walk_cosine;
    double step_height;
    double walk_angle;
    double coyote_left;
    double buffer_left;
    double wall_jump_left;
    double momentum;
    Vec2 ground_velocity;
    std::int32_t air_jumps_used;
    std::uint32_t flags;
};

struct Collider {
    std::uint64_t user_data;
    Slot body;
    Slot tile_layer;
    std::int32_t column;
    std::int32_t row;
    std::uint32_t tile;
    std::uint32_t kind;
};

struct Overlap {
    std::uint32_t a;
    std::uint32_t sort;
    std::uint32_t owner;
    std::int32_t row;
    std::int32_t column;
    std::uint32_t unused;
    Collider entered;
};

/// Its two names follow.
struct Event {
    std::uint64_t kind;
    Collider a;
    Collider b;
};

struct Collision {
    Collider a;
    Collider b;
    Vec2 normal;
};

static_assert(sizeof(Header) == 24 && sizeof(World) == 104 && sizeof(TileEdit) == 16 && sizeof(Body) == 104 &&
              sizeof(Extras) == 72 && sizeof(Piece) == 16 && sizeof(Runner) == 80 && sizeof(Collider) == 40 &&
              sizeof(Overlap) == 64 && sizeof(Event) == 88 && sizeof(Collision) == 96);

[[nodiscard]] inline std::uint64_t checksum_of(std::span<const std::uint8_t> snapshot) {
    Hasher hasher;
    hasher.add(std::as_bytes(snapshot.subspan(sizeof(Header))));
    return hasher.value();
}

/// Writes the header of a snapshot, which must have room for one.
inline void seal(std::span<std::uint8_t> snapshot) {
    const Header header{magic, version, snapshot.size(), checksum_of(snapshot)};
    std::memcpy(snapshot.data(), &header, sizeof header);
}

} // namespace stored

} // namespace solid2d::detail
