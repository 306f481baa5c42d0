// Side-view levels in characters, and followers in them.
#pragma once

#include "core/support.hpp"

namespace testing_support {

using Rows = std::vector<std::string>;

/// Beside the tiles of add_tiles(): `S` is where the follower starts, and `G` what it seeks.
struct Course {
    explicit Course(Rows rows, const Runner& settings = Runner::precision(),
                    const Shape& shape = Shape::footprint(10, 14))
        : runner(settings), navigator(shape, {}, hazards()) {
        Vec2 start;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (std::size_t column = 0; column < rows[row].size(); ++column) {
                if (char& cell = rows[row][column]; cell == 'S' || cell == 'G') {
                    (cell == 'S' ? start : goal) = {16.0 * static_cast<double>(column) + 8,
                                                    16.0 * static_cast<double>(row) + 16};
                    cell = '.';
                }
            }
        }
        tiles = add_tiles(world, rows);
        body = add_hero(world, start, shape);
    }

    static Hazards hazards() { return {.mask = 4, .tiles = {'^'}}; }

    [[nodiscard]] Vec2 feet() const { return where(world, body); }
    Path path(double dt = frame) { return navigator.find_path(world, feet(), goal, runner, dt).value(); }

    RunnerInput play_frame(double dt = frame) {
        const RunnerInput input = navigator.steer(world, body, goal, runner, dt).value();
        const MoveResult moved = runner.move(world, body, input, dt).value();
        world.step(dt).value();
        jumps += moved.jumped ? 1 : 0;
        for (const Event& event : world.events()) {
            const bool is_zone = event.b.body && world.describe(event.b.body).value().zone;
            harms += event.kind == EventKind::crush || (event.kind == EventKind::enter && !is_zone) ? 1 : 0;
        }
        return input;
    }

    /// Whether it comes to rest on the goal in time, unharmed.
    testing::AssertionResult arrives(double seconds = 20, double dt = frame) {
        for (int rested = 0; rested < 3; seconds -= dt) {
            if (seconds < 0 || harms > 0) {
                return testing::AssertionFailure()
                       << (harms > 0 ? "harmed at " : "it is at ") << testing::PrintToString(feet());
            }
            play_frame(dt);
            rested = close_to(feet(), goal, 1e-4) ? rested + 1 : 0;
        }
        return testing::AssertionSuccess();
    }

    World world;
    Runner runner;
    Navigator navigator;
    TileLayerId tiles;
    BodyId body;
    Vec2 goal;
    int jumps = 0;
    int harms = 0;
};

/// `precision`, which jumps 56 px high and some 86 px far, with no wall jump.
inline Runner plain_runner() {
    Runner runner = Runner::precision();
    runner.wall_jump = {};
    return runner;
}

} // namespace testing_support
