// What a body that is steered with a platformer's runner remembers: its route, and how far along that it is.
#pragma once

#include "base/containers.hpp"

#include <solid2d/geometry.hpp>

namespace solid2d::detail {

/// A part of a route. It says what to press in terms of the body's state, so it can be played at any frame rate.
struct RouteStep {
    enum class Kind : std::uint8_t {
        go,   ///< Walks or climbs to `to`, and stops there.
        ride, ///< Stands on a lift.
        fall, ///< Only the stick.
        jump, ///< A press, and then the stick. So are the next two.
        drop,
        dash,
        climb, ///< On or off a ladder.
        scale, ///< Up a wall.
    };
    enum class End : std::uint8_t {
        ground,
        ladder, ///< It takes hold of one after `duration`.
        air,    ///< After `duration`, wherever that is.
        wall,   ///< At the first touch of one after `duration`.
    };
    static constexpr float never = 1e6;

    Kind kind = Kind::go;
    End end = End::ground;
    std::int8_t run = 0;    ///< The way of a run-up, which ends at `mark`.
    std::int8_t x = 0;      ///< The stick until `turn`...
    std::int8_t then_x = 0; ///< ...and after it.
    std::int8_t y = 0;
    bool crouch = false;
    // Seconds from the end of the run-up.
    float turn = never;
    float release = never; ///< Of the jump button.
    float duration = 0;
    float cue = -1; ///< If not negative, it sets out when `lift` is about so many seconds into its round.
    std::uint32_t from_lift = no_index; ///< The slot of the body that `mark` is measured from...
    std::uint32_t lift = no_index;      ///< ...and of the one that `to` is.
    double mark = 0;
    Vec2 to{}; ///< Where it comes to rest, if it ends on the ground or a ladder.

    [[nodiscard]] bool ends_at_rest() const { return end == End::ground || end == End::ladder; }
};

struct StepProgress {
    double elapsed = 0; ///< Seconds since the run-up ended.
    bool begun = false; ///< The run-up is over.
    bool pressed = false;
    bool flown = false; ///< It has left what it stood on.
};

struct Follower {
    std::vector<RouteStep> route; ///< What is left of it, with the last step first.
    StepProgress progress;
    bool proved = false;    ///< The steps up to the next rest have been rehearsed from the body's true state.
    bool wary = false;      ///< It stops wherever the route's links do, since hurrying failed.
    bool reaches = false;   ///< The route ends on the goal.
    bool irregular = false; ///< The game's frames are not of one length.
    double waited = 0;      ///< Seconds, for something on a rail.
    double review_left = 0; ///< Seconds until it looks for a better route.
    double time_left = 0;   ///< A route that takes clearly fewer seconds than this is a better one.
    Vec2 goal;
    std::uint32_t goal_lift = no_index;
    std::vector<std::uint32_t> avoided; ///< The names of the last few steps that could not be made.
};

} // namespace solid2d::detail
