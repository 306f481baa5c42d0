// What the readers make of a file, whatever its format. The rules turn it into colliders.
#pragma once

#include "level/affine.hpp"
#include "level/colliders.hpp"

#include <solid2d/level.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace solid2d::detail {

/// A property whose value is an enum saved as a number has the enum's word under its name with this after it.
inline constexpr const char* enum_word_suffix = ".name";

class LevelSelector;
class Rules;
using NameSet = std::set<std::string, std::less<>>;

/// A floor like `/` rises.
enum class Slope : std::uint8_t { none, rising, falling };

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };

/// What an author wrote on a thing, and so all that a rule can go by.
struct Metadata {
    std::string name{};
    std::vector<std::string> classes{}; ///< Its class and its tags; the group of an IntGrid value.
    Properties properties{};
};

/// An outline as it was drawn.
struct ObjectGeometry {
    enum class Form : std::uint8_t { point, text, box, ellipse, capsule, polygon, polyline };

    Form form = Form::point;
    Vec2 size{};                ///< All but polygons and polylines fill the box from (0, 0) to here.
    std::vector<Vec2> points{}; ///< Of a polygon or polyline.
    Affine place{};             ///< To the pixels of its tile, or for an object to the world.

    [[nodiscard]] bool has_extent() const { return form != Form::point && form != Form::text; }
};

struct TileShape {
    Metadata metadata{};
    ObjectGeometry geometry{};
};

/// What a tileset says of one tile in particular.
struct Tile {
    Metadata metadata{};
    std::vector<TileShape> shapes{};
    std::int32_t image = -1;              ///< In a collection: the tile's own, in LevelData::images.
    Rect source{};                        ///< In a collection: its part of that image, and so its size.
    std::optional<std::uint32_t> color{}; ///< Of an IntGrid value.
};

struct Tileset {
    std::string name{};
    Vec2 tile_size{};
    std::int32_t image = -1; ///< In LevelData::images; -1 for a collection, or if there is no art.
    std::uint32_t columns = 0;
    double margin = 0;
    double spacing = 0;
    Vec2 offset{};                   ///< Of the art, in its own pixels.
    std::optional<Vec2> alignment{}; ///< The point of a tile object that its position names, as shares of its size.
    bool fit_to_grid = false;
    bool keep_aspect = false;
    bool holds_values = false;             ///< Its "tiles" are the values of an IntGrid.
    std::map<std::uint32_t, Tile> tiles{}; ///< By local id. Tiles of which nothing is said are absent.
};

/// An id belongs to the tileset with the greatest `first_id` that is not above it.
struct TilesetUse {
    std::uint32_t first_id = 1;
    std::shared_ptr<const Tileset> tileset{};
};
using TileRouting = std::vector<TilesetUse>; ///< By `first_id`.

/// A tile with its flips, as it lies in a cell or as an object.
struct PlacedTile {
    std::uint32_t key = 0;
    const Tileset* tileset = nullptr; ///< Null if none owns the id.
    std::uint32_t local_id = 0;
    const Tile* tile = nullptr; ///< Null if the tileset says nothing of it.
    std::int32_t image = -1;
    Rect source{};           ///< Its size is the tile's, even with no image.
    Affine place{};          ///< From the tile's pixels to the cell's origin, or for an object to the world.
    Properties properties{}; ///< Of a cell that has some of its own: those, with its tile's.

    [[nodiscard]] std::uint32_t id() const { return key & tile_id_mask; }
    [[nodiscard]] Vec2 size() const { return {source.width, source.height}; }
};

/// The shape of a layer's cells, and how tiles sit in them.
struct Grid {
    GridLayout layout{};
    Orientation orientation = Orientation::orthogonal;
    Vec2 cell_size{16, 16};      ///< Of the box around a cell.
    std::vector<Vec2> outline{}; ///< A whole cell, from its origin. Empty on an orthogonal grid.
    Vec2 anchor{0, 16};          ///< From a cell's origin to the point where its tile's `pivot` goes.
    Vec2 pivot{0, 1};            ///< As shares of the tile's size.
    /// LDtk mirrors a tile that is not of the cell's size about its pivot, and moves it on by a cell.
    bool flips_about_pivot = false;
    double scale = 1;     ///< Of the tiles.
    Cell draw_step{1, 1}; ///< -1 on an axis whose cells are drawn from last to first.

    /// The box around any cell, from its origin.
    [[nodiscard]] Aabb cell_box() const { return outline.empty() ? Aabb{{}, cell_size} : Aabb::around(outline); }
    [[nodiscard]] Aabb box_of(Cell cell) const { return cell_box().moved(layout.origin_of(cell)); }
};

/// Art that is not drawn from a layer's cells: a tile object, an LDtk tile or an image.
struct ArtStamp {
    Sprite sprite{};
    const Tileset* tileset = nullptr; ///< With `local_id`, which tile it is, if it is one.
    std::uint32_t local_id = 0;
};

/// What a level's layout says of a layer, where its words leave that open.
struct LayerEvidence {
    bool holds_ground = false;
    bool holds_platforms = false;
    bool holds_slopes = false;               ///< What is only called `slope` lies against solids.
    std::uint32_t open_id = 0;               ///< Of the tile or value that is no wall, whatever the layer is called.
    std::map<std::uint32_t, Slope> slopes{}; ///< By tile id, before flips.
};

/// A layer as it was read. A game sees only its `about`.
struct Layer {
    explicit Layer(std::string_view name = "", LayerKind kind = LayerKind::tiles)
        : about{.name = std::string(name), .kind = kind} {}

    LevelLayer about{};
    std::vector<std::string> groups{}; ///< The names of those around it.
    std::int64_t file_order = 0;       ///< Sorting stably by this lists layers as their file does.
    std::uint32_t tint = 0xFFFFFF;

    Grid grid{};
    std::shared_ptr<const TileRouting> routing{};
    std::vector<PlacedTile> palette{PlacedTile{}}; ///< Entry 0 is the empty cell.
    /// By row and then by column. The layer's TileLayerColliders has the same palette indices.
    std::vector<std::shared_ptr<const CellChunk>> chunks{};
    std::int64_t cell_count = 0; ///< Of those that are not empty.
    Cell first_cell{};           ///< With `last_cell`, the box around those that are not empty.
    Cell last_cell{};
    /// False if the layer's art is in `stamps` or on another layer. LDtk's tiles are stamps, because they stack and
    /// leave the grid; its cells then hold the one nearest to each, for the rules.
    bool cells_are_art = true;
    bool generated = false;                 ///< Auto-layer tiles: decoration, whatever the layer is called.
    std::optional<std::size_t> decorates{}; ///< The IntGrid layer whose auto-layer tiles these are.

    std::vector<ArtStamp> stamps{}; ///< From back to front, without hidden objects.
    bool repeat_x = false;          ///< Of an image layer's one stamp.
    bool repeat_y = false;

    LayerEvidence evidence{};
    std::optional<std::size_t> colliders{}; ///< Its index in LevelColliders::tile_layers.

    /// The palette without its empty entry.
    [[nodiscard]] std::span<const PlacedTile> tiles() const { return std::span(palette).subspan(1); }
};

/// The type of body that a user's rule gives an object.
struct ObjectRole {
    BodyType type = BodyType::kinematic;
    bool is_lift = false;
    std::string rule{};
};

/// The rest of the LevelObject with the same index.
struct ObjectModel {
    std::size_t layer = 0;
    std::vector<std::string> classes{}; ///< Its class and its tags.
    ObjectGeometry geometry{};          ///< For a tile object, the box of its picture.
    const Tile* tile = nullptr;         ///< Its shapes are placed by `geometry.place`.
    std::uint32_t tile_id = 0;
    bool is_trigger = false;   ///< The format itself says so.
    Slope slope = Slope::none; ///< As the evidence has it.
    std::optional<ObjectRole> role{};
};

/// What is amiss with a level's solids.
struct LevelFault {
    enum class Kind : std::uint8_t { nothing_solid, no_floor, buried_spawn, doubtful_ground };

    Kind kind = Kind::nothing_solid;
    std::optional<std::size_t> layer{}; ///< The one to blame.
    LevelAdvice advice{};               ///< Only a `problem`, if no rule mends it.
};

/// What a rules file says of the player.
struct LevelPlayer {
    std::optional<Runner> runner{};
    std::string preset{}; ///< The one that the runner starts from.
    std::optional<Shape> body{};
};

/// All that a Level holds.
struct LevelData {
    std::string name{};
    std::string id{};
    std::string world{};
    std::int32_t depth = 0;
    /// In a project or a world: what the option `level` would take for each of its levels, and for this one.
    std::shared_ptr<const std::vector<std::string>> file_levels{};
    std::string chosen_as{};
    std::string format{}; ///< "Tiled", "LDtk" or "tilemap-editor".
    Rect bounds{};
    std::vector<Rect> neighbours{}; ///< The bounds of the other levels of its world that touch it.
    Vec2 tile_size{16, 16};
    std::optional<std::uint32_t> background_color{};
    Properties properties{};
    std::vector<LevelImage> images{};
    std::vector<std::shared_ptr<const Tileset>> tilesets{};
    std::vector<Layer> layers{}; ///< From back to front.
    std::vector<LevelObject> objects{};
    std::vector<ObjectModel> object_models{};
    std::optional<std::size_t> spawn{}; ///< In `objects`.
    /// Kinds of object that the file defines. A selector may name one that this level has none of.
    std::vector<Metadata> definitions{};
    std::vector<std::string> warnings{};
    /// The properties that its files declare to be floats, by number_name(). Other whole numbers are integers.
    std::shared_ptr<const NameSet> float_properties{};

    // What is added once the files are read.
    LevelPlayer player{};
    bool is_seen_from_the_side = false; ///< By the evidence. False if there is none.
    std::optional<LevelFault> fault{};  ///< It is also the first warning.
    std::shared_ptr<const Rules> rules{};
    std::shared_ptr<const std::vector<LevelSelector>> hazards{}; ///< Beside those that their names give away.
    std::vector<LevelLayer> public_layers{};
    LevelColliders colliders{};
};

struct LevelAccess {
    [[nodiscard]] static const LevelData& data(const Level& level) { return *level.data_; }
    [[nodiscard]] static Level wrap(std::shared_ptr<const LevelData> data);
};

/// Adds those of `inherited` whose names are new.
void add_missing(Properties& properties, const Properties& inherited);

/// Adds a warning, unless that one is there already or there are too many to read.
void warn(std::vector<std::string>& warnings, const std::string& message);

/// The last part of a flattened property's name that is no list index: "turns" for "locks.0.turns".
[[nodiscard]] std::string_view number_name(std::string_view property);

/// For a message: `layer "Ground"`.
[[nodiscard]] std::string layer_in_words(const Layer& layer);

/// The index in `layer.palette` of what a cell holds; 0 if it is empty.
[[nodiscard]] std::uint16_t palette_index_at(const Layer& layer, Cell cell);
/// Empty if the grid is not upright, or the point is out of its range.
[[nodiscard]] std::optional<Cell> cell_under(const Layer& layer, Vec2 point);
/// The index in `layer.palette` of what cell_under() finds, or else 0.
[[nodiscard]] std::uint16_t palette_index_under(const Layer& layer, Vec2 point);
/// Whether any layer is isometric, hexagonal or the like.
[[nodiscard]] bool has_slanted_grid(const LevelData& level);
/// The text of the level's property `solid2d.NAME`, which LDtk spells `solid2d_NAME`. Empty if there is none.
[[nodiscard]] std::string level_setting(const LevelData& level, std::string_view name);
/// Moves all that a level holds.
void shift_level(LevelData& level, Vec2 offset);

/// Calls `visit(cell, palette_index)` for each cell of a chunk that is not empty.
template <class Visit> void for_each_cell(const CellChunk& chunk, const Visit& visit) {
    for (int i = 0; i < CellChunk::side * CellChunk::side; ++i) {
        if (const std::uint16_t index = chunk.palette_index[static_cast<std::size_t>(i)]; index != 0) {
            visit(Cell{chunk.corner.column + i % CellChunk::side, chunk.corner.row + i / CellChunk::side}, index);
        }
    }
}

} // namespace solid2d::detail
