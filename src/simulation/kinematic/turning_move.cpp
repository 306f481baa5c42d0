// Turns a solid in slices so thin that what it does to the bodies around it is a straight carry or push.
#include "geometry/trig.hpp"
#include "simulation/ground_query.hpp"
#include "simulation/kinematic/kinematic_solver.hpp"
#include "space/one_way.hpp"

namespace solid2d::detail {

/// In each slice, the solid stays as it is until all that it carries and pushes is clear of where it will be.
class KinematicSolver::TurningMove {
public:
    TurningMove(KinematicSolver& solver, const Stretch& stretch)
        : solver_(solver), space_(solver.space_), bodies_(solver.bodies_), pusher_(solver.pusher_), slot_(stretch.slot),
          solid_(bodies_[slot_]), start_(solid_.position), end_(stretch.to),
          first_angle_(bodies_.extras_of(slot_).angle), turn_(stretch.turn), reach_(reach_of(solid_.shape)),
          travel_(length(end_ - start_) + reach_ * std::abs(turn_) * radians_per_degree) {}

    /// Returns the share of the move that it has made.
    double run() {
        group_riders();
        const std::size_t checkpoint = solver_.log_.size();
        const double widest = 1 / std::max({1.0, travel_ / widest_slice, std::abs(turn_) / widest_turn});
        double slice = widest;
        int in_a_row = 0;
        for (int slices = 0, refusals = 0; done_ < 1 && slices < most_slices && refusals < most_refusals; ++slices) {
            if (const double free = free_share(widest); free >= smaller(widest, 1 - done_)) {
                advance_to(free >= 1 - done_ ? 1 : done_ + free);
            } else if (const double until = done_ + slice < 1 - parallel ? done_ + slice : 1; attempt(until)) {
                slice = ++in_a_row % refinement == 0 ? smaller(slice * refinement, widest) : slice;
            } else if (slice = (until - done_) / refinement; slice * travel_ > inside_depth) {
                solver_.crushed_.clear();
                in_a_row = 0;
                ++refusals;
            } else {
                break;
            }
        }
        // One that has stalled must not gain a tolerance in every step.
        if (done_ > 0 && done_ < 1 && done_ * travel_ < pressed_depth) {
            pusher_.undo(checkpoint);
            advance_to(0);
        }
        return done_;
    }

private:
    static constexpr double widest_slice = 2; ///< px that any point moves.
    static constexpr double widest_turn = 4;  ///< Degrees.
    static constexpr int most_slices = 4096;
    static constexpr int refinement = 8; ///< A slice that would squeeze a body is tried again in so many.
    /// Slices that may fail in one step. Finding where a solid stalls takes six; a heap could refuse any number.
    static constexpr int most_refusals = 12;
    static constexpr int most_rounds = 6;
    /// More bodies than this near the solid are a heap, whose wedges no chain of straight pushes can undo.
    static constexpr std::size_t most_in_a_row = 8;
    /// A body that slides along a face which has stalled against it, a hair off flush, gets deeper than `inside_depth`.
    static constexpr double pressed_depth = 1e-3;

    /// How a body must move to be clear of a piece of the solid, once the slice is made.
    struct Clash {
        Vec2 normal{};
        double depth = 0;
        double gap_before = infinity;
    };

    [[nodiscard]] Vec2 position_at(double share) const { return share == 1 ? end_ : start_ + (end_ - start_) * share; }

    void advance_to(double share) {
        done_ = share;
        bodies_.place(slot_, position_at(share));
        bodies_.set_angle(slot_, first_angle_ + turn_ * share);
    }

    /// The share of the move that cannot bring the solid to any body. Any that is below `useful` may be too large.
    [[nodiscard]] double free_share(double useful) const {
        const Vec2 rest = end_ - solid_.position;
        const double all = travel_ * (1 - done_) + inside_depth;
        const Aabb pivot{solid_.position, solid_.position};
        SweptAabb region =
            all < reach_ ? SweptAabb{solid_.bounds().grown(all)} : SweptAabb{pivot.grown(reach_ + inside_depth), rest};
        CollisionFilter filter = pushed_by(space_, slot_);
        filter.groups = mover_groups;
        const double too_near = travel_ * smaller(useful, 1 - done_) / 2;
        double gap = all;
        space_.for_each_body(region, filter, [&](std::uint32_t slot) {
            const Body& body = bodies_[slot];
            const Vec2 offset = body.position - solid_.position;
            if (separation_from_box(body.shape.bounds().moved(offset), reach_).distance > length(rest) + inside_depth) {
                return;
            }
            for (const Convex& own : pieces_of(body.shape)) {
                for_each_piece(solid_.shape, own.bounds().moved(offset).grown(larger(gap, 0.0)),
                               [&](const Convex& piece) {
                                   gap = smaller(gap, separation_of_pieces({own, offset}, {piece, {}}).distance);
                               });
            }
            if (gap < too_near) {
                region.stop();
            }
        });
        return gap == all ? 1 : gap / travel_;
    }

    /// A stack goes with its lowest body, which each ride is given as its carrier. The foremost stack comes first.
    void group_riders() {
        std::vector<Ride>& rides = solver_.platform_rides_;
        for (Ride& ride : rides) {
            ride.carrier = ride.rider;
            for (std::size_t height = 0; height < rides.size(); ++height) {
                const std::uint32_t below = support_of(bodies_, ride.carrier);
                if (below == no_index || !bodies_[below].is_mover()) {
                    break;
                }
                ride.carrier = bodies_.holder_or_self(below);
            }
        }
        const auto middle = [this](const Ride& ride) { return bodies_[ride.carrier].bounds().center(); };
        const Vec2 heading = rides.empty() ? Vec2{} : bodies_.velocity_of(space_.ref_of(slot_), middle(rides[0]));
        std::ranges::sort(rides, {}, [&](const Ride& ride) {
            return std::tuple(-dot(middle(ride), heading), ride.carrier, ride.rider);
        });
    }

    /// The point of the solid that a body goes with. Empty once it is off, or the surface has become too steep.
    [[nodiscard]] std::optional<Vec2> foothold_of(std::uint32_t slot) const {
        const Body& body = bodies_[slot];
        if (bodies_.runner_of(slot).climbing) {
            return body.bounds().center();
        }
        std::optional<Vec2> foothold;
        double flattest = bodies_.runner_of(slot).walk_limits.walk_cosine;
        for_each_piece_pair({bodies_.moving_shape(slot), body.position}, {}, {solid_.shape, solid_.position},
                            [&](Placed own, Placed piece) {
                                const auto [distance, normal] = separation_of_pieces(own, piece);
                                const double flatness = dot(normal, vector_of(space_.up));
                                if (distance <= inside_depth && flatness >= flattest) {
                                    flattest = flatness;
                                    foothold = contact_point(own, piece, normal);
                                }
                            });
        return foothold;
    }

    void carry_riders(double turn) {
        const Vec2 axis = unit_vector(turn);
        for (std::span<Ride> rest = solver_.platform_rides_; !rest.empty();) {
            const std::uint32_t lowest = rest[0].carrier;
            const auto end = std::ranges::find_if(rest, [&](const Ride& ride) { return ride.carrier != lowest; });
            const std::span<Ride> stack(rest.begin(), end);
            rest = rest.subspan(stack.size());
            if (const std::optional<Vec2> foothold = foothold_of(lowest)) {
                const Vec2 arm = *foothold - solid_.position;
                Vec2 delta = (next_position_ - solid_.position) + (rotated(arm, axis) - arm);
                // The body stays upright, so the surface rolls under it. That is no push, which would cost it speed.
                const Clash clash = clash_of(lowest, bodies_[lowest].position, bodies_[lowest].position + delta);
                delta += clash.normal * clash.depth;
                solver_.riders_.carry(stack, delta, Carrier::lift);
                for (const Ride& ride : stack) {
                    solver_.carried_.emplace_back(ride.rider, delta);
                }
            }
        }
    }

    /// A row that ends at another piece of the solid, as in a drum, counts as one.
    [[nodiscard]] bool has_met_a_heap() const {
        return pusher_.origins().size() > most_in_a_row ||
               (solid_.shape.form == PieceForm::many &&
                std::ranges::count(pusher_.obstructions(), slot_, &Pusher::Push::slot) > 0);
    }

    /// Makes the slice, unless that would squeeze a body.
    bool attempt(double until) {
        const std::size_t checkpoint = solver_.log_.size();
        const double turn = turn_ * (until - done_);
        next_shape_ = solver_.next_shape_.turn(solid_.shape, turn);
        next_position_ = position_at(until);
        motion_ = travel_ * (until - done_) + min_size;
        solver_.carried_.clear();
        bodies_.in_transit(slot_) = true;
        carry_riders(turn);
        const bool cleared = push_all();
        bodies_.in_transit(slot_) = false;
        if (!cleared) {
            in_heap_ = in_heap_ || has_met_a_heap();
            pusher_.undo(checkpoint);
            return false;
        }
        advance_to(until);
        pusher_.apply(solver_.dt_);
        for (const auto& [rider, delta] : solver_.carried_) {
            bodies_.controllers.on_carried(rider, delta / solver_.dt_);
        }
        return true;
    }

    /// A push can put another body in the way, so all are looked at until none is.
    bool push_all() {
        const std::vector<Pusher::Origin>& origins = pusher_.origins();
        space_.for_each_body({solid_.bounds().grown(motion_)}, pushed_by(space_, slot_),
                             [this](std::uint32_t slot) { pusher_.involve(bodies_.holder_or_self(slot)); });
        pusher_.sort_origins();
        in_heap_ = in_heap_ || has_met_a_heap();
        for (int rounds = 0;; ++rounds) {
            bool pushed = false;
            for (std::size_t i = 0; i < origins.size(); ++i) { // NOLINT(modernize-loop-convert): it grows
                pushed = push_clear(origins[i], rounds < most_rounds) || pushed;
            }
            if (!pushed || !solver_.crushed_.empty()) {
                return solver_.crushed_.empty();
            }
        }
    }

    /// Whether the body was in the way and has been moved out of it. One that cannot be is noted as crushed.
    bool push_clear(Pusher::Origin origin, bool may_push) {
        const Body& body = bodies_[origin.slot];
        Vec2 last_normal;
        for (int pushes = 0;; ++pushes) {
            const Clash clash = clash_of(origin.slot, origin.position, body.position);
            if (clash.depth == 0) {
                return pushes > 0;
            }
            // Between two faces that close on it, the way out of the second is along the first.
            const Vec2 way = without_inward(clash.normal, std::exchange(last_normal, clash.normal));
            const double progress = length(way);
            Pusher::Push push{origin.slot, space_.ref_of(slot_), clash.normal, done_};
            if (may_push && pushes < most_rounds && progress > 0.2) {
                push.normal = way / progress;
                const PusherGroup group{{&slot_, 1}, next_position_ - solid_.position, in_heap_};
                const double needed = clash.depth / progress;
                if (needed - pusher_.push_by_solid(group, push, needed) <= depenetration_slop) {
                    continue;
                }
            }
            // A one-way drops what it cannot push.
            if (!is_one_way_to(bodies_, slot_, body)) {
                solver_.crushed_.push_back(push);
            }
            return false;
        }
    }

    /// For a body that began the slice at `origin` and is now `at`. Of several pieces, the one that was nearest counts:
    /// the others may only be showing a face that lies in a seam.
    [[nodiscard]] Clash clash_of(std::uint32_t slot, Vec2 origin, Vec2 at) const {
        const Body& body = bodies_[slot];
        const CollisionFilter filter = pushed_by(space_, slot_);
        if (!filter.groups.has(Group::characters) || !filter.accepts(slot, body)) {
            return {};
        }
        const bool one_way = is_one_way_to(bodies_, slot_, body);
        const double closing = motion_ + length(at - origin);
        bool starts_inside = false;
        Clash first;
        for (const Convex& own : pieces_of(bodies_.moving_shape(slot))) {
            const Aabb area = own.bounds().moved(origin - solid_.position).grown(closing);
            for_each_piece(solid_.shape, area, [&](const Convex& piece) {
                const auto [gap, normal] = separation_of_pieces({own, origin}, {piece, solid_.position});
                starts_inside = starts_inside || (gap < -pressed_depth && !one_way);
                if (gap < -(one_way ? inside_depth : pressed_depth) || gap > smaller(closing, first.gap_before)) {
                    return;
                }
                // A cast from the side that the body was on also finds a piece that has passed right through it.
                const auto index = static_cast<std::size_t>(&piece - pieces_of(solid_.shape).data());
                const Convex& next = pieces_of(next_shape_)[index];
                const Vec2 back = normal * (2 * closing);
                const CastHit cast = cast_piece({own, at + back}, -back, {next, next_position_});
                const double depth = dot(back, cast.normal) * (1 - cast.time);
                if (cast.hit() && depth > 0 && (!one_way || holds_up(body, {own, at + back}, -back, cast, next))) {
                    first = {cast.normal, depth, gap};
                }
            });
        }
        // A body that starts inside gets out by its own next move.
        return starts_inside ? Clash{} : first;
    }

    [[nodiscard]] bool holds_up(const Body& body, Placed own, Vec2 delta, const CastHit& cast,
                                const Convex& piece) const {
        CollisionFilter pieces = CollisionFilter::blockers_of(body, no_index);
        pieces.in_transit = true;
        const Obstacle obstacle{piece.bounds().moved(next_position_), space_.ref_of(slot_), next_position_, piece};
        return one_way_blocks(space_, pieces, cast, own, delta, obstacle);
    }

    KinematicSolver& solver_;
    const Space& space_;
    BodyStore& bodies_;
    Pusher& pusher_;
    std::uint32_t slot_;
    const Body& solid_;
    Vec2 start_;
    Vec2 end_;
    double first_angle_;
    double turn_;
    double reach_;
    double travel_;     ///< No point of the solid goes farther than this over the whole move...
    double motion_ = 0; ///< ...or than this in the slice.
    double done_ = 0;
    bool in_heap_ = false;
    Convex next_shape_;
    Vec2 next_position_;
};

double KinematicSolver::turn_solid(const Stretch& stretch) {
    crushed_.clear();
    return TurningMove(*this, stretch).run();
}

} // namespace solid2d::detail
