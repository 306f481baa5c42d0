// Undoes the overlaps among dynamic bodies.
//
// Each body first makes its move as if the others were not there. Then, pair by pair, an overlap is undone: as far as
// their own moves caused it, by taking those back, and for the rest by half each. Pairs come from the bottom up, so a
// stack of any height comes to rest in one pass.
#pragma once

#include "space/space.hpp"
#include "world/neighbours.hpp"

namespace solid2d::detail {

struct WorldState;

/// The cosine of the angle from straight down within which a body leans on another, or on a solid.
inline constexpr double leaning = 0.2;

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

/// Moves a particle, and returns how much of the way along `direction` a solid kept it from going.
double push(const Space& space, Particle& particle, Vec2 direction, double distance);

/// Holds only working memory.
class Parting {
public:
    /// `starts` is from Neighbours::cut_into_bands(). The contacts go into the world's list.
    void run(WorldState& world, std::span<Particle> particles, std::span<const IndexPair> pairs,
             std::span<const std::uint32_t> starts);

private:
    [[nodiscard]] std::span<const std::uint32_t> busy_pairs(std::span<const IndexPair> pairs, int pass);
    bool make_pass(WorldState& world, std::span<const IndexPair> pairs, std::uint8_t* reported, int pass);
    void report_the_rest(WorldState& world, std::span<const IndexPair> pairs, const std::uint8_t* reported);
    void part(const Space& space, Particle& a, Particle& b, Vec2 way, double per_length, double depth) const;

    std::span<Particle> particles_;
    std::vector<std::uint8_t> woken_;    ///< By particle: the last pass that must look at it.
    std::vector<std::uint8_t> reported_; ///< By pair.
    std::vector<std::uint32_t> busy_;    ///< The pairs of a band that a pass must look at.
    Vec2 down_;                          ///< The way that gravity pulls, or zero.
};

} // namespace solid2d::detail
