#include "scene/navigators.hpp"

#include "base/errors.hpp"
#include "formats/json.hpp"
#include "scene/each_frame.hpp"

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

Result<Path> SceneNavigators::find_path(const World& world, const Action& action, double dt) {
    const Filter& filter = action.filter;
    const Key key{-1, 1.0 * filter.mask, filter.layer ? 1.0 * *filter.layer : -1, filter.triggers == true ? 1.0 : 0};
    Navigator& navigator =
        navigator_for(key, *action.shape, [&] { return Navigator(*action.shape, filter, hazards_); });
    const auto [from, to] = *action.find_path;
    return action.runner ? navigator.find_path(world, from, to, *action.runner, dt, {action.budget})
                         : navigator.find_path(world, from, to, {action.budget});
}

Result<> SceneNavigators::move(World& world, Roster& roster, Performer& performer,
                               std::span<const Action* const> actions, double dt) {
    const auto seek =
        std::find_if(actions.rbegin(), actions.rend(), [](const Action* a) { return a->seek.has_value(); });
    if (seek == actions.rend() || !world.contains(performer.id)) {
        return move_performer(world, performer, actions, dt);
    }
    const Result<std::optional<RunnerInput>> input = steer(world, roster, performer, **seek, dt);
    return input.ok() ? move_performer(world, performer, actions, dt, input.value()) : input.error();
}

Result<std::optional<RunnerInput>> SceneNavigators::steer(World& world, Roster& roster, const Performer& performer,
                                                          const Action& action, double dt) {
    using Steered = Result<std::optional<RunnerInput>>;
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
        const Result<> set = velocity ? world.set_velocity(performer.id, *velocity) : velocity.error();
        return set ? Steered(std::optional<RunnerInput>()) : set.error();
    }
    const Result<RunnerInput> input = navigator.steer(world, performer.id, target, *performer.runner, dt);
    return input ? Steered(std::optional(*input)) : input.error();
}

} // namespace solid2d::detail
