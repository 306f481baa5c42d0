#include "simulation/kinematic/kinematic_solver.hpp"

namespace solid2d::detail {

Vec2 KinematicSolver::target_of(std::uint32_t slot) const {
    const BodyExtras& extras = bodies_.extras_of(slot);
    return extras.has_target ? extras.anchor : in_range(bodies_[slot].position + bodies_[slot].velocity * dt_);
}

// One by one, each of a platform's bodies would block or push the riders of the next, who would feel the seam.
void KinematicSolver::gather_platform(std::uint32_t first) {
    const Vec2 delta = move_of(first);
    const auto join = [&](std::uint32_t slot) {
        if (waiting_.contains(slot) && !in_platform_.contains(slot) && extent(move_of(slot) - delta) <= ray_growth) {
            in_platform_.set(slot);
            platform_.push_back(slot);
        }
    };
    platform_.clear();
    join(first);
    for (std::size_t i = 0; i < platform_.size(); ++i) { // NOLINT(modernize-loop-convert): it grows
        space_.for_each_body({bodies_[platform_[i]].bounds().grown(eps)}, {.groups = {Group::solids}}, join);
    }
    std::ranges::sort(platform_);
    platform_rides_.clear();
    for (const std::uint32_t slot : platform_) {
        in_platform_.set(slot, false);
        started_.set(slot);
        std::ranges::copy(riders_.on(slot), std::back_inserter(platform_rides_));
    }
}

void KinematicSolver::finish_move(Vec2 delta, double share) {
    for (const std::uint32_t solid : platform_) {
        if (share < 1) {
            bodies_.note_stall(solid, share);
        }
        const Vec2 start = bodies_[solid].position;
        const Vec2 end = share == 1 ? target_of(solid) : start + move_of(solid) * share;
        log_.add(solid, start, end, 1);
        bodies_.place(solid, end);
        waiting_.set(solid, false);
    }
    pusher_.apply(dt_);
    for (const Ride& ride : platform_rides_) {
        bodies_.controllers.on_carried(ride.rider, delta * (share / dt_));
    }
    std::ranges::sort(crushed_, {}, &Pusher::Push::slot);
    for (const Pusher::Push& crush : crushed_) {
        events_.add_event(EventKind::crush, crush.slot, space_.collider_of(crush.by));
        const Body& body = bodies_[crush.slot];
        const Body& solid = bodies_[crush.by.owner];
        const Vec2 point = touching_point({body.shape, body.position}, {solid.shape, solid.position}, crush.normal);
        events_.add_collision(crush.slot, crush.by,
                              {crush.normal, point, crush.time, larger(dot(delta, crush.normal) / dt_, 0.0)});
    }
}

void KinematicSolver::move_platform(std::uint32_t first) {
    for (order_.assign(1, first); !order_.empty();) {
        if (!waiting_.contains(order_.back())) {
            order_.pop_back();
            continue;
        }
        gather_platform(order_.back());
        const Vec2 delta = move_of(platform_[0]);
        if (const auto [share, goes_first] = clear_the_way(delta); goes_first == no_index) {
            finish_move(delta, share);
        } else {
            order_.push_back(goes_first);
        }
    }
}

void KinematicSolver::move_platforms(double dt) {
    dt_ = dt;
    bodies_.kinematics().for_each([&](std::uint32_t slot) {
        const Vec2 delta = move_of(slot);
        if (bodies_.extras_of(slot).has_target) {
            bodies_.velocity(slot) = extent(delta) < max_speed * dt ? delta / dt : Vec2{};
        }
        waiting_.set(slot, delta != Vec2{});
    });
    riders_.find(waiting_);
    for (std::uint32_t slot = waiting_.next(0); slot != no_index; slot = waiting_.next(slot + 1)) {
        move_platform(slot);
    }
    started_.clear();
    triggers_.update(dt);
}

void KinematicSolver::run_conveyors(double dt) {
    const auto run = [&](std::uint32_t belt, Vec2 velocity) {
        riders_.carry(riders_.on(belt), velocity * dt, Carrier::belt);
        pusher_.apply(dt);
        for (const Ride& ride : riders_.on(belt)) {
            bodies_.controllers.on_carried(ride.rider, velocity);
        }
    };
    riders_.find(bodies_.conveyors());
    const std::span<const Vec2> tiles = space_.has_tile_conveyors ? riders_.find_on_tiles() : std::span<const Vec2>{};
    bodies_.conveyors().for_each([&](std::uint32_t slot) { run(slot, bodies_.extras_of(slot).surface_velocity); });
    for (std::uint32_t i = 0; i < tiles.size(); ++i) {
        run(Riders::first_belt + i, tiles[i]);
    }
    triggers_.update(dt);
}

} // namespace solid2d::detail
