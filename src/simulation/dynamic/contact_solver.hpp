// Undoes the overlaps among dynamic bodies.
//
// Each body first makes its move as if the others were not there. Then, pair by pair, an overlap is undone: as far as
// their own moves caused it, by taking those back, and for the rest by half each. Pairs come from the bottom up, so a
// stack of any height comes to rest in one pass.
#pragma once

#include "events/event_queue.hpp"
#include "movement/flat_walls.hpp"
#include "simulation/dynamic/pair_grid.hpp"

namespace solid2d::detail {

/// The cosine of the angle from straight down within which a body leans on another, or on a solid.
inline constexpr double leaning = 0.2;

/// A dynamic body while the crowd works on it. One cache line.
struct alignas(64) SolverBody {
    Vec2 position{};
    Vec2 own{}; ///< The part of this step's move that its velocity made, and that a contact may take back.
    Vec2 velocity{};
    double radius = 0; ///< 0 unless it is a circle.
    std::uint32_t slot = 0;
    bool near_solid = false; ///< So each push must be swept.
    bool stuck : 1 = false;
    bool touched : 1 = false;
    bool hemmed_in : 1 = false; ///< Touched by two others or more.
    bool bounced : 1 = false;   ///< So where it ends says nothing of how fast it goes.
    bool hit_solid : 1 = false; ///< In its own move.
    bool is_box : 1 = false;
    bool knows_walls : 1 = false;
    bool resting = false; ///< On a solid, or on a body that is.
    bool piled = false;   ///< Resting, and touched by another.
};

struct Manifold {
    Vec2 normal; ///< From a toward b.
    double depth = 0;
};

/// Sweeps a body, and returns how much of the way along `direction` a solid kept it from going.
double push_by_sweep(const Space& space, SolverBody& solver_body, Vec2 direction, double distance);

/// Holds only working memory.
class ContactSolver {
public:
    ContactSolver(const Space& space, EventQueue& events) : space_(space), events_(events) {}

    struct Conditions {
        double dt = 0;
        bool materials = false; ///< Some body may have one.
    };

    /// `cores` has each body's Convex::a and b, or is empty if all those are zero. `starts` is from
    /// PairGrid::cut_into_bands(). The contacts are reported.
    void run(std::span<SolverBody> bodies, std::span<const Aabb> cores, std::span<const IndexPair> pairs,
             std::span<const std::uint32_t> starts, Conditions conditions);

private:
    [[nodiscard]] std::span<const std::uint32_t> busy_pairs(std::span<const IndexPair> pairs, const std::uint8_t* marks,
                                                            int pass);
    bool make_pass(std::span<const IndexPair> pairs, std::uint8_t* marks, int pass);
    void report_the_rest(std::span<const IndexPair> pairs, const std::uint8_t* marks);
    void find_touching(std::span<const IndexPair> pairs, std::uint8_t* marks);
    /// From the middle of one circle to that of the other.
    [[nodiscard]] Vec2 apart(IndexPair pair) const;
    /// Of a circle or a box.
    [[nodiscard]] Convex plain_shape(std::uint32_t index) const;
    [[nodiscard]] Manifold manifold_of(IndexPair pair, bool last_pass) const;
    void report(IndexPair pair, Vec2 normal, double depth);
    void separate(SolverBody& a, SolverBody& b, Vec2 way, double per_length, double depth);
    /// Whether a solid, or a row of bodies that ends at one, keeps the body from going this way.
    [[nodiscard]] bool is_braced(const SolverBody& body, Vec2 way);
    [[nodiscard]] Vec2& braced_way(const SolverBody& body);
    void separate_materials(SolverBody& a, SolverBody& b, Vec2 normal, double depth);
    void push_apart(SolverBody& a, SolverBody& b, Vec2 normal, double a_moves, double b_moves);
    /// As push_by_sweep(), which it mostly has no need of.
    double push(SolverBody& solver_body, Vec2 direction, double distance);
    double push_near_solid(SolverBody& solver_body, Vec2 direction, double distance);

    const Space& space_;
    EventQueue& events_;
    std::span<SolverBody> solver_bodies_;
    const Aabb* cores_ = nullptr;
    std::vector<std::uint8_t> woken_; ///< By body: the last pass that must look at it.
    std::vector<std::uint8_t> marks_; ///< By pair: how far it has got toward being reported.
    std::vector<std::uint32_t> busy_; ///< The pairs of a band that a pass must look at.
    std::vector<FlatWalls> walls_;
    std::vector<std::uint32_t> walls_of_; ///< By body, if it `knows_walls`.
    std::vector<Vec2> braced_ways_;       ///< By body: toward a braced one that it has met in this step, or zero.
    Conditions conditions_;
    bool has_gravity_ = false;
    Vec2 down_; ///< The way that gravity pulls, or zero.
};

} // namespace solid2d::detail
