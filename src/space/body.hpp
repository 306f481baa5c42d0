// A body as the space stores it: what every step reads in one record, and the rest apart.
#pragma once

#include "base/containers.hpp"
#include "geometry/turned_shape.hpp"
#include "space/follower.hpp"
#include "space/stamps.hpp"

#include <solid2d/contact.hpp>

namespace solid2d::detail {

/// The broad phase keeps these apart, since few searches want them all.
enum class Group : std::uint8_t { solids, characters, dynamics, triggers };

/// Two cache lines, the second of which only a move or a search needs. That of an empty slot has the type `none`.
struct alignas(64) Body {
    Vec2 position;
    Vec2 velocity;
    std::uint32_t layer = 0;
    std::uint32_t mask = 0;
    std::uint32_t report_mask = 0;
    BodyType type = BodyType::none;
    ColliderKind kind = ColliderKind::none; ///< Follows from the type and the extras.
    Response response = Response::slide;
    bool pushable = false;
    // Places in other tables, kept here so that one record is all that a move has to fetch.
    std::uint32_t extras = no_index;
    std::uint32_t runner = no_index;
    std::uint32_t first_as_a = no_index;
    std::uint32_t first_as_b = no_index;
    Convex shape;
    bool outside = false;            ///< Of the world's bounds, as last reported.
    bool in_transit = false;         ///< It is about to move as those that are being traced do, so it blocks none.
    bool has_material = false;       ///< It has a restitution, a friction, a drag or a mass.
    bool holds = false;              ///< It is a character with a dynamic body as a child.
    std::uint32_t holder = no_index; ///< Of such a child: its parent.

    [[nodiscard]] bool is_mover() const { return type == BodyType::character || type == BodyType::dynamic; }
    [[nodiscard]] SOLID2D_HOT Aabb bounds() const { return shape.bounds().moved(position); }
    [[nodiscard]] Group group() const {
        switch (type) {
        case BodyType::character:
            return Group::characters;
        case BodyType::dynamic:
            // While it is held it blocks as its holder does, and gives way to no crowd.
            return holder == no_index ? Group::dynamics : Group::characters;
        case BodyType::trigger:
            return Group::triggers;
        default:
            return Group::solids;
        }
    }
};

/// Who a slot holds. It lies apart, so that checking a batch of ids does not fetch the bodies.
struct Identity {
    std::uint32_t generation = 0; ///< Odd while the slot holds a body.
    IdStamp stamp{};
    std::uint16_t teleports = 0;      ///< Lets interpolation tell a teleport from a move.
    std::uint64_t creation_order = 0; ///< Counts up over the world's life, so that of two bodies one is older.
    std::uint64_t user_data = 0;

    [[nodiscard]] bool alive() const { return (generation & 1) != 0; }
};

/// How far a body has got along its Rail.
struct RailProgress {
    std::uint32_t leg = 0; ///< Counted over one round. Leg 0 leads to the first point, and is never made again.
    double wait_left = 0;
};

/// What most bodies of a crowd do without. One that has none behaves as these defaults say.
struct BodyExtras {
    Vec2 surface_velocity;
    Vec2 anchor; ///< The offset from `parent`, or the target of move_to().
    double gravity_scale = 1;
    double max_fall_speed = max_speed;
    double sort_offset = 0;
    std::optional<double> restitution;
    double friction = 0;
    double drag = 0;
    std::optional<double> mass;
    double grip = 1;
    double spring = 0;
    std::optional<Zone> zone;
    bool carries = true;
    std::uint32_t parent = no_index;
    std::uint32_t level = no_index; ///< The slot of the level that made it...
    std::uint32_t level_object = 0; ///< ...and its place in that level's LevelColliders::objects.
    bool one_way = false;
    bool ladder = false;
    bool has_target = false;
    std::optional<Direction> one_way_direction;
    Name name;
    std::optional<Property> user_value;
    std::optional<Rail> path;
    RailProgress progress;
    std::optional<Follower> follower;
    double angle = 0;
    double angular_velocity = 0;
    double outline_angle = 0; ///< A level gives its objects' shapes already turned, by this.
    Shape outline;            ///< Keeps alive what Body::shape points into...
    TurnedShape turned;       ///< ...unless the two angles differ, when this does.
};

inline bool is_solid_type(BodyType type) {
    return type == BodyType::static_ || type == BodyType::kinematic;
}

inline bool is_mover_type(BodyType type) {
    return type == BodyType::character || type == BodyType::dynamic;
}

/// Whether one hears of the other and passes through it.
inline bool reports(const Body& a, const Body& b) {
    return ((a.report_mask & b.layer) | (b.report_mask & a.layer)) != 0;
}

inline bool masks_agree(const Body& a, const Body& b) {
    return (a.mask & b.layer) != 0 && (b.mask & a.layer) != 0;
}

} // namespace solid2d::detail
