// Awkward worlds, each at two sizes. At ten times the size each should cost about ten times as much, or less.
#include "solid2d.hpp"
#include "workload.hpp"

#include <solid2d/navigator.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>

namespace bench {

namespace {

using solid2d::BodyId;
using solid2d::BodyType;
using solid2d::Shape;
using solid2d::World;

/// A world, and what happens in each of its frames.
struct Stage {
    World world;
    Random random{0x165667B1};
    std::vector<BodyId> movers;     ///< Dynamic bodies, each given its velocity every frame.
    std::vector<Vec2> velocities;   ///< px/s
    std::vector<BodyId> characters; ///< Each moves by 4 px in a random direction.
    std::function<void()> also = [] {};
    int settling_frames = 5;

    BodyId add(BodyType type, Vec2 at, const Shape& shape) {
        return world.add({.type = type, .position = at, .shape = shape}).value();
    }

    void add_mover(Vec2 at, double radius = 6) {
        movers.push_back(add(BodyType::dynamic, at, Shape::circle(radius)));
        velocities.push_back(random.direction() * 60);
    }

    void add_character(Vec2 at) { characters.push_back(add(BodyType::character, at, Shape::footprint(12, 12))); }

    /// Within a square that has 40 by 40 px for each of `count` things.
    Vec2 scattered(int count) { return random.point(0, 40 * std::sqrt(count)); }

    void add_floor(double tile, int columns, int rows) {
        const std::vector<std::uint32_t> cells(static_cast<std::size_t>(columns) * rows, solid);
        world.add_tile_layer({.tile_size = {tile, tile}, .columns = columns, .cells = cells}).value();
    }

    /// A character that is pressed to the floor, back and forth, a hundred times a frame.
    void pace(Vec2 feet, const Shape& shape) {
        also = [this, body = add(BodyType::character, feet, shape)] {
            for (int i = 0; i < 100; ++i) {
                world.move(body, {i % 2 == 0 ? 3.0 : -3.0, 1}).value();
            }
        };
    }

    void frame() {
        also();
        for (const BodyId character : characters) {
            world.move(character, random.direction() * 4).value();
        }
        world.set_velocities(movers, velocities).value();
        world.step(dt).value();
    }
};

template <class Action> void repeat(int count, Action action) {
    for (int i = 0; i < count; ++i) {
        action(i);
    }
}

void long_cast(Stage& stage, int cells) {
    const auto layer = stage.world.add_tile_layer({.columns = 1, .cells = std::array{0U}}).value();
    repeat(cells, [&](int i) {
        stage.world.set_tile(layer, {i + 4, i}, solid).value();
        stage.add(BodyType::static_, Vec2{i - 4.0, i + 0.0} * tile_size, Shape::circle(6));
    });
    stage.also = [&world = stage.world, delta = Vec2{tile_size, tile_size} * cells] {
        world.cast_ray({}, delta).value();
        world.cast_shape(Shape::box(0, 0, 8, 8), {}, delta).value();
        world.cast_shape(Shape::circle(4), {}, delta).value();
    };
}

void huge_tiles(Stage& stage, int tile) {
    stage.add_floor(tile, 8, 2);
    stage.pace({4.0 * tile, 0}, Shape::footprint(0.25, 0.25));
}

void huge_box_in_tiny_tiles(Stage& stage, int width) {
    stage.add_floor(1, 2 * width, 8);
    stage.pace({1.0 * width, 0}, Shape::footprint(width, width));
}

void huge_circle_in_tiny_tiles(Stage& stage, int width) {
    stage.add_floor(1, 2 * width, 8);
    stage.pace({1.0 * width, -width / 2.0}, Shape::circle(width / 2.0));
}

void among(BodyType type, Stage& stage, int count) {
    repeat(count, [&](int) { stage.add(type, stage.scattered(count), Shape::circle(5)); });
    repeat(count / 20, [&](int) {
        stage.add_mover(stage.scattered(count));
        stage.add_character(stage.scattered(count));
    });
}

void adding_props(Stage& stage, int count) {
    stage.settling_frames = 0;
    stage.also = [&stage, count] {
        stage.world = World();
        repeat(count, [&](int) { stage.add(BodyType::static_, stage.scattered(count), Shape::circle(5)); });
    };
}

void dense_pile(Stage& stage, int count) {
    const int columns = static_cast<int>(std::sqrt(count));
    const CrowdData bin{.side = 13.0 * (columns + 2)};
    add_walls(stage.world, bin.walls());
    stage.world.set_gravity({0, 900}).value();
    repeat(count, [&](int i) {
        const int row = i / columns;
        const Vec2 at{7.0 + 13 * (i % columns) + 6 * (row % 2), bin.side - 7 - 12 * row};
        stage.add(BodyType::dynamic, at, Shape::circle(6));
    });
    stage.settling_frames = 60;
}

void wide_world(Stage& stage, int width) {
    stage.add_floor(tile_size, width / 16, 2);
    repeat(width / 200, [&](int i) { stage.add_mover({200.0 * i, -8}); });
    repeat(width / 2000, [&](int i) { stage.add_character({2000.0 * i + 100, 0}); });
}

void churn(Stage& stage, int count) {
    stage.also = [&stage, count, bodies = std::vector<BodyId>()]() mutable {
        constexpr std::array types{BodyType::static_, BodyType::dynamic, BodyType::trigger, BodyType::character};
        bodies.resize(count);
        for (BodyId& body : bodies) {
            if (body && stage.random.share() < 0.5) {
                continue;
            }
            if (body) {
                stage.world.remove(body).value();
            }
            body = stage.add(types[stage.random.below(types.size())], stage.scattered(count), Shape::circle(5));
        }
    };
}

void mixed_sizes(Stage& stage, int count) {
    repeat(count, [&](int i) { stage.add_mover(stage.scattered(count), i % 200 == 0 ? 100 : i % 10 == 0 ? 16 : 2); });
}

void one_huge_body(Stage& stage, int count) {
    repeat(count, [&](int) { stage.add_mover(stage.scattered(count)); });
    const double radius = 40 * std::sqrt(count);
    stage.add_mover({-radius, radius / 2}, radius);
}

void far_apart(Stage& stage, int count) {
    repeat(count / 2, [&](int) {
        stage.add_mover(stage.random.point(-8e6, 8e6));
        stage.add_mover(stage.scattered(count / 2));
    });
}

void one_point(Stage& stage, int count) {
    repeat(count, [&](int) { stage.add_mover({}); });
    stage.settling_frames = 0;
}

void characters(Stage& stage, int count) {
    repeat(count, [&](int) { stage.add_character(stage.scattered(count)); });
}

void riders(Stage& stage, int count) {
    stage.world.set_gravity({0, 900}).value();
    repeat(count, [&](int i) {
        const int row = i / 50;
        const Vec2 at{i % 50 * 100.0, row * 100.0};
        const BodyId lift = stage.add(BodyType::kinematic, at, Shape::box(-24, 0, 48, 8));
        stage.world.set_velocity(lift, {30, -20}).value();
        stage.add(i % 2 == 0 ? BodyType::dynamic : BodyType::character, at, Shape::footprint(12, 12));
    });
}

void rooms(Stage& stage, int count) {
    const std::vector<std::uint32_t> floor(16, solid);
    repeat(count, [&](int i) {
        stage.world.add_tile_layer({.origin = {256.0 * i, 0}, .columns = 16, .cells = floor}).value();
        stage.add_character({256.0 * i + 50, 0});
    });
}

/// Lays cells ahead and clears them behind.
void endless_runner(Stage& stage, int columns) {
    stage.settling_frames = 0;
    stage.also = [&world = stage.world, columns] {
        world = World();
        const auto layer = world.add_tile_layer({.columns = 1, .cells = std::array{1U}}).value();
        repeat(columns, [&](int column) {
            world.set_tile(layer, {column + 50, 0}, solid).value();
            world.set_tile(layer, {column, 0}, empty).value();
        });
    };
}

int bodies_with(int pairs) {
    return static_cast<int>(std::sqrt(2.0 * pairs));
}

void heap_of_coins(Stage& stage, int pairs) {
    stage.settling_frames = 0;
    stage.also = [&stage, pairs] {
        stage.world = World();
        repeat(bodies_with(pairs),
               [&](int) { stage.add(BodyType::trigger, stage.random.point(0, 5), Shape::circle(6)); });
    };
}

void one_spawn(Stage& stage, int pairs) {
    stage.add_floor(tile_size, 100, 1);
    repeat(bodies_with(pairs), [&](int) { stage.add_character({500, 0}); });
    stage.settling_frames = 0;
}

void parents(Stage& stage, int count) {
    stage.also = [&stage, count, wave = std::vector<BodyId>()]() mutable {
        std::ranges::for_each(wave, [&](BodyId enemy) { stage.world.remove(enemy).value(); });
        wave.clear();
        repeat(count, [&](int i) { wave.push_back(stage.add(BodyType::character, {50.0 * i, 0}, Shape::circle(6))); });
        for (const BodyId enemy : wave) {
            stage.world.add({.type = BodyType::trigger, .shape = Shape::circle(6), .parent = enemy}).value();
        }
    };
    stage.settling_frames = 1;
}

/// Platformers on a floor. The props and the lifts are all far from them.
void followers(Stage& stage, int count) {
    stage.add_floor(tile_size, 40, 1);
    repeat(count, [&](int) {
        const Vec2 at = stage.scattered(count) + Vec2{5000, 0};
        repeat(50, [&](int i) { stage.add(BodyType::static_, at + Vec2{0, 30.0 * i}, Shape::box(0, 0, 8, 8)); });
        const solid2d::Rail rail{.points = {at, at + Vec2{0, 90}}};
        stage.world.add({.type = BodyType::kinematic, .position = at, .shape = Shape::box(0, 0, 32, 8), .path = rail})
            .value();
    });
    const Shape shape = Shape::footprint(12, 14);
    std::vector<BodyId> bodies;
    repeat(count, [&](int i) {
        const Vec2 at{30.0 + i % 60, 0};
        bodies.push_back(
            stage.world.add({.type = BodyType::character, .position = at, .shape = shape, .layer = 2, .mask = 1})
                .value());
    });
    stage.also = [&world = stage.world, bodies, navigator = std::make_shared<solid2d::Navigator>(shape)] {
        const auto runner = solid2d::Runner::platformer();
        for (const BodyId body : bodies) {
            runner.move(world, body, navigator->steer(world, body, {600, 0}, runner, dt).value(), dt).value();
        }
    };
}

/// A rollback in each frame, and then the way is asked through as many named props as set tiles.
void rolled_back(Stage& stage, int count) {
    const auto layer = stage.world.add_tile_layer({.columns = 1, .cells = std::array{0U}}).value();
    const auto cells = static_cast<std::uint32_t>(5 * std::sqrt(count));
    repeat(count, [&](int) {
        const auto index = [&] { return static_cast<std::int32_t>(stage.random.below(cells)); };
        stage.world.set_tile(layer, {index(), index()}, solid).value();
        const Vec2 at = stage.random.point(0, cells * tile_size);
        stage.world.add({.position = at, .shape = Shape::box(0, 0, 8, 8), .name = "barrel"}).value();
    });
    const Shape shape = Shape::box(-4, -4, 8, 8);
    const BodyId body = stage.add(BodyType::character, {-20, -20}, shape);
    stage.world.step(dt).value();
    std::vector<std::uint8_t> saved;
    stage.world.save(saved);
    stage.also = [&world = stage.world, body, saved, goal = Vec2{1, 1} * (cells * tile_size + 20),
                  navigator = std::make_shared<solid2d::Navigator>(shape)] {
        world.restore(saved).value();
        navigator->steer(world, body, goal, 60, dt).value();
    };
}

struct Cliff {
    const char* name;
    const char* size_of;
    int size;
    void (*build)(Stage&, int);
};

constexpr std::array cliffs{
    Cliff{"long_cast", "cells of diagonal", 1000, long_cast},
    Cliff{"huge_tiles", "px a tile", 1000, huge_tiles},
    Cliff{"huge_box", "px wide, on 1 px tiles", 100, huge_box_in_tiny_tiles},
    Cliff{"huge_circle", "px wide, on 1 px tiles", 100, huge_circle_in_tiny_tiles},
    Cliff{"props", "static bodies", 5000, [](Stage& stage, int count) { among(BodyType::static_, stage, count); }},
    Cliff{"adding_props", "static bodies", 5000, adding_props},
    Cliff{"dense_pile", "bodies", 400, dense_pile},
    Cliff{"triggers", "triggers", 500, [](Stage& stage, int count) { among(BodyType::trigger, stage, count); }},
    Cliff{"wide_world", "px wide", 100000, wide_world},
    Cliff{"churn", "bodies, half replaced", 1000, churn},
    Cliff{"mixed_sizes", "bodies", 1000, mixed_sizes},
    Cliff{"one_huge_body", "bodies", 1000, one_huge_body},
    Cliff{"far_apart", "bodies", 1000, far_apart},
    Cliff{"one_point", "bodies", 500, one_point},
    Cliff{"characters", "bodies", 500, characters},
    Cliff{"riders", "platforms", 200, riders},
    Cliff{"rooms", "tile layers", 100, rooms},
    Cliff{"endless_runner", "columns laid, cleared", 5000, endless_runner},
    Cliff{"heap_of_coins", "pairs that overlap", 10000, heap_of_coins},
    Cliff{"one_spawn", "pairs of characters", 50000, one_spawn},
    Cliff{"parents", "bodies with a child", 3000, parents},
    Cliff{"followers", "followers, far lifts", 30, followers},
    Cliff{"rolled_back", "props and tile edits", 300, rolled_back},
};

/// The mean of 20 frames, or of fewer where a cliff makes them slow.
double milliseconds_a_frame(const Cliff& cliff, int size) {
    Stage stage;
    cliff.build(stage, size);
    const auto run = [&](int most_frames) {
        double seconds = 0;
        int frames = 0;
        for (; frames < most_frames && seconds < 0.5; ++frames) {
            seconds += seconds_in([&] { stage.frame(); });
        }
        return seconds * 1e3 / std::max(frames, 1);
    };
    run(stage.settling_frames);
    return run(20);
}

} // namespace

bool run_cliffs(std::span<const std::string> names) {
    for (const std::string& name : names) {
        if (std::ranges::find(cliffs, name, &Cliff::name) == cliffs.end()) {
            std::fprintf(stderr, "There is no cliff '%s'. There are:\n", name.c_str());
            std::ranges::for_each(cliffs, [](const Cliff& cliff) { std::fprintf(stderr, "  %s\n", cliff.name); });
            return false;
        }
    }
    std::printf("%-14s %-30s %10s %10s %7s\n", "cliff", "size", "ms a frame", "at 10x", "ratio");
    for (const Cliff& cliff : cliffs) {
        if (names.empty() || std::ranges::count(names, cliff.name) > 0) {
            double small = INFINITY;
            double large = INFINITY;
            for (int run = 0; run < 5; ++run) {
                small = std::min(small, milliseconds_a_frame(cliff, cliff.size));
                large = std::min(large, milliseconds_a_frame(cliff, 10 * cliff.size));
            }
            std::printf("%-14s %6d %-23s %10.4f %10.4f %7.1f\n", cliff.name, cliff.size, cliff.size_of, small, large,
                        large / small);
            std::fflush(stdout);
        }
    }
    return true;
}

} // namespace bench
