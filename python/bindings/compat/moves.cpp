// One move of a game's sprite. The game owns its tiles and bodies, so each move fills a world with the few that matter.
#include "terrain.hpp"

#include <numbers>

namespace solid2d::python::compat {
namespace {

struct Obstacle {
    PlacedLazyShape placed;
    bool one_way = false;
    nb::object body; ///< Null for a tile.
    Cell cell{};
    nb::object tile_id{};
};

/// The sprite changes only in commit(), so a move that is refused changes nothing.
class Motion {
public:
    Motion(nb::handle runner, nb::handle sprite, nb::handle tileset, nb::handle tile_map, nb::handle world)
        : sprite_(sprite), game_world_(world), terrain_(Terrain::of(runner, tileset, tile_map, world)),
          mover_{read_shape(attribute<"collision_shape">(sprite)), read_position(sprite)} {
        if (mover_.shape.is_ignored()) {
            raise(PyExc_ValueError, "the sprite's collision_shape is a polygon with under three vertices");
        }
    }

    /// `travel` is how far the move is expected to go along each axis. If it goes farther, it is made again.
    void run(const Runner& runner, const RunnerInput& input, double dt, Vec2 travel, nb::handle ignored = {});
    /// Puts it on ground that is within the runner's snap tolerance below it.
    void snap_down(const Runner& runner);
    [[nodiscard]] Typed<"CollisionResult"> commit(bool has_gravity) const;
    [[nodiscard]] nb::object ground_body() const { return result.ground ? body_of(*result.ground) : nb::none(); }

    Vec2 velocity;
    MoveResult result;

private:
    void gather(const Aabb& area, bool one_ways, nb::handle ignored);
    void move_among_obstacles(const Runner& runner, const RunnerInput& input, double dt);
    /// A fresh world gives out the indices 0, 1, 2 and on.
    [[nodiscard]] const Obstacle& obstacle_of(const auto& touch) const { return obstacles_[touch.collider.body.index]; }
    [[nodiscard]] nb::object body_of(const auto& touch) const {
        return obstacle_of(touch).body ? obstacle_of(touch).body : nb::none();
    }
    [[nodiscard]] std::pair<nb::object, nb::object> tile_of(const auto& touch) const {
        const Obstacle& found = obstacle_of(touch);
        return {found.body ? nb::none() : nb::object(nb::make_tuple(found.cell.column, found.cell.row)),
                found.body ? nb::none() : found.tile_id};
    }

    nb::handle sprite_;
    nb::handle game_world_;
    Terrain terrain_;
    PlacedLazyShape mover_;
    std::vector<Obstacle> obstacles_;
    std::optional<World> world_;
    BodyId body_;
};

void Motion::gather(const Aabb& area, bool one_ways, nb::handle ignored) {
    obstacles_.clear();
    if (!game_world_.is_none()) {
        std::vector<PlacedLazyShape> shapes;
        for (const nb::handle body : nb::tuple(attribute<"bodies">(game_world_))) {
            shapes.clear();
            if (!body.is(sprite_) && !body.is(ignored)) {
                read_shapes(body, shapes);
            }
            for (PlacedLazyShape& placed : shapes) {
                if (placed.bounds().meets(area) && LayerAndMask(sprite_).meets(LayerAndMask(body))) {
                    obstacles_.push_back({std::move(placed), false, nb::borrow(body)});
                }
            }
        }
    }
    terrain_.visit(area, Terrain::overhang, [&](const TilePolygon& polygon, Cell cell, Vec2 corner) {
        if (polygon.bounds.moved(corner).meets(area)) {
            obstacles_.push_back(
                {{LazyShape::polygon(polygon.points), corner}, one_ways && polygon.one_way, {}, cell, polygon.tile_id});
        }
        return false;
    });
}

void Motion::move_among_obstacles(const Runner& runner, const RunnerInput& input, double dt) {
    World& world = world_.emplace();
    for (const Obstacle& obstacle : obstacles_) {
        const auto& [shape, position] = obstacle.placed;
        take(world.add({.position = position, .shape = shape.shape(), .one_way = obstacle.one_way}));
    }
    body_ = take(world.add({.type = BodyType::character,
                            .position = mover_.position,
                            .shape = mover_.shape.shape(),
                            .velocity = velocity,
                            .name = "sprite"}));
    result = take(runner.move(world, body_, input, dt));
}

void Motion::run(const Runner& runner, const RunnerInput& input, double dt, Vec2 travel, nb::handle ignored) {
    const bool one_ways = runner.mode == RunnerMode::platformer;
    // A step up and a snap down look beyond the move itself.
    Vec2 spare{1, 1 + (input.displacement ? 0 : runner.step_height + runner.ground_snap_tolerance)};
    gather(mover_.bounds().grown(travel + spare), one_ways, ignored);
    if (obstacles_.empty() && input.displacement &&
        detail::within(mover_.position + *input.displacement, max_coordinate)) {
        result.position = mover_.position += *input.displacement;
        return;
    }
    if (std::ranges::any_of(obstacles_, [&](const Obstacle& one) { return overlaps(mover_, one.placed); })) {
        // So does the way out of a solid.
        const double size = detail::extent(mover_.bounds().size());
        spare += {size, size};
        gather(mover_.bounds().grown(travel + spare), one_ways, ignored);
    }
    while (true) {
        move_among_obstacles(runner, input, dt);
        const Vec2 gone = detail::highest(result.position - mover_.position, mover_.position - result.position);
        if (gone.x <= travel.x + 0.5 && gone.y <= travel.y + 0.5) {
            break;
        }
        travel = detail::highest(travel, gone);
        gather(mover_.bounds().grown(travel + spare), one_ways, ignored);
    }
    mover_.position = result.position;
    velocity = input.displacement || ignored ? velocity : take(world_->velocity(body_));
}

void Motion::snap_down(const Runner& runner) {
    if (!world_ || obstacles_.empty()) {
        return;
    }
    const MoveResult lower =
        take(runner.preview_move(*world_, body_, {.velocity = Vec2{0, runner.ground_snap_tolerance}}, 1));
    if (lower.ground && lower.position.x == result.position.x) {
        result.position = lower.position;
        result.ground = lower.ground;
        velocity.y = 0;
    }
}

Typed<"CollisionResult"> Motion::commit(bool has_gravity) const {
    const nb::object x = to_python(result.position.x);
    const nb::object y = to_python(result.position.y);
    const nb::object none = nb::none();
    const bool stands = has_gravity && result.ground;
    set_attribute<"x">(sprite_, x);
    set_attribute<"y">(sprite_, y);
    if (has_gravity) {
        set_attribute<"vx">(sprite_, to_python(velocity.x));
        set_attribute<"vy">(sprite_, to_python(velocity.y));
        set_attribute<"on_ground">(sprite_, to_python(stands));
    }
    // A plain tuple, which is true even if it is zero.
    const nb::object slide =
        !has_gravity && result.slide_vector ? nb::make_tuple(result.slide_vector->x, result.slide_vector->y) : none;
    const Vec2 normal = stands ? result.ground->normal : Vec2{};
    const double angle = stands ? std::atan2(-normal.x, -normal.y) * (180 / std::numbers::pi) + 0.0 : 0;
    const auto [cell, tile_id] = stands ? tile_of(*result.ground) : std::pair(none, none);
    const auto contact = [this](const Hit& hit) {
        const auto tile = tile_of(hit);
        return record<"Contact">(to_python(hit.normal), body_of(hit), tile.first, tile.second);
    };
    return record<"CollisionResult">(
        to_python(result.collided), x, y, to_python(result.hit_wall_x), to_python(result.hit_wall_y),
        to_python(has_gravity && result.hit_ceiling), to_python(stands), slide, stands ? to_python(normal) : none,
        stands ? to_python(angle) : none, cell, tile_id, to_python(result.stuck), list_of(result.hits, contact));
}

Typed<"CollisionResult"> displace(const Any& settings, const Any& sprite, const Any& tileset, const Any& tile_map,
                                  const Any& world, const Number& delta_x, const Number& delta_y, bool is_rpg,
                                  const Any& slope_slide) {
    const Vec2 delta{read<double>(delta_x, "delta_x"), read<double>(delta_y, "delta_y")};
    Runner runner = is_rpg ? Runner::rpg() : Runner::topdown();
    runner.slope_slide = read<bool>(slope_slide, "slope_slide");
    const double length = delta.length();
    Motion motion(settings, sprite, tileset, tile_map, world);
    motion.run(runner, {.displacement = delta}, 0,
               runner.slope_slide ? Vec2{length, length} : Vec2{std::abs(delta.x), std::abs(delta.y)});
    return motion.commit(false);
}

Runner falling_runner(nb::handle settings, RunnerMode mode, bool on_ground, double fall_speed) {
    Runner runner{.mode = mode,
                  .gravity = read_attribute<double, "gravity">(settings),
                  .max_fall_speed = read_attribute<double, "max_fall_speed">(settings),
                  .jump_strength = read_attribute<double, "jump_strength">(settings),
                  .horizontal_speed = read_attribute<double, "horizontal_speed">(settings),
                  .step_height = read_attribute<double, "step_height">(settings),
                  .ground_snap_tolerance = read_attribute<double, "ground_snap_tolerance">(settings),
                  .max_walk_angle = read_attribute<double, "max_walk_angle">(settings)};
    if (runner.gravity == 0) {
        // The core refuses a platformer with no gravity, but a game may turn it off for a dash or a ladder.
        runner.gravity = std::numeric_limits<double>::denorm_min();
        runner.max_fall_speed = std::min(std::max(fall_speed, 0.0), runner.max_fall_speed);
    }
    // A game that sets on_ground itself, for coyote time or a double jump, gets its jump.
    runner.air_jumps = on_ground ? 1 : 0;
    return runner;
}

Vec2 expected_travel(const Runner& runner, const RunnerInput& input, Vec2 velocity, double dt) {
    const double run = runner.mode == RunnerMode::grounded ? velocity.x : input.input_x * runner.horizontal_speed;
    const double fall = std::max(std::abs(velocity.y) + runner.gravity * dt, input.jump ? -runner.jump_strength : 0);
    const Vec2 speed = input.velocity.value_or(Vec2{run, fall});
    const double climb = std::tan(std::min(runner.max_walk_angle, 89.5) * std::numbers::pi / 180);
    return Vec2{std::abs(speed.x), std::abs(speed.y) + std::abs(speed.x) * climb} * dt;
}

/// `ride` is None, or the body that carries the sprite first, and by how far. Also returns the body that it ends on.
Typed<"tuple[CollisionResult, Any]"> fall(const Any& settings, const Any& sprite, const Any& tileset,
                                          const Any& tile_map, const Any& world, const Number& seconds,
                                          const Number& input_x, const Any& jump, const Any& velocity, bool is_grounded,
                                          bool snaps, const Any& ride) {
    const double dt = read_dt(seconds);
    const RunnerInput input{.input_x = read<double>(input_x, "input_x"),
                            .jump = read<bool>(jump, "jump_pressed"),
                            .velocity = read<std::optional<Vec2>>(velocity, "velocity")};
    Motion motion(settings, sprite, tileset, tile_map, world);
    motion.velocity = {read_attribute<double, "vx">(sprite), read_attribute<double, "vy">(sprite)};
    const Runner runner = falling_runner(settings, is_grounded ? RunnerMode::grounded : RunnerMode::platformer,
                                         read_attribute<bool, "on_ground">(sprite), motion.velocity.y);
    if (!ride.is_none()) {
        const auto shift = read<Vec2>(ride[1], "a body's move");
        motion.run({.mode = RunnerMode::grounded, .ground_snap_tolerance = 0}, {.velocity = shift}, 1,
                   {std::abs(shift.x), std::abs(shift.y)}, nb::object(ride[0]));
    }
    motion.run(runner, input, dt, expected_travel(runner, input, motion.velocity, dt));
    const double drop = motion.velocity.y * dt;
    if (snaps && !motion.result.ground && !motion.result.stuck && drop >= 0 && drop <= runner.ground_snap_tolerance) {
        motion.snap_down(runner);
    }
    return nb::make_tuple(motion.commit(true), motion.ground_body());
}

} // namespace

void bind_moves(nb::module_& module) {
    module.def("displace", displace, "runner"_a, "sprite"_a, "tileset"_a.none(), "tile_map"_a.none(), "world"_a.none(),
               "delta_x"_a, "delta_y"_a, "is_rpg"_a, "slope_slide"_a.none());
    module.def("fall", fall, "runner"_a, "sprite"_a, "tileset"_a.none(), "tile_map"_a.none(), "world"_a.none(), "dt"_a,
               "input_x"_a, "jump"_a.none(), "velocity"_a.none(), "is_grounded"_a, "snaps"_a, "ride"_a.none());
}

} // namespace solid2d::python::compat
