// A platformer on a Tiled level. Arrows run and crouch, Space jumps, Down and Space drop through a plank, R rewinds.
#include "game.hpp"

#include <cmath>
#include <deque>

using namespace solid2d;
using namespace example;

namespace {

/// All that changes and is not in the world.
struct Progress {
    int coins = 0;
    int stomps = 0;
    int deaths = 0;
    bool faces_left = false;
    bool won = false;
};

struct Moment {
    std::vector<std::uint8_t> snapshot{};
    Progress progress{};
};

class Platformer : public Game {
public:
    Platformer() {
        world_.set_bounds(level_.bounds());
        for (std::size_t i = 0; i < level_.objects().size(); ++i) {
            if (level_.objects()[i].class_name == "enemy") {
                world_.set_velocity(added_.bodies[i], {-30, 0});
                enemies_.push_back(added_.bodies[i]);
            }
        }
        level_.sprites(level_.bounds(), sprites_);
    }

private:
    void update(double dt, std::uint32_t buttons) override {
        if ((buttons & Button::rewind) != 0 && !history_.empty()) {
            rewind();
            return;
        }
        handle_events();
        handle_collisions();
        move_hero(buttons, dt);
        for (const BodyId enemy : enemies_) {
            if (world_.contains(enemy)) {
                patrol(enemy, dt);
            }
        }
        remember();
    }

    void handle_events() {
        for (const Event& event : world_.events()) {
            if (event.a.body != hero_ || event.kind == EventKind::exit) {
                continue;
            }
            if (event.b_name == "coin") {
                world_.remove(event.b.body);
                ++progress_.coins;
            } else if (event.b_name == "goal") {
                progress_.won = true;
            } else if (event.b_name == "spikes" || event.kind == EventKind::out_of_bounds) {
                respawn();
            }
        }
    }

    void handle_collisions() {
        world_.collisions(collisions_);
        for (const Collision& collision : collisions_) {
            if (collision.a.body != hero_ || world_.name(collision.b).value() != "enemy") {
                continue;
            }
            if (collision.normal.y < -0.5) {
                world_.remove(collision.b.body);
                world_.set_velocity(hero_, {world_.velocity(hero_)->x, -220});
                ++progress_.stomps;
            } else {
                respawn();
            }
        }
    }

    void respawn() {
        world_.teleport(hero_, level_.spawn().value(), Vec2{0, 0});
        ++progress_.deaths;
    }

    void move_hero(std::uint32_t buttons, double dt) {
        const Vec2 input = axes(buttons);
        const bool down = input.y > 0;
        // Under a low roof the standing shape is refused, so the hero stays crouched.
        const bool stands = world_.set_shape(hero_, down ? crouching_ : standing_).value() && !down;
        if (down && (clock_.pressed() & Button::jump) != 0) {
            world_.drop(hero_);
        }
        const bool jump = stands && (buttons & Button::jump) != 0;
        runner_.move(world_, hero_, {.input_x = stands ? input.x : input.x / 2, .jump = jump}, dt);
        progress_.faces_left = input.x == 0 ? progress_.faces_left : input.x < 0;
    }

    void patrol(BodyId enemy, double dt) {
        const double speed = world_.velocity(enemy)->x;
        const MoveResult moved = walker_.move(world_, enemy, {}, dt).value();
        const RunnerInput ahead{.velocity = Vec2{std::copysign(world_.body_bounds(enemy)->width, speed), 0}};
        const bool at_ledge = moved.on_ground && !walker_.preview_move(world_, enemy, ahead, 1).value().on_ground;
        if (moved.hit_wall_x || at_ledge) {
            world_.set_velocity(enemy, {-speed, 0});
        }
    }

    // Moments are taken just before the world's step, so the step after a rewind repeats the one that was made then.
    void remember() {
        history_.push_back({.progress = progress_});
        world_.save(history_.back().snapshot);
        if (history_.size() > 600) {
            history_.pop_front();
        }
    }

    void rewind() {
        if (history_.size() > 1) {
            history_.pop_back();
        }
        world_.restore(history_.back().snapshot);
        progress_ = history_.back().progress;
    }

    void draw(Window& window) override {
        const Vec2 feet = clock_.position(world_, hero_).value();
        window.look_at(feet, level_.bounds());
        for (const Sprite& sprite : sprites_) {
            const auto object = static_cast<std::size_t>(sprite.object);
            if (sprite.object < 0) {
                window.draw(level_, sprite);
            } else if (const BodyId body = added_.bodies[object]; world_.contains(body)) {
                window.draw(level_, sprite, clock_.position(world_, body).value() - level_.objects()[object].position);
            }
        }
        window.draw_hero(feet, progress_.faces_left, world_.body_bounds(hero_)->height < standing_.bounds().height);
        window.draw_overlay(world_);
        window.set_status("coins " + std::to_string(progress_.coins) + ", stomps " + std::to_string(progress_.stomps) +
                          ", deaths " + std::to_string(progress_.deaths) + (progress_.won ? ", won" : ", playing"));
    }

    const LevelOptions rules_{.one_way = {"class:lift"},
                              .trigger = {"class:coin", "class:goal", "layer:spikes"},
                              .lift = {"class:lift"},
                              .character = {"class:enemy"}};
    const Level level_ = load_level(asset("platformer.tmx"), rules_).value();
    const Shape standing_ = Shape::footprint(10, 21);
    const Shape crouching_ = Shape::footprint(10, 12);
    const Runner runner_ = Runner::precision();
    const Runner walker_{.mode = RunnerMode::grounded};

    const AddedLevel added_ = world_.add_level(level_).value();
    const BodyId hero_ =
        world_.add({.type = BodyType::character, .position = level_.spawn().value(), .shape = standing_}).value();
    Progress progress_;
    std::deque<Moment> history_;
    std::vector<BodyId> enemies_;
    std::vector<Sprite> sprites_;
    std::vector<Collision> collisions_;
};

} // namespace

int main(int argc, char** argv) {
    Window window("Platformer", {416, 240}, argc, argv);
    Platformer().play(window);
}
