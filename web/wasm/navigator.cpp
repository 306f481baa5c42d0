// Paths, steering and line of sight.
#include "values.hpp"

#include <algorithm>

namespace solid2d::web {

EXPORT(newNavigator)() {
    const auto [shape, filter, hazards] = arguments<Shape, Filter, Hazards>();
    return answer(hold(Navigator(shape, filter, hazards)));
}

/// Replaces one that JavaScript has made.
EXPORT(navigatorFor)(WorldRef world) {
    const auto [body, navigator, hazards] = arguments<BodyId, std::uintptr_t, Hazards>();
    Result<Navigator> made = Navigator::for_body(world->value, body, hazards);
    if (!made) {
        return refuse(made);
    }
    held<Navigator>(navigator) = std::move(made).value();
    return answer();
}

EXPORT(findPath)(WorldRef world) {
    const auto [navigator, from, to, options] = arguments<std::uintptr_t, Vec2, Vec2, PathOptions>();
    return answer(held<Navigator>(navigator).find_path(world->value, from, to, options));
}

EXPORT(findRoute)(WorldRef world) {
    const auto [navigator, from, to, runner, dt, options] =
        arguments<std::uintptr_t, Vec2, Vec2, std::uintptr_t, double, PathOptions>();
    return answer(held<Navigator>(navigator).find_path(world->value, from, to, held<Runner>(runner), dt, options));
}

EXPORT(steerVelocities)(WorldRef world) {
    const auto [navigator, bodies, target, speed, dt] =
        arguments<std::uintptr_t, std::span<const BodyId>, Vec2, double, double>();
    const Result<> steered = held<Navigator>(navigator).steer_many(world->value, bodies, target, speed, dt,
                                                                   Out().packed<Vec2>(bodies.size()));
    return steered ? Out::reply() : refuse(steered);
}

EXPORT(steerRunners)(WorldRef world) {
    const auto [navigator, bodies, target, runner, dt] =
        arguments<std::uintptr_t, std::span<const BodyId>, Vec2, std::uintptr_t, double>();
    const std::span inputs = scratch<RunnerInput>(bodies.size());
    const Result<> steered =
        held<Navigator>(navigator).steer_many(world->value, bodies, target, held<Runner>(runner), dt, inputs);
    if (!steered) {
        return refuse(steered);
    }
    Out out;
    std::ranges::transform(inputs, out.packed<double>(inputs.size()).begin(), &RunnerInput::input_x);
    std::ranges::transform(inputs, out.packed<double>(inputs.size()).begin(), &RunnerInput::input_y);
    for (const auto button : {&RunnerInput::jump, &RunnerInput::dash, &RunnerInput::grab, &RunnerInput::drop}) {
        std::ranges::transform(inputs, out.packed<double>(inputs.size()).begin(), button);
    }
    return Out::reply();
}

EXPORT(canSee)(WorldRef world) {
    const auto [navigator, a, b] = arguments<std::uintptr_t, BodyId, BodyId>();
    return answer(held<Navigator>(navigator).can_see(world->value, a, b));
}

} // namespace solid2d::web
