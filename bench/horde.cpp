// The crowd among tiles, all chasing one hero round the walls.
#include "solid2d.hpp"
#include "workload.hpp"

#include <solid2d/navigator.hpp>

#include <numeric>

namespace bench {

namespace {

constexpr int horde_size = 10000;
constexpr int timed_steps = 60;
constexpr double radius = CrowdData::radius;

struct Horde : Solid2dCrowd {
    explicit Horde(const CrowdData& data)
        : Solid2dCrowd(data), map(data.map), positions(data.starts), velocities(data.velocities) {}

    /// Warms up, and then times `frame`.
    Trial run(const std::function<void()>& frame) {
        for (int i = 0; i < warm_up_steps; ++i) {
            frame();
        }
        const std::vector<Vec2> before = positions;
        double seconds = 0;
        for (int i = 0; i < timed_steps; ++i) {
            seconds += seconds_in(frame);
        }
        double travelled = 0;
        double buried = 0;
        for (std::size_t i = 0; i < positions.size(); ++i) {
            travelled += (positions[i] - before[i]).length();
            buried += map.is_empty({positions[i].x - 4, positions[i].y - radius - 4, 8, 8}) ? 0 : 1;
        }
        return {{{.value = seconds / timed_steps * 1e3, .unit = "ms a step"}},
                {{"px travelled", travelled / horde_size, 15, 60}, {"bodies in a wall", buried, 0, 0}}};
    }

    Map map;
    std::vector<Vec2> positions;
    std::vector<Vec2> velocities;
};

} // namespace

Trial run_horde_chasing() {
    Horde horde(make_horde(horde_size, false));
    solid2d::Navigator navigator(horde.shape);
    // The hero is only a point that the horde does not stop, so that it keeps moving.
    const double side = horde.map.side * tile_size;
    const std::vector<Vec2> way = navigator.find_path(horde.world, {side / 2, side / 2}, {side, side}).value().points;
    Vec2 hero = way[0];
    std::size_t next = 1;
    const auto remaining = [&] {
        double total = 0;
        for (std::size_t i = 0; i < horde.positions.size(); i += 100) {
            total += navigator.find_path(horde.world, horde.positions[i], way[0]).value().length;
        }
        return total * 100 / horde_size;
    };
    const double before = remaining();
    std::vector<double> steering;
    Trial trial = horde.run([&] {
        const Vec2 leg = way[next] - hero;
        hero = leg.length() > 120 * dt ? hero + leg.normalized() * (120 * dt) : way[next++];
        steering.push_back(seconds_in([&] {
            navigator.steer_many(horde.world, horde.bodies, hero, CrowdData::speed, dt, horde.velocities).value();
        }));
        horde.step(horde.velocities, horde.positions);
    });
    const double seconds = std::accumulate(steering.end() - timed_steps, steering.end(), 0.0);
    trial.figures.push_back(
        {.table = "horde_chasing_steering", .value = seconds / timed_steps * 1e3, .unit = "ms of it steering"});
    // With nothing in its way a body would gain 120 px.
    trial.evidence.push_back({"px of its way gained", before - remaining(), 50, 125});
    return trial;
}

} // namespace bench
