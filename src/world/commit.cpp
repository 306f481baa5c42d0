#include "world/commit.hpp"

namespace solid2d::detail {

struct HitListAccess {
    static void add(HitList& list, const Hit& hit) { new (&list.hits_[list.size_++]) Hit(hit); }
};

void commit(WorldState& world, std::uint32_t slot, const MovePlan& plan, double seconds) {
    world.bodies.place(slot, plan.position);
    if (world.pusher.has_work()) [[unlikely]] {
        world.pusher.apply(seconds, slot);
    }
    for (const Contact& hit : plan.hits) {
        const double closing = hit.closing + dot(world.bodies.velocity_of(hit.ref, hit.point), hit.normal) * seconds;
        world.events.add_collision(slot, hit.ref, {hit.normal, hit.point, hit.time, speed_of(closing, seconds)});
    }
    if (world.triggers.watches(slot)) {
        world.log.add(slot, plan);
    }
    end_move(world, slot, plan.flags.stuck, seconds);
    // Its load may be all that does not fit.
    if (plan.flags.stuck && world.bodies[slot].holds) [[unlikely]] {
        world.bodies.let_go_of_all(slot);
    }
}

Result<MoveResult> result_of(const Space& space, const MovePlan& plan) {
    Result<MoveResult> made(std::in_place);
    MoveResult& result = *made;
    static_cast<MoveFlags&>(result) = plan.flags;
    result.position = plan.position;
    result.slide_vector = plan.slide_vector;
    result.jump_kind = plan.jump;
    result.wall = plan.wall;
    result.landing_speed = plan.landing_speed;
    result.remainder = plan.remainder;
    if (plan.flags.on_ground) {
        result.ground = {plan.ground_normal, space.collider_of(plan.ground)};
    }
    for (const Contact& hit : plan.hits) {
        HitListAccess::add(result.hits, {hit.time, hit.point, hit.normal, space.collider_of(hit.ref)});
    }
    return made;
}

} // namespace solid2d::detail
