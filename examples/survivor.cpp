// Ten thousand imps chase the hero round the walls, and its gun fires by itself. Arrows walk.
// Bullets pierce imps and bounce off walls.
#include "game.hpp"

#include <algorithm>
#include <random>

using namespace solid2d;
using namespace example;

namespace {

constexpr std::uint32_t wall_layer = 1, hero_layer = 2, imp_layer = 4, bullet_layer = 8;
constexpr int imp_count = 10'000;
constexpr std::size_t bullet_count = 48;
constexpr int arena_cells = 48;
constexpr double cell_size = 32;
constexpr Rect arena{0, 0, arena_cells* cell_size, arena_cells* cell_size};

std::vector<std::uint32_t> walls_with_doors() {
    std::vector<std::uint32_t> cells;
    for (int row = 0; row < arena_cells; ++row) {
        for (int column = 0; column < arena_cells; ++column) {
            const bool is_edge = std::min(row, column) == 0 || std::max(row, column) == arena_cells - 1;
            const auto is_wall = [](int across, int along) {
                return across % 12 == 6 && along % 12 > 1 && along % 12 < 11;
            };
            cells.push_back(is_edge || is_wall(row, column) || is_wall(column, row) ? 1 : 0);
        }
    }
    return cells;
}

class Survivor : public Game {
public:
    // After a slow frame, two steps at most: the game slows down, and does not fall further and further behind.
    Survivor() : Game({.max_steps = 2}) {
        const std::vector<std::uint32_t> cells = walls_with_doors();
        world_.add_tile_layer(
            {.tile_size = {cell_size, cell_size}, .columns = arena_cells, .cells = cells, .layer = wall_layer});
        // The hero hears of imps and passes through them, so the crowd can never pin it.
        hero_ = *world_.add({.type = BodyType::character,
                             .position = arena.center(),
                             .shape = Shape::footprint(10, 16),
                             .layer = hero_layer,
                             .report_mask = imp_layer});
        for (int i = 0; i < imp_count; ++i) {
            const BodyDef imp{
                .type = BodyType::dynamic, .position = far_place(), .shape = imp_shape_, .layer = imp_layer};
            imps_.push_back(world_.add(imp).value());
        }
    }

private:
    void update(double dt, std::uint32_t buttons) override {
        handle_events();
        const Vec2 input = axes(buttons);
        const Vec2 feet = runner_.move(world_, hero_, {.input_x = input.x, .input_y = input.y}, dt).value().position;
        navigator_.steer_many(world_, imps_, feet + Vec2{0, -8}, 40, dt, velocities_);
        world_.set_velocities(imps_, velocities_);
        if (++steps_ % 2 == 0) {
            fire(feet + Vec2{0, -8});
        }
    }

    void fire(Vec2 muzzle) {
        aim_ = (aim_ + Vec2{-aim_.y, aim_.x} * 0.7).normalized();
        if (bullets_.size() == bullet_count) {
            world_.remove(bullets_.front());
            bullets_.erase(bullets_.begin());
        }
        const BodyDef bullet{.type = BodyType::dynamic,
                             .position = muzzle,
                             .shape = Shape::circle(3),
                             .velocity = aim_ * 400,
                             .layer = bullet_layer,
                             .mask = wall_layer,
                             .report_mask = imp_layer,
                             .response = Response::bounce};
        bullets_.push_back(world_.add(bullet).value());
    }

    // Only the hero and the bullets hear of imps, so `b` is always one. It comes back as a new imp, far away.
    void handle_events() {
        for (const Event& event : world_.events()) {
            if (event.kind == EventKind::enter) {
                ++(event.a.body == hero_ ? bites_ : kills_);
                most_pierced_ = std::max(most_pierced_, event.a.body == hero_ ? 0 : count_victim(event.a.body));
                world_.teleport(event.b.body, far_place());
            }
        }
    }

    /// A bullet keeps the number of its victims in its user data.
    std::uint64_t count_victim(BodyId bullet) {
        const std::uint64_t victims = world_.describe(bullet).value().user_data + 1;
        world_.change(bullet, {.user_data = victims});
        return victims;
    }

    Vec2 far_place() {
        const auto coordinate = [&] { return static_cast<double>(random_() % 100'000) / 100'000 * arena.width; };
        for (const Vec2 hero = world_.position(hero_).value();;) {
            const Vec2 place{coordinate(), coordinate()};
            world_.query_shape(imp_shape_, place, overlaps_);
            if (overlaps_.empty() && (place - hero).length() > 380) {
                return place;
            }
        }
    }

    void draw(Window& window) override {
        const Vec2 feet = clock_.position(world_, hero_).value();
        window.look_at(feet, arena);
        window.fill(arena, 0x1F5046);
        world_.query_outlines(window.view(), walls_, {.mask = wall_layer});
        for (const PlacedShape& wall : walls_) {
            const Rect box = wall.shape.bounds();
            window.fill({wall.position.x + box.x, wall.position.y + box.y, box.width, box.height}, 0x949BB2);
        }
        world_.positions(imps_, positions_);
        for (const Vec2 position : positions_) {
            window.draw(Figure::imp, position);
        }
        for (const BodyId bullet : bullets_) {
            window.draw(Figure::arrow, clock_.position(world_, bullet).value(), world_.velocity(bullet)->normalized());
        }
        window.draw_hero(feet, world_.velocity(hero_)->x < 0);
        window.draw_overlay(world_);
        window.set_status("imps " + std::to_string(imps_.size()) + ", kills " + std::to_string(kills_) +
                          ", most by one bullet " + std::to_string(most_pierced_) + ", bites " +
                          std::to_string(bites_));
    }

    const Runner runner_{.mode = RunnerMode::slide, .horizontal_speed = 110};
    const Shape imp_shape_ = Shape::circle(4);
    Navigator navigator_{imp_shape_};
    std::minstd_rand random_{1};
    BodyId hero_;
    Vec2 aim_{1, 0};
    int steps_ = 0, kills_ = 0, bites_ = 0;
    std::uint64_t most_pierced_ = 0;
    std::vector<BodyId> imps_, bullets_;
    std::vector<Vec2> positions_ = std::vector<Vec2>(imp_count);
    std::vector<Vec2> velocities_ = std::vector<Vec2>(imp_count);
    std::vector<Overlap> overlaps_;
    std::vector<PlacedShape> walls_;
};

} // namespace

int main(int argc, char** argv) {
    Window window("Survivor", {640, 360}, argc, argv);
    Survivor().play(window);
}
