#include "scene/navigators.hpp"

#include "base/errors.hpp"
#include "formats/json.hpp"

namespace solid2d::detail {

Navigator& SceneNavigators::navigator_for(Key key, const Shape& shape, auto&& make) {
    constexpr std::size_t most_kept = 32;
    for (const Piece& piece : shape.pieces()) {
        key.insert(key.end(), {static_cast<double>(piece.points.size()), piece.radius});
        for (const Vec2 point : piece.points) {
            key.insert(key.end(), {point.x, point.y});
        }
    }
    if (const auto found = navigators_.find(key); found != navigators_.end()) {
        return found->second;
    }
    if (navigators_.size() == most_kept) {
        navigators_.clear();
    }
    return navigators_.emplace(std::move(key), make()).first->second;
}

Result<Path> SceneNavigators::find_path(const World& world, const Action& action) {
    const Filter& filter = action.filter;
    const Key key{-1, 1.0 * filter.mask, filter.layer ? 1.0 * *filter.layer : -1, filter.triggers == true ? 1.0 : 0};
    return navigator_for(key, *action.shape, [&] { return Navigator(*action.shape, filter, hazards_); })
        .find_path(world, action.find_path->from, action.find_path->to, {action.budget});
}

Result<Action> SceneNavigators::steer(const World& world, Roster& roster, const Performer& performer,
                                      const Action& action, double dt) {
    const BodyDef body = world.describe(performer.id).value();
    const bool runs = performer.runner && body.type == BodyType::character;
    if (runs ? action.speed.has_value() : !action.speed || body.type != BodyType::dynamic) {
        return bad_argument("\"seek\" needs a character with a \"runner\", or else a dynamic body and a \"speed\"");
    }
    Vec2 target = action.seek->point;
    if (!action.seek->body.empty()) {
        const Performer* sought = roster.find(action.seek->body);
        if (sought == nullptr) {
            return bad_argument("\"seek\": there is no body {}", json_string(action.seek->body));
        }
        target = world.contains(sought->id) ? world.position(sought->id).value() : body.position;
    }
    Navigator& navigator = navigator_for({1.0 * body.report_mask, 1.0 * body.mask, 1.0 * body.layer, 0}, body.shape,
                                         [&] { return Navigator::for_body(world, performer.id, hazards_).value(); });
    if (!runs) {
        const Result<Vec2> velocity = navigator.steer(world, performer.id, target, *action.speed, dt);
        return velocity ? Result<Action>(Action{.velocity = *velocity}) : velocity.error();
    }
    const Result<RunnerInput> input = navigator.steer(world, performer.id, target, *performer.runner, dt);
    return input ? Result<Action>(Action{.input_x = input->input_x, .input_y = input->input_y}) : input.error();
}

} // namespace solid2d::detail
