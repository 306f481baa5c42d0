// A scene in memory: a small world, and what is done to it frame by frame.
#pragma once

#include <solid2d/load.hpp>
#include <solid2d/navigator.hpp>
#include <solid2d/runner.hpp>
#include <solid2d/world.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solid2d::detail {

inline constexpr int scene_version = 1;
inline constexpr std::int32_t max_scene_frames = 1'000'000;
inline constexpr std::size_t max_scene_bodies = 100'000;
inline constexpr std::size_t max_scene_cells = std::size_t{1} << 24;
/// The name of the layer that a scene's rows of characters become.
inline constexpr std::string_view scene_tiles_name = "tiles";

/// Those left empty stay as they are.
struct SceneSettings {
    std::optional<Vec2> gravity{};
    std::optional<Direction> up{};
    std::optional<Rect> bounds{};
};

/// Tiles drawn in characters. A tile's id is its character's code.
struct SceneTiles {
    Vec2 size{16, 16};
    Vec2 origin{};
    std::vector<std::string> rows{};
    std::vector<TileDef> legend{}; ///< Characters other than the built-in ones.
    std::uint32_t layer = 1;
    std::uint32_t mask = all_layers;
};

struct SceneLevel {
    std::string path{}; ///< Like those in `options`, it starts from the same place as the scene's own path.
    LevelOptions options{};
    LevelPlacement placement{};
    Level level{}; ///< What those load as. Writing a scene does not need it.

    /// Its own, and those in `options`.
    [[nodiscard]] std::array<std::string*, 4> paths() {
        return {&path, &options.collision, &options.project, &options.rules};
    }
};

struct SceneBody {
    BodyDef def{};
    std::optional<Runner> runner{};
    std::string parent{}; ///< By name, in place of `def.parent`.
};

struct TileEdit {
    Cell cell{};
    std::uint32_t tile = 0;
    std::string layer{scene_tiles_name};
    std::optional<TileFlips> flips{};
};

/// A place, or else a body by its name.
struct SeekTarget {
    Vec2 point{};
    std::string body{};

    friend bool operator==(const SeekTarget&, const SeekTarget&) = default;
};

struct PathEnds {
    Vec2 from{};
    Vec2 to{};

    friend bool operator==(const PathEnds&, const PathEnds&) = default;
};

/// With a `body`, only the fields of the first two groups count; without one, only those of the last two.
struct Action {
    std::string body{};

    // To the body, each frame.
    std::optional<Vec2> move{};
    std::optional<Response> response{};
    std::optional<double> input_x{};
    std::optional<double> input_y{};
    std::optional<bool> jump{};
    std::optional<Vec2> velocity{};
    std::optional<bool> dash{};
    std::optional<bool> grab{};
    std::optional<Vec2> acceleration{};
    std::optional<double> control{};
    std::optional<SeekTarget> seek{};
    std::optional<double> speed{}; ///< Of a dynamic body that seeks.

    // To the body, once, in this order.
    BodyChange change{};
    std::optional<Runner> runner{};
    std::optional<Shape> shape{}; ///< Also the shape of a `cast`, a `query` or a `find_path`.
    std::optional<Vec2> teleport{};
    std::optional<Vec2> move_to{};
    std::optional<std::optional<std::string>> parent{}; ///< A name, or nothing to let go.
    std::optional<Vec2> impulse{};
    bool refill = false;
    bool drop = false;
    bool remove = false;

    // To the world, once, in this order.
    bool restore = false;
    SceneSettings settings{};
    std::string remove_level{}; ///< The path that it was added by.
    std::optional<SceneLevel> add_level{};
    std::optional<TileEdit> set_tile{};
    std::optional<SceneBody> add{};
    bool save = false;

    // Asked of the world after each frame.
    std::optional<Vec2> query{}; ///< Where.
    std::optional<Vec2> cast{};  ///< How far from `query`.
    std::optional<PathEnds> find_path{};
    std::optional<std::uint32_t> budget{}; ///< Of `find_path`.
    Filter filter{};
};

struct Stretch {
    std::int32_t frames = 1;
    std::vector<Action> actions{};
};

struct Scene {
    double dt = 1.0 / 60;
    SceneSettings settings{};
    std::optional<SceneTiles> tiles{};
    std::optional<SceneLevel> level{};
    Hazards hazards{};
    std::vector<SceneBody> bodies{};
    std::vector<Stretch> script{};
    std::vector<std::string> warnings{}; ///< Those of reading it.
};

/// What ends a message about a body. Empty if the name is.
[[nodiscard]] std::string attribution_to(std::string_view body);

/// Reads the scene and loads its levels. What only the world can judge is left to replay().
[[nodiscard]] Result<Scene> read_scene(const std::string& path, std::string_view bytes, const FileSource& files);
[[nodiscard]] Result<Scene> read_scene(const std::string& path);
/// The text of a scene file, with paths as they stand in `scene`. Stretches that follow each other and do the same
/// each frame are joined, so a recording may have one for every frame.
[[nodiscard]] std::string write_scene(const Scene& scene);

} // namespace solid2d::detail
