// The generated data that every contestant is given. Lengths are in pixels.
#pragma once

#include <solid2d/geometry.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace bench {

using solid2d::Rect;
using solid2d::Vec2;

inline constexpr double dt = 1.0 / 60;
inline constexpr double tile_size = 16;

/// Xorshift32, which is as easy to write in JavaScript and Python.
class Random {
public:
    explicit Random(std::uint32_t seed) : state_(seed) {}

    /// From 0 up to, but not including, 1.
    double share();
    double between(double low, double high) { return low + share() * (high - low); }
    int below(std::size_t count) { return static_cast<int>(share() * static_cast<double>(count)); }
    Vec2 point(double low, double high) { return {between(low, high), between(low, high)}; }
    Vec2 direction();

private:
    std::uint32_t state_;
};

enum Tile : std::uint8_t { empty, solid, rising, falling };

struct Map {
    int side = 0;
    std::vector<std::uint32_t> cells;

    [[nodiscard]] std::uint32_t at(int column, int row) const { return cells[row * side + column]; }
    /// False outside the map too.
    [[nodiscard]] bool is_empty(Rect area) const;
};

/// A solid border, and random blocks until 15% is solid. With `slopes`, a 45° tile ends each block's top row.
Map make_map(int side, bool slopes = false);
/// The solid cells as few rectangles, which is what a rigid-body engine is best given.
std::vector<Rect> merged_rectangles(const Map& map);
std::array<Vec2, 3> slope_corners(std::uint32_t tile, Vec2 top_left);
std::vector<std::array<Vec2, 3>> slope_triangles(const Map& map);
/// Centres at which a box of this half size is clear of every tile.
std::vector<Vec2> free_points(const Map& map, int count, Vec2 half_size, std::uint32_t seed = 0x9E3779B9);

/// A one-way platform that goes back and forth.
struct Lift {
    static constexpr Vec2 half_size{24, 4};

    Vec2 start;
    Vec2 first_velocity;

    [[nodiscard]] Vec2 velocity(int frame) const { return frame / 120 % 2 == 0 ? first_velocity : -first_velocity; }
};

enum class Course : std::uint8_t { tiles, objects, slopes, game };

struct WalkerData {
    static constexpr Vec2 half_size{6, 12};
    static constexpr Vec2 hurt_box_half_size{8, 14};
    static constexpr double coin_radius = 4;
    static constexpr double speed = 120;
    static constexpr double gravity = 900;
    static constexpr double max_fall_speed = 600;
    static constexpr double jump_speed = 300;

    Course course = Course::tiles;
    Map map;
    std::vector<Vec2> starts{};
    std::vector<Vec2> coins{};
    std::vector<Lift> lifts{};

    [[nodiscard]] bool capsules() const { return course == Course::slopes; }
    /// The walkers block each other, and each has a hurt box.
    [[nodiscard]] bool is_game() const { return course == Course::game; }
    /// Once a second, and not all in the same frame.
    static bool jumps(std::size_t walker, int frame) { return (walker + frame) % 60 == 0; }
    [[nodiscard]] std::vector<double> first_directions() const;
};

WalkerData make_walkers(int count, Course course);

struct CrowdData {
    static constexpr double radius = 6;
    static constexpr double box_side = 10;
    static constexpr double speed = 60;

    double side = 0;
    std::vector<Vec2> starts{};
    std::vector<Vec2> velocities{};
    Map map{};     ///< If it has no cells, there are four walls.
    Vec2 middle{}; ///< Of a body's shape, from its position.
    bool boxes = false;

    [[nodiscard]] std::vector<Rect> walls() const;
};

/// Circles that cover 30% of a square.
CrowdData make_crowd(int count);
/// They cover as much of a map's free cells, and each one's position is at its feet.
CrowdData make_horde(int count, bool boxes);

struct Cast {
    Vec2 origin;
    Vec2 delta;
};

/// Casts of 50 px, from points at which a circle of radius 2 is free.
std::vector<Cast> make_casts(const Map& map, int count);

} // namespace bench
