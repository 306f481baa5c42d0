#include "game/props.hpp"

#include "geometry/math.hpp"
#include "level/colliders.hpp"
#include "level/words.hpp"

#include <array>

namespace solid2d::cli {

namespace {

std::optional<PropKind> kind_of(const LevelObject& object) {
    constexpr std::array<std::pair<std::string_view, PropKind>, 5> words{{{"crate", PropKind::crate},
                                                                          {"coin", PropKind::coin},
                                                                          {"goal", PropKind::goal},
                                                                          {"exit", PropKind::goal},
                                                                          {"chaser", PropKind::chaser}}};
    for (const auto& [word, kind] : words) {
        if (detail::folded(object.class_name) == word || detail::folded(object.name) == word) {
            return kind;
        }
    }
    return std::nullopt;
}

/// An object with no area gets that of a tile, standing on it.
Shape shape_of(const LevelObject& object, Vec2 tile_size) {
    const Rect box = object.bounds;
    return box.width < detail::min_size || box.height < detail::min_size
               ? Shape::footprint(tile_size.x, tile_size.y)
               : Shape::box(box.x - object.position.x, box.y - object.position.y, box.width, box.height);
}

} // namespace

bool is_chaser(const LevelObject& object) {
    return kind_of(object) == PropKind::chaser;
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
        props.push_back({*kind,
                         index,
                         {.type = kind == PropKind::crate ? BodyType::dynamic : BodyType::trigger,
                          .position = object.position,
                          .shape = shape_of(object, level.tile_size()),
                          .name = prop_name(object),
                          .pushable = kind == PropKind::crate}});
    }
    return props;
}

} // namespace solid2d::cli
