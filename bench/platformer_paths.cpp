// A platformer's routes across a level. There is no peer.
#include "workload.hpp"

#include <solid2d/navigator.hpp>

#include <algorithm>
#include <random>

namespace bench {
namespace {

constexpr int hill_columns = 250;
constexpr int hill_rows = 40;
enum HillTile : std::uint8_t { wall = 1, rise, fall, plank, rungs };

struct Hills {
    std::vector<std::uint32_t> cells = std::vector<std::uint32_t>(std::size_t{hill_columns} * hill_rows);
    std::vector<solid2d::Vec2> floors; ///< The feet of one who stands in each column.

    std::uint32_t& at(int column, int row) { return cells[(std::size_t{hill_columns} * row) + column]; }
};

/// Hills with a pit in every 40 columns, and above them a platform or a ladder for every two.
Hills make_hills() {
    Hills hills;
    std::mt19937 random(1);
    const auto below = [&](int count) { return static_cast<int>(random() % count); };
    for (int column = 0, height = 5; column < hill_columns; ++column) {
        const bool bends = column % 6 == 5 && column > 10 && column < hill_columns - 10;
        const int next = bends ? std::clamp(height + (2 * below(2)) - 1, 3, 12) : height;
        const int top = hill_rows - std::max(height, next);
        for (int row = top; row < hill_rows && (column % 40 < 20 || column % 40 > 22); ++row) {
            hills.at(column, row) = row > top || next == height ? wall : next > height ? rise : fall;
        }
        hills.floors.push_back({(column * 16.0) + 8, top * 16.0});
        height = next;
    }
    for (int left = hill_columns / 2; left > 0; --left) {
        const int column = 12 + below(hill_columns - 30);
        const int row = 2 + below(hill_rows - 11);
        const HillTile tile = std::array{wall, wall, plank, rungs}[below(4)];
        for (int i = 3 + below(4); i-- > 0;) {
            hills.at(column + (tile == rungs ? 0 : i), row + (tile == rungs ? i : 0)) = tile;
        }
    }
    return hills;
}

} // namespace

Trial run_platformer_paths() {
    using solid2d::Shape;
    constexpr int trips = 20;
    const Hills hills = make_hills();
    solid2d::World world;
    const std::vector<solid2d::TileDef> tiles{{.id = rise, .shape = Shape::polygon({{0, 16}, {16, 0}, {16, 16}})},
                                              {.id = fall, .shape = Shape::polygon({{0, 0}, {16, 16}, {0, 16}})},
                                              {.id = plank, .kind = solid2d::ColliderKind::one_way},
                                              {.id = rungs, .kind = solid2d::ColliderKind::ladder}};
    world.add_tile_layer({.columns = hill_columns, .cells = hills.cells, .tiles = tiles}).value();
    solid2d::Navigator navigator(Shape::footprint(12, 14));
    const auto reaches = [&](solid2d::Vec2 from, solid2d::Vec2 to) {
        return navigator.find_path(world, from, to, solid2d::Runner::precision(), 1.0 / 60).value().reached;
    };
    const double first = seconds_in([&] { reaches(hills.floors[0], {2000, -2000}); });
    double reached = 0;
    const auto pass = [&] {
        reached = 0;
        return seconds_in([&] {
            for (int i = 0; i < trips; ++i) {
                const solid2d::Vec2 left = hills.floors[i / 2];
                const solid2d::Vec2 right = hills.floors[hill_columns - 1 - (i / 2)];
                reached += (i % 2 == 0 ? reaches(left, right) : reaches(right, left)) ? 1 : 0;
            }
        });
    };
    pass();
    return {{{.value = std::min(pass(), pass()) / trips * 1e3, .unit = "ms a route"},
             {.table = "platformer_paths_first", .value = first * 1e3, .unit = "ms to prepare the level"}},
            {{"share of goals reached", reached / trips, 1, 1}}};
}

} // namespace bench
