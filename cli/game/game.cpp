#include "game/game.hpp"

#include "game/free_place.hpp"
#include "geometry/math.hpp"
#include "level/colliders.hpp"
#include "level/words.hpp"
#include "movement/tunables.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace solid2d::cli {

using detail::Aabb;
using detail::Action;

namespace {

/// A chaser is the hero's shadow, and only the level stops it.
constexpr std::uint32_t chaser_layer = 1U << 30;
constexpr double chaser_pace = 0.7;

std::optional<double> axis(Buttons buttons, Buttons less, Buttons more) {
    const int value = int{(buttons & more) != 0} - int{(buttons & less) != 0};
    return value == 0 ? std::nullopt : std::optional<double>(value);
}

std::optional<bool> held(bool down) {
    return down ? std::optional(true) : std::nullopt;
}

bool is_input(const Action& action) {
    return action.input_x || action.input_y || action.jump || action.dash || action.grab || action.seek;
}

/// Sideways and downward, where nothing would stop a fall; a jump comes back by itself.
bool has_left(const Level& level, Vec2 feet, bool top_down) {
    const Aabb area = Aabb::of(level.bounds()).grown(level.tile_size() * 8);
    return feet.x < area.min.x || feet.x > area.max.x || feet.y > area.max.y || (top_down && feet.y < area.min.y);
}

void make_chaser(detail::SceneBody& body, const detail::SceneBody& hero) {
    body.def.type = BodyType::character;
    body.def.shape = hero.def.shape;
    body.runner = hero.runner;
    body.runner->horizontal_speed *= chaser_pace;
    // Routes with dashes take three times as long to plan, which a player would feel.
    body.runner->dash_speed = 0;
}

/// Gives the hero and the props, which follow it in `bodies`, layers that the level stops.
void assign_layers(std::vector<detail::SceneBody>& bodies, const std::vector<Prop>& props, const Level& level) {
    const bool has_chasers = std::ranges::count(props, PropKind::chaser, &Prop::kind) > 0;
    const bool stops_chasers = (detail::colliders_of(level).mask & chaser_layer) != 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        BodyDef& def = bodies[i].def;
        def.layer = detail::player_layer(level);
        if (i > 0 && props[i - 1].kind == PropKind::chaser) {
            make_chaser(bodies[i], bodies[0]);
            def.layer = chaser_layer | (stops_chasers ? 0 : def.layer);
        }
        def.mask &= has_chasers ? ~chaser_layer : all_layers;
        // A chaser that has to share the hero's layer cannot be masked out, but it passes through what reports it.
        if (has_chasers && !stops_chasers && def.type != BodyType::trigger) {
            def.report_mask = chaser_layer;
        }
    }
}

} // namespace

Cast cast_of(const detail::Frame& frame, const Level& level) {
    const detail::Roster& roster = frame.roster;
    std::map<std::string, std::size_t> objects;
    for (std::size_t index = 0; index < level.objects().size(); ++index) {
        objects.emplace(prop_name(level.objects()[index]), index);
    }
    // Those that the level gave a collider have their art where it was saved, unless that moves.
    Cast cast;
    const std::vector<AddedLevel> added = frame.world.levels();
    for (const detail::ObjectCollider& collider : detail::colliders_of(level).objects) {
        objects.erase(prop_name(level.objects()[collider.object]));
        const bool is_its_first = cast.actors.empty() || cast.actors.back().object != collider.object;
        if (collider.moves() && is_its_first && !added.empty() && collider.object < added[0].bodies.size()) {
            cast.actors.push_back(
                {.body = added[0].bodies[collider.object], .object = collider.object, .art_angle = collider.angle});
        }
    }
    for (const detail::Performer& performer : roster.performers) {
        if (const auto object = objects.find(performer.name); object != objects.end()) {
            const bool chases = is_chaser(level.objects()[object->second]);
            cast.actors.push_back({.body = performer.id, .object = object->second, .is_shadow = chases});
        }
    }
    if (const auto hero = std::ranges::find(roster.performers, player_name, &detail::Performer::name);
        hero != roster.performers.end()) {
        cast.actors.push_back({hero->id});
        cast.top_down = hero->runner && detail::is_top_down(hero->runner->mode);
    }
    return cast;
}

Result<Game> Game::start(const Level& level, const Player& player, std::optional<Vec2> feet) {
    const bool top_down = detail::is_top_down(player.runner.mode);
    const Shape shape = Shape::footprint(player.size.x, player.size.y);
    detail::Scene scene{.dt = dt, .level = detail::SceneLevel{.level = level}};
    if (!top_down) {
        scene.settings.gravity = {0, player.runner.gravity};
    }
    const Vec2 spawn = player.spawn ? *player.spawn : free_place(level, shape, top_down);
    scene.bodies.push_back({{.type = BodyType::character,
                             .position = feet.value_or(spawn),
                             .shape = shape,
                             .name = std::string(player_name)},
                            player.runner});
    std::vector<Prop> props = props_of(level);
    // Files that were merged or edited as text may repeat an id, and a scene may not repeat a name.
    std::set<std::string> names;
    for (Prop& prop : props) {
        while (!names.insert(prop.def.name).second) {
            prop.def.name += "#" + std::to_string(prop.object);
        }
        scene.bodies.push_back({prop.def});
    }
    assign_layers(scene.bodies, props, level);
    Result<detail::Frame> frame = detail::replay(scene);
    if (!frame) {
        return frame.error();
    }
    return Game(std::move(scene), std::move(frame).value(), std::move(props), spawn);
}

Game::Game(detail::Scene scene, detail::Frame frame, std::vector<Prop> props, Vec2 spawn)
    : scene_(std::move(scene)), frame_(std::move(frame)), props_(std::move(props)),
      cast_(cast_of(frame_, scene_.level->level)), spawn_(spawn) {}

detail::Scene Game::recording(const LevelFlags& level) const {
    detail::Scene scene = scene_;
    scene.level->path = level.path;
    scene.level->options = with_lift_words(scene.level->level, level.options);
    return scene;
}

int Game::coins_in_all() const {
    return static_cast<int>(std::ranges::count(props_, PropKind::coin, &Prop::kind));
}

std::optional<std::size_t> Game::prop_of(BodyId body) const {
    const auto props = std::span(frame_.roster.performers).subspan(1, props_.size());
    const auto found = std::ranges::find(props, body, &detail::Performer::id);
    return found == props.end() ? std::nullopt : std::optional<std::size_t>(found - props.begin());
}

void Game::answer_events(std::vector<Action>& actions) {
    std::set<std::size_t> answered;
    for (const Event& event : world().events()) {
        const bool touched = event.kind == EventKind::enter && event.a.body == hero();
        const std::optional<std::size_t> index = prop_of(event.b.body);
        if (touched && detail::folded(event.b_name.view()) == "saw") {
            actions.push_back({.body = std::string(player_name), .teleport = spawn_});
        }
        if (!index || !touched || !answered.insert(*index).second) {
            continue;
        }
        const Prop& prop = props_[*index];
        if (prop.kind == PropKind::coin) {
            actions.push_back({.body = prop.def.name, .remove = true});
            ++coins_;
        } else if (prop.kind == PropKind::goal) {
            reached_goal_ = true;
        }
    }
}

void Game::steer_hero(Buttons buttons, std::vector<Action>& actions) {
    const std::string name(player_name);
    const Level& level = scene_.level->level;
    if (has_left(level, world().position(hero()).value(), cast_.top_down) && !has_left(level, spawn_, cast_.top_down)) {
        actions.push_back({.body = name, .teleport = spawn_});
    }
    const bool jump = (buttons & button::jump) != 0 && !cast_.top_down;
    const std::optional<Ground> ground = world().ground(hero()).value();
    const bool drop = jump && (last_buttons_ & button::jump) == 0 && (buttons & button::down) != 0 && ground &&
                      ground->collider.kind == ColliderKind::one_way;
    if (drop) {
        actions.push_back({.body = name, .drop = true});
    }
    dropped_ = drop || (dropped_ && jump);
    const Action input{.body = name,
                       .input_x = axis(buttons, button::left, button::right),
                       .input_y = axis(buttons, button::up, button::down),
                       .jump = held(jump && !dropped_),
                       .dash = held((buttons & button::dash) != 0),
                       .grab = held((buttons & button::grab) != 0)};
    if (input.input_x) {
        cast_.actors.back().faces_left = *input.input_x < 0;
    }
    if (is_input(input)) {
        actions.push_back(input);
    }
}

void Game::steer_chasers(std::vector<Action>& actions) {
    for (Actor& actor : cast_.actors) {
        if (!actor.is_shadow) {
            continue;
        }
        const Prop& prop = props_[*prop_of(actor.body)];
        if (has_left(scene_.level->level, world().position(actor.body).value(), cast_.top_down)) {
            actions.push_back({.body = prop.def.name, .teleport = prop.def.position});
        }
        actions.push_back({.body = prop.def.name, .seek = detail::SeekTarget{.body = std::string(player_name)}});
        const double speed = world().velocity(actor.body).value().x;
        actor.faces_left = speed == 0 ? actor.faces_left : speed < 0;
    }
}

/// In the order of a scene's frame: what is done once, and then each body's move.
Result<> Game::perform(const std::vector<Action>& actions) {
    for (const Action& action : actions) {
        const BodyId body = frame_.roster.find(action.body)->id;
        if (action.teleport) {
            world().teleport(body, *action.teleport).value();
        } else if (action.drop) {
            static_cast<void>(world().drop(body).value());
        } else if (action.remove) {
            world().remove(body).value();
        }
    }
    std::vector<const Action*> own;
    for (detail::Performer& performer : frame_.roster.performers) {
        own.clear();
        for (const Action& action : actions) {
            if (action.body == performer.name) {
                own.push_back(&action);
            }
        }
        if (Result<> moved = navigators_.move(world(), frame_.roster, performer, own, dt); !moved) {
            return moved;
        }
    }
    return {};
}

void Game::record(std::vector<Action> actions, bool goes_on) {
    if (++frames_ > detail::max_scene_frames) {
        return;
    }
    if (goes_on && !scene_.script.empty()) {
        ++scene_.script.back().frames;
    } else {
        scene_.script.push_back({1, std::move(actions)});
    }
}

Result<> Game::act(Buttons buttons) {
    std::vector<Action> actions;
    answer_events(actions);
    steer_hero(buttons, actions);
    steer_chasers(actions);
    const bool only_input = std::ranges::all_of(actions, is_input);
    const bool same_buttons = std::exchange(last_buttons_, buttons) == buttons;
    if (Result<> performed = perform(actions); !performed) {
        return performed;
    }
    record(std::move(actions), only_input && same_buttons);
    return {};
}

} // namespace solid2d::cli
