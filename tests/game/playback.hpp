// Plays a script in a world, one call at a time.
#pragma once

#include "game/script.hpp"

namespace game {

class Playback {
public:
    explicit Playback(const Script& played);

    const Script& script;
    World world;
    std::vector<BodyId> bodies; ///< By actor, as is the next.
    std::vector<bool> crouching;
    std::vector<std::string> tiles;

    [[nodiscard]] const Figure& figure_of(std::size_t actor) const {
        return crouching[actor] ? script.actors[actor].crouched : script.actors[actor].figure;
    }

    /// The edits, and the cues that are not a runner's input.
    void begin_frame(int frame);
    MoveResult run(std::size_t actor, int frame);
    void play_frame(int frame);
    /// Goes on from where the other is, by way of a snapshot.
    void restore_from(const Playback& other);

private:
    TileLayerId layer_;
    std::vector<Collider> found_;
};

} // namespace game
