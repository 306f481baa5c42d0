#include "navigation/routes/simulator.hpp"

#include "movement/platformer_fast_path.hpp"
#include "movement/slide.hpp"
#include "space/queries.hpp"

namespace solid2d::detail::routes {

Simulator::Simulator(Stage& used, const navigation::Agent& agent, const Runner& settings, double seconds,
                     const navigation::Agent* crouching)
    : stage(used), runner(settings), dt(seconds), standing_(agent), crouching_(crouching), filter_(agent.blockers()) {
    for (std::size_t i = 0; i < 2; ++i) {
        bodies_[i].shape = ShapeAccess::view((i == 1 && crouching != nullptr ? *crouching : agent).shape());
        bounds_[i] = bodies_[i].shape.bounds();
    }
    filter_.kinds = blocking_kinds;
    filter_.kinds.set(ColliderKind::ladder, runner.mode == RunnerMode::platformer && runner.climb_speed > 0);
    const double fastest = std::max({runner.horizontal_speed, runner.wall_jump.away, runner.wall_jump.up,
                                     runner.dash_speed, -runner.jump_strength, runner.max_fall_speed});
    reach_ = 1.5 * extent(bounds().united(bounds(true)).size()) + 3 * fastest * dt + runner.step_height +
             runner.ground_snap_tolerance + runner.corner_correction + 4 +
             larger(runner.horizontal_speed, runner.wall_jump.away) * runner.wall_coyote_time;
}

Aabb Simulator::surroundings(const Aabb& positions) const {
    return Aabb{positions.min + bounds().min, positions.max + bounds().max}.grown(reach_);
}

Sweeper Simulator::sweeper(const Pose& pose) const {
    return {stage.space(), bodies_[pose.crouched ? 1 : 0].shape, filter_, Aabb::none(),
            is_top_down(runner.mode) ? OneWays::solid : OneWays::one_way};
}

bool Simulator::show_lifts(const Pose& pose) {
    const bool near = stage.show(bounds_of(pose).swept(pose.velocity * dt).grown(reach_), pose.time);
    met_lift = met_lift || near;
    return near;
}

Pose Simulator::pose_of(Vec2 position, Vec2 velocity, const RunnerState& state) {
    Pose pose{position, velocity, state};
    show_lifts(pose);
    find_ground(pose);
    pose.in_hazard = harms(pose, position, position);
    return pose;
}

void Simulator::find_ground(Pose& pose) const {
    RunnerState adopted = pose.state;
    adopt_settings(runner, adopted);
    const Sweeper swept = sweeper(pose);
    pose.on_ground = adopted.has_gravity && dot(pose.velocity, axes().up) <= 0 &&
                     GroundMover(swept, adopted.walk_limits).ground_at(pose.position).hit;
    const ColliderRef support = pose.on_ground ? support_of(pose) : ColliderRef{};
    pose.lift = !support.is_tile && stage.lift(support.owner) != nullptr ? support.owner : no_index;
}

// As a step finds it: what is under the middle of the feet comes first.
ColliderRef Simulator::support_of(const Pose& pose) const {
    const Vec2 up = axes().up;
    const Aabb own = bounds_of(pose);
    const Vec2 feet = own.center() - up * (std::abs(dot(own.size(), up)) / 2);
    const CollisionFilter floors = filter_for(blocking_kinds);
    if (Hit hit; find_ray_hit(stage.space(), feet + up * probe_length, up * (-2 * probe_length), floors, hit)) {
        const Collider& under = hit.collider;
        const bool is_tile = !under.body;
        return {is_tile ? under.tile_layer.index : under.body.index, under.cell, is_tile, under.kind};
    }
    return sweeper(pose).touch(pose.position, -up).ref;
}

Footing Simulator::footing_of(const Pose& pose) {
    const Space& space = stage.space();
    Footing footing;
    show_lifts(pose);
    if (space.has_zones) {
        footing.zone = zone_at(space, bounds_of(pose), filter_);
        footing.drift = dot(footing.zone.current, axes().side);
    }
    if (pose.on_ground && (space.has_tile_surfaces || space.has_body_surfaces || stage.has_conveyors())) {
        const ColliderRef support = support_of(pose);
        const Surface surface = support.owner == no_index ? Surface{} : surface_of(space, support);
        footing.grip = surface.grip;
        footing.drift += dot(surface.velocity, axes().side);
    }
    return footing;
}

bool Simulator::harms(const Pose& pose, Vec2 from, Vec2 to) const {
    const navigation::Agent& agent = pose.crouched ? *crouching_ : standing_;
    return agent.minds_hazards() && !agent.can_sweep(stage.space(), from, to, navigation::Agent::Among::hazards);
}

bool Simulator::advance(Pose& pose, const Keys& keys) {
    const bool near_lift = show_lifts(pose);
    if (keys.crouch != pose.crouched) [[unlikely]] {
        Pose changed = pose;
        changed.crouched = keys.crouch;
        const bool fits = !sweeper(changed).deepest(pose.position, inside_depth) &&
                          !sweeper(pose).would_sink(pose.position, sweeper(changed).shape) &&
                          !harms(changed, pose.position, pose.position);
        pose.crouched = fits ? keys.crouch : pose.crouched;
    }
    bool harmed = false;
    bool sound = run(pose, keys.input(), harmed);
    const Vec2 moved_to = pose.position;
    pose.lift = no_index;
    sound = sound && (!near_lift || move_lifts(pose));
    if (pose.on_ground && stage.has_conveyors()) {
        ride_belt(pose);
    }
    pose.time += dt;
    harmed = harmed || ((near_lift || pose.position != moved_to) && harms(pose, moved_to, pose.position));
    visited = visited.united({pose.position, pose.position});
    const bool was_harmed = std::exchange(pose.in_hazard, harmed);
    return sound && (was_harmed || !harmed) && extent(pose.position) <= max_coordinate;
}

bool Simulator::run(Pose& pose, const RunnerInput& input, bool& harmed) {
    Body& body = bodies_[pose.crouched ? 1 : 0];
    body.position = pose.position;
    body.velocity = pose.velocity;
    Character character{body.shape, filter_, pose.velocity, pose.state};
    if (FastFrame frame; plan_fast_frame(stage.space(), runner, input, dt, body, filter_, pose.state, frame)) {
        harmed = harms(pose, pose.position, frame.position);
        pose.position = frame.position;
        pose.velocity = frame.velocity;
        pose.on_ground = frame.on_ground;
        return true;
    }
    MovePlan plan(pose.position);
    plan_run(stage.space(), runner, input, dt, character, plan);
    for (const Waypoint& next : plan.path) {
        harmed = harmed || harms(pose, pose.position, next.position);
        pose.position = next.position;
    }
    harmed = harmed || (plan.path.empty() && pose.in_hazard);
    pose.position = plan.position;
    pose.velocity = character.velocity;
    pose.state = character.state;
    pose.on_ground = plan.flags.on_ground && character.state.has_gravity;
    return !plan.flags.stuck;
}

// A lift may carry the body, or catch it from below. A route has no business being pushed in any other way.
bool Simulator::move_lifts(Pose& pose) {
    find_ground(pose);
    const auto move_of = [&](std::uint32_t slot) {
        return stage.place_of(slot, pose.time + dt) - stage.space().bodies[slot].position;
    };
    std::uint32_t carrier = pose.lift;
    Vec2 delta = carrier == no_index ? Vec2{} : move_of(carrier);
    if (carrier != no_index) {
        pose.state.ground_velocity = delta / dt;
    }
    for (const std::uint32_t slot : stage.shown()) {
        const Vec2 rise = move_of(slot);
        if (carrier != no_index || dot(rise, axes().up) <= 0) {
            continue;
        }
        const SweepResult hit = sweeper(pose).sweep(pose.position, -rise);
        if (hit.hit && !hit.ref.is_tile && hit.ref.owner == slot && dot(hit.normal, axes().up) > 0.5) {
            carrier = slot;
            delta = hit.normal * (dot(rise, hit.normal) * (1 - hit.time));
        }
    }
    if (delta != Vec2{}) {
        carry(pose, delta, carrier);
    }
    stage.show(bounds_of(pose).grown(reach_), pose.time + dt);
    find_ground(pose);
    return !sweeper(pose).deepest(pose.position, inside_depth);
}

void Simulator::carry(Pose& pose, Vec2 delta, std::uint32_t carrier) const {
    CollisionFilter others = filter_;
    others.ignored = carrier;
    MovePlan plan(pose.position);
    plan_move({stage.space(), sweeper(pose).shape, others, bounds_of(pose).swept(delta)}, plan, delta, Response::slide);
    pose.position = plan.position;
}

void Simulator::ride_belt(Pose& pose) const {
    const ColliderRef support = support_of(pose);
    const Vec2 velocity = support.owner == no_index ? Vec2{} : surface_of(stage.space(), support).velocity;
    if (velocity == Vec2{}) {
        return;
    }
    carry(pose, velocity * dt, no_index);
    const SweepResult below = sweeper(pose).sweep(pose.position, axes().up * (-2 * extent(velocity) * dt));
    pose.position = below.hit ? below.end : pose.position;
    pose.state.ground_velocity = pose.lift == no_index ? velocity : pose.state.ground_velocity + velocity;
    find_ground(pose);
}

} // namespace solid2d::detail::routes
