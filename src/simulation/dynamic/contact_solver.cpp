#include "simulation/dynamic/contact_solver.hpp"

#include "movement/slide.hpp"
#include "simulation/dynamic/dynamic_sweep.hpp"

namespace solid2d::detail {
namespace {

/// How hard a step tries. Whatever overlap is left goes in the next.
struct SolverSettings {
    int passes;
    double settled; ///< Undoing an overlap of less than this (px) wakes no neighbours.
};

constexpr SolverSettings in_a_crowd{6, 0.5};
constexpr SolverSettings under_gravity{12, 0.01};
/// The cosine of the angle from straight down within which one body is on top of another.
constexpr double on_top = 0.7;

SolverSettings settings_for(Vec2 down) {
    return down == Vec2{} ? in_a_crowd : under_gravity;
}

struct Manifold {
    Vec2 normal; ///< From a toward b.
    double depth = 0;
};

/// Two circles that barely move can be judged by where they end.
SOLID2D_HOT bool plain_circles(const SolverBody& a, const SolverBody& b) {
    return smaller(smaller(a.radius, b.radius), a.radius + b.radius - 4 * extent(a.own - b.own)) > 0;
}

SOLID2D_HOT bool within_radii(const SolverBody& a, const SolverBody& b) {
    const Vec2 apart = b.position - a.position;
    const double radii = a.radius + b.radius - eps;
    return dot(apart, apart) < radii * radii;
}

/// a's share of a push. One that rests cannot go down, so the one on top takes all and nothing has to seep down and
/// back.
SOLID2D_HOT double share_in_a_pile(SolverBody& a, SolverBody& b, double downward) {
    const double share = b.resting && downward > on_top ? 1 : a.resting && downward < -on_top ? 0 : 0.5;
    a.piled = a.resting = a.resting || downward > leaning;
    b.piled = b.resting = b.resting || downward < -leaning;
    return share;
}

/// A direction for two bodies with one centre. It differs from pair to pair, so that a heap spreads every way.
Vec2 tie_break(std::uint32_t a, std::uint32_t b, bool any_angle) {
    const std::uint32_t mixed = (a * 0x9E3779B1 + b) * 0x85EBCA6B;
    const Vec2 quarter = vector_of(static_cast<Direction>(mixed >> 30));
    const Vec2 direction = quarter + perpendicular(quarter) * (any_angle ? (mixed >> 20 & 1023) / 512.0 - 1 : 0);
    return direction / length(direction);
}

// Circles in a perfect line would stay in it, however hard they were squeezed, but for the last pass's nudge.
Manifold manifold_of_circles(const SolverBody& a, const SolverBody& b, bool last_pass) {
    const Vec2 apart = b.position - a.position;
    const double distance = length(apart);
    const double radii = a.radius + b.radius;
    if (distance < eps) {
        return {tie_break(a.slot, b.slot, true), radii};
    }
    Vec2 normal = apart / distance;
    if (last_pass && radii - distance > 0.02 * radii) {
        normal += perpendicular(normal) * (tie_break(a.slot, b.slot, true).x / 64);
        normal = normal / length(normal);
    }
    return {normal, radii - distance};
}

// Judged along the way that they met: by the shortest way out, a crate would catch on the seam between two others.
Manifold manifold_of_any(const Space& space, const SolverBody& a, const SolverBody& b) {
    const Convex& a_shape = space.bodies[a.slot].shape;
    const Convex& b_shape = space.bodies[b.slot].shape;
    const Vec2 closing = a.own - b.own;
    const Placed a_start{a_shape, a.position - a.own};
    const Placed b_start{b_shape, b.position - b.own};
    const CastHit cast = cast_shapes(a_start, closing, b_start);
    if (cast.start_depth == 0) {
        return cast.hit() ? Manifold{-cast.normal, -dot(closing, cast.normal) * (1 - cast.time)} : Manifold{};
    }
    const Separation end = separation_of_shapes({a_shape, a.position}, {b_shape, b.position});
    if (end.distance >= -eps) {
        return {};
    }
    const Aabb a_bounds = a_shape.bounds().moved(a.position);
    const Aabb b_bounds = b_shape.bounds().moved(b.position);
    if (a_bounds.center() == b_bounds.center()) {
        const Vec2 normal = tie_break(a.slot, b.slot, false);
        return {normal, a_bounds.reach(normal) + b_bounds.reach(-normal)};
    }
    const Separation start = separation_of_shapes(a_start, b_start);
    const double depth = -start.distance - dot(closing, start.normal);
    return depth > 0 ? Manifold{-start.normal, depth} : Manifold{-end.normal, -end.distance};
}

/// What a solid keeps one from doing, the other does.
SOLID2D_COLD void push_apart(const Space& space, SolverBody& a, SolverBody& b, Vec2 normal, double a_moves,
                             double b_moves) {
    const double a_lacks = push(space, a, -normal, a_moves);
    const double b_lacks = push(space, b, normal, b_moves + a_lacks);
    push(space, a, -normal, a_lacks == 0 ? b_lacks : 0);
}

} // namespace

SOLID2D_COLD double push(const Space& space, SolverBody& solver_body, Vec2 direction, double distance) {
    if (!solver_body.near_solid) {
        solver_body.position += direction * distance;
        return 0;
    }
    if (solver_body.stuck || distance <= 0) {
        return distance;
    }
    const Body& body = space.bodies[solver_body.slot];
    const Aabb reach = body.shape.bounds().moved(solver_body.position).swept(direction * distance).grown(0.01);
    MovePlan plan(solver_body.position);
    plan_move(Sweeper(space, body.shape, solids_for(body, solver_body.slot), reach), plan, direction * distance,
              Response::slide);
    solver_body.position = plan.position;
    return plan.hits.empty() ? 0 : larger(distance - dot(plan.position - plan.start, direction), 0.0);
}

// `way` points from a to b, and `per_length` is 1 over its length. Taking them apart lets the divisions here run while
// the square root behind `per_length` does.
SOLID2D_HOT void ContactSolver::separate(const Space& space, SolverBody& a, SolverBody& b, Vec2 way, double per_length,
                                         double depth) const {
    const Vec2 normal = way * per_length;
    const double a_along = dot(a.own, way);
    const double b_along = dot(b.own, way);
    const double taken_back = smaller(positive_part(a_along - b_along) * per_length, depth);
    const double a_takes = taken_back * share_of_closing(a_along, b_along);
    a.own -= normal * a_takes;
    b.own += normal * (taken_back - a_takes);
    ContactBody first{a.velocity};
    ContactBody second{b.velocity};
    resolve_contact(first, second, way, normal * per_length);
    a.velocity = first.velocity;
    b.velocity = second.velocity;

    const double a_share = a.resting || b.resting ? share_in_a_pile(a, b, dot(normal, down_)) : 0.5;
    const double a_moves = a_takes + (depth - taken_back) * a_share;
    if (!a.near_solid && !b.near_solid) [[likely]] {
        a.position -= normal * a_moves;
        b.position += normal * (depth - a_moves);
    } else {
        push_apart(space, a, b, normal, a_moves, depth - a_moves);
    }
}

// Each test writes its pair down and only then decides whether to keep it, because a branch would go wrong half the
// time.
std::span<const std::uint32_t> ContactSolver::busy_pairs(std::span<const IndexPair> pairs, int pass) {
    std::uint32_t* const busy = busy_.data();
    const SolverBody* const bodies = solver_bodies_.data();
    const std::uint8_t* const woken = woken_.data();
    std::size_t count = 0;
    // The passes follow the pile: each looks only at the pairs that the last one disturbed.
    for (std::uint32_t i = 0; i < pairs.size(); ++i) {
        busy[count] = i;
        count += static_cast<std::size_t>(larger(woken[pairs[i].a], woken[pairs[i].b]) >= pass);
    }
    if (down_ != Vec2{}) {
        // In a stack each pair comes to overlap only when the one below it has been parted.
        return {busy, count};
    }
    std::size_t kept = 0;
    for (const std::uint32_t i : std::span(busy, count)) {
        const IndexPair ahead = pairs[smaller<std::size_t>(i + 24, pairs.size() - 1)];
        prefetch(bodies + ahead.a);
        prefetch(bodies + ahead.b);
        const SolverBody& a = bodies[pairs[i].a];
        const SolverBody& b = bodies[pairs[i].b];
        busy[kept] = i;
        kept += static_cast<std::size_t>(within_radii(a, b)) | static_cast<std::size_t>(!plain_circles(a, b));
    }
    return {busy, kept};
}

/// Returns whether it woke anything.
bool ContactSolver::make_pass(std::span<const IndexPair> pairs, std::uint8_t* reported, int pass) {
    const Space& space = space_;
    const auto [passes, settled] = settings_for(down_);
    const bool last_pass = pass + 1 == passes;
    bool disturbed = false;
    for (const std::uint32_t i : busy_pairs(pairs, pass)) {
        const IndexPair pair = pairs[i];
        SolverBody& a = solver_bodies_[pair.a];
        SolverBody& b = solver_bodies_[pair.b];
        Vec2 way = b.position - a.position;
        double per_length = 1;
        double depth = 0;
        if (const double squared = dot(way, way); plain_circles(a, b) && squared >= eps * eps && !last_pass)
            [[likely]] {
            const double distance = std::sqrt(squared);
            per_length = distance * (1 / squared);
            depth = a.radius + b.radius - distance;
        } else {
            const Manifold manifold =
                plain_circles(a, b) ? manifold_of_circles(a, b, last_pass) : manifold_of_any(space, a, b);
            way = manifold.normal;
            depth = manifold.depth;
        }
        if (depth <= eps) {
            continue;
        }
        separate(space, a, b, way, per_length, depth);
        const auto due = static_cast<std::uint8_t>((pass + 1) * static_cast<int>(depth > settled));
        woken_[pair.a] = larger(woken_[pair.a], due);
        woken_[pair.b] = larger(woken_[pair.b], due);
        disturbed |= due != 0;
        if (std::exchange(reported[i], 1) == 0) {
            events_.add_contact(a.slot, b.slot, way * -per_length);
        }
    }
    return disturbed;
}

// Pushes that woke nothing, and those of the last pass, may have brought together two that no pass found overlapping.
void ContactSolver::report_the_rest(std::span<const IndexPair> pairs, const std::uint8_t* reported) {
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < pairs.size(); ++i) {
        const SolverBody& a = solver_bodies_[pairs[i].a];
        const SolverBody& b = solver_bodies_[pairs[i].b];
        busy_[count] = i;
        count +=
            static_cast<std::size_t>(reported[i] == 0) &
            (static_cast<std::size_t>(within_radii(a, b)) | static_cast<std::size_t>(smaller(a.radius, b.radius) == 0));
    }
    for (const std::uint32_t i : std::span(busy_).first(count)) {
        const SolverBody& a = solver_bodies_[pairs[i].a];
        const SolverBody& b = solver_bodies_[pairs[i].b];
        const Separation separation =
            separation_of_shapes({space_.bodies[a.slot].shape, a.position}, {space_.bodies[b.slot].shape, b.position});
        if (separation.distance < -eps) {
            events_.add_contact(a.slot, b.slot, separation.normal);
        }
    }
}

// The pairs are cut into bands, each of which shares bodies only with the next. A pass follows one band behind the
// pass before it, so that even a vast crowd goes through the cache only once.
void ContactSolver::run(std::span<SolverBody> bodies, std::span<const IndexPair> pairs,
                        std::span<const std::uint32_t> starts) {
    solver_bodies_ = bodies;
    down_ = space_.gravity.normalized();
    resize_gently(reported_, pairs.size());
    resize_gently(woken_, solver_bodies_.size());
    std::ranges::fill(reported_, 0);
    std::ranges::fill(woken_, 0);
    const int passes = settings_for(down_).passes;
    const int bands = static_cast<int>(starts.size()) - 1;
    // For each pass, the first band past those that the pass before has disturbed.
    std::array<int, under_gravity.passes + 1> calm_from{bands};
    for (int front = 0; front < bands + passes; ++front) {
        for (int pass = larger(front - bands + 1, 0); pass <= smaller(passes, front); ++pass) {
            const int band = front - pass;
            const auto in_band = pairs.subspan(starts[band], starts[band + 1] - starts[band]);
            resize_gently(busy_, larger(busy_.size(), in_band.size() + 1));
            if (pass == passes) {
                report_the_rest(in_band, reported_.data() + starts[band]);
            } else if (band < calm_from[pass] && make_pass(in_band, reported_.data() + starts[band], pass)) {
                calm_from[pass + 1] = band + 2;
            }
        }
    }
}

} // namespace solid2d::detail
