// The public calls: their arguments are checked here.
#include "base/errors.hpp"
#include "navigation/steering.hpp"
#include "space/queries.hpp"
#include "world/inspection.hpp"

namespace solid2d {

using namespace detail;
using namespace detail::navigation;

struct detail::NavigatorState {
    NavigatorState(const Shape& shape, const CollisionFilter& blockers, const Hazards& hazards, BodyId ignore)
        : agent(shape, blockers, hazards), ignored(ignore) {}

    Agent agent;
    BodyId ignored;
    PathFinder paths{agent, Detail::fine};
    Steering steering{agent};
};

namespace {

Result<> check_navigator(const NavigatorState& state, const Space& space) {
    if (state.ignored && !space.contains(state.ignored)) {
        return stale("filter.ignore", state.ignored);
    }
    return state.agent.shape().validate();
}

Result<Gait> gait_of(double speed, double dt) {
    if (!between(speed, 0, max_speed)) {
        return out_of_range("speed", speed, 0, max_speed);
    }
    if (!valid_dt(dt)) {
        return out_of_range("dt", dt, 0, max_dt);
    }
    return Gait{.speed = speed, .dt = dt};
}

Result<Gait> gait_of(const Runner& runner, double dt) {
    if (runner.mode != RunnerMode::slide && runner.mode != RunnerMode::rpg) {
        return bad_argument("runner: a navigator steers only the top-down modes, slide and rpg, and plans no jumps");
    }
    const double braking = runner.deceleration.value_or(runner.acceleration);
    if (!between(braking, 0, max_speed)) {
        return out_of_range(runner.deceleration ? "runner.deceleration" : "runner.acceleration", braking, 0, max_speed);
    }
    if (!between(runner.horizontal_speed, 0, max_speed)) {
        return out_of_range("runner.horizontal_speed", runner.horizontal_speed, 0, max_speed);
    }
    Result<Gait> gait = gait_of(runner.horizontal_speed, dt);
    if (gait) {
        gait->braking = braking;
        gait->slides = runner.mode == RunnerMode::slide;
    }
    return gait;
}

/// Checks everything, and then gives `out[i]` the value `convert(velocity)`.
template <class T>
Result<> steer_all(NavigatorState& state, const World& world, std::span<const BodyId> bodies, Vec2 target,
                   const Result<Gait>& gait, std::span<T> out, auto&& convert) {
    const Space& space = space_of(world);
    if (!gait) {
        return gait.error();
    }
    if (out.size() != bodies.size()) {
        return wrong_length("out", out.size(), bodies.size());
    }
    if (!within(target, max_coordinate)) {
        return out_of_range("target", target, max_coordinate);
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (!space.contains(bodies[i])) {
            return stale(bodies.size() == 1 ? "body" : format_text("bodies[{}]", i), bodies[i]);
        }
    }
    Result<> checked = check_navigator(state, space);
    if (checked) {
        std::ranges::transform(state.steering.steer(space, bodies, target, *gait), out.begin(), convert);
    }
    return checked;
}

} // namespace

Navigator::Navigator(const Shape& shape, const Filter& filter, const Hazards& hazards)
    : state_(std::make_unique<NavigatorState>(shape, to_collision_filter(filter, QueryKind::cast), hazards,
                                              filter.ignore)) {}

Result<Navigator> Navigator::for_body(const World& world, BodyId body, const Hazards& hazards) {
    const Space& space = space_of(world);
    if (!space.contains(body)) {
        return stale("body", body);
    }
    const Body& model = space.bodies[body.index];
    CollisionFilter blockers = CollisionFilter::blockers_of(model, body.index);
    // A kinematic body would be in its own way.
    const BodyId ignored = is_solid_type(model.type) ? body : BodyId{};
    blockers.ignored = ignored ? body.index : no_index;
    Navigator navigator{Shape()};
    navigator.state_ = std::make_unique<NavigatorState>(space.shape_of(model), blockers, hazards, ignored);
    return navigator;
}

Navigator::Navigator(Navigator&& other) noexcept = default;
Navigator& Navigator::operator=(Navigator&& other) noexcept = default;
Navigator::~Navigator() = default;

Result<Path> Navigator::find_path(const World& world, Vec2 from, Vec2 to, const PathOptions& options) {
    if (!within(from, max_coordinate)) {
        return out_of_range("from", from, max_coordinate);
    }
    if (!within(to, max_coordinate)) {
        return out_of_range("to", to, max_coordinate);
    }
    if (const Result<> checked = check_navigator(*state_, space_of(world)); !checked) {
        return checked.error();
    }
    state_->paths.update(space_of(world));
    return state_->paths.find_path(from, to, options.budget);
}

Result<RunnerInput> Navigator::steer(const World& world, BodyId body, Vec2 target, const Runner& runner, double dt) {
    RunnerInput input;
    const Result<> steered = steer_many(world, {&body, 1}, target, runner, dt, {&input, 1});
    return steered ? Result<RunnerInput>(input) : steered.error();
}

Result<Vec2> Navigator::steer(const World& world, BodyId body, Vec2 target, double speed, double dt) {
    Vec2 velocity;
    const Result<> steered = steer_many(world, {&body, 1}, target, speed, dt, {&velocity, 1});
    return steered ? Result<Vec2>(velocity) : steered.error();
}

Result<> Navigator::steer_many(const World& world, std::span<const BodyId> bodies, Vec2 target, const Runner& runner,
                               double dt, std::span<RunnerInput> out) {
    return pass_on(steer_all(*state_, world, bodies, target, gait_of(runner, dt), out, [&](Vec2 velocity) {
        const Vec2 stick = velocity == Vec2{} ? velocity : velocity / runner.horizontal_speed;
        return RunnerInput{.input_x = std::clamp(stick.x, -1.0, 1.0), .input_y = std::clamp(stick.y, -1.0, 1.0)};
    }));
}

Result<> Navigator::steer_many(const World& world, std::span<const BodyId> bodies, Vec2 target, double speed, double dt,
                               std::span<Vec2> out) {
    return pass_on(steer_all(*state_, world, bodies, target, gait_of(speed, dt), out, std::identity()));
}

Result<bool> Navigator::can_see(const World& world, BodyId a, BodyId b) const {
    const Space& space = space_of(world);
    if (!space.contains(a)) {
        return stale("a", a);
    }
    if (!space.contains(b)) {
        return stale("b", b);
    }
    if (const Result<> checked = check_navigator(*state_, space); !checked) {
        return checked.error();
    }
    return state_->agent.can_see(space, a.index, b.index);
}

} // namespace solid2d
