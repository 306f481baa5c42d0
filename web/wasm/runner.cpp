// A runner's settings, and the fixed step.
#include "values.hpp"

#include "world/fixed_step_phases.hpp"

namespace solid2d::web {

using RunnerRef = Holder<Runner>*;
using FixedStepRef = Holder<FixedStep>*;

EXPORT(newRunner)() {
    return answer(hold(Runner()));
}

EXPORT(loadPreset)(RunnerRef runner) {
    const Result<Runner> preset = Runner::preset(In().take<std::string_view>());
    runner->value = preset.value_or(runner->value);
    return preset ? answer() : refuse(preset);
}

/// Calls `visit(field)` for the one at this place in Runner.
void with_tunable(std::size_t index, const auto& visit) {
    for_each_field<Runner>([&](auto field) { index-- == 0 ? visit(field) : void(); });
}

EXPORT(getTunable)(RunnerRef runner) {
    with_tunable(In().take<std::size_t>(), [&](auto field) { answer(field(runner->value)); });
    return Out::reply();
}

EXPORT(setTunable)(RunnerRef runner) {
    In in;
    with_tunable(in.take<std::size_t>(),
                 [&]<class Field>(Field field) { field(runner->value) = in.take<detail::ValueOf<Field, Runner>>(); });
    return answer();
}

EXPORT(setJump)(RunnerRef runner) {
    return relay(&runner->value, &Runner::set_jump);
}

EXPORT(validate)(RunnerRef runner) {
    return answer(runner->value.validate());
}

EXPORT(newFixedStep)() {
    In in;
    FixedStepOptions options;
    read_given(in, options.dt, options.max_steps);
    return answer(hold(FixedStep(options)));
}

EXPORT(beginAdvance)(WorldRef world) {
    const auto [clock, elapsed, buttons] = arguments<std::uintptr_t, double, std::uint32_t>();
    return answer(detail::FixedStepPhases::begin(held<FixedStep>(clock), world->value, elapsed, buttons));
}

EXPORT(beforeUpdate)(WorldRef world) {
    const auto [address, is_last] = arguments<std::uintptr_t, bool>();
    auto& clock = held<FixedStep>(address);
    return answer(detail::FixedStepPhases::dt(clock),
                  detail::FixedStepPhases::before_update(clock, world->value, is_last));
}

EXPORT(afterStep)(WorldRef world) {
    detail::FixedStepPhases::after_step(held<FixedStep>(In().take<std::uintptr_t>()), world->value);
    return answer();
}

EXPORT(keptCollisions)(WorldRef world) {
    held<FixedStep>(In().take<std::uintptr_t>()).collisions(world->value, scratch<Collision>());
    return answer(scratch<Collision>());
}

EXPORT(smoothPosition)(WorldRef world) {
    const auto [clock, body] = arguments<std::uintptr_t, BodyId>();
    return answer(held<FixedStep>(clock).position(world->value, body));
}

EXPORT(pressed)(FixedStepRef clock) {
    return answer(clock->value.pressed());
}

EXPORT(alpha)(FixedStepRef clock) {
    return answer(clock->value.alpha());
}

} // namespace solid2d::web
