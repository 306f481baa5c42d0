// A small game, as data: a level, who is in it, and what each is told in each frame.
#pragma once

#include "game/figure.hpp"

#include <solid2d/solid2d.hpp>

namespace game {

using namespace solid2d;

inline constexpr int columns = 24;
inline constexpr int rows = 13;
inline constexpr double tile_size = 16;
/// The level lies evenly about x = 0, so that its mirror image has the same coordinates but for their sign.
inline constexpr Vec2 origin{-columns * tile_size / 2, 0};

struct TileKind {
    char mark = '.';
    char mirror = '.';
    Figure figure;
    TileDef def;
};

[[nodiscard]] const std::vector<TileKind>& tile_kinds();
/// Null for an empty cell.
[[nodiscard]] const TileKind* tile_kind(char mark);

struct Cue {
    RunnerInput input{};
    bool drop = false;
    bool crouch = false;
    std::optional<Vec2> velocity{};
    std::optional<Vec2> impulse{};
    std::optional<std::string> holder{}; ///< The name of its new parent. An empty one lets go.
};

struct Actor {
    BodyDef def; ///< But for its shape.
    Figure figure;
    Figure crouched{};
    std::optional<Runner> runner{};
    std::vector<Cue> cues{}; ///< One for each frame, or none.
};

/// Made only if no body is in the cell.
struct TileEdit {
    int frame = 0;
    Cell cell;
    char mark = '.';
};

struct Script {
    double dt = 1.0 / 60;
    int frames = 0;
    int saved_frame = 0; ///< From which a restored copy plays along.
    Vec2 gravity;
    bool driven = false;   ///< It has springs, zones or conveyor tiles, which add speed of their own.
    bool athletic = false; ///< Its heroes dash, climb walls and are knocked about.
    std::vector<std::string> tiles;
    std::vector<Actor> actors;
    std::vector<TileEdit> edits;
};

[[nodiscard]] Script mirrored(Script script);
[[nodiscard]] Script generate(std::uint64_t seed);

} // namespace game
