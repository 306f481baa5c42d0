// A level as its author saved it, in one model for every format. Coordinates are world pixels.
#pragma once

#include <solid2d/collider.hpp>
#include <solid2d/runner.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solid2d {

namespace detail {
struct LevelData;
struct LevelAccess;
} // namespace detail

/// A Tiled object, an LDtk entity, or a tilemap-editor object or node.
struct LevelObject {
    std::string id{};
    std::string name{};
    std::string class_name{};
    std::string layer{};
    Vec2 position{}; ///< Where feet go: a point, or the bottom centre of an area. Its body has this position.
    Rect bounds{};
    /// With those of its template, tile and class. Nested values are flattened, as "loot.0" or "door.locked".
    Properties properties{};
    /// For each property that points at objects of this level, their indices in Level::objects().
    std::map<std::string, std::vector<std::size_t>, std::less<>> references{};
    /// The points of a polyline or polygon, or the centres of the cells in an LDtk entity's point fields.
    std::vector<Vec2> path{};
    std::uint32_t tile = 0; ///< The id of the tile that it shows, as sprites and colliders report it; 0 if none.
    double angle = 0;       ///< Degrees that it is rotated, clockwise. Its pictures, bounds and shapes already are.
};

enum class LayerKind : std::uint8_t {
    tiles,
    values, ///< An LDtk IntGrid. Its auto-layer tiles follow as a `tiles` layer of the same name.
    objects,
    image,
};

/// A layer of a level.
struct LevelLayer {
    std::string name{};
    std::string class_name{};
    LayerKind kind = LayerKind::tiles;
    bool visible = true; ///< False too if a group around it is hidden. A hidden layer can still be solid.
    double opacity = 1;  ///< With that of the groups around it.
    Vec2 parallax{1, 1}; ///< As saved. Neither sprites nor colliders apply it.
    Properties properties{};
};

/// A picture file.
struct LevelImage {
    std::string path{}; ///< From the same place as the path that the level was loaded from.
    std::optional<std::uint32_t> transparent_color{}; ///< 0xRRGGBB: pixels of this colour are not drawn.
};

/// One picture to draw. The top left of `source` goes to `origin`, its top right to `origin + x_edge` and its bottom
/// left to `origin + y_edge`, which covers flips, rotation and scale. All are in px.
struct Sprite {
    std::int32_t image = -1; ///< In Level::images(); -1 for a patch of plain `color`.
    Rect source{};           ///< In the image's pixels.
    Vec2 origin{};
    Vec2 x_edge{};
    Vec2 y_edge{};
    double opacity = 1;             ///< With that of its layer.
    std::uint32_t color = 0xFFFFFF; ///< 0xRRGGBB, to multiply the image by.
    std::uint32_t layer = 0;        ///< In Level::layers().
    std::int32_t object = -1;       ///< In Level::objects(); -1 if it is not an object's.
    std::uint32_t tile = 0;         ///< The id that colliders report; 0 if it is not a tile.
    Cell cell{};                    ///< For a tile on a layer.
    double baseline = 0;            ///< The y of its foot (px), to sort by.
};

/// A rule that was tried on a level whose solids look wrong, and mends it.
struct LevelAdvice {
    std::string problem{};  ///< The level's first warning, up to where it says what to type.
    std::string option{};   ///< The option to load the level with: "solid" or "ignore".
    std::string selector{}; ///< What to add to that option.
};

/// Immutable, and cheap to copy. What it returns lives as long as any copy of it, or any world that it was added to.
class Level {
public:
    /// An empty level.
    Level();

    /// An LDtk level's identifier; otherwise its file's name, without the extension.
    [[nodiscard]] const std::string& name() const&;
    /// An LDtk level's iid; otherwise empty.
    [[nodiscard]] std::string id() const;
    /// The name of its world, in an LDtk project that has several. Each world is a space of its own.
    [[nodiscard]] std::string world() const;
    /// Its floor in an LDtk world. Levels at different depths may overlap.
    [[nodiscard]] std::int32_t depth() const;
    /// Where the player's feet go. An error if no object is named or classed as a spawn.
    [[nodiscard]] Result<Vec2> spawn() const;
    [[nodiscard]] Rect bounds() const;
    /// The size of a cell's box (px); where layers differ, that of the first with a collider.
    [[nodiscard]] Vec2 tile_size() const;
    [[nodiscard]] const Properties& properties() const&;
    [[nodiscard]] const std::vector<LevelObject>& objects() const&;
    [[nodiscard]] const std::vector<std::string>& warnings() const&;
    /// The rule that the first warning suggests, if it suggests one.
    [[nodiscard]] std::optional<LevelAdvice> advice() const;

    /// The player's controller and shape, if the rules file gives them.
    [[nodiscard]] std::optional<Runner> runner() const;
    [[nodiscard]] std::optional<Shape> body() const;

    /// From back to front, with groups flattened.
    [[nodiscard]] const std::vector<LevelLayer>& layers() const&;
    [[nodiscard]] const std::vector<LevelImage>& images() const&;
    /// 0xRRGGBB, if the author chose one.
    [[nodiscard]] std::optional<std::uint32_t> background_color() const;
    /// Replaces `out` with the visible art that reaches into `view`, from back to front.
    void sprites(Rect view, std::vector<Sprite>& out) const;

    // A temporary gives copies, so that `for (auto& o : load_level(path).value().objects())` does not dangle.
    [[nodiscard]] std::string name() && { return name(); }
    [[nodiscard]] Properties properties() && { return properties(); }
    [[nodiscard]] std::vector<LevelObject> objects() && { return objects(); }
    [[nodiscard]] std::vector<std::string> warnings() && { return warnings(); }
    [[nodiscard]] std::vector<LevelLayer> layers() && { return layers(); }
    [[nodiscard]] std::vector<LevelImage> images() && { return images(); }

private:
    friend struct detail::LevelAccess;
    std::shared_ptr<const detail::LevelData> data_;
};

/// A property of type bool, double or std::string. The error names it, and says what there is instead.
template <class T> [[nodiscard]] Result<T> property(const Properties& properties, std::string_view name);

} // namespace solid2d
