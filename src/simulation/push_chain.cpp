// Pushes a body by sweeping it, and passes the push on along a row of them.
#include "base/errors.hpp"
#include "simulation/pusher.hpp"

namespace solid2d::detail {

/// The row is a list and not a recursion, since it may be thousands of bodies long.
class Pusher::PushChain {
public:
    /// A group moves every character and dynamic body. With no solids it is a character, who moves only the pushable.
    PushChain(Pusher& pusher, const PusherGroup& group, double distance)
        : pusher_(pusher), space_(pusher.space_), bodies_(pusher.bodies_), chain_(pusher.chain_), group_(group),
          longest_leg_(distance / least_progress) {}

    [[nodiscard]] bool gives_way(const ColliderRef& ref, Vec2 normal) const {
        if (ref.is_tile) {
            return false;
        }
        const Body& body = bodies_[bodies_.holder_or_self(ref.owner)];
        // What rides on a body is lifted with it, pushable or not.
        if (dot(normal, vector_of(space_.up)) <= -0.5 &&
            pusher_.passengers_.contains(bodies_.holder_or_self(ref.owner))) {
            return true;
        }
        return group_.solids.empty() ? body.type == BodyType::dynamic && body.pushable : body.is_mover();
    }

    /// Returns how far along the normal the body got. It slides up ramps and the like on the way.
    double push(const Push& first, double distance) {
        time_ = first.time;
        add_link(first.slot, first.by.owner, first.normal, distance);
        while (true) {
            if (take_leg(chain_.back())) {
                continue;
            }
            const Link done = chain_.back();
            chain_.pop_back();
            const double got = done.distance - left_of(done);
            if (chain_.empty()) {
                return got;
            }
            if (got < done.distance - eps || got <= eps) {
                chain_.back().stopped_by = done.slot;
            }
        }
    }

private:
    /// A surface within about 13 degrees of square to the push holds the body.
    static constexpr double least_progress = 0.05;
    static constexpr int most_legs = 12;

    void add_link(std::uint32_t slot, std::uint32_t by, Vec2 direction, double distance) {
        pusher_.involve(slot);
        pusher_.passengers_.board(slot);
        pusher_.pushed_.set(slot);
        pusher_.pushes_.push_back({slot, space_.ref_of(by), direction, time_});
        chain_.push_back({slot, direction, distance, bodies_[slot].position, direction});
    }

    [[nodiscard]] double left_of(const Link& link) const {
        return link.distance - dot(bodies_[link.slot].position - link.start, link.direction);
    }

    /// False once the body has gone as far as it will. Adding a link ends the life of `link`.
    bool take_leg(Link& link) {
        const double left = left_of(link);
        const double progress = dot(link.heading, link.direction);
        if (link.legs == most_legs || left <= parallel * link.distance || progress < least_progress) {
            return false;
        }
        const Vec2 step = link.heading * (left / progress);
        if (extent(step) > longest_leg_) {
            return false;
        }
        const SweepResult sweep = sweep_from_here(link.slot, step);
        const std::uint32_t next =
            sweep.hit && gives_way(sweep.ref, sweep.normal) ? bodies_.holder_or_self(sweep.ref.owner) : no_index;
        if (next != no_index && next != link.stopped_by && may_pass_on(link, next)) {
            add_link(next, link.slot, -sweep.normal, -dot(step, sweep.normal) * (1 - sweep.time));
            return true;
        }
        if (!within(sweep.end, max_coordinate) || ((link.legs > 0 || sweep.hit) && goes_deeper(link.slot, sweep.end))) {
            return false;
        }
        ++link.legs;
        go(link.slot, sweep.end);
        if (!sweep.hit) {
            // It has arrived, whatever rounding says.
            link.start -= link.direction * left_of(link);
            return false;
        }
        pusher_.note_obstruction(sweep.ref, sweep.normal);
        link.heading = without_inward(link.direction, sweep.normal);
        if (dot(link.heading, link.direction) < least_progress && step_up(link)) {
            link.heading = link.direction;
        }
        return true;
    }

    /// In a wedge, each leg along one side may end a tolerance deep in the other, and those must not add up.
    [[nodiscard]] bool goes_deeper(std::uint32_t slot, Vec2 to) const {
        const Sweeper sweeper = bodies_.sweeper_for(slot);
        const std::optional<Intrusion> after = sweeper.deepest(to, eps);
        const std::optional<Intrusion> before = after ? sweeper.deepest(bodies_[slot].position, 0) : std::nullopt;
        return after && (!before || after->separation.distance < before->separation.distance - parallel);
    }

    /// A body's first push is free, so a row of any length moves. Only a heap pushes the same ones again and again.
    bool may_pass_on(Link& link, std::uint32_t to) {
        if (!pusher_.pushed_.contains(to)) {
            return true;
        }
        if (repeats_left_ == 0) {
            return false;
        }
        --repeats_left_;
        ++link.legs;
        return true;
    }

    void go(std::uint32_t slot, Vec2 to) {
        pusher_.log_.add(slot, bodies_[slot].position, to, 1);
        bodies_.place(slot, to);
    }

    /// A ledge that a walker would step up must not hold it against a wall.
    bool step_up(const Link& link) {
        const Sweeper sweeper = bodies_.sweeper_for(link.slot);
        const GroundMover mover(sweeper, bodies_.runner_of(link.slot).walk_limits);
        const double across = dot(link.direction, mover.axes.side);
        MovePlan plan(bodies_[link.slot].position);
        if (std::abs(across) < 0.5 || !mover.has_ledge(plan.start, across < 0 ? -1 : 1)) {
            return false;
        }
        const SweepResult landing = mover.step_over(plan.start, std::clamp(left_of(link) / across, -1.0, 1.0), &plan);
        // The group is in transit, so the step has not seen it overhead.
        if (sweep_from_here(link.slot, along(landing.end - plan.start, mover.axes.side)).hit) {
            return false;
        }
        plan.go(landing.end, 1);
        for (const Waypoint& waypoint : plan.path) {
            go(link.slot, waypoint.position);
        }
        return !plan.path.empty();
    }

    [[nodiscard]] SweepResult sweep_from_here(std::uint32_t slot, Vec2 step) const {
        const Body& body = bodies_[slot];
        const Convex& shape = bodies_.moving_shape(slot);
        CollisionFilter filter = bodies_.blockers_of(slot);
        // Past the budget a heap gives a little, like a cushion, and the step parts it later.
        const bool is_firm = repeats_left_ > 0 && !group_.in_heap;
        filter.groups.set(Group::dynamics, is_firm || body.type != BodyType::dynamic || is_squeezed(slot));
        SweepResult sweep =
            Sweeper(space_, shape, filter, Aabb::none(), bodies_.one_ways_for(slot)).sweep(body.position, step);
        const SweptAabb region{shape.bounds().moved(body.position).swept(-group_.delta).grown(eps), step};
        for_each_in_transit(space_, group_.solids, region,
                            [&](std::uint32_t solid) { stop_at_group(solid, body, shape, step, sweep); });
        return sweep;
    }

    /// Whether another dynamic body is a third of the way into this one.
    [[nodiscard]] bool is_squeezed(std::uint32_t slot) const {
        const Body& body = bodies_[slot];
        const Vec2 size = body.shape.bounds().size();
        CollisionFilter filter = bodies_.blockers_of(slot);
        filter.groups = {Group::dynamics};
        SweptAabb region{body.bounds()};
        space_.for_each_body(region, filter, [&](std::uint32_t other) {
            const Placed neighbour{bodies_[other].shape, bodies_[other].position};
            if (separation_of_shapes({body.shape, body.position}, neighbour).distance < -smaller(size.x, size.y) / 3) {
                region.stop();
            }
        });
        return region.limit < 0;
    }

    /// Nothing may be squeezed out through the group itself, or back into the room that has been made for it. So it
    /// blocks where it ends, and with the faces that advance also where it starts.
    void stop_at_group(std::uint32_t slot, const Body& body, const Convex& shape, Vec2 step, SweepResult& sweep) const {
        const Body& solid = bodies_[slot];
        const bool blocks = solid.kind == ColliderKind::solid ||
                            (solid.kind == ColliderKind::one_way && bodies_.controllers.of(body).top_down);
        if (!blocks || !masks_agree(solid, body) || reports(solid, body)) {
            return;
        }
        for (const bool at_end : {false, true}) {
            const Vec2 position = at_end ? solid.position + group_.delta : solid.position;
            const CastHit cast = cast_shapes({shape, body.position}, step, {solid.shape, position});
            // The group's back may end across the way of a body that began ahead of it.
            const double gap_at_start = dot(position - solid.position - step * cast.time, cast.normal);
            const bool earlier = cast.time < sweep.time || (cast.time == sweep.time && sweep.hit &&
                                                            space_.ref_of(slot).order() < sweep.ref.order());
            if (cast.hit() && cast.start_depth <= inside_depth && earlier && gap_at_start >= -inside_depth &&
                (at_end || !opposes(cast.normal, group_.delta))) {
                sweep = {true,        cast.on_face, cast.time,          body.position + step * cast.time,
                         cast.normal, {},           space_.ref_of(slot)};
            }
        }
    }

    Pusher& pusher_;
    const Space& space_;
    BodyStore& bodies_;
    std::vector<Link>& chain_;
    PusherGroup group_;
    double longest_leg_; ///< Each wedge in a row of them would otherwise multiply the distance.
    double time_ = 0;
    int repeats_left_ = 64;
};

double Pusher::push_by_solid(const PusherGroup& group, const Push& push, double distance) {
    return PushChain(*this, group, distance).push(push, distance);
}

bool Pusher::push_crate(std::uint32_t character, const MovePlan& plan, bool sideways_only) {
    pushed_.clear();
    return std::ranges::any_of(plan.hits, [&](const Contact& hit) {
        PushChain chain(*this, {}, hit.unspent);
        const bool underfoot = sideways_only && dot(hit.normal, vector_of(space_.up)) >= 0.5;
        return chain.gives_way(hit.ref, hit.normal) && !underfoot && hit.unspent > eps &&
               chain.push({bodies_.holder_or_self(hit.ref.owner), space_.ref_of(character), -hit.normal, hit.time},
                          hit.unspent) > eps;
    });
}

} // namespace solid2d::detail
