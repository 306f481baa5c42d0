// Builds a scene's world, applies each stretch's once-only actions, and runs its frames.
#include "scene/replay.hpp"

#include "base/errors.hpp"
#include "formats/json.hpp"
#include "scene/each_frame.hpp"
#include "scene/keys.hpp"
#include "scene/navigators.hpp"
#include "scene/tiles.hpp"

#include <utility>

namespace solid2d::detail {

namespace {

class Replayer {
public:
    explicit Replayer(const Scene& scene) : scene_(scene) {}

    Result<Frame> run(const std::function<void(Frame&)>& after_frame) {
        build();
        for (std::size_t i = 0; i < scene_.script.size() && outcome_.ok(); ++i) {
            const Stretch& stretch = scene_.script[i];

            for (std::size_t k = 0; k < stretch.actions.size() && outcome_.ok(); ++k) {
                place_ = format_text("script[{}].do[{}]", i, k);
                apply_once(stretch.actions[k]);
            }
            const std::vector<std::vector<const Action*>> actions = actions_by_performer(stretch);
            for (std::int32_t k = 0; k < stretch.frames && outcome_.ok(); ++k) {
                place_ = format_text("script[{}], frame {}", i, ++frame_.number);
                run_frame(stretch, actions);
                if (after_frame && outcome_.ok()) {
                    after_frame(frame_);
                }
            }
        }
        if (!outcome_) {
            return outcome_.error();
        }
        return std::move(frame_);
    }

private:
    struct PresentLevel {
        const std::string* path;
        LevelId id; ///< Empty once it is removed.
    };
    struct Saved {
        std::vector<std::uint8_t> snapshot;
        Roster roster;
        std::vector<PresentLevel> levels;
        RestoreOptions options;
    };

    /// The first failure is the replay's error.
    void fail(std::string_view message, std::string_view body = "") {
        keep_first(outcome_, bad_data("{}: {}{}", place_, message, attribution_to(body)));
    }

    bool check(const Outcome& outcome, std::string_view body = "") {
        if (!outcome) {
            fail(outcome.error().message, body);
        }
        return outcome.ok();
    }

    void build() {
        place_ = "settings";
        apply(scene_.settings);
        if (scene_.tiles) {
            place_ = "tiles";
            check(add_scene_tiles(world_, *scene_.tiles));
        }
        // The scene's own bodies move first, and keep their names if a level's object has the same.
        for (const SceneBody& body : scene_.bodies) {
            roster_.enlist({body.def.name});
        }
        if (scene_.level) {
            place_ = "level";
            add_level(*scene_.level);
        }
        for (std::size_t i = 0; i < scene_.bodies.size() && outcome_.ok(); ++i) {
            place_ = format_text("bodies[{}]", i);
            add_body(scene_.bodies[i]);
        }
    }

    void apply(const SceneSettings& settings) {
        if (settings.gravity) {
            check(world_.set_gravity(*settings.gravity));
        }
        if (settings.up) {
            check(world_.set_up(*settings.up));
        }
        if (settings.bounds) {
            check(world_.set_bounds(settings.bounds));
        }
    }

    /// Null if no body of this name is in the world now.
    Performer* living(const std::string& name) {
        Performer* performer = roster_.find(name);
        return performer != nullptr && world_.contains(performer->id) ? performer : nullptr;
    }

    void add_body(const SceneBody& body) {
        BodyDef def = body.def;
        if (living(def.name) != nullptr) {
            return fail("there is already a body of this name", def.name);
        }
        if (!body.parent.empty()) {
            const Performer* parent = living(body.parent);
            if (parent == nullptr) {
                return fail(format_text("its parent {} must be a body added before it", json_string(body.parent)),
                            def.name);
            }
            def.parent = parent->id;
        }
        if (const Result<BodyId> id = world_.add(def); check(id, def.name)) {
            roster_.enlist({def.name, id.value(), body.runner});
        }
    }

    /// A level's body may have the name of a removed one, but not of one that the scene has yet to add.
    bool is_taken(const std::string& name) {
        const Performer* performer = roster_.find(name);
        return name.empty() || (performer != nullptr && (!performer->id || world_.contains(performer->id)));
    }

    void add_level(const SceneLevel& level) {
        const Result<AddedLevel> added = world_.add_level(level.level, level.placement);
        if (!check(added)) {
            return;
        }
        levels_.push_back({&level.path, added->id});
        for (std::size_t i = 0; i < added->bodies.size(); ++i) {
            if (const BodyId id = added->bodies[i]) {
                std::string name(world_.name({.body = id}).value().view());
                while (is_taken(name)) {
                    const std::string& object = level.level.objects()[i].id;
                    name += object.empty() ? format_text("#{}", i) : format_text("#{}", object);
                }
                roster_.enlist({name, id});
            }
        }
    }

    void remove_level(const std::string& path) {
        for (PresentLevel& level : levels_) {
            if (level.id && *level.path == path) {
                check(world_.remove_level(std::exchange(level.id, {})));
                return;
            }
        }
        fail(format_text("the level {} is not in the world", json_string(path)));
    }

    void apply_once(const Action& action) {
        if (action.body.empty()) {
            apply_to_world(action);
        } else if (Performer* performer = living(action.body)) {
            apply_to_body(action, *performer);
        } else {
            fail(roster_.find(action.body) != nullptr ? "the body has been removed" : "there is no such body",
                 action.body);
        }
    }

    void apply_to_body(const Action& action, Performer& performer) {
        bool changes = false;
        body_keys<BodyChange>([&](const char*, auto member) { changes |= member(action.change).has_value(); });
        if (changes) {
            check(world_.change(performer.id, action.change), performer.name);
        }
        if (action.runner) {
            performer.runner = action.runner;
        }
        input_keys([&](const char* key, auto field) {
            if (!performer.runner && field(action) && field.name != "velocity") {
                fail(format_text("{} needs a body with a \"runner\"", key), performer.name);
            }
        });
        if (action.shape) {
            check(world_.set_shape(performer.id, *action.shape), performer.name);
        }
        if (action.teleport) {
            check(world_.teleport(performer.id, *action.teleport), performer.name);
        }
        if (action.move_to) {
            check(world_.move_to(performer.id, *action.move_to), performer.name);
        }
        if (action.parent) {
            const Performer* parent = *action.parent ? living(**action.parent) : nullptr;
            if (parent == nullptr && *action.parent) {
                fail(format_text("its parent {} is no body", json_string(**action.parent)), performer.name);
            }
            check(world_.set_parent(performer.id, parent != nullptr ? parent->id : BodyId{}), performer.name);
        }
        if (action.impulse) {
            check(world_.apply_impulse(performer.id, *action.impulse), performer.name);
        }
        if (action.refill) {
            check(world_.refill(performer.id), performer.name);
        }
        if (action.drop) {
            check(world_.drop(performer.id), performer.name);
        }
        if (action.remove) {
            check(world_.remove(performer.id), performer.name);
        }
    }

    void apply_to_world(const Action& action) {
        if (action.restore) {
            if (saved_.snapshot.empty()) {
                return fail("\"restore\" needs a \"save\" before it");
            }
            check(world_.restore(saved_.snapshot, saved_.options));
            levels_ = saved_.levels;
            roster_ = saved_.roster;
        }
        apply(action.settings);
        if (!action.remove_level.empty()) {
            remove_level(action.remove_level);
        }
        if (action.add_level) {
            add_level(*action.add_level);
        }
        if (const std::optional<TileEdit>& edit = action.set_tile) {
            if (const Result<TileLayerId> layer = world_.find_tile_layer(edit->layer); check(layer)) {
                check(world_.set_tile(layer.value(), edit->cell, edit->tile, edit->flips));
            }
        }
        if (action.add) {
            add_body(*action.add);
        }
        if (action.save) {
            saved_.roster = roster_;
            saved_.levels = levels_;
            saved_.options.levels.clear();
            std::ranges::transform(world_.levels(), std::back_inserter(saved_.options.levels), &AddedLevel::level);
            world_.save(saved_.snapshot);
        }
    }

    std::vector<std::vector<const Action*>> actions_by_performer(const Stretch& stretch) {
        std::vector<std::vector<const Action*>> actions(roster_.performers.size());
        for (const Action& action : stretch.actions) {
            if (const Performer* performer = roster_.find(action.body)) {
                actions[static_cast<std::size_t>(performer - roster_.performers.data())].push_back(&action);
            }
        }
        return actions;
    }

    void run_frame(const Stretch& stretch, const std::vector<std::vector<const Action*>>& actions) {
        for (std::size_t i = 0; i < actions.size(); ++i) {
            Performer& performer = roster_.performers[i];
            check(navigators_.move(world_, roster_, performer, actions[i], scene_.dt), performer.name);
        }
        check(world_.step(scene_.dt));
        frame_.queries.clear();
        frame_.paths.clear();
        for (const Action& action : stretch.actions) {
            if (action.query) {
                check(ask(world_, action, frame_.queries.emplace_back()));
            }
            if (action.find_path) {
                if (Result<Path> path = navigators_.find_path(world_, action, scene_.dt); check(path)) {
                    frame_.paths.push_back(std::move(path).value());
                }
            }
        }
    }

    const Scene& scene_;
    Frame frame_;
    World& world_ = frame_.world;
    Roster& roster_ = frame_.roster;
    std::vector<PresentLevel> levels_;
    SceneNavigators navigators_{scene_.hazards};
    Saved saved_;
    std::string place_;
    Outcome outcome_;
};

} // namespace

Result<Frame> replay(const Scene& scene, const std::function<void(Frame&)>& after_frame) {
    return Replayer(scene).run(after_frame);
}

} // namespace solid2d::detail
