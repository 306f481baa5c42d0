// A hero with a runner, in a world of its own.
#pragma once

#include "core/support.hpp"

namespace testing_support {

/// Round numbers: 2 px a frame, and a jump that starts at 5 px a frame.
struct Player {
    World world;
    BodyId hero;
    Runner runner{.gravity = 900, .jump_strength = -300, .horizontal_speed = 120};
    int jumps = 0;
    double top = 1e9;
    MoveResult last;

    explicit Player(Vec2 feet, const Shape& shape = Shape::footprint(12, 16)) : hero(add_hero(world, feet, shape)) {}

    [[nodiscard]] Vec2 at() const { return where(world, hero); }
    [[nodiscard]] Vec2 speed() const { return world.velocity(hero).value(); }

    Player& hold(int frames, const RunnerInput& input = {}, double dt = frame) {
        for (int i = 0; i < frames; ++i) {
            const double before = std::min(speed().y, 0.0);
            last = runner.move(world, hero, input, dt).value();
            jumps += static_cast<int>(speed().y < before - 1);
            top = std::min(top, last.position.y);
            world.step(dt).value();
        }
        return *this;
    }
    Player& tap(double input_x = 0) { return hold(1, {.input_x = input_x, .jump = true}); }
};

inline Player on_the_floor(Vec2 feet = {0, 160}) {
    Player player(feet);
    add_floor(player.world);
    return player;
}

/// One frame to the right takes it off.
inline Player on_a_ledge() {
    Player player({});
    add_block(player.world, {-100, 0, 95, 400});
    return player;
}

inline Player on_a_ladder_under(const std::string& top_row) {
    Player player({24, 80});
    add_tiles(player.world, {"...", top_row, ".H.", ".H.", ".H.", "==="});
    player.runner.climb_speed = 60;
    return player;
}

} // namespace testing_support
