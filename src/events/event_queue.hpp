// Events and collisions: gathered as they happen, and published by each step.
#pragma once

#include "base/errors.hpp"
#include "space/space.hpp"

#include <functional>

namespace solid2d::detail {

/// Where, when and how hard two things met: the last fields of a Collision.
struct ContactPoint {
    Vec2 normal{};
    Vec2 point{};
    double time = 0;
    double speed = 0;
};

/// The speed of what closes by `distance` px in a move. A plain move has no `seconds`, and counts as taking the next
/// step's. Until then its speed is the distance, negated.
[[nodiscard]] inline double speed_of(double distance, double seconds) {
    const double size = smaller(larger(distance, 0.0) / (seconds > 0 ? seconds : 1), max_delta);
    return seconds > 0 ? size : 0 - size;
}

/// A contact between two bodies within a step. A crowd has thousands, so they become Collisions only if somebody asks.
struct BodyContact {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    ContactPoint contact;
};

/// The user value of a body that is gone, which a snapshot needs for the events that still name it.
struct DepartedValue {
    BodyId body{};
    std::optional<Property> value{};
};

struct Reports {
    std::vector<Event> events;
    std::vector<Collision> collisions; ///< In no order, with repeats, and either way round.
    std::vector<DepartedValue> values;

    void clear() {
        events.clear();
        collisions.clear();
        values.clear();
    }
};

[[nodiscard]] const Name& name_of(const Space& space, const Collider& collider);

class EventQueue {
public:
    using Callback = std::function<void(const Collision&)>;

    explicit EventQueue(const Space& space) : space_(space) {}

    void add_event(EventKind kind, std::uint32_t slot, const Collider& other, const ContactPoint& contact = {});
    void add_collision(std::uint32_t slot, const ColliderRef& other, const ContactPoint& contact);
    /// As it is given, for a pair that goes on overlapping.
    void add(const Collision& collision) { pending_.collisions.push_back(collision); }
    SOLID2D_HOT void add_contact(std::uint32_t a, std::uint32_t b, const ContactPoint& contact) {
        append_gently(contacts_) = {a, b, contact};
    }
    /// Puts the events that were added last in another order: `order[i]` is which of them is to be the i-th.
    void reorder_last_events(std::span<std::uint32_t> order);
    /// For a dynamic body whose sweep met a solid.
    void add_step_flags(std::uint32_t slot, MoveFlags flags) { step_flags_.emplace_back(space_.id_of(slot), flags); }

    /// Before a body is removed.
    void on_remove(std::uint32_t slot);

    void begin_step(std::uint64_t next_creation_order);
    /// Publishes what is pending, and then calls the callback for each collision.
    void end_step(double dt);
    /// These become what is pending, and nothing is published.
    void restore(const Reports& saved);

    [[nodiscard]] const Reports& pending() const { return pending_; }
    [[nodiscard]] const std::vector<Event>& events() const { return published_.events; }
    void list_collisions(std::vector<Collision>& out) const;
    // The same in two halves, of which the second costs far more. The first appends.
    void gather_collisions(std::vector<Collision>& out) const;
    void sort_collisions(std::vector<Collision>& collisions) const;
    [[nodiscard]] MoveFlags step_flags(BodyId body) const;

    [[nodiscard]] bool in_callback() const { return in_callback_; }
    [[nodiscard]] bool in_step() const { return in_step_; }
    void set_callback(Callback callback) {
        callback_ = callback ? std::make_shared<const Callback>(std::move(callback)) : nullptr;
    }

private:
    using FlagsOfBody = std::pair<BodyId, MoveFlags>;

    void for_each_call(auto&& visit) const;
    void make_calls();

    const Space& space_;
    Reports pending_;
    Reports published_;
    std::vector<BodyContact> contacts_;   ///< Of the last step...
    std::vector<FlagsOfBody> step_flags_; ///< ...as are these, by id.
    std::uint64_t created_by_step_ = 0;   ///< A body created since has taken the slot of one that `contacts_` means.
    std::shared_ptr<const Callback> callback_; ///< Shared with a call that is running, which may replace it.
    bool in_step_ = false;
    bool in_callback_ = false;
    std::vector<Collision> calls_;
};

} // namespace solid2d::detail
