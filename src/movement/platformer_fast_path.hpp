// The tuned path for most of a platformer's frames: those in which it hits nothing, in the air or on a flat floor.
// One look at the rows of bits and at the bodies shows that, and then the frame needs no trace. The result is the
// general one.
#pragma once

#include "movement/platformer_velocity.hpp"
#include "space/surface.hpp"

#include <bit>

namespace solid2d::detail {

struct FastFrame {
    Vec2 position;
    Vec2 velocity;
    bool on_ground = false;
    JumpKind jumped = JumpKind::none;
    ColliderRef ground;
};

struct NoWalls {
    static bool touches(double /*side*/) { return false; }
    static double just_left() { return 0; }
};

/// Whether the input is only running and jumping.
[[nodiscard]] SOLID2D_HOT bool is_plain(const RunnerInput& input) {
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
    const std::uint64_t altered = bits(input.acceleration.x) | bits(input.acceleration.y) |
                                  (bits(input.gravity_scale) ^ bits(1)) | (bits(input.control) ^ bits(1));
    return altered == 0 && !input.dash && !input.grab && !input.drop && !input.displacement;
}

[[nodiscard]] inline bool is_plain(const Surface& surface) {
    return surface.grip == 1 && surface.spring == 0;
}

[[nodiscard]] SOLID2D_COLD inline bool is_plain_floor(const Space& space, TileProbe floor) {
    bool plain = true;
    for (std::int32_t column = floor.first_column; column <= floor.last_column; ++column) {
        plain = plain && is_plain(surface_of(space, {floor.layer, {column, floor.row}, true}));
    }
    return plain;
}

/// The flat of the shape must be clearly on the floor from start to end: an edge is for the general path to judge.
[[nodiscard]] SOLID2D_HOT bool stays_on(const Aabb& floor, const Body& body, Vec2 end) {
    const double least_overlap = smaller(smaller(body.position.x, end.x) + body.shape.b.x - floor.min.x,
                                         floor.max.x - larger(body.position.x, end.x) - body.shape.a.x);
    return body.position.y == floor.min.y - body.shape.bounds().max.y && least_overlap >= probe_length;
}

SOLID2D_HOT bool stays_on_tiles(const Space& space, const TileProbe& seen, const Body& body, FastFrame& frame) {
    const TileLayer& layer = space.tiles(seen.layer);
    const Aabb floor = layer.run_bounds(seen.row, seen.first_column, seen.last_column);
    const double middle = (larger(floor.min.x, body.shape.a.x + frame.position.x) +
                           smaller(floor.max.x, body.shape.b.x + frame.position.x)) *
                          0.5;
    frame.ground = {seen.layer, {layer.column_at(middle), seen.row}, true, ColliderKind::solid};
    return stays_on(floor, body, frame.position) && (!space.has_tile_surfaces || is_plain_floor(space, seen));
}

SOLID2D_HOT bool stays_on_body(const Space& space, std::uint32_t slot, const Body& body, FastFrame& frame) {
    const Body& floor = space.bodies[slot];
    frame.ground = space.ref_of(slot);
    return floor.shape.is_box() && !floor.is_mover() && blocking_kinds.has(floor.kind) &&
           frame.ground.side == Direction::up && stays_on(floor.bounds(), body, frame.position) &&
           (!space.has_body_surfaces || is_plain(surface_of(space, frame.ground)));
}

/// False if the frame needs plan_run(). `state` is then spoilt, so keep a copy.
SOLID2D_HOT bool plan_fast_frame(const Space& space, const Runner& runner, const RunnerInput& input, double dt,
                                 const Body& body, CollisionFilter filter, RunnerState& state, FastFrame& frame) {
    if (space.up != Direction::up || is_top_down(runner.mode) || state.climbing || state.busy || !is_plain(input) ||
        !state.has_gravity) {
        return false;
    }
    const Vec2 velocity = input.velocity ? *input.velocity : body.velocity;
    if (space.has_zones &&
        zone_in_frame(space, body.bounds(), {0, state.supported ? 0 : velocity.y}, dt, filter) != Zone{}) {
        return false;
    }
    adopt_settings(runner, state);
    filter.kinds.set(ColliderKind::ladder, state.uses_ladders);

    // The frame is worked out on the guess that nothing has changed underfoot, which the look then confirms.
    Offset speed{velocity.x, 0 - velocity.y};
    PlatformerVelocity velocity_rules(runner, input, dt, state, speed, {}, NoWalls{});
    velocity_rules.pressed = input.jump && !state.jump_was_down;
    state.jump_was_down = input.jump;
    const bool stands = velocity_rules.grounded = state.supported;
    if (stands) {
        if (speed.up > 0) {
            return false;
        }
        stand(runner, state, speed);
    }
    if (input.velocity && velocity_rules.pressed) {
        return false;
    }
    const Offset move =
        input.velocity ? take_velocity(state, speed, stands, dt) : velocity_rules.next_move(Axes(Direction::up));
    state.ground_velocity = {};
    const Vec2 delta{move.side, velocity_rules.grounded ? 0 : 0 - move.up};
    frame.position = body.position + delta;
    frame.velocity = {speed.side, 0 - speed.up};
    frame.on_ground = velocity_rules.grounded;
    frame.jumped = velocity_rules.jumped;

    const Aabb area = body.bounds().swept(delta).grown(2 * probe_length);
    const TileProbe seen = space.probe(area, filter);
    if (seen.sight == TileProbe::Sight::more || (seen.sight == TileProbe::Sight::floor && !stands)) {
        return false;
    }
    const std::uint32_t other = space.body_in(area, filter);
    if (!stands) {
        return other == no_index;
    }
    const bool leaves_cleanly = velocity_rules.grounded || (move.up > 2 * probe_length && speed.up > 0);
    if (!leaves_cleanly || body.shape.form != PieceForm::upright || body.shape.is_segment()) {
        return false;
    }
    if (seen.sight == TileProbe::Sight::floor) {
        return other == no_index && stays_on_tiles(space, seen, body, frame);
    }
    // One who presses down on a one-way may reach a ladder under it.
    return other < Space::several && stays_on_body(space, other, body, frame) &&
           (input.input_y <= 0 || frame.ground.kind == ColliderKind::solid);
}

} // namespace solid2d::detail
