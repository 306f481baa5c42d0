// Where everything in a game is, and what is near what, by the judge's own geometry.
#pragma once

#include "game/playback.hpp"

#include <algorithm>
#include <cmath>

namespace game {

/// What something is to a body that meets it.
enum Sort : std::uint8_t { solid = 1, one_way = 2, ladder = 4, trigger = 8, character = 16, dynamic = 32 };
inline constexpr unsigned firm = solid | one_way | character | dynamic;
inline constexpr std::size_t a_tile = 1000;

struct Thing {
    Sort sort = solid;
    std::size_t actor = a_tile;
    Figure figure; ///< In the world.
    std::uint32_t tile = 0;
};

class Survey {
public:
    explicit Survey(const Playback& playback)
        : playback_(playback), places_(playback.bodies.size()), before_(places_), angles_(places_.size()),
          angles_before_(angles_) {
        update();
    }

    /// Reads the positions again. Those that it had become the ones before.
    void update();
    [[nodiscard]] Vec2 place_of(std::size_t actor) const { return places_[actor]; }
    /// Between the last two updates.
    [[nodiscard]] Vec2 move_of(std::size_t actor) const {
        return actor == a_tile ? Vec2{} : places_[actor] - before_[actor];
    }
    [[nodiscard]] const Figure& figure_of(std::size_t actor) const { return figures_[actor]; }
    /// Degrees, between the last two updates.
    [[nodiscard]] double turn_of(std::size_t actor) const {
        return actor == a_tile ? 0 : std::remainder(angles_[actor] - angles_before_[actor], 360);
    }
    /// After this share of an even move and turn between them.
    [[nodiscard]] Figure figure_at(std::size_t actor, double share) const {
        return playback_.figure_of(actor)
            .turned(angles_before_[actor] + turn_of(actor) * share)
            .moved(before_[actor] + move_of(actor) * share);
    }
    [[nodiscard]] Sort sort_of(std::size_t actor) const;
    [[nodiscard]] bool is_top_down(std::size_t actor) const;

    /// The first thing of these sorts within `margin` px of the actor's bounds, if it were moved by `shift`, that
    /// `wanted` accepts.
    template <class Wanted>
    std::optional<Thing> find(std::size_t actor, Vec2 shift, double margin, unsigned sorts, Wanted&& wanted) const {
        const std::vector<Thing> near = gather(actor, shift, margin, sorts);
        const auto found = std::ranges::find_if(near, wanted);
        return found == near.end() ? std::nullopt : std::optional(*found);
    }
    /// Something that the actor would be more than `by` px into. A negative `by` finds what is that near.
    [[nodiscard]] std::optional<Thing> meets(std::size_t actor, Vec2 shift, unsigned sorts, double by = 1e-5,
                                             std::size_t but = a_tile + 1) const;
    /// Something that may be in the way of a short move. A one-way counts unless the actor is in it already.
    [[nodiscard]] std::optional<Thing> blocker(std::size_t actor, Vec2 shift, std::size_t but = a_tile + 1) const;

private:
    [[nodiscard]] std::vector<Thing> gather(std::size_t actor, Vec2 shift, double margin, unsigned sorts) const;

    const Playback& playback_;
    std::vector<Vec2> places_;
    std::vector<Vec2> before_;
    std::vector<double> angles_;
    std::vector<double> angles_before_;
    std::vector<Figure> figures_; ///< In the world.
    std::vector<Rect> bounds_;
};

} // namespace game
