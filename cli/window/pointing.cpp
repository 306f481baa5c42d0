#include "window/pointing.hpp"

#include "base/description.hpp"
#include "base/errors.hpp"

#include <cmath>

namespace solid2d::cli {

namespace {

constexpr std::size_t most_named = 4;

std::string describe(const World& world, const Collider& collider) {
    const std::string name(world.name(collider).value().view());
    std::string text(detail::word_for(collider.kind));
    if (collider.body) {
        const BodyType type = world.describe(collider.body).value().type;
        text = type == BodyType::static_ ? text + " object" : std::string(detail::word_for(type)) + " body";
        text += name.empty() ? "" : " " + detail::in_quotes(name);
    } else {
        text += detail::format_text(" tile {} on layer {q}, column {}, row {}", collider.tile, name,
                                    collider.cell.column, collider.cell.row);
    }
    const std::string rule = world.rule(collider).value();
    return text + "\n  rule: " + (rule.empty() ? "none; added by play" : rule);
}

} // namespace

std::string describe_point(const World& world, Vec2 point, double reach) {
    std::vector<Collider> colliders;
    std::string text = "at " + detail::text(Vec2{std::floor(point.x), std::floor(point.y)});
    const Rect around{point.x - reach, point.y - reach, 2 * reach, 2 * reach};
    if (!world.query_point(point, colliders) || (colliders.empty() && !world.query_box(around, colliders)) ||
        colliders.empty()) {
        return text + ": no collider";
    }
    for (const Collider& collider : std::span(colliders).first(std::min(colliders.size(), most_named))) {
        text.append("\n").append(describe(world, collider));
    }
    if (colliders.size() > most_named) {
        text += detail::format_text("\nand {} more", colliders.size() - most_named);
    }
    return text;
}

} // namespace solid2d::cli
