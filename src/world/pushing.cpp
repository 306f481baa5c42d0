#include "world/pushing.hpp"

#include "movement/slide.hpp"
#include "space/queries.hpp"
#include "world/dynamics.hpp"
#include "world/state.hpp"

namespace solid2d::detail {
namespace {

using Ride = PushingScratch::Ride;

constexpr EnumSet<Group> mover_groups{Group::characters, Group::dynamics};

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

/// Pushes bodies by sweeping them, and passes the push on along a row of them.
class Shove {
public:
    /// `solid` is the kinematic body that pushes, or no_index for a character, which moves only pushable bodies.
    Shove(WorldState& world, std::uint32_t solid) : world_(world), solid_(solid) {}

    [[nodiscard]] bool gives_way(const Ref& ref) const {
        if (ref.is_tile) {
            return false;
        }
        const Body& body = world_.space.bodies[ref.owner];
        return solid_ == no_index ? body.type == BodyType::dynamic && body.pushable : body.is_mover();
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
            // A surface within about 13 degrees of square to the push holds the body.
            if (left <= parallel * distance || dot(heading, direction) < 0.05) {
                break;
            }
            const Vec2 step = heading * (left / dot(heading, direction));
            const Trace trace = trace_from_here(slot, step);
            if (trace.hit && gives_way(trace.ref) && budget_ > 0) {
                --budget_;
                if (push(trace.ref.owner, slot, -trace.normal, -dot(step, trace.normal) * (1 - trace.time)) > eps) {
                    continue;
                }
            }
            if (!within(trace.end, max_coordinate)) {
                break;
            }
            world_.journal.add(slot, body.position, trace.end, 1);
            world_.space.place(slot, trace.end);
            if (!trace.hit) {
                return distance;
            }
            heading = without_inward(direction, trace.normal);
        }
        return dot(body.position - start, direction);
    }

private:
    /// Not inlined into push(), whose recursion would then hold a tracer on the stack at every level.
    [[nodiscard]] SOLID2D_COLD Trace trace_from_here(std::uint32_t slot, Vec2 step) const {
        const Body& body = world_.space.bodies[slot];
        Selector selector = world_.blockers_of(slot);
        selector.ignored = solid_;
        // Past the budget a crowd is squeezed into itself, and the step parts it later.
        selector.groups.set(Group::dynamics, budget_ > 0 || body.type != BodyType::dynamic);
        return Tracer(world_.space, body.shape, selector, Aabb::none()).trace(body.position, step);
    }

    WorldState& world_;
    std::uint32_t solid_;
    int budget_ = 64; ///< Times that one push may be passed on.
};

/// The one thing that carries a body: what is under its middle, or else whatever else it stands on.
std::uint32_t support_of(const WorldState& world, std::uint32_t slot) {
    const Space& space = world.space;
    const Body& body = space.bodies[slot];
    const Vec2 up = vector_of(space.up);
    const bool has_weight = body.type == BodyType::dynamic
                                ? dot(world.gravity, up) * space.extras_of(body).gravity_scale < 0
                                : !world.runner_of(body).top_down;
    const Trace ground = has_weight ? ground_under(world, slot) : Trace{.end = {}};
    if (!ground.hit) {
        return no_index;
    }
    const Aabb bounds = body.bounds();
    const Vec2 feet = bounds.center() - up * (std::abs(dot(bounds.size(), up)) / 2);
    Selector selector = Selector::blockers_of(body, slot);
    if (Hit hit; find_ray_hit(space, feet + up * probe_length, up * (-2 * probe_length), selector, hit)) {
        return hit.collider.body ? hit.collider.body.index : no_index;
    }
    return ground.ref.is_tile ? no_index : ground.ref.owner;
}

/// Adds those that stand on the carrier, then those that stand on them, and so on.
void find_riders(WorldState& world, std::uint32_t carrier) {
    std::vector<Ride>& rides = world.pushing.rides;
    const auto find_on = [&](std::uint32_t support) {
        const Band band{world.space.bodies[support].bounds().grown(probe_length)};
        world.space.for_each_body(band, {.self = support, .groups = mover_groups}, [&](std::uint32_t slot) {
            if (support_of(world, slot) == support) {
                rides.push_back({carrier, slot});
            }
        });
    };
    // Each has one support, so none is found twice.
    std::size_t next = rides.size();
    for (find_on(carrier); next < rides.size(); ++next) {
        find_on(rides[next].rider);
    }
}

/// A rider that a wall holds back is left behind. `passed` is a solid that is about to make the same move.
void carry(WorldState& world, std::span<Ride> rides, Vec2 delta, std::uint32_t passed) {
    // The foremost goes first, to make room. One that was in another's way all the same gets a second try.
    std::ranges::sort(rides, {}, [&](const Ride& ride) {
        return std::pair(-dot(world.space.bodies[ride.rider].bounds().center(), delta), ride.rider);
    });
    const auto move = [&](std::uint32_t slot, Vec2 by) {
        const Body& body = world.space.bodies[slot];
        Selector selector = world.blockers_of(slot);
        selector.ignored = passed;
        Plan plan(body.position);
        plan_move(Tracer(world.space, body.shape, selector, body.bounds().swept(by)), plan, by, Response::slide);
        if (within(plan.position, max_coordinate)) {
            world.journal.add(slot, plan);
            world.space.place(slot, plan.position);
        }
        return plan.hits.empty() ? Vec2{} : plan.start + by - plan.position;
    };
    std::vector<PushingScratch::Origin>& shortfalls = world.pushing.shortfalls;
    shortfalls.clear();
    for (const Ride& ride : rides) {
        involve(world, ride.rider);
        if (const Vec2 left = move(ride.rider, delta); left != Vec2{} && rides.size() > 1) {
            shortfalls.push_back({ride.rider, left});
        }
    }
    for (const auto& [slot, left] : shortfalls) {
        move(slot, left);
    }
}

/// One kinematic body's move. It stays where it is until all that it carries and pushes has been moved.
class SolidMove {
public:
    SolidMove(WorldState& world, std::uint32_t slot, std::span<Ride> rides)
        : world_(world), scratch_(world.pushing), slot_(slot), body_(world.space.bodies[slot]), rides_(rides) {}

    void run(Vec2 target) {
        const Vec2 delta = target - body_.position;
        const std::size_t checkpoint = world_.journal.legs.size();
        scratch_.crushed.clear();
        double share = 1;
        for (int attempts = 1; share > 0; ++attempts) {
            const double possible = attempt(delta * share);
            if (possible == 1) {
                break;
            }
            world_.journal.undo(world_.space, checkpoint);
            scratch_.pushes.clear();
            forget_involved(scratch_);
            share = attempts < 4 && extent(delta) * share * possible > inside_depth ? share * possible : 0;
        }
        apply_pushes(world_);
        const Vec2 end = share == 1 ? target : body_.position + delta * share;
        world_.journal.add(slot_, body_.position, end, 1);
        world_.space.place(slot_, end);

        std::ranges::sort(scratch_.crushed, {}, &PushingScratch::Push::slot);
        for (const PushingScratch::Push& crush : scratch_.crushed) {
            note_event(world_, EventKind::crush, crush.slot, world_.space.collider_of(crush.by));
            note_collision(world_, crush.slot, crush.by, crush.normal);
        }
    }

private:
    /// Returns the share of `delta` that can be made without squeezing anything.
    double attempt(Vec2 delta) {
        carry(world_, rides_, delta, slot_);
        if (body_.kind == ColliderKind::ladder) {
            return 1;
        }
        Selector selector = Selector::blockers_of(body_, slot_);
        selector.groups = mover_groups;
        world_.space.for_each_body({body_.bounds().grown(eps), delta}, selector,
                                   [this](std::uint32_t slot) { involve(world_, slot); });
        std::ranges::sort(scratch_.origins, {}, &PushingScratch::Origin::slot);

        // A push can put a body in the way of another piece, so all are looked at until none is hit.
        double possible = 1;
        bool pushed = true;
        for (int rounds = 0; pushed && possible == 1; ++rounds) {
            pushed = false;
            for (std::size_t i = 0; i < scratch_.origins.size(); ++i) { // NOLINT(modernize-loop-convert): it grows
                const auto [slot, origin] = scratch_.origins[i];
                const Vec2 relative = world_.space.bodies[slot].position - origin - delta;
                const Strike strike =
                    selector.accepts(slot, world_.space.bodies[slot]) ? first_touch(slot, origin, relative) : Strike{};
                if (strike.hit()) {
                    pushed = true;
                    possible = smaller(possible, push_clear(slot, strike, relative, delta, rounds < 4));
                }
            }
        }
        return possible;
    }

    double push_clear(std::uint32_t slot, const Strike& strike, Vec2 relative, Vec2 delta, bool may_push) {
        const double needed = -dot(relative, strike.normal) * (1 - strike.time);
        const double lacking = needed - (may_push ? Shove(world_, slot_).push(slot, slot_, strike.normal, needed) : 0);
        if (lacking <= lift_depth && may_push) {
            return 1;
        }
        if (std::ranges::find(scratch_.crushed, slot, &PushingScratch::Push::slot) == scratch_.crushed.end()) {
            scratch_.crushed.push_back({slot, world_.space.ref_of(slot_), strike.normal});
        }
        const double closing = dot(delta, strike.normal);
        return closing > lacking ? smaller(1 - lacking / closing, 1 - parallel) : 0;
    }

    /// Of a body against this solid, in the solid's frame. One that starts inside gets out by its own next move.
    [[nodiscard]] Strike first_touch(std::uint32_t slot, Vec2 origin, Vec2 relative) const {
        const Convex& shape = world_.space.bodies[slot].shape;
        const bool one_way =
            body_.kind == ColliderKind::one_way && !world_.runner_of(world_.space.bodies[slot]).top_down;
        Strike first;
        bool starts_inside = false;
        world_.space.for_each_piece_of(
            slot_, {shape.bounds().moved(origin).grown(eps), relative}, [&](const Obstacle& obstacle) {
                for (const Convex& piece : pieces_of(shape)) {
                    const Strike strike = cast_piece({piece, origin}, relative, obstacle.placed());
                    starts_inside = starts_inside || (strike.start_depth > inside_depth && !one_way);
                    if (strike.hit() && strike.order < first.order &&
                        (!one_way || one_way_blocks(strike, {piece, origin}, relative, obstacle))) {
                        first = strike;
                    }
                }
            });
        return starts_inside ? Strike{} : first;
    }

    WorldState& world_;
    PushingScratch& scratch_;
    std::uint32_t slot_;
    const Body& body_;
    std::span<Ride> rides_;
};

/// Calls `move(slot, its rides)` for each carrier. All supports are settled before anything moves.
template <class Wanted, class Move>
void for_each_carrier(WorldState& world, const IndexSet& carriers, Wanted&& wanted, Move&& move) {
    std::vector<Ride>& rides = world.pushing.rides;
    rides.clear();
    carriers.for_each([&](std::uint32_t slot) {
        if (wanted(slot)) {
            find_riders(world, slot);
        }
    });
    carriers.for_each([&](std::uint32_t slot) {
        if (wanted(slot)) {
            move(slot, std::span<Ride>(std::ranges::equal_range(rides, slot, {}, &Ride::carrier)));
        }
    });
    sense(world);
}

} // namespace

void move_kinematics(WorldState& world, double dt) {
    const auto target_of = [&](std::uint32_t slot) {
        const Body& body = world.space.bodies[slot];
        const BodyExtras& extras = world.space.extras_of(body);
        return extras.has_target ? extras.anchor : in_range(body.position + body.velocity * dt);
    };
    world.kinematics.for_each([&](std::uint32_t slot) {
        if (Body& body = world.space.bodies[slot]; world.space.extras_of(body).has_target) {
            const Vec2 delta = target_of(slot) - body.position;
            body.velocity = extent(delta) < max_speed * dt ? delta / dt : Vec2{};
        }
    });
    for_each_carrier(
        world, world.kinematics,
        [&](std::uint32_t slot) { return target_of(slot) != world.space.bodies[slot].position; },
        [&](std::uint32_t slot, std::span<Ride> rides) { SolidMove(world, slot, rides).run(target_of(slot)); });
}

void run_conveyors(WorldState& world, double dt) {
    for_each_carrier(
        world, world.conveyors, [](std::uint32_t) { return true; },
        [&](std::uint32_t slot, std::span<Ride> rides) {
            carry(world, rides, world.space.extras_of(world.space.bodies[slot]).surface_velocity * dt, no_index);
            forget_involved(world.pushing);
        });
}

bool shove_what_was_hit(WorldState& world, std::uint32_t character, const Plan& plan, bool sideways_only) {
    Shove shove(world, no_index);
    return std::ranges::any_of(plan.hits, [&](const Contact& hit) {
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
