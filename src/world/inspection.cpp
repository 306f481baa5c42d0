#include "world/inspection.hpp"

#include "world/state.hpp"

namespace solid2d::detail {

const Space& space_of(const World& world) {
    return WorldAccess::state(world).space;
}

const Lifecycle& lifecycle_of(const World& world) {
    return WorldAccess::state(world).bodies.lifecycle();
}

bool has_pending_events(const World& world) {
    return !WorldAccess::state(world).events.pending().events.empty();
}

bool is_in_callback(const World& world) {
    return WorldAccess::state(world).events.in_callback();
}

void collisions_but(const World& world, std::vector<Collision>& out,
                    const std::function<bool(const Collision&)>& drops) {
    const EventQueue& events = WorldAccess::state(world).events;
    out.clear();
    events.gather_collisions(out);
    std::erase_if(out, drops);
    events.sort_collisions(out);
}

bool is_unsettled(const World& world, BodyId body) {
    const WorldState& state = WorldAccess::state(world);
    return state.bodies[body.index].velocity != Vec2{} || state.bodies.runner_of(body.index).busy ||
           state.space.has_zones;
}

BodyLabel label_of(const World& world, BodyId body) {
    const WorldState& state = WorldAccess::state(world);
    const BodyExtras& extras = state.bodies.extras_of(body.index);
    BodyLabel label{state.space.id_of(body.index), extras.name, state.space.identities[body.index].user_data,
                    extras.user_value};
    if (extras.level != no_index) {
        label.level = static_cast<std::int32_t>(extras.level);
        label.object = colliders_of(*state.levels.slots()[extras.level].level).objects[extras.level_object].object;
        label.is_as_level_made_it = !state.bodies.snapshot_dirty().contains(body.index);
    }
    return label;
}

std::vector<BodyLabel> labels_of_living(const World& world) {
    std::vector<BodyId> bodies;
    world.bodies(bodies);
    std::vector<BodyLabel> labels;
    std::ranges::transform(bodies, std::back_inserter(labels), [&](BodyId body) { return label_of(world, body); });
    return labels;
}

std::vector<BodyLabel> labels_of_departed(const World& world) {
    const Reports& pending = WorldAccess::state(world).events.pending();
    std::map<BodyId, std::optional<Property>> values;
    for (const DepartedValue& departed : pending.values) {
        values[departed.body] = departed.value;
    }
    std::vector<BodyLabel> labels;
    const auto add = [&](const Collider& collider, const Name& name) {
        if (collider.body && !world.contains(collider.body)) {
            labels.push_back({collider.body, name, collider.user_data, values[collider.body]});
        }
    };
    for (const Event& event : pending.events) {
        add(event.a, event.a_name);
        add(event.b, event.b_name);
    }
    return labels;
}

const char* broken_invariant(const World& world) {
    const WorldState& state = WorldAccess::state(world);
    if (!state.log.empty() || state.pusher.has_work()) {
        return "no move is left half made between calls";
    }
    std::size_t pairs = 0;
    bool alive = true;
    state.triggers.pairs().for_each([&](const TriggerPairs::Pair& pair) {
        const OverlapKey& key = pair.key;
        ++pairs;
        alive = alive && state.space.identities[key.a].alive() &&
                (key.sort == OverlapKey::Sort::body ? state.space.identities[key.owner].alive()
                                                    : state.space.tile_layers[key.owner].tiles != nullptr);
    });
    if (!alive || pairs != state.triggers.pairs().size()) {
        return "each trigger pair is listed, and is of two things that exist";
    }
    return state.bodies.broken_invariant();
}

} // namespace solid2d::detail
