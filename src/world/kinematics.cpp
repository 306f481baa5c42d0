// The moves of kinematic bodies, which carry, push and stop short of crushing.
#include "world/state.hpp"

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

/// The move of one kinematic body, or of several as one. They stay where they are until all that they carry and push
/// has been moved.
class SolidMove {
public:
    SolidMove(WorldState& world, std::span<const std::uint32_t> solids, std::span<Ride> rides, double dt)
        : world_(world), space_(world.space), crushed_(world.carrying.crushed), solids_(solids), rides_(rides),
          dt_(dt) {}

    /// A single body goes as far as it can. Several go the whole way, or else nothing is changed.
    void run() {
        set_in_transit(true);
        const double share = clear_the_way(move_of(space_, solids_[0], dt_));
        set_in_transit(false);
        if (share < 1 && solids_.size() > 1) {
            return;
        }
        apply_pushes(world_);
        for (const std::uint32_t solid : solids_) {
            const Vec2 start = space_.bodies[solid].position;
            const Vec2 end = share == 1 ? target_of(space_, solid, dt_) : start + move_of(space_, solid, dt_) * share;
            world_.journal.add(solid, start, end, 1);
            space_.place(solid, end);
            world_.carrying.waiting.set(solid, false);
        }
        std::ranges::sort(crushed_, {}, &PushingScratch::Push::slot);
        for (const PushingScratch::Push& crush : crushed_) {
            note_event(world_, EventKind::crush, crush.slot, space_.collider_of(crush.by));
            note_collision(world_, crush.slot, crush.by, crush.normal);
        }
    }

private:
    struct Touch {
        CastHit cast;
        std::uint32_t solid = no_index;
    };

    void set_in_transit(bool in_transit) {
        for (const std::uint32_t solid : solids_) {
            space_.bodies[solid].in_transit = in_transit;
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
        std::vector<std::uint32_t>& load = world_.carrying.load;
        const std::size_t crushed = crushed_.size();
        load.clear();
        std::ranges::transform(rides_, std::back_inserter(load), &Ride::rider);
        for (int tries = 0; tries < 4; ++tries) {
            std::ranges::transform(world_.pushing.pushes, std::back_inserter(load), &PushingScratch::Push::slot);
            undo();
            if (!carry_rigidly(world_, load, delta)) {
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

    void undo() {
        world_.journal.undo(space_, checkpoint_);
        world_.pushing.pushes.clear();
        forget_involved(world_.pushing);
    }

    /// Returns the share of `delta` that can be made without squeezing anything.
    double attempt(std::span<Ride> rides, Vec2 delta) {
        std::vector<PushingScratch::Origin>& origins = world_.pushing.origins;
        carry(world_, rides, delta, Carrier::lift);
        for (const std::uint32_t solid : solids_) {
            space_.for_each_body({space_.bodies[solid].bounds().grown(eps), delta}, pushed_by(space_, solid),
                                 [this](std::uint32_t slot) { involve(world_, slot); });
        }
        std::ranges::sort(origins, {}, &PushingScratch::Origin::slot);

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
            needed - (may_push ? push_by_solid(world_, {solids_, delta}, slot, touch.solid, normal, needed) : 0);
        if (lacking <= depenetration_slop && may_push) {
            return 1;
        }
        if (std::ranges::find(crushed_, slot, &PushingScratch::Push::slot) == crushed_.end()) {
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
        const bool one_way = space_.bodies[solid].kind == ColliderKind::one_way && !world_.runner_of(body).top_down;
        CastHit first;
        bool starts_inside = false;
        const SweptAabb region{body.shape.bounds().moved(origin).grown(eps), relative};
        space_.for_each_piece_of(solid, region, [&](const Obstacle& obstacle) {
            for (const Convex& piece : pieces_of(body.shape)) {
                const CastHit cast = cast_piece({piece, origin}, relative, obstacle.placed());
                starts_inside = starts_inside || (cast.start_depth > inside_depth && !one_way);
                if (cast.hit() && cast.order < first.order &&
                    (!one_way || one_way_blocks(cast, {piece, origin}, relative, obstacle))) {
                    first = cast;
                }
            }
        });
        return starts_inside ? CastHit{} : first;
    }

    WorldState& world_;
    Space& space_;
    std::vector<PushingScratch::Push>& crushed_;
    std::span<const std::uint32_t> solids_;
    std::span<Ride> rides_;
    double dt_;
    std::size_t checkpoint_ = world_.journal.legs.size();
};

/// One by one, each of a platform's bodies would block or push the riders of the next, who would feel the seam.
void move_platform(WorldState& world, std::uint32_t first, double dt) {
    const Space& space = world.space;
    CarryingScratch& scratch = world.carrying;
    const Vec2 delta = move_of(space, first, dt);
    const auto join = [&](std::uint32_t slot) {
        if (scratch.waiting.contains(slot) && !scratch.grouped.contains(slot) &&
            extent(move_of(space, slot, dt) - delta) <= ray_growth) {
            scratch.grouped.set(slot);
            scratch.platform.push_back(slot);
        }
    };
    scratch.platform.clear();
    join(first);
    for (std::size_t i = 0; i < scratch.platform.size(); ++i) { // NOLINT(modernize-loop-convert): it grows
        space.for_each_body({space.bodies[scratch.platform[i]].bounds().grown(eps)}, {.groups = {Group::solids}}, join);
    }
    if (scratch.platform.size() > 1) {
        std::ranges::sort(scratch.platform);
        scratch.platform_rides.clear();
        for (const std::uint32_t slot : scratch.platform) {
            std::ranges::copy(rides_on(world, slot), std::back_inserter(scratch.platform_rides));
        }
        SolidMove(world, scratch.platform, scratch.platform_rides, dt).run();
    }
}

} // namespace

void move_kinematics(WorldState& world, double dt) {
    CarryingScratch& scratch = world.carrying;
    world.kinematics.for_each([&](std::uint32_t slot) {
        const Vec2 delta = move_of(world.space, slot, dt);
        if (Body& body = world.space.bodies[slot]; world.space.extras_of(body).has_target) {
            body.velocity = extent(delta) < max_speed * dt ? delta / dt : Vec2{};
        }
        scratch.waiting.set(slot, delta != Vec2{});
    });
    find_rides(world, scratch.waiting);
    for (std::uint32_t slot = scratch.waiting.next(0); slot != no_index; slot = scratch.waiting.next(slot + 1)) {
        move_platform(world, slot, dt);
        if (scratch.waiting.contains(slot)) {
            SolidMove(world, {&slot, 1}, rides_on(world, slot), dt).run();
        }
    }
    scratch.grouped.clear();
    sense(world);
}

} // namespace solid2d::detail
