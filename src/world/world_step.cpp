// The order of a step.
#include "simulation/ground_query.hpp"
#include "world/state.hpp"

namespace solid2d {

using namespace detail;

namespace {

void report_leavers(WorldState& world) {
    const Aabb bounds = Aabb::of(*world.bounds);
    const auto check = [&](std::uint32_t slot) {
        if (const bool outside = !world.bodies[slot].bounds().meets(bounds);
            std::exchange(world.bodies.outside(slot), outside) != outside && outside) {
            world.events.add_event(EventKind::out_of_bounds, slot, {});
        }
    };
    world.bodies.characters().for_each(check);
    world.bodies.dynamics().for_each(check);
}

} // namespace

Result<> World::step(double dt) {
    WorldState& world = *state_;
    if (!valid_dt(dt)) {
        return out_of_range("dt", dt, 0, max_dt);
    }
    if (world.events.in_callback()) {
        return bad_argument("step() cannot be called from the collision callback");
    }
    if (world.triggers.has_too_many_overlaps()) {
        return bad_argument("step() is refused while there are {} or more overlaps with triggers. Remove some of the "
                            "bodies, or give triggers that lie in a heap a mask that leaves out their own layer",
                            TriggerTracker::max_overlaps);
    }
    world.events.begin_step(world.bodies.next_creation_order());
    if (!world.bodies.overlap_dirty().empty()) {
        world.bodies.trim();
        world.triggers.check_dirty_bodies();
    }
    if (dt > 0) {
        world.bodies.controllers.begin_step();
        world.kinematics.move_platforms(dt);
        world.triggers.move_children();
        world.dynamics.step(dt);
        world.kinematics.run_conveyors(dt);
        // All of that happens at the same time, so a bullet and a target that cross are swept against each other.
        world.triggers.update(dt);
        world.bodies.forget_stalls();
    }
    if (world.bounds) {
        report_leavers(world);
    }
    world.triggers.report_overlaps();
    world.events.end_step(dt);
    return {};
}

Result<MoveFlags> World::step_flags(BodyId body) const {
    if (!contains(body)) {
        return stale("body", body);
    }
    MoveFlags flags = state_->events.step_flags(body);
    flags.on_ground = ground_under(state_->bodies, body.index).hit;
    return flags;
}

const std::vector<Event>& World::events() const {
    return state_->events.events();
}

void World::collisions(std::vector<Collision>& out) const {
    state_->events.list_collisions(out);
}

Result<> World::on_collision(std::function<void(const Collision&)> callback) {
    state_->events.set_callback(std::move(callback));
    return {};
}

} // namespace solid2d
