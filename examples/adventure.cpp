// A top-down adventure on an LDtk project. Arrows walk, X swings the sword and C shoots. The block opens the door.
// S saves to a file in the current folder, and L goes on from it, in this run or a later one.
#include "game.hpp"

#include <cmath>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <numbers>
#include <set>
#include <sstream>
#include <utility>

using namespace solid2d;
using namespace example;

namespace {

constexpr double degree = std::numbers::pi / 180;
constexpr std::uint32_t scenery_layer = 1, hero_layer = 2, slime_layer = 4, block_layer = 8, weapon_layer = 16;

constexpr const char* save_file = "adventure.save";

struct Room {
    Level level;
    AddedLevel added{}; ///< Empty while the room is out of the world.
};

/// A level's object that is in the world now.
struct Thing {
    const Room* room = nullptr;
    const LevelObject* object = nullptr;
    Sprite sprite{};
};

class Adventure : public Game {
public:
    Adventure() {
        const LevelOptions rules{.solid = {"class:tree", "class:Door"},
                                 .trigger = {"class:Switch", "class:Goal"},
                                 .dynamic = {"class:Block", "class:Slime"}};
        for (const Level& level : load_levels(asset("adventure.ldtk"), rules).value()) {
            rooms_.push_back({level});
        }
        hero_ = *world_.add({.type = BodyType::character,
                             .position = rooms_.front().level.spawn().value(),
                             .shape = Shape::sprite_footprint({16, 24}),
                             .name = "hero",
                             .layer = hero_layer});
        world_.on_collision([this](const Collision& collision) { collide(collision); });
    }

private:
    void update(double dt, std::uint32_t buttons) override {
        if ((clock_.pressed() & Button::save) != 0) {
            save();
        } else if ((clock_.pressed() & Button::load) != 0) {
            load();
        }
        const Vec2 input = axes(buttons);
        const Vec2 feet = runner_.move(world_, hero_, {.input_x = input.x, .input_y = input.y}, dt).value().position;
        facing_ = input == Vec2{} ? facing_ : input.normalized();
        stream_rooms({feet.x - 340, feet.y - 200, 680, 400});
        use_weapons(feet, dt);
        for (const auto& [body, thing] : things_) {
            if (thing.object->class_name == "Slime") {
                const Vec2 to_hero = feet - world_.position(body).value();
                world_.set_velocity(body, to_hero.normalized() * (to_hero.length() < 90 ? 25 : 0));
            }
        }
    }

    void stream_rooms(Rect near_hero) {
        for (Room& room : rooms_) {
            const bool wanted = room.level.depth() == floor_ && room.level.bounds().overlaps(near_hero);
            if (wanted && !room.added.id) {
                add_room(room);
            } else if (!wanted && room.added.id) {
                world_.remove_level(std::exchange(room.added, {}).id);
            }
        }
        std::erase_if(things_, [&](const auto& entry) { return !world_.contains(entry.first); });
    }

    void add_room(Room& room) {
        room.added = world_.add_level(room.level, {.layer = scenery_layer}).value();
        list_things(room);
        for (const auto& [body, thing] : things_) {
            if (thing.room == &room && world_.contains(body)) {
                bring_to_life(*thing.object, body);
            }
        }
    }

    void list_things(const Room& room) {
        room.level.sprites(room.level.bounds(), sprites_);
        for (const Sprite& sprite : sprites_) {
            if (const auto index = static_cast<std::size_t>(sprite.object); sprite.object >= 0) {
                things_[room.added.bodies[index]] = {&room, &room.level.objects()[index], sprite};
            }
        }
    }

    /// A line of what the game keeps outside the world, and then the snapshot.
    void save() {
        std::vector<std::uint8_t> snapshot;
        world_.save(snapshot);
        std::ofstream file(save_file, std::ios::binary);
        file << hero_.number() << ' ' << slain_ << ' ' << wounds_ << ' ' << won_;
        for (const std::string& id : gone_) {
            file << ' ' << id;
        }
        file << '\n' << std::string(snapshot.begin(), snapshot.end());
    }

    void load() {
        std::ifstream file(save_file, std::ios::binary);
        std::string line;
        std::getline(file, line);
        const std::vector<std::uint8_t> snapshot(std::istreambuf_iterator<char>(file), {});
        RestoreOptions options{.allow_edited = true};
        for (const Room& room : rooms_) {
            options.levels.push_back(room.level);
        }
        if (const auto restored = world_.restore(snapshot, options); !restored) {
            std::cerr << save_file << ": " << (file ? restored.error().message : "there is no such file yet") << '\n';
            return;
        }
        std::istringstream own(line);
        std::uint64_t hero = 0;
        own >> hero >> slain_ >> wounds_ >> won_;
        gone_ = {std::istream_iterator<std::string>(own), {}};
        hero_ = world_.body(hero).value();
        find_rooms_and_weapons();
    }

    /// The ids from before a save file was loaded may be void.
    void find_rooms_and_weapons() {
        things_.clear();
        for (Room& room : rooms_) {
            room.added = {};
            for (const AddedLevel& added : world_.levels()) {
                if (added.level.name() == room.level.name()) {
                    room.added = added;
                    list_things(room);
                }
            }
        }
        sword_ = world_.find("sword").value_or({});
        arrows_that_hit_.clear();
        world_.bodies(arrows_);
        std::erase_if(arrows_, [&](BodyId body) { return world_.name({.body = body}).value() != "arrow"; });
    }

    void bring_to_life(const LevelObject& object, BodyId body) {
        if (gone_.contains(object.id)) {
            world_.remove(body);
        } else if (object.class_name == "Tree" || object.class_name == "Maple") {
            world_.set_shape(body, Shape::sprite_footprint({object.bounds.width, object.bounds.height}, {0.25, 0.125}));
        } else if (object.class_name == "Block") {
            world_.change(body, {.layer = block_layer, .pushable = true});
        } else if (object.class_name == "Switch") {
            world_.change(body, {.mask = block_layer, .sort_offset = -100});
        } else if (object.class_name == "Slime") {
            world_.change(body, {.layer = slime_layer});
        }
    }

    void use_weapons(Vec2 feet, double dt) {
        swing_left_ -= dt;
        if (sword_ && swing_left_ <= 0) {
            world_.remove(std::exchange(sword_, {}));
        }
        if (!sword_ && (clock_.pressed() & Button::sword) != 0) {
            sword_ = *world_.add({.type = BodyType::trigger,
                                  .position = {0, -8},
                                  .shape = Shape::capsule({6, 0}, {20, 0}, 2),
                                  .name = "sword",
                                  .layer = weapon_layer,
                                  .mask = slime_layer,
                                  .parent = hero_,
                                  .angle = std::atan2(facing_.y, facing_.x) / degree - 70,
                                  .angular_velocity = 700});
            swing_left_ = 0.2;
        }
        if ((clock_.pressed() & Button::shoot) != 0) {
            arrows_.push_back(*world_.add({.type = BodyType::dynamic,
                                           .position = feet + Vec2{0, -3},
                                           .shape = Shape::circle(2),
                                           .velocity = facing_ * 400,
                                           .name = "arrow",
                                           .layer = weapon_layer,
                                           .mask = scenery_layer | block_layer | slime_layer,
                                           .response = Response::stop}));
        }
        std::erase_if(arrows_, [&](BodyId arrow) {
            const bool spent =
                std::erase(arrows_that_hit_, arrow) > 0 || (*world_.position(arrow) - feet).length() > 400;
            return spent && world_.remove(arrow).ok();
        });
    }

    void collide(const Collision& collision) {
        const Name a = world_.name(collision.a).value();
        const Name b = world_.name(collision.b).value();
        if (a == "arrow" || b == "arrow") {
            arrows_that_hit_.push_back((a == "arrow" ? collision.a : collision.b).body);
        }
        if (a == "Slime" && (b == "sword" || b == "arrow")) {
            destroy(collision.a.body);
            ++slain_;
        } else if (a == "Block" && b == "Switch") {
            const Thing& pad = things_.at(collision.b.body);
            destroy(pad.room->added.bodies[pad.object->references.at("opens").front()]);
        } else if (a == "hero" && b == "Slime") {
            world_.apply_impulse(hero_, collision.normal * 160);
            ++wounds_;
        }
        won_ = won_ || (a == "hero" && b == "Goal");
    }

    /// For good: it stays away when its room is added again.
    void destroy(BodyId body) {
        if (world_.contains(body)) {
            gone_.insert(things_.at(body).object->id);
            world_.remove(body);
        }
    }

    void draw(Window& window) override {
        const Rect last = rooms_.back().level.bounds();
        window.look_at(clock_.position(world_, hero_).value(), {0, 0, last.x + last.width, last.y + last.height});
        std::string status = "slain " + std::to_string(slain_) + ", wounds " + std::to_string(wounds_) + ", rooms";
        for (const Room& room : rooms_) {
            status += room.added.id ? " " + room.level.name() : "";
            window.draw_scenery(room.level);
        }
        world_.bodies(bodies_);
        y_sort(world_, bodies_, sorted_);
        for (const SortedBody& sorted : sorted_) {
            draw_body(window, sorted.body, clock_.position(world_, sorted.body).value());
        }
        window.draw_overlay(world_);
        window.set_status(status + (won_ ? ", won" : ", playing"));
    }

    void draw_body(Window& window, BodyId body, Vec2 position) const {
        if (body == hero_) {
            window.draw_hero(position, facing_.x < 0);
        } else if (body == sword_) {
            const double angle = *world_.angle(body) * degree;
            const Vec2 blade{std::cos(angle), std::sin(angle)};
            window.draw(Figure::sword, position + blade * 13, blade);
        } else if (const auto thing = things_.find(body); thing != things_.end()) {
            window.draw(thing->second.room->level, thing->second.sprite, position - thing->second.object->position);
        } else {
            window.draw(Figure::arrow, position + Vec2{0, -5}, world_.velocity(body)->normalized());
        }
    }

    const Runner runner_{.mode = RunnerMode::slide, .horizontal_speed = 90, .corner_correction = 4};
    std::vector<Room> rooms_;
    std::map<BodyId, Thing> things_;
    std::set<std::string> gone_;
    BodyId hero_, sword_;
    Vec2 facing_{1, 0};
    std::int32_t floor_ = 0; ///< Stairs would change it.
    double swing_left_ = 0;
    int slain_ = 0, wounds_ = 0;
    bool won_ = false;
    std::vector<Sprite> sprites_;
    std::vector<BodyId> arrows_, arrows_that_hit_, bodies_;
    std::vector<SortedBody> sorted_;
};

} // namespace

int main(int argc, char** argv) {
    Window window("Adventure", {320, 192}, argc, argv);
    Adventure().play(window);
}
