// The loop that the games share.
#pragma once

#include "window.hpp"

namespace example {

class Game {
public:
    explicit Game(const solid2d::FixedStepOptions& timing = {}) : clock_(timing) {}
    virtual ~Game() = default;

    void play(Window& window) {
        while (window.next_frame()) {
            clock_.advance(world_, window.elapsed(), window.buttons(),
                           [&](double dt, std::uint32_t buttons) { update(dt, buttons); });
            draw(window);
        }
    }

protected:
    /// Makes the game's moves, just before each step of the world.
    virtual void update(double dt, std::uint32_t buttons) = 0;
    virtual void draw(Window& window) = 0;

    solid2d::World world_;
    solid2d::FixedStep clock_;
};

} // namespace example
