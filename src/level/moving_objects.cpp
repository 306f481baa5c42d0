#include "level/moving_objects.hpp"

#include "base/set_field.hpp"
#include "geometry/convex.hpp"
#include "level/words.hpp"

#include <algorithm>
#include <array>

namespace solid2d::detail {
namespace {

/// Seconds at each end of a path, in which to step on or off.
constexpr double lift_rest = 0.5;
constexpr double lift_tiles_a_second = 3;

/// By its plain name, or as `solid2d.NAME`. Null if there is none.
template <class Map> const typename Map::mapped_type* find_setting(const Map& map, std::string_view name) {
    const auto found = std::ranges::find_if(
        map, [&](const auto& entry) { return folded(entry.first) == name || is_setting(entry.first, name); });
    return found == map.end() ? nullptr : &found->second;
}

std::optional<std::size_t> path_object_of(const LevelObject& object) {
    const auto* targets = find_setting(object.references, "path");
    return targets == nullptr || targets->empty() ? std::nullopt : std::optional(targets->front());
}

bool is_drawn_as(const LevelData& level, std::size_t object, ObjectGeometry::Form form) {
    return level.object_models[object].geometry.form == form;
}

Result<> read_number(const Property* property, std::string_view name, double lowest, double highest, double& out) {
    Result<> read = property != nullptr ? convert_property(name, *property, out) : Result<>{};
    return !read || between(out, lowest, highest) ? std::move(read) : out_of_range(name, out, lowest, highest);
}

Result<> read_rail(const LevelData& level, ObjectCollider& collider) {
    const LevelObject& object = level.objects[collider.object];
    const std::optional<std::size_t> line = path_object_of(object);
    Rail rail{stops_of(level, collider.object), lift_tiles_a_second * level.tile_size.x};
    const auto fits = [](Vec2 point) { return within(point, max_coordinate); };
    if (rail.points.size() < 2) {
        return collider.angular_velocity != 0 ? Result<>{}
                                              : bad_data("it needs a property `path` that points at a polyline");
    }
    if (rail.points.size() > max_outline_points || !std::ranges::all_of(rail.points, fits)) {
        return bad_data("its path may have {} points, within +/-{} px", max_outline_points, max_coordinate);
    }
    rail.mode = line && is_drawn_as(level, *line, ObjectGeometry::Form::polygon) ? RailMode::loop : rail.mode;
    const Property* mode = find_setting(object.properties, "mode");
    const Property* wait = find_setting(object.properties, "wait");
    Result<> read = mode != nullptr ? set_value(rail.mode, "mode", "", {mode, 1}) : Result<>{};
    rail.wait = rail.mode == RailMode::loop ? 0 : lift_rest;
    read = read ? read_number(wait, "wait", 0, max_dt, rail.wait) : read;
    read = read ? read_number(find_setting(object.properties, "speed"), "speed", 0, max_speed, rail.speed) : read;
    if (read) {
        collider.first_wait = wait != nullptr ? rail.wait : lift_rest;
        collider.path = std::move(rail);
    }
    return read;
}

} // namespace

Result<std::vector<BodyRule>> parse_body_rules(const LevelOptions& options) {
    struct List {
        std::vector<std::string> LevelOptions::* selectors;
        const char* name;
        BodyType type;
    };
    static constexpr std::array lists{List{&LevelOptions::character, "character", BodyType::character},
                                      List{&LevelOptions::dynamic, "dynamic", BodyType::dynamic},
                                      List{&LevelOptions::lift, "lift", BodyType::kinematic},
                                      List{&LevelOptions::kinematic, "kinematic", BodyType::kinematic}};
    std::vector<BodyRule> rules;
    for (const List& list : lists) {
        for (const std::string_view text : options.*list.selectors) {
            const Result<LevelSelector> selector = LevelSelector::parse(text);
            if (!selector) {
                return at(list.name, selector.error());
            }
            const bool is_lift = list.selectors == &LevelOptions::lift;
            rules.push_back({selector.value(), {list.type, is_lift, format_text("--{} {}", list.name, text)}});
        }
    }
    return rules;
}

void assign_roles(LevelData& level, std::span<const BodyRule> rules) {
    // A rail often has its lift's name, or lies on its layer.
    std::vector<bool> is_a_rail(level.objects.size());
    for (std::size_t i = 0; i < level.objects.size() && !rules.empty(); ++i) {
        if (const std::optional<std::size_t> line = path_object_of(level.objects[i]); line && *line != i) {
            is_a_rail[*line] = true;
        }
    }
    for (const BodyRule& rule : rules) {
        for (std::size_t i = 0; i < level.objects.size(); ++i) {
            ObjectModel& model = level.object_models[i];
            if (!model.role && !is_a_rail[i] &&
                (rule.selector.matches(subject_of(level.objects[i], model)) ||
                 (model.geometry.has_extent() && rule.selector.matches(subject_of(level.layers[model.layer]))))) {
                model.role = rule.role;
            }
        }
    }
}

std::vector<Vec2> stops_of(const LevelData& level, std::size_t object) {
    const LevelObject& lift = level.objects[object];
    std::vector<Vec2> points;
    if (const std::optional<std::size_t> line = path_object_of(lift)) {
        points = level.objects[*line].path;
    } else if (!is_drawn_as(level, object, ObjectGeometry::Form::polygon) &&
               !is_drawn_as(level, object, ObjectGeometry::Form::polyline)) {
        points = lift.path;
        points.insert(points.begin(), lift.bounds.center());
    }
    const auto repeats = std::ranges::unique(points, [](Vec2 a, Vec2 b) { return extent(a - b) < 2 * min_size; });
    points.erase(repeats.begin(), repeats.end());
    const Vec2 first = points.empty() ? Vec2{} : points.front();
    std::ranges::for_each(points, [&](Vec2& point) { point = lift.position + (point - first); });
    return points;
}

void set_motion(const LevelData& level, ObjectCollider& collider, std::vector<std::string>& warnings) {
    const LevelObject& object = level.objects[collider.object];
    const std::optional<ObjectRole>& role = level.object_models[collider.object].role;
    const bool is_trigger = collider.kind == ColliderKind::trigger;
    if (role && role->type != BodyType::kinematic && collider.kind == ColliderKind::solid) {
        collider.type = role->type;
        return;
    }
    collider.angle = object.angle;
    collider.angular_velocity = collider.settings ? collider.settings->angular_velocity : 0;
    if (const Result<> read = role && role->is_lift ? read_rail(level, collider) : Result<>{}; !read) {
        warn(warnings,
             format_text("layer {q}, object {q} stays still: {}", object.layer, object.id, read.error().message));
    }
    if (!is_trigger && (collider.angular_velocity != 0 || (role && role->type == BodyType::kinematic))) {
        collider.type = BodyType::kinematic;
    }
}

} // namespace solid2d::detail
