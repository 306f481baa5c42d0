#include "check/replay.hpp"

#include "scene/replay.hpp"

namespace solid2d::detail::checker {

Scene scene_of(const Level& level, const Settings& settings, std::span<const Keys> keys) {
    const BodyDef player{.type = BodyType::character,
                         .position = *settings.spawn,
                         .shape = Shape::footprint(settings.body.x, settings.body.y),
                         .name = "player"};
    Scene scene{.dt = frame_time, .level = SceneLevel{.level = level}, .bodies = {{player, settings.runner}}};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i > 0 && keys[i].stick == keys[i - 1].stick && keys[i].jump == keys[i - 1].jump) {
            ++scene.script.back().frames;
            continue;
        }
        Action action{.body = player.name, .input_x = keys[i].stick.x};
        action.input_y = keys[i].stick.y != 0 ? std::optional(keys[i].stick.y) : std::nullopt;
        action.jump = keys[i].jump ? std::optional(true) : std::nullopt;
        scene.script.push_back({1, {action}});
    }
    return scene;
}

std::vector<Vec2> route_of(const Scene& scene) {
    std::vector<Vec2> route;
    const Result<Frame> last = replay(
        scene, [&](Frame& frame) { route.push_back(frame.world.position(frame.roster.actors.front().id).value()); });
    return last && route.size() <= max_scene_frames ? route : std::vector<Vec2>{};
}

} // namespace solid2d::detail::checker
