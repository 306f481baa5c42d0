// Each body first makes its move as if the others were not there. Then, pair by pair, an overlap is undone: as far as
// their own moves caused it, by taking those back, and for the rest by half each. Pairs come from the bottom up, so a
// stack of any height comes to rest in one pass.
#include "world/crowd.hpp"

#include "movement/slide.hpp"
#include "world/dynamics.hpp"
#include "world/state.hpp"

namespace solid2d::detail {
namespace {

/// How hard a step tries. Whatever overlap is left goes in the next.
struct Effort {
    int passes;
    double settled; ///< Undoing an overlap of less than this (px) wakes no neighbours.
};

constexpr Effort in_a_crowd{6, 0.5};
constexpr Effort under_gravity{12, 0.01};
/// A body with no solid within this many px of its move is pushed without sweeps.
constexpr double elbow_room = 2;
/// Cosines of the angle from straight down within which one body leans on another, and is on top of it.
constexpr double leaning = 0.2;
constexpr double on_top = 0.7;

/// How many turns of a loop ahead a particle is asked for. A large crowd is far from fitting in the caches.
constexpr std::size_t look_ahead = 16;

/// A fast body has made its move already.
SOLID2D_HOT Vec2 own_move(const WorldState& world, std::uint32_t slot, double dt) {
    const IndexSet& flown = world.crossing.flying;
    return !flown.empty() && flown.contains(slot) ? Vec2{} : world.space.bodies[slot].velocity * dt;
}

/// Two circles that barely move can be judged by where they end.
SOLID2D_HOT bool plain_circles(const Particle& a, const Particle& b) {
    return smaller(smaller(a.radius, b.radius), a.radius + b.radius - 4 * extent(a.own - b.own)) > 0;
}

/// Around the whole of a slow body's move, with the axes turned so that gravity points to a lower y.
SOLID2D_HOT Square square_of(const Body& body, Vec2 delta, Vec2 gravity) {
    const Vec2 center = body.position + (body.shape.a + body.shape.b + delta) * 0.5;
    const Vec2 core = body.shape.b - body.shape.a;
    const double side = larger(std::abs(core.x) + std::abs(delta.x), std::abs(core.y) + std::abs(delta.y)) + 2 * body.shape.radius;
    // A sixteenth more finds the pairs that pushes will make, and the last term covers rounding to float.
    const double reach = side * (17.0 / 32) + extent(center) * 0x1p-22;
    const Vec2 turned = std::abs(gravity.x) > std::abs(gravity.y)
                            ? Vec2{center.y, gravity.x > 0 ? -center.x : center.x}
                            : Vec2{center.x, gravity.y > 0 ? -center.y : center.y};
    return {static_cast<float>(turned.x), static_cast<float>(turned.y), static_cast<float>(reach)};
}

/// A body wedged in a pile loses the velocity that gets it nowhere, which each contact alone would let it keep.
Vec2 speed_left(Vec2 velocity, Vec2 moved, double dt) {
    const double wanted = dot(velocity, velocity) * dt;
    return wanted > 0 ? velocity * std::clamp(dot(moved, velocity) / wanted, 0.0, 1.0) : velocity;
}

/// a's share of a push. One that rests cannot go down, so the one on top takes all and nothing has to seep down and
/// back.
SOLID2D_HOT double share_in_a_pile(Particle& a, Particle& b, double downward) {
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

/// Moves a particle, and returns how much of the way along `direction` a solid kept it from going.
SOLID2D_COLD double push(const Space& space, Particle& particle, Vec2 direction, double distance) {
    if (!particle.near_solid) {
        particle.position += direction * distance;
        return 0;
    }
    if (particle.stuck || distance <= 0) {
        return distance;
    }
    const Body& body = space.bodies[particle.slot];
    const Aabb reach = body.shape.bounds().moved(particle.position).swept(direction * distance).grown(0.01);
    Plan plan(particle.position);
    plan_move(Tracer(space, body.shape, solids_for(body, particle.slot), reach), plan, direction * distance,
              Response::slide);
    particle.position = plan.position;
    return plan.hits.empty() ? 0 : larger(distance - dot(plan.position - plan.start, direction), 0.0);
}

} // namespace

void Crowd::gather(WorldState& world, double dt) {
    const Space& space = world.space;
    resize_gently(squares_, world.dynamics.size());
    resize_gently(slots_, world.dynamics.size());
    std::size_t count = 0;
    double largest_offset = 0;
    std::uint32_t layers = 0;
    std::uint32_t met_by_all = all_layers;
    world.dynamics.for_each([&](std::uint32_t slot) {
        const Body& body = space.bodies[slot];
        if (!meets_dynamics(space, body)) {
            fly_between(world, slot, 0, 1, dt);
            return;
        }
        layers |= body.layer;
        met_by_all &= body.mask & ~body.report_mask;
        largest_offset = larger(largest_offset, extent(body.shape.a + body.shape.b) / 2);
        squares_[count] = square_of(body, own_move(world, slot, dt), world.gravity);
        slots_[count++] = slot;
    });
    squares_.resize(count);
    slots_.resize(count);
    largest_offset_ = largest_offset;
    all_interact_ = (layers & ~met_by_all) == 0;
}

void Crowd::lay_out(const WorldState& world, double dt) {
    resize_gently(particles_, slots_.size());
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        prefetch(&particles_[neighbours_.place_of(smaller(i + look_ahead, slots_.size() - 1))]);
        const Body& body = world.space.bodies[slots_[i]];
        const Vec2 delta = own_move(world, slots_[i], dt);
        const bool is_round = body.shape.is_circle() && body.shape.a == Vec2{};
        particles_[neighbours_.place_of(i)] = {body.position + delta, delta, body.velocity,
                                               is_round ? body.shape.radius : 0, slots_[i]};
    }
}

// Neighbours in the grid's order lie close together, so one look at the space clears a whole run of them.
void Crowd::sweep_near_solids(WorldState& world) {
    constexpr std::size_t longest_run = 32;
    // A run that is spread thinly, or wraps round the grid, would cost more to look at than its bodies do.
    const auto widest_gap = static_cast<float>(64 * neighbours_.usual_reach());
    const std::size_t usual = neighbours_.usual_count();
    for (std::size_t first = 0, end = 0; first < usual; first = end) {
        const std::size_t limit = smaller(first + longest_run, usual);
        for (end = first + 1; end < limit && neighbours_.gap_before(end) <= widest_gap; ++end) {
        }
        sweep_unless_clear(world, std::span(particles_).subspan(first, end - first));
    }
    for (Particle& particle : std::span(particles_).subspan(usual)) {
        sweep_unless_clear(world, {&particle, 1});
    }
}

void Crowd::sweep_unless_clear(WorldState& world, std::span<Particle> run) const {
    constexpr std::size_t shortest_run = 4;
    if (run.size() >= shortest_run) {
        Aabb ends = Aabb::none();
        for (const Particle& particle : run) {
            ends = ends.united({particle.position, particle.position});
        }
        const Aabb area = ends.grown(2 * neighbours_.usual_reach() + largest_offset_ + elbow_room);
        constexpr Selector any_solid{.groups = {Group::solids, Group::characters}, .kinds = blocking_kinds};
        if (whole_world.holds(area) && world.space.is_clear(area, any_solid)) {
            return;
        }
    }
    if (run.size() >= 2 * shortest_run) {
        sweep_unless_clear(world, run.first(run.size() / 2));
        sweep_unless_clear(world, run.subspan(run.size() / 2));
        return;
    }
    for (Particle& particle : run) {
        const Body& body = world.space.bodies[particle.slot];
        if (!within(particle.position, max_coordinate) ||
            !world.space.surely_clear(body.bounds().swept(particle.own).grown(elbow_room), solids_for(body, particle.slot))) {
            sweep(world, particle);
        }
    }
}

void Crowd::sweep(WorldState& world, Particle& particle) const {
    const Body& body = world.space.bodies[particle.slot];
    particle.near_solid = true;
    Plan plan(body.position);
    plan_flight(world.space, particle.slot, particle.own, plan);
    take_hits(world, particle.slot, plan);
    particle.position = plan.position;
    particle.stuck = plan.flags.stuck;
    particle.resting =
        std::ranges::any_of(plan.hits, [this](const Contact& hit) { return dot(hit.normal, down_) < -leaning; });
    // Getting out of a solid is not a move that can be taken back.
    const bool got_out = !plan.path.empty() && plan.path[0].time == 0;
    particle.own = plan.position - (got_out ? plan.path[0].position : plan.start);
    if (plan.path.size() > 1 && is_watched(world, particle.slot)) {
        // Up to its last turn. Where it ends is not known yet.
        for (const Waypoint& turn : std::span(plan.path).first(plan.path.size() - 1)) {
            world.journal.add(particle.slot, body.position, turn.position, turn.time);
            world.space.place(particle.slot, turn.position);
        }
    }
    particle.velocity = body.velocity;
}

std::span<IndexPair> Crowd::interacting_pairs(const WorldState& world) {
    std::span<IndexPair> pairs = neighbours_.find_pairs();
    if (!all_interact_) {
        const auto ignored = std::ranges::remove_if(pairs, [&](IndexPair pair) {
            const Body& a = world.space.bodies[particles_[pair.a].slot];
            const Body& b = world.space.bodies[particles_[pair.b].slot];
            return !masks_agree(a, b) || reports(a, b);
        });
        pairs = pairs.first(pairs.size() - ignored.size());
    }
    if (!neighbours_.all_usual() && world.gravity != Vec2{}) {
        const auto height = [&](std::uint32_t place) {
            return -world.space.bodies[particles_[place].slot].bounds().reach(world.gravity);
        };
        std::ranges::sort(pairs, {}, [&](IndexPair pair) {
            return std::tuple(larger(height(pair.a), height(pair.b)), pair.a, pair.b);
        });
    }
    return pairs;
}

SOLID2D_HOT Crowd::Overlap Crowd::overlap_of(const Space& space, const Particle& a, const Particle& b, bool last_pass) {
    const Vec2 apart = b.position - a.position;
    const double radii = a.radius + b.radius;
    if (plain_circles(a, b)) [[likely]] {
        const double squared = dot(apart, apart);
        if (squared >= radii * radii) {
            return {};
        }
        const double distance = std::sqrt(squared);
        if (distance < eps) [[unlikely]] {
            return {tie_break(a.slot, b.slot, true), radii};
        }
        Vec2 normal = apart * (1 / distance);
        if (last_pass && radii - distance > 0.02 * radii) [[unlikely]] {
            // Circles in a perfect line would otherwise stay in it, however hard they were squeezed.
            normal += perpendicular(normal) * (tie_break(a.slot, b.slot, true).x / 64);
            normal = normal / length(normal);
        }
        return {normal, radii - distance};
    }
    return overlap_of_any(space, a, b);
}

// Judged along the way that they met: by the shortest way out, a crate would catch on the seam between two others.
Crowd::Overlap Crowd::overlap_of_any(const Space& space, const Particle& a, const Particle& b) {
    const Convex& a_shape = space.bodies[a.slot].shape;
    const Convex& b_shape = space.bodies[b.slot].shape;
    const Vec2 closing = a.own - b.own;
    const Placed a_start{a_shape, a.position - a.own};
    const Placed b_start{b_shape, b.position - b.own};
    const Strike strike = cast_shapes(a_start, closing, b_start);
    if (strike.start_depth == 0) {
        return strike.hit() ? Overlap{-strike.normal, -dot(closing, strike.normal) * (1 - strike.time)} : Overlap{};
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
    return depth > 0 ? Overlap{-start.normal, depth} : Overlap{-end.normal, -end.distance};
}

SOLID2D_HOT void Crowd::part(const Space& space, Particle& a, Particle& b, const Overlap& overlap) const {
    const auto [normal, depth] = overlap;
    const double a_along = dot(a.own, normal);
    const double b_along = dot(b.own, normal);
    const double taken_back = smaller(positive_part(a_along - b_along), depth);
    const double a_takes = taken_back * share_of_closing(a_along, b_along);
    a.own -= normal * a_takes;
    b.own += normal * (taken_back - a_takes);
    lose_closing_speed(a.velocity, b.velocity, normal);

    const double a_share = a.resting || b.resting ? share_in_a_pile(a, b, dot(normal, down_)) : 0.5;
    const double a_moves = a_takes + (depth - taken_back) * a_share;
    if (!a.near_solid && !b.near_solid) [[likely]] {
        a.position -= normal * a_moves;
        b.position += normal * (depth - a_moves);
    } else {
        // What a solid keeps one from doing, the other does.
        const double a_lacks = push(space, a, -normal, a_moves);
        const double b_lacks = push(space, b, normal, depth - a_moves + a_lacks);
        push(space, a, -normal, a_lacks == 0 ? b_lacks : 0);
    }
}

// Each test writes its pair down and only then decides whether to keep it, because a branch would go wrong half the
// time.
std::span<const std::uint32_t> Crowd::busy_pairs(std::span<const IndexPair> pairs, int pass) {
    std::uint32_t* const busy = busy_.data();
    const Particle* const particles = particles_.data();
    std::size_t count = 0;
    // The passes follow the pile: each looks only at the pairs that the last one disturbed.
    for (std::uint32_t i = 0; i < pairs.size(); ++i) {
        busy[count] = i;
        count += static_cast<std::size_t>(pass == 1 || (woken_[pairs[i].a] | woken_[pairs[i].b]) != 0);
    }
    std::ranges::fill(woken_, 0);
    if (down_ != Vec2{}) {
        // In a stack each pair comes to overlap only when the one below it has been parted.
        return {busy, count};
    }
    std::size_t kept = 0;
    for (const std::uint32_t i : std::span(busy, count)) {
        const Particle& a = particles[pairs[i].a];
        const Particle& b = particles[pairs[i].b];
        const Vec2 apart = b.position - a.position;
        const double radii = a.radius + b.radius;
        busy[kept] = i;
        kept += static_cast<std::size_t>(dot(apart, apart) < radii * radii) |
                static_cast<std::size_t>(!plain_circles(a, b));
    }
    return {busy, kept};
}

void Crowd::separate(WorldState& world, std::span<const IndexPair> pairs) {
    const Space& space = world.space;
    resize_gently(reported_, pairs.size());
    resize_gently(busy_, pairs.size() + 1);
    resize_gently(woken_, particles_.size());
    std::ranges::fill(reported_, 0);
    const auto [passes, settled] = down_ == Vec2{} ? in_a_crowd : under_gravity;
    bool disturbed = true;
    for (int pass = 1; pass <= passes && std::exchange(disturbed, false); ++pass) {
        for (const std::uint32_t i : busy_pairs(pairs, pass)) {
            Particle& a = particles_[pairs[i].a];
            Particle& b = particles_[pairs[i].b];
            const Overlap overlap = overlap_of(space, a, b, pass == passes);
            if (overlap.depth <= eps) {
                continue;
            }
            part(space, a, b, overlap);
            const bool wakes = overlap.depth > settled;
            woken_[pairs[i].a] |= static_cast<std::uint8_t>(wakes);
            woken_[pairs[i].b] |= static_cast<std::uint8_t>(wakes);
            disturbed |= wakes;
            if (std::exchange(reported_[i], 1) == 0) {
                append_gently(world.contacts) = {a.slot, b.slot, -overlap.normal};
            }
        }
    }
}

void Crowd::commit(WorldState& world, double dt) {
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        prefetch(&particles_[neighbours_.place_of(smaller(i + look_ahead, slots_.size() - 1))]);
        const Particle& particle = particles_[neighbours_.place_of(i)];
        Body& body = world.space.bodies[slots_[i]];
        Vec2 end = particle.position;
        const Vec2 delta = own_move(world, particle.slot, dt);
        if (!particle.near_solid && extent(end - body.position - delta) > elbow_room) [[unlikely]] {
            // It was pushed out of the room that was known to be clear.
            Particle swept{.position = body.position, .slot = particle.slot, .near_solid = true};
            const double distance = length(end - body.position);
            push(world.space, swept, (end - body.position) / larger(distance, parallel), distance);
            end = swept.position;
        }
        end = within(end, max_coordinate) ? end : body.position;
        if (is_watched(world, particle.slot)) {
            world.journal.add(particle.slot, body.position, end, 1);
        }
        const bool wedged = particle.piled && delta != Vec2{} && body.response != Response::bounce;
        body.velocity =
            limited_speed(wedged ? speed_left(particle.velocity, end - body.position, dt) : particle.velocity);
        world.space.place(particle.slot, end);
    }
}

void Crowd::step(WorldState& world, double dt) {
    gather(world, dt);
    if (slots_.empty()) {
        return;
    }
    down_ = world.gravity.normalized();
    neighbours_.sort(squares_);
    lay_out(world, dt);
    sweep_near_solids(world);
    separate(world, interacting_pairs(world));
    commit(world, dt);
}

} // namespace solid2d::detail
