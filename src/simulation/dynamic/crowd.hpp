// Moves the slow dynamic bodies, which are most of them, as flat arrays.
#pragma once

#include "simulation/dynamic/contact_solver.hpp"
#include "simulation/dynamic/continuous_collision.hpp"

namespace solid2d::detail {

/// With the axes turned so that gravity points to a lower y.
SOLID2D_HOT Vec2 turned(Vec2 point, Vec2 gravity) {
    return std::abs(gravity.x) > std::abs(gravity.y) ? Vec2{point.y, gravity.x > 0 ? -point.x : point.x}
                                                     : Vec2{point.x, gravity.y > 0 ? -point.y : point.y};
}

inline Vec2 turned_back(Vec2 point, Vec2 gravity) {
    return std::abs(gravity.x) > std::abs(gravity.y) ? Vec2{gravity.x > 0 ? -point.y : point.y, point.x}
                                                     : turned(point, gravity);
}

/// Around the whole of a slow body's move.
SOLID2D_HOT Proxy proxy_of(const Body& body, Vec2 delta, Vec2 gravity) {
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
    Crowd(BodyStore& bodies, MoveLog& log, const TriggerTracker& triggers, EventQueue& events, DynamicSweep& sweep,
          const ContinuousCollision& continuous)
        : space_(bodies.space()), bodies_(bodies), log_(log), triggers_(triggers), sweep_(sweep),
          continuous_(continuous), contact_solver_(bodies.space(), events) {}

    void begin(std::size_t most);
    /// In order of slot. `motion` is the move that the body has still to make.
    SOLID2D_HOT void add_body(std::uint32_t slot, const Body& body, const Motion& motion, bool in_flight) {
        const Vec2 delta = motion.delta;
        members_.layers |= body.layer;
        members_.met_by_all &= body.mask & ~body.report_mask;
        // A bounce may send a body in flight any way, so its proxy grows on all sides.
        proxies_[members_.count] = proxy_of(body, in_flight ? Vec2{} : delta, space_.gravity);
        if (in_flight) {
            members_.any_in_flight = true;
            proxies_[members_.count].reach += static_cast<float>(length(delta));
        }
        const bool is_round = body.shape.is_circle();
        if (!cores_.empty() || !is_round || body.shape.a != Vec2{}) {
            add_core(body.shape);
        }
        solver_bodies_[members_.count++] = {.position = body.position + delta,
                                            .own = delta,
                                            .velocity = motion.velocity,
                                            .radius = is_round ? body.shape.radius : 0,
                                            .slot = slot,
                                            .is_box = body.shape.is_box()};
    }
    /// Moves the bodies that were added.
    void step(double dt);

private:
    struct Members {
        std::size_t count = 0;
        bool any_in_flight = false;
        std::uint32_t layers = 0;
        std::uint32_t met_by_all = all_layers;
    };

    SOLID2D_HOT void add_core(const Convex& shape) {
        if (cores_.empty()) [[unlikely]] {
            resize_gently(cores_, solver_bodies_.size());
        }
        cores_[members_.count] = {shape.a, shape.b};
    }
    void sweep_near_solids();
    void find_doubtful(std::size_t first, std::size_t end);
    void sweep(SolverBody& solver_body) const;
    void keep_energy();
    [[nodiscard]] std::span<IndexPair> interacting_pairs();
    [[nodiscard]] bool has_settled(const SolverBody& body, Vec2 moved, Vec2 wanted) const;
    void commit();

    const Space& space_;
    BodyStore& bodies_;
    MoveLog& log_;
    const TriggerTracker& triggers_;
    DynamicSweep& sweep_;
    const ContinuousCollision& continuous_;
    double dt_ = 0;
    /// Each body's position and velocity at the end, but for the others. Kept only if some body is in flight.
    std::vector<std::pair<Vec2, Vec2>> unhindered_;
    std::vector<Proxy> proxies_; ///< In order of slot, as is `solver_bodies_`.
    std::vector<SolverBody> solver_bodies_;
    std::vector<Aabb> cores_;          ///< Likewise: see ContactSolver::run().
    IndexSet doubtful_;                ///< The members that may be near a solid.
    std::vector<std::uint32_t> bands_; ///< The first pair of each, and then the number of pairs.
    PairGrid grid_;
    ContactSolver contact_solver_;
    Members members_;
    Vec2 down_; ///< The way that gravity pulls, or zero.
};

} // namespace solid2d::detail
