#include "game/report.hpp"

#include "game/playback.hpp"
#include "scene/model.hpp"

namespace game {
namespace {

class Shrinker {
public:
    explicit Shrinker(Script script) : script_(std::move(script)), kind_(judge(script_).value().kind) {}

    Script run() {
        for (int round = 0; round < 2; ++round) {
            for (std::size_t i = script_.actors.size(); i-- > 0 && script_.actors.size() > 1;) {
                attempt([i](Script& s) { s.actors.erase(s.actors.begin() + static_cast<std::ptrdiff_t>(i)); });
            }
            attempt([](Script& s) { s.edits.clear(); });
            for (std::size_t i = 0; i < script_.actors.size(); ++i) {
                simplify_cues(i, [](Cue& cue) { cue.crouch = false; });
                simplify_cues(i, [](Cue& cue) { cue.drop = false; });
                simplify_cues(i, [](Cue& cue) { cue.impulse.reset(); });
                simplify_cues(i, [](Cue& cue) { cue.input = {cue.input.input_x, cue.input.input_y}; });
                simplify_cues(i, [](Cue& cue) { cue.input.input_y = 0; });
            }
            for (int row = 1; row < rows - 1; ++row) {
                for (int column = 1; column < columns - 1; ++column) {
                    if (script_.tiles[row][column] != '.') {
                        attempt([=](Script& s) { s.tiles[row][column] = '.'; });
                    }
                }
            }
        }
        return script_;
    }

private:
    template <class Change> void attempt(Change change) {
        Script smaller = script_;
        change(smaller);
        if (const std::optional<Fault> fault = judge(smaller); fault && fault->kind == kind_) {
            script_ = std::move(smaller);
            script_.frames = std::min(script_.frames, fault->frame + 1);
        }
    }

    template <class Change> void simplify_cues(std::size_t actor, Change change) {
        attempt([&](Script& s) { std::ranges::for_each(s.actors[actor].cues, change); });
    }

    Script script_;
    std::string kind_;
};

detail::Action action_of(const Actor& actor, const Cue& cue, bool crouching) {
    detail::Action action{.body = actor.def.name, .velocity = cue.velocity, .drop = cue.drop};
    if (cue.crouch != crouching) {
        action.shape = (cue.crouch ? actor.crouched : actor.figure).shape();
    }
    if (cue.holder) {
        action.parent.emplace(cue.holder->empty() ? std::nullopt : cue.holder);
    }
    if (actor.runner) {
        action.input_x = cue.input.input_x;
        action.input_y = cue.input.input_y;
        action.jump = cue.input.jump;
        action.dash = cue.input.dash;
        action.grab = cue.input.grab;
        action.impulse = cue.impulse;
    }
    return action;
}

} // namespace

Script shrink(Script script) {
    return Shrinker(std::move(script)).run();
}

std::string scene_text(const Script& script) {
    detail::Scene scene{.dt = script.dt, .settings = {.gravity = script.gravity}};
    scene.tiles = {.origin = origin, .rows = script.tiles};
    for (const TileKind& kind : tile_kinds()) {
        scene.tiles->legend.push_back(kind.def);
    }
    for (const Actor& actor : script.actors) {
        scene.bodies.push_back({actor.def, actor.runner});
        scene.bodies.back().def.shape = actor.figure.shape();
    }
    // Whether an edit is made, and a body stands up, depends on the play so far.
    Playback playback(script);
    for (int frame = 0; frame < script.frames; ++frame) {
        const std::vector<bool> crouching = playback.crouching;
        playback.play_frame(frame);
        std::vector<detail::Action>& actions = scene.script.emplace_back().actions;
        for (const auto& [when, cell, mark] : script.edits) {
            if (when == frame && playback.tiles[cell.row][cell.column] == mark) {
                actions.push_back({.set_tile = detail::TileEdit{cell, mark == '.' ? 0 : tile_kind(mark)->def.id}});
            }
        }
        for (std::size_t i = 0; i < script.actors.size(); ++i) {
            const Actor& actor = script.actors[i];
            if (actor.runner || (!actor.cues.empty() && (actor.cues[frame].velocity || actor.cues[frame].holder))) {
                actions.push_back(action_of(actor, actor.cues[frame], crouching[i]));
            }
        }
    }
    return write_scene(scene);
}

} // namespace game
