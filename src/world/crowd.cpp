#include "world/crowd.hpp"

#include "world/dynamics.hpp"
#include "world/state.hpp"

namespace solid2d::detail {
namespace {

/// A body with no solid within this many px of its move is pushed without sweeps.
constexpr double elbow_room = 2;

} // namespace

void Crowd::start_roll(std::size_t most) {
    resize_gently(squares_, most);
    resize_gently(particles_, most);
    roll_ = {};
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
        sweep_unless_clear(world, first, end);
    }
    for (std::size_t place = usual; place < particles_.size(); ++place) {
        sweep_unless_clear(world, place, place + 1);
    }
}

void Crowd::sweep_unless_clear(WorldState& world, std::size_t first, std::size_t end) {
    constexpr std::size_t shortest_run = 4;
    if (end - first >= shortest_run) {
        const Aabb run = neighbours_.bounds_of(first, end).grown(elbow_room);
        const Aabb area =
            Aabb::around(std::array{turned_back(run.min, world.gravity), turned_back(run.max, world.gravity)});
        constexpr CollisionFilter any_solid{.groups = {Group::solids, Group::characters}, .kinds = blocking_kinds};
        if (whole_world.holds(area) && world.space.is_clear(area, any_solid)) {
            return;
        }
    }
    if (end - first >= 2 * shortest_run) {
        sweep_unless_clear(world, first, (first + end) / 2);
        sweep_unless_clear(world, (first + end) / 2, end);
        return;
    }
    for (std::size_t place = first; place < end; ++place) {
        Particle& particle = particles_[neighbours_.square_at(place)];
        const Body& body = world.space.bodies[particle.slot];
        if (!within(particle.position, max_coordinate) ||
            !world.space.surely_clear(body.bounds().swept(particle.own).grown(elbow_room),
                                      solids_for(body, particle.slot))) {
            sweep(world, particle);
        }
    }
}

void Crowd::sweep(WorldState& world, Particle& particle) const {
    const Body& body = world.space.bodies[particle.slot];
    particle.near_solid = true;
    MovePlan plan(body.position);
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
    if ((roll_.layers & ~roll_.met_by_all) != 0) {
        const auto ignored = std::ranges::remove_if(pairs, [&](IndexPair pair) {
            const Body& a = world.space.bodies[particles_[neighbours_.square_at(pair.a)].slot];
            const Body& b = world.space.bodies[particles_[neighbours_.square_at(pair.b)].slot];
            return !masks_agree(a, b) || reports(a, b);
        });
        pairs = pairs.first(pairs.size() - ignored.size());
    }
    if (!neighbours_.all_usual() && world.gravity != Vec2{}) {
        const auto height = [&](std::uint32_t place) {
            return -world.space.bodies[particles_[neighbours_.square_at(place)].slot].bounds().reach(world.gravity);
        };
        std::ranges::sort(pairs, {}, [&](IndexPair pair) {
            return std::tuple(larger(height(pair.a), height(pair.b)), pair.a, pair.b);
        });
    }
    return pairs;
}

void Crowd::commit(WorldState& world, double dt) {
    for (const Particle& particle : particles_) {
        world.space.fetch_ahead_of(particle.slot, false);
        Body& body = world.space.bodies[particle.slot];
        Vec2 end = particle.position;
        const Vec2 delta = world.crossing.move_left(particle.slot, body, dt);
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
        world.space.place(particle.slot, end,
                          particle.radius > 0 ? Vec2{-particle.radius, -particle.radius} : body.shape.bounds().min);
    }
}

void Crowd::step(WorldState& world, double dt) {
    squares_.resize(roll_.count);
    particles_.resize(roll_.count);
    if (particles_.empty()) {
        return;
    }
    down_ = world.gravity.normalized();
    neighbours_.sort(squares_);
    sweep_near_solids(world);
    const std::span<IndexPair> pairs = interacting_pairs(world);
    neighbours_.cut_into_bands(pairs, bands_);
    for (IndexPair& pair : pairs) {
        pair = {neighbours_.square_at(pair.a), neighbours_.square_at(pair.b)};
    }
    parting_.run(world, particles_, pairs, bands_);
    commit(world, dt);
}

} // namespace solid2d::detail
