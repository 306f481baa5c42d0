#include "navigation/routes/routes.hpp"

#include "base/description.hpp"
#include "base/errors.hpp"

namespace solid2d::detail::routes {
namespace {

constexpr std::size_t most_finders = 8;
/// Searches from the air keep adding nodes that no other will meet.
constexpr std::size_t most_nodes = 1 << 18;
constexpr double usual_frame = 1.0 / 60;

/// A graph holds for one length of frame, so one that is made for each of a free-running game's would never be used.
bool is_fixed_step(double dt) {
    const double rate = 1 / larger(dt, eps);
    return between(rate, 14.5, 480.5) && std::abs(rate - std::floor(rate + 0.5)) < 1e-3;
}

/// Routes know nothing of movers. A body hops over a crate that stops it, and walks off whatever mover it lands on.
void get_past_movers(const Space& space, std::uint32_t slot, const Pose& pose, Vec2 target, Keys& keys) {
    const Body& body = space.bodies[slot];
    const Axes axes(space.up);
    CollisionFilter movers = CollisionFilter::blockers_of(body, slot);
    movers.tiles = false;
    movers.groups = pose.on_ground ? EnumSet<Group>{Group::dynamics} : mover_groups;
    const Sweeper sweeper(space, body.shape, movers, Aabb::none());
    if (pose.on_ground && keys.stick.x != 0 && dot(pose.velocity, axes.side) == 0 &&
        sweeper.touch(body.position, axes.side * std::copysign(1.0, keys.stick.x)).hit) {
        keys.jump = !pose.state.jump_was_down;
    } else if (!pose.on_ground && pose.state.supported && sweeper.touch(body.position, -axes.up).hit) {
        const double gap = dot(target - body.position, axes.side);
        keys = {.stick = {std::abs(gap) < extent(body.bounds().size()) / 4 ? 0 : std::copysign(1.0, gap), 0}};
    }
}

/// A lift that has come down on a body waits for it, so the body must not wait for the lift.
void get_out_from_under(const Space& space, std::uint32_t slot, Keys& keys) {
    const Body& body = space.bodies[slot];
    const Axes axes(space.up);
    const Sweeper sweeper(space, body.shape, CollisionFilter::blockers_of(body, slot), Aabb::none());
    const SweepResult roof = sweeper.touch(body.position, axes.up);
    const Body* lift = roof.hit && !roof.ref.is_tile ? &space.bodies[roof.ref.owner] : nullptr;
    if (lift == nullptr || lift->type != BodyType::kinematic || !opposes(axes.up, lift->velocity)) {
        return;
    }
    double shortest = infinity;
    for (const double way : {1.0, -1.0}) {
        const double distance = lift->bounds().reach(axes.side * way) + body.bounds().reach(axes.side * -way);
        if (distance < shortest && !sweeper.sweep(body.position, axes.side * (way * distance)).hit) {
            shortest = distance;
            keys = {.stick = {way, 0}};
        }
    }
}

} // namespace

RouteFinder& Routes::finder_for(const Space& space, const Runner& runner, double dt) {
    if (space.up != stage_.space().up) {
        finders_.clear();
    }
    for (const Aabb& area : stage_.update(space)) {
        for (const std::unique_ptr<RouteFinder>& finder : finders_) {
            finder->graph.forget(area);
        }
    }
    auto found = std::ranges::find_if(finders_, [&](const std::unique_ptr<RouteFinder>& finder) {
        return finder->simulator.dt == dt && same_value(finder->simulator.runner, runner);
    });
    if (found == finders_.end()) {
        finders_.resize(smaller(finders_.size() + 1, most_finders));
        found = finders_.end() - 1;
        *found = std::make_unique<RouteFinder>(stage_, agent_, runner, dt);
    }
    std::rotate(finders_.begin(), found, found + 1);
    if (finders_[0]->graph.size() > most_nodes) {
        finders_[0]->graph.clear();
    }
    stage_.run_live();
    return *finders_[0];
}

Path Routes::find_path(const Space& space, Vec2 from, Vec2 to, const Runner& runner, double dt,
                       std::optional<std::uint32_t> budget) {
    return finder_for(space, runner, is_fixed_step(dt) ? dt : usual_frame).find_path(from, to, budget);
}

RunnerInput Routes::steer(const Space& space, std::uint32_t slot, const RunnerState& state, Follower& follower,
                          Vec2 target, const Runner& runner, double dt) {
    if (dt == 0) {
        return {.jump = state.jump_was_down, .dash = state.dash_was_down, .grab = state.hold == WallHold::climbing};
    }
    follower.irregular = follower.irregular || !is_fixed_step(dt);
    RouteFinder& finder = finder_for(space, runner, follower.irregular ? usual_frame : dt);
    const Pose pose = finder.simulator.pose_of(space.bodies[slot].position, space.bodies[slot].velocity, state);
    Keys keys = finder.steer(pose, follower, target, dt);
    get_past_movers(space, slot, pose, target, keys);
    if (pose.state.supported) {
        get_out_from_under(space, slot, keys);
    }
    return keys.input();
}

} // namespace solid2d::detail::routes
