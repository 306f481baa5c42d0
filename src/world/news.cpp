// Events and collisions: gathering them, and listing them by the rules of the callback.
#include "space/queries.hpp"
#include "world/state.hpp"

namespace solid2d::detail {
namespace {

bool exists(const Space& space, const Collider& collider) {
    return collider.body ? space.contains(collider.body) : space.contains(collider.tile_layer);
}

void sort_and_drop_repeats(std::vector<Collision>& collisions) {
    const auto pair = [](const Collision& c) { return std::pair(c.a.body.index, order_of(c.b)); };
    std::ranges::sort(collisions, [&](const Collision& x, const Collision& y) {
        if (x.a.body.index != y.a.body.index) {
            return x.a.body.index < y.a.body.index;
        }
        // Of two reports of one pair, that with a normal says more.
        const auto rank = [](const Collision& c) {
            return std::tuple(order_of(c.b), c.normal == Vec2{}, c.normal.x, c.normal.y, c.b.tile, c.a.user_data,
                              c.b.user_data, c.a.kind);
        };
        return rank(x) < rank(y);
    });
    collisions.erase(std::ranges::unique(collisions, {}, pair).begin(), collisions.end());
}

/// Adds the calls that one collision makes: none, one or two.
void add_calls(const Space& space, Collision collision, std::vector<Collision>& out) {
    if (!exists(space, collision.a) || !exists(space, collision.b)) {
        return;
    }
    const Body& a = space.bodies[collision.a.body.index];
    const Body* b = collision.b.body ? &space.bodies[collision.b.body.index] : nullptr;
    const bool b_moves = b != nullptr && b->is_mover();
    const bool b_is_older_trigger =
        b != nullptr && b->type == BodyType::trigger && space.is_older(collision.b.body.index, collision.a.body.index);
    const bool a_is_trigger = a.type == BodyType::trigger;
    if (a.is_mover() || (a_is_trigger && !b_moves && !b_is_older_trigger)) {
        out.push_back(collision);
    }
    if (b_moves || (a_is_trigger && b_is_older_trigger)) {
        out.push_back({collision.b, collision.a, Vec2{} - collision.normal});
    }
}

} // namespace

const Name& name_of(const Space& space, const Collider& collider) {
    if (collider.tile_layer && !collider.body) {
        return space.tiles(collider.tile_layer.index).name();
    }
    return space.extras_of(collider.body ? space.bodies[collider.body.index] : Body{}).name;
}

void note_event(WorldState& world, EventKind kind, std::uint32_t slot, const Collider& other) {
    const Collider own = world.space.collider_of(world.space.ref_of(slot));
    world.pending.events.push_back({kind, own, other, name_of(world.space, own), name_of(world.space, other)});
}

void note_collision(WorldState& world, std::uint32_t slot, const ColliderRef& other, Vec2 normal) {
    const Space& space = world.space;
    std::vector<Collision>& collisions = world.pending.collisions;
    collisions.push_back({space.collider_of(space.ref_of(slot)), space.collider_of(other), normal});
    // A game that only moves and never steps must not fill its memory with the same few pairs.
    if (collisions.size() >= 1 << 16 && std::has_single_bit(collisions.size()) &&
        collisions.size() > 8 * space.bodies.size()) [[unlikely]] {
        std::erase_if(collisions, [&](const Collision& c) { return !exists(space, c.a) || !exists(space, c.b); });
        sort_and_drop_repeats(collisions);
    }
}

void list_collisions(const WorldState& world, std::vector<Collision>& out) {
    const Space& space = world.space;
    out.clear();
    for (const Collision& collision : world.published.collisions) {
        add_calls(space, collision, out);
    }
    const auto is_still_there = [&](std::uint32_t slot) {
        return space.identities[slot].alive() && space.identities[slot].creation_order < world.births_by_step;
    };
    for (const auto& [a, b, normal] : world.contacts) {
        if (is_still_there(a) && is_still_there(b)) {
            add_calls(space, {space.collider_of(space.ref_of(a)), space.collider_of(space.ref_of(b)), normal}, out);
        }
    }
    sort_and_drop_repeats(out);
}

void make_calls(WorldState& world) {
    list_collisions(world, world.calls);
    // A guard, because a C++ game's callback may throw.
    const auto end_callback = [](WorldState* state) { state->in_callback = false; };
    const std::unique_ptr<WorldState, decltype(end_callback)> guard(&world);
    world.in_callback = true;
    for (const Collision& collision : world.calls) {
        if (exists(world.space, collision.a) && exists(world.space, collision.b)) {
            world.callback(collision);
        }
    }
}

} // namespace solid2d::detail
