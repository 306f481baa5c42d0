// A world's settings, and its bodies' positions and velocities, singly and in batches.
#include "base/description.hpp"
#include "simulation/ground_query.hpp"
#include "world/state.hpp"

namespace solid2d {

using namespace detail;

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

/// A velocity for one who is on another character's head is the bounce of a stomp, and takes nothing of that one's
/// walk. The game may have removed the other already.
SOLID2D_HOT void give_velocity(BodyStore& bodies, std::uint32_t slot, Vec2 velocity) {
    if (bodies[slot].runner != no_index && bodies.runner_of(slot).ground_velocity != Vec2{}) [[unlikely]] {
        const ColliderRef support = support_under(bodies, slot);
        if (!support.is_tile && (support.owner == no_index || bodies[support.owner].type == BodyType::character)) {
            bodies.controllers.edit(slot).ground_velocity = {};
        }
    }
    bodies.set_velocity(slot, velocity);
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
    state_->space.gravity = gravity;
    return {};
}

Vec2 World::gravity() const {
    return state_->space.gravity;
}

Result<> World::set_up(Direction up) {
    if (!is_named(up)) {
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

Result<double> World::angle(BodyId body) const {
    if (!contains(body)) {
        return stale("body", body);
    }
    return state_->bodies.extras_of(body.index).angle;
}

Result<> World::set_velocity(BodyId body, Vec2 velocity) {
    if (!state_->space.contains(body)) [[unlikely]] {
        return stale("body", body);
    }
    if (!within(velocity, max_speed)) [[unlikely]] {
        return at(state_->bodies.in_words(body.index), out_of_range("velocity", velocity, max_speed));
    }
    give_velocity(state_->bodies, body.index, velocity);
    return {};
}

Result<> World::positions(std::span<const BodyId> bodies, std::span<Vec2> out) const {
    return pass_on(read_all(state_->space, bodies, &Body::position, out));
}

Result<> World::velocities(std::span<const BodyId> bodies, std::span<Vec2> out) const {
    return pass_on(read_all(state_->space, bodies, &Body::velocity, out));
}

Result<> World::set_velocities(std::span<const BodyId> bodies, std::span<const Vec2> velocities) {
    if (velocities.size() != bodies.size()) {
        return wrong_length("velocities", velocities.size(), bodies.size());
    }
    if (Result<> checked = check_all("velocities", velocities, max_speed); !checked) {
        return checked.error();
    }
    Result<> checked = check_ids(state_->space, bodies);
    if (checked) {
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            state_->space.fetch_ahead_of(bodies[i].index, false);
            give_velocity(state_->bodies, bodies[i].index, velocities[i]);
        }
    }
    return pass_on(checked);
}

} // namespace solid2d
