// A navigator's own copy of what bears on a route, in which lifts can be put where they will be. It shares the world's
// tiles, and has no characters or dynamic bodies.
#pragma once

#include "navigation/agent.hpp"
#include "navigation/routes/lift.hpp"

namespace solid2d::detail::routes {

/// A lift, and its phase when the clock is at 0.
struct Cue {
    std::uint32_t lift = no_index;
    double phase = 0;
};

class Stage {
public:
    explicit Stage(const navigation::Agent& agent) : agent_(agent) {}

    /// Makes the copy match. Gives the areas in which it has changed, other than by lifts going their way.
    std::span<const Aabb> update(const Space& world);

    [[nodiscard]] const Space& space() const { return space_; }
    [[nodiscard]] std::span<const Lift> lifts() const { return lifts_; }
    /// Null if the slot holds none.
    [[nodiscard]] const Lift* lift(std::uint32_t slot) const;
    /// Those whose `sweep` meets the area, by rising slot. The list lasts until the next call, or show().
    [[nodiscard]] std::span<const Lift* const> lifts_near(const Aabb& area);
    [[nodiscard]] bool has_saw_through(const Aabb& area) {
        return std::ranges::any_of(lifts_near(area),
                                   [&](const Lift* lift) { return lift->harms && lift->passes(area); });
    }
    [[nodiscard]] bool has_conveyors() const { return has_conveyors_ || space_.has_tile_conveyors; }

    /// From now on the clock's 0 is the world's present, and all lifts are there.
    void run_live();
    /// From now on only these lifts are there. What is learnt so holds at any time, and can be kept.
    void run_only(Cue first = {}, Cue second = {});
    /// Zero for a slot that holds no lift.
    [[nodiscard]] Vec2 place_of(std::uint32_t slot, double time) const {
        return slot == no_index ? Vec2{} : place_of_lift(slot, time);
    }
    [[nodiscard]] double phase_of(const Lift& lift, double time) const;
    /// Puts the lifts that ever come into the area where they are at this time, and hides the others. False if none do.
    bool show(const Aabb& area, double time) {
        return (live_ ? !lifts_.empty() : cues_[0].lift != no_index || cues_[1].lift != no_index) &&
               show_lifts(area, time);
    }
    [[nodiscard]] std::span<const std::uint32_t> shown() const { return shown_; }

private:
    void update_tiles(const Space& world);
    void update_layer(const Space& world, std::uint32_t slot);
    void update_bodies(const Space& world);
    void update_body(const Space& world, std::uint32_t slot);
    void catch_up(const Space& world, Lift& lift);
    [[nodiscard]] bool is_wanted(const Space& world, std::uint32_t slot) const;
    [[nodiscard]] bool is_copy(const Space& world, std::uint32_t slot) const;
    void add(const Space& world, std::uint32_t slot);
    void remove(std::uint32_t slot);
    [[nodiscard]] Vec2 place_of_lift(std::uint32_t slot, double time) const;
    bool show_lifts(const Aabb& area, double time);
    void hide_lifts();

    const navigation::Agent& agent_;
    Space space_;
    std::vector<Lift> lifts_; ///< By rising slot. The space lists only those that are shown.
    BroadPhase sweeps_;       ///< Of the lifts, by slot.
    std::vector<const Lift*> near_;
    std::vector<std::uint32_t> shown_;
    bool has_conveyors_ = false;
    bool live_ = false;
    std::array<Cue, 2> cues_;

    ChangeLog::Bookmark solids_;
    ChangeLog::Bookmark triggers_;
    ChangeLog::Bookmark layers_;
    std::vector<ChangeLog::Bookmark> edits_; ///< For each tile layer.
    IndexSet changed_bodies_;
    std::vector<Aabb> changes_;
};

} // namespace solid2d::detail::routes
