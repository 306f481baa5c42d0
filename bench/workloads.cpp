// The workloads that have peers: each times a contestant, and measures from the outside what it did.
#include "workload.hpp"

#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace bench {

namespace {

double heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

template <class Range, class Test> double count(const Range& range, Test test) {
    return static_cast<double>(std::ranges::count_if(range, test));
}

Trial run_walkers(const Contestant& contestant, Course course) {
    constexpr int walker_count = 1000;
    constexpr int steps = 600;
    const WalkerData data = make_walkers(walker_count, course);
    const auto walkers = contestant.walkers(data);
    std::vector<Vec2> positions = data.starts;
    for (int frame = 0; frame < warm_up_steps; ++frame) {
        walkers->frame(frame, positions);
    }
    walkers->enters = walkers->exits = 0;
    double seconds = 0;
    double walked = 0;
    double risen = 0;
    for (int frame = warm_up_steps; frame < warm_up_steps + steps; ++frame) {
        const std::vector<Vec2> before = positions;
        seconds += seconds_in([&] { walkers->frame(frame, positions); });
        for (std::size_t i = 0; i < positions.size(); ++i) {
            walked += std::abs(positions[i].x - before[i].x);
            risen += std::max(0.0, before[i].y - positions[i].y);
        }
    }
    const double buried = count(positions, [&](Vec2 at) {
        const double end = data.map.side * tile_size;
        return !(at.x > 0 && at.y > 0 && at.x < end && at.y < end) ||
               data.map.at(static_cast<int>(at.x / tile_size), static_cast<int>(at.y / tile_size)) == solid;
    });
    const double moves = double{walker_count} * steps;
    const std::vector<Figure> figures{{.value = seconds / moves * 1e9, .unit = "ns a move"}};
    if (data.is_game()) {
        return {figures,
                {{"px walked a move", walked / moves, 1.6, 2.05},
                 {"px risen a move", risen / moves, 0.35, 0.8},
                 {"walkers in a wall", buried, 0, 10},
                 {"enters a frame", walkers->enters / steps, 35, 85},
                 {"exits an enter", walkers->exits / walkers->enters, 0.95, 1.05}}};
    }
    return {figures,
            {{"px walked a move", walked / moves, 1.85, 2.05},
             {"px risen a move", risen / moves, 0.5, 0.65},
             {"walkers in a wall", buried, 0, 10}}};
}

/// Of the pairs that overlap by more than rounding error.
double mean_overlap(std::vector<Vec2> positions, bool boxes) {
    const double diameter = boxes ? CrowdData::box_side : 2 * CrowdData::radius;
    std::ranges::sort(positions, {}, &Vec2::x);
    double total = 0;
    int pairs = 0;
    for (auto a = positions.begin(); a != positions.end(); ++a) {
        for (auto b = a + 1; b != positions.end() && b->x - a->x < diameter; ++b) {
            const Vec2 apart = *b - *a;
            const double depth = diameter - (boxes ? std::max(apart.x, std::abs(apart.y)) : apart.length());
            if (depth > 1e-5) {
                total += depth;
                ++pairs;
            }
        }
    }
    return pairs > 0 ? total / pairs : 0;
}

void turn_near_walls(double side, std::span<const Vec2> positions, std::span<Vec2> velocities) {
    const auto turned = [side](double at, double speed) {
        constexpr double margin = 2 * CrowdData::radius;
        return at < margin ? std::abs(speed) : at > side - margin ? -std::abs(speed) : speed;
    };
    for (std::size_t i = 0; i < positions.size(); ++i) {
        velocities[i] = {turned(positions[i].x, velocities[i].x), turned(positions[i].y, velocities[i].y)};
    }
}

Trial run_crowd(const Contestant& contestant, const std::string& name, int size) {
    constexpr int steps = 60;
    const CrowdData data = make_crowd(size);
    std::vector<Vec2> positions = data.starts;
    std::vector<Vec2> velocities = data.velocities;
    const double heap_before = heap_bytes();
    const auto crowd = contestant.crowd(data);
    const auto run = [&](int count) {
        for (int step = 0; step < count; ++step) {
            turn_near_walls(data.side, positions, velocities);
            crowd->step(velocities, positions);
        }
    };
    run(warm_up_steps);
    const double bytes = heap_bytes() - heap_before;
    const std::vector<Vec2> before = positions;
    const double seconds = seconds_in([&] { run(steps); });
    double travelled = 0;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        travelled += std::hypot(positions[i].x - before[i].x, positions[i].y - before[i].y);
    }
    const double escaped =
        count(positions, [&](Vec2 at) { return !(at.x > 0 && at.y > 0 && at.x < data.side && at.y < data.side); });
    return {{{.value = seconds / steps * 1e3, .unit = "ms a step"},
             {.table = name + "_overlap", .value = mean_overlap(positions, false), .unit = "px of mean overlap"},
             {.table = name + "_memory", .value = bytes / size, .unit = "bytes a body"}},
            // With nothing in its way a body would travel 60 px. Rigid bodies shove each other along, and ours
            // do not, so they get farther.
            {{"px travelled", travelled / size, 28, 50}, {"bodies outside the walls", escaped, 0, 0}}};
}

void head_for(Vec2 goal, std::span<const Vec2> positions, std::span<Vec2> velocities) {
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const Vec2 way = goal - positions[i];
        velocities[i] = way * (CrowdData::speed / std::sqrt(way.x * way.x + way.y * way.y + 1e-9));
    }
}

/// After 500 steps of solid2d's. Left to themselves the peers let the crowd collapse, and then take minutes.
const CrowdData& pressed_horde() {
    static const CrowdData pressed = [] {
        CrowdData data = make_horde(10000, false);
        const auto crowd = solid2d_contestant().crowd(data);
        for (int step = 0; step < 500; ++step) {
            head_for(Vec2{0.5, 0.5} * data.side, data.starts, data.velocities);
            crowd->step(data.velocities, data.starts);
        }
        return data;
    }();
    return pressed;
}

enum class Horde : std::uint8_t { circles, boxes, pressing };

Trial run_horde(const Contestant& contestant, const std::string& name, Horde kind) {
    constexpr int steps = 60;
    const bool presses = kind == Horde::pressing;
    const CrowdData data = presses ? pressed_horde() : make_horde(10000, kind == Horde::boxes);
    const Vec2 goal{data.side / 2, data.side / 2};
    std::vector<Vec2> positions = data.starts;
    std::vector<Vec2> velocities = data.velocities;
    const auto crowd = contestant.crowd(data);
    const auto run = [&](int count) {
        for (int step = 0; step < count; ++step) {
            presses ? head_for(goal, positions, velocities) : turn_near_walls(data.side, positions, velocities);
            crowd->step(velocities, positions);
        }
    };
    run(presses ? 10 : warm_up_steps);
    const std::vector<Vec2> before = positions;
    const double seconds = seconds_in([&] { run(steps); });
    double travelled = 0;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        travelled += (positions[i] - before[i]).length() / static_cast<double>(positions.size());
    }
    const double buried = count(
        positions, [&](Vec2 at) { return !data.map.is_empty({at.x + data.middle.x, at.y + data.middle.y, 0, 0}); });
    return {{{.value = seconds / steps * 1e3, .unit = "ms a step"},
             {.table = name + "_overlap", .value = mean_overlap(positions, data.boxes), .unit = "px of mean overlap"}},
            {{"px travelled", travelled, presses ? 3.0 : 12.0, 60},
             {"bodies in a wall", buried, 0, presses ? 500.0 : 50.0}}};
}

Trial run_casts(const Contestant& contestant, double radius) {
    constexpr int cast_count = 10000;
    constexpr int passes = 20;
    const Map map = make_map(256);
    const auto terrain = contestant.terrain(map);
    std::vector<Cast> casts = make_casts(map, cast_count);
    std::vector<double> times(cast_count);
    terrain->cast(casts, radius, times);
    std::mt19937 shuffler(1);
    double seconds = 0;
    for (int pass = 0; pass < passes; ++pass) {
        // In a fixed order the branch predictor learns the answers.
        std::ranges::shuffle(casts, shuffler);
        seconds += seconds_in([&] { terrain->cast(casts, radius, times); });
    }
    const double hits = count(times, [](double time) { return time < 1; });
    const double mean_time = std::accumulate(times.begin(), times.end(), 0.0) / cast_count;
    // Chipmunk looks for a circle's hits only in the cells that its centre crosses, and so misses a few.
    const double tolerance = radius > 0 ? 0.02 : 0.001;
    const double expected_hits = radius > 0 ? 2178 : 1996;
    const double expected_time = radius > 0 ? 0.8897 : 0.9046;
    return {{{.value = seconds / (passes * cast_count) * 1e9, .unit = "ns a cast"}},
            {{"hits", hits, expected_hits * (1 - tolerance), expected_hits * (1 + tolerance)},
             {"mean share free", mean_time, expected_time - 0.001, expected_time + 0.001}}};
}

Trial run_load(const Contestant& contestant) {
    const Map map = make_map(1024);
    const Cast to_the_border{{24, 24}, {-16, 0}};
    double time = 1;
    std::unique_ptr<Terrain> terrain;
    const double heap_before = heap_bytes();
    const double seconds = seconds_in([&] {
        terrain = contestant.terrain(map);
        terrain->cast({&to_the_border, 1}, 0, {&time, 1});
    });
    return {{{.value = seconds * 1e3, .unit = "ms"},
             {.table = "load_memory", .value = (heap_bytes() - heap_before) / 1e6, .unit = "MB"}},
            {{"share of the first ray free", time, 0.499, 0.501}}};
}

} // namespace

std::vector<Workload> workloads() {
    const std::vector<Contestant> ours{solid2d_contestant()};
    const std::vector<Contestant> engines{solid2d_contestant(), chipmunk_contestant(), box2d_contestant()};
    std::vector<Contestant> all = engines;
    all.push_back(bare_contestant());
    std::vector<Workload> list{
        {"game", engines, [](const Contestant& c) { return run_walkers(c, Course::game); }},
        {"walkers", all, [](const Contestant& c) { return run_walkers(c, Course::tiles); }},
        {"walkers_objects", engines, [](const Contestant& c) { return run_walkers(c, Course::objects); }},
        {"walkers_slopes", engines, [](const Contestant& c) { return run_walkers(c, Course::slopes); }},
        {"crowd", all, [](const Contestant& c) { return run_crowd(c, "crowd", 10000); }},
        {"crowd_100k", all, [](const Contestant& c) { return run_crowd(c, "crowd_100k", 100000); }},
        {"crowd_collisions",
         {solid2d_reading_collisions()},
         [](const Contestant& c) { return run_crowd(c, "crowd_collisions", 10000); }},
        {"horde", engines, [](const Contestant& c) { return run_horde(c, "horde", Horde::circles); }},
        {"horde_boxes", engines, [](const Contestant& c) { return run_horde(c, "horde_boxes", Horde::boxes); }},
        {"horde_pressing", engines, [](const Contestant& c) { return run_horde(c, "horde_pressing", Horde::pressing); },
         pressed_horde},
        {"horde_chasing", ours, [](const Contestant&) { return run_horde_chasing(); }},
        {"survivor", ours, [](const Contestant&) { return run_survivor(); }},
        {"rollback", ours, [](const Contestant&) { return run_rollback(); }},
        {"rays", all, [](const Contestant& c) { return run_casts(c, 0); }},
        {"circle_casts", engines, [](const Contestant& c) { return run_casts(c, 2); }},
        {"load", engines, run_load},
    };
    std::ranges::copy(path_workloads(), std::back_inserter(list));
    return list;
}

} // namespace bench
