// A generous bound on where a player can get to: what it rules out, no input can do.
//
// The body is let go anywhere in the envelope of a jump, by any path that solids leave open, and may start a fresh
// jump from every foothold that it so meets. A perch is a row of footholds that are side by side.
#pragma once

#include "check/envelope.hpp"
#include "check/passability_grid.hpp"

namespace solid2d::detail::checker {

class Bound {
public:
    enum class Player : std::uint8_t {
        jumps,
        flies, ///< Only solids hold it back.
    };

    /// `start` is where the feet first are, outside all solids.
    Bound(const CheckContext& context, const Goals& goals, Vec2 start, Player player);

    /// Does as much work as a search does in so many states. True when it is over, and may be asked.
    bool advance(std::int64_t states);

    /// False if the level is too large for the budget. Nothing is then ruled out.
    [[nodiscard]] bool complete() const { return work_left_ > 0; }
    [[nodiscard]] bool rules_out(std::size_t goal) const { return complete() && !touched_[goal]; }
    /// False only if the body cannot touch the area.
    [[nodiscard]] bool may_touch(const Aabb& area) const;
    /// If no goal can be touched after standing here: a number that is the same for all of one such region.
    [[nodiscard]] std::optional<std::size_t> dead_end_at(Vec2 feet) const;

private:
    using Index = PassabilityGrid::Index;

    struct Perch {
        Aabb feet; ///< Its top is the highest foothold.
        Index cell = 0;
        std::vector<Index> next{}; ///< The perches within one jump.
        bool leads_to_goal = false;
        Index listed_by = no_index;
        std::size_t region = 0;
    };

    void visit(Index perch, Index cell);
    void arrive(Index from, Index cell, const Aabb& feet);
    [[nodiscard]] Index perch_in(Index cell);
    void find_dead_ends();

    const Goals& goals_;
    PassabilityGrid grid_;
    const bool flies_;
    const Envelope falling_;
    const Envelope jumping_;
    std::int64_t work_left_; ///< In visits to cells.
    std::vector<bool> touched_;
    std::vector<Perch> perches_; ///< The first is the spawn.
    std::vector<Index> perch_of_cell_;
    std::vector<Index> visited_by_;
    Index perches_begun_ = 0;
    std::vector<Index> pending_; ///< Cells that the last of those has yet to visit.
};

} // namespace solid2d::detail::checker
