#include "check/game_parts.hpp"

#include "base/errors.hpp"
#include "level/moving_objects.hpp"

namespace solid2d::detail::checker {
namespace {

bool sounds_like_a_way(const Subject& subject) {
    return mentions(subject, {"door",   "gate",       "portal", "teleport", "warp",    "pipe",   "key",
                              "switch", "lever",      "button", "locked",   "break",   "crumbl", "destruct",
                              "spring", "trampoline", "bounce", "bouncy",   "jumppad", "cannon"});
}

bool sounds_like_a_ride(const Subject& subject) {
    return mentions(subject, {"lift", "elevator", "moving", "boat", "raft", "rope", "crate", "pushable"});
}

bool may_travel(const LevelData& level, std::size_t index, const ObjectCollider* collider) {
    const bool is_line = level.object_models[index].geometry.form == ObjectGeometry::Form::polyline;
    const auto has_path = [&](std::size_t target) { return level.objects[target].path.size() > 1; };
    const auto names_a_path = [&](const auto& reference) { return std::ranges::any_of(reference.second, has_path); };
    return (collider != nullptr ? collider->moves() : is_line) ||
           std::ranges::any_of(level.objects[index].references, names_a_path) || stops_of(level, index).size() > 1;
}

std::string words_for(const LevelData& level, const Source& source) {
    if (!source.object) {
        return format_text("the tile in {}, cell ({}, {})", layer_in_words(level.layers[*source.layer]),
                           source.cell->column, source.cell->row);
    }
    const LevelObject& object = level.objects[*source.object];
    const std::string& name = body_name_of(object);
    return name.empty() ? format_text("object {} in layer {q}", object.id, object.layer)
                        : format_text("{q} (object {})", name, object.id);
}

} // namespace

std::vector<GamePart> find_game_parts(const CheckContext& context, const Goals& goals) {
    const LevelData& level = context.data;
    std::vector<const ObjectCollider*> colliders(level.objects.size());
    for (const ObjectCollider& collider : level.colliders.objects) {
        colliders[collider.object] = &collider;
    }
    // A goal that is called a door does not lead to itself, and a rail is named by what runs on it.
    std::vector<bool> is_known(level.objects.size());
    for (const GoalReport& goal : goals.all()) {
        if (goal.source.object) {
            is_known[*goal.source.object] = true;
        }
    }
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        for (const auto& [property, targets] : level.objects[i].references) {
            for (const std::size_t target : targets) {
                is_known[target] = is_known[target] || level.objects[target].path.size() > 1;
            }
        }
        const ObjectCollider* collider = colliders[i];
        const bool is_played = collider != nullptr && ((collider->path && !context.top_down) ||
                                                       (collider->settings && collider->settings->spring > 0));
        is_known[i] = is_known[i] || is_played || level.spawn == i;
    }
    std::vector<GamePart> parts;
    const auto add = [&](const Thing& thing, bool travels) {
        if (thing.source.object ? !is_known[*thing.source.object] : !goals.any_touched(without_rim(thing.box))) {
            parts.push_back({thing.box, words_for(level, thing.source), travels});
        }
    };
    std::ranges::for_each(things_where(level, sounds_like_a_way), [&](const Thing& thing) { add(thing, false); });
    std::ranges::for_each(things_where(level, sounds_like_a_ride), [&](const Thing& thing) { add(thing, true); });
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        const LevelObject& object = level.objects[i];
        const bool travels = may_travel(level, i, colliders[i]);
        if (travels || !object.references.empty()) {
            add({Aabb::of(object.bounds), {.object = i}}, travels);
        }
    }
    return parts;
}

} // namespace solid2d::detail::checker
