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
    /// `start` is where the feet first are, outside all solids.
    Bound(const CheckContext& context, const Goals& goals, Vec2 start);

    /// False if the level is too large for the budget. Nothing is then ruled out.
    [[nodiscard]] bool complete() const { return work_left_ > 0; }
    [[nodiscard]] bool rules_out(std::size_t goal) const { return complete() && !touched_[goal]; }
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

    void jump_from(Index perch, const Envelope& envelope);
    void arrive(Index from, Index cell, const Aabb& feet);
    [[nodiscard]] Index perch_in(Index cell);
    void find_dead_ends();

    const CheckContext& context_;
    const Goals& goals_;
    PassabilityGrid grid_;
    std::int64_t work_left_; ///< In visits to cells.
    std::vector<bool> touched_;
    std::vector<Perch> perches_; ///< The first is the spawn.
    std::vector<Index> perch_of_cell_;
    std::vector<Index> visited_by_;
};

} // namespace solid2d::detail::checker
