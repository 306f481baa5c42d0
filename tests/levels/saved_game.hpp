// The game behind files/saves/version-*.snapshot. Each was written by played() in the first release of its format, and
// none may be written again.
#pragma once

#include <solid2d/solid2d.hpp>

#include <string>

namespace solid2d::saved_game {

inline const std::string door = "<object id='2' name='door' x='16' y='0' width='4' height='16'/>";
inline const std::string gem = "<object id='3' name='gem' x='40' y='4' width='8' height='8'/>";
inline const std::string key = "<object id='4' name='key' x='80' y='4' width='8' height='8'/>";
inline const std::string rock =
    "<object id='5' name='rock' x='100' y='0'><polygon points='0,0 8,0 4,4 4,16'/></object>";
inline const std::string post = "<object id='6' name='post' x='120' y='0' width='2' height='16'/>";
inline const std::string all_objects = door + gem + key + rock + post;

inline std::string tiles(const std::string& name, const std::string& cells) {
    return "<layer name='" + name + "' width='8' height='1'><data encoding='csv'>" + cells + "</data></layer>";
}
inline const std::string walls = tiles("walls", "1,0,0,0,0,0,0,0");
inline const std::string lava = tiles("lava", "0,0,2,2,0,0,0,0");

inline Level room(const std::string& name, const std::string& objects = all_objects,
                  const std::string& layers = walls + lava, int tile_count = 4) {
    const std::string map = "<map orientation='orthogonal' width='8' height='1' tilewidth='16' tileheight='16'>"
                            "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16' columns='1' tilecount='" +
                            std::to_string(tile_count) + "'/>" + layers + "<objectgroup name='collision'>" + objects +
                            "</objectgroup></map>";
    LevelOptions rules;
    for (const auto& [word, selector] :
         {std::pair("'gem'", "name:gem"), {"'key'", "name:key"}, {"'lava'", "layer:lava"}}) {
        if (map.find(word) != std::string::npos) {
            rules.trigger.emplace_back(selector);
        }
    }
    return load_level(name + ".tmx", map, {}, rules).value();
}

/// Two rooms, and a layer from an array.
inline World fresh(const Level& hall = room("hall")) {
    static const Level cellar = room("cellar", post, tiles("solid", "0,0,0,0,0,0,0,1"));
    World world{hall};
    world.add_level(cellar, {.offset = {0, 200}, .layer = 2}).value();
    const std::vector<std::uint32_t> cells(16, 1);
    world.add_tile_layer({.name = "floor", .origin = {0, 16}, .columns = 16, .cells = cells}).value();
    return world;
}

inline std::vector<BodyDef> odd_bodies() {
    const Shape box = Shape::box(0, 0, 8, 8);
    return {{.type = BodyType::kinematic,
             .position = {300, 0},
             .shape = Shape::polygon({{0, 0}, {8, 4}, {16, 0}, {8, 9}}),
             .name = "belt",
             .one_way = true,
             .one_way_direction = Direction::left,
             .surface_velocity = {7, 0}},
            {.position = {330, 0},
             .shape = Shape::polyline({{0, 0}, {4, 2}, {9, 0}}),
             .name = "vine",
             .ladder = true,
             .sort_offset = -3},
            {.type = BodyType::dynamic,
             .position = {360, 0},
             .shape = Shape::capsule({0, 0}, {3, 5}, 2),
             .velocity = {1, 2},
             .name = "crate",
             .user_data = 1ULL << 60,
             .layer = 4,
             .mask = 5,
             .report_mask = 8,
             .pushable = true,
             .gravity_scale = 0.5,
             .max_fall_speed = 99,
             .response = Response::bounce},
            {.type = BodyType::none, .position = {390, 0}, .shape = box, .name = "ghost"}};
}

/// Something of every kind that a snapshot holds, caught between some moves and the step that would publish them.
inline World played() {
    World world = fresh();
    world.set_gravity({0, 900}).value();
    world.set_bounds(Rect{-50, -200, 600, 500}).value();
    const BodyId hero = *world.add(
        {.type = BodyType::character, .position = {44, 16}, .shape = Shape::footprint(4, 10), .name = "hero"});
    const BodyId thief = *world.add(
        {.type = BodyType::character, .position = {84, 16}, .shape = Shape::footprint(4, 10), .name = "thief"});
    world.add({.type = BodyType::character, .position = {900, 0}, .shape = Shape::circle(1), .name = "stray"}).value();
    world
        .add({.type = BodyType::trigger,
              .position = {0, -90},
              .shape = Shape::circle(2),
              .name = "lamp",
              .parent = *world.find("post")})
        .value();
    world.step(0).value();

    world.remove(*world.find("key")).value();
    world.teleport(*world.find("rock"), {200, -40}).value();
    world.set_tile(*world.find_tile_layer("walls"), {0, -5}, 4).value();
    world.set_tile(*world.find_tile_layer("floor"), {15, 0}, 0).value();
    for (const BodyDef& def : odd_bodies()) {
        world.add(def).value();
    }
    world.remove(*world.add({.shape = Shape::circle(1)})).value();
    world.move_to(*world.find("belt"), {305, 0}).value();
    world.move(thief, {100, 0}).value();
    Runner::precision().move(world, hero, {.jump = true}, 1.0 / 120).value();
    return world;
}

} // namespace solid2d::saved_game
