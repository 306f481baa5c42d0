#include "simulation/kinematic/kinematic_solver.hpp"

namespace solid2d::detail {

KinematicSolver::Stretch KinematicSolver::plan_stretch(std::uint32_t slot, double seconds) {
    const BodyExtras& extras = bodies_.extras_of(slot);
    const Vec2 position = extras.parent != no_index ? extras.anchor : bodies_[slot].position;
    Vec2& velocity = bodies_.velocity(slot);
    if (extras.path) {
        const RailStretch next = next_stretch(*extras.path, extras.progress, position, seconds);
        velocity = next.velocity;
        return {slot,      next.to, extras.angular_velocity * next.seconds, next.seconds, seconds - next.seconds,
                next.after};
    }
    if (extras.has_target) {
        const Vec2 delta = extras.anchor - position;
        velocity = extent(delta) < max_speed * seconds ? delta / seconds : Vec2{};
    }
    const Vec2 to = extras.has_target ? extras.anchor : in_range(position + velocity * seconds);
    return {slot, to, extras.angular_velocity * seconds, seconds};
}

void KinematicSolver::end_stretch(Stretch& stretch, Vec2 start, double share) {
    const std::uint32_t slot = stretch.slot;
    waiting_.set(slot, false);
    if (bodies_[slot].position != start || stretch.left > 0) {
        log_.add(slot, start, bodies_[slot].position, 1 - stretch.left / dt_);
    }
    if (stretch.turn != 0) {
        log_.add_turn(slot, stretch.turn * share);
    }
    if (share < 1) {
        bodies_.note_stall(slot, share);
        stretch.left = 0;
    } else if (bodies_.extras_of(slot).path) {
        bodies_.progress(slot) = stretch.after;
    }
}

void KinematicSolver::move_trigger(const Stretch& stretch) {
    const std::uint32_t slot = stretch.slot;
    const BodyExtras& extras = bodies_.extras_of(slot);
    const bool stays = bodies_[slot].velocity == Vec2{} && (!extras.has_target || stretch.to == bodies_[slot].position);
    if (stays && stretch.turn == 0 && !extras.path) {
        return bodies_.stop_driving(slot);
    }
    bodies_.drive_trigger(slot, stretch.to);
    if (stretch.turn != 0) {
        bodies_.set_angle(slot, extras.angle + stretch.turn);
    }
}

// One by one, each of a platform's bodies would block or push the riders of the next, who would feel the seam.
void KinematicSolver::gather_platform(std::uint32_t first) {
    const Vec2 delta = move_of(first);
    const auto join = [&](std::uint32_t slot) {
        if (waiting_.contains(slot) && !in_platform_.contains(slot) && extent(move_of(slot) - delta) <= ray_growth &&
            (slot == first || (stretch_of(slot).turn == 0 && stretch_of(first).turn == 0))) {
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
        Stretch& stretch = stretch_of(solid);
        const Vec2 start = bodies_[solid].position;
        bodies_.place(solid, share == 1 ? stretch.to : start + (stretch.to - start) * share);
        end_stretch(stretch, start, share);
    }
    pusher_.apply(dt_);
    for (const Ride& ride : platform_rides_) {
        bodies_.controllers.on_carried(ride.rider, delta * (share / dt_));
    }
}

void KinematicSolver::report_crushes() {
    std::ranges::sort(crushed_, {}, &Pusher::Push::slot);
    for (const Pusher::Push& crush : crushed_) {
        events_.add_event(EventKind::crush, crush.slot, space_.collider_of(crush.by));
        const Body& body = bodies_[crush.slot];
        const Body& solid = bodies_[crush.by.owner];
        const Vec2 point = touching_point({body.shape, body.position}, {solid.shape, solid.position}, crush.normal);
        const double speed = dot(bodies_.intended_velocity_of(crush.by.owner, point), crush.normal);
        events_.add_collision(crush.slot, crush.by, {crush.normal, point, crush.time, larger(speed, 0.0)});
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
        if (Stretch& stretch = stretch_of(platform_[0]); stretch.turn != 0) {
            const Vec2 start = bodies_[stretch.slot].position;
            end_stretch(stretch, start, turn_solid(stretch));
            report_crushes();
        } else if (const auto [share, goes_first] = clear_the_way(delta); goes_first == no_index) {
            finish_move(delta, share);
            report_crushes();
        } else {
            order_.push_back(goes_first);
        }
    }
}

void KinematicSolver::make_stretches() {
    resize_gently(stretch_by_slot_, larger<std::size_t>(stretch_by_slot_.size(), stretches_.back().slot + 1));
    for (Stretch& stretch : stretches_) {
        stretch_by_slot_[stretch.slot] = static_cast<std::uint32_t>(&stretch - stretches_.data());
        const Body& body = bodies_[stretch.slot];
        const Vec2 start = body.position;
        if (body.type == BodyType::trigger) {
            move_trigger(stretch);
            end_stretch(stretch, start, 1);
        } else if (stretch.to == start && stretch.turn == 0) {
            end_stretch(stretch, start, 1);
        } else {
            waiting_.set(stretch.slot);
        }
    }
    riders_.find(waiting_);
    for (std::uint32_t slot = waiting_.next(0); slot != no_index; slot = waiting_.next(slot + 1)) {
        move_platform(slot);
    }
    started_.clear();
}

void KinematicSolver::move_platforms(double dt) {
    constexpr int most_stretches = 1024;
    dt_ = dt;
    stretches_.clear();
    bodies_.driven().for_each([&](std::uint32_t slot) { stretches_.push_back(plan_stretch(slot, dt)); });
    for (int made = 1; !stretches_.empty(); ++made) {
        make_stretches();
        std::erase_if(stretches_, [&](const Stretch& stretch) { return stretch.left == 0 || made == most_stretches; });
        for (Stretch& stretch : stretches_) {
            stretch = plan_stretch(stretch.slot, stretch.left);
        }
    }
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
}

} // namespace solid2d::detail
