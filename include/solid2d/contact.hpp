// What moves, queries and steps report.
#pragma once

#include <solid2d/collider.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <string_view>

namespace solid2d {

/// Where a move or a cast met a collider.
struct Hit {
    double time = 0; ///< The share of the move or cast that came before the hit, from 0 to 1.
    Vec2 point{};
    Vec2 normal{}; ///< Of unit length, from the collider toward the mover.
    Collider collider{};
};

namespace detail {
struct HitListAccess;
} // namespace detail

/// The hits of one move, earliest first, held without allocation. A move ends at the hit that fills the list.
class HitList {
public:
    static constexpr std::size_t capacity = 16;

    // The slots stay uninitialised: clearing them would cost more than most moves do.
    HitList() noexcept {} // NOLINT(*-member-init,*-use-equals-default)
    HitList(const HitList& other) noexcept : HitList() { *this = other; }
    HitList& operator=(const HitList& other) noexcept { // NOLINT(*-unhandled-self-assignment,cert-oop54-cpp)
        size_ = other.size_;
        for (std::size_t i = 0; i < size_; ++i) {
            new (&hits_[i]) Hit(other.hits_[i]);
        }
        return *this;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] const Hit* begin() const { return hits_; }
    [[nodiscard]] const Hit* end() const { return hits_ + size_; }
    const Hit& operator[](std::size_t index) const { return hits_[index]; }

private:
    friend struct detail::HitListAccess;

    std::size_t size_ = 0;
    union {
        Hit hits_[capacity]; // NOLINT(*-avoid-c-arrays,readability-identifier-naming)
    };
};

/// What a body stands on.
struct Ground {
    Vec2 normal{}; ///< Of unit length.
    Collider collider{};
};

/// In these names x is the axis across the world's `up`, and y the axis along it.
struct MoveFlags {
    bool collided = false;    ///< Something was hit. Standing on the ground is not a hit.
    bool hit_wall_x = false;  ///< Motion across the world's `up` was blocked.
    bool hit_wall_y = false;  ///< Motion along `up` was blocked. With gravity: the body landed.
    bool hit_ceiling = false; ///< Upward motion was blocked.
    bool on_ground = false;   ///< The body ends on a walkable surface, and is not leaving it.
    bool stuck = false;       ///< It is inside a solid with no free place within its own size, and did not move.

    // What a runner did.
    bool jumped = false;        ///< A jump began.
    bool landed = false;        ///< It came to the ground from the air or from a climb.
    bool wall_sliding = false;  ///< It is falling, and a wall that it presses limits the fall.
    bool wall_climbing = false; ///< It clings to a wall.
    bool on_ladder = false;     ///< It holds a ladder.
    bool on_ledge = false;      ///< It hangs from a ledge.
    bool dashing = false;       ///< It dashed in this frame.
};

/// What a jump was made from.
enum class JumpKind : std::uint8_t {
    none,   ///< There was no jump.
    ground, ///< Also in coyote time.
    wall,   ///< Off a wall, or up one that was being climbed.
    air,    ///< One of the `air_jumps`.
    ladder, ///< Off a ladder.
    ledge,  ///< From hanging.
    swim,   ///< A stroke in a zone that has `swim`.
};

/// What one move did.
struct MoveResult : MoveFlags {
    MoveResult() noexcept {}             // NOLINT(*-use-equals-default): that would clear every unused hit.
    Vec2 position{};                     ///< px: where the body ends.
    std::optional<Vec2> slide_vector{};  ///< px: the part of the whole move that lay along the last surface slid on.
    Vec2 remainder{};                    ///< px: what was left of the move when it was stopped.
    std::optional<Ground> ground{};      ///< What the body stands on.
    JumpKind jump_kind = JumpKind::none; ///< Of the jump that began.
    std::int32_t wall = 0;    ///< The side on which a runner with gravity touches a wall: -1, 1, or 0 for none.
    double landing_speed = 0; ///< px/s of fall with which it landed.
    HitList hits;             ///< What was hit, earliest first.
};

/// Narrows a query.
struct Filter {
    std::uint32_t mask = all_layers;      ///< Finds only what has one of these layers...
    std::optional<std::uint32_t> layer{}; ///< ...and, if this is given, whose mask has one of these.
    BodyId ignore{};
    /// Whether triggers and ladders count. If empty they do in queries, and casts pass through them unless
    /// `mask` names only layers on which the world has nothing that blocks.
    std::optional<bool> triggers{};
    bool bodies = true;
    bool tiles = true;
};

/// Moving the shape that was asked about by `normal * depth` takes it out of the collider.
struct Overlap {
    Vec2 normal{};
    double depth = 0; ///< px
    Collider collider{};
};

/// A collider's shape, and where it is.
struct PlacedShape {
    Shape shape{};
    Vec2 position{};
    Collider collider{};
    Direction one_way_direction = Direction::up; ///< Of a one-way collider: the side from which it blocks.
};

/// Two things that hit each other or overlap.
struct Collision {
    Collider a{}; ///< Always a body.
    Collider b{};
    Vec2 normal{};    ///< Of unit length, from `b` toward `a`.
    Vec2 point{};     ///< px: where they met.
    double time = 0;  ///< The share of the move or step that came before, from 0 to 1.
    double speed = 0; ///< px/s at which they were closing along the normal.
};

/// Shared, immutable text. It outlives the body that it named, and copying it allocates nothing.
class Name {
public:
    Name() = default;
    explicit Name(std::string_view text);

    [[nodiscard]] const char* c_str() const { return text_ ? text_->c_str() : ""; }
    [[nodiscard]] std::string_view view() const { return text_ ? std::string_view(*text_) : std::string_view(); }
    friend bool operator==(const Name& name, std::string_view text) { return name.view() == text; }

private:
    std::shared_ptr<const std::string> text_;
};

enum class EventKind : std::uint8_t {
    enter,         ///< `a` began to overlap `b`, which is a trigger or on a layer in a's report_mask.
    exit,          ///< It ceased to. Every enter gets exactly one exit, also when either is removed.
    crush,         ///< The kinematic body `b` stopped so as not to squeeze `a`.
    out_of_bounds, ///< `a` is now wholly outside the world's bounds. There is no `b`.
};

/// Something that a step has noticed.
struct Event {
    EventKind kind = EventKind::enter;
    Collider a{}; ///< Always a body.
    Collider b{}; ///< For `out_of_bounds`, of kind `none`.
    Name a_name{};
    Name b_name{};    ///< For a tile, its layer's.
    Vec2 normal{};    ///< Of an `enter`, as are the next three: from `b` toward `a`.
    Vec2 point{};     ///< px: where they met.
    double time = 0;  ///< The share of the move or step that came before, from 0 to 1.
    double speed = 0; ///< px/s at which they were closing along the normal.
};

} // namespace solid2d
