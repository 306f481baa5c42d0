// Moves the slow dynamic bodies, which are most of them, as flat arrays.
#pragma once

#include "world/parting.hpp"

namespace solid2d::detail {

/// With the axes turned so that gravity points to a lower y.
SOLID2D_HOT Vec2 turned(Vec2 point, Vec2 gravity) {
    return std::abs(gravity.x) > std::abs(gravity.y) ? Vec2{point.y, gravity.x > 0 ? -point.x : point.x}
                                                     : Vec2{point.x, gravity.y > 0 ? -point.y : point.y};
}

inline Vec2 turned_back(Vec2 point, Vec2 gravity) {
    return turned(turned(turned(point, gravity), gravity), gravity);
}

/// Around the whole of a slow body's move.
SOLID2D_HOT Square square_of(const Body& body, Vec2 delta, Vec2 gravity) {
    const Vec2 center = body.position + (body.shape.a + body.shape.b + delta) * 0.5;
    const Vec2 core = body.shape.b - body.shape.a;
    const double side =
        larger(std::abs(core.x) + std::abs(delta.x), std::abs(core.y) + std::abs(delta.y)) + 2 * body.shape.radius;
    // A sixteenth more finds the pairs that pushes will make, and the last term covers rounding to float.
    const double reach = side * (17.0 / 32) + extent(center) * 0x1p-22;
    const auto [x, y] = turned(center, gravity);
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(reach)};
}

/// Holds only working memory.
class Crowd {
public:
    void start_roll(std::size_t most);
    /// In order of slot. `delta` is the move that the body has still to make.
    SOLID2D_HOT void enlist(std::uint32_t slot, const Body& body, Vec2 delta, Vec2 gravity) {
        roll_.layers |= body.layer;
        roll_.met_by_all &= body.mask & ~body.report_mask;
        squares_[roll_.count] = square_of(body, delta, gravity);
        const bool is_round = body.shape.is_circle() && body.shape.a == Vec2{};
        particles_[roll_.count++] = {body.position + delta, delta, body.velocity, is_round ? body.shape.radius : 0,
                                     slot};
    }
    /// Moves the bodies on the roll.
    void step(WorldState& world, double dt);

private:
    struct Roll {
        std::size_t count = 0;
        std::uint32_t layers = 0;
        std::uint32_t met_by_all = all_layers;
    };

    void sweep_near_solids(WorldState& world);
    void sweep_unless_clear(WorldState& world, std::size_t first, std::size_t end);
    void sweep(WorldState& world, Particle& particle) const;
    [[nodiscard]] std::span<IndexPair> interacting_pairs(const WorldState& world);
    void commit(WorldState& world, double dt);

    std::vector<Square> squares_; ///< In order of slot, as is `particles_`.
    std::vector<Particle> particles_;
    std::vector<std::uint32_t> bands_; ///< The first pair of each, and then the number of pairs.
    Neighbours neighbours_;
    Parting parting_;
    Roll roll_;
    Vec2 down_; ///< The way that gravity pulls, or zero.
};

} // namespace solid2d::detail
