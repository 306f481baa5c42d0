// Pictures against colliders: an overlay for any renderer, y-sorting, and the search for ghosts.
#pragma once

#include <solid2d/world.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace solid2d {

// Ghosts.

enum class GhostReason : std::uint8_t {
    no_collider,  ///< Nothing is there.
    only_trigger, ///< What is there is a trigger or a ladder, and blocks nothing.
    masked_out,   ///< A solid is there, but its layer or mask does not meet the filter's.
};

/// A picture that is meant to be solid and would stop nothing.
struct Ghost {
    std::uint32_t index = 0; ///< Its place in the pictures given.
    Rect picture{};
    GhostReason reason = GhostReason::no_collider;
};

/// Takes the rectangles of sprites that are meant to be solid, and returns those that would not stop a body with the
/// filter's `mask` and `layer`. A collider belongs to a picture if, along each axis, they share at least half of the
/// shorter one: a tree's footprint does, and the floor that a rock is sunk into does not.
[[nodiscard]] Result<std::vector<Ghost>> find_ghosts(const World& world, std::span<const Rect> pictures,
                                                     const Filter& filter = {});
/// Those that would not stop this body.
[[nodiscard]] Result<std::vector<Ghost>> find_ghosts(const World& world, std::span<const Rect> pictures, BodyId walker);

// Y-sorting.

/// The y (px) at which a body stands in a top-down picture: the bottom of its shape, plus its `sort_offset`.
[[nodiscard]] Result<double> baseline(const World& world, BodyId body);

/// A body in the order of drawing.
struct SortedBody {
    BodyId body{};
    std::uint32_t index = 0; ///< Its place in the bodies given.
    double baseline = 0;     ///< px
};

/// Fills `out` in the order to draw, from the back to the front. Bodies on one baseline keep the order given.
Result<> y_sort(const World& world, std::span<const BodyId> bodies, std::vector<SortedBody>& out);

// The overlay.

/// What a path shows. The value is its index in overlay_styles().
enum class OverlayRole : std::uint32_t { // NOLINT(performance-enum-size): a path is four 32-bit numbers.
    solid,                               ///< A solid tile or a static body.
    one_way,                             ///< With arrows in the direction that it lets things through.
    ladder,                              ///< With rungs.
    trigger,
    kinematic,
    dynamic,
    character,
    inactive, ///< A body of type `none`.
    contact,  ///< A diamond where two things touch, and a line along the normal.
    velocity, ///< An arrow from the body's middle.
    baseline,
    ghost, ///< A crossed rectangle.
    route, ///< A line with an arrowhead at its end.
};

/// The colours stay apart under the common kinds of colour blindness.
struct OverlayStyle {
    const char* label = ""; ///< For a legend.
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t fill_alpha = 0; ///< Of 255, for filled paths. Lines are opaque.
};

[[nodiscard]] std::span<const OverlayStyle> overlay_styles();
[[nodiscard]] const OverlayStyle& overlay_style(OverlayRole role);

/// `count` of an overlay's points, from index `first`.
struct OverlayPath {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    OverlayRole role = OverlayRole::solid;
    /// 1: fill this convex polygon, with no outline. 0: join the points by lines, and do not close them.
    std::uint32_t filled = 0;
};

/// What an overlay shows.
struct OverlayOptions {
    std::optional<Rect> view{}; ///< Only what reaches into this is shown. Everything, if empty.
    double scale = 1;           ///< Screen pixels to a world pixel. Sets the size of marks and the detail of curves.
    bool colliders = true;
    bool contacts = true;
    bool velocities = true;
    bool baselines = false;      ///< Useful in top-down games.
    double velocity_time = 0.15; ///< Seconds. An arrow ends where its body would be after this long.
    std::vector<Ghost> ghosts{};
    std::vector<std::vector<Vec2>> routes{}; ///< The points of paths that a Navigator found.
};

/// Lines and convex polygons in world pixels, to be drawn in order. Keep one between frames and it reuses its memory.
class Overlay {
public:
    /// Replaces the paths with those of the world as it is now. Where tiles of one kind share an edge, no line is
    /// drawn along it.
    Result<> build(const World& world, const OverlayOptions& options = {});

    [[nodiscard]] std::span<const OverlayPath> paths() const { return paths_; }
    /// Those of all paths, in one flat array.
    [[nodiscard]] std::span<const Vec2> points() const { return points_; }
    [[nodiscard]] std::span<const Vec2> points(const OverlayPath& path) const {
        return points().subspan(path.first, path.count);
    }

private:
    class Builder;
    /// Where an edge starts or ends on the line through `origin` along `direction`.
    struct EdgeEnd {
        OverlayRole role = OverlayRole::solid;
        Vec2 origin;
        Vec2 direction;
        double distance = 0;
        bool forward = false;  ///< Whether the edge runs with `direction`, and so which side its piece is on.
        std::int8_t count = 0; ///< 1 at the nearer end, and -1 at the farther.
    };

    std::vector<OverlayPath> paths_;
    std::vector<Vec2> points_;
    std::vector<EdgeEnd> edge_ends_;
    std::vector<PlacedShape> shapes_;
    std::vector<BodyId> bodies_;
    std::vector<Collision> collisions_;
};

} // namespace solid2d
