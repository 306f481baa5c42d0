// All that a world needs from a level: its colliders, after the rules have been applied.
#pragma once

#include <solid2d/level.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace solid2d {
struct LevelPlacement;
}

namespace solid2d::detail {

inline constexpr std::int64_t max_layer_cells = std::int64_t{1} << 26;
/// A layer's cells are 16-bit indices into its palette.
inline constexpr std::size_t max_palette_size = 65536;
/// No column or row lies farther than this from 0.
inline constexpr std::int32_t max_cell_index = 1 << 28;

// A tile's key is its id with these bits, in every format. They apply in the order diagonal, x, y.
inline constexpr std::uint32_t flip_x_bit = 0x80000000;
inline constexpr std::uint32_t flip_y_bit = 0x40000000;
inline constexpr std::uint32_t flip_diagonal_bit = 0x20000000; ///< On a hexagonal grid, a turn of 60 degrees.
inline constexpr std::uint32_t turn_120_bit = 0x10000000;      ///< On a hexagonal grid only.
inline constexpr std::uint32_t tile_id_mask = 0x0FFFFFFF;

/// Where each cell's origin lies, in any orientation. On an upright grid that is the cell's top left.
struct GridLayout {
    Vec2 origin{};
    Vec2 column_step{16, 0};
    Vec2 row_step{0, 16};
    Vec2 odd_row_shift{};
    Vec2 odd_column_shift{};

    [[nodiscard]] bool upright() const {
        return column_step.y == 0 && row_step.x == 0 && odd_row_shift == Vec2{} && odd_column_shift == Vec2{};
    }
    [[nodiscard]] Vec2 origin_of(Cell cell) const {
        return origin + column_step * cell.column + row_step * cell.row + odd_row_shift * (cell.row & 1) +
               odd_column_shift * (cell.column & 1);
    }
    /// From a cell's origin to its middle. Zero means half a step each way, which is right for an upright grid.
    Vec2 center{};
};

[[nodiscard]] constexpr bool is_blocking(ColliderKind kind) {
    return kind == ColliderKind::solid || kind == ColliderKind::one_way;
}

/// One of a tile's colliders.
struct TilePart {
    ColliderKind kind = ColliderKind::solid;
    /// From the cell's origin. Empty means the whole cell, which only an upright grid may say.
    std::optional<Shape> shape{};
    std::optional<Direction> one_way_direction{};
    /// Why this is a collider. A layer's trigger parts with one rule are one trigger, unless `trigger_per_cell`.
    std::string rule{};
    bool trigger_per_cell = false;
};

/// What a solid does to whatever touches it.
struct Surface {
    double grip = 1;
    double spring = 0; ///< px/s
    Vec2 velocity{};   ///< px/s

    friend bool operator==(const Surface&, const Surface&) = default;
};

struct TileType {
    std::uint32_t key = 0;         ///< What set_tile() takes: the id, with the format's flip bits.
    std::uint32_t id = 0;          ///< What colliders report.
    std::vector<TilePart> parts{}; ///< At most one of each kind; none for scenery.
    Properties properties{};
    Surface surface{};
    std::optional<Zone> zone{}; ///< Of its trigger part.
    std::string class_name{};

    /// An array's ids may use all 32 bits, and are never flipped.
    [[nodiscard]] TileFlips flips() const {
        const std::uint32_t bits = key ^ id;
        return {(bits & flip_x_bit) != 0, (bits & flip_y_bit) != 0, (bits & flip_diagonal_bit) != 0};
    }
};

/// A square of cells. Only squares that hold a tile exist, so a layer costs what it has, wherever that is.
struct CellChunk {
    static constexpr int shift = 6;
    static constexpr int side = 1 << shift;

    Cell corner{};                                                       ///< Its first cell; multiples of `side`.
    std::array<std::uint16_t, std::size_t{side} * side> palette_index{}; ///< Row by row; 0 is empty.

    /// That of the chunk which holds a cell.
    [[nodiscard]] static Cell corner_of(Cell cell) { return {cell.column & -side, cell.row & -side}; }
    [[nodiscard]] Cell last() const { return {corner.column + side - 1, corner.row + side - 1}; }
    /// Where one of its cells is in `palette_index`.
    [[nodiscard]] std::size_t place_of(Cell cell) const {
        const int place = (cell.row - corner.row) * side + (cell.column - corner.column);
        return static_cast<std::size_t>(place);
    }
};

struct TileLayerColliders {
    std::string name{};
    GridLayout grid{};
    std::vector<TileType> palette{TileType{}}; ///< Entry 0 is the empty cell.
    /// Each corner once, by row and then by column. Shared, so that adding a level to a world copies no cells.
    std::vector<std::shared_ptr<const CellChunk>> chunks{};
    /// What a key that is not in the palette would be on this layer, or nothing if there is no such tile.
    std::function<std::optional<TileType>(std::uint32_t key)> describe_tile{};
};

/// The body that an object becomes.
struct ObjectCollider {
    std::size_t object = 0; ///< Its index in Level::objects(), which has its name, position and properties.
    ColliderKind kind = ColliderKind::solid;
    Shape shape{}; ///< From the object's position.
    std::optional<Direction> one_way_direction{};
    std::string rule{};
    /// With the settings that its properties give, and the rest at their defaults. Null if they give none.
    std::shared_ptr<const BodyDef> settings{};
    std::optional<BodyType> type{}; ///< If it is neither static nor a trigger.
    std::optional<Rail> path{};
    double first_wait = 0; ///< Seconds before it sets off.
    double angle = 0;      ///< By which `shape` is turned already.
    double angular_velocity = 0;

    [[nodiscard]] bool moves() const { return type || path || angular_velocity != 0; }
};

/// Every shape is valid and every collider lies within max_coordinate, so that World{level} cannot fail.
struct LevelColliders {
    std::vector<TileLayerColliders> tile_layers{}; ///< Those with a collider on them, or marked to have them.
    /// An object with shapes of several kinds has an entry for each, and the first is "its" body.
    std::vector<ObjectCollider> objects{};

    // From the rules file.
    std::uint32_t layer = 1;
    std::uint32_t mask = all_layers;
    std::map<std::string, std::uint32_t, std::less<>> layer_by_name{};
};

[[nodiscard]] const LevelColliders& colliders_of(const Level& level);
/// With what the level's rules file says, wherever `given` has the default.
[[nodiscard]] LevelPlacement placement_of(const Level& level, const LevelPlacement& given);

[[nodiscard]] inline const std::string& body_name_of(const LevelObject& object) {
    return object.name.empty() ? object.class_name : object.name;
}

} // namespace solid2d::detail
