// The order of a step.
#include "world/dynamics.hpp"
#include "world/state.hpp"

namespace solid2d {

using namespace detail;

namespace {

/// A character gets out of a solid by its own next move. Until then the overlap is reported every step.
bool report_solids_around(WorldState& world, std::uint32_t slot) {
    const Space& space = world.space;
    const Body& body = space.bodies[slot];
    CollisionFilter filter = CollisionFilter::blockers_of(body, slot);
    filter.kinds = {ColliderKind::solid};
    bool inside = false;
    space.for_each_obstacle({body.bounds()}, filter, [&](const Obstacle& obstacle) {
        const Separation separation = separation_of_shapes({body.shape, body.position}, obstacle.placed());
        if (separation.distance < -inside_depth) {
            inside = true;
            note_collision(world, slot, space.ref_at(obstacle, body.bounds().center()), separation.normal);
        }
    });
    return inside;
}

/// Judges the overlaps that came of adding, teleporting and changing bodies, all at once.
void judge_changes(WorldState& world) {
    const Space& space = world.space;
    std::vector<std::uint32_t>& characters = world.slots;
    characters.clear();
    world.unjudged.for_each([&](std::uint32_t slot) {
        const Body& body = space.bodies[slot];
        if (is_watched(world, slot)) {
            world.journal.add(slot, body.position, body.position, 1);
        }
        if (body.type == BodyType::character) {
            characters.push_back(slot);
        } else if (body.kind == ColliderKind::solid && body.type != BodyType::dynamic) {
            space.for_each_body({body.bounds()}, {.groups = {Group::characters}},
                                [&](std::uint32_t other) { characters.push_back(other); });
        }
    });
    sense(world);
    world.unjudged.clear();
    std::ranges::sort(characters);
    characters.erase(std::ranges::unique(characters).begin(), characters.end());
    for (const std::uint32_t slot : characters) {
        world.unjudged.set(slot, report_solids_around(world, slot));
    }
}

void report_leavers(WorldState& world) {
    const Aabb bounds = Aabb::of(*world.bounds);
    const auto check = [&](std::uint32_t slot) {
        Body& body = world.space.bodies[slot];
        if (const bool outside = !body.bounds().meets(bounds);
            std::exchange(body.outside, outside) != outside && outside) {
            note_event(world, EventKind::out_of_bounds, slot, {});
        }
    };
    world.characters.for_each(check);
    world.dynamics.for_each(check);
}

void publish(WorldState& world) {
    const Space& space = world.space;
    world.overlaps.for_each(space, [&](const Overlaps::Pair& pair) {
        const bool is_body = pair.key.sort == OverlapKey::Sort::body;
        world.pending.collisions.push_back({space.collider_of(space.ref_of(pair.key.a)),
                                            is_body ? space.collider_of(space.ref_of(pair.key.owner)) : pair.entered,
                                            {}});
    });
    world.published.events.swap(world.pending.events);
    world.published.collisions.swap(world.pending.collisions);
    world.pending.events.clear();
    world.pending.collisions.clear();
    world.pending.events.reserve(world.published.events.capacity());
    world.pending.collisions.reserve(world.published.collisions.capacity());
}

} // namespace

Result<> World::step(double dt) {
    WorldState& world = *state_;
    if (!valid_dt(dt)) {
        return out_of_range("dt", dt, 0, max_dt);
    }
    if (world.in_callback) {
        return bad_argument("step() cannot be called from the collision callback");
    }
    world.contacts.clear();
    world.births_by_step = world.next_creation_order;
    world.step_flags.clear();
    if (!world.unjudged.empty()) {
        if (is_being_filled(world)) {
            world.space.trim();
        }
        judge_changes(world);
    }
    if (dt > 0) {
        move_kinematics(world, dt);
        move_dynamics(world, dt);
        run_conveyors(world, dt);
    }
    if (world.bounds) {
        report_leavers(world);
    }
    std::ranges::sort(world.step_flags, {}, &std::pair<BodyId, MoveFlags>::first);
    publish(world);
    if (world.callback) {
        make_calls(world);
    }
    return {};
}

Result<MoveFlags> World::step_flags(BodyId body) const {
    if (!contains(body)) {
        return stale("body", body);
    }
    MoveFlags flags{.on_ground = ground_under(*state_, body.index).hit};
    // A body that crossed another made its sweep in several parts.
    for (const auto& [id, part] :
         std::ranges::equal_range(state_->step_flags, body, {}, &std::pair<BodyId, MoveFlags>::first)) {
        flags.collided = true;
        flags.hit_wall_x |= part.hit_wall_x;
        flags.hit_wall_y |= part.hit_wall_y;
        flags.hit_ceiling |= part.hit_ceiling;
        flags.stuck |= part.stuck;
    }
    return flags;
}

const std::vector<Event>& World::events() const {
    return state_->published.events;
}

void World::collisions(std::vector<Collision>& out) const {
    list_collisions(*state_, out);
}

Result<> World::on_collision(std::function<void(const Collision&)> callback) {
    if (state_->in_callback) {
        return bad_argument("on_collision() cannot be called from the collision callback");
    }
    state_->callback = std::move(callback);
    return {};
}

} // namespace solid2d
