// Makes room for a platform's move: carries its riders, pushes what is in its way, and stops short of crushing.
#include "simulation/kinematic/kinematic_solver.hpp"
#include "space/one_way.hpp"

namespace solid2d::detail {

/// The solids stay where they are until all that they carry and push has been moved.
class KinematicSolver::PlatformMove {
public:
    PlatformMove(KinematicSolver& solver, Vec2 delta)
        : solver_(solver), space_(solver.space_), bodies_(solver.bodies_), pusher_(solver.pusher_),
          crushed_(solver.crushed_), solids_(solver.platform_), rides_(solver.platform_rides_), delta_(delta) {}

    Clearance run() {
        set_in_transit(true);
        const double share = clear_the_way();
        set_in_transit(false);
        return {share, goes_first_};
    }

private:
    enum class Load : std::uint8_t { everything, crushed };

    struct Touch {
        CastHit cast;
        std::uint32_t solid = no_index;
    };

    void set_in_transit(bool in_transit) {
        for (const std::uint32_t solid : solids_) {
            bodies_.in_transit(solid) = in_transit;
        }
    }

    /// Moves the others, and returns the share of the move that this has made room for.
    double clear_the_way() {
        crushed_.clear();
        const bool all_clear = attempt(rides_, delta_) == 1;
        if (goes_first_ != no_index) {
            undo();
            return 0;
        }
        may_defer_ = false;
        if (all_clear || carry_as_load(Load::everything) || carry_as_load(Load::crushed)) {
            return 1;
        }
        crushed_.clear();
        lets_through_ = true;
        double share = 1;
        // Each attempt measures what was lacking, which is exact unless the body slid as it was pushed.
        for (int attempts = 0; attempts < 4 && extent(delta_) * share > inside_depth; ++attempts) {
            undo();
            const double possible = attempt(rides_, delta_ * share);
            if (possible == 1) {
                return share;
            }
            share *= possible;
        }
        undo();
        return 0;
    }

    /// Bodies that are wedged, among each other in a bucket or under a roof, are in no danger if they can come along.
    /// This follows an attempt that failed.
    bool carry_as_load(Load choice) {
        std::vector<std::uint32_t>& load = solver_.load_;
        load.clear();
        if (choice == Load::everything) {
            std::ranges::transform(rides_, std::back_inserter(load), &Ride::rider);
        }
        for (int tries = 0; tries < 4; ++tries) {
            std::ranges::transform(choice == Load::everything ? pusher_.pushes() : crushed_, std::back_inserter(load),
                                   &Pusher::Push::slot);
            undo();
            if (!solver_.riders_.carry_rigidly(load, delta_)) {
                return false;
            }
            std::ranges::sort(load);
            const auto is_loaded = [&](const Ride& ride) { return std::ranges::binary_search(load, ride.rider); };
            if (attempt(std::ranges::partition(rides_, is_loaded), delta_) == 1) {
                crushed_.clear();
                return true;
            }
        }
        return false;
    }

    void undo() { pusher_.undo(checkpoint_); }

    /// Whether another kinematic body is now to move before these do.
    bool defer_to(std::uint32_t other) {
        if (may_defer_ && goes_first_ == no_index && solver_.can_go_first(other)) {
            goes_first_ = other;
        }
        return goes_first_ != no_index;
    }

    /// What is about to move away, like the roof of a cabin, neither holds a rider back nor crushes it.
    void defer_to_obstructions() {
        for (const Pusher::Push& obstruction : pusher_.obstructions()) {
            if (opposes(obstruction.normal, solver_.move_of(obstruction.slot))) {
                defer_to(obstruction.slot);
            }
        }
    }

    /// Returns the share of `delta` that can be made without squeezing anything.
    double attempt(std::span<Ride> rides, Vec2 delta) {
        const std::vector<Pusher::Origin>& origins = pusher_.origins();
        solver_.let_through_.clear();
        solver_.riders_.carry(rides, delta, Carrier::lift);
        for (const std::uint32_t solid : solids_) {
            space_.for_each_body({space_.bodies[solid].bounds().grown(eps), delta}, pushed_by(space_, solid),
                                 [this](std::uint32_t slot) { pusher_.involve(bodies_.holder_or_self(slot)); });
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
                    possible = smaller(possible, push_clear(slot, touch, relative, delta, rounds < most_rounds));
                }
            }
        }
        // A body that was pushed and then carried would be moved twice.
        for (const Pusher::Push& push : pusher_.pushes()) {
            defer_to(solver_.riders_.carrier_of(push.slot));
        }
        defer_to_obstructions();
        return possible;
    }

    double push_clear(std::uint32_t slot, const Touch& touch, Vec2 relative, Vec2 delta, bool may_push) {
        const Vec2 normal = touch.cast.normal;
        const double needed = -dot(relative, normal) * (1 - touch.cast.time);
        const Pusher::Push push{slot, space_.ref_of(touch.solid), normal, touch.cast.time};
        const double lacking = needed - (may_push ? pusher_.push_by_solid({solids_, delta}, push, needed) : 0);
        if (lacking <= depenetration_slop && may_push) {
            return 1;
        }
        if (lets_through_ && is_one_way_to(bodies_, touch.solid, bodies_[slot])) {
            solver_.let_through_.emplace_back(slot, touch.solid);
            return 1;
        }
        if (std::ranges::find(crushed_, slot, &Pusher::Push::slot) == crushed_.end()) {
            crushed_.push_back(push);
        }
        const double closing = dot(delta, normal);
        return closing > lacking ? smaller(1 - lacking / closing, 1 - parallel) : 0;
    }

    /// Of a body against the solids, in their frame.
    [[nodiscard]] Touch first_touch(std::uint32_t slot, Vec2 origin, Vec2 relative) const {
        Touch first;
        const SweptAabb region{bodies_.moving_shape(slot).bounds().moved(origin).grown(eps), relative};
        for_each_in_transit(space_, solids_, region, [&](std::uint32_t solid) {
            const CollisionFilter filter = pushed_by(space_, solid);
            if (filter.groups.has(Group::characters) && filter.accepts(slot, space_.bodies[slot]) &&
                std::ranges::count(solver_.let_through_, std::pair(slot, solid)) == 0) {
                const CastHit cast = cast_at(solid, slot, origin, relative);
                const bool earlier = std::pair(cast.order, solid) < std::pair(first.cast.order, first.solid);
                first = earlier ? Touch{cast, solid} : first;
            }
        });
        return first;
    }

    /// A body that starts inside gets out by its own next move.
    [[nodiscard]] CastHit cast_at(std::uint32_t solid, std::uint32_t slot, Vec2 origin, Vec2 relative) const {
        const Body& body = bodies_[slot];
        const Convex& shape = bodies_.moving_shape(slot);
        const bool one_way = is_one_way_to(bodies_, solid, body);
        CastHit first;
        bool starts_inside = false;
        CollisionFilter pieces = CollisionFilter::blockers_of(body, no_index);
        pieces.in_transit = true;
        const SweptAabb region{shape.bounds().moved(origin).grown(eps), relative};
        space_.for_each_piece_of(solid, region, [&](const Obstacle& obstacle) {
            for (const Convex& piece : pieces_of(shape)) {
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

    /// A body that is still in the way after so many pushes is being squeezed between two pieces.
    static constexpr int most_rounds = 4;

    KinematicSolver& solver_;
    const Space& space_;
    BodyStore& bodies_;
    Pusher& pusher_;
    std::vector<Pusher::Push>& crushed_;
    std::span<const std::uint32_t> solids_;
    std::span<Ride> rides_;
    Vec2 delta_;
    std::size_t checkpoint_ = solver_.log_.size();
    std::uint32_t goes_first_ = no_index;
    bool may_defer_ = true;
    bool lets_through_ = false; ///< A one-way drops what it cannot push, once all else has been tried.
};

KinematicSolver::Clearance KinematicSolver::clear_the_way(Vec2 delta) {
    return PlatformMove(*this, delta).run();
}

} // namespace solid2d::detail
