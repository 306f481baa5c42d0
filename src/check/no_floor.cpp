// A spawn that falls through what is drawn, because nobody said that it is solid.
#include "check/checks.hpp"
#include "level/advice.hpp"
#include "load/advise.hpp"

namespace solid2d::detail::checker {
namespace {

/// What loading would have said of the level, had its spawn been here.
std::optional<LevelFault> fault_from(const LevelData& level, Vec2 feet) {
    if (level.spawn && level.objects[*level.spawn].position == feet) {
        return level.fault;
    }
    if (level.layers.empty()) {
        return std::nullopt;
    }
    LevelData moved = level;
    moved.spawn = moved.objects.size();
    moved.objects.push_back({.position = feet, .bounds = {feet.x, feet.y, 0, 0}});
    moved.object_models.push_back({.geometry = {.place = Affine::shift(feet)}});
    const auto rules = std::make_shared<Rules>(moved, level.rules->user_rules());
    const Result<MadeColliders> made = make_colliders(moved, rules);
    return made ? find_fault(moved, *rules, made.value(), std::nullopt) : std::nullopt;
}

/// With no input, and so straight down.
bool falls_out(const CheckContext& context, Vec2 feet) {
    const Aabb body = context.body.moved(feet);
    const Aabb shaft{{body.min.x + inside_depth * 2, body.center().y},
                     {body.max.x - inside_depth * 2, context.map.max.y}};
    return shaft.min.y < shaft.max.y && !context.touches(shaft, blocking_kinds);
}

} // namespace

bool find_no_floor(const CheckContext& context, Report& report) {
    const std::optional<Vec2> feet = context.settings.spawn;
    if (context.top_down || !feet || !falls_out(context, *feet) ||
        context.suppressions.accept(FindingKind::no_floor, context.body.moved(*feet))) {
        return false;
    }
    const std::optional<LevelFault> fault = fault_from(context.data, *feet);
    if (!fault || fault->kind != LevelFault::Kind::no_floor) {
        return false;
    }
    report.findings.push_back(
        {FindingKind::no_floor, Severity::error, *feet, Source{.layer = fault->layer},
         "from the spawn, the player falls through this layer, which is drawn but not solid, and out of the map",
         "pass " + rule_in(Terms::command, fault->advice.option, fault->advice.selector)});
    report.notes.emplace_back("the level has no floor, so nothing else was checked");
    return true;
}

} // namespace solid2d::detail::checker
