// The public calls: their arguments are checked here.
#include "base/errors.hpp"
#include "navigation/routes/routes.hpp"
#include "navigation/steering.hpp"
#include "space/queries.hpp"
#include "world/inspection.hpp"

namespace solid2d {

using namespace detail;
using namespace detail::navigation;

struct detail::NavigatorState {
    NavigatorState(const Shape& shape, const CollisionFilter& blockers, const Hazards& hazards, BodyId ignore)
        : agent(shape, blockers, hazards), ignored(ignore) {}

    /// What has been learnt of a world.
    struct Memory {
        explicit Memory(const Agent& agent) : paths(agent, Detail::fine), steering(agent), routes(agent) {}

        PathFinder paths;
        Steering steering;
        detail::routes::Routes routes;
    };

    Memory& memory_of(const World& world) {
        if (agent.learn_levels(world) || !memory) {
            memory.emplace(agent);
        }
        return *memory;
    }

    Agent agent;
    BodyId ignored;
    std::optional<Memory> memory;
};

namespace {

Result<> check_navigator(const NavigatorState& state, const Space& space) {
    if (state.ignored && !space.contains(state.ignored)) {
        return stale("filter.ignore", state.ignored);
    }
    return state.agent.shape().validate();
}

Result<> check_runner(const Runner& runner, double dt) {
    if (runner.mode == RunnerMode::grounded) {
        return bad_argument("runner: the grounded mode takes no input, so it cannot be steered: use platformer");
    }
    if (runner.mode == RunnerMode::platformer && !is_valid(runner)) {
        return at("runner", runner.validate().error());
    }
    return valid_dt(dt) ? Result<>() : out_of_range("dt", dt, 0, max_dt);
}

Result<> check_ends(const NavigatorState& state, const Space& space, Vec2 from, Vec2 to) {
    if (!within(from, max_coordinate)) {
        return out_of_range("from", from, max_coordinate);
    }
    if (!within(to, max_coordinate)) {
        return out_of_range("to", to, max_coordinate);
    }
    return check_navigator(state, space);
}

Result<> check_steering(const NavigatorState& state, const Space& space, std::span<const BodyId> bodies, Vec2 target,
                        std::size_t outputs) {
    if (outputs != bodies.size()) {
        return wrong_length("out", outputs, bodies.size());
    }
    if (!within(target, max_coordinate)) {
        return out_of_range("target", target, max_coordinate);
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (!space.contains(bodies[i])) {
            return stale(bodies.size() == 1 ? "body" : format_text("bodies[{}]", i), bodies[i]);
        }
    }
    return check_navigator(state, space);
}

Result<> steer_platformers(NavigatorState& state, World& world, std::span<const BodyId> bodies, Vec2 target,
                           const Runner& runner, double dt, std::span<RunnerInput> out) {
    const Space& space = space_of(world);
    if (Result<> checked = check_steering(state, space, bodies, target, out.size()); !checked) {
        return checked;
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (space.bodies[bodies[i].index].type != BodyType::character) {
            return bad_argument("{}: a runner moves only bodies of type character",
                                bodies.size() == 1 ? "body" : format_text("bodies[{}]", i));
        }
    }
    std::ranges::transform(bodies, out.begin(), [&](BodyId body) {
        return state.memory_of(world).routes.steer(space, body.index, runner_state_of(world, body),
                                                   follower_of(world, body), target, runner, dt);
    });
    return {};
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
    Result<> checked = check_steering(state, space, bodies, target, out.size());
    if (checked) {
        std::ranges::transform(state.memory_of(world).steering.steer(space, bodies, target, *gait), out.begin(),
                               convert);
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
    if (const Result<> checked = check_ends(*state_, space_of(world), from, to); !checked) {
        return checked.error();
    }
    PathFinder& paths = state_->memory_of(world).paths;
    paths.update(space_of(world));
    return paths.find_path(from, to, options.budget);
}

Result<Path> Navigator::find_path(const World& world, Vec2 from, Vec2 to, const Runner& runner, double dt,
                                  const PathOptions& options) {
    if (const Result<> checked = check_runner(runner, dt); !checked) {
        return checked.error();
    }
    if (is_top_down(runner.mode)) {
        return find_path(world, from, to, options);
    }
    if (const Result<> checked = check_ends(*state_, space_of(world), from, to); !checked) {
        return checked.error();
    }
    return state_->memory_of(world).routes.find_path(space_of(world), from, to, runner, dt, options.budget);
}

Result<RunnerInput> Navigator::steer(World& world, BodyId body, Vec2 target, const Runner& runner, double dt) {
    RunnerInput input;
    const Result<> steered = steer_many(world, {&body, 1}, target, runner, dt, {&input, 1});
    return steered ? Result<RunnerInput>(input) : steered.error();
}

Result<Vec2> Navigator::steer(const World& world, BodyId body, Vec2 target, double speed, double dt) {
    Vec2 velocity;
    const Result<> steered = steer_many(world, {&body, 1}, target, speed, dt, {&velocity, 1});
    return steered ? Result<Vec2>(velocity) : steered.error();
}

Result<> Navigator::steer_many(World& world, std::span<const BodyId> bodies, Vec2 target, const Runner& runner,
                               double dt, std::span<RunnerInput> out) {
    if (Result<> checked = check_runner(runner, dt); !checked) {
        return checked;
    }
    if (runner.mode == RunnerMode::platformer) {
        return steer_platformers(*state_, world, bodies, target, runner, dt, out);
    }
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
