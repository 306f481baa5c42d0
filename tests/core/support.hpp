// Small worlds in few words.
#pragma once

#include <solid2d/solid2d.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <initializer_list>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace solid2d {

inline void PrintTo(Vec2 v, std::ostream* out) {
    out->precision(17);
    *out << "(" << v.x << ", " << v.y << ")";
}

} // namespace solid2d

namespace testing_support {

using namespace solid2d;

inline constexpr double frame = 1.0 / 60;

inline testing::AssertionResult close_to(Vec2 got, Vec2 want, double tolerance = 1e-5) {
    if (std::abs(got.x - want.x) <= tolerance && std::abs(got.y - want.y) <= tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << testing::PrintToString(got) << " is not " << testing::PrintToString(want);
}

template <class T> testing::AssertionResult refused(const Result<T>& result, std::string_view naming) {
    if (result.ok()) {
        return testing::AssertionFailure() << "it was accepted";
    }
    if (result.error().message.find(naming) == std::string::npos) {
        return testing::AssertionFailure() << "the message does not name " << naming << ": " << result.error().message;
    }
    return testing::AssertionSuccess();
}

/// 16 px tiles, whose ids are their characters: # solid, = one-way, / and \ slopes, H ladder, ^ lava, o coin.
inline TileLayerId add_tiles(World& world, const std::vector<std::string>& rows, Vec2 origin = {}) {
    std::size_t columns = 0;
    for (const std::string& row : rows) {
        columns = std::max(columns, row.size());
    }
    std::vector<std::uint32_t> cells;
    for (const std::string& row : rows) {
        for (std::size_t i = 0; i < columns; ++i) {
            cells.push_back(i < row.size() && row[i] != '.' ? static_cast<std::uint32_t>(row[i]) : 0);
        }
    }
    const std::vector<TileDef> tiles{
        {.id = '=', .kind = ColliderKind::one_way},
        {.id = '/', .shape = Shape::polygon({{0, 16}, {16, 0}, {16, 16}})},
        {.id = '\\', .shape = Shape::polygon({{0, 0}, {16, 16}, {0, 16}})},
        {.id = 'H', .kind = ColliderKind::ladder},
        {.id = '^', .kind = ColliderKind::trigger, .properties = {{"damage", 3.0}}},
        {.id = 'o', .kind = ColliderKind::trigger, .trigger_per_cell = true},
    };
    const auto width = static_cast<std::int32_t>(columns);
    return world.add_tile_layer({.name = "tiles", .origin = origin, .columns = width, .cells = cells, .tiles = tiles})
        .value();
}

/// Its top is at y = 160, from x = -320 to 1280.
inline TileLayerId add_floor(World& world) {
    return add_tiles(world, {std::string(100, '#')}, {-320, 160});
}

inline BodyId add_block(World& world, Rect rect, BodyDef def = {}) {
    def.position = {rect.x, rect.y};
    def.shape = Shape::box(0, 0, rect.width, rect.height);
    return world.add(def).value();
}

inline BodyId add_lift(World& world, Rect rect, Vec2 velocity) {
    return add_block(world, rect, {.type = BodyType::kinematic, .velocity = velocity, .name = "lift"});
}

inline BodyId add_crate(World& world, Vec2 top_left) {
    return add_block(world, {top_left.x, top_left.y, 16, 16},
                     {.type = BodyType::dynamic, .name = "crate", .pushable = true});
}

inline BodyId add_ball(World& world, Vec2 at, Vec2 velocity = {}, BodyDef def = {}) {
    def.type = BodyType::dynamic;
    def.position = at;
    def.velocity = velocity;
    def.shape = Shape::circle(6);
    return world.add(def).value();
}

/// Placed by its feet.
inline BodyId add_hero(World& world, Vec2 feet, const Shape& shape = Shape::footprint(12, 16)) {
    return world.add({.type = BodyType::character, .position = feet, .shape = shape, .name = "hero"}).value();
}

/// A box, a circle, a capsule and a pointed polygon, each 12 px wide with its feet at its position.
inline std::vector<Shape> hero_shapes() {
    return {Shape::footprint(12, 16), Shape::circle(6, {0, -6}), Shape::capsule({0, -14}, {0, -6}, 6),
            Shape::polygon({{0, 0}, {-6, -12}, {0, -16}, {6, -12}})};
}

inline Vec2 where(const World& world, BodyId body) {
    return world.position(body).value();
}

inline void step(World& world, int frames = 1) {
    for (int i = 0; i < frames; ++i) {
        world.step(frame).value();
    }
}

/// A runner's move, and then the step.
inline void run(World& world, BodyId body, const RunnerInput& input = {}, const Runner& runner = {}) {
    runner.move(world, body, input, frame).value();
    step(world);
}

/// The last step's events, as "enter hero coin".
inline std::vector<std::string> news(const World& world) {
    const std::vector<std::string> kinds{"enter", "exit", "crush", "out_of_bounds"};
    std::vector<std::string> lines;
    for (const Event& event : world.events()) {
        lines.push_back(kinds[static_cast<std::size_t>(event.kind)] + " " + event.a_name.c_str() + " " +
                        event.b_name.c_str());
    }
    return lines;
}

using Lines = std::vector<std::string>;

} // namespace testing_support
