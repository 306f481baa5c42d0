#include "simulation/dynamic/crowd.hpp"

#include "base/errors.hpp"

namespace solid2d::detail {
namespace {

/// A body with no solid within this many px of its move is pushed without sweeps.
constexpr double elbow_room = 2;

} // namespace

void Crowd::begin(std::size_t most) {
    resize_gently(proxies_, most);
    resize_gently(solver_bodies_, most);
    cores_.clear();
    members_ = {};
}

// Neighbours in the grid's order lie close together, so one look at the space serves a whole run of them.
void Crowd::sweep_near_solids() {
    // A run that is spread thinly, or wraps round the grid, would cost more to look at than its bodies do.
    const auto widest_gap = static_cast<float>(64 * grid_.usual_reach());
    const std::size_t usual = grid_.usual_count();
    for (std::size_t first = 0, end = 0; first < usual; first = end) {
        const std::size_t limit = smaller(first + PairGrid::longest_run, usual);
        for (end = first + 1; end < limit && grid_.gap_before(end) <= widest_gap; ++end) {
        }
        find_doubtful(first, end);
    }
    for (std::size_t place = usual; place < solver_bodies_.size(); ++place) {
        doubtful_.set(grid_.proxy_at(place));
    }
    doubtful_.for_each([this](std::uint32_t index) {
        doubtful_.set(index, false);
        if (const std::uint32_t next = doubtful_.next(index); next != no_index) {
            prefetch(&bodies_[solver_bodies_[next].slot]);
            prefetch(&bodies_[solver_bodies_[next].slot].shape);
        }
        SolverBody& solver_body = solver_bodies_[index];
        const Body& body = bodies_[solver_body.slot];
        if (!within(solver_body.position, max_coordinate) ||
            !space_.surely_clear(body.bounds().swept(solver_body.own).grown(elbow_room),
                                 solids_for(body, solver_body.slot))) {
            sweep(solver_body);
        }
    });
}

void Crowd::find_doubtful(std::size_t first, std::size_t end) {
    constexpr std::size_t shortest_run = 4;
    constexpr CollisionFilter any_solid{.groups = {Group::solids, Group::characters}, .kinds = blocking_kinds};
    const auto around = [](Vec2 a, Vec2 b) { return Aabb{lowest(a, b), highest(a, b)}; };
    const Vec2 gravity = space_.gravity;
    const Aabb run = grid_.bounds_of(first, end).grown(elbow_room);
    SweptAabb region{around(turned_back(run.min, gravity), turned_back(run.max, gravity))};
    const std::uint32_t all = 0xFFFFFFFF >> (32 - (end - first));
    std::uint32_t near = all;
    if (end - first >= shortest_run && whole_world.holds(region.box)) {
        near = 0;
        std::size_t obstacles = 0;
        space_.for_each_obstacle(region, any_solid, [&](const Obstacle& obstacle) {
            const Aabb box = around(turned(obstacle.bounds.min, gravity), turned(obstacle.bounds.max, gravity));
            near |= ++obstacles > 2 * (end - first) ? all : grid_.meeting(first, box.grown(elbow_room)) & all;
            if (near == all) {
                region.stop();
            }
        });
    }
    for (; near != 0; near &= near - 1) {
        doubtful_.set(grid_.proxy_at(first + static_cast<std::size_t>(std::countr_zero(near))));
    }
}

void Crowd::sweep(SolverBody& solver_body) const {
    const Body& body = bodies_[solver_body.slot];
    solver_body.near_solid = true;
    MovePlan plan(body.position);
    sweep_.take_hits(solver_body.slot, 0, continuous_.seconds_left(solver_body.slot, dt_), plan);
    solver_body.position = plan.position;
    solver_body.stuck = plan.flags.stuck;
    solver_body.hit_solid = !plan.hits.empty();
    solver_body.resting =
        std::ranges::any_of(plan.hits, [this](const Contact& hit) { return dot(hit.normal, down_) < -leaning; });
    // Getting out of a solid is not a move that can be taken back.
    const bool got_out = !plan.path.empty() && plan.path[0].time == 0;
    solver_body.own = plan.position - (got_out ? plan.path[0].position : plan.start);
    if (plan.path.size() > 1 && triggers_.watches(solver_body.slot)) {
        // Up to its last turn. Where it ends is not known yet.
        for (const Waypoint& turn : std::span(plan.path).first(plan.path.size() - 1)) {
            log_.add(solver_body.slot, body.position, turn.position, turn.time);
            bodies_.place(solver_body.slot, turn.position);
        }
    }
    solver_body.velocity = body.velocity;
    solver_body.bounced =
        sweep_.forces_on(solver_body.slot) != nullptr && solver_body.resting && dot(body.velocity, down_) < 0;
}

std::span<IndexPair> Crowd::interacting_pairs() {
    std::span<IndexPair> pairs = grid_.find_pairs();
    if ((members_.layers & ~members_.met_by_all) != 0) {
        const auto ignored = std::ranges::remove_if(pairs, [&](IndexPair pair) {
            const Body& a = bodies_[solver_bodies_[grid_.proxy_at(pair.a)].slot];
            const Body& b = bodies_[solver_bodies_[grid_.proxy_at(pair.b)].slot];
            return !masks_agree(a, b) || reports(a, b);
        });
        pairs = pairs.first(pairs.size() - ignored.size());
    }
    // The grid's order runs from left to right. A few bodies can afford one that treats a level's mirror image alike.
    const bool few = solver_bodies_.size() <= 64;
    if (few || (!grid_.all_usual() && space_.gravity != Vec2{})) {
        const auto height = [&](std::uint32_t place) {
            return -bodies_[solver_bodies_[grid_.proxy_at(place)].slot].bounds().reach(space_.gravity);
        };
        for (IndexPair& pair : pairs) {
            pair = grid_.proxy_at(pair.a) < grid_.proxy_at(pair.b) ? pair : IndexPair{pair.b, pair.a};
        }
        std::ranges::sort(pairs, {}, [&](IndexPair pair) {
            return std::tuple(larger(height(pair.a), height(pair.b)), grid_.proxy_at(pair.a), grid_.proxy_at(pair.b));
        });
    }
    return pairs;
}

// A body that another has held up has not fallen as far as its velocity says, and would bounce higher for it.
void Crowd::keep_energy() {
    for (std::size_t i = 0; i < solver_bodies_.size(); ++i) {
        SolverBody& body = solver_bodies_[i];
        const auto& [position, velocity] = unhindered_[i];
        const Vec2 shift = body.position - position;
        if (const Forces* forces = sweep_.forces_on(body.slot);
            forces != nullptr && dot(shift, forces->acceleration) < 0) {
            // A bounce off a pile has already scaled that excess down, by the square of the speed that it kept.
            const double kept = dot(body.velocity, down_) / larger(dot(velocity, down_), eps);
            const double share = body.piled && kept < 0 ? smaller(kept * kept, 1.0) : 1;
            body.velocity = shifted_velocity(*forces, body.velocity, shift * share);
        }
    }
}

// With no friction to hold it, a deep pile would creep and tremble for ever. So a body in one stays put unless it goes
// a good part of what it would fall in a step, or slides along freely.
bool Crowd::has_settled(const SolverBody& body, Vec2 moved, Vec2 wanted) const {
    const double creep = smaller(0.3 * length(space_.gravity) * dt_ * dt_, 0.5);
    const bool slides = std::abs(cross(wanted, down_)) > eps && std::abs(cross(moved - wanted, down_)) <= eps;
    // Balls that are being parted shove each other up and aside, which would keep a whole patch of them stirring.
    const double jostle = body.radius > 0 ? smaller(3 * creep, 0.5) : creep;
    return !slides && dot(moved, down_) < creep && length(moved) < jostle && extent(body.velocity) * dt_ < 2 * jostle;
}

void Crowd::commit() {
    const double dt = dt_;
    const bool all_plain_and_slow = !members_.any_in_flight && continuous_.empty();
    for (const SolverBody& solver_body : solver_bodies_) {
        space_.fetch_ahead_of(solver_body.slot, false);
        const Body& body = bodies_[solver_body.slot];
        Vec2 end = solver_body.position;
        const Vec2 delta =
            all_plain_and_slow
                ? body.velocity * dt
                : sweep_.free_motion(solver_body.slot, continuous_.seconds_left(solver_body.slot, dt_)).delta;
        if (!solver_body.near_solid && extent(end - body.position - delta) > elbow_room) [[unlikely]] {
            // It was pushed out of the room that was known to be clear.
            SolverBody swept{.position = body.position, .slot = solver_body.slot};
            const double distance = length(end - body.position);
            if (distance > 0) {
                push_by_sweep(space_, swept, (end - body.position) / larger(distance, parallel), distance);
            }
            end = swept.position;
        }
        Vec2 velocity = solver_body.velocity;
        end = within(end, max_coordinate) ? end : body.position;
        if (solver_body.piled) [[unlikely]] {
            end = solver_body.hemmed_in && has_settled(solver_body, end - body.position, delta) ? body.position : end;
            velocity =
                delta != Vec2{} && !solver_body.bounced ? speed_left(velocity, end - body.position, dt) : velocity;
        }
        // One that rests may yet be carried, and that is then its whole path.
        if (triggers_.watches(solver_body.slot) && end != body.position) {
            log_.add(solver_body.slot, body.position, end, 1);
        }
        bodies_.velocity(solver_body.slot) = limited_speed(velocity);
        const Vec2 core =
            cores_.empty() ? Vec2{} : cores_[static_cast<std::size_t>(&solver_body - solver_bodies_.data())].min;
        bodies_.place(solver_body.slot, end,
                      solver_body.radius > 0 || solver_body.is_box ? core - Vec2{solver_body.radius, solver_body.radius}
                                                                   : body.shape.bounds().min);
    }
}

void Crowd::step(double dt) {
    dt_ = dt;
    proxies_.resize(members_.count);
    solver_bodies_.resize(members_.count);
    if (solver_bodies_.empty()) {
        return;
    }
    down_ = space_.gravity.normalized();
    grid_.sort(proxies_);
    sweep_near_solids();
    const std::span<IndexPair> pairs = interacting_pairs();
    grid_.cut_into_bands(pairs, bands_);
    for (IndexPair& pair : pairs) {
        pair = {grid_.proxy_at(pair.a), grid_.proxy_at(pair.b)};
    }
    if (members_.any_in_flight) {
        resize_gently(unhindered_, solver_bodies_.size());
        std::ranges::transform(solver_bodies_, unhindered_.begin(),
                               [](const SolverBody& body) { return std::pair(body.position, body.velocity); });
    }
    contact_solver_.run(solver_bodies_, cores_, pairs, bands_, {dt, members_.any_in_flight});
    if (members_.any_in_flight) {
        keep_energy();
    }
    commit();
}

} // namespace solid2d::detail
