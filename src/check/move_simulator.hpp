// The moves that the search tries, and how each is played on the real runner.
#pragma once

#include "check/context.hpp"
#include "movement/controller.hpp"

namespace solid2d::detail::checker {

/// All that decides what the player does next.
struct SearchState {
    Vec2 feet{};
    Vec2 velocity{};
    RunnerState state{};
    bool on_ground = false;
    bool at_wall = false;
};

struct Move {
    enum class Kind : std::uint8_t {
        steer, ///< Holds the stick, and the button if it is down, until the pose is a new one.
        cut,   ///< The same, but lets go of the button.
        hop,   ///< The same, after a press.
        leap,  ///< A press, and then the stick and the button held until the landing, past poses that are known.
        // Top-down: line up with the nearer or the farther end of what is in the way, and then go on.
        round_low_end,
        round_high_end,
    };

    Kind kind = Kind::steer;
    std::int8_t x = 0;
    std::int8_t y = 0;
};

using Moves = SmallList<Move, 24>;

/// Tells poses apart only as finely as is worth a search's while.
using PoseKey = std::uint64_t;

class MoveSimulator {
public:
    /// Called after each frame. `pause` marks a pose to go on from. Returning false ends the move.
    using Watcher = std::function<bool(const SearchState& pose, const Keys& keys, bool pause)>;

    /// Each doubling of `fineness` halves the distance between the poses that are told apart.
    MoveSimulator(const CheckContext& context, int fineness);

    [[nodiscard]] SearchState spawn() const { return {.feet = *context_.settings.spawn}; }
    /// Where the runner puts a body that starts at the spawn. Empty if it is stuck there.
    [[nodiscard]] std::optional<Vec2> freed_spawn() const;
    [[nodiscard]] PoseKey key_of(const SearchState& pose) const;

    /// Adds the moves from a pose, but for walks along the ground.
    void add_moves(const SearchState& pose, Moves& moves) const;
    /// The same pose and move always give the same frames.
    void play(SearchState pose, Move move, const Watcher& watch) const;

private:
    void advance(SearchState& pose, const Keys& keys) const;
    [[nodiscard]] bool can_jump_in_air(const SearchState& pose) const;
    [[nodiscard]] bool needs_exact_arc(const SearchState& pose, int x) const;
    void add_side_view_moves(const SearchState& pose, Moves& moves) const;
    void play_side_view(SearchState pose, Move move, const Watcher& watch) const;
    void play_top_down(SearchState pose, Move move, const Watcher& watch) const;
    [[nodiscard]] SweepResult look_ahead(Vec2 feet, Vec2 delta) const;
    [[nodiscard]] bool go_to(SearchState& pose, Vec2 target, bool last_leg, const Watcher& watch) const;

    const CheckContext& context_;
    const Runner& runner_;
    Convex shape_;
    CollisionFilter blockers_;
    int stride_frames_ = 1; ///< In the air, between one choice and the next.
    Vec2 grain_;            ///< px between poses that are told apart.
    double ground_grain_ = 1;
};

} // namespace solid2d::detail::checker
