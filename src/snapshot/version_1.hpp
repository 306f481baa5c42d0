// Version 1 of the snapshot format, which is read and no longer written. After the header come World, the generations
// of the layer and level slots, and the lists that World counts. These records lie in the bytes as they do in memory.
#pragma once

#include <solid2d/geometry.hpp>

#include <cstdint>

namespace solid2d::detail::version_1 {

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

static_assert(sizeof(World) == 104 && sizeof(Body) == 104 && sizeof(Extras) == 72 && sizeof(Runner) == 80 &&
              sizeof(Collider) == 40 && sizeof(Overlap) == 64 && sizeof(Event) == 88 && sizeof(Collision) == 96);

} // namespace solid2d::detail::version_1
