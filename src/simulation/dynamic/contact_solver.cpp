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
/// What is known of a pair.
constexpr std::uint8_t touching = 1;
constexpr std::uint8_t reported = 2;
/// A body is braced against a solid that keeps it from more than this share of a push.
constexpr double braced_share = 0.9;
/// The cosine of the angle within which two pushes count as going the same way.
constexpr double same_way = 0.9;

SolverSettings settings_for(Vec2 down) {
    return down == Vec2{} ? in_a_crowd : under_gravity;
}

/// Two circles that barely move can be judged by where they end.
SOLID2D_HOT bool plain_circles(const SolverBody& a, const SolverBody& b) {
    return smaller(smaller(a.radius, b.radius), a.radius + b.radius - 4 * extent(a.own - b.own)) > 0;
}

SOLID2D_HOT bool within_radii(const SolverBody& a, const SolverBody& b, Vec2 apart) {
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
Manifold manifold_of_circles(const SolverBody& a, const SolverBody& b, Vec2 apart, bool last_pass) {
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
// `cast_of` and `separation_of` are cast_shapes() and separation_of_shapes(), or quicker forms of them.
SOLID2D_HOT Manifold manifold_of_any(const SolverBody& a, const Convex& a_shape, const SolverBody& b,
                                     const Convex& b_shape, auto cast_of, auto separation_of) {
    const Vec2 closing = a.own - b.own;
    const Placed a_start{a_shape, a.position - a.own};
    const Placed b_start{b_shape, b.position - b.own};
    const CastHit cast = cast_of(a_start, closing, b_start);
    if (cast.start_depth == 0) {
        return cast.hit() ? Manifold{-cast.normal, -dot(closing, cast.normal) * (1 - cast.time)} : Manifold{};
    }
    const Separation end = separation_of({a_shape, a.position}, {b_shape, b.position});
    if (end.distance >= -eps) {
        return {};
    }
    const Aabb a_bounds = a_shape.bounds().moved(a.position);
    const Aabb b_bounds = b_shape.bounds().moved(b.position);
    if (a_bounds.center() == b_bounds.center()) {
        const Vec2 normal = tie_break(a.slot, b.slot, false);
        return {normal, a_bounds.reach(normal) + b_bounds.reach(-normal)};
    }
    const Separation start = separation_of(a_start, b_start);
    const double depth = -start.distance - dot(closing, start.normal);
    return depth > 0 ? Manifold{-start.normal, depth} : Manifold{-end.normal, -end.distance};
}

SOLID2D_COLD Manifold manifold_of_others(const Space& space, const SolverBody& a, const SolverBody& b) {
    return manifold_of_any(a, space.bodies[a.slot].shape, b, space.bodies[b.slot].shape, cast_shapes,
                           separation_of_shapes);
}

SOLID2D_HOT Separation separation_of_boxes(Placed a, Placed b) {
    return separation_from_box(core_difference(a, b), 0);
}

} // namespace

SOLID2D_COLD double push_by_sweep(const Space& space, SolverBody& solver_body, Vec2 direction, double distance) {
    const Body& body = space.bodies[solver_body.slot];
    const Aabb reach = body.shape.bounds().moved(solver_body.position).swept(direction * distance).grown(0.01);
    MovePlan plan(solver_body.position);
    plan_move(Sweeper(space, body.shape, solids_for(body, solver_body.slot), reach), plan, direction * distance,
              Response::slide);
    solver_body.position = plan.position;
    return plan.hits.empty() ? 0 : larger(distance - dot(plan.position - plan.start, direction), 0.0);
}

double ContactSolver::push_near_solid(SolverBody& solver_body, Vec2 direction, double distance) {
    constexpr double room = 2;
    std::uint32_t& walls = walls_of_[static_cast<std::size_t>(&solver_body - solver_bodies_.data())];
    if (!solver_body.knows_walls) {
        const Body& body = space_.bodies[solver_body.slot];
        solver_body.knows_walls = true;
        walls = static_cast<std::uint32_t>(walls_.size());
        walls_.emplace_back(space_, body.shape, solids_for(body, solver_body.slot), solver_body.position, room);
    }
    const std::optional<FlatWalls::Slide> slid = walls_[walls].slide(solver_body.position, direction * distance);
    if (!slid) {
        return push_by_sweep(space_, solver_body, direction, distance);
    }
    const Vec2 from = std::exchange(solver_body.position, slid->end);
    return slid->hit ? larger(distance - dot(slid->end - from, direction), 0.0) : 0;
}

SOLID2D_HOT double ContactSolver::push(SolverBody& solver_body, Vec2 direction, double distance) {
    if (!solver_body.near_solid) {
        solver_body.position += direction * distance;
        return 0;
    }
    return solver_body.stuck || distance <= 0 ? distance : push_near_solid(solver_body, direction, distance);
}

/// What a solid keeps one from doing, the other does.
SOLID2D_COLD void ContactSolver::push_apart(SolverBody& a, SolverBody& b, Vec2 normal, double a_moves, double b_moves) {
    const double a_lacks = push(a, -normal, a_moves);
    const double b_lacks = push(b, normal, b_moves + a_lacks);
    push(a, -normal, a_lacks <= braced_share * a_moves ? b_lacks : 0);
}

SOLID2D_HOT Vec2 ContactSolver::apart(IndexPair pair) const {
    const Vec2 positions = solver_bodies_[pair.b].position - solver_bodies_[pair.a].position;
    return cores_ == nullptr ? positions : positions + (cores_[pair.b].min - cores_[pair.a].min);
}

SOLID2D_HOT Convex ContactSolver::plain_shape(std::uint32_t index) const {
    const Aabb core = cores_ == nullptr ? Aabb{} : cores_[index];
    return {core.min, core.max, solver_bodies_[index].radius};
}

SOLID2D_HOT Manifold ContactSolver::manifold_of(IndexPair pair, bool last_pass) const {
    const SolverBody& a = solver_bodies_[pair.a];
    const SolverBody& b = solver_bodies_[pair.b];
    if (a.is_box && b.is_box) {
        return manifold_of_any(
            a, Convex::of(cores_[pair.a]), b, Convex::of(cores_[pair.b]),
            [](Placed mover, Vec2 delta, Placed other) {
                const Aabb core = core_difference(mover, other);
                return Aabb{}.swept(delta).meets(core.grown(-eps / 2)) ? cast_at_box(core, delta, eps) : CastHit{};
            },
            [](Placed mover, Placed other) { return separation_of_boxes(mover, other); });
    }
    return plain_circles(a, b) ? manifold_of_circles(a, b, apart(pair), last_pass) : manifold_of_others(space_, a, b);
}

// `way` points from a to b, and `per_length` is 1 over its length. Taking them apart lets the divisions here run while
// the square root behind `per_length` does.
SOLID2D_HOT void ContactSolver::separate(SolverBody& a, SolverBody& b, Vec2 way, double per_length, double depth) {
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
        push_apart(a, b, normal, a_moves, depth - a_moves);
    }
}

Vec2& ContactSolver::braced_way(const SolverBody& body) {
    return braced_ways_[static_cast<std::size_t>(&body - solver_bodies_.data())];
}

bool ContactSolver::is_braced(const SolverBody& body, Vec2 way) {
    constexpr double probe = 1.0 / 128;
    if (dot(braced_way(body), way) > same_way) {
        return true;
    }
    SolverBody pushed = body;
    return body.hit_solid && dot(body.velocity, way) >= 0 &&
           push_by_sweep(space_, pushed, way, probe) > braced_share * probe;
}

void ContactSolver::separate_materials(SolverBody& a, SolverBody& b, Vec2 normal, double depth) {
    ContactBody first = material_of(space_, space_.bodies[a.slot], space_.bodies[b.slot]);
    ContactBody second = material_of(space_, space_.bodies[b.slot], space_.bodies[a.slot]);
    const double downward = dot(normal, down_);
    const auto stays_down = [this](const SolverBody& body) { return body.resting && dot(body.velocity, down_) >= 0; };
    const bool on_a_floor = (stays_down(b) && downward > on_top) || (stays_down(a) && downward < -on_top);
    const bool has_masses = both_have_mass(first, second);
    const bool a_braced = has_masses && !on_a_floor && is_braced(a, -normal);
    const bool b_braced = has_masses && !on_a_floor && is_braced(b, normal);
    if (a_braced || b_braced || (has_masses && on_a_floor)) {
        brace(first, second);
    }
    // So a row of any length at a wall is braced, one body after another.
    if (a_braced != b_braced) {
        const Vec2 way = b_braced ? normal : -normal;
        Vec2& velocity = (b_braced ? b : a).velocity;
        velocity = without_inward(velocity, -way);
        braced_way(b_braced ? a : b) = way;
    }
    // Gravity brings the bodies of a pile together afresh in each step, which is no bounce.
    const double closing = dot(a.velocity - b.velocity, normal);
    const double pressure = a.resting || b.resting ? length(space_.gravity) : 0;
    if (has_died_down(closing * larger(first.restitution, second.restitution), pressure, 0, 3 * conditions_.dt)) {
        first.restitution = second.restitution = 0;
    }
    first.velocity = a.velocity;
    second.velocity = b.velocity;
    resolve_contact(first, second, normal, normal);
    a.velocity = first.velocity;
    b.velocity = second.velocity;
    const bool trade = both_have_mass(first, second);
    const bool knocked = trade && closing > 2 * pressure * conditions_.dt;
    a.bounced = a.bounced || knocked || (closing > 0 && first.restitution > 0);
    b.bounced = b.bounced || knocked || (closing > 0 && second.restitution > 0);

    const double a_along = dot(a.own, normal);
    const double b_along = dot(b.own, normal);
    const double by_mass = trade ? first.inverse_mass / (first.inverse_mass + second.inverse_mass) : 0;
    const double taken_back = smaller(positive_part(a_along - b_along), depth);
    const double a_takes = taken_back * (trade ? by_mass : share_of_closing(a_along, b_along));
    a.own -= normal * a_takes;
    b.own += normal * (taken_back - a_takes);
    const double in_a_pile = a.resting || b.resting ? share_in_a_pile(a, b, downward) : 0.5;
    const double shared = a_takes + (depth - taken_back) * (trade ? by_mass : in_a_pile);
    const double a_moves = a_braced == b_braced ? shared : b_braced ? depth : 0;
    push_apart(a, b, normal, a_moves, depth - a_moves);
}

/// `normal` points from b toward a. They are `depth` px into each other, and have not been parted yet.
SOLID2D_HOT void ContactSolver::report(IndexPair pair, Vec2 normal, double depth) {
    SolverBody& a = solver_bodies_[pair.a];
    SolverBody& b = solver_bodies_[pair.b];
    if (has_gravity_) {
        a.hemmed_in = a.touched;
        b.hemmed_in = b.touched;
        a.touched = b.touched = true;
    }
    const double approach = dot(b.own - a.own, normal);
    const double time = 1 - depth / larger(approach, larger(depth, eps));
    // In b's frame they met where b's surface is, and b had the rest of its own move still to make.
    Vec2 on_b = b.position + normal * b.radius;
    if (smaller(a.radius, b.radius) > 0) {
        on_b += cores_ == nullptr ? Vec2{} : cores_[pair.b].min;
    } else if (a.is_box && b.is_box) {
        on_b = contact_of_upright({plain_shape(pair.a), a.position}, {plain_shape(pair.b), b.position}, normal);
    } else {
        on_b = touching_point({space_.bodies[a.slot].shape, a.position}, {space_.bodies[b.slot].shape, b.position},
                              normal);
    }
    events_.add_contact(a.slot, b.slot,
                        {normal, on_b - b.own * (1 - time), time, positive_part(dot(b.velocity - a.velocity, normal))});
}

// Made before anything of these pairs is pushed, since a push may part two that were touching.
void ContactSolver::find_touching(std::span<const IndexPair> pairs, std::uint8_t* marks) {
    const SolverBody* const bodies = solver_bodies_.data();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const IndexPair ahead = pairs[smaller<std::size_t>(i + 24, pairs.size() - 1)];
        prefetch(bodies + ahead.a);
        prefetch(bodies + ahead.b);
        const SolverBody& a = bodies[pairs[i].a];
        const SolverBody& b = bodies[pairs[i].b];
        marks[i] = static_cast<std::uint8_t>(static_cast<int>(within_radii(a, b, apart(pairs[i]))) |
                                             static_cast<int>(!plain_circles(a, b)));
    }
}

// Each test writes its pair down and only then decides whether to keep it, because a branch would go wrong half the
// time.
std::span<const std::uint32_t> ContactSolver::busy_pairs(std::span<const IndexPair> pairs, const std::uint8_t* marks,
                                                         int pass) {
    std::uint32_t* const busy = busy_.data();
    const SolverBody* const bodies = solver_bodies_.data();
    const std::uint8_t* const woken = woken_.data();
    std::size_t count = 0;
    if (pass == 0 && !has_gravity_) {
        for (std::uint32_t i = 0; i < pairs.size(); ++i) {
            busy[count] = i;
            count += marks[i];
        }
        return {busy, count};
    }
    // The passes follow the pile: each looks only at the pairs that the last one disturbed.
    for (std::uint32_t i = 0; i < pairs.size(); ++i) {
        busy[count] = i;
        count += static_cast<std::size_t>(larger(woken[pairs[i].a], woken[pairs[i].b]) >= pass);
    }
    if (has_gravity_) {
        // In a stack each pair comes to overlap only when the one below it has been parted.
        return {busy, count};
    }
    std::size_t kept = 0;
    for (const std::uint32_t i : std::span(busy, count)) {
        const SolverBody& a = bodies[pairs[i].a];
        const SolverBody& b = bodies[pairs[i].b];
        busy[kept] = i;
        kept += static_cast<std::size_t>(within_radii(a, b, apart(pairs[i]))) |
                static_cast<std::size_t>(!plain_circles(a, b));
    }
    return {busy, kept};
}

/// Returns whether it woke anything.
bool ContactSolver::make_pass(std::span<const IndexPair> pairs, std::uint8_t* marks, int pass) {
    const Space& space = space_;
    const auto [passes, settled] = settings_for(down_);
    const bool last_pass = pass + 1 == passes;
    bool disturbed = false;
    for (const std::uint32_t i : busy_pairs(pairs, marks, pass)) {
        const IndexPair pair = pairs[i];
        SolverBody& a = solver_bodies_[pair.a];
        SolverBody& b = solver_bodies_[pair.b];
        Vec2 way = apart(pair);
        double per_length = 1;
        double depth = 0;
        if (const double squared = dot(way, way); plain_circles(a, b) && squared >= eps * eps && !last_pass)
            [[likely]] {
            const double distance = std::sqrt(squared);
            per_length = distance * (1 / squared);
            depth = a.radius + b.radius - distance;
        } else {
            const Manifold manifold = manifold_of(pair, last_pass);
            way = manifold.normal;
            depth = manifold.depth;
        }
        if (depth <= eps) {
            continue;
        }
        if (std::exchange(marks[i], reported) != reported) {
            report(pair, way * -per_length, depth);
        }
        if (conditions_.materials && (space.bodies[a.slot].has_material || space.bodies[b.slot].has_material))
            [[unlikely]] {
            separate_materials(a, b, way * per_length, depth);
        } else {
            separate(a, b, way, per_length, depth);
        }
        const auto due = static_cast<std::uint8_t>((pass + 1) * static_cast<int>(depth > settled));
        woken_[pair.a] = larger(woken_[pair.a], due);
        woken_[pair.b] = larger(woken_[pair.b], due);
        disturbed |= due != 0;
    }
    return disturbed;
}

// A push may have parted two before their turn came, or brought together two that no later pass looked at.
SOLID2D_FLAT void ContactSolver::report_the_rest(std::span<const IndexPair> pairs, const std::uint8_t* marks) {
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < pairs.size(); ++i) {
        busy_[count] = i;
        const bool overlap = within_radii(solver_bodies_[pairs[i].a], solver_bodies_[pairs[i].b], apart(pairs[i]));
        count += static_cast<std::size_t>(marks[i] + static_cast<int>(overlap && marks[i] == 0) == touching);
    }
    for (const std::uint32_t i : std::span(busy_).first(count)) {
        const SolverBody& a = solver_bodies_[pairs[i].a];
        const SolverBody& b = solver_bodies_[pairs[i].b];
        const Body& first = space_.bodies[a.slot];
        const Body& second = space_.bodies[b.slot];
        const bool plain = (a.is_box || a.radius > 0) && (b.is_box || b.radius > 0);
        const auto separation_at = [&](Vec2 a_at, Vec2 b_at) {
            if (!plain) {
                return separation_of_shapes({first.shape, a_at}, {second.shape, b_at});
            }
            const Aabb core = core_difference({plain_shape(pairs[i].a), a_at}, {plain_shape(pairs[i].b), b_at});
            const double radii = a.radius + b.radius;
            return core.grown(radii - eps / 2).meets({}) ? separation_from_box(core, radii) : Separation{};
        };
        Separation separation = separation_at(a.position, b.position);
        if (separation.distance >= -eps) {
            separation = separation_at(first.position, second.position);
        }
        if (separation.distance < -eps) {
            report(pairs[i], separation.normal, -separation.distance);
        }
    }
}

// The pairs are cut into bands, each of which shares bodies only with the next. A pass follows one band behind the
// pass before it, so that even a vast crowd goes through the cache only once.
void ContactSolver::run(std::span<SolverBody> bodies, std::span<const Aabb> cores, std::span<const IndexPair> pairs,
                        std::span<const std::uint32_t> starts, Conditions conditions) {
    conditions_ = conditions;
    has_gravity_ = space_.gravity != Vec2{};
    solver_bodies_ = bodies;
    cores_ = cores.empty() ? nullptr : cores.data();
    down_ = space_.gravity.normalized();
    resize_gently(marks_, pairs.size());
    resize_gently(woken_, solver_bodies_.size());
    resize_gently(walls_of_, solver_bodies_.size());
    walls_.clear();
    braced_ways_.assign(conditions.materials ? bodies.size() : 0, {});

    std::ranges::fill(woken_, 0);
    const int passes = settings_for(down_).passes;
    const int bands = static_cast<int>(starts.size()) - 1;
    // For each pass, the first band past those that the pass before has disturbed.
    std::array<int, under_gravity.passes + 1> calm_from{bands};
    const auto pairs_of = [&](int band) { return pairs.subspan(starts[band], starts[band + 1] - starts[band]); };
    for (int front = -1; front < bands + passes; ++front) {
        if (front + 1 < bands) {
            find_touching(pairs_of(front + 1), marks_.data() + starts[front + 1]);
        }
        for (int pass = larger(front - bands + 1, 0); pass <= smaller(passes, front); ++pass) {
            const int band = front - pass;
            const auto in_band = pairs_of(band);
            resize_gently(busy_, larger(busy_.size(), in_band.size() + 1));
            if (pass == passes) {
                report_the_rest(in_band, marks_.data() + starts[band]);
            } else if (band < calm_from[pass] && make_pass(in_band, marks_.data() + starts[band], pass)) {
                calm_from[pass + 1] = band + 2;
            }
        }
    }
}

} // namespace solid2d::detail
