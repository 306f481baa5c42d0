#include "events/event_queue.hpp"

#include "space/queries.hpp"

namespace solid2d::detail {
namespace {

bool exists(const Space& space, const Collider& collider) {
    return collider.body ? space.contains(collider.body) : space.contains(collider.tile_layer);
}

Collision collision_of(const Collider& a, const Collider& b, const ContactPoint& contact) {
    return {a, b, contact.normal, contact.point, contact.time, contact.speed};
}

bool bounces(const Space& space, const Collider& collider) {
    const Body* body = space.contains(collider.body) ? &space.bodies[collider.body.index] : nullptr;
    return body != nullptr && body->type == BodyType::dynamic &&
           (body->response == Response::bounce || space.extras_of(*body).restitution > 0);
}

/// Of the reports of one pair the hardest is kept, or the first of those. A body that bounces keeps each bounce.
void sort_and_drop_repeats(const Space& space, std::vector<Collision>& collisions) {
    std::ranges::sort(collisions, [&](const Collision& x, const Collision& y) {
        if (x.a.body.index != y.a.body.index) {
            return x.a.body.index < y.a.body.index;
        }
        if (order_of(x.b) != order_of(y.b)) {
            return order_of(x.b) < order_of(y.b);
        }
        const bool in_time = bounces(space, x.a) || bounces(space, x.b);
        const auto rank = [in_time](const Collision& c) {
            return std::tuple(c.speed == 0, in_time ? 0 : -std::abs(c.speed), c.time, c.speed, c.normal.x, c.normal.y,
                              c.point.x, c.point.y, c.b.tile, c.a.user_data, c.b.user_data, c.a.kind);
        };
        return rank(x) < rank(y);
    });
    const auto repeats = [&](const Collision& x, const Collision& y) {
        return x.a.body.index == y.a.body.index && order_of(x.b) == order_of(y.b) &&
               (x.time == y.time || y.speed == 0 || !(bounces(space, x.a) || bounces(space, x.b)));
    };
    collisions.erase(std::ranges::unique(collisions, repeats).begin(), collisions.end());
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
        out.push_back(
            {collision.b, collision.a, Vec2{} - collision.normal, collision.point, collision.time, collision.speed});
    }
}

} // namespace

const Name& name_of(const Space& space, const Collider& collider) {
    if (collider.tile_layer && !collider.body) {
        return space.tiles(collider.tile_layer.index).name();
    }
    return space.extras_of(collider.body ? space.bodies[collider.body.index] : Body{}).name;
}

void EventQueue::add_event(EventKind kind, std::uint32_t slot, const Collider& other, const ContactPoint& contact) {
    const Collider own = space_.collider_of(space_.ref_of(slot));
    pending_.events.push_back({kind, own, other, name_of(space_, own), name_of(space_, other), contact.normal,
                               contact.point, contact.time, contact.speed});
}

void EventQueue::add_collision(std::uint32_t slot, const ColliderRef& other, const ContactPoint& contact) {

    std::vector<Collision>& collisions = pending_.collisions;
    collisions.push_back(collision_of(space_.collider_of(space_.ref_of(slot)), space_.collider_of(other), contact));
    // A game that only moves and never steps must not fill its memory with the same few pairs.
    if (collisions.size() >= 1 << 16 && std::has_single_bit(collisions.size()) &&
        collisions.size() > 8 * space_.bodies.size()) [[unlikely]] {
        std::erase_if(collisions, [&](const Collision& c) { return !exists(space_, c.a) || !exists(space_, c.b); });
        sort_and_drop_repeats(space_, collisions);
    }
}

void EventQueue::list_collisions(std::vector<Collision>& out) const {
    out.clear();
    gather_collisions(out);
    sort_collisions(out);
}

void EventQueue::gather_collisions(std::vector<Collision>& out) const {
    for (const Collision& collision : published_.collisions) {
        add_calls(space_, collision, out);
    }
    const auto is_still_there = [&](std::uint32_t slot) {
        return space_.identities[slot].alive() && space_.identities[slot].creation_order < created_by_step_;
    };
    for (const auto& [a, b, contact] : contacts_) {
        if (is_still_there(a) && is_still_there(b)) {
            add_calls(space_,
                      collision_of(space_.collider_of(space_.ref_of(a)), space_.collider_of(space_.ref_of(b)), contact),
                      out);
        }
    }
}

void EventQueue::sort_collisions(std::vector<Collision>& collisions) const {
    sort_and_drop_repeats(space_, collisions);
}

MoveFlags EventQueue::step_flags(BodyId body) const {
    MoveFlags flags;
    // A body that met another made its sweep in several parts.
    for (const auto& [id, part] : std::ranges::equal_range(step_flags_, body, {}, &FlagsOfBody::first)) {
        flags.collided = true;
        flags.hit_wall_x |= part.hit_wall_x;
        flags.hit_wall_y |= part.hit_wall_y;
        flags.hit_ceiling |= part.hit_ceiling;
        flags.stuck |= part.stuck;
    }
    return flags;
}

void EventQueue::on_remove(std::uint32_t slot) {
    if (const auto& value = space_.extras_of(space_.bodies[slot]).user_value; value && !pending_.events.empty()) {
        pending_.values.push_back({space_.id_of(slot), value});
    }
}

void EventQueue::begin_step(std::uint64_t next_creation_order) {
    contacts_.clear();
    step_flags_.clear();
    created_by_step_ = next_creation_order;
}

void EventQueue::end_step(double dt) {
    const auto settle_speed = [dt](auto& report) {
        report.speed = report.speed >= 0 ? report.speed : dt > 0 ? speed_of(-report.speed, dt) : 0;
    };
    std::ranges::for_each(pending_.events, settle_speed);
    std::ranges::for_each(pending_.collisions, settle_speed);
    std::ranges::sort(step_flags_, {}, &FlagsOfBody::first);
    std::swap(published_, pending_);
    pending_.clear();
    pending_.events.reserve(published_.events.capacity());
    pending_.collisions.reserve(published_.collisions.capacity());
    if (callback_) {
        make_calls();
    }
}

void EventQueue::restore(const Reports& saved) {
    pending_ = saved;
    const auto restamp = [this](auto& report) {
        space_.restamp(report.a);
        space_.restamp(report.b);
    };
    std::ranges::for_each(pending_.events, restamp);
    std::ranges::for_each(pending_.collisions, restamp);
    published_.clear();
    contacts_.clear();
    step_flags_.clear();
}

void EventQueue::make_calls() {
    list_collisions(calls_);
    // A guard, because a C++ game's callback may throw.
    const auto end_callback = [](EventQueue* queue) { queue->in_callback_ = false; };
    const std::unique_ptr<EventQueue, decltype(end_callback)> guard(this);
    in_callback_ = true;
    for (const Collision& collision : calls_) {
        if (const auto callback = callback_; callback && exists(space_, collision.a) && exists(space_, collision.b)) {
            (*callback)(collision);
        }
    }
}

} // namespace solid2d::detail
