// The outcome of a move, worked out without changing anything. Only the world acts on one.
#pragma once

#include "movement/sweeper.hpp"

namespace solid2d::detail {

/// A vector in the terms of Axes.
struct Offset {
    double side = 0;
    double up = 0;
};

/// The world's `up`, and the axis across it: right, or down the screen if `up` is left or right.
struct Axes {
    SOLID2D_HOT explicit Axes(Direction direction) : up(vector_of(direction)), side{std::abs(up.y), std::abs(up.x)} {}

    Vec2 up;
    Vec2 side;

    [[nodiscard]] SOLID2D_HOT Vec2 vector(double across, double upward) const { return side * across + up * upward; }
    [[nodiscard]] SOLID2D_HOT Offset offset(Vec2 v) const { return {dot(v, side), dot(v, up)}; }
};

struct Contact {
    double time = 0; ///< As a share of the whole move.
    Vec2 point;
    Vec2 normal;
    ColliderRef ref;
    double unspent = 0; ///< px that the rest of the move would have gone into the surface.
    double closing = 0; ///< px that a whole move at that pace would have.
};

struct Waypoint {
    Vec2 position;
    double time = 0;
};

struct MovePlan {
    explicit MovePlan(Vec2 from) : start(from), position(from) {}

    Vec2 start;
    Vec2 position;
    MoveFlags flags;
    JumpKind jump = JumpKind::none;
    std::int32_t wall = 0;
    double landing_speed = 0;
    std::optional<Vec2> slide_vector;
    Vec2 remainder;
    Vec2 ground_normal; ///< With `ground`, if flags.on_ground.
    ColliderRef ground;
    bool on_corner = false; ///< Of that ground, so the normal is the body's own.
    SmallList<Contact, HitList::capacity> hits;
    SmallList<Waypoint, 128> path; ///< After `start`; the last is `position`.

    /// A move stops when it could not record another hit, or another step up.
    [[nodiscard]] bool full() const { return hits.room() <= 1 || path.room() <= 6; }

    SOLID2D_HOT void go(Vec2 to, double time) {
        if (to != position) {
            position = to;
            path.push_back({to, time});
        }
    }

    /// Moves the end by a rounding error, without a new waypoint.
    SOLID2D_HOT void correct(Vec2 to) {
        if (path.empty()) {
            go(to, 1);
        } else {
            position = (path.end() - 1)->position = to;
        }
    }

    void record(const SweepResult& sweep, double time, Vec2 rest) {
        flags.collided = true;
        const double unspent = -dot(rest, sweep.normal);
        const double closing = time < 1 - 1e-9 ? unspent / (1 - time) : dot(start - position, sweep.normal);
        hits.push_back({time, sweep.point, sweep.normal, sweep.ref, unspent, larger(closing, 0.0)});
    }

    SOLID2D_HOT void stand_on(const SweepResult& sweep) {
        flags.on_ground = sweep.hit;
        ground_normal = sweep.normal;
        ground = sweep.ref;
        on_corner = !sweep.on_face;
    }

    void restart(Vec2 from) {
        start = position = from;
        flags = {};
        jump = JumpKind::none;
        wall = 0;
        landing_speed = 0;
        slide_vector.reset();
        remainder = {};
        hits.clear();
        path.clear();
    }
};

} // namespace solid2d::detail
