// Moves the slow dynamic bodies, which are most of them, and parts all that overlap.
#pragma once

#include "space/space.hpp"
#include "world/neighbours.hpp"

namespace solid2d::detail {

struct WorldState;

/// A dynamic body while the crowd works on it. One cache line.
struct alignas(64) Particle {
    Vec2 position{};
    Vec2 own{}; ///< The part of this step's move that its velocity made, and that a contact may take back.
    Vec2 velocity{};
    double radius = 0; ///< 0 unless it is a circle about its position.
    std::uint32_t slot = 0;
    bool near_solid = false; ///< So each push must be swept.
    bool stuck = false;
    bool resting = false; ///< On a solid, or on a body that is.
    bool piled = false;   ///< Resting, and touched by another.
};

/// Holds only working memory.
class Crowd {
public:
    void step(WorldState& world, double dt);

private:
    struct Overlap {
        Vec2 normal; ///< From a toward b.
        double depth = 0;
    };

    void gather(WorldState& world, double dt);
    void lay_out(const WorldState& world, double dt);
    void sweep_near_solids(WorldState& world);
    void sweep_unless_clear(WorldState& world, std::span<Particle> run) const;
    void sweep(WorldState& world, Particle& particle) const;
    [[nodiscard]] std::span<const std::uint32_t> busy_pairs(std::span<const IndexPair> pairs, int pass);
    [[nodiscard]] std::span<IndexPair> interacting_pairs(const WorldState& world);
    void separate(WorldState& world, std::span<const IndexPair> pairs);
    [[nodiscard]] static Overlap overlap_of(const Space& space, const Particle& a, const Particle& b, bool last_pass);
    [[nodiscard]] static Overlap overlap_of_any(const Space& space, const Particle& a, const Particle& b);
    void part(const Space& space, Particle& a, Particle& b, const Overlap& overlap) const;
    void commit(WorldState& world, double dt);

    std::vector<Square> squares_; ///< In order of slot, as is `slots_`.
    std::vector<std::uint32_t> slots_;
    std::vector<Particle> particles_;    ///< By place.
    std::vector<std::uint8_t> woken_;    ///< By place: whether the last pass moved it enough to matter.
    std::vector<std::uint8_t> reported_; ///< By pair.
    std::vector<std::uint32_t> busy_;    ///< The pairs that a pass must look at.
    Neighbours neighbours_;
    Vec2 down_;                 ///< The way that gravity pulls, or zero.
    double largest_offset_ = 0; ///< Of a shape's middle from its body's position.
    bool all_interact_ = false;
};

} // namespace solid2d::detail
