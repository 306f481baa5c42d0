// The world: bodies and tiles, and all that moves them or asks about them.
#pragma once

#include <solid2d/collider.hpp>
#include <solid2d/contact.hpp>
#include <solid2d/level.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace solid2d {

namespace detail {
struct WorldState;
struct WorldAccess;
} // namespace detail

struct LevelPlacement {
    Vec2 offset{};           ///< px
    std::uint32_t layer = 1; ///< Of all the level's colliders.
    std::uint32_t mask = all_layers;
    /// Another `layer` for the colliders on the level's tile or object layers of these names.
    std::map<std::string, std::uint32_t, std::less<>> layer_by_name{};
};

struct AddedLevel {
    LevelId id{};
    /// What each of Level::objects() became. False for an object that has no collider.
    std::vector<BodyId> bodies{};
    std::vector<TileLayerId> tile_layers{};
    Level level{};
    LevelPlacement placement{};
};

struct RestoreOptions {
    /// Those that the game has loaded. The snapshot's levels are taken from these, and from those that the world has.
    std::vector<Level> levels{};
    /// Lets a level stand in for the one of its name, though its colliders differ. Objects match by id, layers by name
    /// and tiles by cell.
    bool allow_edited = false;
};

/// Something in a snapshot that an edited level no longer has.
struct Unmatched {
    std::string level{};        ///< Its name.
    std::string object{};       ///< The id of an object that the game had changed, removed or was touching.
    std::string layer{};        ///< The name of a tile layer.
    std::optional<Cell> cell{}; ///< Where the game had set a tile on that layer.
    std::string message{};
};

/// Const calls change nothing at all, so any number of threads may make them at once.
/// Calls that fill a vector clear it first; keep it between frames and they allocate nothing.
class World {
public:
    World();
    /// A world with this level added.
    explicit World(const Level& level);
    /// A world that was moved from may only be assigned to or destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    // Settings.

    /// px/s², for dynamic bodies; zero at first. A Runner has its own.
    Result<> set_gravity(Vec2 gravity);
    [[nodiscard]] Vec2 gravity() const;
    /// The way that floors face and runners jump.
    Result<> set_up(Direction up);
    [[nodiscard]] Direction up() const;
    /// A character or dynamic body that leaves these bounds raises `out_of_bounds`. They block nothing.
    Result<> set_bounds(std::optional<Rect> bounds);
    [[nodiscard]] std::optional<Rect> bounds() const;

    // Levels and tiles.

    Result<AddedLevel> add_level(const Level& level, const LevelPlacement& placement = {});
    /// Removes the level's tile layers and those of its bodies that are still there. One whose `parent` is not of the
    /// level stays, as a body of the game's own.
    Result<> remove_level(LevelId level);
    [[nodiscard]] std::vector<AddedLevel> levels() const;

    Result<TileLayerId> add_tile_layer(const TileLayerDef& def);
    Result<> remove_tile_layer(TileLayerId layer);
    [[nodiscard]] Result<TileLayerId> find_tile_layer(std::string_view name) const;
    /// 0 empties the cell. Any cell within the range of coordinates may be set. Without `flips`, the tile that a
    /// level had in that cell comes back as it was, and any other is not flipped.
    Result<> set_tile(TileLayerId layer, Cell cell, std::uint32_t tile, std::optional<TileFlips> flips = {});
    [[nodiscard]] Result<std::uint32_t> tile(TileLayerId layer, Cell cell) const;
    [[nodiscard]] Result<TileFlips> tile_flips(TileLayerId layer, Cell cell) const;
    [[nodiscard]] Result<Cell> cell_at(TileLayerId layer, Vec2 point) const;

    // Bodies.

    Result<BodyId> add(const BodyDef& def);
    Result<> remove(BodyId body);
    [[nodiscard]] bool contains(BodyId body) const;
    void bodies(std::vector<BodyId>& out) const;
    /// The oldest body of this name. It looks at every body, so keep the id.
    [[nodiscard]] Result<BodyId> find(std::string_view name) const;
    /// The body whose id has this number().
    [[nodiscard]] Result<BodyId> body(std::uint64_t id) const;
    /// The body as it is now.
    [[nodiscard]] Result<BodyDef> describe(BodyId body) const;
    /// The level object that the body was made from, if any. Such a body has the object's name, or else its class.
    [[nodiscard]] Result<std::optional<LevelObject>> object(BodyId body) const;
    Result<> change(BodyId body, const BodyChange& change);
    /// Makes a trigger follow a body, or a character hold a dynamic body, from where it is now. An empty id lets go,
    /// and a body that was held keeps its holder's velocity.
    Result<> set_parent(BodyId body, BodyId parent);
    /// For text, a flag, or a number that `user_data` cannot hold. It is in snapshots and in hash().
    Result<> set_user_value(BodyId body, const std::optional<Property>& value);
    [[nodiscard]] Result<std::optional<Property>> user_value(BodyId body) const;

    [[nodiscard]] Result<Vec2> position(BodyId body) const;
    /// Puts the body there without sweeping: nothing on the way blocks it or hears of it. The position is in the
    /// world, even for a body with a parent. It keeps its velocity unless given one.
    Result<> teleport(BodyId body, Vec2 position, std::optional<Vec2> velocity = {});
    [[nodiscard]] Result<Vec2> velocity(BodyId body) const;
    /// px/s. step() moves dynamic bodies, kinematic ones and triggers by it, and a Runner starts from it. It takes
    /// the place of a path.
    Result<> set_velocity(BodyId body, Vec2 velocity);
    /// Degrees, clockwise. Turning keeps it between -360 and 360.
    [[nodiscard]] Result<double> angle(BodyId body) const;
    /// The rectangle around the body's shape, in the world.
    [[nodiscard]] Result<Rect> body_bounds(BodyId body) const;
    /// Empty unless the body is on a walkable surface and not leaving it.
    [[nodiscard]] Result<std::optional<Ground>> ground(BodyId body) const;
    /// Whether the body could have this shape where it is, without being inside anything that blocks it.
    [[nodiscard]] Result<bool> fits(BodyId body, const Shape& shape) const;
    /// Gives the body the shape if it fits, and says whether it did. Use it to crouch and to stand up.
    Result<bool> set_shape(BodyId body, const Shape& shape);

    // Moving.

    /// Sweeps a character, trigger or dynamic body by `delta` (px), at once.
    Result<MoveResult> move(BodyId body, Vec2 delta, Response response = Response::slide);
    /// What move() would return, with pushable bodies taken as fixed.
    [[nodiscard]] Result<MoveResult> preview_move(BodyId body, Vec2 delta, Response response = Response::slide) const;
    /// The next step takes a kinematic body or a trigger to `position`, in place of any path. It stays until given a
    /// velocity.
    Result<> move_to(BodyId body, Vec2 position);
    /// Lets the body through the one-way surface that it stands on, and says whether it stood on one.
    Result<bool> drop(BodyId body);
    /// A knock, in px/s. A dynamic body gains the velocity. A character's runner keeps it apart from its own, and lets
    /// it decay by `impulse_drag`; with gravity, its upward part is a launch.
    Result<> apply_impulse(BodyId body, Vec2 velocity);
    /// Gives a character its air jumps and air dashes back, as the ground does.
    Result<> refill(BodyId body);

    /// Advances by `dt` seconds: moves kinematic and dynamic bodies, then publishes the events and collisions
    /// of this step and of all the calls since the last.
    Result<> step(double dt);
    /// The solids that a dynamic body's sweep met in the last step, as move() would flag them.
    [[nodiscard]] Result<MoveFlags> step_flags(BodyId body) const;
    /// Those of the last step, in order of time. Only step() and restore() change the vector, so bodies may be
    /// added and removed while it is read.
    [[nodiscard]] const std::vector<Event>& events() const;
    /// Those of the last step, by id, less any whose body is gone. Two movers are listed both ways round.
    void collisions(std::vector<Collision>& out) const;
    /// step() ends by calling this for each of its collisions. It may do anything but step() or restore();
    /// calls about a body that it removes are dropped.
    Result<> on_collision(std::function<void(const Collision&)> callback);

    // Queries. Results are in order of id, bodies before tiles. One-ways stop only casts from their own side.

    /// A point on an edge is inside.
    Result<> query_point(Vec2 point, std::vector<Collider>& out, const Filter& filter = {}) const;
    /// Touching is not overlapping, here or in the next three.
    Result<> query_box(Rect box, std::vector<Collider>& out, const Filter& filter = {}) const;
    Result<> query_shape(const Shape& shape, Vec2 position, std::vector<Overlap>& out, const Filter& filter = {}) const;
    /// The shapes of what query_box() finds.
    Result<> query_outlines(Rect box, std::vector<PlacedShape>& out, const Filter& filter = {}) const;
    /// Every two bodies that interact and overlap now, once, the lower id as `a`. Two solids are no pair.
    void query_pairs(std::vector<Collision>& out) const;
    /// The tile in the cell at this point, whatever its shape, on the last layer added that has one there.
    [[nodiscard]] Result<std::optional<Collider>> tile_at(Vec2 point) const;
    /// The nearest hit from `origin` to `origin + delta`. A ray that starts inside a solid hits it at time 0.
    /// A cast from the very position of a character or a dynamic body is that body's own, and does not hit it.
    [[nodiscard]] Result<std::optional<Hit>> cast_ray(Vec2 origin, Vec2 delta, const Filter& filter = {}) const;
    [[nodiscard]] Result<std::optional<Hit>> cast_shape(const Shape& shape, Vec2 origin, Vec2 delta,
                                                        const Filter& filter = {}) const;

    /// A body's name, or that of a tile's layer.
    [[nodiscard]] Result<Name> name(const Collider& collider) const;
    /// Those of the tile, or of the level object that the body was made from.
    [[nodiscard]] Result<Properties> properties(const Collider& collider) const;
    /// That of the tile or the level object, or the name of an IntGrid value. Empty for what the game added.
    [[nodiscard]] Result<std::string> class_name(const Collider& collider) const;
    /// Why a level made this a collider. Empty for what the game added.
    [[nodiscard]] Result<std::string> rule(const Collider& collider) const;

    // Batch forms: one call for many bodies. The spans are of one length, and all is checked before anything is done.

    Result<> positions(std::span<const BodyId> bodies, std::span<Vec2> out) const;
    Result<> velocities(std::span<const BodyId> bodies, std::span<Vec2> out) const;
    Result<> set_velocities(std::span<const BodyId> bodies, std::span<const Vec2> velocities);
    /// `out` may be empty. A body that would leave the range of coordinates stays where it is.
    Result<> move_many(std::span<const BodyId> bodies, std::span<const Vec2> deltas, std::span<MoveFlags> out = {},
                       Response response = Response::slide);
    /// A miss has time 1 and a collider of kind `none`.
    Result<> cast_rays(std::span<const Vec2> origins, std::span<const Vec2> deltas, std::span<Hit> out,
                       const Filter& filter = {}) const;
    Result<> cast_shapes(const Shape& shape, std::span<const Vec2> origins, std::span<const Vec2> deltas,
                         std::span<Hit> out, const Filter& filter = {}) const;

    // Snapshots.

    /// All state. Levels and tile layers are only named, by their content. The bytes are the same on every platform.
    void save(std::vector<std::uint8_t>& out) const;
    /// Removes the levels and tile layers that the snapshot does not have, and needs the rest to be in the world. The
    /// ids of what it removes become void.
    Result<> restore(std::span<const std::uint8_t> snapshot);
    /// The same, and it adds the levels that the world lacks. The list is empty unless a level has been edited.
    Result<std::vector<Unmatched>> restore(std::span<const std::uint8_t> snapshot, const RestoreOptions& options);
    /// A digest of what save() writes: equal hashes, equal futures.
    [[nodiscard]] std::uint64_t hash() const;

private:
    friend struct detail::WorldAccess;
    std::unique_ptr<detail::WorldState> state_;
};

} // namespace solid2d
