// The keys of a scene file, which its reader and its writer share. Each function calls `visit(key, member)` for the
// plain fields of one kind of object, where `std::invoke(member, object)` is the field.
#pragma once

#include "base/description.hpp"
#include "scene/model.hpp"

#include <algorithm>
#include <functional>

namespace solid2d::detail {

using LayersByName = decltype(LevelPlacement::layer_by_name);

template <class Field> consteval bool is_one_of(std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), Field::name) != names.end();
}

/// `Body` is BodyDef or BodyChange.
template <class Body, class Visit> void body_keys(const Visit& visit) {
    for_each_field<Body>([&]<class Field>(Field field) {
        if constexpr (Field::name == "position") {
            visit("at", field);
        } else if constexpr (Field::name == "response" && std::is_same_v<Body, BodyChange>) {
            visit("set_response", field); // In an action, "response" is that of its move.
        } else if constexpr (!is_one_of<Field>({"name", "shape", "parent", "user_data"})) {
            visit(Field::name.data(), field);
        }
    });
}

template <class Field>
concept InAction = is_optional<ValueOf<Field, Action>>;

/// Those of a RunnerInput that an Action has an optional of the same name for.
template <class Visit> void input_keys(const Visit& visit) {
    for_each_field<RunnerInput>([&]<class Field>(Field field) {
        if constexpr (InAction<Field>) {
            visit(Field::name.data(), field);
        }
    });
}

template <class Visit> void body_action_keys(const Visit& visit) {
    visit("move", &Action::move);
    visit("response", &Action::response);
    input_keys(visit);
    visit("seek", &Action::seek);
    visit("speed", &Action::speed);
    visit("teleport", &Action::teleport);
    visit("move_to", &Action::move_to);
    visit("parent", &Action::parent);
    visit("impulse", &Action::impulse);
    visit("refill", &Action::refill);
    visit("drop", &Action::drop);
    visit("remove", &Action::remove);
}

template <class Visit> void world_action_keys(const Visit& visit) {
    visit("save", &Action::save);
    visit("restore", &Action::restore);
    visit("query", &Action::query);
    visit("cast", &Action::cast);
    visit("find_path", &Action::find_path);
    visit("budget", &Action::budget);
}

template <class Visit> void filter_keys(const Visit& visit) {
    visit("mask", &Filter::mask);
    visit("layer", &Filter::layer);
    visit("triggers", &Filter::triggers);
}

template <class Visit> void settings_keys(const Visit& visit) {
    visit("gravity", &SceneSettings::gravity);
    visit("up", &SceneSettings::up);
    visit("bounds", &SceneSettings::bounds);
}

template <class Visit> void tiles_keys(const Visit& visit) {
    visit("origin", &SceneTiles::origin);
    visit("layer", &SceneTiles::layer);
    visit("mask", &SceneTiles::mask);
}

template <class Visit> void tile_keys(const Visit& visit) {
    for_each_field<TileDef>([&]<class Field>(Field field) {
        if constexpr (!is_one_of<Field>({"id", "shape", "properties"})) {
            visit(Field::name.data(), field);
        }
    });
}

template <class Visit> void level_option_keys(const Visit& visit) {
    visit("solid", &LevelOptions::solid);
    visit("one_way", &LevelOptions::one_way);
    visit("ladder", &LevelOptions::ladder);
    visit("trigger", &LevelOptions::trigger);
    visit("trigger_per_cell", &LevelOptions::trigger_per_cell);
    visit("ignore", &LevelOptions::ignore);
    visit("lift", &LevelOptions::lift);
    visit("kinematic", &LevelOptions::kinematic);
    visit("dynamic", &LevelOptions::dynamic);
    visit("character", &LevelOptions::character);
    visit("allow_unmatched", &LevelOptions::allow_unmatched);
    visit("hazard", &LevelOptions::hazard);
    visit("level", &LevelOptions::level);
    visit("collision", &LevelOptions::collision);
    visit("project", &LevelOptions::project);
    visit("rules", &LevelOptions::rules);
}

template <class Visit> void placement_keys(const Visit& visit) {
    visit("offset", &LevelPlacement::offset);
    visit("layer", &LevelPlacement::layer);
    visit("mask", &LevelPlacement::mask);
    visit("layer_by_name", &LevelPlacement::layer_by_name);
}

} // namespace solid2d::detail
