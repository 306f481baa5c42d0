#include "solid2d.hpp"

namespace bench {

using solid2d::BodyId;
using solid2d::BodyType;
using solid2d::Shape;
using solid2d::World;

void add_map(World& world, const Map& map) {
    const auto slope = [](Tile tile) {
        return solid2d::TileDef{.id = tile, .shape = Shape::polygon(slope_corners(tile, {}))};
    };
    const solid2d::TileLayerDef layer{
        .columns = map.side, .cells = map.cells, .tiles = {slope(rising), slope(falling)}, .layer = wall_layer};
    world.add_tile_layer(layer).value();
}

void add_walls(World& world, std::span<const Rect> walls) {
    for (const Rect& wall : walls) {
        world.add({.shape = Shape::box(wall.x, wall.y, wall.width, wall.height), .layer = wall_layer}).value();
    }
}

namespace {

Shape centred_box(Vec2 half_size, Vec2 middle = {}) {
    return Shape::box(middle.x - half_size.x, middle.y - half_size.y, 2 * half_size.x, 2 * half_size.y);
}

} // namespace

Solid2dWalkers::Solid2dWalkers(const WalkerData& data)
    : data_(data), runner_(data.is_game() ? solid2d::Runner::precision() : solid2d::Runner::platformer()),
      directions_(data.first_directions()) {
    runner_.gravity = WalkerData::gravity;
    runner_.max_fall_speed = WalkerData::max_fall_speed;
    runner_.jump_strength = -WalkerData::jump_speed;
    runner_.horizontal_speed = WalkerData::speed;
    data.course == Course::objects ? add_walls(world_, merged_rectangles(data.map)) : add_map(world_, data.map);
    const auto [x, y] = WalkerData::half_size;
    solid2d::BodyDef walker{.type = BodyType::character, .layer = actor_layer};
    walker.mask = data.is_game() ? solid2d::all_layers : wall_layer;
    walker.shape = data.capsules() ? Shape::capsule({0, x - y}, {0, y - x}, x) : centred_box({x, y});
    for (const Vec2 start : data.starts) {
        walker.position = start;
        bodies_.push_back(world_.add(walker).value());
    }
    if (data.is_game()) {
        add_game();
    }
}

void Solid2dWalkers::add_game() {
    constexpr std::uint32_t hurt_box_layer = 4;
    constexpr std::uint32_t coin_layer = 8;
    solid2d::BodyDef hurt_box{.type = BodyType::trigger, .layer = hurt_box_layer, .mask = actor_layer};
    hurt_box.shape = centred_box(WalkerData::hurt_box_half_size);
    for (const BodyId walker : bodies_) {
        hurt_box.parent = walker;
        world_.add(hurt_box).value();
    }
    solid2d::BodyDef coin{.type = BodyType::trigger, .layer = coin_layer, .mask = actor_layer};
    coin.shape = Shape::circle(WalkerData::coin_radius);
    for (const Vec2 position : data_.coins) {
        coin.position = position;
        world_.add(coin).value();
    }
    solid2d::BodyDef platform{.type = BodyType::kinematic, .shape = centred_box(Lift::half_size), .layer = wall_layer};
    platform.one_way = true;
    for (const Lift& lift : data_.lifts) {
        platform.position = lift.start;
        lifts_.push_back(world_.add(platform).value());
    }
}

void Solid2dWalkers::frame(int number, std::span<Vec2> positions) {
    // With `precision`, letting go of the button early would cut the jump short.
    const std::size_t frames_held = data_.is_game() ? 20 : 1;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        const solid2d::RunnerInput input{.input_x = directions_[i], .jump = (i + number) % 60 < frames_held};
        const auto moved = runner_.move(world_, bodies_[i], input, dt);
        if (moved->hit_wall_x) {
            directions_[i] = -directions_[i];
        }
        positions[i] = moved->position;
    }
    for (std::size_t i = 0; i < lifts_.size(); ++i) {
        world_.set_velocity(lifts_[i], data_.lifts[i].velocity(number)).value();
    }
    world_.step(dt).value();
    for (const solid2d::Event& event : world_.events()) {
        enters += event.kind == solid2d::EventKind::enter ? 1 : 0;
        exits += event.kind == solid2d::EventKind::exit ? 1 : 0;
    }
}

Solid2dCrowd::Solid2dCrowd(const CrowdData& data)
    : shape(data.boxes ? centred_box(Vec2{0.5, 0.5} * CrowdData::box_side, data.middle)
                       : Shape::circle(CrowdData::radius, data.middle)) {
    data.map.cells.empty() ? add_walls(world, data.walls()) : add_map(world, data.map);
    bodies.reserve(data.starts.size());
    for (const Vec2 start : data.starts) {
        bodies.push_back(world.add({.type = BodyType::dynamic, .position = start, .shape = shape}).value());
    }
}

void Solid2dCrowd::step(std::span<const Vec2> velocities, std::span<Vec2> positions) {
    world.set_velocities(bodies, velocities).value();
    world.step(dt).value();
    world.positions(bodies, positions).value();
}

namespace {

class ReadingCrowd : public Solid2dCrowd {
public:
    using Solid2dCrowd::Solid2dCrowd;

    void step(std::span<const Vec2> velocities, std::span<Vec2> positions) override {
        Solid2dCrowd::step(velocities, positions);
        world.collisions(collisions_);
    }

private:
    std::vector<solid2d::Collision> collisions_;
};

class Solid2dTerrain : public Terrain {
public:
    explicit Solid2dTerrain(const Map& map) { add_map(world_, map); }

    void cast(std::span<const Cast> casts, double radius, std::span<double> times) override {
        const Shape circle = radius > 0 ? Shape::circle(radius) : Shape();
        for (std::size_t i = 0; i < casts.size(); ++i) {
            const auto [origin, delta] = casts[i];
            const auto hit = radius > 0 ? world_.cast_shape(circle, origin, delta) : world_.cast_ray(origin, delta);
            times[i] = hit.value() ? hit.value()->time : 1;
        }
    }

private:
    World world_;
};

} // namespace

Contestant solid2d_contestant() {
    return contestant_of<Solid2dWalkers, Solid2dCrowd, Solid2dTerrain>("solid2d");
}

Contestant solid2d_reading_collisions() {
    return contestant_of<Solid2dWalkers, ReadingCrowd, Solid2dTerrain>("solid2d");
}

} // namespace bench
