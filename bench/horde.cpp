// The crowd among tiles: wandering, or all chasing one hero round the walls.
#include "solid2d.hpp"
#include "workload.hpp"

#include <solid2d/navigator.hpp>

#include <cmath>
#include <numbers>
#include <numeric>

namespace bench {

namespace {

using solid2d::BodyId;
using solid2d::BodyType;
using solid2d::Shape;

constexpr int horde_size = 10000;
constexpr int timed_steps = 60;
constexpr double radius = CrowdData::radius;
constexpr Vec2 to_feet{0, radius};

/// The circles cover as much of the free cells as the crowd's do of their square.
struct Horde {
    Horde()
        : map(make_map(static_cast<int>(std::sqrt(horde_size * std::numbers::pi / 0.3 / 0.85) * radius / tile_size))) {
        add_map(world, map);
        Random random(0x85EBCA6B);
        for (const Vec2 middle : free_points(map, horde_size, {radius, radius})) {
            positions.push_back(middle + to_feet);
            velocities.push_back(random.direction() * CrowdData::speed);
            bodies.push_back(
                world.add({.type = BodyType::dynamic, .position = positions.back(), .shape = shape}).value());
        }
    }

    void step() {
        world.set_velocities(bodies, velocities).value();
        world.step(dt).value();
        world.positions(bodies, positions).value();
    }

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
    Shape shape = Shape::circle(radius, -to_feet);
    solid2d::World world;
    std::vector<BodyId> bodies;
    std::vector<Vec2> positions;
    std::vector<Vec2> velocities;
};

} // namespace

Trial run_horde() {
    Horde horde;
    return horde.run([&] { horde.step(); });
}

Trial run_horde_chasing() {
    Horde horde;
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
        horde.step();
    });
    const double seconds = std::accumulate(steering.end() - timed_steps, steering.end(), 0.0);
    trial.figures.push_back(
        {.table = "horde_chasing_steering", .value = seconds / timed_steps * 1e3, .unit = "ms of it steering"});
    // With nothing in its way a body would gain 120 px.
    trial.evidence.push_back({"px of its way gained", before - remaining(), 50, 125});
    return trial;
}

} // namespace bench
