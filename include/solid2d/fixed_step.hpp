// Makes a game the same at any display rate.
#pragma once

#include <solid2d/world.hpp>

#include <cstdint>
#include <functional>
#include <vector>

namespace solid2d {

namespace detail {
struct FixedStepPhases;
} // namespace detail

struct FixedStepOptions {
    double dt = 1.0 / 60;       ///< Seconds in each step.
    std::int32_t max_steps = 8; ///< Most steps in one advance(). Time beyond that, as after a pause, is dropped.
};

class FixedStep {
public:
    explicit FixedStep(const FixedStepOptions& options = {}) : options_(options) {}

    /// Lets `elapsed` seconds pass. For each step that is due it calls `update(dt, buttons)`, where the game makes
    /// its moves, and then world.step(dt). `buttons` has a bit for each button that is down; a press is held until
    /// a step has seen it. Returns the number of steps. `update` may do anything but advance this FixedStep.
    /// A pause may be of any length, but 30 in a row from the start are taken for milliseconds, and are an error.
    template <class Update>
    Result<std::int32_t> advance(World& world, double elapsed, std::uint32_t buttons, Update&& update) {
        // A std::function that holds a reference allocates nothing, however much `update` has captured.
        return run(world, elapsed, buttons, std::ref(update));
    }

    /// Inside `update`: the buttons that went down since the last step.
    [[nodiscard]] std::uint32_t pressed() const { return pressed_; }
    /// Where to draw the body: between its last two positions. A teleport is not smoothed.
    [[nodiscard]] Result<Vec2> position(const World& world, BodyId body) const;
    /// How far the display is from the last step toward the next, from 0 to 1.
    [[nodiscard]] double alpha() const;
    /// Those of all the steps of the last advance(), for sounds and sparks. Rules that must not depend on the display
    /// rate read World::events() at the top of `update`.
    [[nodiscard]] const std::vector<Event>& events() const { return events_; }
    /// The same for collisions: World::collisions() of each of those steps in turn. Ask before the world steps again.
    void collisions(const World& world, std::vector<Collision>& out);

private:
    friend struct detail::FixedStepPhases;

    struct Before {
        Vec2 position;
        std::uint32_t generation = 0;
        std::uint32_t teleports = 0;
    };

    Result<std::int32_t> run(World& world, double elapsed, std::uint32_t buttons,
                             const std::function<void(double, std::uint32_t)>& update);
    void remember(const World& world);

    FixedStepOptions options_;
    double owed_ = 0;
    std::int64_t doubt_ = 0; ///< That `elapsed` is in seconds.
    std::uint32_t held_ = 0;
    std::uint32_t unseen_ = 0;
    std::uint32_t pressed_ = 0;
    std::vector<Before> before_;
    std::vector<Event> events_;
    // The last step's collisions are left in the world, so that a game that never asks seldom pays.
    std::vector<Collision> earlier_collisions_;
    std::vector<std::size_t> step_ends_; ///< In `earlier_collisions_`.
    std::vector<Collision> of_step_;
    bool last_is_in_world_ = false;
    bool advancing_ = false;
};

} // namespace solid2d
