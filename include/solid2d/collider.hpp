// What a world is made of: bodies and tiles, and the ids and the Collider value that name them.
#pragma once

#include <solid2d/geometry.hpp>

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace solid2d {

/// Names something in one world. The id of a removed thing, one from another world and one that a restore made void
/// are errors, and never name another thing. A default id names nothing, and is false.
template <class Tag> struct Id {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    /// Tells worlds and histories apart. It differs between runs, so comparisons leave it out.
    std::uint32_t stamp = 0;

    explicit constexpr operator bool() const { return generation != 0; }
    /// The same in every run and every language, so it can be kept in a file beside a snapshot. See World::body().
    [[nodiscard]] constexpr std::uint64_t number() const { return std::uint64_t{generation} << 24 | index; }
    friend constexpr bool operator==(const Id& a, const Id& b) { return (a <=> b) == 0; }
    friend constexpr std::strong_ordering operator<=>(const Id& a, const Id& b) {
        return a.index != b.index ? a.index <=> b.index : a.generation <=> b.generation;
    }
};

using BodyId = Id<struct BodyTag>;
using TileLayerId = Id<struct TileLayerTag>;
using LevelId = Id<struct LevelTag>;

/// Two things interact when each one's `mask` has a bit of the other's `layer`.
inline constexpr std::uint32_t all_layers = 0xFFFFFFFF;

using Property = std::variant<bool, double, std::string>;
using Properties = std::map<std::string, Property, std::less<>>;

/// What moves a body, and what it blocks.
enum class BodyType : std::uint8_t {
    none,      ///< Ignored altogether.
    static_,   ///< Blocks, and never moves.
    kinematic, ///< Moves by its velocity or path in step(); blocks, carries and pushes.
    dynamic,   ///< Moves by gravity and velocity in step(); blocks characters and keeps apart from other dynamics.
    character, ///< Moved by the game, with move() or a Runner; blocks and is blocked.
    trigger,   ///< Blocks nothing, and reports what enters and leaves it.
};

/// What becomes of the rest of a move after a hit.
enum class Response : std::uint8_t {
    slide,    ///< It goes on along the surface.
    per_axis, ///< The move is made along x and then along y, and each part stops at its hit.
    stop,     ///< It is dropped.
    bounce,   ///< It is mirrored, without loss.
};

/// What a trigger does to the runners and dynamic bodies in it, by the share of their bounds that it holds.
struct Zone {
    Vec2 current{};           ///< px/s added to their motion: wind, a river, a top-down belt.
    double gravity_scale = 1; ///< Negative makes them float.
    double drag = 0;          ///< Per second.
    bool swim = false;        ///< A runner may jump at any time.

    friend constexpr bool operator==(const Zone&, const Zone&) = default;
};

/// What a body does at the last point of its rail.
enum class RailMode : std::uint8_t {
    ping_pong, ///< It goes back the way that it came, and so on for ever.
    loop,      ///< It goes on to the first point, and round again.
    once,      ///< It stays there.
};

/// The path of a lift or a saw. A body that is not at the first point begins by going there.
struct Rail {
    std::vector<Vec2> points{};          ///< px: places of the body, measured as its `position` is.
    double speed = 60;                   ///< px/s. At 0 it pauses.
    RailMode mode = RailMode::ping_pong; ///< What it does at the last point.
    double wait = 0;                     ///< Seconds, on arriving at each end. A loop has one, its first point.
};

/// A body to add to a world.
struct BodyDef {
    BodyType type = BodyType::static_; ///< What moves it, and what it blocks.
    Vec2 position{};                   ///< px: in the world, or from the `parent` if there is one.
    Shape shape{};                     ///< Relative to its position.
    Vec2 velocity{};                   ///< px/s
    std::string name{};                ///< Names it in errors and events.
    std::uint64_t user_data = 0;

    std::uint32_t layer = 1;         ///< Bits. Two things interact when each one's `mask` has one of the other's.
    std::uint32_t mask = all_layers; ///< The layers that it interacts with.
    /// Layers that this body passes through and hears of, as if they were triggers, whatever the masks say.
    std::uint32_t report_mask = 0;

    /// Static and kinematic bodies: blocks only what comes from the side that `one_way_direction` points to.
    bool one_way = false;
    std::optional<Direction> one_way_direction{}; ///< The world's `up` if empty.
    bool ladder = false;     ///< Static and kinematic bodies: blocks nothing, and runners can climb it.
    Vec2 surface_velocity{}; ///< px/s. Carries what stands on it: a conveyor.

    bool pushable = false;               ///< Dynamic bodies: characters shove it.
    double gravity_scale = 1;            ///< Dynamic bodies: multiplies the world's gravity.
    double max_fall_speed = max_speed;   ///< Dynamic bodies: px/s along their gravity.
    Response response = Response::slide; ///< Dynamic bodies: what a hit on a solid does.

    /// For a trigger, a body to follow and be removed with. For a dynamic body, a character that holds it.
    BodyId parent{};
    double sort_offset = 0; ///< px from the bottom of the shape down to the baseline that y-sorting uses.

    /// Dynamic bodies: the share of its closing speed that a bounce gives back. If empty, 1 with the response `bounce`,
    /// and else 0.
    std::optional<double> restitution{};
    /// Dynamic bodies: it slows by this times gravity on a floor, and holds on a slope of this tangent.
    double friction = 0;
    double drag = 0;              ///< Dynamic bodies: per second. It coasts speed / drag px.
    std::optional<double> mass{}; ///< Dynamic bodies: two that both have one knock each other away.
    bool carries = true;          ///< Characters and dynamic bodies: what stands on it goes with it.
    double grip = 1;   ///< Static and kinematic bodies: multiplies the friction and acceleration of what stands on it.
    double spring = 0; ///< Static and kinematic bodies: px/s with which whatever lands on it leaves.
    std::optional<Zone> zone{}; ///< Triggers: wind, water or a belt.

    double angle = 0; ///< Solids and triggers: degrees that the shape is turned, clockwise about the position.
    double angular_velocity = 0; ///< Kinematic bodies and triggers: degrees a second.
    std::optional<Rail> path{};  ///< Kinematic bodies and triggers: step() takes it along this.
};

/// The fields of a BodyDef that World::change() alters. Those left out stay as they are.
struct BodyChange {
    std::optional<BodyType> type{};
    std::optional<std::string> name{};
    std::optional<std::uint64_t> user_data{};
    std::optional<std::uint32_t> layer{};
    std::optional<std::uint32_t> mask{};
    std::optional<std::uint32_t> report_mask{};
    std::optional<bool> one_way{};
    std::optional<Direction> one_way_direction{};
    std::optional<bool> ladder{};
    std::optional<Vec2> surface_velocity{};
    std::optional<bool> pushable{};
    std::optional<double> gravity_scale{};
    std::optional<double> max_fall_speed{};
    std::optional<Response> response{};
    std::optional<double> sort_offset{};
    std::optional<std::optional<double>> restitution{};
    std::optional<double> friction{};
    std::optional<double> drag{};
    std::optional<std::optional<double>> mass{};
    std::optional<bool> carries{};
    std::optional<double> grip{};
    std::optional<double> spring{};
    std::optional<std::optional<Zone>> zone{};
    std::optional<double> angle{};
    std::optional<double> angular_velocity{};
    std::optional<std::optional<Rail>> path{};
};

enum class ColliderKind : std::uint8_t { none, solid, one_way, ladder, trigger };

struct Cell {
    std::int32_t column = 0;
    std::int32_t row = 0;

    friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
};

/// How a level's tile lies in its cell. The diagonal flip, which swaps x and y, comes first.
struct TileFlips {
    bool horizontal = false;
    bool vertical = false;
    bool diagonal = false;

    friend constexpr bool operator==(TileFlips, TileFlips) = default;
};

/// What one tile id means in a layer made from an array.
struct TileDef {
    std::uint32_t id = 0;
    ColliderKind kind = ColliderKind::solid;
    std::optional<Shape> shape{};                 ///< From the cell's top left; the whole cell if empty.
    std::optional<Direction> one_way_direction{}; ///< The world's `up` if empty.
    bool trigger_per_cell = false;                ///< Each cell is a trigger (coins), not all together (lava).
    Properties properties{};
    double grip = 1;            ///< Solids and one-ways: multiplies the friction and acceleration of what stands on it.
    double spring = 0;          ///< Solids and one-ways: px/s with which whatever lands on it leaves.
    Vec2 surface_velocity{};    ///< Solids and one-ways: px/s. Carries what stands on it.
    std::optional<Zone> zone{}; ///< Triggers: wind, water or a belt.
};

struct TileLayerDef {
    std::string name{};
    Vec2 tile_size{16, 16}; ///< px
    Vec2 origin{};          ///< px: the top left of cell (0, 0).
    std::int32_t columns = 0;
    /// Tile ids, row by row; add_tile_layer() copies them. 0 is empty, and an id not in `tiles` is a solid cell.
    std::span<const std::uint32_t> cells{};
    std::vector<TileDef> tiles{};
    std::uint32_t layer = 1;
    std::uint32_t mask = all_layers;
};

/// Names a body or a tile, in every hit, event and query. World::name(), properties() and rule() say more of it.
struct Collider {
    BodyId body{};            ///< False for a tile.
    TileLayerId tile_layer{}; ///< False for a body.
    Cell cell{};
    std::uint32_t tile = 0; ///< The tile's id.
    ColliderKind kind = ColliderKind::none;
    std::uint64_t user_data = 0; ///< The body's.

    friend constexpr bool operator==(const Collider&, const Collider&) = default;
};

} // namespace solid2d

template <class Tag> struct std::hash<solid2d::Id<Tag>> {
    std::size_t operator()(solid2d::Id<Tag> id) const noexcept {
        return std::hash<std::uint64_t>()(std::uint64_t{id.generation} << 32 | id.index);
    }
};
