// One convex piece of a body or a tile, as a search finds it, and the choice of which to find.
#pragma once

#include "geometry/cast.hpp"
#include "space/body.hpp"
#include "space/broad_phase.hpp"

#include <tuple>

namespace solid2d::detail {

/// Names a body or a tile inside the library: a Collider without what can be looked up.
struct ColliderRef {
    std::uint32_t owner = no_index; ///< The slot of the body, or of the tile layer.
    Cell cell;
    bool is_tile = false;
    ColliderKind kind = ColliderKind::none;
    Direction side = Direction::up; ///< The side from which a one-way or a ladder's top blocks.
    bool is_run = false;            ///< `cell` is the first of a run of full cells.

    [[nodiscard]] auto order() const { return std::tuple(is_tile, owner, cell.row, cell.column, kind); }
};

struct Obstacle {
    Aabb bounds;
    ColliderRef ref;
    Vec2 position;
    Convex shape;

    [[nodiscard]] Placed placed() const { return {shape, position}; }
    /// Where a flat meets a slope's tip it is the flat that was hit, on whichever side the slope lies.
    [[nodiscard]] auto tie_order() const { return std::pair(shape.form != PieceForm::upright, ref.order()); }
};

/// A set of the values of a small enum.
template <class Enum> class EnumSet {
public:
    constexpr EnumSet(std::initializer_list<Enum> values = {}) {
        for (const Enum value : values) {
            set(value, true);
        }
    }
    [[nodiscard]] constexpr bool has(Enum value) const { return (bits_ >> static_cast<int>(value) & 1) != 0; }
    [[nodiscard]] constexpr bool meets(EnumSet other) const { return (bits_ & other.bits_) != 0; }
    constexpr void for_each(auto&& visit) const {
        for (unsigned bits = bits_; bits != 0; bits &= bits - 1) {
            visit(static_cast<Enum>(std::countr_zero(bits)));
        }
    }
    constexpr void set(Enum value, bool member) {
        const int bit = 1 << static_cast<int>(value);
        bits_ = static_cast<std::uint8_t>(member ? bits_ | bit : bits_ & ~bit);
    }

private:
    std::uint8_t bits_ = 0;
};

inline constexpr EnumSet<Group> all_groups{Group::solids, Group::characters, Group::dynamics, Group::triggers};
inline constexpr EnumSet<Group> mover_groups{Group::characters, Group::dynamics};
inline constexpr EnumSet<ColliderKind> blocking_kinds{ColliderKind::solid, ColliderKind::one_way};
inline constexpr EnumSet<ColliderKind> all_kinds{ColliderKind::solid, ColliderKind::one_way, ColliderKind::ladder,
                                                 ColliderKind::trigger};

struct CollisionFilter {
    std::uint32_t mask = all_layers;
    std::uint32_t layer = 0;       ///< Of the body that asks. What hears of this layer is passed through...
    std::uint32_t report_mask = 0; ///< ...and so is what that body hears of.
    std::uint32_t self = no_index;
    std::uint32_t ignored = no_index;
    bool needs_consent = false; ///< Finds only what has `layer` in its mask.
    bool tiles = true;
    EnumSet<Group> groups = all_groups;
    EnumSet<ColliderKind> kinds = all_kinds;
    bool in_transit = false;

    /// What may block a body, if its type is blocked at all.
    [[nodiscard]] static CollisionFilter blockers_of(const Body& body, std::uint32_t slot) {
        constexpr EnumSet<Group> blockers{Group::solids, Group::characters, Group::dynamics};
        return {body.mask, body.layer, body.report_mask, slot, no_index, true, true, blockers, blocking_kinds};
    }

    [[nodiscard]] SOLID2D_HOT bool may_accept(FilterBits bits) const {
        return (bits.layer & mask) != 0 && (!needs_consent || (bits.mask & layer) != 0);
    }
    [[nodiscard]] SOLID2D_HOT bool accepts(FilterBits bits) const {
        return may_accept(bits) && (bits.layer & report_mask) == 0;
    }
    [[nodiscard]] SOLID2D_HOT bool accepts(std::uint32_t slot, const Body& body) const {
        return accepts({body.layer, body.mask}) && kinds.has(body.kind) && slot != self && slot != ignored &&
               body.in_transit == in_transit &&
               (self == no_index || ((body.report_mask & layer) == 0 && body.holder != self));
    }
};

/// Whether a hit comes before the best so far, which is on `struck` if that is not null. Ties go by id, so the order
/// in which a search finds things does not matter.
[[nodiscard]] SOLID2D_HOT bool comes_first(const CastHit& cast, const Obstacle& obstacle, const CastHit& best,
                                           const Obstacle* struck) {
    return cast.order < best.order ||
           (cast.order == best.order && struck != nullptr && obstacle.tie_order() < struck->tie_order());
}

} // namespace solid2d::detail
