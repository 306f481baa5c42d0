#include "simulation/pusher.hpp"

#include "base/errors.hpp"
#include "movement/contact_response.hpp"

namespace solid2d::detail {

void Pusher::involve(std::uint32_t slot) {
    if (!involved_.contains(slot)) {
        involved_.set(slot);
        origins_.push_back({slot, bodies_[slot].position});
    }
}

void Pusher::forget() {
    for (const Origin& origin : origins_) {
        involved_.set(origin.slot, false);
    }
    origins_.clear();
    pushes_.clear();
}

void Pusher::apply() {
    for (const Push& push : pushes_) {
        const Body& body = bodies_[push.slot];
        // A ball must bounce off a bat whichever of them reaches the other.
        const Response response = body.type == BodyType::dynamic ? body.response : Response::slide;
        bodies_.velocity(push.slot) = limited_speed(deflect(body.velocity, push.normal, response));
        events_.add_collision(push.slot, push.by, push.normal);
    }
    forget();
}

void Pusher::undo(std::size_t logged) {
    log_.undo(bodies_, logged);
    forget();
}

/// Pushes bodies by sweeping them, and passes the push on along a row of them.
class Pusher::PushChain {
public:
    /// A group moves every character and dynamic body. With no solids it is a character, who moves only the pushable.
    PushChain(Pusher& pusher, const PusherGroup& group, double distance)
        : pusher_(pusher), space_(pusher.space_), bodies_(pusher.bodies_), group_(group),
          longest_leg_(distance / least_progress) {}

    [[nodiscard]] bool gives_way(const ColliderRef& ref) const {
        if (ref.is_tile) {
            return false;
        }
        const Body& body = bodies_[ref.owner];
        return group_.solids.empty() ? body.type == BodyType::dynamic && body.pushable : body.is_mover();
    }

    /// Returns how far along the unit `direction` the body got. It slides up ramps and the like on the way.
    double push(std::uint32_t slot, std::uint32_t by, Vec2 direction, double distance) {
        pusher_.involve(slot);
        pusher_.pushes_.push_back({slot, space_.ref_of(by), direction});
        const Body& body = bodies_[slot];
        const Vec2 start = body.position;
        Vec2 heading = direction;
        for (int legs = 0; legs < 8; ++legs) {
            const double left = distance - dot(body.position - start, direction);
            if (left <= parallel * distance || dot(heading, direction) < least_progress) {
                break;
            }
            const Vec2 step = heading * (left / dot(heading, direction));
            if (extent(step) > longest_leg_) {
                break;
            }
            const SweepResult sweep = sweep_from_here(slot, step);
            if (sweep.hit && gives_way(sweep.ref) && budget_ > 0) {
                --budget_;
                if (push(sweep.ref.owner, slot, -sweep.normal, -dot(step, sweep.normal) * (1 - sweep.time)) > eps) {
                    continue;
                }
            }
            if (!within(sweep.end, max_coordinate)) {
                break;
            }
            pusher_.log_.add(slot, body.position, sweep.end, 1);
            bodies_.place(slot, sweep.end);
            if (!sweep.hit) {
                return distance;
            }
            heading = without_inward(direction, sweep.normal);
        }
        return dot(body.position - start, direction);
    }

private:
    /// A surface within about 13 degrees of square to the push holds the body.
    static constexpr double least_progress = 0.05;

    /// Not inlined into push(), whose recursion would then hold a tracer on the stack at every level.
    [[nodiscard]] SOLID2D_COLD SweepResult sweep_from_here(std::uint32_t slot, Vec2 step) const {
        const Body& body = bodies_[slot];
        CollisionFilter filter = bodies_.blockers_of(slot);
        // Past the budget a crowd is squeezed into itself, and the step parts it later.
        filter.groups.set(Group::dynamics, budget_ > 0 || body.type != BodyType::dynamic);
        SweepResult sweep = Sweeper(space_, body.shape, filter, Aabb::none()).sweep(body.position, step);
        const SweptAabb region{body.bounds().swept(-group_.delta).grown(eps), step};
        for_each_in_transit(space_, group_.solids, region,
                            [&](std::uint32_t solid) { stop_at_group(solid, body, step, sweep); });
        return sweep;
    }

    /// Nothing may be squeezed out through the group itself. Each of its faces counts where it leaves the most room:
    /// one that advances where it starts, and one that retreats where it ends.
    void stop_at_group(std::uint32_t slot, const Body& body, Vec2 step, SweepResult& sweep) const {
        const Body& solid = bodies_[slot];
        if (solid.kind != ColliderKind::solid || !masks_agree(solid, body) || reports(solid, body)) {
            return;
        }
        for (const bool retreats : {false, true}) {
            const Vec2 position = retreats ? solid.position + group_.delta : solid.position;
            const CastHit cast = cast_shapes({body.shape, body.position}, step, {solid.shape, position});
            // The group's back may end across the way of a body that began ahead of it.
            const double gap_at_start = dot(position - solid.position - step * cast.time, cast.normal);
            const bool earlier = cast.time < sweep.time || (cast.time == sweep.time && sweep.hit &&
                                                            space_.ref_of(slot).order() < sweep.ref.order());
            if (cast.hit() && cast.start_depth <= inside_depth && earlier && gap_at_start >= -inside_depth &&
                opposes(cast.normal, group_.delta) == retreats) {
                sweep = {true,        cast.on_face, cast.time,          body.position + step * cast.time,
                         cast.normal, {},           space_.ref_of(slot)};
            }
        }
    }

    Pusher& pusher_;
    const Space& space_;
    BodyStore& bodies_;
    PusherGroup group_;
    double longest_leg_; ///< Each wedge in a row of them would otherwise multiply the distance.
    int budget_ = 64;    ///< Times that one push may be passed on.
};

double Pusher::push_by_solid(const PusherGroup& group, std::uint32_t slot, std::uint32_t solid, Vec2 direction,
                             double distance) {
    return PushChain(*this, group, distance).push(slot, solid, direction, distance);
}

bool Pusher::push_crate(std::uint32_t character, const MovePlan& plan, bool sideways_only) {
    return std::ranges::any_of(plan.hits, [&](const Contact& hit) {
        PushChain chain(*this, {}, hit.unspent);
        const bool underfoot = sideways_only && dot(hit.normal, vector_of(space_.up)) >= 0.5;
        return chain.gives_way(hit.ref) && !underfoot && hit.unspent > eps &&
               chain.push(hit.ref.owner, character, -hit.normal, hit.unspent) > eps;
    });
}

} // namespace solid2d::detail
