#include "world/pushing.hpp"

#include "movement/slide.hpp"
#include "world/dynamics.hpp"
#include "world/state.hpp"

namespace solid2d::detail {

void involve(WorldState& world, std::uint32_t slot) {
    if (!world.pushing.involved.contains(slot)) {
        world.pushing.involved.set(slot);
        world.pushing.origins.push_back({slot, world.space.bodies[slot].position});
    }
}

void forget_involved(PushingScratch& scratch) {
    for (const PushingScratch::Origin& origin : scratch.origins) {
        scratch.involved.set(origin.slot, false);
    }
    scratch.origins.clear();
}

void apply_pushes(WorldState& world) {
    for (const PushingScratch::Push& push : world.pushing.pushes) {
        Body& body = world.space.bodies[push.slot];
        // A ball must bounce off a bat whichever of them reaches the other.
        const Response response = body.type == BodyType::dynamic ? body.response : Response::slide;
        body.velocity = limited_speed(deflect(body.velocity, push.normal, response));
        note_collision(world, push.slot, push.by, push.normal);
    }
    world.pushing.pushes.clear();
    forget_involved(world.pushing);
}

namespace {

/// Pushes bodies by sweeping them, and passes the push on along a row of them.
class Shove {
public:
    /// A ram moves every character and dynamic body. With no solids it is a character, who moves only the pushable.
    Shove(WorldState& world, const Ram& ram, double distance)
        : world_(world), ram_(ram), longest_leg_(distance / least_progress) {}

    [[nodiscard]] bool gives_way(const ColliderRef& ref) const {
        if (ref.is_tile) {
            return false;
        }
        const Body& body = world_.space.bodies[ref.owner];
        return ram_.solids.empty() ? body.type == BodyType::dynamic && body.pushable : body.is_mover();
    }

    /// Returns how far along the unit `direction` the body got. It slides up ramps and the like on the way.
    double push(std::uint32_t slot, std::uint32_t by, Vec2 direction, double distance) {
        involve(world_, slot);
        world_.pushing.pushes.push_back({slot, world_.space.ref_of(by), direction});
        const Body& body = world_.space.bodies[slot];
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
            world_.journal.add(slot, body.position, sweep.end, 1);
            world_.space.place(slot, sweep.end);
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
        const Body& body = world_.space.bodies[slot];
        CollisionFilter filter = world_.blockers_of(slot);
        // Past the budget a crowd is squeezed into itself, and the step parts it later.
        filter.groups.set(Group::dynamics, budget_ > 0 || body.type != BodyType::dynamic);
        SweepResult sweep = Sweeper(world_.space, body.shape, filter, Aabb::none()).sweep(body.position, step);
        const SweptAabb region{body.bounds().swept(-ram_.delta).grown(eps), step};
        for_each_in_transit(world_.space, ram_.solids, region,
                            [&](std::uint32_t solid) { stop_at_ram(solid, body, step, sweep); });
        return sweep;
    }

    /// Nothing may be squeezed out through the ram itself. Each of its faces counts where it leaves the most room: one
    /// that advances where it starts, and one that retreats where it ends.
    void stop_at_ram(std::uint32_t slot, const Body& body, Vec2 step, SweepResult& sweep) const {
        const Body& solid = world_.space.bodies[slot];
        if (solid.kind != ColliderKind::solid || !masks_agree(solid, body) || reports(solid, body)) {
            return;
        }
        for (const bool retreats : {false, true}) {
            const Vec2 position = retreats ? solid.position + ram_.delta : solid.position;
            const CastHit cast = cast_shapes({body.shape, body.position}, step, {solid.shape, position});
            // The ram's back may end across the way of a body that began ahead of it.
            const double gap_at_start = dot(position - solid.position - step * cast.time, cast.normal);
            const bool earlier = cast.time < sweep.time || (cast.time == sweep.time && sweep.hit &&
                                                            world_.space.ref_of(slot).order() < sweep.ref.order());
            if (cast.hit() && cast.start_depth <= inside_depth && earlier && gap_at_start >= -inside_depth &&
                opposes(cast.normal, ram_.delta) == retreats) {
                sweep = {true,
                         cast.on_face,
                         cast.time,
                         body.position + step * cast.time,
                         cast.normal,
                         {},
                         world_.space.ref_of(slot)};
            }
        }
    }

    WorldState& world_;
    Ram ram_;
    double longest_leg_; ///< Each wedge in a row of them would otherwise multiply the distance.
    int budget_ = 64;    ///< Times that one push may be passed on.
};

} // namespace

double push_by_solid(WorldState& world, const Ram& ram, std::uint32_t slot, std::uint32_t solid, Vec2 direction,
                     double distance) {
    return Shove(world, ram, distance).push(slot, solid, direction, distance);
}

bool shove_what_was_hit(WorldState& world, std::uint32_t character, const MovePlan& plan, bool sideways_only) {
    return std::ranges::any_of(plan.hits, [&](const Contact& hit) {
        Shove shove(world, {}, hit.unspent);
        const bool underfoot = sideways_only && dot(hit.normal, vector_of(world.space.up)) >= 0.5;
        return shove.gives_way(hit.ref) && !underfoot && hit.unspent > eps &&
               shove.push(hit.ref.owner, character, -hit.normal, hit.unspent) > eps;
    });
}

void finish_shoves(WorldState& world, bool keep) {
    if (!keep) {
        world.journal.undo(world.space, 0);
        world.pushing.pushes.clear();
    }
    apply_pushes(world);
}

} // namespace solid2d::detail
