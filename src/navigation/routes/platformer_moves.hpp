// What a platformer tries from each pose. Jumps from the middle of a floor are few, since the next place tries them
// again a little farther on. From an edge, a wall or a spring there is a fan of them.
#pragma once

#include "navigation/routes/trials.hpp"

namespace solid2d::detail::routes {

class PlatformerMoves final : public MoveSet {
public:
    /// Each doubling of `fineness` doubles the places, and the steps in a fan.
    PlatformerMoves(Simulator& simulator, int fineness)
        : lattice(simulator, fineness), simulator_(simulator), runner_(simulator.runner), jump_(simulator.runner),
          fineness_(fineness) {}

    const Lattice lattice;

    Aabb add_moves(const Pose& from, bool start, std::vector<Arrival>& out) override;

private:
    /// Where a run ends: the last place on the ground, and the last from which it may still jump.
    struct Brink {
        double ground = 0;
        double coyote = 0;
    };

    void from_ground(Trials& trials, const Pose& from);
    void along_ground(Trials& trials, const Pose& from, std::int8_t way, bool ahead, bool behind);
    void from_brink(Trials& trials, const Brink& brink, std::int8_t way);
    void from_ladder(Trials& trials, const Pose& from);
    void from_wall(Trials& trials, const Pose& from);
    void from_air(Trials& trials, const Pose& from, bool start);
    [[nodiscard]] bool is_over_shaft(const Pose& from, Vec2 place) const;
    [[nodiscard]] double run_up_from(const Pose& from);
    [[nodiscard]] std::optional<Brink> find_brink(const Pose& from, std::int8_t way);

    void jumps(Trials& trials, std::int8_t way) const;
    void dashes(Trials& trials, Step step) const;
    /// The step as it is, and with the stick let go sooner and sooner.
    void fan(Trials& trials, Step step) const;
    [[nodiscard]] float share_of_rise(double share) const { return static_cast<float>(share * jump_.seconds); }

    Simulator& simulator_;
    const Runner& runner_;
    JumpSize jump_;
    int fineness_;
};

} // namespace solid2d::detail::routes
