#include "game/props.hpp"

#include "base/errors.hpp"
#include "command.hpp"
#include "geometry/math.hpp"
#include "level/model.hpp"
#include "level/words.hpp"

#include <algorithm>
#include <array>

namespace solid2d::cli {

namespace {

/// Seconds at each end of a path, in which to step on or off.
constexpr double lift_rest = 0.5;
constexpr double default_lift_tiles_a_second = 3;

std::optional<PropKind> kind_of(const LevelObject& object) {
    constexpr std::array<std::pair<std::string_view, PropKind>, 5> words{{{"lift", PropKind::lift},
                                                                          {"crate", PropKind::crate},
                                                                          {"coin", PropKind::coin},
                                                                          {"goal", PropKind::goal},
                                                                          {"exit", PropKind::goal}}};
    for (const auto& [word, kind] : words) {
        if (detail::folded(object.class_name) == word || detail::folded(object.name) == word) {
            return kind;
        }
    }
    return std::nullopt;
}

template <class Map> const typename Map::mapped_type* find_folded(const Map& map, std::string_view name) {
    const auto found = std::ranges::find(map, name, [](const auto& entry) { return detail::folded(entry.first); });
    return found == map.end() ? nullptr : &found->second;
}

/// An object with no area gets that of a tile, standing on it.
Shape shape_of(const LevelObject& object, Vec2 tile_size) {
    const Rect box = object.bounds;
    return box.width < detail::min_size || box.height < detail::min_size
               ? Shape::footprint(tile_size.x, tile_size.y)
               : Shape::box(box.x - object.position.x, box.y - object.position.y, box.width, box.height);
}

bool is_polygon(const Level& level, std::size_t object) {
    return detail::LevelAccess::data(level).object_models[object].geometry.form ==
           detail::ObjectGeometry::Form::polygon;
}

Lift lift_of(const Level& level, std::size_t index) {
    const LevelObject& object = level.objects()[index];
    std::vector<Vec2> points;
    bool loops = false;
    if (const auto* targets = find_folded(object.references, "path"); targets != nullptr && !targets->empty()) {
        points = level.objects()[targets->front()].path;
        loops = is_polygon(level, targets->front());
    } else if (!is_polygon(level, index)) {
        points = object.path;
        points.insert(points.begin(), detail::Aabb::of(object.bounds).center());
    }
    points.erase(std::unique(points.begin(), points.end()), points.end());

    const Property* property = find_folded(object.properties, "speed");
    const double* given = property != nullptr ? std::get_if<double>(property) : nullptr;
    const double speed = given != nullptr ? *given : default_lift_tiles_a_second * level.tile_size().x;
    if (points.size() < 2 || (property != nullptr && given == nullptr) || speed <= 0 ||
        !detail::within(speed, max_speed)) {
        warn("the lift " + detail::in_quotes(prop_name(object)) +
             " stays still: it needs a property `path` that points at a polyline, and its `speed`, if it has one, "
             "must be a number above 0");
        return {};
    }
    const Vec2 shift = object.position - points.front();
    std::ranges::for_each(points, [&](Vec2& point) { point += shift; });
    return {std::move(points), loops, speed};
}

} // namespace

Lift::Lift(std::vector<Vec2> stops, bool loops, double speed)
    : stops_(std::move(stops)), loops_(loops), speed_(speed), wait_(lift_rest) {}

Vec2 Lift::steer(Vec2 position, double dt) {
    if (stops_.empty() || wait_ > dt / 2) {
        wait_ -= dt;
        return {};
    }
    const Vec2 left = stops_[to_] - position;
    if (detail::length(left) > speed_ * dt) {
        // Not from `left`, whose rounding would change the velocity, and so lengthen a recording, in every frame.
        const Vec2 leg = stops_[to_] - stops_[from_];
        return leg * (speed_ / std::max(detail::length(leg), detail::eps));
    }
    start_next_leg();
    return left / dt;
}

void Lift::start_next_leg() {
    const int count = static_cast<int>(stops_.size());
    if (!loops_ && to_ == (direction_ > 0 ? count - 1 : 0)) {
        direction_ = -direction_;
        wait_ = lift_rest;
    }
    from_ = std::exchange(to_, (to_ + direction_ + count) % count);
}

void Lift::turn_back() {
    std::swap(from_, to_);
    direction_ = -direction_;
}

std::string prop_name(const LevelObject& object) {
    return (object.class_name.empty() ? object.name : object.class_name) + "#" + object.id;
}

std::vector<Prop> props_of(const Level& level) {
    std::vector<bool> has_collider(level.objects().size());
    for (const detail::ObjectCollider& collider : detail::colliders_of(level).objects) {
        has_collider[collider.object] = true;
    }
    std::vector<Prop> props;
    for (std::size_t index = 0; index < level.objects().size(); ++index) {
        const LevelObject& object = level.objects()[index];
        const std::optional<PropKind> kind = kind_of(object);
        if (!kind || has_collider[index]) {
            continue;
        }
        const BodyType type = kind == PropKind::lift    ? BodyType::kinematic
                              : kind == PropKind::crate ? BodyType::dynamic
                                                        : BodyType::trigger;
        props.push_back({*kind,
                         index,
                         {.type = type,
                          .position = object.position,
                          .shape = shape_of(object, level.tile_size()),
                          .name = prop_name(object),
                          .pushable = kind == PropKind::crate},
                         kind == PropKind::lift ? lift_of(level, index) : Lift()});
    }
    return props;
}

} // namespace solid2d::cli
