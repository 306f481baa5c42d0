// Visits the poses that a player can get into from the spawn, nearest first.
#pragma once

#include "check/goals.hpp"
#include "check/move_simulator.hpp"

#include <deque>

namespace solid2d::detail::checker {

class Search {
public:
    /// `spent` counts the states of all searches so far.
    Search(const CheckContext& context, const Goals& goals, int fineness, std::int64_t& spent);

    /// Goes on until `spent` is `limit`, or the `wanted` goals, if there are any, have all been touched.
    void run(std::int64_t limit, std::vector<std::size_t> wanted = {});

    /// Whether every pose that it found has been followed up.
    [[nodiscard]] bool complete() const { return complete_; }
    [[nodiscard]] bool touched(std::size_t goal) const { return arrivals_[goal].has_value(); }
    /// For each frame from the spawn to a goal that was touched.
    [[nodiscard]] std::vector<Keys> keys_to(std::size_t goal) const;
    /// Of the feet, in the order found.
    [[nodiscard]] const std::vector<Vec2>& standing_places() const { return standing_places_; }
    /// Of the feet, in the first frame in which the body is wholly outside the map.
    [[nodiscard]] const std::vector<Vec2>& exits() const { return exits_; }

private:
    /// The first `frames` frames of a move from an earlier step's end. Step 0 is the spawn.
    struct Step {
        std::uint32_t from = 0;
        std::uint16_t frames = 0;
        Move move{};
    };
    struct Open {
        SearchState pose;
        std::uint32_t step = 0;
    };

    [[nodiscard]] bool is_new(PoseKey key);
    void try_move(const Open& from, Move move);
    [[nodiscard]] bool see_frame(const SearchState& pose, const Step& step, bool pause);

    const CheckContext& context_;
    const Goals& goals_;
    const MoveSimulator simulator_;
    std::int64_t& spent_;
    std::int64_t limit_ = 0;
    double ceiling_; ///< With jumps enough the sky has no end, and nothing is up there.
    bool complete_ = true;

    std::vector<Step> steps_;
    std::vector<PoseKey> seen_; ///< A hash table, in which 0 is a free slot.
    /// Floors are walked from end to end before any jump is tried, so that routes do not hop where they could run.
    std::deque<Open> to_walk_;
    std::deque<Open> to_leave_;
    std::vector<std::optional<Step>> arrivals_;
    std::vector<Vec2> standing_places_;
    std::vector<Vec2> exits_;
};

} // namespace solid2d::detail::checker
