// A world's settings, and its bodies' positions and velocities, singly and in batches.
#include "world/state.hpp"

namespace solid2d {

using namespace detail;

Error detail::wrong_length(std::string_view argument, std::size_t size, std::size_t wanted) {
    return bad_argument("{} has {} entries, and needs {}", argument, size, wanted);
}

namespace {

Result<> check_ids(const Space& space, std::span<const BodyId> bodies) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (!space.contains(bodies[i])) [[unlikely]] {
            return stale(format_text("bodies[{}]", i), bodies[i]);
        }
    }
    return {};
}

Result<> read_all(const Space& space, std::span<const BodyId> bodies, Vec2 Body::* field, std::span<Vec2> out) {
    if (out.size() != bodies.size()) {
        return wrong_length("out", out.size(), bodies.size());
    }
    Result<> checked = check_ids(space, bodies);
    if (checked) {
        std::ranges::transform(bodies, out.begin(), [&](BodyId id) {
            space.fetch_ahead_of(id.index, false);
            return space.bodies[id.index].*field;
        });
    }
    return checked;
}

/// A spring or a blow is not a jump, so the button must neither replace it nor cut it short.
SOLID2D_COLD void launch(RunnerState& state, Vec2 before, Vec2 after, Vec2 up) {
    if (dot(after, up) > larger(dot(before, up), 0.0)) {
        state.can_cut = false;
        state.coyote_left = 0;
    }
    state.climbing = state.climbing && (after == before || after == Vec2{});
}

SOLID2D_HOT void write_velocity(WorldState& world, std::uint32_t slot, Vec2 velocity) {
    Body& body = world.space.bodies[slot];
    if (body.runner != no_index) {
        launch(world.runners[body.runner], body.velocity, velocity, vector_of(world.space.up));
    }
    body.velocity = velocity;
    if (body.extras != no_index) {
        world.space.extras[body.extras].has_target = false;
        world.tracked.set(slot);
    }
}

} // namespace

World::World() : state_(std::make_unique<WorldState>()) {}

World::World(const Level& level) : World() {
    add_level(level).value();
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<> World::set_gravity(Vec2 gravity) {
    if (!within(gravity, max_speed)) {
        return out_of_range("gravity", gravity, max_speed);
    }
    state_->gravity = gravity;
    return {};
}

Vec2 World::gravity() const {
    return state_->gravity;
}

Result<> World::set_up(Direction up) {
    if (up > Direction::right) {
        return bad_argument("up is none of the four directions");
    }
    state_->space.up = up;
    return {};
}

Direction World::up() const {
    return state_->space.up;
}

Result<> World::set_bounds(std::optional<Rect> bounds) {
    if (bounds && !valid_rect(*bounds)) {
        return bad_rect("bounds", *bounds);
    }
    state_->bounds = bounds;
    return {};
}

std::optional<Rect> World::bounds() const {
    return state_->bounds;
}

Result<Vec2> World::position(BodyId body) const {
    if (!state_->space.contains(body)) [[unlikely]] {
        return stale("body", body);
    }
    return state_->space.bodies[body.index].position;
}

Result<Vec2> World::velocity(BodyId body) const {
    if (!state_->space.contains(body)) [[unlikely]] {
        return stale("body", body);
    }
    return state_->space.bodies[body.index].velocity;
}

Result<Rect> World::body_bounds(BodyId body) const {
    if (!state_->space.contains(body)) {
        return stale("body", body);
    }
    return state_->space.bodies[body.index].bounds().rect();
}

Result<> World::set_velocity(BodyId body, Vec2 velocity) {
    if (!state_->space.contains(body)) [[unlikely]] {
        return stale("body", body);
    }
    if (!within(velocity, max_speed)) [[unlikely]] {
        return at(body_in_words(*state_, body.index), out_of_range("velocity", velocity, max_speed));
    }
    write_velocity(*state_, body.index, velocity);
    return {};
}

Result<> World::positions(std::span<const BodyId> bodies, std::span<Vec2> out) const {
    return read_all(state_->space, bodies, &Body::position, out);
}

Result<> World::velocities(std::span<const BodyId> bodies, std::span<Vec2> out) const {
    return read_all(state_->space, bodies, &Body::velocity, out);
}

Result<> World::set_velocities(std::span<const BodyId> bodies, std::span<const Vec2> velocities) {
    if (velocities.size() != bodies.size()) {
        return wrong_length("velocities", velocities.size(), bodies.size());
    }
    if (Result<> checked = check_all("velocities", velocities, max_speed); !checked) {
        return checked;
    }
    Result<> checked = check_ids(state_->space, bodies);
    if (checked) {
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            state_->space.fetch_ahead_of(bodies[i].index, false);
            write_velocity(*state_, bodies[i].index, velocities[i]);
        }
    }
    return checked;
}

} // namespace solid2d
