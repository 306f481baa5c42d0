#include "check/replay.hpp"

#include "check/player.hpp"
#include "scene/replay.hpp"

namespace solid2d::detail::checker {

Scene scene_of(const Level& level, const Settings& settings, std::span<const Keys> keys) {
    const BodyDef player{.type = BodyType::character,
                         .position = *settings.spawn,
                         .shape = Shape::footprint(settings.body.x, settings.body.y),
                         .name = "player",
                         .layer = player_layer(level)};
    Scene scene{.dt = frame_time, .level = SceneLevel{.level = level}, .bodies = {{player, settings.runner}}};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Keys& now = keys[i];
        if (i > 0 && now == keys[i - 1] && !now.drop) {
            ++scene.script.back().frames;
            continue;
        }
        const auto held = [](bool down) { return down ? std::optional(true) : std::nullopt; };
        Action action{.body = player.name,
                      .input_x = now.stick.x,
                      .input_y = now.stick.y != 0 ? std::optional(now.stick.y) : std::nullopt,
                      .jump = held(now.jump),
                      .dash = held(now.dash),
                      .grab = held(now.grab),
                      .drop = now.drop};
        if (now.crouch != (i > 0 && keys[i - 1].crouch)) {
            action.shape = now.crouch ? Shape::footprint(settings.crouch->x, settings.crouch->y) : player.shape;
        }
        scene.script.push_back({1, {action}});
    }
    return scene;
}

std::vector<Vec2> route_of(const Scene& scene) {
    std::vector<Vec2> route;
    const Result<Frame> last = replay(scene, [&](Frame& frame) {
        route.push_back(frame.world.position(frame.roster.performers.front().id).value());
    });
    return last && route.size() <= max_scene_frames ? route : std::vector<Vec2>{};
}

} // namespace solid2d::detail::checker
