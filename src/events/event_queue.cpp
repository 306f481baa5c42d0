#include "events/event_queue.hpp"

#include "space/queries.hpp"

#include <numeric>
#include <utility>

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

SOLID2D_COLD void sort_reports(const Space& space, std::span<Collision> collisions) {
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
}

/// Of the sorted reports of one pair the hardest is kept, or the first of those. A body that bounces keeps each bounce.
void drop_repeats(const Space& space, std::vector<Collision>& collisions) {
    const auto repeats = [&](const Collision& x, const Collision& y) {
        return ((x.a.body.index ^ y.a.body.index) | (x.b.body.index ^ y.b.body.index)) == 0 &&
               order_of(x.b) == order_of(y.b) &&
               (x.time == y.time || y.speed == 0 || !(bounces(space, x.a) || bounces(space, x.b)));
    };
    collisions.erase(std::ranges::unique(collisions, repeats).begin(), collisions.end());
}

/// Whether a collision between these is listed as it is, and whether it is listed the other way round. `b` is no_index
/// for a tile.
SOLID2D_HOT std::pair<bool, bool> calls_of(const Space& space, std::uint32_t a, std::uint32_t b) {
    const bool a_is_trigger = space.bodies[a].type == BodyType::trigger;
    const bool b_moves = b != no_index && space.bodies[b].is_mover();
    const bool b_is_older_trigger =
        a_is_trigger && b != no_index && space.bodies[b].type == BodyType::trigger && space.is_older(b, a);
    return {space.bodies[a].is_mover() || (a_is_trigger && !b_moves && !b_is_older_trigger),
            b_moves || b_is_older_trigger};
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
    if (in_step_ && !other.is_tile && contact.speed >= 0) {
        return add_contact(slot, other.owner, contact);
    }
    std::vector<Collision>& collisions = pending_.collisions;
    collisions.push_back(collision_of(space_.collider_of(space_.ref_of(slot)), space_.collider_of(other), contact));
    // A game that only moves and never steps must not fill its memory with the same few pairs.
    if (collisions.size() >= 1 << 16 && std::has_single_bit(collisions.size()) &&
        collisions.size() > 8 * space_.bodies.size()) [[unlikely]] {
        std::erase_if(collisions, [&](const Collision& c) { return !exists(space_, c.a) || !exists(space_, c.b); });
        sort_collisions(collisions);
    }
}

void EventQueue::reorder_last_events(std::span<std::uint32_t> order) {
    const std::span<Event> events = std::span(pending_.events).last(order.size());
    for (std::uint32_t first = 0; first < order.size(); ++first) {
        for (std::uint32_t place = first; order[place] != place;) {
            const std::uint32_t from = std::exchange(order[place], place);
            if (from != first) {
                std::swap(events[place], events[from]);
                place = from;
            }
        }
    }
}

/// Calls `visit(slot of a, make)` for each collision to be listed, in no order. `make()` returns it.
SOLID2D_HOT void EventQueue::for_each_call(auto&& visit) const {
    for (const Collision& c : published_.collisions) {
        if (exists(space_, c.a) && exists(space_, c.b)) {
            const auto [forward, backward] = calls_of(space_, c.a.body.index, c.b.body ? c.b.body.index : no_index);
            if (forward) {
                visit(c.a.body.index, [&] { return c; });
            }
            if (backward) {
                visit(c.b.body.index, [&] { return Collision{c.b, c.a, Vec2{} - c.normal, c.point, c.time, c.speed}; });
            }
        }
    }
    const auto is_still_there = [&](std::uint32_t slot) {
        return space_.identities[slot].alive() && space_.identities[slot].creation_order < created_by_step_;
    };
    const auto collider = [&](std::uint32_t slot) {
        return space_.collider_of({slot, {}, false, space_.bodies[slot].kind});
    };
    for (const BodyContact& c : contacts_) {
        if (is_still_there(c.a) && is_still_there(c.b)) {
            const auto [forward, backward] = calls_of(space_, c.a, c.b);
            const ContactPoint& at = c.contact;
            if (forward) {
                visit(c.a, [&] { return collision_of(collider(c.a), collider(c.b), at); });
            }
            if (backward) {
                visit(c.b, [&] {
                    return Collision{collider(c.b), collider(c.a), Vec2{} - at.normal, at.point, at.time, at.speed};
                });
            }
        }
    }
}

// A Collision is large, so each is written once, to the stretch of the list that is for its body and a few others.
SOLID2D_FLAT void EventQueue::list_collisions(std::vector<Collision>& out) const {
    constexpr std::size_t most_stretches = 4096;
    const std::size_t wanted = smaller(most_stretches, 2 * (published_.collisions.size() + contacts_.size()) + 1);
    const auto shift = std::bit_width(space_.bodies.size() / wanted);
    std::array<std::uint32_t, most_stretches + 1> places; // NOLINT(*-member-init)
    const std::span<std::uint32_t> next = std::span(places).first((space_.bodies.size() >> shift) + 2);
    std::ranges::fill(next, 0);
    for_each_call([&](std::uint32_t slot, const auto& /*make*/) { ++next[(slot >> shift) + 1]; });
    std::partial_sum(next.begin(), next.end(), next.begin());
    out.resize(next.back());
    for_each_call([&](std::uint32_t slot, const auto& make) { out[next[slot >> shift]++] = make(); });
    for (std::uint32_t first = 0; const std::uint32_t end : next) {
        if (end - first > 1) {
            sort_reports(space_, std::span(out).subspan(first, end - first));
        }
        first = end;
    }
    drop_repeats(space_, out);
}

void EventQueue::gather_collisions(std::vector<Collision>& out) const {
    for_each_call([&](std::uint32_t /*slot*/, const auto& make) { out.push_back(make()); });
}

void EventQueue::sort_collisions(std::vector<Collision>& collisions) const {
    sort_reports(space_, collisions);
    drop_repeats(space_, collisions);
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
    in_step_ = true;
    created_by_step_ = next_creation_order;
}

void EventQueue::end_step(double dt) {
    const auto settle_speed = [dt](auto& report) {
        report.speed = report.speed >= 0 ? report.speed : dt > 0 ? speed_of(-report.speed, dt) : 0;
    };
    std::ranges::for_each(pending_.events, settle_speed);
    std::ranges::for_each(pending_.collisions, settle_speed);
    if (!std::ranges::is_sorted(step_flags_, {}, &FlagsOfBody::first)) {
        std::ranges::sort(step_flags_, {}, &FlagsOfBody::first);
    }
    in_step_ = false;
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
