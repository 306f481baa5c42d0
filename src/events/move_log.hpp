// The paths that bodies have just taken, from which trigger events are worked out.
#pragma once

#include "movement/plan.hpp"
#include "store/body_store.hpp"

#include <utility>

namespace solid2d::detail {

/// A straight stretch of a body's path, which ends after the share `time` of the move or step.
struct PathSegment {
    Vec2 from;
    Vec2 to;
    double time = 1;
    std::uint32_t slot = 0;
    std::uint32_t serial = 0;
};

/// A turn that a body made at an even pace, over the whole of the move or step.
struct Turn {
    std::uint32_t slot = 0;
    double degrees = 0;
};

/// Moves that count as made at the same time. They can be undone until the trigger tracker has seen them.
class MoveLog {
public:
    [[nodiscard]] std::span<const PathSegment> segments() const { return segments_; }
    [[nodiscard]] std::size_t size() const { return segments_.size(); }
    [[nodiscard]] bool empty() const { return segments_.empty() && turns_.empty(); }

    SOLID2D_HOT void add(std::uint32_t slot, Vec2 from, Vec2 to, double time) {
        const auto serial = static_cast<std::uint32_t>(segments_.size());
        append_gently(segments_) = {from, to, time, slot, serial};
    }

    /// A plan of the part of a step that lies between the shares `since` and `until`. Staying put is a segment too.
    void add(std::uint32_t slot, const MovePlan& plan, double since = 0, double until = 1) {
        Vec2 from = plan.start;
        for (const Waypoint& waypoint : plan.path) {
            add(slot, std::exchange(from, waypoint.position), waypoint.position,
                since + (until - since) * waypoint.time);
        }
        if (plan.path.empty() || plan.path.back().time < 1) {
            add(slot, from, from, until);
        }
    }

    [[nodiscard]] std::span<const Turn> turns() const { return turns_; }
    [[nodiscard]] double turn_of(std::uint32_t slot) const {
        const auto turn = std::ranges::lower_bound(turns_, slot, {}, &Turn::slot);
        return turn != turns_.end() && turn->slot == slot ? turn->degrees : 0;
    }
    /// Of a great many revolutions, only the last are kept.
    void add_turn(std::uint32_t slot, double degrees) {
        constexpr double most = 16 * 360;
        auto turn = std::ranges::lower_bound(turns_, slot, {}, &Turn::slot);
        turn = turn != turns_.end() && turn->slot == slot ? turn : turns_.insert(turn, {slot});
        degrees += turn->degrees;
        turn->degrees = std::abs(degrees) <= most ? degrees : std::copysign(most, degrees) + std::fmod(degrees, 360);
    }

    /// Takes back all moves but the first `size`.
    void undo(BodyStore& bodies, std::size_t size) {
        for (; segments_.size() > size; segments_.pop_back()) {
            bodies.place(segments_.back().slot, segments_.back().from);
        }
    }

    /// Brings each body's segments together.
    SOLID2D_COLD void sort() {
        std::ranges::sort(segments_, {}, [](const PathSegment& s) { return std::pair(s.slot, s.serial); });
    }
    void clear() {
        segments_.clear();
        turns_.clear();
    }

private:
    std::vector<PathSegment> segments_;
    std::vector<Turn> turns_; ///< By slot.
};

} // namespace solid2d::detail
