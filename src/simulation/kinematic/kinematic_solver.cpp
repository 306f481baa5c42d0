#include "simulation/kinematic/kinematic_solver.hpp"

#include "space/one_way.hpp"

namespace solid2d::detail {
namespace {

Vec2 target_of(const Space& space, std::uint32_t slot, double dt) {
    const Body& body = space.bodies[slot];
    const BodyExtras& extras = space.extras_of(body);
    return extras.has_target ? extras.anchor : in_range(body.position + body.velocity * dt);
}

Vec2 move_of(const Space& space, std::uint32_t slot, double dt) {
    return target_of(space, slot, dt) - space.bodies[slot].position;
}

CollisionFilter pushed_by(const Space& space, std::uint32_t solid) {
    CollisionFilter filter = CollisionFilter::blockers_of(space.bodies[solid], solid);
    filter.groups = space.bodies[solid].kind == ColliderKind::ladder ? EnumSet<Group>{} : mover_groups;
    return filter;
}

} // namespace

/// The move of one kinematic body, or of several as one. They stay where they are until all that they carry and push
/// has been moved.
class KinematicSolver::PlatformMove {
public:
    PlatformMove(KinematicSolver& solver, std::span<const std::uint32_t> solids, std::span<Ride> rides, double dt)
        : solver_(solver), space_(solver.space_), bodies_(solver.bodies_), pusher_(solver.pusher_),
          crushed_(solver.crushed_), solids_(solids), rides_(rides), dt_(dt) {}

    /// A single body goes as far as it can. Several go the whole way, or else nothing is changed.
    void run() {
        set_in_transit(true);
        const double share = clear_the_way(move_of(space_, solids_[0], dt_));
        set_in_transit(false);
        if (share < 1 && solids_.size() > 1) {
            return;
        }
        pusher_.apply();
        for (const Ride& ride : rides_) {
            bodies_.controllers.on_carried(ride.rider, move_of(space_, solids_[0], dt_) * share / dt_);
        }
        for (const std::uint32_t solid : solids_) {
            const Vec2 start = space_.bodies[solid].position;
            const Vec2 end = share == 1 ? target_of(space_, solid, dt_) : start + move_of(space_, solid, dt_) * share;
            solver_.log_.add(solid, start, end, 1);
            bodies_.place(solid, end);
            solver_.waiting_.set(solid, false);
        }
        std::ranges::sort(crushed_, {}, &Pusher::Push::slot);
        for (const Pusher::Push& crush : crushed_) {
            solver_.events_.add_event(EventKind::crush, crush.slot, space_.collider_of(crush.by));
            solver_.events_.add_collision(crush.slot, crush.by, crush.normal);
        }
    }

private:
    struct Touch {
        CastHit cast;
        std::uint32_t solid = no_index;
    };

    void set_in_transit(bool in_transit) {
        for (const std::uint32_t solid : solids_) {
            bodies_.in_transit(solid) = in_transit;
        }
    }

    /// Moves the others, and returns the share of `delta` that this has made room for.
    double clear_the_way(Vec2 delta) {
        crushed_.clear();
        double share = 1;
        for (int attempts_left = solids_.size() == 1 ? 3 : 0; share > 0; --attempts_left) {
            const double possible = attempt(rides_, delta * share);
            if (possible == 1 || (share == 1 && carry_as_load(delta))) {
                break;
            }
            undo();
            share = attempts_left > 0 && extent(delta) * share * possible > inside_depth ? share * possible : 0;
        }
        return share;
    }

    /// Bodies that are wedged among each other, as in a bucket, are in no danger if they can all come along. This
    /// follows an attempt that failed, and takes what that pushed.
    bool carry_as_load(Vec2 delta) {
        std::vector<std::uint32_t>& load = solver_.load_;
        const std::size_t crushed = crushed_.size();
        load.clear();
        std::ranges::transform(rides_, std::back_inserter(load), &Ride::rider);
        for (int tries = 0; tries < 4; ++tries) {
            std::ranges::transform(pusher_.pushes(), std::back_inserter(load), &Pusher::Push::slot);
            undo();
            if (!solver_.riders_.carry_rigidly(load, delta)) {
                break;
            }
            if (attempt({}, delta) == 1) {
                crushed_.clear();
                return true;
            }
        }
        crushed_.resize(crushed);
        return false;
    }

    void undo() { pusher_.undo(checkpoint_); }

    /// Returns the share of `delta` that can be made without squeezing anything.
    double attempt(std::span<Ride> rides, Vec2 delta) {
        const std::vector<Pusher::Origin>& origins = pusher_.origins();
        solver_.riders_.carry(rides, delta, Carrier::lift);
        for (const std::uint32_t solid : solids_) {
            space_.for_each_body({space_.bodies[solid].bounds().grown(eps), delta}, pushed_by(space_, solid),
                                 [this](std::uint32_t slot) { pusher_.involve(slot); });
        }
        pusher_.sort_origins();

        // A push can put a body in the way of another piece, so all are looked at until none is hit.
        double possible = 1;
        bool pushed = true;
        for (int rounds = 0; pushed && possible == 1; ++rounds) {
            pushed = false;
            for (std::size_t i = 0; i < origins.size(); ++i) { // NOLINT(modernize-loop-convert): it grows
                const auto [slot, origin] = origins[i];
                const Vec2 relative = space_.bodies[slot].position - origin - delta;
                if (const Touch touch = first_touch(slot, origin, relative); touch.cast.hit()) {
                    pushed = true;
                    possible = smaller(possible, push_clear(slot, touch, relative, delta, rounds < 4));
                }
            }
        }
        return possible;
    }

    double push_clear(std::uint32_t slot, const Touch& touch, Vec2 relative, Vec2 delta, bool may_push) {
        const Vec2 normal = touch.cast.normal;
        const double needed = -dot(relative, normal) * (1 - touch.cast.time);
        const double lacking =
            needed - (may_push ? pusher_.push_by_solid({solids_, delta}, slot, touch.solid, normal, needed) : 0);
        if (lacking <= depenetration_slop && may_push) {
            return 1;
        }
        if (std::ranges::find(crushed_, slot, &Pusher::Push::slot) == crushed_.end()) {
            crushed_.push_back({slot, space_.ref_of(touch.solid), normal});
        }
        const double closing = dot(delta, normal);
        return closing > lacking ? smaller(1 - lacking / closing, 1 - parallel) : 0;
    }

    /// Of a body against the solids, in their frame.
    [[nodiscard]] Touch first_touch(std::uint32_t slot, Vec2 origin, Vec2 relative) const {
        Touch first;
        const SweptAabb region{space_.bodies[slot].shape.bounds().moved(origin).grown(eps), relative};
        for_each_in_transit(space_, solids_, region, [&](std::uint32_t solid) {
            const CollisionFilter filter = pushed_by(space_, solid);
            if (filter.groups.has(Group::characters) && filter.accepts(slot, space_.bodies[slot])) {
                const CastHit cast = cast_at(solid, space_.bodies[slot], origin, relative);
                const bool earlier = std::pair(cast.order, solid) < std::pair(first.cast.order, first.solid);
                first = earlier ? Touch{cast, solid} : first;
            }
        });
        return first;
    }

    /// A body that starts inside gets out by its own next move.
    [[nodiscard]] CastHit cast_at(std::uint32_t solid, const Body& body, Vec2 origin, Vec2 relative) const {
        const bool one_way =
            space_.bodies[solid].kind == ColliderKind::one_way && !bodies_.controllers.of(body).top_down;
        CollisionFilter pieces = CollisionFilter::blockers_of(body, no_index);
        pieces.in_transit = true;
        CastHit first;
        bool starts_inside = false;
        const SweptAabb region{body.shape.bounds().moved(origin).grown(eps), relative};
        space_.for_each_piece_of(solid, region, [&](const Obstacle& obstacle) {
            for (const Convex& piece : pieces_of(body.shape)) {
                const CastHit cast = cast_piece({piece, origin}, relative, obstacle.placed());
                starts_inside = starts_inside || (cast.start_depth > inside_depth && !one_way);
                if (cast.hit() && cast.order < first.order &&
                    (!one_way || one_way_blocks(space_, pieces, cast, {piece, origin}, relative, obstacle))) {
                    first = cast;
                }
            }
        });
        return starts_inside ? CastHit{} : first;
    }

    KinematicSolver& solver_;
    const Space& space_;
    BodyStore& bodies_;
    Pusher& pusher_;
    std::vector<Pusher::Push>& crushed_;
    std::span<const std::uint32_t> solids_;
    std::span<Ride> rides_;
    double dt_;
    std::size_t checkpoint_ = solver_.log_.size();
};

// One by one, each of a platform's bodies would block or push the riders of the next, who would feel the seam.
void KinematicSolver::move_platform(std::uint32_t first, double dt) {
    const Space& space = space_;
    const Vec2 delta = move_of(space, first, dt);
    const auto join = [&](std::uint32_t slot) {
        if (waiting_.contains(slot) && !grouped_.contains(slot) &&
            extent(move_of(space, slot, dt) - delta) <= ray_growth) {
            grouped_.set(slot);
            platform_.push_back(slot);
        }
    };
    platform_.clear();
    join(first);
    for (std::size_t i = 0; i < platform_.size(); ++i) { // NOLINT(modernize-loop-convert): it grows
        space.for_each_body({space.bodies[platform_[i]].bounds().grown(eps)}, {.groups = {Group::solids}}, join);
    }
    if (platform_.size() > 1) {
        std::ranges::sort(platform_);
        platform_rides_.clear();
        for (const std::uint32_t slot : platform_) {
            std::ranges::copy(riders_.on(slot), std::back_inserter(platform_rides_));
        }
        PlatformMove(*this, platform_, platform_rides_, dt).run();
    }
}

void KinematicSolver::move_platforms(double dt) {

    bodies_.kinematics().for_each([&](std::uint32_t slot) {
        const Vec2 delta = move_of(space_, slot, dt);
        if (bodies_.extras_of(slot).has_target) {
            bodies_.velocity(slot) = extent(delta) < max_speed * dt ? delta / dt : Vec2{};
        }
        waiting_.set(slot, delta != Vec2{});
    });
    riders_.find(waiting_);
    for (std::uint32_t slot = waiting_.next(0); slot != no_index; slot = waiting_.next(slot + 1)) {
        move_platform(slot, dt);
        if (waiting_.contains(slot)) {
            PlatformMove(*this, {&slot, 1}, riders_.on(slot), dt).run();
        }
    }
    grouped_.clear();
    triggers_.update();
}

void KinematicSolver::run_conveyors(double dt) {
    riders_.find(bodies_.conveyors());
    bodies_.conveyors().for_each([&](std::uint32_t slot) {
        riders_.carry(riders_.on(slot), bodies_.extras_of(slot).surface_velocity * dt, Carrier::belt);
        for (const Ride& ride : riders_.on(slot)) {
            bodies_.controllers.on_carried(ride.rider, bodies_.extras_of(slot).surface_velocity);
        }
        pusher_.apply();
    });
    triggers_.update();
}

} // namespace solid2d::detail
