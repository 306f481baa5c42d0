#include "movement/abilities/knocks.hpp"

#include "base/decay.hpp"
#include "movement/contact_response.hpp"
#include "space/queries.hpp"

namespace solid2d::detail {
namespace {

/// A knock that has no farther than this to go ends there.
constexpr double last_stretch = 1.0 / 64;

void launch(PlatformerFrame& frame, double upward) {
    RunnerState& state = frame.state;
    frame.speed.up = upward;
    state.launched = true;
    state.supported = state.can_cut = frame.plan.flags.on_ground = false;
    state.coyote_left = 0;
}

/// The velocity off the first spring that was hit, or zero.
Vec2 spring_hit(const Space& space, const MovePlan& plan, auto&& counts) {
    for (const Contact& hit : plan.hits) {
        if (const double spring = surface_of(space, hit.ref).spring; spring > 0 && counts(hit.normal)) {
            return hit.normal * spring;
        }
    }
    return {};
}

} // namespace

Vec2 drift(Vec2& impulse, Vec2 acceleration, double drag, double dt) {
    // What the game is still building up does not decay meanwhile.
    const double strength = dot(acceleration, acceleration);
    const Vec2 driven = strength > eps ? acceleration * (larger(dot(impulse, acceleration), 0.0) / strength) : Vec2{};
    const Vec2 loose = impulse - driven;
    const Decay faded = decay(drag, dt);
    const bool ends = drag > 0 && extent(loose) * faded.left <= last_stretch * drag;
    impulse = limited_speed(driven + acceleration * dt + (ends ? Vec2{} : loose * faded.left));
    return (driven + acceleration * (dt / 2)) * dt + (ends ? loose / drag : loose * faded.travel);
}

void take_launch(PlatformerFrame& frame) {
    const Offset knock = frame.axes.offset(frame.state.impulse);
    frame.state.impulse = frame.axes.side * knock.side;
    if (knock.up > 0) {
        // A fall takes nothing from it.
        launch(frame, larger(frame.speed.up, 0.0) + knock.up);
    } else {
        frame.speed.up += knock.up;
    }
}

Surface surface_underfoot(const PlatformerFrame& frame) {
    const Space& space = frame.sweeper.space;
    if (!frame.grounded() || !(space.has_tile_surfaces || space.has_body_surfaces)) [[likely]] {
        return {};
    }
    const Aabb bounds = frame.bounds_at(frame.plan.position);
    return surface_of(space, under_middle(space, bounds, frame.sweeper.filter(), frame.plan.ground));
}

void bounce_off_spring(PlatformerFrame& frame) {
    const Space& space = frame.sweeper.space;
    if (!space.has_tile_surfaces && !space.has_body_surfaces) [[likely]] {
        return;
    }
    const double underfoot = surface_underfoot(frame).spring;
    const auto is_not_ground = [&](Vec2 normal) { return !frame.grounded() || !frame.mover.walkable(normal); };
    const Vec2 facing = frame.plan.on_corner ? frame.axes.up : frame.plan.ground_normal;
    const Vec2 velocity = underfoot > 0 ? facing * underfoot : spring_hit(space, frame.plan, is_not_ground);
    if (velocity == Vec2{}) {
        return;
    }
    const Offset leaving = frame.axes.offset(velocity);
    frame.state.interrupt();
    frame.state.refill();
    frame.state.impulse = leaving.side == 0 ? frame.state.impulse : frame.axes.side * leaving.side;
    if (leaving.up > 0 || (leaving.up < 0 && !frame.grounded())) {
        launch(frame, leaving.up);
    }
}

void bounce_off_spring(const Space& space, const MovePlan& plan, RunnerState& state) {
    if (const Vec2 velocity = spring_hit(space, plan, [](Vec2) { return true; }); velocity != Vec2{}) {
        state.interrupt();
        state.impulse = velocity;
    }
}

} // namespace solid2d::detail
